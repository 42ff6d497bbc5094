/* Add a scaled matrix to another, and sum the result.  This is wrong and slow,
   and doc/tutorial.md mends it.  */

#include <stdio.h>

#define N 128
static float a[N][N], b[N][N];

int
main (void)
{
  for (int row = 0; row < N; row++)
    for (int col = 0; col < N; col++)
      a[row][col] = b[row][col] = 1;

  double total = 0;
#pragma omp target teams distribute parallel for collapse(2) map(from : b)
  for (int col = 0; col < N; col++)
    for (int row = 0; row < N; row++)
      {
        b[row][col] += 2 * a[row][col];
        total += b[row][col];
      }

  printf ("total: %.0f\n", total);
  return total != 3 * N * N;
}
