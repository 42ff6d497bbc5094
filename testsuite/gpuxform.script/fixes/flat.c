/* Accesses with strides in flat kernels.  */

#include "fixes.h"

int a[N][N];

/* rows uncoalesced-access says <the contiguous index is j: add collapse(2), or
   raise collapse by one, to take in the loop over j; or transpose a> */
TEST
rows (void)
{
#pragma omp target teams distribute parallel for AFTER (collapse (2))
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      a[i][j] = i + j;
  EXPECT_ALL (N * N, a[i / N][i % N] == i / N + i % N);
}

#define AT(i, j) a BEFORE ([i][j]) AFTER ([j][i])

/* The bounds of the loop over j depend on i.
   triangle uncoalesced-access says <the contiguous index is j: transpose a> */
TEST
triangle (void)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    for (int j = 0; j <= i; j++)
      AT (i, j) = 2 * i;
  EXPECT_ALL (N, AT (i, i / 2) == 2 * i);
}

/* collapsed uncoalesced-access says <the contiguous index is i: interchange the
   loops, so that i is the innermost; or transpose x> */
TEST
collapsed (int *x, int n)
{
#pragma omp target teams distribute parallel for collapse(2) map(x[0 : n * n])
#ifdef FIXED
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
#else
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
#endif
      x[j * n + i] = i;
  EXPECT_ALL (n * n, x[i] == i % n);
}

int
main (void)
{
  rows ();
  triangle ();
  collapsed (a[0], N);
  return 0;
}
