/* options <-O0> then <-O1> */

#include "fixes.h"

int a[N * N];

/* with_simd idle-lanes says <compile with -O1 or higher> */
TEST
with_simd (void)
{
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < N * N; i++)
    a[i] = i;
}

/* without idle-lanes says <compile with -O1 or higher, and add simd after "for"
   in the directive of the loop over i> */
TEST
without (void)
{
#pragma omp target teams distribute parallel for AFTER (simd)
  for (int i = 0; i < N * N; i++)
    a[i] += i;
}

int
main (void)
{
  with_simd (), without ();
  EXPECT_ALL (N * N, a[i] == 2 * i);
}
