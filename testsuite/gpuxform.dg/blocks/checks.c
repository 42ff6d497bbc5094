/* The checks know a block kernel's threads, and what they share.  */
/* { dg-do link { target nvptx } } */
#include "inputs/blocks.h"

void
banks (float *a)
{
  TEAMS (num_teams (4) thread_limit (32) map (a[:1024]))
  {
    float tile[32][32], padded[32][33];
    PARALLEL ()
    {
      int me = omp_get_thread_num ();
      for (int i = 0; i < 32; i++)
        {
          tile[i][me] = a[i * 32 + me]; /* { dg-final { check-no-record findings . } } */
          padded[i][me] = a[i];
        }
      BARRIER
      float sum = 0;
      for (int i = 0; i < 32; i++)
        {
          sum += tile[me][i]; /* { dg-final { check-record findings . check=bank-conflict cause {/tile.*32 passes/} } } */
          sum += padded[me][i]; /* { dg-final { check-no-record findings . } } */
        }
      a[me] = sum;
    }
  }
}

void
races (int *a)
{
  TEAMS (num_teams (4) thread_limit (128) map (a[:128]))
  {
    int scratch, sum = 0, flag = 0, once;
    PARALLEL ()
    {
      int me = omp_get_thread_num ();
      scratch = a[me]; /* { dg-warning "threads store different values to one address in scratch, which their team shares" } */
      sum += a[me];    /* { dg-warning "in sum, which" } */
      flag = 1;
      if (me == 100)
        once = a[me];
      BARRIER
      a[me] = scratch + sum + flag + once;
    }
  }
}

/* Only the thread that ran the last iteration stores a lastprivate variable.  */
void
loops (long *a, int n)
{
  TEAMS (distribute map (a[:1024]))
  for (int i = 0; i < 4; i++)
    {
      unsigned j;
      long sum = 0;
      PARALLEL (for lastprivate (j))
      for (j = n; j > 3; j -= 3)
        a[j] = i;
      PARALLEL (for)
      for (int k = 0; k < n; k += 2)
        sum += a[k]; /* { dg-warning "in sum, which" } */
      a[i] = j + sum;
    }
}

void
barriers (int *a, int n)
{
  TEAMS (num_teams (4) thread_limit (256) map (a[:256]))
  {
    PARALLEL ()
    if (omp_get_thread_num () < 200)
      {
        a[omp_get_thread_num ()]++;
        BARRIER /* { dg-warning "only some threads reach this barrier" } */
      }
    PARALLEL (num_threads (200))
    if (omp_get_thread_num () < 200)
      {
        a[omp_get_thread_num ()]++;
        BARRIER
      }
    PARALLEL ()
    for (int i = omp_get_thread_num (); i < 1024; i += omp_get_num_threads ())
      {
        a[i % 256]++;
        BARRIER
      }
    PARALLEL (num_threads (n))
    if (omp_get_thread_num () < 100)
      {
        a[omp_get_thread_num ()]++;
        BARRIER
      }
  }
}
/* { dg-final { check-no-record findings * check=idle-lanes } } */

/* The host compiler sees the updates too, but this is a test of the link.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race,redundant-work" } */
