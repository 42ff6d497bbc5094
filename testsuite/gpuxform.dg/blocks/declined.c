/* What keeps GCC's version, and why.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

#pragma omp declare target
__attribute__ ((noinline)) static void
inner (int *count)
{
#pragma omp parallel
#pragma omp atomic
  ++*count;
}

__attribute__ ((noinline)) static int
mine (void)
{
  return omp_get_thread_num ();
}

__attribute__ ((noinline)) static void
two_sums (int *sums)
{
  int a = 0, b = 0;
#pragma omp parallel for reduction (+ : a, b)
  for (int i = 0; i < 10; i++)
    a += i, b += 2;
  sums[0] = a, sums[1] = b;
}
#pragma omp end declare target

int
main (void)
{
  int count = 0, seen[8] = { 0 }, sums[2];
  TEAMS (num_teams (1) thread_limit (4) map (count)) /* { dg-final { check-remark . flatten missed {inner 'task'} } } */
  PARALLEL (master)
#pragma omp task
  count++;

  TEAMS (num_teams (1) thread_limit (4) map (count)) /* { dg-final { check-remark . flatten missed {inner 'critical'} } } */
  PARALLEL ()
#pragma omp critical
  count++;

  TEAMS (num_teams (1) thread_limit (4) map (count)) /* { dg-final { check-remark . flatten missed {nested parallel} } } */
  PARALLEL ()
  inner (&count);
  CHECK (count == 9);

  TEAMS (num_teams (1)) /* { dg-final { check-remark . flatten missed {no clause says how many} } } */
  PARALLEL ()
  seen[mine ()] = 1;
  CHECK (seen[7]);

  TEAMS (num_teams (1) thread_limit (1) map (count)) /* { dg-final { check-remark . flatten missed {one thread} } } */
  PARALLEL ()
  count++;

  TEAMS (num_teams (1)) /* { dg-final { check-remark . flatten missed {take a lock} } } */
  two_sums (sums);
  CHECK (count == 10 && sums[0] == 45 && sums[1] == 20);

  TEAMS (distribute num_teams (1)) /* { dg-final { check-remark . flatten missed {inner simd loop} } } */
  for (int i = 0; i < 1; i++)
    PARALLEL (for)
    for (int j = 0; j < 8; j++)
      {
        int sum = 0;
#pragma omp simd reduction (+ : sum)
        for (int k = 0; k < 64; k++)
          sum += k;
        seen[j] = sum;
      }
  CHECK (seen[7] == 2016);
}
/* { dg-final { check-no-remark * flatten done } } */
