/* What can observe the mapping, or does not suit a lane, is no flat kernel.
   It becomes a block kernel, or keeps GCC's version with a remark on the cause.  */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-gpuxform-no-warn=all" } */
/* { dg-additional-options "-foffload-options=-mstack-size=65536" { target amdgcn && gcc13+ } } */
#include "inputs/flat.h"
#include <omp.h>

enum { N = 64 };
static int a[N];

#define OPAQUE __attribute__ ((noipa)) static
OPAQUE int team (void) { return omp_get_team_num (); }
OPAQUE int depth (int n) { return n ? HIDDEN (depth (n - 1)) + 1 : 0; }
OPAQUE void add (int *p) { __atomic_fetch_add (p, 1, __ATOMIC_RELAXED); }
OPAQUE void
guarded (int *p)
{
#pragma omp critical
  ++*p;
}

#define FOR for (int i = 0; i < N; i++)

int
main (void)
{
  int x = 0, y = 5, lock = 0, pair[2] = { 0, 0 };
  LOOP (num_threads (2)) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  FOR a[i] = omp_get_thread_num ();
  FOR CHECK (a[i] < 2);

  LOOP (num_teams (2)) /* { dg-final { check-remark . flatten missed omp_get_team_num { target nvptx } } } */
  FOR a[i] = team ();
  FOR CHECK (a[i] < 2);

#pragma omp target parallel for schedule(static, 8) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  FOR a[i] = i % 8 ? a[i - 1] + 1 : 0;
  FOR CHECK (a[i] == i % 8);

#pragma omp target parallel for schedule(static, 1) num_threads(2) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  FOR a[i] = i < 2 ? 0 : a[i - 2] + 1;
  FOR CHECK (a[i] == i / 2);

  int one = HIDDEN (1);
  LOOP (schedule (static, 1) num_teams (one) num_threads (2)) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  FOR a[i] = i < 2 ? 5 : a[i - 2] + 1;
  FOR CHECK (a[i] == i / 2 + 5);

#pragma omp target teams distribute dist_schedule(static, 1) num_teams(2) /* { dg-final { check-remark . flatten missed {which thread runs} { target nvptx } } } */
  FOR a[i] = i < 2 ? 1 : a[i - 2] + 1;
  FOR CHECK (a[i] == i / 2 + 1);

  int next = -1;
  LOOP (schedule (static) firstprivate (next) num_teams (1) thread_limit (2)) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  for (int i = 0; i < 4 * N; i++)
    {
      next = next < 0 ? i : next + 1;
      CHECK (next == i);
    }

#pragma omp target parallel /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  {
    int own = -1;
#pragma omp for schedule(static)
    FOR a[i] = own = own < 0 ? i : own + 1;
  }
  FOR CHECK (a[i] == i);

  /* The cause is the code after the loop, and no load before it.  */
#pragma omp target map(from : next) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  {
    int sum = 0;
#pragma omp parallel for reduction(+ : sum)
    FOR sum += a[i];
    next = sum;
  }
  CHECK (next == N * (N - 1) / 2);

  LOOP (num_teams (1) thread_limit (1)) /* { dg-final { check-remark . flatten missed {one thread} { target nvptx } } } */
  FOR a[i] = i ? a[i - 1] + 1 : 0;
  FOR CHECK (a[i] == i);

#pragma omp target parallel for map(x) /* { dg-final { check-remark . flatten missed {'critical'} { target nvptx } } } */
  FOR
#pragma omp critical
    x++;
#pragma omp target parallel for map(x) /* { dg-final { check-remark . flatten missed GOMP_critical { target nvptx } } } */
  FOR guarded (&x);
  CHECK (x == 2 * N);

  LOOP () /* { dg-final { check-remark . flatten missed {'depth' may be recursive} { target nvptx } } } */
  FOR a[i] = depth (i % 3);
  FOR CHECK (a[i] == i % 3);

  LOOP () /* { dg-final { check-remark . flatten missed {take 40000 bytes} { target nvptx } } } */
  FOR
  {
    volatile int large[10000];
    large[i] = i;
    a[i] = large[i];
  }
  FOR CHECK (a[i] == i);

  double sum = 0;
  LOOP (map (sum)) /* { dg-final { check-remark . flatten missed {all lanes would retry} { target nvptx } } } */
  FOR
#pragma omp atomic
    sum += i;
  CHECK (sum == N * (N - 1) / 2);

  short narrow = 0;
  LOOP (map (narrow)) /* { dg-final { check-remark . flatten missed {size that the device lacks} { target nvptx } } } */
  FOR
#pragma omp atomic
    narrow++;
  CHECK (narrow == N);

  /* The threads share the region's copy of Y.  */
#pragma omp target parallel for /* { dg-final { check-remark . flatten missed {atomic operation to a local} { target nvptx } } } */
  FOR add (&y);

#pragma omp target parallel for map(x, lock) /* { dg-final { check-remark . flatten missed {wait in a loop} { target nvptx } } } */
  FOR
  {
    while (__atomic_exchange_n (&lock, 1, __ATOMIC_ACQUIRE))
      ;
    x++;
    __atomic_store_n (&lock, 0, __ATOMIC_RELEASE);
  }
  CHECK (x == 3 * N);

#pragma omp target /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  {
    int first = a[1];
#pragma omp parallel for
    FOR a[i] = first + 1;
  }
  FOR CHECK (a[i] == 2);

#pragma omp target parallel for firstprivate(y) lastprivate(y) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  FOR y += i == N - 1;
  CHECK (y == 6);

#pragma omp target parallel for reduction(+ : pair) /* { dg-final { check-remark . flatten missed reduction { target nvptx } } } */
  FOR pair[i % 2]++;
  CHECK (pair[1] == N / 2);

#pragma omp target teams distribute parallel for /* { dg-final { check-remark . flatten missed {inner simd loop} { target nvptx } } } */
  for (int i = 0; i < 2; i++)
#pragma omp simd
    for (int j = 0; j < N / 2; j++)
      a[i * N / 2 + j] = j;
  FOR CHECK (a[i] == i % (N / 2));

#pragma omp target parallel num_threads(2) /* { dg-final { check-remark . flatten done {block kernel} { target nvptx } } } */
  {
#pragma omp for
    FOR a[i] = i;
#pragma omp for
    for (int i = 0; i < N / 2; i++)
      a[i] += a[N - 1 - i];
  }
  CHECK (a[0] == N - 1 && a[N / 2 - 1] == N - 1);
  return 0;
}

/* { dg-final { check-no-remark * flatten done flattened } } */
/* { dg-final { scan-device-assembler-not {_fn.\d+.flat} } } */
