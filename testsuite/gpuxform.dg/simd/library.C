// The standard library's containers and algorithms in a simd loop.
// { dg-do run { target nvptx } }

#include "lanes.h"
#include <array>
#include <numeric>

static inline int
neighbours (const int *a, int centre)
{
  const int offsets[] = { -centre, 0, N - 1 - centre };
  int sum = 0;
  for (int offset : offsets)
    sum += a[centre + offset];
  return sum;
}

static inline int
pick (const int *shared, int i)
{
  std::array<int, 4> own;
  std::iota (own.begin (), own.end (), i);
  return (i & 1 ? own.data () : shared)[i / 2 % 4];
}

static inline int
indexed (int i, int k)
{
  std::array<int, 3> own{ i, i + k, i * 2 };
  return own[k % 3];
}

void
inlined (int *a, int offload)
{
  int b[N];
#pragma omp target teams distribute parallel for simd map(to : a[0 : N]) map(from : b) if (target : offload)
  for (int i = 0; i < N; i++)
    b[i] = neighbours (a, i) + 7 * pick (a, i) + indexed (i, a[i]);
  memcpy (a, b, sizeof b);
}

int
main ()
{
  return differs (inlined);
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
