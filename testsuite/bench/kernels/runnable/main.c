/* Run one benchmark on the host and on the device, and compare.

   Usage: PROGRAM FUNCTION N M [TIMED-N REPEATS]

   FUNCTION updates the N numbers of O, and may read the 64 * M of A.  This
   prints "right" or "wrong".  With TIMED-N it then prints the shortest time of
   a call on that many numbers, in microseconds, with the data on the device.  */

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A benchmark's own "main" is renamed on the command line.  */
#undef main

static void (*kernel) (float *o, const float *a, int n, int m);

/* Each model has a way to start the device for the function NAME, to keep the
   data there during a statement, to run on it, and to go back to the host.  */
#if defined TWIN
#include "twin.h"
#elif defined _OPENMP
#include <omp.h>
#define RESIDENT _Pragma ("omp target data map(o[0:n]) map(to: a[0:64 * m])")
#define launch kernel
static int start_device (const char *name) { return omp_get_num_devices () > 0; }
static void use_host (void) { omp_set_default_device (omp_get_initial_device ()); }
#else
#include <openacc.h>
#define RESIDENT _Pragma ("acc data copy(o[0:n]) copyin(a[0:64 * m])")
#define launch kernel
static int start_device (const char *name) { return acc_get_device_type () != acc_device_host; }
static void use_host (void) { acc_set_device_type (acc_device_host); }
#endif

/* COUNT numbers between 0 and 1.  */
static float *
numbers (int count, unsigned seed)
{
  float *result = aligned_alloc (256, (count * sizeof *result + 255) & -256UL);
  for (int i = 0; i < count; i++)
    result[i] = ((seed = seed * 1664525 + 1013904223) >> 8) / 16777216.f;
  return result;
}

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

/* Update O on the device, and return the microseconds that it took.  */
static double
timed_call (float *o, const float *a, int n, int m)
{
  double time;
  RESIDENT
  {
    double start = now ();
    launch (o, a, n, m);
    time = now () - start;
  }
  return time;
}

/* The least time of REPEATS calls, or of those that fit in half a second.  Each
   starts from the same numbers.  */
static double
shortest_time (const float *a, int n, int m, int repeats)
{
  double best = INFINITY, end = now () + 5e5;
  for (int i = 0; i < repeats && now () < end; i++)
    {
      float *o = numbers (n, 1);
      best = fmin (best, timed_call (o, a, n, m));
      free (o);
    }
  return best;
}

int
main (int argc, char **argv)
{
  kernel = argc == 4 || argc == 6 ? dlsym (dlopen (NULL, RTLD_NOW), argv[1]) : NULL;
  if (!kernel || !start_device (argv[1]))
    {
      fputs (!kernel ? "usage: PROGRAM FUNCTION N M [TIMED-N REPEATS]\n" : "no device\n", stderr);
      return 2;
    }
  int n = atoi (argv[2]), m = atoi (argv[3]);
  float *a = numbers (64 * m, 2), *o = numbers (n, 1), *expected = numbers (n, 1);
#ifdef TWIN
  RESIDENT
#endif
  launch (o, a, n, m);
  double time = argc == 6 ? shortest_time (a, atoi (argv[4]), m, atoi (argv[5])) : 0;
  use_host ();
  kernel (expected, a, n, m);

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += !(fabsf (o[i] - expected[i]) <= 1e-4f * fabsf (expected[i]));
  printf (argc == 6 ? "%s %.1f\n" : "%s\n", wrong ? "wrong" : "right", time);
  return 0;
}
