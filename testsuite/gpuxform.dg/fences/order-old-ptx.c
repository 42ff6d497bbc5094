/* PTX 3.1 has no warp barrier.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fopenacc -foffload-options=-mptx=3.1 -foffload-options=-misa=sm_35" } */

#include "between-lanes.h"

/* { dg-final { scan-device-assembler-not {bar\.warp} } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 } } */
/* { dg-final { check-record fences * instruction {membar.cta;} } } */
