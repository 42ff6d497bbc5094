/* Clauses that leave one thread at run time order the iterations.  */
/* { dg-do run } */
#include "inputs/flat.h"

enum { N = 300 };

#define TRY(...)                                                              \
  __builtin_memset (a, 0, sizeof a);                                          \
  PRAGMA (omp target __VA_ARGS__)                                             \
  for (int i = 1; i < N; i++)                                                 \
    a[i] = a[i - 1] + 1;                                                      \
  CHECK (a[N - 1] == N - 1);

int
main (void)
{
  int a[N], one = HIDDEN (1);
  TRY (teams distribute parallel for num_teams (one) thread_limit (one))
  TRY (teams distribute parallel for num_teams (1) num_threads (one))
  TRY (teams distribute parallel for num_teams (one) if (parallel : !one))
  TRY (teams distribute num_teams (one))
  TRY (teams distribute parallel for thread_limit (one) dist_schedule (static, N))
  TRY (parallel for num_threads (one))
  TRY (parallel for if (parallel : !one))
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } } */
/* { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } } */
