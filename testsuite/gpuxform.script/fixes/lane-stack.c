/* Loops whose locals and callees must fit in a lane's stack.
   options <-fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

int y[N * N];

#pragma omp declare target
#define PICK(name, length)                                                    \
  __attribute__ ((noipa)) static int name (int i)                             \
  {                                                                           \
    int t[length];                                                            \
    for (int k = 0; k < (length); k++)                                        \
      t[k] = i + k;                                                           \
    return t[i * 7 % 64];                                                     \
  }
PICK (pick_of_few, 100)
PICK (pick_of_many, 1000)

__attribute__ ((noipa)) static int
fibonacci (int n)
{
  return n < 2 ? n : fibonacci (n - 1) + fibonacci (n - 2);
}
#pragma omp end declare target

/* small_frame idle-lanes says <add simd after "for" in the directive of the
   loop over i> */
TEST
small_frame (void)
{
#pragma omp target teams distribute parallel for AFTER (simd)
  for (int i = 0; i < N; i++)
    y[i] = pick_of_few (i);
  EXPECT_ALL (N, y[i] == i + i * 7 % 64);
}

/* large_frame idle-lanes says <none, as with simd the loop over i would still
   have no lanes, because its private data and its callees' frames take COUNT
   bytes in each lane, and the stack has room for COUNT> */
TEST
large_frame (void)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    y[i] = pick_of_many (i);
}

/* large_local idle-lanes says <keep its private data and its callees' frames
   within COUNT bytes> */
TEST
large_local (void)
{
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < N; i++)
    {
      int t[BEFORE (1000) AFTER (150)];
      for (unsigned k = 0; k < sizeof t / sizeof *t; k++)
        t[k] = i + k;
      y[i] = t[i * 7 % 64];
    }
  EXPECT_ALL (N, y[i] == i + i * 7 % 64);
}

/* recursive idle-lanes says <none, as the loop would give wrong results
   with lanes> */
TEST
recursive (void)
{
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < N; i++)
    y[i] = fibonacci (i & 3);
}

int
main (void)
{
  small_frame (), large_frame (), large_local (), recursive ();
}
