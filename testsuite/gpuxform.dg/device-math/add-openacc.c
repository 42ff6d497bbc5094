/* OpenACC's atomic additions.  */
/* { dg-do run } */
/* { dg-options "-O2 -fopenacc" } */
#define REAL float
#define LEAST __FLT_MIN__
#define LOOP acc parallel loop gang worker vector
#define ATOMIC acc atomic
#include "inputs/additions.h"

/* { dg-final { scan-device-assembler {atom(\.global)?\.add\.f32} { target nvptx } } } */
/* { dg-final { check-run "-fno-inline-atomics -latomic" right { target nvptx } } } */
