// GCC forgets the PHIs when it moves a variable into each lane's storage.
// { dg-do run { target nvptx } }
// { dg-options "-O1" }

#include "lanes.h"
#include <algorithm>

void
temporaries (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = std::max (std::min (a[i], 9), i & 7);
}

struct pair
{
  int first, second;
};

void
members (int *a, int offload)
{
  pair own;
  int other;
#pragma omp target simd private(own, other) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      own = { i, a[i] };
      other = 50 - i;
      // Stock GCC crashes on this.
      int *chosen = a[i] & 1 ? &own.second : &other;
      *chosen += 1000;
      a[i] = own.first + 3 * own.second + 7 * other;
    }
}

int
main ()
{
  return differs (temporaries) | differs (members) << 1;
}

// { dg-final { check-no-record findings * check=private-race } }
// { dg-final { scan-dump-not fences {runs without lanes} } }
