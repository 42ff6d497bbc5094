/* Each change can be turned off.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-fopenacc -fplugin-arg-gpuxform-fences=none -fplugin-arg-gpuxform-promote-shared=no" } */

#include "between-lanes.h"

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 0 { target nvptx } } } */
/* { dg-final { scan-dump fences {no policy is on} } } */
/* { dg-final { scan-device-assembler {\.local \.align 16 \.b8 %frame_ar\[128\];} } } */
/* { dg-final { check-no-record moved_variables * } } */
