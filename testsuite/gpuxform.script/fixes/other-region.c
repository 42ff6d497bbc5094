/* All OpenMP kernels for nvptx share one count of registers.
   options <-fplugin-arg-gpuxform-only=light
   -fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

long x[N * N], y[N * N];

#define FIVE(f, k) f (k##0) f (k##1) f (k##2) f (k##3) f (k##4)
#define ALL(f)                                                                \
  FIVE (f, 1) FIVE (f, 2) FIVE (f, 3) FIVE (f, 4) FIVE (f, 5) FIVE (f, 6)     \
  FIVE (f, 7) FIVE (f, 8)
#define LOAD(k) long v##k = from[k * 16 + i];
#define STORE(k) to[k * 16 + i] = v##k;
#define BOTH(k) LOAD (k) STORE (k)

TEST
heavy (long *from, long *to)
{
#pragma omp target teams distribute parallel for simd \
  map(from[0 : N * N], to[0 : N * N])
  for (int i = 0; i < 16; i++)
    {
      BEFORE (ALL (LOAD) ALL (STORE))
      AFTER (ALL (BOTH))
    }
}

/* light register-pressure says <keep fewer values live in that other region> */
TEST
light (void)
{
#pragma omp target teams distribute parallel for simd
  for (int i = 0; i < N * N; i++)
    x[i] = i;
}

int
main (void)
{
  light (), heavy (x, y);
  EXPECT (y[84 * 16] == 84 * 16);
}
