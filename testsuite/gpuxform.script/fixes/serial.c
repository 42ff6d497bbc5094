/* OpenMP loops with no directive, whose iterations may depend on each other. */

#include "fixes.h"

int a[N * N], b[N * N];

/* whole idle-lanes says <put "omp parallel for simd" on the loop over i, or
   "omp teams distribute parallel for simd" if that loop is all of the region;
   make private each temporary that is declared outside the loop> */
TEST
whole (void)
{
#pragma omp target
#ifdef FIXED
#pragma omp teams distribute parallel for simd
#endif
  for (int i = 0; i < N * N; i++)
    a[i] = i;
  EXPECT_ALL (N * N, a[i] == i);
}

/* part idle-lanes says <put "omp parallel for simd" on the loop over i, or "omp
   teams distribute parallel for simd" if that loop is all of the region; make
   private each temporary that is declared outside the loop; have
   reduction(+:sum) among its clauses> */
TEST
part (void)
{
#pragma omp target
  {
    int sum = 1, t;
#ifdef FIXED
#pragma omp parallel for simd private(t) reduction(+ : sum)
#endif
    for (int i = 0; i < N; i++)
      t = a[i], sum += t;
    b[0] = sum;
  }
  EXPECT (b[0] == 1 + N * (N - 1) / 2);
}

/* pointers idle-lanes says <if the loop's arrays do not overlap: put "omp
   parallel for simd" on the loop over i, or "omp teams distribute parallel for
   simd" if that loop is all of the region; make private each temporary that is
   declared outside the loop> */
TEST
pointers (int *x, int *y, int n)
{
#pragma omp target map(x[0 : n], y[0 : n])
#ifdef FIXED
#pragma omp parallel for simd
#endif
  for (int i = 0; i < n; i++)
    y[i] = 2 * x[i];
  EXPECT_ALL (n, y[i] == 2 * i);
}

/* rows idle-lanes says <put "omp parallel for simd" on the loop over i, or "omp
   teams distribute parallel for simd" if that loop is all of the region; make
   private each temporary that is declared outside the loop> */
TEST
rows (int n)
{
#pragma omp target
#ifdef FIXED
#pragma omp parallel for simd
#endif
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[i * n + j] = i;
  EXPECT_ALL (n * n, b[i] == i / n);
}

/* Each row runs into the next.
   long_rows idle-lanes says <put "omp parallel for simd" on the loop over j, or
   "omp teams distribute parallel for simd" if that loop is all of the region;
   make private each temporary that is declared outside the loop> */
TEST
long_rows (int n)
{
#pragma omp target
  for (int i = 0; i < n; i++)
#ifdef FIXED
#pragma omp parallel for simd
#endif
    for (int j = 0; j <= n; j++)
      b[i * n + j] = i;
  EXPECT_ALL (n * n, b[i] == i / n);
}

/* recurrence idle-lanes says <none, as the loop over i may carry a dependence
   through a> */
TEST
recurrence (void)
{
#pragma omp target
  for (int i = 1; i < N; i++)
    a[i] += a[i - 1];
}

/* scan idle-lanes says <none, as the loop over i may carry a dependence through
   sum> */
TEST
scan (void)
{
#pragma omp target
  {
    int sum = 0;
    for (int i = 0; i < N; i++)
      b[i] = sum += a[i];
  }
}

/* search idle-lanes says <none, as the trip count of the loop over i is not
   known when it starts> */
TEST
search (void)
{
#pragma omp target
  for (int i = 0; i < N; i++)
    {
      if (a[i] > 100)
        break;
      b[i] = 1;
    }
}

int
main (void)
{
  whole (), part (), pointers (a, b, N), rows (40), long_rows (40);
  recurrence (), scan (), search ();
}
