/* From sm_70 on, an atomic addition of doubles is one instruction, with the
   fences that its memory order asks for.  */
/* { dg-do run } */
/* { dg-additional-options "-foffload-options=nvptx-none=-misa=sm_70" { target nvptx } } */
#define REAL double
#define LEAST __DBL_MIN__
#define LOOP omp target teams distribute parallel for simd
#define ATOMIC omp atomic seq_cst
#include "inputs/additions.h"

/* { dg-final { scan-device-assembler {membar\.sys;\s+atom(\.global)?\.add\.f64[^;]*;\s+membar\.sys;} { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {atom\.cas} 2 { target nvptx } } } */
/* { dg-final { check-json {[.remarks[] | select(.pass == "flatten") | .done] == [true, true, true]} { target nvptx } } } */
/* { dg-final { check-run "flatten=no" right { target nvptx } } } */
