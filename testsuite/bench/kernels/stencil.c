/* A wave equation of radius SIZE in 3D.  Each thread walks a column, and keeps
   its window in registers.  */
#include "kernel.h"

void
wave (int n, const REAL *restrict weight, const REAL *restrict u, REAL *restrict v)
{
  PARALLEL
  for (int p = SIZE * n; p < (n - SIZE) * n; p++)
    {
      long plane = (long) n * n;
      REAL window[2 * SIZE + 1];
      EACH (k, 2 * SIZE) window[k + 1] = u[p + k * plane];
      for (int z = SIZE; z < n - SIZE; z++)
        {
          const REAL *here = u + p + z * plane;
          EACH (k, 2 * SIZE) window[k] = window[k + 1];
          window[2 * SIZE] = here[SIZE * plane];
          REAL sum = weight[0] * window[SIZE];
          EACH (r, SIZE)
            sum += weight[r + 1]
                   * (window[SIZE + r + 1] + window[SIZE - r - 1] + here[r + 1]
                      + here[-r - 1] + here[(r + 1) * n] + here[-(r + 1) * n]);
          v[p + z * plane] = 2 * window[SIZE] - v[p + z * plane] + sum;
        }
    }
}
