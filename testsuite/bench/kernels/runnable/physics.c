/* Loops that compute more than they load.  */

#include <math.h>

#define DEVICE static inline
#include "physics.h"

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define LOOP(...) \
  PRAGMA (omp target teams distribute parallel for map(o[0:n]) map(to: a[0:64 * m]) __VA_ARGS__)

#define KERNEL(name) \
  void name (float *o, const float *a, int n, int m) \
  { \
    LOOP () \
    for (int i = 0; i < n; i++) \
      o[i] = name##_at (o[i], i, a, m); \
  }

KERNEL (nbody)
KERNEL (lookup)
KERNEL (gather)
KERNEL (option)
KERNEL (fourier)
KERNEL (wave)
KERNEL (adiabat)
KERNEL (kutta)
