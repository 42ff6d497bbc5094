/* Quotients are the host's to the last bit, also near overflow and underflow.  */
/* { dg-do run { target amdgcn } } */

#include <float.h>
#include <math.h>

enum { SIDE = 150, N = SIDE * SIDE };
static double x[SIDE], q[N];
static float y[SIDE], r[N];
static int k[SIDE], whole[N], rest[N];
static unsigned positive[N];

/* Each exponent is near that of an end of the range, or of 1.  */
static double
sample (int i, unsigned long bits, int least, int most, int digits)
{
  static const double special[] = { 0.0, -0.0, INFINITY, -INFINITY, NAN, 1, 2, 3 };
  int near[] = { least - digits, least - 4, -digits, -3, digits - 5, most - 7 };
  return i < 8 ? special[i]
               : ldexp ((bits >> 11 | 1UL << 52) * (i & 1 ? 0x1p-52 : -0x1p-52),
                        near[i % 6] + (int) (bits % 7));
}

#define SAME(a, b) (isnan (a) ? isnan (b) : (a) == (b) && !signbit (a) == !signbit (b))

int
main (void)
{
  unsigned long bits = 1;
  for (int i = 0; i < SIDE; i++)
    {
      bits = bits * 6364136223846793005 + 1442695040888963407;
      x[i] = sample (i, bits, DBL_MIN_EXP, DBL_MAX_EXP, DBL_MANT_DIG);
      y[i] = sample (i, bits, FLT_MIN_EXP, FLT_MAX_EXP, FLT_MANT_DIG);
      k[i] = (int) (bits >> 32) >> i % 31 | (i & 1 ? 1 : 2);
    }
  k[0] = __INT_MAX__, k[1] = -__INT_MAX__;
#pragma acc parallel loop collapse(2) num_gangs(2) /* { dg-final { check-remark . vectorize done . } } */
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      {
        int at = i * SIDE + j;
        q[at] = x[i] / x[j], r[at] = y[i] / y[j];
        whole[at] = k[i] / k[j], rest[at] = k[i] % k[j];
        positive[at] = (unsigned) k[i] / k[j];
      }
  for (int at = 0; at < N; at++)
    {
      int i = at / SIDE, j = at % SIDE;
      if (!SAME (q[at], x[i] / x[j]) || !SAME (r[at], y[i] / y[j])
          || whole[at] != k[i] / k[j] || rest[at] != k[i] % k[j]
          || positive[at] != (unsigned) k[i] / k[j])
        return 1;
    }
  return 0;
}

/* { dg-final { scan-device-assembler-not {__u?(div|mod)[sd][if]3} } } */
