/* Barriers that some threads of a team never reach.  */

#include <omp.h>

#pragma omp declare target
__attribute__ ((noipa)) void
exchange (int *a)
{
#pragma omp barrier
  a[0] = 0;
}
#pragma omp end declare target

void
guarded (int *a, int n)
{
#pragma omp target parallel map(a[0 : 64])
  if (omp_get_thread_num () < 3)
    {
      a[omp_get_thread_num ()]++;
#pragma omp barrier /* { dg-warning {only some threads reach this barrier \[divergent-barrier\]} } */
      a[omp_get_thread_num () + 1]++;
    }
}
/* { dg-final { scan-output {:18:\d+: note: this condition depends on the thread number: in a team of \d+, thread 0 waits for thread 3} } } */

void
in_a_callee (int *a, int n)
{
#pragma omp target parallel map(a[0 : 64])
  for (int i = omp_get_thread_num (); i < 99; i += omp_get_num_threads ())
    exchange (a + i); /* { dg-warning {the barrier in this call} } */
}

/* All threads may be below N, so this is only in the report.  */

void
undecided (int *a, int n)
{
#pragma omp target parallel map(a[0 : 64])
  if (omp_get_thread_num () < n)
    {
#pragma omp barrier /* { dg-final { check-record findings . check=divergent-barrier level note cause {/may reach/} } } */
      a[omp_get_thread_num ()]++;
    }
}

/* The cure, in which GCC copies the barrier into both arms; a condition that is
   the same for the team; and the barriers that end its constructs.  */

void
near_misses (int *a, int n)
{
#pragma omp target parallel map(a[0 : 64])
  {
    int me = omp_get_thread_num ();
    if (me < n)
      a[me]++;
#pragma omp barrier
    if (me < n)
      a[me + 1]++;
    if (n > 3)
      exchange (a);
    if (me > 100)
      __builtin_trap ();
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i]++;
#pragma omp single
    a[0]++;
#pragma omp master
    a[1]++;
#pragma omp for schedule(dynamic)
    for (int i = 0; i < n; i++)
      a[i]++;
    a[me] = 0;
  }
}

/* GCC merges the two tests, but all threads leave the loop together.  */

void
converging (int *a, int n)
{
#pragma omp target parallel map(a[0 : 64])
  for (int round = 0;; round++)
    {
      int me = omp_get_thread_num (), done = a[round] > n;
      if (done && me == 0)
        a[63] = round;
      if (done)
        break;
#pragma omp barrier
    }
}
