/* The benchmark's kernels leave the frame.  */
/* { dg-options "-O2 -fopenacc -Wno-psabi" } */

#include "../../bench/kernels/vectors/webs.c"

/* { dg-final { check-json {[.functions[] | select(.name | test("^dense") | not) | .stack.own] | length == 8 and all(. == 0)} } } */
/* { dg-final { check-record vector_webs * function=/^sum4/ decomposed true name s parts 4 dead_parts 0 rebuilds 0 } } */
/* { dg-final { check-record vector_webs * function=/^max16/ decomposed true selects 16 } } */
/* { dg-final { check-record vector_webs * function=/^ends64/ decomposed true parts 64 dead_parts 62 } } */
/* { dg-final { scan-dump decompose {local s, 64 x 32 bits: \[0\] live, \[1..62\] dead, \[63\] live} } } */
/* { dg-final { scan-dump decompose {Before: frame bytes 768, [^\n]*\n;; After: frame bytes 0, register bytes 12,} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {%frame|memcpy} { target nvptx } } } */

/* { dg-final { check-record vector_webs * function=/^dense64/ refusal dense { target amdgcn } } } */
/* { dg-final { check-record vector_webs * function=dense128._omp_fn.0 decomposed true parts 2 { target amdgcn } } } */
/* { dg-final { check-record vector_webs * function=dense128._omp_fn.0 decomposed true parts 128 { target nvptx } } } */
