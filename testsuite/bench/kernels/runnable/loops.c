/* Loops as they are usually written in OpenMP.  twins.c has them in OpenACC.  */

#include <math.h>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#ifndef LOOP
#define NAME(name) name
#define LOOP(...) \
  PRAGMA (omp target teams distribute parallel for map(o[0:n]) map(to: a[0:64 * m]) __VA_ARGS__)
#define ATOMIC PRAGMA (omp atomic)
#endif

void
NAME (triad) (float *o, const float *a, int n, int m)
{
  int third = n / 3;
  LOOP ()
  for (int i = 0; i < third; i++)
    o[i] = o[third + i] + m * o[2 * third + i];
}

void
NAME (dot) (float *o, const float *a, int n, int m)
{
  int half = n / 2;
  double sum = 0;
  LOOP (reduction (+ : sum))
  for (int i = 0; i < half; i++)
    sum += o[i] * o[half + i];
  o[0] = sum;
}

void
NAME (stencil) (float *o, const float *a, int n, int m)
{
  int rows = n / 2 / 256, half = n / 2;
  LOOP (collapse (2))
  for (int i = 1; i < rows - 1; i++)
    for (int j = 1; j < 255; j++)
      {
        const float *at = o + half + i * 256 + j;
        o[i * 256 + j] = at[-1] + at[1] + at[-256] + at[256];
      }
}

void
NAME (histogram) (float *o, const float *a, int n, int m)
{
  int bins = 64 * m;
  LOOP ()
  for (int i = bins; i < n; i++)
    {
      ATOMIC
      o[(int) (o[i] * bins) % bins] += 1;
    }
}

void
NAME (library) (float *o, const float *a, int n, int m)
{
  LOOP ()
  for (int i = 0; i < n; i++)
    o[i] = fmax (sqrt (o[i]), exp (-o[i]));
}
