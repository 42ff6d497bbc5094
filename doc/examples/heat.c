/* One step of the heat equation, and the energy that is left.  Stock GCC runs
   this loop on one lane of each warp.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>

enum { N = 256 };
static double old[N][N], new[N][N];

int
main (void)
{
  old[N / 2][N / 2] = 100;
  double energy = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : energy) map(to : old)
  for (int i = 1; i < N - 1; i++)
    for (int j = 1; j < N - 1; j++)
      {
        new[i][j] = (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]) / 4;
        energy += new[i][j];
      }
  printf ("energy: %g\n", energy);
  return energy != 100;
}
