/* Each way to write a shared loop becomes a flat kernel.  */
/* { dg-do run } */
#include "inputs/flat.h"

enum { N = 5000 };
static int a[N];

static void
check (int times)
{
  for (int i = 0; i < N; i++)
    CHECK (a[i] == times * i);
}

#define TRY(...)                                                              \
  PRAGMA (omp __VA_ARGS__)                                                    \
  for (int i = 0; i < N; i++)                                                 \
    a[i] += i;                                                                \
  check (++times);

int
main (void)
{
  int times = 0, size = HIDDEN (96);
  TRY (target teams distribute parallel for)
  TRY (target teams distribute parallel for simd safelen (4))
  TRY (target teams distribute)
  TRY (target teams distribute simd)
  TRY (target teams loop)
  TRY (target parallel for)
  TRY (target parallel for simd schedule (static, 1))
  TRY (target parallel loop)
  TRY (target teams distribute parallel for num_teams (3) thread_limit (5))
  TRY (target teams distribute parallel for num_teams (N / size) num_threads (size))
  TRY (target teams distribute parallel for dist_schedule (static, size) thread_limit (size))
  TRY (target teams distribute parallel for schedule (dynamic) if (size > 1))
  TRY (target teams distribute parallel for order (concurrent) depend (inout : a))
#pragma omp target
#pragma omp teams
  {
    int half = N / 2;
#pragma omp distribute parallel for
    for (int i = 0; i < half + half; i++)
      a[i] += i;
  }
  check (++times);
#pragma omp target nowait depend (out : a)
#pragma omp parallel
  {
    int own[2];
#pragma omp for
    for (int i = 0; i < N; i++)
      {
        own[i % 2] = i;
        a[i] += own[i % 2];
      }
  }
#pragma omp taskwait
  check (++times);
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } } */
/* { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } } */
/* { dg-final { check-counters {length == 15 and all(.active_lanes > 28 * .instructions)} { target nvptx } } } */
/* { dg-final { check-run flatten=no right { target nvptx } } } */
/* { dg-final { check-counters {[., $again] | transpose | all(.[0].kernel == .[1].kernel)} { target nvptx } } } */
/* { dg-final { check-counters {.[0].instructions * 5 < $again[0].instructions} { target nvptx } } } */
