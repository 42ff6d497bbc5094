/* libgomp's own code needs more registers than this.
   options <-fplugin-arg-gpuxform-max-registers=40
   -fplugin-arg-gpuxform-flatten=no>
   then <-fplugin-arg-gpuxform-max-registers=74> */

#include "fixes.h"

int a[N];

/* main register-pressure says <no change to the region lowers this, so raise
   max-registers to 74> */
int
main (void)
{
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < N; i++)
    a[i] = i;
  EXPECT_ALL (N, a[i] == i);
}
