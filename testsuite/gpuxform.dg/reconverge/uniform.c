/* Where the branches are uniform, GCC's optimisers stay free.  */
/* { dg-do run } */
/* { dg-options "-O3 -fopenacc" } */
#define SEED (m - 13)
#include "inputs/loops.h"

/* { dg-final { check-run reconverge=no right { target nvptx } } } */
/* { dg-final { check-counters {[range (5) as $k | .[$k].instructions <= $again[$k].instructions * 1.02] | all} { target nvptx } } } */
/* { dg-final { check-no-remark * reconverge done unswitching } } */
