/* { dg-options "-O2 -fopenacc -Wno-psabi -fplugin-arg-gpuxform-decompose=no" } */

#include "../../bench/kernels/vectors/webs.c"

/* { dg-final { check-record vector_webs * function=/^sum16/ decomposed false refusal disabled } } */
/* { dg-final { check-json {.functions[] | select(.name == "sum16._omp_fn.0") | .stack.own >= 64} { target ! { amdgcn && gcc15+ } } } } */
