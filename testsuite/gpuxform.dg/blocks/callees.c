/* Constructs and routines work in callees, whoever calls those.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { ROWS = 7, N = 300, SIZE = 72 };
static int a[ROWS][N], y[ROWS], out[ROWS][SIZE];
struct pair { long low, high, pad[3]; };

#pragma omp declare target
__attribute__ ((noinline)) static int
threads (void)
{
  return omp_get_num_threads ();
}

__attribute__ ((noinline)) static int
rotated (int *tile, int value)
{
  tile[omp_get_thread_num ()] = value + omp_get_team_num ();
  BARRIER
  value = tile[(omp_get_thread_num () + 1) % threads ()];
  BARRIER
  return value;
}

__attribute__ ((noinline)) static void
doubled (int *row, int *once)
{
#pragma omp for
  for (int j = 0; j < N; j++)
    row[j] *= 2;
#pragma omp single
  *once += row[N - 1];
#pragma omp master
  *once += 1;
}

__attribute__ ((noinline)) static struct pair
sums (const int *row, struct pair start)
{
  long sum = 0;
#pragma omp parallel for reduction (+ : sum)
  for (int j = 0; j < N; j++)
    sum += row[j] + start.pad[j % 3];
  start.low += sum;
  start.high += threads ();
  return start;
}

__attribute__ ((noinline)) int
both_sums (const int *row, int times)
{
  struct pair p = { 1, 2, { 0, 1, 2 } };
  for (int i = 0; i < times; i++)
    p = sums (row, p);
  return p.low + p.high;
}
#pragma omp end declare target

int
main (void)
{
  for (int i = 0; i < ROWS * N; i++)
    a[i / N][i % N] = i % 17;

  TEAMS (num_teams (ROWS) thread_limit (100)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  {
    int tile[100], team = omp_get_team_num (), once = threads () + rotated (tile, 5);
    doubled (a[team], &once);
    PARALLEL (num_threads (SIZE))
    out[team][omp_get_thread_num ()] = rotated (tile, omp_get_thread_num ()) + 1000 * threads ();
    PARALLEL ()
    doubled (a[team], &once);
    y[team] = once + threads ();
  }
  for (int i = 0; i < ROWS; i++)
    {
      CHECK (y[i] == 1 + 5 + i + 6 * ((i * N + N - 1) % 17) + 2 + 1);
      for (int j = 0; j < SIZE; j++)
        CHECK (out[i][j] == (j + 1) % SIZE + i + 1000 * SIZE);
    }

#pragma omp target teams distribute thread_limit (64) /* { dg-final { check-remark . flatten done {block kernel} } } */
  for (int i = 0; i < ROWS; i++)
    y[i] = both_sums (a[i], i % 3);
  for (int i = 0; i < ROWS; i++)
    CHECK (y[i] == both_sums (a[i], i % 3));

  /* One of GCC's kernels calls the same function.  */
#pragma omp target
  y[0] = both_sums (a[1], 1);
  CHECK (y[0] == y[1]);
}
/* { dg-final { check-counters {.[:2] | all (.stack_bytes == 0)} } } */
/* { dg-final { check-run verify right } } */
/* { dg-final { check-run {-O1 -fno-toplevel-reorder} right } } */
/* { dg-final { check-run {-O3 -g -Dnoinline=} right } } */
/* { dg-final { check-run {-O2 -fno-inline} right } } */
