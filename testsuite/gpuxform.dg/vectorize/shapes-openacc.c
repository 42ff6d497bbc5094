/* Loops of many shapes give the host's results in OpenACC.  */
/* { dg-do run { target amdgcn } } */
/* { dg-additional-options "-fopenacc" } */
#include "inputs/shapes.h"

/* { dg-final { check-json {[.remarks[] | select(.pass == "vectorize" and .done) | .function | sub("[.]_omp.*"; "")] | ["triad", "widths", "conditional", "downward", "stepped", "long_counter", "unsigned_counter", "high_counter", "same_array", "sums", "collapsed", "collapsed_sum", "collapsed_constant", "table", "modulus", "quotients", "remainders", "wrapping_index", "byte_index", "cut_index", "misaligned", "wide_products"] - . == []} } } */
/* { dg-final { check-json {[.remarks[] | select(.pass == "vectorize" and (.function | test("^(gather|scatter|local_array|atomic)[.]")))] | length == 4 and all(.done | not)} } } */
