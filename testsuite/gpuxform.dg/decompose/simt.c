/* What stays in the frame inside a SIMT region is recorded as a race.  */
/* { dg-do link { target nvptx } } */
/* { dg-options "-O2 -Wno-psabi" } */


typedef float v4 __attribute__ ((vector_size (16)));

#pragma omp declare target
__attribute__ ((noipa)) float
first (v4 v)
{
  return v[0];
}
#pragma omp end declare target

void
refused (float *o, volatile v4 *a, int n)
{
#pragma omp target simd map(o[0 : n], a[0 : n])
  for (int i = 0; i < n; i++)
    {
      v4 s = a[i]; /* { dg-final { check-record vector_webs . refusal volatile races true } } */
      o[i] = s[0] * s[1];
    }
}

void
rebuilt (float *o, v4 *a, int n)
{
#pragma omp target simd map(o[0 : n], a[0 : n])
  for (int i = 0; i < n; i++)
    o[i] = first (a[i] * o[i]);
}
/* { dg-final { check-json {[.functions[] | select(.name | test("rebuilt")) | .vector_webs[] | select(.races)] | length == 1} } } */

void
outside (float *o, volatile v4 *a, int n)
{
#pragma omp target parallel for map(o[0 : n], a[0 : n])
  for (int i = 0; i < n; i++)
    {
      v4 s = a[i]; /* { dg-final { check-record vector_webs . refusal volatile races false } } */
      o[i] = s[0] * s[1];
    }
}
