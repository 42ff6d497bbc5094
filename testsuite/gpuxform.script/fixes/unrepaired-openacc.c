/* What the plugin would repair.
   options <-fplugin-arg-gpuxform-repair=no> */

#include "fixes.h"

int a[N * 32];

/* main lost-private says <make row gang-private: declare it in the parallel
   region, or in a loop that is partitioned only across gangs> */
int
main (void)
{
#pragma acc parallel loop gang BEFORE (worker)
  for (int g = 0; g < N; g++)
    {
      int row[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i] = g + i;
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = row[31 - i];
    }
  EXPECT_ALL (N * 32, a[i] == i / 32 + 31 - i % 32);
}
