/* { dg-options "-O0" } */

void
scale (float *x, int n)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes cause /-O0/ { target nvptx } } } */
/* { dg-final { check-record findings .-1 check=idle-lanes cause {/1 of 64 lanes/} remedy /-O3/ { target amdgcn } } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}
