/* Layouts and orders that other code depends on, or that do not exist.  */

#include "fixes.h"

int u[N * N], v[N * N], grid[N][N], order[N * N];

/* stencil divergent-branch says <none, as iterations use their neighbours'
   elements of u, so the data must keep its order> */
TEST
stencil (void)
{
#pragma omp target teams distribute parallel for
  for (int i = 1; i < N; i++)
    if (u[i])
      v[i] = u[i - 1] / u[i];
}

/* checkered divergent-branch says <none, as the condition comes from the loop's
   index, and sorting the iterations is unlikely to save what it costs> */
TEST
checkered (void)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    if (i * i % 3)
      v[i] = 7 / (u[i] + 1);
}

#pragma omp declare target
static inline int
length (int i)
{
  return i * i % 2 * 40 + 2;
}

static inline unsigned
walk (unsigned x, int steps)
{
  for (int k = 0; k < steps; k++)
    {
#pragma GCC unroll 16
      for (int round = 0; round < 16; round++)
        x = (x ^ x >> 7) * 69069 + k;
    }
  return x;
}
#pragma omp end declare target

/* walks divergent-branch gains <take the parallel loop's index from an array,
   sorted on the host so that neighbours have similar trip counts> */
TEST
walks (void)
{
  for (int i = 0; i < 2 * N; i++)
    order[i] = i % N * 2 + i / N;
#pragma omp target teams distribute parallel for
  for (int k = 0; k < 2 * N; k++)
    {
      int i = BEFORE (k) AFTER (order[k]);
      v[i] = walk (i, length (i));
    }
  EXPECT_ALL (2 * N, v[i] == (int) walk (i, length (i)));
}

/* The other loop keeps transposing out of the fix.
   columns uncoalesced-access says <the contiguous index is j: interchange the
   loops, so that j is the innermost> */
TEST
columns (void)
{
#pragma omp target teams distribute parallel for collapse(2)
#ifdef FIXED
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
#else
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++)
#endif
      grid[i][j] = i;
  EXPECT_ALL (N, grid[i][1] == i);
}

TEST
rows (int *p)
{
#pragma omp target teams distribute parallel for collapse(2) map(p[0 : N * N])
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      p[i * N + j] = grid[i][j];
}

#define AT(i, j) p[BEFORE ((i) * N + (j)) AFTER ((j) * N + (i))]

/* namesake uncoalesced-access says <the contiguous index is j: transpose p,
   unless it is the array at orders.c:COUNT, which needs this layout> */
TEST
namesake (int *p)
{
#pragma omp target teams distribute parallel for map(p[0 : N * N])
  for (int i = 0; i < N; i++)
    for (int j = 0; j <= i; j++)
      AT (i, j) = 2 * i;
  EXPECT_ALL (N, AT (i, i / 2) == 2 * i);
}

/* edge uncoalesced-access says <none, as no other order of these loops would
   help, and the access at orders.c:COUNT needs this layout> */
TEST
edge (int *p, int n)
{
#pragma omp target teams distribute parallel for map(p[0 : n * n])
  for (int i = 0; i < n; i++)
    p[i * n] = 0;
}

int
main (void)
{
  stencil (), checkered (), walks (), columns (), rows (u), namesake (v);
  edge (v, N);
}
