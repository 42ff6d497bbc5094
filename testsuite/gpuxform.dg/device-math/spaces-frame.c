/* No pointer into a frame is taken for global, however it was come by.  */
/* { dg-do run { target nvptx } } */
#define KERNEL(POINTER)                                                       \
  PRAGMA (omp target teams distribute parallel for simd)                      \
  for (int i = 0; i < N; i++)                                                 \
    {                                                                         \
      int own[SIZE];                                                          \
      own[i] = i;                                                             \
      out[i] = BUMP (POINTER);                                                \
    }
#include "inputs/spaces.h"

/* { dg-final { scan-device-assembler {st\.global\.u32} } } */
/* { dg-final { check-run "flatten=no" right } } */
