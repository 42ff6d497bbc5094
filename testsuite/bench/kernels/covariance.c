/* A reduction to the covariance matrix of SIZE + 2 series, for each window.  */
#include "kernel.h"

enum { SERIES = SIZE + 2 };

void
covariance (int n, int length, const REAL *restrict x, REAL *restrict out)
{
  PARALLEL
  for (int w = 0; w < n; w++)
    {
      REAL mean[SERIES], product[SERIES][SERIES];
      EACH (i, SERIES)
        {
          mean[i] = 0;
          EACH (j, SERIES) product[i][j] = 0;
        }
      for (int t = w; t < w + length; t++)
        EACH (i, SERIES)
          {
            mean[i] += x[t * SERIES + i];
            EACH (j, SERIES)
              if (j <= i)
                product[i][j] += x[t * SERIES + i] * x[t * SERIES + j];
          }
      EACH (i, SERIES) EACH (j, SERIES)
        if (j <= i)
          out[(i * SERIES + j) * n + w] = product[i][j] * length - mean[i] * mean[j];
    }
}
