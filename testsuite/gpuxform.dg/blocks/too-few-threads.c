/* A region that keeps GCC's version, and counts on threads that it will not get.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no -fplugin-arg-gpuxform-report=none -fplugin-arg-gpuxform-dump=none" } */
#include "inputs/blocks.h"

void
counting (int *a)
{
  TEAMS (num_teams (4) thread_limit (128) map (a[:512]))
  PARALLEL () /* { dg-warning "counts on 128 threads, and gets at most (32|16) .too-few-threads" } */
  a[128 * omp_get_team_num () + omp_get_thread_num ()] = 1;

  TEAMS (num_teams (8) map (a[:512]))
  PARALLEL (num_threads (64)) /* { dg-warning "counts on 64 threads" } */
  a[omp_get_team_num () * omp_get_num_threads () + omp_get_thread_num ()] = 1;
}

void
adapting (int *a, int *b, int n)
{
  TEAMS (num_teams (1) thread_limit (128) map (a[:512]))
  PARALLEL ()
  for (int i = omp_get_thread_num (); i < 512; i += omp_get_num_threads ())
    a[i] = 1;

  TEAMS (num_teams (1) thread_limit (128) map (a[:512], b[:128]))
  PARALLEL (for schedule (dynamic))
  for (int i = 0; i < 512; i++)
    b[omp_get_thread_num ()] += a[i];

  TEAMS (num_teams (1) thread_limit (128) map (a[:512], b[:128], n))
  PARALLEL ()
  for (int i; (i = __atomic_fetch_add (&n, 1, __ATOMIC_RELAXED)) < 512;)
    b[omp_get_thread_num ()] += a[i];

  TEAMS (num_teams (1) thread_limit (128) map (a[:512]))
  PARALLEL ()
  if (omp_get_thread_num () == 0)
    a[0] = 1;

  TEAMS (num_teams (1) thread_limit (128) map (a[:8]))
  PARALLEL (num_threads (8))
  a[omp_get_thread_num ()] = 1;
}
