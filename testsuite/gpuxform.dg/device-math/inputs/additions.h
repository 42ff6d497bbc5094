/* Atomic additions of REAL, whose least normal number is LEAST.  LOOP is a
   directive that runs a loop in parallel, and ATOMIC is "omp atomic" or "acc
   atomic".  Each sum is exact in any order.  */

#define PRAGMA_(...) _Pragma (#__VA_ARGS__)
#define PRAGMA(...) PRAGMA_ (__VA_ARGS__)
#define CHECK(CONDITION) ((CONDITION) ? (void) 0 : __builtin_abort ())

enum { N = 200, CASES = 12 };

/* Each element gets one addition, so it must have IEEE's very result.  */

static void
single_additions (void)
{
  REAL sum[CASES] = { LEAST / 4, LEAST / 4, LEAST * 1.5f, -0.0f, -0.0f, 0,
                      LEAST / 2, 0x1p-100f, 0x1p-101f, LEAST / 8, 1, 3 };
  REAL addend[CASES] = { 0, LEAST / 4, -LEAST, 0, -0.0f, LEAST / 8,
                         -0x1p-100f, -0x1.fffffep-101f, -0x1.fffffep-102f,
                         0x1p-110f, __builtin_inff (), -3 };
  REAL first[CASES], old[CASES];
  __builtin_memcpy (first, sum, sizeof sum);
  PRAGMA (LOOP)
  for (int i = 0; i < CASES; i++)
    {
      PRAGMA (ATOMIC capture)
      { old[i] = sum[i]; sum[i] += addend[i]; }
    }
  CHECK (!__builtin_memcmp (first, old, sizeof old));
  for (int i = 0; i < CASES; i++)
    first[i] += addend[i];
  CHECK (!__builtin_memcmp (first, sum, sizeof sum));
}

static void
contended_additions (void)
{
  REAL sum[5] = { 0 }, ticket[N];
  PRAGMA (LOOP)
  for (int i = 0; i < N; i++)
    {
      PRAGMA (ATOMIC update)
      sum[0] += i % 3;
      PRAGMA (ATOMIC update)
      sum[1] -= (REAL) i;
      PRAGMA (ATOMIC update)
      sum[2] = LEAST / 64 + sum[2];
      PRAGMA (ATOMIC capture)
      ticket[i] = ++sum[3];
    }
  CHECK (sum[0] == 199 && sum[1] == -N * (N - 1) / 2);
  CHECK (sum[2] == LEAST / 64 * N && sum[3] == N);
  char seen[N + 1] = { 0 };
  for (int i = 0; i < N; i++)
    CHECK (ticket[i] >= 1 && ticket[i] <= N && !seen[(int) ticket[i]]++);
}

/* These are no additions to the variable.  */

static void
other_updates (void)
{
  REAL value[N];
  for (int i = 0; i < N; i++)
    value[i] = i;
  PRAGMA (LOOP)
  for (int i = 0; i < N; i++)
    {
      PRAGMA (ATOMIC update)
      value[i] = 5 - value[i];
      PRAGMA (ATOMIC update)
      value[i] *= 2;
    }
  for (int i = 0; i < N; i++)
    CHECK (value[i] == (5 - i) * 2);
}

int
main (void)
{
  single_additions ();
  contended_additions ();
  other_updates ();
  return 0;
}
