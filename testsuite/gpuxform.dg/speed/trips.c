/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
/* Lanes and teams are counted from the trips and chunks of the loops.  */

float a[4096];

void
f (int n)
{
#pragma omp target teams distribute parallel for simd schedule(dynamic) /* { dg-final { check-record functions . kind=kernel lanes 1 } } */
  for (int i = 0; i < n; i++)
    a[i] = i;
#pragma omp target teams distribute parallel for simd schedule(static, 8) /* { dg-final { check-record functions . kind=kernel lanes 8 } } */
  for (int i = 0; i < n; i++)
    a[i] = i;
#pragma omp target teams distribute parallel for simd schedule(simd : static, 1) /* { dg-final { check-record functions . kind=kernel lanes 32 } } */
  for (int i = 0; i < n; i++)
    a[i] = i;

  /* Its only loop is short, so there is nothing to advise.  */
#pragma omp target parallel for simd /* { dg-final { check-record functions . kind=kernel lanes 5 gangs 1 } } */
  for (int i = 20; i > 5; i -= 3) /* { dg-final { check-no-record findings .-1 } } */
    a[i] = i;

  /* The longest loop counts.  */
#pragma omp target teams distribute parallel for /* { dg-final { check-record functions . kind=kernel lanes 32 gangs 6 } } */
  for (int i = 0; i <= 5; i++)
    {
#pragma omp simd
      for (int d = 0; d < 3; d++)
        a[3 * i + d] = d;
#pragma omp simd
      for (int j = 0; j < n; j++)
        a[i * n + j] = j;
    }
}

void
g (int n)
{
#pragma omp target teams distribute parallel for simd schedule(static, 1) /* { dg-final { check-record functions . kind=kernel lanes 1 } } */
  for (int i = 0; i < n; i++) /* { dg-final { check-record findings .-1 check=idle-lanes remedy_ids drop-chunks } } */
    a[i] = i;
#pragma omp target teams distribute parallel for /* { dg-final { check-record functions . kind=kernel lanes 3 } } */
  for (int i = 0; i < n; i++) /* { dg-final { check-record findings .-1 check=idle-lanes cause {/uses 3 of 32 lanes/} } } */
#pragma omp simd
    for (int d = 0; d < 3; d++)
      a[3 * i + d] *= 2;
}
