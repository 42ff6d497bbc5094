/* With -fwrapv a signed index may wrap too.
   { dg-do link { target nvptx } }
   { dg-options "-O2 -fwrapv" } */

void
shifted (float *a, int n, int start)
{
#pragma acc parallel loop vector deviceptr(a)
  for (long i = 0; i < n; i++)
    {
      a[i] = 1; /* { dg-final { check-record accesses . bytes=4 lane_stride 4 } } */
      a[(int) i + start] = 2; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */
    }
}
