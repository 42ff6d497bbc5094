/* Barriers under conditions on the thread number.  */

#include <omp.h>

#define TEST __attribute__ ((noipa)) void
#define ME omp_get_thread_num ()
#define SIZE omp_get_num_threads ()

int a[128];

#pragma omp declare target
TEST
meet_if (int wanted)
{
  if (wanted)
    {
#pragma omp barrier
    }
}
#pragma omp end declare target

TEST
always_true (int n)
{
#pragma omp target parallel
  {
    if (ME < SIZE)
      {
        a[ME] = 1;
#pragma omp barrier
      }
    if (ME / SIZE == 0 && ME >= 0)
      {
#pragma omp barrier
      }
    if (ME < n)
      {
#pragma omp barrier
      }
    if (a[ME])
      {
#pragma omp barrier
      }
  }
}

TEST
small_teams (int n)
{
#pragma omp target parallel num_threads(4)
  if (ME < 4)
    {
#pragma omp barrier
    }
#pragma omp target teams num_teams(1) thread_limit(2)
#pragma omp parallel
  if (ME < 2)
    {
#pragma omp barrier
    }
#pragma omp target parallel num_threads(n)
  if (ME < 4)
    {
#pragma omp barrier
    }
#pragma omp target parallel if (parallel : 0)
  if (ME == 0)
    {
#pragma omp barrier
    }
#pragma omp target parallel
#pragma omp parallel
  if (ME == 0)
    {
#pragma omp barrier
    }
}

TEST
equal_counts (int n)
{
#pragma omp target parallel
  {
    for (int i = ME; i < 64; i += SIZE)
      {
        a[i]++;
#pragma omp barrier
      }
    for (int i = ME * 3; i < ME * 3 + 3; i++)
      {
#pragma omp barrier
      }
    for (int i = ME; i < n; i += SIZE)
      {
#pragma omp barrier
      }
  }
}

TEST
callee_declines (void)
{
#pragma omp target parallel
  if (ME == 0)
    meet_if (0);
}

/* Later versions would give the first thread a loop of its own, in which no
   witness is found.  */
#if __GNUC__ >= 13
__attribute__ ((optimize ("no-thread-jumps")))
#endif
TEST
first_only (int steps)
{
#pragma omp target parallel
  for (int step = 0; step < steps; step++)
    if (ME == 0)
      {
        a[step]++;
#pragma omp barrier /* warns */
      }
}

TEST
odd_only (int n)
{
#pragma omp target parallel num_threads(n)
  if (ME % 2)
    meet_if (1); /* warns */
}

TEST
unequal_counts (void)
{
#pragma omp target parallel
  for (int i = ME; i < 100; i += SIZE)
    {
      a[i]++;
#pragma omp barrier /* warns */
    }
}

TEST
tree_sum (void)
{
#pragma omp target parallel
  for (int half = SIZE / 2; half > 0; half /= 2)
    if (ME < half)
      {
        a[ME] += a[ME + half];
#pragma omp barrier /* warns */
      }
}

TEST
cases (void)
{
#pragma omp target parallel
  switch (ME)
    {
    case 0:
      a[0] = 1;
      break;
    case 1:
      a[5] = 2;
#pragma omp barrier /* warns */
      break;
    case 2:
      a[9]++;
      break;
    }
}

int
main (void)
{
  always_true (64), small_teams (4), equal_counts (64), callee_declines ();
}
