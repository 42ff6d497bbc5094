/* Accesses with strides, and branches that diverge.  */

#include "fixes.h"

int a[N][N], sums[N], counts[N * N], out[N * N];

/* rows uncoalesced-access says <the contiguous index is j: make j the vector
   loop, in place of the loop around it; or transpose a> */
TEST
rows (void)
{
#pragma acc parallel loop gang BEFORE (vector)
  for (int i = 0; i < N; i++)
#ifdef FIXED
#pragma acc loop vector
#endif
    for (int j = 0; j < N; j++)
      a[i][j] = i + j;
  EXPECT_ALL (N * N, a[i / N][i % N] == i / N + i % N);
}

/* row_sums uncoalesced-access says <the contiguous index is j: make j the
   vector loop, in place of the loop around it; have reduction(+:s) among its
   clauses; or transpose a> */
TEST
row_sums (void)
{
#pragma acc parallel loop gang BEFORE (vector)
  for (int i = 0; i < N; i++)
    {
      int s = 0;
#ifdef FIXED
#pragma acc loop vector reduction(+ : s)
#endif
      for (int j = 0; j < N; j++)
        s += a[i][j];
      sums[i] = s;
    }
  EXPECT_ALL (N, sums[i] == N * i + N * (N - 1) / 2);
}

#define AT(i, j) a BEFORE ([i][j]) AFTER ([j][i])

/* The loop over j cannot have the lanes.
   sweep uncoalesced-access says <the contiguous index is j: transpose a> */
TEST
sweep (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    for (int j = 1; j < N; j++)
      AT (i, j) = AT (i, j - 1) + 2;
  EXPECT_ALL (N, AT (i, 9) == i + 18);
}

/* collapsed uncoalesced-access says <the contiguous index is i: interchange the
   loops, so that i is the innermost; or transpose x> */
TEST
collapsed (int *x, int n)
{
#pragma acc parallel loop gang vector collapse(2) copy(x[0 : n * n])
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

BEFORE (struct { int v, w, x, y, z; } p[N];)
AFTER (struct { int v[N], w[N], x[N], y[N], z[N]; } p;)
#define FIELD(name) BEFORE (p[i].name) AFTER (p.name[i])

/* fields uncoalesced-access saves <lay out p so that consecutive iterations use
   consecutive elements, as in one structure with an array for each field> */
TEST
fields (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    FIELD (x) = FIELD (y) = FIELD (z) = i;
  EXPECT_ALL (N, FIELD (y) == i);
}

/* banks bank-conflict says <pad each row of tile by one element> */
TEST
banks (void)
{
#pragma acc parallel num_gangs(1)
  {
    int tile[32][32 AFTER (+1)];
    for (int r = 0; r < 32; r++)
#pragma acc loop vector
      for (int c = 0; c < 32; c++)
        tile[r][c] = r;
    for (int r = 0; r < 32; r++)
#pragma acc loop vector
      for (int c = 0; c < 32; c++)
        out[r * 32 + c] = tile[c][r];
  }
  EXPECT_ALL (32 * 32, out[i] == i % 32);
}

/* Half the counts are 0 and half are 8, in either order.  */

static void
deal_counts (void)
{
  for (int i = 0; i < N * N; i++)
    counts[i] = BEFORE (i & 1) AFTER (i < N * N / 2) ? 8 : 0, out[i] = 1;
}

/* outcomes divergent-branch gains <order the data so that neighbouring
   iterations take the same branch> */
TEST
outcomes (void)
{
  deal_counts ();
#pragma acc parallel loop gang vector
  for (int i = 0; i < N * N; i++)
    if (counts[i])
      out[i] = 80 / counts[i];
  EXPECT_ALL (N * N, out[i] == (counts[i] ? 10 : 1));
}

/* trips divergent-branch gains <order the data so that neighbouring iterations
   have similar trip counts> */
TEST
trips (void)
{
  deal_counts ();
#pragma acc parallel loop gang vector
  for (int i = 0; i < N * N; i++)
    {
      int x = 1;
      for (int k = 0; k < counts[i]; k++)
        x = 2 * x + 1;
      out[i] = x;
    }
  EXPECT_ALL (N * N, out[i] == (counts[i] ? 511 : 1));
}

/* ragged divergent-branch says <make k the vector loop, in place of the loop
   around it; have reduction(+:s) among its clauses; or order the data so that
   neighbouring iterations have similar trip counts> */
TEST
ragged (void)
{
#pragma acc parallel loop gang BEFORE (vector)
  for (int i = 0; i < N; i++)
    {
      int s = 0, count = counts[i];
#ifdef FIXED
#pragma acc loop vector reduction(+ : s)
#endif
      for (int k = 0; k < count; k++)
        s += out[k];
      sums[i] = s;
    }
  EXPECT_ALL (N, sums[i] == counts[i] * 511);
}

int
main (void)
{
  rows (), row_sums (), sweep (), collapsed (out, N), fields (), banks ();
  outcomes (), trips (), ragged ();
}
