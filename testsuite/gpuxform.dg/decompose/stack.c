/* Each function on a chain of calls saves its parts on one stack, which has
   1,024 bytes in OpenMP.  */
/* { dg-do run { target nvptx } } */

typedef int v64 __attribute__ ((vector_size (64 * sizeof (int))));

static v64 in[6], chained[6], recursed[6];

#pragma omp declare target
__attribute__ ((noipa)) void
last (v64 *from, v64 *to, int steps)
{
}

#define LINK(name, next)                                                      \
  __attribute__ ((noipa)) void name (v64 *from, v64 *to, int steps)           \
  {                                                                           \
    v64 held = *from;                                                         \
    for (int k = 0; k < steps; k++)                                           \
      {                                                                       \
        held = held * 3 + from[k];                                            \
        next (from + 1, to + 1, steps);                                       \
      }                                                                       \
    *to = held;                                                               \
  }

LINK (fifth, last)
LINK (fourth, fifth)
LINK (third, fourth)
LINK (second, third)
LINK (first, second)

__attribute__ ((noipa)) void
recurse (v64 *from, v64 *to, int depth)
{
  v64 held = *from;
  if (depth)
    recurse (from + 1, to + 1, depth - 1);
  *to = held;
}
#pragma omp end declare target
/* { dg-final { check-record vector_webs * function=recurse refusal stack } } */

int
main (int argc, char **argv)
{
  for (int i = 0; i < 6; i++)
    in[i] += i + 1;
#pragma omp target map(to : in) map(chained)
  first (in, chained, argc);
#pragma omp target map(to : in) map(recursed)
  recurse (in, recursed, argc + 4);
  return chained[0][63] != 4 || chained[4][7] != 20 || recursed[5][63] != 6;
}
/* { dg-final { check-run -O1 right } } */
