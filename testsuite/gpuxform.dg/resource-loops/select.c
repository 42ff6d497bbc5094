/* A base that a select picks.  GCC makes one only if it converts the branch. */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-ftree-loop-if-convert" } */
/* No scalar varies by lane on amdgcn: see vectors.c.  */

void
selected (float *a, float *b, int *k, float *out, int n)
{
#pragma acc parallel loop vector deviceptr(a, b, k, out)
  for (int i = 0; i < n; i++)
    {
      float *p = a, *q = b;
      p = k[i] ? p : q;
      out[i] = p[0] * p[5];
      /* { dg-final { check-record resource_loops .-1 reason {/^is chosen by a condition that depends on k.i./} } } */
      /* { dg-final { check-marks selected {1 6} } } */
    }
}
