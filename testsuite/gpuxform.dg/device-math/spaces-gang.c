/* No pointer into a gang's shared memory is taken for global.  */
/* { dg-do run { target nvptx } } */
#define KERNEL(POINTER)                                                       \
  _Pragma ("acc parallel loop gang")                                          \
  for (int gang = 0; gang < 2; gang++)                                        \
    {                                                                         \
      int own[SIZE];                                                          \
      _Pragma ("acc loop vector")                                             \
      for (int i = gang * N / 2; i < (gang + 1) * N / 2; i++)                 \
        {                                                                     \
          own[i] = i;                                                         \
          out[i] = BUMP (POINTER);                                            \
        }                                                                     \
    }
#include "inputs/spaces.h"

/* { dg-final { scan-device-assembler {st\.global\.u32} } } */
