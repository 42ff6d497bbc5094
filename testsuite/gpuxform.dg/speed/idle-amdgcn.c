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

double
simd_reduction (double *x, int n)
{
  double s = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : s) map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    s += x[i];
  return s;
}

double
plain_reduction (double *x, int n)
{
  double s = 0;
#pragma omp target teams distribute parallel for reduction(+ : s) map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    s += x[i];
  return s;
}

void
strided (float *x, float *y, int n)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n], y[0 : n * n])
  for (int i = 0; i < n; i++)
    x[i] = y[i * n]; /* { dg-final { check-record findings . check=uncoalesced-access sectors 64 least_sectors 4 cause {/y\[i \* n\].*cache lines/} } } */
}
