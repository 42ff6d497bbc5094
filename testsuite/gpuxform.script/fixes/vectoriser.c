/* target <amdgcn-amdhsa> options <-O1> then <-O3> */

#include "fixes.h"

int a[N * N];

/* plain idle-lanes says <compile with -O3;
   -foffload-options=-fopt-info-vec-missed says what else stops the vectoriser>
 */
TEST
plain (int n)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] += i;
}

/* reduced idle-lanes says <for this target drop simd from the loop, with the
   clauses that only simd takes, and compile with -O3> */
TEST
reduced (int n)
{
  int sum = 0;
#pragma omp target teams distribute parallel for BEFORE (simd safelen (8)) \
  reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += a[i];
  EXPECT (sum == n * (n - 1) / 2);
}

int
main (void)
{
  plain (N * N), reduced (N * N);
}
