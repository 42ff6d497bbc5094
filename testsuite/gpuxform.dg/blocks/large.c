/* What does not fit shared memory stays where all threads of the team reach it.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { TEAMS = 40, N = 15000, M = 1500 };
static long out[TEAMS];

#pragma omp declare target
__attribute__ ((noinline)) static long
spread (int start)
{
  int cells[M]; /* { dg-final { check-remark . flatten missed {left 'cells' in global memory} } } */
#pragma omp parallel for
  for (int j = 0; j < M; j++)
    cells[j] = start + j;
  return cells[M - 1] + cells[start];
}
#pragma omp end declare target

int
main (void)
{
  TEAMS (num_teams (TEAMS) thread_limit (96)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  {
    int small[96], team = omp_get_team_num ();
    int large[N]; /* { dg-final { check-remark . flatten missed {left 'large' in global memory} } } */
    long sum = 0;
    PARALLEL (reduction (+ : sum))
    {
      int me = omp_get_thread_num ();
      small[me] = team;
      large[N - 1 - me * 150] = me + team;
      BARRIER
      sum += small[95 - me] + large[N - 1 - (95 - me) * 150];
    }
    out[team] = sum + spread (team) + large[N - 1];
  }
  for (int i = 0; i < TEAMS; i++)
    CHECK (out[i] == 192 * i + 96 * 95 / 2 + M - 1 + 3 * i + i);
}
/* { dg-final { check-run {-O3 -g} right } } */
