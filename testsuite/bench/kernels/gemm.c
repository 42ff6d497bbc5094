/* Matrix product, with a SIZE by SIZE tile of the result in each thread.  */
#include "kernel.h"

void
gemm (int n, const REAL *restrict a, const REAL *restrict b, REAL *restrict c)
{
  int tiles = n / SIZE;
  PARALLEL
  for (int t = 0; t < tiles * tiles; t++)
    {
      int row = t / tiles * SIZE, column = t % tiles * SIZE;
      REAL sum[SIZE][SIZE];
      EACH (i, SIZE) EACH (j, SIZE) sum[i][j] = 0;
      for (int k = 0; k < n; k++)
        EACH (i, SIZE) EACH (j, SIZE)
          sum[i][j] += a[(row + i) * n + k] * b[k * n + column + j];
      EACH (i, SIZE) EACH (j, SIZE) c[(row + i) * n + column + j] = sum[i][j];
    }
}
