/* The frames of callees fit, and diverged lanes do not disturb each other's. */
/* { dg-do run { target nvptx } } */

#include "lanes.h"
#include <math.h>

#pragma omp declare target
__attribute__ ((noipa)) static int
large (int seed)
{
  int table[100];
  for (int k = 0; k < 100; k++)
    table[k] = seed + k;
  return table[seed * 7 % 100];
}

__attribute__ ((noipa)) static int
inner (const int *from, int seed)
{
  volatile int own[4] = { seed, from[0], from[1], 3 };
  return own[seed & 3];
}

__attribute__ ((noipa)) static int
one (int seed)
{
  int own[6] = { seed, 2 * seed, 9 };
  for (int k = 0; k < seed % 4; k++)
    own[3 + k] = inner (own, seed + k);
  return own[0] + own[1] + own[3] + own[4] + own[5];
}

__attribute__ ((noipa)) static int
other (int seed)
{
  int own[10] = { 5, seed };
  if (seed > 1000)
    __builtin_abort ();
  own[seed % 8 + 2] = inner (own, seed) + (int) (100.5 + 90 * sin (seed));
  return own[1] + own[seed % 8 + 2];
}

__attribute__ ((noipa)) static long
twice (long x)
{
  volatile long kept[2] = { x, x };
  return kept[0] + kept[1];
}

__attribute__ ((noipa)) static long
negated (long x)
{
  return -x;
}
#pragma omp end declare target

void
past_the_reserve (int *a, int offload)
{
#pragma omp target teams distribute parallel for simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = large (a[i]);
}

void
diverged (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N - 9; i++)
    for (int k = 0; k < a[i] % 3 + 1; k++)
      a[i] = (a[i] & 2 ? one (a[i]) : other (a[i])) % 101;
}

void
through_pointers (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      long (*volatile chosen) (long) = a[i] & 1 ? twice : negated;
      a[i] = chosen (a[i]);
    }
}

int
main (void)
{
  return differs (past_the_reserve) | differs (diverged) << 1
         | differs (through_pointers) << 2;
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-run stock stopped } } */
/* { dg-final { check-run repair=no stopped } } */
/* { dg-final { check-remark 25 repair done {kept the function from moving the stack pointer} } } */
/* { dg-final { check-remark 70 repair done {gave each lane .* its callees' frames} } } */
