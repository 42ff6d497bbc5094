/* Stores to a construct's own copy of a variable, and near misses.  */

#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void) 0 : abort ())

static int a[32];

static int
counted (void)
{
  int count = 0;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 32; i++)
    count += !a[i]; /* warns lost-result <add reduction(+: count)> */
  return count;
}

static long
reduced_inside (void)
{
  long sum = 0;
#pragma omp target
#pragma omp teams distribute reduction(+ : sum)
  for (int i = 0; i < 4; i++)
    sum += i; /* warns lost-result <add map(tofrom: sum)> */
  return sum;
}

static int
two_directives (void)
{
  int sum = 0;
#ifdef FIXED
#pragma omp target map(tofrom : sum)
#pragma omp parallel for reduction(+ : sum)
#else
#pragma omp target
#pragma omp parallel for
#endif
  for (int i = 0; i < 4; i++)
    sum += i; /* warns lost-result by hand <to each directive within it> */
  return sum;
}

static void
mapped_outside (void)
{
  double x = 1;
#pragma omp target data map(x)
#pragma omp target
  x = a[0] + 2; /* warns lost-result */
  EXPECT (x == 2);
}

static int
last_value (void)
{
  int last = -1;
#pragma omp target map(last)
#ifdef FIXED
#pragma omp parallel for lastprivate(last)
#else
#pragma omp parallel for private(last)
#endif
  for (int i = 0; i < 8; i++)
    last = i; /* warns lost-result by hand <lastprivate(last)> */
  return last;
}

/* The near misses.  */

static void
near_misses (void)
{
  int i, t, seed = 3, flag = 0, most = 0;
#pragma omp target teams distribute parallel for private(t)
  for (i = 0; i < 32; i++)
    {
      t = i;
      a[i] = t;
    }
#pragma omp target firstprivate(seed)
  {
    seed *= 5;
    a[0] = seed;
  }
#pragma omp target
  t = a[1];
  t = 0;
#pragma omp target defaultmap(tofrom : scalar)
  flag = 2;
#pragma omp target teams distribute reduction(max : most)
  for (i = 0; i < 32; i++)
    most = a[i] > most ? a[i] : most;
  EXPECT (seed == 3 && !t && flag == 2 && most == 31);
}

int
main (void)
{
  EXPECT (counted () == 32 && reduced_inside () == 6 && two_directives () == 6);
  mapped_outside ();
  EXPECT (last_value () == 7);
  near_misses ();
}
