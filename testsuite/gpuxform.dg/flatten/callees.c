/* Diverged lanes call functions with frames: the user's, in this file and in
   another, and the library's.  GCC's kernel goes on calling the same ones.  */
/* { dg-do run } */
/* { dg-additional-sources "inputs/other.c" } */
#include "inputs/flat.h"
#include <math.h>

enum { N = 600 };
double smooth (const double *x, int i);
#pragma omp declare target(smooth)

__attribute__ ((noipa)) static void
fill (int *table, int n, int seed)
{
  for (int k = 0; k < n; k++)
    table[k] = seed * k;
}

__attribute__ ((noipa)) static double
work (const double *x, int i)
{
  int table[12];
  fill (table, 12, i);
  switch (i % 4)
    {
    case 0:
      return smooth (x, i) + table[i % 12];
    case 1:
      return sin (x[i] * 1e9) + table[3] + !!signbit (x[i] - 9);
    case 2:
      return pow (x[i], 1.5) + exp (-x[i] * 900) + cosf (i);
    default:
      return (((__int128) i << 70) / (table[5] + 1)) >> 60;
    }
}

int
main (void)
{
  double x[N], flat[N], serial[8];
  long counts[3] = { 0 };
  for (int i = 0; i < N; i++)
    x[i] = i * 0.25;
  LOOP () /* { dg-final { check-remark . flatten done flattened { target nvptx } } } */
  for (int i = 0; i < N; i++)
    {
      flat[i] = work (x, i);
#pragma omp atomic
      counts[i % 3]++;
    }
#pragma omp target
  for (int i = 0; i < 8; i++)
    serial[i] = work (x, i);
  for (int i = 0; i < N; i++)
    CHECK (fabs (flat[i] - work (x, i)) < 1e-6 && (i >= 8 || flat[i] == serial[i]));
  CHECK (counts[0] == N / 3 && counts[2] == N / 3);
  return 0;
}

/* { dg-final { check-counters {.[0].stack_bytes == 0 and .[0].local_bytes > 0 and .[1].stack_bytes > 0} { target nvptx } } } */
