/* Gravity on SIZE bodies in each thread.  */
#include "kernel.h"
#include <tgmath.h>

struct body { REAL x, y, z, mass; };

void
forces (int n, const struct body *restrict bodies, struct body *restrict out)
{
  PARALLEL
  for (int t = 0; t < n / SIZE; t++)
    {
      REAL x[SIZE], y[SIZE], z[SIZE], fx[SIZE], fy[SIZE], fz[SIZE];
      EACH (k, SIZE)
        {
          const struct body *mine = &bodies[t * SIZE + k];
          x[k] = mine->x, y[k] = mine->y, z[k] = mine->z;
          fx[k] = fy[k] = fz[k] = 0;
        }
      for (int j = 0; j < n; j++)
        EACH (k, SIZE)
          {
            REAL dx = bodies[j].x - x[k], dy = bodies[j].y - y[k], dz = bodies[j].z - z[k];
            REAL squared = dx * dx + dy * dy + dz * dz + (REAL) 1e-9;
            REAL pull = bodies[j].mass / (squared * sqrt (squared));
            fx[k] += pull * dx, fy[k] += pull * dy, fz[k] += pull * dz;
          }
      EACH (k, SIZE) out[t * SIZE + k] = (struct body) { fx[k], fy[k], fz[k], 0 };
    }
}
