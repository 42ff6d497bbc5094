/* target <amdgcn-amdhsa> options <-O3> */

#include "fixes.h"

int a[N * N];

#pragma omp declare target
BEFORE (__attribute__ ((noipa))) static int
thrice (int x)
{
  return 3 * x;
}
#pragma omp end declare target

/* main idle-lanes says <give it an innermost loop with contiguous accesses and
   no calls; the remark of vectorize says what stops the vectoriser> */
int
main (void)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N * N; i++)
    a[i] = BEFORE (thrice (i)) AFTER (3 * i);
  EXPECT_ALL (N * N, a[i] == 3 * i);
}
