/* Run each loop on the device and then on the host, and compare.  A loop reads
   and writes the arrays of struct data through the pointers of the same names.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define EXPANDED(...) PRAGMA (__VA_ARGS__)
#define SECTIONS a[:SIZE], b[:SIZE], f[:SIZE], x[:SIZE], y[:SIZE], c[:SIZE], l[:SIZE]
#ifdef _OPENACC
#define LOOP(...) EXPANDED (acc parallel loop gang worker vector num_gangs (2) num_workers (3) copy (SECTIONS) if (device) __VA_ARGS__)
#define ATOMIC PRAGMA (acc atomic)
#elif defined SIMD
#define LOOP(...) EXPANDED (omp target teams distribute parallel for simd thread_limit (3) map (SECTIONS) if (target : device) __VA_ARGS__)
#else
#define LOOP(...) EXPANDED (omp target teams distribute parallel for thread_limit (3) map (SECTIONS) if (target : device) __VA_ARGS__)
#endif
#ifndef ATOMIC
#define ATOMIC PRAGMA (omp atomic)
#endif

enum { SIZE = 2000 };

struct data
{
  double a[SIZE], b[SIZE], results[8];
  long l[SIZE];
  float f[SIZE];
  int x[SIZE], y[SIZE];
  unsigned char c[SIZE];
};

#define KERNEL(name)                                                          \
  __attribute__ ((noipa)) static void name (                                  \
      int device, int n, double *a, double *b, float *f, int *x, int *y,      \
      unsigned char *c, long *l, double *results)

typedef void kernel (int, int, double *, double *, float *, int *, int *,
                     unsigned char *, long *, double *);

/* The values are small integers, so that any order of a sum is exact.  */
static int
differs (const char *name, kernel *run)
{
  static const int counts[] = { 0, 1, 7, 63, 384, 385, 1000, 1543 };
  static struct data d[2];
  for (unsigned k = 0; k < sizeof counts / sizeof *counts; k++)
    {
      memset (d, 0, sizeof d);
      for (int device = 0; device < 2; device++)
        {
          struct data *p = &d[device];
          for (int i = 0; i < SIZE; i++)
            {
              p->a[i] = i % 13 - 6, p->b[i] = i * 7 % 31, p->f[i] = i % 5 - 1;
              p->x[i] = i * 37 % 101 - 50, p->y[i] = i * 7 % SIZE;
              p->c[i] = i * 11, p->l[i] = (long) (i % 9 - 4) << 33;
            }
          run (device, counts[k], p->a, p->b, p->f, p->x, p->y, p->c, p->l, p->results);
        }
      if (memcmp (&d[0], &d[1], sizeof *d) != 0)
        return printf ("%s is wrong for %d iterations\n", name, counts[k]);
    }
  return 0;
}

#define DIFFERS(name) differs (#name, name)
