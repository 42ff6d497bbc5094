/* A team has the threads that its clauses ask for, and a barrier waits for just
   those of its parallel region.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { TEAMS = 5 };
static int out[TEAMS][1024];

/* Each thread passes a value to its mirror image, twice.  */
#define MIRROR(count)                                                         \
  {                                                                           \
    int me = omp_get_thread_num (), other = (count) - 1 - me, value = me;     \
    for (int round = 0; round < 3; round++)                                   \
      {                                                                       \
        tile[me] = value;                                                     \
        BARRIER                                                               \
        value = tile[other];                                                  \
        BARRIER                                                               \
      }                                                                       \
    out[omp_get_team_num ()][me] += value + 1000 * omp_get_num_threads ()     \
                                    + omp_get_num_teams ();                   \
  }

/* Take from OUT what a region of COUNT threads has added.  */
static void
expect (int count)
{
  for (int team = 0; team < TEAMS; team++)
    for (int i = 0; i < count; i++)
      out[team][i] -= count - 1 - i + 1000 * count + TEAMS;
}

static void
check (int line)
{
  for (int i = 0; i < TEAMS * 1024; i++)
    CHECK (out[i / 1024][i % 1024] == 0 || !__builtin_printf ("from %d\n", line));
}

#define TRY(limit, threads, count)                                            \
  TEAMS (num_teams (TEAMS) limit)                                             \
  {                                                                           \
    int tile[1024];                                                           \
    PARALLEL (threads) MIRROR (count)                                         \
  }                                                                           \
  expect (count), check (__LINE__);

static void
at_run_time (int n)
{
  struct { int n; } s = { n };
  TRY (thread_limit (n), , n)
  TRY (thread_limit (s.n), , n)
  TRY (, num_threads (n), n)
  TRY (thread_limit (1024), num_threads (n), n)
}

int
main (void)
{
  TRY (thread_limit (2), , 2)
  TRY (thread_limit (100), , 100)
  TRY (thread_limit (1024), , 1024)
  TRY (thread_limit (5000), , 1024)
  TRY (, num_threads (777), 777)
  TRY (thread_limit (70), num_threads (200), 70)
  TRY (thread_limit (70), if (HIDDEN (0)), 1)
  for (int n = 1; n <= 1024; n = n * 3 + 4)
    at_run_time (n);
  at_run_time (64);
  at_run_time (1024);

  TEAMS (num_teams (TEAMS) thread_limit (150))
  {
    int tile[150];
    PARALLEL (num_threads (64)) MIRROR (64)
    PARALLEL () MIRROR (150)
    PARALLEL (num_threads (70)) MIRROR (70)
    PARALLEL (num_threads (5)) MIRROR (5)
  }
  expect (64), expect (150), expect (70), expect (5), check (__LINE__);

  int limit = 0, inside = 0;
#pragma omp target parallel thread_limit (90) map (limit, inside)
#pragma omp single
  limit = omp_get_thread_limit (), inside = omp_in_parallel () * omp_get_num_threads ();
  CHECK (limit == 90 && inside == 90);
}
/* { dg-final { check-no-remark * flatten missed } } */
/* { dg-final { check-counters {all (.stack_bytes == 0)} } } */
