/* { dg-additional-options "-fplugin-arg-gpuxform-decompose-limit=1" } */

typedef float v4 __attribute__ ((vector_size (16)));

/* Nothing calls libgomp, but the device image needs it.  */
/* { dg-additional-options "-Wl,--no-as-needed" } */
#pragma omp declare target
float
two_webs (v4 *p, int n)
{
  v4 s = p[0]; /* { dg-final { check-record vector_webs . decomposed true } } */
  for (int i = 0; i < n; i++)
    s *= s;
  v4 t = p[1]; /* { dg-final { check-record vector_webs . decomposed false refusal limit } } */
  for (int i = 0; i < n; i++)
    t *= t;
  return s[0] + t[1];
}
#pragma omp end declare target
