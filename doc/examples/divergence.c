/* Two kernels that apply a threshold and count Collatz steps.  Some of their
   branches split the lanes of a warp, and some only look as if they might.

   gcc -O2 -fopenacc -fplugin=gpuxform.so -fplugin-arg-gpuxform-report \
     divergence.c

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>

enum { ROWS = 64, COLUMNS = 256 };

void
threshold (int rows, int columns, const float *limit, float *image)
{
#pragma acc parallel loop gang copyin(limit[0:rows]) copy(image[0:rows * columns])
  for (int row = 0; row < rows; row++)
    {
#pragma acc loop vector
      for (int column = 0; column < columns; column++)
        {
          if (limit[row] < 0)  /* The same for the whole row.  */
            continue;
          if (image[row * columns + column] < limit[row])  /* Divergent.  */
            image[row * columns + column] = 0;
        }
    }
}

void
collatz (int count, const int *start, int *steps)
{
#pragma acc parallel loop gang vector copyin(start[0:count]) copyout(steps[0:count])
  for (int i = 0; i < count; i++)
    {
      int taken = 0;
      for (int value = start[i]; value > 1; taken++)  /* Divergent.  */
        value = value % 2 ? 3 * value + 1 : value / 2;
      steps[i] = taken;
    }
}

int
main (void)
{
  static float limit[ROWS], image[ROWS * COLUMNS];
  int start[] = { 6, 27 }, steps[2];
  threshold (ROWS, COLUMNS, limit, image);
  collatz (2, start, steps);
  printf ("%d and %d steps\n", steps[0], steps[1]);
  return 0;
}
