/* The usual programs for a block of threads.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { T = 16, N = 48, SIZE = 128, TEAMS = 9 };
static int a[N * N], b[N * N], c[N * N];

static void
transpose (void)
{
  TEAMS (num_teams (N / T * (N / T)) thread_limit (T * T) map (to : a) map (from : c)) /* { dg-final { check-remark . flatten done {block kernel.* 256 threads} } } */
  {
    int tile[T][T + 1];
    PARALLEL ()
    {
      int x = omp_get_thread_num () % T, y = omp_get_thread_num () / T;
      int column = omp_get_team_num () % (N / T) * T, row = omp_get_team_num () / (N / T) * T;
      tile[y][x] = a[(row + y) * N + column + x];
      BARRIER
      c[(column + y) * N + row + x] = tile[x][y];
    }
  }
  for (int i = 0; i < N * N; i++)
    CHECK (c[i] == a[i % N * N + i / N]);
}

static void
multiply (int n)
{
  TEAMS (num_teams (n / T * (n / T)) thread_limit (T * T) map (to : a, b) map (from : c))
  {
    int left[T][T], right[T][T];
    int column = omp_get_team_num () % (n / T) * T, row = omp_get_team_num () / (n / T) * T;
    PARALLEL ()
    {
      int x = omp_get_thread_num () % T, y = omp_get_thread_num () / T, sum = 0;
      for (int k = 0; k < n; k += T)
        {
          left[y][x] = a[(row + y) * n + k + x];
          right[y][x] = b[(k + y) * n + column + x];
          BARRIER
          for (int j = 0; j < T; j++)
            sum += left[y][j] * right[j][x];
          BARRIER
        }
      c[(row + y) * n + column + x] = sum;
    }
  }
  for (int i = 0; i < n * n; i++)
    {
      for (int k = 0; k < n; k++)
        c[i] -= a[i / n * n + k] * b[k * n + i % n];
      CHECK (c[i] == 0);
    }
}

static void
scan (void)
{
  TEAMS (num_teams (TEAMS) thread_limit (SIZE) map (to : a) map (from : c))
  {
    int sums[2][SIZE];
    PARALLEL ()
    {
      int me = omp_get_thread_num (), at = omp_get_team_num () * SIZE + me, side = 0;
      sums[0][me] = a[at];
      for (int distance = 1; distance < SIZE; distance *= 2, side ^= 1)
        {
          BARRIER
          sums[!side][me] = sums[side][me] + (me >= distance ? sums[side][me - distance] : 0);
        }
      c[at] = sums[side][me];
    }
  }
  for (int i = 0; i < TEAMS * SIZE; i++)
    CHECK (c[i] == a[i] + (i % SIZE ? c[i - 1] : 0));
}

static void
tree_sum (void)
{
  int total = 0;
  TEAMS (num_teams (TEAMS) thread_limit (SIZE) map (to : a) reduction (+ : total))
  {
    int sums[SIZE];
    PARALLEL ()
    {
      int me = omp_get_thread_num ();
      sums[me] = a[omp_get_team_num () * SIZE + me];
      for (int half = SIZE / 2; half; half /= 2)
        {
          BARRIER
          if (me < half)
            sums[me] += sums[me + half];
        }
    }
    total += sums[0];
  }
  for (int i = 0; i < TEAMS * SIZE; i++)
    total -= a[i];
  CHECK (total == 0);
}

int
main (void)
{
  for (int i = 0; i < N * N; i++)
    a[i] = i * 7 % 101, b[i] = i * 5 % 13;
  transpose ();
  multiply (HIDDEN (N));
  scan ();
  tree_sum ();
}
/* { dg-final { check-counters {length == 4 and all (.stack_bytes == 0 and .local_bytes == 0 and .shared_requests > 0)} } } */
/* { dg-final { check-counters {map (.block[1]) == [8, 8, 4, 4]} } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main} } } */
/* { dg-final { check-run verify right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run {-O3 -g} right } } */
/* { dg-final { check-run -Os right } } */
/* { dg-final { check-run {flatten=no no-warn=all} wrong } } */
