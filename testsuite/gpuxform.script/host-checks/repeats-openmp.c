/* Copies in each trip of a loop, and near misses.  */

#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void) 0 : abort ())

enum
{
  N = 128
};

static int table[N];

static void
add_table (int *p, int n)
{
#pragma omp target teams distribute parallel for map(p[:n]) map(to : table) /* notes repeated-transfer <map(to: table)> */
  for (int i = 0; i < n; i++)
    p[i] += table[i] + 1;
}

static void
in_a_callee (void)
{
  int a[N] = { 0 }, seen = 0;
  for (int step = 0; step < 3; step++)
    {
      add_table (a, N);
      seen += a[0];
    }
  EXPECT (seen == 6);
}

static void
nested (int n)
{
  int *u = calloc (n, sizeof *u), changed = 0;
  for (int outer = 0; outer < 2; outer++)
    for (int inner = 0; inner < 2; inner++)
      {
#pragma omp target teams distribute parallel for map(u[:n]) reduction(+ : changed) /* notes repeated-transfer <loop on line 38> */
        for (int i = 0; i < n; i++)
          changed += ++u[i] > 0;
      }
  EXPECT (u[0] == 4 && changed == 4 * n);
}

static void
needless_update (void)
{
  int a[N] = { 0 };
#pragma omp target data map(a)
  for (int step = 0; step < 3; step++)
    {
#pragma omp target
      a[step] = 1;
#ifndef FIXED
#pragma omp target update from(a) /* notes repeated-transfer by hand <512 bytes> */
#endif
    }
  EXPECT (a[2] == 1);
}

/* The near misses.  */

static void
near_misses (void)
{
  int scratch[N] = { 0 }, big[4 * N] = { 0 }, once[N] = { 0 }, total = 0;
  for (int step = 0; step < 4; step++)
    {
      int fresh[N];
#pragma omp target map(to : scratch) map(total) map(big[step * N:N]) map(from : fresh)
      {
        total += ++scratch[0];
        big[step * N] = fresh[0] = 1;
      }
      if (step == 3)
        {
#pragma omp target
          once[0]++;
        }
    }
  EXPECT (total == 4 && big[3 * N] == 1 && once[0] == 1);
}

int
main (int argc, char **argv)
{
  in_a_callee ();
  nested (argc + 99 + !argv);
  needless_update ();
  near_misses ();
}
