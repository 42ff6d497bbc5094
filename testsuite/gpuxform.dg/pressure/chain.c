/* External pressure adds up along a chain, and takes the heavier side of a
   diamond.  */

#include "inputs/calls.h"

#pragma omp declare target
APART float
leaf (float x)
{
  return x * x;
}

APART float
light (float x)
{
  return leaf (x) + x; /* X lives across the call.  */
}

APART float
heavy (float x)
{
  double wide = wide_input;
  float a = input, b = input;
  float result = leaf (x); /* WIDE, A and B do; X and RESULT do not.  */
  wide_input = wide;
  input = a;
  input = b;
  return result;
}

APART float
top (float x)
{
  float kept = input;
  input = light (x); /* X and KEPT.  */
  input = heavy (x); /* KEPT.  */
  return kept;
}
#pragma omp end declare target

void
run (void)
{
#pragma omp target
  {
    float a = input, b = input, c = input;
    input = top (a); /* B and C.  */
    input = b;
    input = c;
  }
}

/* { dg-final { check-json {[.functions[] | {(.name): .pressure.external}] | add == {"run._omp_fn.0": 0, "top": 2, "light": 4, "heavy": 3, "leaf": 7}} } }
   { dg-final { check-json {[.functions[] | {(.name): .pressure.own}] | add == {"run._omp_fn.0": 3, "top": 3, "light": 2, "heavy": 5, "leaf": 1}} } }
   { dg-final { check-json {[.functions[0].pressure.chain[] | [.caller, .line, .across]] == [["run._omp_fn.0", 47, 2], ["top", 36, 1], ["heavy", 24, 4]]} } }
   { dg-final { check-json {[.functions[].pressure | .recursive, .incomplete] | any | not} } }
   { dg-final { check-json {.functions[] | select(.name == "heavy").pressure.peak | .line == 23 and .values[0].name == "wide" and .values[0].registers == 2} } }
   { dg-final { scan-dump pressure {;; Function leaf\n;; Own pressure: 1 \w+, 0 \w+;[^\n]*\n;; External pressure: 7 } } }
   { dg-final { scan-dump pressure {;; Call \[24:18\] heavy -> leaf: 4 \w+, 0 \w+ live across} } } */
