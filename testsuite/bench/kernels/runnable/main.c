/* Run one benchmark on the host and on the device, and compare.

   Usage: PROGRAM FUNCTION N M REPEATS

   FUNCTION updates the N numbers of O, and may read the 64 * M of A.
   This prints "right" or "wrong" and, unless REPEATS is 0, the
   shortest time of a call in microseconds, with the data on the device.  */

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _OPENMP
#include <omp.h>
#define RESIDENT _Pragma ("omp target data map(o[0:n]) map(to: a[0:64 * m])")
static int have_device (void) { return omp_get_num_devices () > 0; }
static void use_host (void) { omp_set_default_device (omp_get_initial_device ()); }
#else
#include <openacc.h>
#define RESIDENT _Pragma ("acc data copy(o[0:n]) copyin(a[0:64 * m])")
static int have_device (void) { return acc_get_device_type () == acc_device_nvidia; }
static void use_host (void) { acc_set_device_type (acc_device_host); }
#endif

/* A benchmark's own "main" is renamed on the command line.  */
#undef main

static void (*kernel) (float *o, const float *a, int n, int m);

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

static double
shortest_time (const float *a, int n, int m, int repeats)
{
  float *o = numbers (n, 1);
  double best = INFINITY;
  RESIDENT
  for (int i = 0; i < repeats; i++)
    {
      double start = now ();
      kernel (o, a, n, m);
      best = fmin (best, now () - start);
    }
  return best;
}

int
main (int argc, char **argv)
{
  kernel = argc == 5 ? dlsym (dlopen (NULL, RTLD_NOW), argv[1]) : NULL;
  if (!kernel || !have_device ())
    {
      fputs (!kernel ? "usage: PROGRAM FUNCTION N M REPEATS\n" : "no device\n", stderr);
      return 2;
    }
  int n = atoi (argv[2]), m = atoi (argv[3]), repeats = atoi (argv[4]);
  float *a = numbers (64 * m, 2), *found = numbers (n, 1), *expected = numbers (n, 1);
  kernel (found, a, n, m);
  double time = repeats ? shortest_time (a, n, m, repeats) : 0;
  use_host ();
  kernel (expected, a, n, m);

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += !(fabsf (found[i] - expected[i]) <= 1e-4f * fabsf (expected[i]));
  printf (repeats ? "%s %.1f\n" : "%s\n", wrong ? "wrong" : "right", time);
  return 0;
}
