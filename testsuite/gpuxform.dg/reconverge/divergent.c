/* Lanes meet again in each iteration, whichever pass would part them.  */
/* { dg-do run } */
/* { dg-options "-O3 -fopenacc" } */
#define SEED x[i]
#include "inputs/loops.h"

/* { dg-final { check-remark * reconverge done {from copying the code after a divergent branch} { target nvptx } } } */
/* { dg-final { check-remark * reconverge done {from unswitching} { target nvptx } } } */
/* { dg-final { check-no-remark * reconverge any . { target amdgcn } } } */
/* { dg-final { check-run reconverge=no right { target nvptx } } } */
/* { dg-final { check-counters {[range (4) as $k | .[$k].instructions * 1.5 < $again[$k].instructions] | all} { target nvptx } } } */
/* { dg-final { check-counters {.[4].instructions == $again[4].instructions} { target nvptx } } } */
/* { dg-final { check-run -ftracer right { target nvptx } } } */
/* { dg-final { check-counters {map (.instructions) == ($again | map (.instructions))} { target nvptx } } } */
