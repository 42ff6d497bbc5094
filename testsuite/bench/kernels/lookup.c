/* Cross sections: search an energy grid for each nuclide of a material, and
   interpolate 3 * SIZE channels.  */
#include "kernel.h"

enum { CHANNELS = 3 * SIZE };
struct point { REAL energy, channel[CHANNELS]; };

void
lookups (int n, int points, const REAL *energy, const int *nuclides,
         const REAL *density, const struct point *grid, REAL *out)
{
  PARALLEL
  for (int i = 0; i < n; i++)
    {
      REAL total[CHANNELS];
      EACH (k, CHANNELS) total[k] = 0;
      for (int m = 0; m < nuclides[i]; m++)
        {
          const struct point *table = grid + (long) m * points;
          int low = 0;
          for (int high = points - 1; high - low > 1;)
            *(table[(low + high) / 2].energy > energy[i] ? &high : &low) = (low + high) / 2;
          const struct point *a = &table[low], *b = a + 1;
          REAL part = (energy[i] - a->energy) / (b->energy - a->energy);
          EACH (k, CHANNELS)
            total[k] += density[m] * (a->channel[k] + part * (b->channel[k] - a->channel[k]));
        }
      EACH (k, CHANNELS) out[(long) k * n + i] = total[k];
    }
}
