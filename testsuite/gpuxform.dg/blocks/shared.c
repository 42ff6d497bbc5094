/* Threads share their team's variables without a race, whatever names them.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

#pragma omp declare target
__attribute__ ((noinline)) static double
triangle (int n)
{
  double sum = 0;
#pragma omp parallel for reduction (+ : sum)
  for (int j = 0; j < n; j++)
    sum += j;
  return sum;
}
#pragma omp end declare target

int
main (void)
{
  int out[2][3];
  TEAMS (distribute num_teams (2)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  for (int i = 0; i < 2; i++)
    {
      float count = 1;
      char flag = 0;
      PARALLEL (for)
      for (int j = 0; j < 50; j++)
        {
#pragma omp atomic
          count *= j < 5 ? 2 : 1;
#pragma omp atomic write
          flag = j + 1;
        }
      out[i][0] = count + !!flag;
      out[i][1] = triangle (70);
    }

  /* GCC's walkers skip the clauses of these two constructs.  */
  TEAMS (distribute num_teams (2)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  for (int i = 0; i < 2; i++)
    {
      int sum = 0, each = 0;
      PARALLEL (num_threads (4) reduction (+ : each))
      {
        each = 100;
#pragma omp scope reduction (+ : sum) private (each)
        {
          each = 2;
          sum += each;
        }
        int who = i + 1;
#pragma omp masked filter (who)
        each += 10 * omp_get_thread_num ();
      }
      out[i][2] = sum + each;
    }
  for (int i = 0; i < 2; i++)
    CHECK (out[i][0] == 33 && out[i][1] == 2415 && out[i][2] == 418 + 10 * i);
}
