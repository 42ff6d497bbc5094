/* Stream and collide on a lattice with 3 * SIZE + 1 directions.  */
#include "kernel.h"

enum { Q = 3 * SIZE + 1 };

void
collide (int n, REAL omega, const int *restrict offset, const REAL *restrict in,
         REAL *restrict out)
{
  PARALLEL
  for (int cell = 0; cell < n; cell++)
    {
      REAL f[Q], density = 0, ux = 0, uy = 0;
      EACH (q, Q)
        {
          f[q] = in[(long) q * n + cell - offset[q]];
          density += f[q];
          ux += (q % 3 - 1) * f[q];
          uy += (q / 3 % 3 - 1) * f[q];
        }
      ux /= density, uy /= density;
      EACH (q, Q)
        {
          REAL along = 3 * ((q % 3 - 1) * ux + (q / 3 % 3 - 1) * uy);
          REAL rest = density * (1 + along * (1 + along / 2) - (REAL) 1.5 * (ux * ux + uy * uy));
          out[(long) q * n + cell] = f[q] + omega * (rest * ((REAL) 1 / Q) - f[q]);
        }
    }
}
