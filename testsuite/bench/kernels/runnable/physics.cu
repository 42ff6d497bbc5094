/* The loops of physics.c in CUDA, with a grid-stride loop.  */

#define DEVICE static __device__
#include "physics.h"

#define KERNEL(name) \
  extern "C" __global__ void name (float *o, const float *a, int n, int m) \
  { \
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) \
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
