/* The instructions that each function takes, beyond those of an addition.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fopenacc -lm" } */
#include <math.h>

enum { N = 1024 };
double x[N];

#define KERNEL(EXPRESSION)                                                    \
  _Pragma ("acc parallel loop num_gangs (1) copyin (x) copyout (y)")          \
  for (int i = 0; i < N; i++)                                                 \
    y[i] = EXPRESSION

int
main (int argc, char **argv)
{
  double y[N], c = argc + 0.3;
  for (int i = 0; i < N; i++)
    x[i] = 0.01 + i * 37 % N / 100.0;
  KERNEL (x[i] + c);
  KERNEL (fmax (x[i], c));
  KERNEL (exp (x[i]));
  KERNEL (sinf (x[i]));
  KERNEL (pow (x[i], c));
  KERNEL (log (x[i]));
  return 0;
}

/* { dg-final { check-run device-math=no right } } */
/* { dg-final { check-counters {(.[1].instructions - .[0].instructions) / 32 <= 2} } } */
/* { dg-final { check-counters {def cost(k): .[k].instructions - .[0].instructions; [([2, 0.5], [3, 0.5], [4, 0.6], [5, 0.7]) as [$k, $share] | cost($k) <= $share * ($again | cost($k))] | all} } } */
/* { dg-final { check-counters {map (.local_bytes) | add == 0} } } */
