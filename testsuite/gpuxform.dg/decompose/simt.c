/* Without the repair, what stays in the frame inside a SIMT region is recorded
   as a race.  */
/* { dg-do link { target nvptx } } */
/* { dg-options "-O2 -Wno-psabi -fplugin-arg-gpuxform-repair=no" } */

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
      /* { dg-warning "not decomposed: an access is volatile .private-race." "" { target *-*-* } .-1 } */
      o[i] = s[0] * s[1];
    }
}

void
rebuilt (float *o, v4 *a, int n)
{
#pragma omp target simd map(o[0 : n], a[0 : n])
  for (int i = 0; i < n; i++)
    o[i] = first (a[i] * o[i]); /* { dg-warning "all lanes of the simd loop share .private-race." } */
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

/* GCC would read these pieces from a slot.  */
void
pieces (int *o, int n)
{
  typedef int v8 __attribute__ ((vector_size (32)));
#pragma omp target simd map(o[0 : n])
  for (int i = 0; i < n; i++)
    {
      v8 s = { 52, o[i] };
      short half;
      __builtin_memcpy (&half, (char *) &s + 6, sizeof half);
      o[i] = half;
    }
}
/* { dg-final { check-json {[.functions[] | select(.name | test("pieces")) | .stack.own] == [0]} } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
