/* What a callee asks of a team holds even if it is inlined.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { SIZE = 300 };
static int seen[SIZE];

#pragma omp declare target
static inline int
mine (void)
{
  return omp_get_thread_num ();
}

static inline void
mark (int *cells)
{
#pragma omp parallel
  cells[mine ()]++;
}

static void
mark_once (int *cells)
{
#pragma omp single
  mark (cells);
}
#pragma omp end declare target

int
main (void)
{
  TEAMS (num_teams (1)) /* { dg-final { check-remark . flatten done {up to 300 threads} } } */
  PARALLEL (for num_threads (SIZE))
  for (int j = 0; j < SIZE; j++)
    {
      int me = mine ();
#pragma omp atomic
      seen[me]++;
    }

  TEAMS (num_teams (1) thread_limit (SIZE)) /* { dg-final { check-remark . flatten done {up to 300 threads} } } */
  {
    PARALLEL (num_threads (2))
    seen[omp_get_thread_num ()]++;
    mark_once (seen);
  }
  for (int j = 0; j < SIZE; j++)
    CHECK (seen[j] == 2 + (j < 2));

  TEAMS (num_teams (1)) /* { dg-final { check-remark . flatten missed {no clause says how many} } } */
  PARALLEL ()
  seen[mine ()] = 0;
  CHECK (!seen[7] && seen[8]);
}
