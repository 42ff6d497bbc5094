/* Reductions of each operator and width, several at once, and twice running.  */
/* { dg-do run } */
#include "inputs/flat.h"

#define BODY                                                                  \
  for (int i = 0; i < n; i++)                                                 \
    {                                                                         \
      sum += i, tiny += i, less -= i % 5, complex += i + 2.0i;                \
      product *= i % 500 ? 1 : 2, odd *= 2 * i + 1;                           \
      low = low < 40 - i % 99 ? low : 40 - i % 99;                            \
      high = high > -1.0f - i ? high : -1.0f - i;                             \
      top = top > i * 2654435761U ? top : i * 2654435761U;                    \
      mask &= ~(1L << i % 40), bits |= 1 << i % 9, parity ^= i * 31;          \
      all = all && i != 4321, any = any || i == 4321;                         \
    }
#define VARIABLES(X)                                                          \
  X (double, sum, 0.5) X (unsigned char, tiny, 9) X (long, less, 7)           \
  X (_Complex double, complex, 1.0i) X (float, product, 3)                    \
  X (unsigned long, odd, 5) X (signed char, low, 100) X (float, high, -1e9f)  \
  X (unsigned, top, 1) X (long, mask, -2) X (short, bits, 1024)               \
  X (int, parity, 77) X (double, all, 4) X (_Bool, any, 0)
#define DECLARE(type, name, value) type name = value;
#define SAVE(type, name, value) type device_##name = name; name = value;
#define COMPARE(type, name, value) CHECK (device_##name == name);

static void
reduce (int n, int teams, int threads)
{
  VARIABLES (DECLARE)
  LOOP (num_teams (teams) thread_limit (threads)
        reduction (+ : sum, tiny, complex) reduction (- : less)
        reduction (* : product, odd) reduction (min : low)
        reduction (max : high, top) reduction (& : mask) reduction (| : bits)
        reduction (^ : parity) reduction (&& : all) reduction (|| : any))
  BODY
  VARIABLES (SAVE)
  BODY
  VARIABLES (COMPARE)
}

int
main (void)
{
  reduce (5000, 100, 3);
  reduce (4000, 2, 32);
  reduce (1, 100, 1);
  reduce (50, 1, 1);
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } } */
/* { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {atom\.cas|__atomic} { target nvptx } } } */
