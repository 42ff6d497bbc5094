/* An OpenACC kernel and its routine reach the plugin.  */

#include <math.h>

#pragma acc routine seq
__attribute__ ((noinline)) float
wave (float x)
{
  return sinf (x);
}

void
fill (float *x, int n)
{
#pragma acc parallel loop copyout(x[0 : n])
  for (int i = 0; i < n; i++)
    x[i] = wave (i);
}

/* { dg-final { check-json {.format == 1} } } */
/* { dg-final { check-json {.target == "nvptx-none"} { target nvptx } } } */
/* { dg-final { check-json {.target == "amdgcn-amdhsa"} { target amdgcn } } } */
/* { dg-final { check-record functions * name=fill._omp_fn.0 kind kernel } } */
/* { dg-final { check-record functions * name=wave kind function } } */
/* { dg-final { check-no-record functions * name=fill } } */
/* { dg-final { scan-dump-times uniformity {;; Function } 2 } } */
/* { dg-final { scan-device-assembler {\.entry fill\$_omp_fn\$0} { target nvptx } } } */
/* { dg-final { scan-device-assembler {\.amdhsa_kernel\s+fill\._omp_fn\.0} { target amdgcn } } } */
