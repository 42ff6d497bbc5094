/* Every kind of use of a lane's variable names the lane's copy, and so does
   every slot that expansion makes.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -Wno-psabi" } */

#include "lanes.h"
#include <math.h>

struct triple
{
  int at[3];
};
typedef int v8 __attribute__ ((vector_size (32)));

#pragma omp declare target
__attribute__ ((noipa)) int
by_value (struct triple t, int k)
{
  t.at[k % 3] += 5;
  return t.at[0] + 2 * t.at[1] + 3 * t.at[2];
}

__attribute__ ((noipa)) struct triple
made (int k)
{
  return (struct triple){ { k, k * 2, k * 3 } };
}
#pragma omp end declare target

void
addresses (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N - 5; i++)
    {
      int one[4], other[4] = { i, 1, a[i], 3 }, sum = 0;
      memcpy (one, other, sizeof one);
      one[a[i] & 3] = 9;
      const int *from = a[i] & 4 ? one : &other[1];
      for (const int *p = from; p != &one[3] && p != &other[3]; p++)
        sum = sum * 3 + *p;
      a[i] = sum;
    }
}

void
volatiles (int *a, int offload)
{
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      volatile int kept = a[i], row[3] = { i, 7, 8 };
      a[i] = kept * 5 + row[kept % 3];
    }
}

void
structures (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = by_value (made (a[i]), i) + made (i).at[a[i] % 3];
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] += by_value (made (i), 1);
}

/* GCC makes one call of these two, with a slot for each result.  */

void
angles (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = (int) (1000.5 + 700 * sin (a[i]) + 200 * cos (a[i]));
}

void
vectors (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      volatile v8 v = { i, 1, 2, a[i] };
      v8 w = v * v;
      a[i] = w[a[i] & 3];
    }
}

/* ROW and FOUND stay shared, beside the lanes' own OWN.  */

void
shared (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  {
    int row[N], found[2] = { -1, -1 }, side = a[1] & 1;
#pragma omp simd
    for (int i = 0; i < N; i++)
      {
        int own[3] = { i, a[i], 4 };
        row[i] = own[a[i] % 3];
        if (a[i] == 10)
          found[side] = i;
      }
    int where = found[side];
    for (int i = 0; i < N; i++)
      a[i] = row[N - 1 - i] + where;
  }
}

int
main (void)
{
  return differs (addresses) | differs (volatiles) << 1
         | differs (structures) << 2 | differs (angles) << 3
         | differs (vectors) << 4 | differs (shared) << 5;
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-run {-Os -fstack-reuse=none} right } } */
/* { dg-final { check-run {-Og -g} right } } */
/* { dg-final { check-run decompose=no right } } */
