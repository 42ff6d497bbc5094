/* Each iteration runs once, whatever the type, direction and bounds of the
   loop, and a lastprivate index ends where it would on the host.  */
/* { dg-do run { target nvptx } } */
#include "inputs/flat.h"
#include <limits.h>

#define TRY(type, first, test, bound, step)                                   \
  {                                                                           \
    type i = 1, j, low = HIDDEN ((type) (first)), high = HIDDEN ((type) (bound)); \
    unsigned long sum = 0, count = 0;                                         \
    LOOP (reduction (+ : sum, count) lastprivate (i))                         \
    for (i = low; i test high; i step)                                        \
      sum += (unsigned long) i * (unsigned long) i, count++;                  \
    _Bool any = count != 0;                                                   \
    for (j = low; j test high; j step)                                        \
      sum -= (unsigned long) j * (unsigned long) j, count--;                  \
    CHECK (sum == 0 && count == 0 && (!any || i == j));                       \
  }

static void
collapsed (int l, int m, int n)
{
  static char seen[20000];
  int i = -1, j = -1;
  long k = -1;
  __builtin_memset (seen, 0, sizeof seen);
  LOOP (collapse (3) lastprivate (i, j, k))
  for (i = 0; i < l; i++)
    for (j = m; j > 0; j--)
      for (k = 0; k < 3 * n; k += 3)
        seen[(i * m + j - 1) * n + k / 3]++;
  for (int x = 0; x < (int) sizeof seen; x++)
    CHECK (seen[x] == (x < l * m * n));
  CHECK (l * m * n == 0 || (i == l && j == 0 && k == 3 * n));
}

int
main (void)
{
  int three = HIDDEN (3);
  TRY (int, 0, <, 0, ++)
  TRY (int, 7, <=, 7, ++)
  TRY (int, 9000, >=, -5, -= three)
  TRY (int, INT_MAX - 7000, <, INT_MAX, ++)
  TRY (int, INT_MIN + 7000, >, INT_MIN, --)
  TRY (int, -2000000000, <, 2000000000, += 1000000)
  TRY (int, 10, !=, -4000, --)
  TRY (unsigned, UINT_MAX - 7000, <, UINT_MAX, ++)
  TRY (unsigned, UINT_MAX, >=, 1000000, -= 1000000)
  TRY (short, -30000, <, 30000, += 7)
  TRY (unsigned char, 255, >, 0, --)
  TRY (long, LONG_MAX - 9000, <=, LONG_MAX - 3, += three)
  TRY (unsigned long, 0, <, ULONG_MAX - (1UL << 53), += 1UL << 52)

  static int a[4000];
  LOOP ()
  for (int *p = a + 3999; p > a; p -= 2)
    *p = p - a;
  for (int i = 0; i < 4000; i++)
    CHECK (a[i] == (i % 2 ? i : 0));

  collapsed (7, 31, 33);
  collapsed (1, 2, 9000);
  collapsed (9000, 1, 2);
  collapsed (3, 0, 3);
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } } */
/* { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } } */
