/* What is above a cycle of calls reaches the functions in it and below it.  */

#include "inputs/calls.h"

#pragma omp declare target
APART float below (float x) { return x * x; }
APART float pong (float x);

APART float
ping (float x)
{
  return x < 1 ? x : pong (x) * x;
}

APART float
pong (float x)
{
  float a = input, b = input;
  input = below (x); /* X, A and B.  */
  input = ping (x);  /* A and B.  */
  return a * b;
}
#pragma omp end declare target

void
run (void)
{
#pragma omp target
  {
    double kept = wide_input;
    input = ping (input);
    wide_input = kept;
  }
}

/* { dg-final { check-json {[.functions[] | {(.name): [.pressure | .external, .recursive, .incomplete]}] | add == {"run._omp_fn.0": [0, false, true], "ping": [2, true, true], "pong": [3, true, true], "below": [6, false, true]}} } }
   { dg-final { scan-dump-times pressure {External pressure: [^\n]*; recursive} 2 } } */
