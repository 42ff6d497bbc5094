/* OpenACC loops with too few iterations, and fixes that must heed that.
   options <-fplugin-arg-gpuxform-promote-arrays=no> */

#include "fixes.h"

int a[3][N * N], b[N][3], c[N * 4], d[N * N * 4];

/* few_gangs idle-lanes says <merge the directive at line COUNT into the one at
   line COUNT, with collapse(COUNT) in place of any collapse clause> */
TEST
few_gangs (void)
{
#pragma acc parallel loop gang AFTER (vector collapse(2))
  for (int m = 0; m < 3; m++)
#ifndef FIXED
#pragma acc loop vector
#endif
    for (int i = 0; i < N * N; i++)
      a[m][i] = m + i;
  EXPECT_ALL (N * N, a[2][i] == i + 2);
}

/* triangle idle-lanes says <none, as the loop at line COUNT cannot be collapsed
   with the one in it> */
TEST
triangle (void)
{
#pragma acc parallel loop gang
  for (int m = 0; m < 3; m++)
#pragma acc loop vector
    for (int i = m; i < N * N; i++)
      a[m][i] = 0;
}

/* few_lanes idle-lanes says <remove the directive at line COUNT, and add vector
   to the one at line COUNT> */
TEST
few_lanes (void)
{
#pragma acc parallel loop gang AFTER (vector)
  for (int i = 0; i < N; i++)
    {
      int base = 3 * i;
#ifndef FIXED
#pragma acc loop vector
#endif
      for (int d = 0; d < 3; d++)
        b[i][d] = base + d;
    }
  EXPECT_ALL (N, b[i][2] == 3 * i + 2);
}

/* many_gangs idle-lanes says <put "acc loop gang vector" on the loop over i, in
   place of any seq or auto clause> */
TEST
many_gangs (void)
{
#pragma acc parallel num_gangs(4)
#ifdef FIXED
#pragma acc loop gang vector
#endif
  for (int i = 0; i < 4 * N; i++)
    c[i] = i;
  EXPECT_ALL (4 * N, c[i] == i);
}

/* short_rows uncoalesced-access says <the contiguous index is k: add
   collapse(2), or raise collapse by one, to take in the loop over k; or
   transpose d> */
TEST
short_rows (void)
{
#pragma acc parallel loop AFTER (collapse(2))
  for (int i = 0; i < N * N; i++)
    BEFORE (_Pragma ("GCC unroll 1"))
    for (int k = 0; k < 4; k++)
      d[i * 4 + k] += i * 4 + k;
  EXPECT_ALL (4 * N * N, d[i] == i);
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
twice (int x)
{
  return 2 * x;
}

/* weights local-memory says <make w static const, as it holds only
   constants> */
TEST
weights (void)
{
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    {
      AFTER (static const) int w[20] = { 1, 3, 2, 7, 5, 9, 4, 8, 6, 11, 13, 12,
                                         17, 15, 19, 14, 18, 16, 21, 20 };
      int sum = 0;
      for (int k = 0; k < 20; k++)
        sum += w[k] * twice (i);
      c[i] = sum;
    }
  EXPECT_ALL (N, c[i] == 442 * i);
}

int
main (void)
{
  few_gangs (), triangle (), few_lanes (), many_gangs (), short_rows ();
  weights ();
}
