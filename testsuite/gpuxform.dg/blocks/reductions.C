/* Reductions and atomics among the threads of a team, and then the teams.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { ROWS = 6, N = 4096 };
static double a[ROWS][N], x[N], y[ROWS];

static void
product (int n)
{
#pragma omp target teams distribute
  for (int i = 0; i < ROWS; i++)
    {
      double sum = 0;
#pragma omp parallel for reduction (+ : sum)
      for (int j = 0; j < n; j++)
        sum += a[i][j] * x[j];
      y[i] = sum;
    }
  for (int i = 0; i < ROWS; i++)
    {
      for (int j = 0; j < n; j++)
        y[i] -= a[i][j] * x[j];
      CHECK (y[i] == 0);
    }
}

template <int threads>
static void
operators (long &total)
{
  float most = -1;
  int unnamed = 0, bad = 0;
  unsigned counted = 0;
  TEAMS (num_teams (ROWS) thread_limit (200) reduction (+ : total) reduction (max : most) map (unnamed, bad, counted))
  {
    const int team = omp_get_team_num ();
    short least = 1000;
    bool all = true;
    unsigned char bits = 0;
    int hits = 0;
    PARALLEL (num_threads (threads) reduction (max : most) reduction (^ : bits))
    {
      most = team * 1000 + omp_get_thread_num ();
      bits = omp_get_thread_num () == threads - 1 ? 9 : 0;
      for (int round = 0; round < 2; round++)
        {
#pragma omp for reduction (+ : total) reduction (min : least) reduction (&& : all) nowait
          for (int j = 0; j < 150; j++)
            total += j, least = -j < least ? -j : least, all = all && j != team + 147;
        }
#pragma omp for simd collapse (2) reduction (+ : unnamed)
      for (int j = 0; j < 10; j++)
        for (int k = 0; k < 9; k++)
          unnamed += k;
#pragma omp atomic
      hits++;
      BARRIER
#pragma omp atomic
      counted += hits == threads && least == -149;
    }
    if (all != (team > 2) || bits != 9)
      bad = 1;
  }
  CHECK (total == 5 + ROWS * 150 * 149 && most == (ROWS - 1) * 1000 + threads - 1);
  CHECK (unnamed == ROWS * 360 && counted == ROWS * threads && !bad);
  total = 5;
}

int
main ()
{
  for (int i = 0; i < ROWS * N; i++)
    a[i / N][i % N] = i % 17, x[i % N] = i % 5;
  product (HIDDEN (+N));
#ifndef PRODUCT
  long total = 5;
  operators<2> (total);
  operators<32> (total);
  operators<45> (total);
  operators<200> (total);
#endif
}
/* { dg-final { check-no-remark * flatten missed } } */
/* { dg-final { check-run verify right } } */
/* { dg-final { check-run {-O3 -g} right } } */
/* The product takes under a tenth of GCC's instructions.  */
/* { dg-final { check-run {stock -DPRODUCT} right } } */
/* { dg-final { check-counters {.[0].instructions * 10 < $again[0].instructions} { target ! gcc16+ } } } */
/* GCC 16's own code is a little shorter.  */
/* { dg-final { check-counters {.[0].instructions * 9 < $again[0].instructions} { target gcc16+ } } } */
