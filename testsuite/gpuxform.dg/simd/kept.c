/* Loops that are near to losing their lanes, and do not.  */
/* { dg-do run { target nvptx } } */

#include "lanes.h"

#pragma omp declare target
__attribute__ ((noipa)) static void
count (int *bins, int value)
{
#pragma omp atomic
  bins[value & 7]++;
}
#pragma omp end declare target

/* The atomics cannot reach OWN.  */

void
histogram (int *a, int offload)
{
  int bins[8] = { 0 };
#pragma omp target parallel for simd num_threads(2) map(a[0 : N], bins) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int own[3] = { i, a[i], 2 };
#pragma omp atomic
      bins[own[a[i] % 3] & 7] += 2;
      count (bins, own[i % 3]);
    }
  memcpy (a, bins, sizeof bins);
}

/* SOMETIMES has a value from an earlier iteration, which nothing reads.  */

void
scalars (int *a, int offload)
{
  int positive = 0, any = 0;
#pragma omp target teams distribute parallel for simd schedule(static, 40) map(a[0 : N]) reduction(+ : positive) reduction(|| : any) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int sometimes, before = a[i];
      if (before & 1)
        sometimes = 1000 / before, positive++;
      for (int k = 0; k < before % 3; k++)
        a[i] += k;
      if (before & 1)
        a[i] += sometimes;
      any = any || before == 10;
    }
  a[0] = positive * 2 + any;
}

/* All lanes can share a table of constants, whatever its size.  */

void
constants (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
      long table[] = { TEN (1), TEN (2), TEN (3), TEN (4), TEN (5), TEN (6), TEN (7),
                       TEN (8), TEN (9), TEN (10), TEN (11), TEN (12), TEN (13) };
      a[i] = table[a[i]];
    }
}

/* These indices stay clear of their limits.  */

void
indices (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (short i = 0; i < N; i += 2)
    a[i] += i;
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (unsigned i = N - 1; i > 40; i--)
    a[i] += i;
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (unsigned long i = 0; i < N; i++)
    a[i] += i;
}

/* With -Ofast, GCC would have every lane store to FOUND.  */

void
flagged (int *a, int offload)
{
  int found = 0;
#pragma omp target simd map(a[0 : N], found) if (target : offload)
  for (int i = 0; i < N; i++)
    if (a[i] == 10)
      found = 1;
  a[0] = found;
}

/* The vectoriser takes a collapsed loop, which has no lanes to lose.  */

void
collapsed (int *a, int offload)
{
  int sum = 0;
#pragma omp target teams distribute parallel for simd collapse(2) map(a[0 : N]) reduction(+ : sum) if (target : offload)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < N / 2; j++)
      sum += a[i * N / 2 + j];
  a[0] = sum;
}

int
main (void)
{
  return differs (histogram) | differs (scalars) << 1 | differs (constants) << 2
         | differs (indices) << 3 | differs (flagged) << 4
         | differs (collapsed) << 5;
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-run -Ofast right } } */
