/* Code at the edges of the uniformity analysis's rules, held against a run.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fopenmp -fplugin-arg-gpuxform-verify -fplugin-arg-gpuxform-no-warn=all" } */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#ifdef _OPENMP
#define REGION PRAGMA (omp target map (in, out, reals))
#define LANES(...) PRAGMA (omp simd __VA_ARGS__)
#define ROUTINE __attribute__ ((noinline, noclone)) static
#define ATOMIC PRAGMA (omp atomic capture)
#else
#define REGION PRAGMA (acc parallel copy (in, out, reals))
#define LANES(...) PRAGMA (acc loop vector __VA_ARGS__)
#define ROUTINE PRAGMA (acc routine seq) __attribute__ ((noinline, noclone)) static
#define ATOMIC PRAGMA (acc atomic capture)
#endif
#define EACH(...) LANES (__VA_ARGS__) for (int i = 0; i < N; i++)

enum { N = 70 };
struct big { int at[8]; };

ROUTINE _Complex int make (int a, int b) { return a + b * 1i; }
ROUTINE int pick (struct big b, int k) { return b.at[k & 7]; }
ROUTINE void set (int *p, int x) { *p = x; }
ROUTINE int get (const int *p) { return *p; }
ROUTINE void set_if (int *p, int c) { if (c) *p = 9; }
ROUTINE void through (int **p, int x) { **p = x; }
ROUTINE int depth (int n) { return n > 0 ? 2 * depth (n - 1) + depth (n - 2) : 1; }
ROUTINE int twice (int x) { return 2 * x; }
ROUTINE int thrice (int x) { return 3 * x; }
ROUTINE int ticket (int *p) { int t; ATOMIC t = (*p)++; return t; }

int
main (void)
{
  int in[N], out[4 * N] = { 0 };
  double reals[N];
  for (int i = 0; i < N; i++)
    in[i] = i * 7 % 11, reals[i] = i % 5 == 1 ? NAN : i * 1.5;

  /* Locals that callees read and write.  */
  REGION
  {
    int own = in[3];
    EACH (private (own))
      {
        own = 4;
        set_if (&own, in[i] & 1);
        out[i] = own + get (&in[2]);
        int *pointer = &own;
        through (&pointer, i);
        out[i] += get (&own);
      }
    set (&own, in[1]);
    out[0] += own;
  }

  /* Values in aggregates.  */
  REGION EACH ()
    {
      struct big b = { { 1, i, 3 } };
      _Complex int p = make (in[0], i);
      union { int word; char bytes[4]; } u = { in[1] };
      struct { unsigned low : 3, high : 9; } bits = { in[2], in[3] };
      u.bytes[in[4] & 3] = i;
      bits.low = i;
      out[i] = pick (b, in[8]) + __real__ p * __imag__ p + u.word + bits.high * bits.low;
    }

  /* The library writes through pointers.  */
  REGION EACH ()
    {
      int exponent = 0;
      double whole = 0;
      char text[8] = "abcdefg", copy[8];
      frexp (i + 1.0, &exponent);
      modf (i / 3.0, &whole);
      text[i % 7] = 0;
      memcpy (copy, text, in[1] + 1);
      out[i] = exponent + (int) whole + (int) strlen (copy);
      memset (text, 1, i & 7);
      out[i] += text[2] + memcmp (text, copy, 3);
    }

  /* Control that chooses values.  */
  REGION EACH ()
    {
      int (*f) (int) = in[i] & 1 ? twice : thrice, k = 0;
      while (k < N - 1 && in[k] != in[i])
        k++;
      switch (in[i])
        {
        case 1: k += in[1]; break;
        case 2: k += in[2];
        case 5: k *= 3; break;
        case 7: continue;
        }
      out[i] = f (in[1]) + k + depth (i & 3) + depth (in[1] & 3);
    }

  /* Integers that wrap between neighbouring lanes.  */
  REGION
  {
    EACH ()
      {
        signed char narrow = i + 100 + in[1];
        unsigned high = i + 0xfffffff0u + in[1];
        short product = i * 2000;
        out[narrow + 128] = high % 7 + product + (long) (int) (high << 28) % 5;
      }
    LANES ()
    for (unsigned u = 0x7ffffff0u + in[0]; u < 0x80000020u; u++)
      out[u - 0x7ffffff0u] = (long) (int) u >> 31;
    LANES ()
    for (signed char c = 120 + in[0]; c > 0; c -= 2)
      out[c + 100] = c;
  }

  /* Atomics, in and out of the loop.  */
  REGION
  {
    int before = ticket (&out[N]);
    EACH ()
      out[i] = ticket (&out[N]) + before;
    out[0] = ticket (&out[N]);
  }

  /* What lanes make of a reduction whose order matters.  */
  REGION
  {
    double most = 0, sum = 0;
    EACH (reduction (max : most) reduction (+ : sum))
      {
        most = most > reals[i] ? most : reals[i];
        sum += i & 1 ? 1e20 / (i + 1) : -i;
      }
    out[1] = most > 50 ? in[1] : in[2];
    out[2] = sum > 0;
  }

#ifdef _OPENMP
#pragma omp declare reduction(keep : int : omp_out = omp_out ? omp_out : omp_in)
  REGION
  {
    int last, step = 1, found = 0;
    EACH (lastprivate (last) linear (step : 3) safelen (8))
      last = in[i] + step, step += 3;
    EACH (reduction (keep : found))
      found = found ? found : in[i];
    out[3] = last + step + found * in[1];
    EACH (lastprivate (conditional : last))
      if (in[i] == 3)
        last = i;
    LANES ()
    for (int i = 0; i < 64; i++)
      {
        int *cell = malloc (sizeof *cell);
        set (cell, i);
#pragma omp ordered simd
        out[N] = out[N] * 3 % 1000 + *cell;
        free (cell);
      }
  }

  /* GCC shares out these iterations with no SIMT region around them.  */
  REGION
  {
    EACH (if (simd : in[1]))
      out[i] += in[i];
  }
  REGION
  {
    EACH (simdlen (1))
      out[i] = twice (i);
  }

  /* With a fused multiply-add, A * B is not B * A.  */
  REGION
  {
    _Complex double product = 1;
    EACH (reduction (* : product))
      product *= 1 + in[i] / 37.0 + i / 71.0 * 1i;
    reals[0] = __imag__ product * in[1];
  }
#endif
  return 0;
}

/* { dg-final { check-counters {all(.claims_checked > 0)} } } */
/* { dg-final { check-run -ffast-math right } } */
/* { dg-final { check-run {-fno-openmp -fopenacc} right } } */
