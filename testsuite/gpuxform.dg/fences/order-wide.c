/* GCC ends a vector loop of several warps with a barrier.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fopenacc" } */

#define LANES 128
#include "between-lanes.h"

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 0 { target nvptx } } } */
/* { dg-final { scan-dump fences {write to tile[^\n]*\n  order: none needed, a fence or barrier follows} } } */
