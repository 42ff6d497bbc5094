/* Locals in memory, registers, and resources that lanes choose.
   options <-fplugin-arg-gpuxform-max-registers=48 -fplugin-arg-gpuxform-promote-arrays=no> */

#include "fixes.h"

int x[40 * N], y[40 * N], pick[N];

/* counted local-memory says <put "#pragma GCC unroll 24" before each loop over
   powers, and give those loops constant bounds> */
TEST
counted (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    {
      int powers[24], sum = 0;
#ifdef FIXED
#pragma GCC unroll 24
#endif
      for (int k = 0; k < 24; k++)
        powers[k] = x[i] + k;
#ifdef FIXED
#pragma GCC unroll 24
#endif
      for (int k = 0; k < 24; k++)
        sum = sum / 2 + powers[23 - k];
      y[i] = sum;
    }
  EXPECT (y[0] == 1);
}

/* large local-memory says <none, as row is too large for registers> */
TEST
large (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    {
      int row[100], sum = 0;
      for (int k = 0; k < 100; k++)
        row[k] = x[i] + k;
      for (int k = 0; k < 100; k++)
        sum = sum / 2 + row[99 - k];
      y[i] = sum;
    }
}

#pragma acc routine seq
__attribute__ ((BEFORE (noipa) AFTER (always_inline))) static AFTER (inline) void
twice (int *value)
{
  *value *= 2;
}

/* passed local-memory says <inline twice, by hand or with the attribute
   always_inline> */
TEST
passed (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    {
      int value = x[i];
      twice (&value);
      y[i] = value;
    }
  EXPECT_ALL (N, y[i] == 2 * i);
}

#pragma acc routine seq
static int
weight (int k)
{
  AFTER (static const) int weights[4] = { 3, 1, 4, 2 };
  return weights[k];
}

/* table local-memory says <make weights static const, as it holds only
   constants> */
TEST
table (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < 40 * N; i++)
    y[i] = weight (pick[i % N]);
  EXPECT_ALL (N, y[i] == (i & 1 ? 1 : 3));
}

/* chosen local-memory says <make pair static const if it is a table of
   constants, and else choose among scalars> */
TEST
chosen (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < 40 * N; i++)
    {
      BEFORE (int pair[2] = { x[i], -x[i] };)
      y[i] = BEFORE (pair[pick[i % N]]) AFTER (pick[i % N] ? -x[i] : x[i]);
    }
  EXPECT_ALL (N, y[i] == (i & 1 ? -i : i));
}

#define FIVE(f, k) f (k##0) f (k##1) f (k##2) f (k##3) f (k##4)
#define ALL(f)                                                                \
  FIVE (f, 1) FIVE (f, 2) FIVE (f, 3) FIVE (f, 4) FIVE (f, 5) FIVE (f, 6)     \
  FIVE (f, 7) FIVE (f, 8)
#define LOAD(k) int v##k = from[k * 16 + i];
#define STORE(k) to[k * 16 + i] = v##k;
#define BOTH(k) LOAD (k) STORE (k)

/* crowded register-pressure says <keep fewer values live at the peak: compute
   each near its use> */
TEST
crowded (int *from, int *to)
{
#pragma acc parallel loop gang vector copy(from[0 : 40 * N], to[0 : 40 * N])
  for (int i = 0; i < 16; i++)
    {
      BEFORE (ALL (LOAD) ALL (STORE))
      AFTER (ALL (BOTH))
    }
  EXPECT (to[84 * 16] == 84 * 16);
}

/* bases resource-loop says <keep the data in one array, and index that> */
TEST
bases (int *p, int *q)
{
#ifdef FIXED
#pragma acc parallel loop gang vector copyin(p[0 : 2 * N])
  for (int i = 0; i < N; i++)
    y[i] = p[pick[i] * N + i];
#else
#pragma acc parallel loop gang vector copyin(p[0 : N], q[0 : N])
  for (int i = 0; i < N; i++)
    y[i] = (pick[i] ? q : p)[i];
#endif
  EXPECT_ALL (N, y[i] == i + (i & 1) * N);
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
up (int v)
{
  return v + 1;
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
down (int v)
{
  return v - 1;
}

/* callees resource-loop says <split the loop into one for each callee, and call
   that by name> */
TEST
callees (void)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
#ifdef FIXED
    if (pick[i])
      y[i] = up (i);
#pragma acc parallel loop gang vector
  for (int i = 0; i < N; i++)
    if (!pick[i])
      y[i] = down (i);
#else
    y[i] = (pick[i] ? up : down) (i);
#endif
  EXPECT_ALL (N, y[i] == (i & 1 ? i + 1 : i - 1));
}

int
main (void)
{
  for (int i = 0; i < 40 * N; i++)
    x[i] = i, pick[i % N] = i & 1;
  counted (), large (), passed (), table (), chosen (), crowded (x, y);
  bases (x, x + N), callees ();
}
