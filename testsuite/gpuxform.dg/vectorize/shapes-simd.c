/* Loops of many shapes give the host's results with simd.  */
/* { dg-do run { target amdgcn } } */
/* { dg-additional-options "-fopenmp -DSIMD" } */
/* { dg-additional-options "-foffload-options=-march=gfx906" { target ! gcc16+ } } */
#include "inputs/shapes.h"

/* { dg-final { check-json {[.remarks[] | select(.pass == "vectorize" and .done) | .function | sub("[.]_omp.*"; "")] | ["triad", "widths", "conditional", "downward", "stepped", "long_counter", "unsigned_counter", "high_counter", "same_array", "sums", "collapsed", "collapsed_sum", "collapsed_constant", "last", "last_of_nest"] - . == []} } } */
/* { dg-final { check-json {[.remarks[] | select(.pass == "vectorize" and (.function | test("^(gather|scatter|local_array|atomic)[.]")))] | length == 4 and all(.done | not)} } } */
