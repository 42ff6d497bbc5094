/* The fence and the promotion also work at -O0, with debug information.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fopenacc -O0 -g" } */

#include "between-lanes.h"

/* { dg-final { scan-dump fences {before the lanes join: they write tile} } } */
/* { dg-final { scan-dump fences {variable tile, 128 bytes, has lost its dead frame slot} } } */
/* { dg-final { scan-device-assembler {bar\.warp\.sync 0xffffffff;} } } */
