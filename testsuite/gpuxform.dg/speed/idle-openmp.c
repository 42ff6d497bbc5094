/* Why an OpenMP region leaves lanes idle on nvptx, and each cure.
   { dg-do link { target nvptx } } */

void
no_simd (float *x, int n)
{
#pragma omp target teams distribute parallel for map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes lanes 1 cause {/uses 1 of 32 lanes.*no loop here has simd/} remedy {/add simd/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
with_simd (float *x, int n)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
collapsed (float *x, int n)
{
#pragma omp target teams distribute parallel for simd collapse(2) map(x[0 : n * n]) /* { dg-final { check-record findings . check=idle-lanes cause {/simd loop that is collapsed/} } } */
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i * n + j] *= 2;
}

void
simd_innermost (float *x, int n)
{
#pragma omp target teams distribute parallel for map(x[0 : n * n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
#pragma omp simd
    for (int j = 0; j < n; j++)
      x[i * n + j] *= 2;
}

void
short_safelen (float *x, int n)
{
#pragma omp target teams distribute parallel for simd safelen(8) map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes lanes 8 cause /safelen/ } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
long_safelen (float *x, int n)
{
#pragma omp target teams distribute parallel for simd safelen(32) map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
array_reduction (float *x, float *sum, int n)
{
#pragma omp target teams distribute parallel for simd reduction(+ : sum[0 : 4]) map(x[0 : n], sum[0 : 4]) /* { dg-final { check-record findings . check=idle-lanes cause {/reduction that is of an array/} } } */
  for (int i = 0; i < n; i++)
    sum[i & 3] += x[i];
}

void
scalar_reduction (float *x, float *sum, int n)
{
  float s = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : s) map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    s += x[i];
  *sum = s;
}

void
one_thread (float *x, int n)
{
#pragma omp target map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes cause {/runs on one thread/} remedy {/parallel for simd/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
no_parallel (float *x, int n)
{
#pragma omp target teams distribute simd map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes lanes 32 cause {/1 of 8 threads/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
becomes_memset (int *x, int n)
{
#pragma omp target teams distribute parallel for map(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes lanes 1 } } */
  for (int i = 0; i < n; i++)
    x[i] = 0;
}

void
nothing_to_share (float *x)
{
#pragma omp target teams map(x[0 : 1]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
#pragma omp parallel
#pragma omp atomic
  *x *= 3;
}

#pragma omp declare target
__attribute__ ((noinline)) static void
scale_row (float *row, int n)
{
#pragma omp simd
  for (int j = 0; j < n; j++)
    row[j] *= 2;
}
#pragma omp end declare target

void
simd_in_callee (float *x, int n)
{
#pragma omp target teams distribute parallel for map(x[0 : n * n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    scale_row (x + i * n, n);
}

void
one_of_two (float *x, int n)
{
#pragma omp target map(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  {
#pragma omp parallel for simd /* { dg-final { check-no-record findings . check=idle-lanes } } */
    for (int i = 0; i < n; i++)
      x[i] *= 2;
#pragma omp parallel for /* { dg-final { check-record findings . check=idle-lanes lanes 1 } } */
    for (int i = 0; i < n; i++)
      x[i] += 2;
  }
}
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
