/* Loops that count on a thread getting the same iterations of both.
   options <-fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

int a[N], b[N];

/* unwaited idle-lanes says <none, as the loop at line COUNT may count on each
   thread keeping its elements of a> */
TEST
unwaited (void)
{
#pragma omp target parallel
  {
#pragma omp for simd schedule(static, 2) nowait
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma omp for simd schedule(static, 2)
    for (int i = 0; i < N; i++)
      b[i] = a[i];
  }
  EXPECT_ALL (N, b[i] == i);
}

/* waited idle-lanes says <remove the schedule and dist_schedule clauses from
   the directive at line COUNT> */
TEST
waited (void)
{
#pragma omp target parallel
  {
#pragma omp for simd BEFORE (schedule(static, 4))
    for (int i = 0; i < N; i++)
      a[i] = -i;
#pragma omp for simd schedule(static, 2)
    for (int i = 0; i < N; i++)
      b[i] = a[i];
  }
  EXPECT_ALL (N, b[i] == -i);
}

int
main (void)
{
  unwaited (), waited ();
}
