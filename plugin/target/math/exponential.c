/* exp and exp2.

   With K the integer nearest to X / log (2), and R = X - K * log (2),

       exp (X) = 2^K * (1 + R + R^2 * Q (R)),    |R| <= log (2) / 2.

   2^K is applied in two halves, so that the multiplications themselves
   overflow, or round to a subnormal number, and no branch is needed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/math/builder.h"

/* Q, for floats (2^-28.3) and for doubles (2^-57.9).  */
static const double exp_terms[2][11]
    = { { 0x1.fffffcp-2, 0x1.555492p-3, 0x1.5558bp-5, 0x1.123982p-7,
          0x1.6a4d1ep-10 },
        { 0x1.000000000000ap-1, 0x1.55555555555p-3, 0x1.55555555506b1p-5,
          0x1.11111111263ap-7, 0x1.6c16c1847a887p-10, 0x1.a01a013267b44p-13,
          0x1.a0199953bd587p-16, 0x1.71df138d7846dp-19, 0x1.28ae084a3d0a6p-22,
          0x1.ad9b47fd5fc2ap-26 } };

/* Return X, unless it is so large that only its sign matters: then set
 *CLAMPED, and return about 128 or 1,024 with that sign.  A NaN stays.  */

static value
clamp (struct gx_ptx *p, value x, value *clamped)
{
  *clamped = compare (p, REAL (p, "abs", x), "gt",
                      number (p, p->wide ? 1024 : 128));
  value word = gx_ptx_word (p, x);
  value limit = COMPUTE (p, "b32", "or.b32",
                         COMPUTE (p, "b32", "and.b32", word, "0x80000000"),
                         p->wide ? "0x40900000" : "0x43000000");
  return gx_ptx_with_word (
      p, x, COMPUTE (p, "b32", "selp.b32", limit, word, *clamped));
}

/* Return X * 2^K, for an integer K.  */

static value
scale (struct gx_ptx *p, value x, value k)
{
  value half = COMPUTE (p, "b32", "shr.s32", k, "1");
  value parts[] = { half, COMPUTE (p, "b32", "sub.s32", k, half) };
  for (int i = 0; i < 2; i++)
    {
      value word = COMPUTE (p, "b32", "mad.lo.s32", parts[i],
                            integer (p, 1 << p->word_fraction),
                            p->wide ? "0x3ff00000" : "0x3f800000");
      x = times (p, x, gx_ptx_with_word (p, NULL, word));
    }
  return x;
}

/* Return R for X, which has been clamped, and set *K.  The high part is exact.
   The low one is left to the caller, as the product of the two *FACTORS.  */

static value
reduce (struct gx_ptx *p, value x, value *k, value factors[2])
{
  struct pair ln2 = gx_ptx_constant (p, GX_LN2);
  factors[0] = negated (p, gx_ptx_nearest (p, x, 0x1.71547652b82fep+0, k));
  factors[1] = ln2.low;
  return fused (p, factors[0], ln2.high, x);
}

void
gx_build_exp (struct gx_ptx *p)
{
  value clamped, k, factors[2], one = number (p, 1);
  value r = reduce (p, clamp (p, "%1", &clamped), &k, factors);
  r = fused (p, factors[0], factors[1], r);
  value sum = gx_ptx_polynomial (p, exp_terms[p->wide], r);
  sum = fused (p, fused (p, sum, r, one), r, one);
  gx_ptx_result (p, 0, scale (p, sum, k));
}

/* Here 1 + R is summed exactly, which leaves a quarter of an ulp for the error
   in X.  */

value
gx_ptx_exp_of_pair (struct gx_ptx *p, struct pair x)
{
  value clamped, k, factors[2];
  value high = reduce (p, clamp (p, x.high, &clamped), &k, factors);
  value low = fused (p, factors[0], factors[1],
                     choose (p, clamped, number (p, 0), x.low));
  value r = plus (p, high, low);
  value q = gx_ptx_polynomial (p, exp_terms[p->wide], r);
  value tail = fused (p, q, times (p, r, r), low);
  struct pair head = gx_ptx_sum (p, number (p, 1), high);
  return scale (p, plus (p, head.high, plus (p, head.low, tail)), k);
}

void
gx_build_exp2 (struct gx_ptx *p)
{
  struct pair x = gx_ptx_product (p, (struct pair){ "%1", NULL },
                                  gx_ptx_constant (p, GX_LN2));
  gx_ptx_result (p, 0, gx_ptx_exp_of_pair (p, x));
}
