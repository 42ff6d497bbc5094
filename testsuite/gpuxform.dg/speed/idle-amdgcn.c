/* On amdgcn only the vectoriser gives lanes work.
   { dg-do link { target amdgcn } }
   { dg-options "-O3" } */

void
vectorised (float *x, int n)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}
/* { dg-final { check-record functions .-4 kind=kernel lanes 64 } } */

void
with_a_call (float *x, int n)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes lanes 1 cause {/no 64-element operation/} remedy {/no calls/} } } */
  for (int i = 0; i < n; i++)
    x[i] = __builtin_tgammaf (x[i]);
}
