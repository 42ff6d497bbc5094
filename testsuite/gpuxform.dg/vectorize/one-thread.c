/* Without simd, a thread's iterations follow each other, and may depend on each
   other through what that thread owns.  */
/* { dg-do run { target amdgcn } } */
#include <omp.h>

enum { N = 1000 };

__attribute__ ((noipa)) static int
running_sum (int *from, int distance, int n, int parallel)
{
#pragma omp target parallel for if(parallel : parallel) map(from[0 : N + 1]) /* { dg-final { check-remark * vectorize done {} } } */
  for (int i = 0; i < n; i++)
    from[i + distance] = from[i] + 1;
  return from[n];
}

__attribute__ ((noipa)) static int
own_bins (int *bins, int n, int width)
{
#pragma omp target parallel num_threads(4) map(bins[0 : 4 * width])
  {
    int *own = bins + width * omp_get_thread_num ();
#pragma omp for
    for (int i = 0; i < n; i++)
      own[(i & 1) * (width - 1)] += 1;
  }
  int total = 0;
  for (int i = 0; i < 4 * width; i++)
    total += bins[i];
  return total;
}

int
main (void)
{
  static int a[N + 1], bins[8];
  return running_sum (a, 1, N, 0) != N || own_bins (bins, N, 2) != N;
}
