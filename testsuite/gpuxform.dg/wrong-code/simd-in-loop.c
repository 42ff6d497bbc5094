/* GCC makes a simd loop of "loop", and must not give its lanes to one inside
   it too.  */
/* { dg-do run } */

enum { ROWS = 5, N = 40 };
static int a[ROWS][N], sums[ROWS];

#pragma omp declare target
__attribute__ ((noinline)) static void
bump_row (int *row)
{
#pragma omp simd
  for (int i = 0; i < N; i++)
    row[i]++;
}
#pragma omp end declare target

int
main (void)
{
  int total = 0;
#pragma omp target teams loop map(a) num_teams(2)
  for (int j = 0; j < ROWS; j++)
#pragma omp simd
    for (int i = 0; i < N; i++)
      a[j][i]++;

#pragma omp target parallel loop map(a) num_threads(2)
  for (int j = 0; j < ROWS; j++)
#pragma omp loop
    for (int i = 0; i < N; i++)
      a[j][i]++;

#pragma omp target teams loop map(a) num_teams(2)
  for (int j = 0; j < ROWS; j++)
    bump_row (a[j]);

#pragma omp target teams loop map(a) num_teams(2)
  for (int j = 0; j < ROWS; j++)
#pragma omp parallel for simd num_threads(2)
    for (int i = 0; i < N; i++)
      a[j][i]++;

#pragma omp target teams loop map(a) num_teams(2)
  for (int j = 0; j < ROWS; j++)
#pragma omp parallel loop num_threads(2)
    for (int i = 0; i < N; i++)
      a[j][i]++;

#pragma omp target teams distribute map(a) num_teams(2)
  for (int k = 0; k < 2; k++)
#pragma omp parallel loop num_threads(2)
    for (int j = 0; j < ROWS; j++)
#pragma omp simd
      for (int i = k; i < N; i += 2)
        a[j][i]++;

#pragma omp target teams loop map(a, sums) reduction(+ : total) num_teams(2)
  for (int j = 0; j < ROWS; j++)
    {
      int sum = j;
#pragma omp simd reduction(+ : sum)
      for (int i = 0; i < N; i++)
        sum += a[j][i];
      total += sums[j] = sum;
    }

  for (int j = 0; j < ROWS; j++)
    if (sums[j] != 6 * N + j)
      return 1;
  return total != 6 * N * ROWS + 10;
}

/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run {-O3 flatten=no} right } } */
