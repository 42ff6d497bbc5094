/* Many reductions, broadcasts and callees fit beside a team's largest arrays.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

#define EIGHT(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7)
#define EACH(F) EIGHT (F, 1) EIGHT (F, 2) EIGHT (F, 3)

#define DEFINE(n)                                                             \
  static int spread##n (int k)                                                \
  {                                                                           \
    int cells[1900];                                                          \
    PARALLEL (for)                                                            \
    for (int j = 0; j < 1900; j += 100)                                       \
      cells[j] = j + n;                                                       \
    return cells[100 * k] - n;                                                \
  }
#pragma omp declare target
EACH (DEFINE)
#pragma omp end declare target

#define CALL(n) out[i] += spread##n (i);
#define DECLARE(n) long sum##n = 0, step##n = given[n];
#define NAME(n) sum##n,
#define ADD(n) sum##n += step##n;
#define TAKE(n) out[i] += sum##n / n;

int
main (void)
{
  long out[2] = { 0 }, given[40];
  for (int n = 0; n < 40; n++)
    given[n] = n;

  TEAMS (distribute num_teams (2) thread_limit (70)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  for (int i = 0; i < 2; i++)
    {
      int tile[9000], rounds = 0;
      EACH (DECLARE)
      PARALLEL (for reduction (+ : EACH (NAME) rounds))
      for (int j = 0; j < 90; j++)
        {
          tile[100 * j] = ++rounds > 0;
          EACH (ADD)
        }
      EACH (TAKE)
      out[i] += rounds + tile[100 * i];
    }
  CHECK (out[0] == 25 * 90 + 1 && out[1] == out[0]);

  TEAMS (distribute num_teams (2) thread_limit (32)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  for (int i = 0; i < 2; i++)
    {
      int large[29000];
      PARALLEL (for)
      for (int j = 0; j < 29000; j += 1000)
        large[j] = j;
      out[i] = 0;
      EACH (CALL)
      out[i] += large[1000 * i];
    }
  CHECK (out[0] == 0 && out[1] == 3400);
}
