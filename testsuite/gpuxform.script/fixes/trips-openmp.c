/* OpenMP loops with too few iterations.
   options <-fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

int v[N * N], b[N * N][3];

/* chunks idle-lanes says <remove the schedule and dist_schedule clauses from
   the directive at line COUNT> */
TEST
chunks (void)
{
#pragma omp target teams distribute parallel for simd BEFORE (schedule(static, 1))
  for (int i = 0; i < N * N; i++)
    v[i] = 3 * i;
  EXPECT_ALL (N * N, v[i] == 3 * i);
}

/* three idle-lanes says <remove the directive at line COUNT, and add simd to
   the one at line COUNT> */
TEST
three (void)
{
#pragma omp target teams distribute parallel for AFTER (simd)
  for (int i = 0; i < N * N; i++)
#ifndef FIXED
#pragma omp simd
#endif
    for (int d = 0; d < 3; d++)
      b[i][d] = i + d;
  EXPECT_ALL (N * N, b[i][2] == i + 2);
}

int
main (void)
{
  chunks (), three ();
}
