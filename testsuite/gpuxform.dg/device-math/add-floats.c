/* An atomic addition of floats is one instruction, and still keeps subnormal
   numbers.  So a sum at one address can be in a flat kernel.  */
/* { dg-do run } */
#define REAL float
#define LEAST __FLT_MIN__
#define LOOP omp target teams distribute parallel for
#define ATOMIC omp atomic
#include "inputs/additions.h"

/* { dg-final { scan-device-assembler {atom(\.global)?\.add\.f32} { target nvptx } } } */
/* { dg-final { check-json {[.remarks[] | select(.pass == "flatten") | .done] == [true, true, true]} { target nvptx } } } */
/* { dg-final { check-run "flatten=no" right { target nvptx } } } */
/* { dg-final { check-run "-O0" right { target nvptx } } } */
/* { dg-final { check-run "device-math=no" right { target nvptx } } } */
/* { dg-final { check-counters {.[1].instructions < $again[1].instructions} { target nvptx } } } */
