// Runge-Kutta steps on a ring of 2 * SIZE oscillators, through a real call.
#include "kernel.h"

constexpr int N = 2 * SIZE;

ROUTINE
__attribute__ ((noinline)) REAL
slope (REAL left, REAL here, REAL right)
{
  return (right - left) * here - here * here * here + 8;
}
END_ROUTINE

void
integrate (int n, int steps, REAL h, REAL *state)
{
  PARALLEL
  for (int s = 0; s < n; s++)
    {
      REAL y[N], trial[N], sum[N], k[N];
      EACH (i, N) y[i] = state[i * n + s];
      for (int step = 0; step < steps; step++)
        {
          EACH (i, N) trial[i] = y[i], sum[i] = 0;
          for (int stage = 0; stage < 4; stage++)
            {
              EACH (i, N) k[i] = slope (trial[(i + N - 1) % N], trial[i], trial[(i + 1) % N]);
              EACH (i, N) sum[i] += (stage % 3 ? 2 : 1) * k[i];
              EACH (i, N) trial[i] = y[i] + (stage < 2 ? h / 2 : h) * k[i];
            }
          EACH (i, N) y[i] += h * (REAL) (1. / 6) * sum[i];
        }
      EACH (i, N) state[i * n + s] = y[i];
    }
}
