// Monte Carlo pricing of a basket of SIZE assets, with calls to libm.
#include "kernel.h"
#include <cmath>

void
price (int n, int steps, REAL strike, const REAL *spot, const REAL *volatility, REAL *payoff)
{
  PARALLEL
  for (int path = 0; path < n; path++)
    {
      unsigned long state = path;
      REAL value[SIZE], average = 0;
      EACH (a, SIZE) value[a] = spot[a];
      for (int step = 0; step < steps; step++)
        EACH (a, SIZE)
          {
            state = state * 6364136223846793005 + 1442695040888963407;
            REAL uniform = ((state >> 41) + (REAL) 0.5) * (REAL) 0x1p-23;
            value[a] *= std::exp (volatility[a] * std::log (uniform / (1 - uniform)));
            average += value[a];
          }
      payoff[path] = std::fmax (average / (steps * SIZE) - strike, (REAL) 0);
    }
}
