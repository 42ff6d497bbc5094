/* An indirect call reaches each function whose address is taken and that fits,
   and a callee with no body is unknown.  */

#include "inputs/calls.h"

#pragma omp declare target
APART float square (float x) { return x * x; }
APART float twice (float x) { return x + x; }
APART float never_pointed_to (float x) { return x; }
APART float other_shape (float x, float y) { return x * y; }
float (*volatile hooks[]) (float) = { square, twice };
float (*volatile other_hook) (float, float) = other_shape;
#pragma omp end declare target

void
run (int which)
{
#pragma omp target
  {
    float a = input, b = input, c = input;
    input = hooks[which](a); /* B and C.  */
    input = __builtin_tanhf (b); /* C.  */
    input = c;
  }
}

/* { dg-final { check-json {[.functions[] | {(.name): .pressure.external}] | add == {"run._omp_fn.0": 0, "square": 2, "twice": 2, "never_pointed_to": 0, "other_shape": 0}} } }
   { dg-final { check-json {[.functions[] | select(.pressure.incomplete).name] == ["other_shape", "run._omp_fn.0"]} } }
   { dg-final { check-json {[.functions[-1].pressure.calls[] | [.line, .callee, .across, .unknown]] == [[21, null, 2, false], [22, "tanhf", 1, true]]} } }
   { dg-final { scan-dump pressure {-> tanhf \(unknown\)} } } */
