/* Data that is read where it was never copied to, and near misses.  */

#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void) 0 : abort ())

enum
{
  N = 16
};

#pragma omp declare target
static int factor = 1;

static int
scaled (int x)
{
  return x * factor; /* warns transfer-direction <put "omp target update to(factor)"> */
}
#pragma omp end declare target

static void
set (int *a, int n, int value)
{
  for (int i = 0; i < n; i++)
    a[i] = value;
}

static int
sum (const int *a, int n)
{
  int s = 0;
  for (int i = 0; i < n; i++)
    s += a[i]; /* warns transfer-direction <map(tofrom: b[:n])> */
  return s;
}

static void
never_copied_back (int n)
{
  int *a = malloc (n * sizeof *a), *b = malloc (n * sizeof *b), c[N];
  set (a, n, 1);
  set (b, n, 2);
  set (c, N, 3);
#pragma omp target teams distribute parallel for map(to : a[:n], b[:n], c)
  for (int i = 0; i < n; i++)
    b[i] += a[i] + c[0];
  EXPECT (sum (b, n) == 6 * n);
}

static void
only_allocated (void)
{
  int a[N], b[N];
  memset (a, 0, sizeof a);
#pragma omp target enter data map(alloc : a, b)
#pragma omp target
  for (int i = 0; i < N; i++)
    b[i] = i != 3 ? a[i] + 1 : 0; /* warns transfer-direction <never copied in> */
#pragma omp target exit data map(delete : a) map(release : b)
  EXPECT (b[2] == 1); /* warns transfer-direction <map(from: b)> */
}

static void
read_inside (void)
{
  int a[N] = { 0 }, seen = 0;
#pragma omp target data map(a)
  for (int step = 0; step < 3; step++)
    {
#pragma omp target map(a)
      for (int i = 0; i < N; i++)
        a[i]++;
      for (int i = 0; i < N; i++)
        if (step == 2)
          seen += a[i]; /* warns transfer-direction <as the data stays mapped> */
    }
  EXPECT (seen == 3 * N);
}

static void
declared (void)
{
  int out;
  factor = 5;
#pragma omp target map(from : out)
  out = scaled (2);
  EXPECT (out == 10);
}

static void
between_regions (void)
{
  int t[N], out[N];
#pragma omp target map(to : t)
  for (int i = 0; i < N; i++)
    t[i] = i;
#pragma omp target map(to : t) map(from : out)
  for (int i = 0; i < N; i++)
    out[i] = t[N - 1 - i]; /* warns transfer-direction <an earlier region> */
  EXPECT (out[0] == N - 1);
}

static void
input_copied_back (void)
{
  int in[N] = { 4 }, out;
#pragma omp target data map(from : in)
#pragma omp target map(from : out)
  out = 2;
  EXPECT (in[0] == 2 * out); /* warns transfer-direction <nothing had written> */
}

static void
scalar_by_value (void)
{
  int s = 0, out;
#pragma omp target data map(to : s)
  {
#pragma omp target teams distribute reduction(+ : s)
    for (int i = 0; i < N; i++)
      s += 1;
#pragma omp target map(from : out)
    out = s; /* warns transfer-direction <gets the host's s> */
  }
  EXPECT (out == N);
}

static void
overwritten (void)
{
  int a[N] = { 0 };
#pragma omp target data map(a)
  {
#ifndef FIXED
    a[1] = 8;
#endif
  }
#ifdef FIXED
  a[1] = 8;
#endif
  EXPECT (a[1] == 8); /* warns transfer-direction by hand <older values> */
}

static void
boundary (void)
{
  int u[N] = { 0 }, out;
#pragma omp target data map(to : u)
  {
#pragma omp target
    for (int i = 1; i < N; i++)
      u[i] = 2;
    u[0] = 1;
#ifdef FIXED
#pragma omp target update to(u[0:1])
#endif
#pragma omp target map(from : out)
    out = u[0] + u[1]; /* warns transfer-direction by hand <just the part> */
  }
  EXPECT (out == 3);
}

static void
private_with_no_value (void)
{
  int offset = 4, out;
#ifdef FIXED
#pragma omp target firstprivate(offset) map(from : out)
#else
#pragma omp target private(offset) map(from : out)
#endif
  out = offset + 1; /* warns transfer-direction by hand <make it firstprivate> */
  EXPECT (out == 5);
}

/* The near misses.  */

static void
different_parts (int n)
{
  int a[N] = { 0 }, out = 0;
  struct
  {
    int step, result;
  } p = { 0, 0 };
#pragma omp target data map(to : a, p)
  {
    p.step = 1;
#pragma omp target
    for (int i = 0; i < N; i += 2)
      a[i] = p.result + 1;
    for (int i = 1; i < N; i += 2)
      out += a[i];
    out += a[n] + p.step;
  }
  EXPECT (out == 1);
}

static void
defined_in_time (void)
{
  int old[N], now[N] = { 0 }, t[N];
#pragma omp target data map(alloc : old, t) map(now)
  for (int step = 0; step < 3; step++)
    {
#pragma omp target
      for (int i = 0; i < N; i++)
        {
          now[i] += step ? old[i] : 1;
          old[i] = now[i];
          for (int j = 0; j < i; j++)
            now[i] += t[j];
          t[i] = 0;
        }
    }
  EXPECT (now[N - 1] == 4);
}

static void
rotated (void)
{
  int x[N], y[N], *a = x, *b = y, out = 0;
#pragma omp target data map(alloc : x, y)
  for (int step = 0; step < 4; step++)
    {
      set (a, N, step);
#pragma omp target update to(a[:N])
      if (step >= 2)
        {
#pragma omp target map(out)
          out += a[0] - b[0];
        }
      int *swap = a;
      a = b, b = swap;
    }
  EXPECT (out == 2);
}

static void
updated_on_one_path (int wanted)
{
  int a[N] = { 0 }, shared = 0;
#pragma omp target data map(to : a)
  {
#pragma omp target map(to : shared)
    {
      a[0] = 3;
      shared = 1;
    }
#pragma omp target update from(a) if (wanted)
    EXPECT (!shared && (!wanted || a[0] == 3));
  }
}

static void
computed_again (void)
{
  int m[N] = { 1 }, device, host;
#pragma omp target map(to : m) map(from : device)
  {
    for (int i = 0; i < N; i++)
      m[i] *= 2;
    device = m[0];
  }
  for (int i = 0; i < N; i++)
    m[i] *= 2;
  host = m[0];
  EXPECT (host == device);
}

/* A caller in another file may have mapped it.  */
void
public_kernel (int *a, int n)
{
#pragma omp target map(from : a[:n])
  for (int i = 0; i < n; i++)
    a[i]++;
}

int
main (int argc, char **argv)
{
  never_copied_back (argc + 3);
  only_allocated ();
  read_inside ();
  declared ();
  between_regions ();
  input_copied_back ();
  scalar_by_value ();
  overwritten ();
  boundary ();
  private_with_no_value ();
  different_parts (argc);
  defined_in_time ();
  rotated ();
  updated_on_one_path (argv != 0);
  computed_again ();
}
