// An object and a temporary of a simd loop get a copy for each lane.
// { dg-do run { target nvptx } }

#include "lanes.h"

#pragma omp declare target
struct row
{
  int cells[6];
  __attribute__ ((always_inline)) explicit row (int seed) { fill (seed); }
  __attribute__ ((noipa)) void fill (int seed)
  {
    for (int k = 0; k < 6; k++)
      cells[k] = seed * k;
  }
  __attribute__ ((noipa)) int at (const int &k) const { return cells[k % 6]; }
};
#pragma omp end declare target

void
objects (int *a, int offload)
{
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      row own (a[i]); // { dg-final { check-record moved_variables . name=own moved true } }
      a[i] = own.at (i + 1) + row (i).at (a[i] + 2);
    }
}

int
main ()
{
  return differs (objects);
}

// { dg-final { check-run stock wrong } }
