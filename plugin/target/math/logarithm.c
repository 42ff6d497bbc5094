/* log, log2, log10 and pow.

   With X = 2^E * (1 + F), where 1 + F is near 1, and U = F / (1 + F / 2),

       log (X) = E * log (2) + 2 * atanh (U / 2)
               = E * log (2) + U + U^3 / 12 + U^5 / 80 + ...

   The division is Newton's iteration from a polynomial, as the device's own
   has a slow path that is a call.  logf needs none: a polynomial in F is
   shorter.

   pow (X, Y) is exp (Y * log (X)), which magnifies the error of the logarithm
   up to 745 times.  So there the first three terms are pairs of numbers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/math/builder.h"

#include <math.h>

/* (log (1 + F) - F) / F^2 for floats, where |F| <= 1/3 (2^-27.6).  */
static const double logf_terms[10]
    = { -0x1p-1,        0x1.555502p-2, -0x1.ffff18p-3,
        0x1.99d1c8p-3,  -0x1.55973p-3, 0x1.1ec0ap-3,
        -0x1.f3c08ep-4, 0x1.1ec7f4p-3, -0x1.069588p-3 };

/* The series from U^3 on, in U^2, for doubles (2^-59.5).  */
static const double log_terms[8]
    = { 0x1.5555555555593p-4, 0x1.999999997faefp-7,  0x1.249249421388ep-9,
        0x1.c71c51efe99bp-12, 0x1.746643ca57ba1p-14, 0x1.39a142d136cd2p-16,
        0x1.2f09efb720004p-18 };

/* The same from U^5 on, for floats (2^-36.8) and for doubles (2^-73.5).  */
static const double pow_terms[2][9]
    = { { 0x1.999ap-7, 0x1.24528p-9, 0x1.dfa116p-12 },
        { 0x1.9999999999996p-7, 0x1.2492492492f4ep-9, 0x1.c71c71c5970dp-12,
          0x1.745d182915842p-14, 0x1.3b1364da84a1dp-16, 0x1.11206cb372f1fp-18,
          0x1.de3dcef55d3bp-21, 0x1.eac2e6321bf9ap-23 } };

/* 1 / (1 + F / 2), for floats (2^-9.5) and for doubles (2^-6.1).  */
static const double reciprocal_terms[2][4]
    = { { 0x1.002p+0, -0x1.052p-1, 0x1.e16p-3 }, { 0x1.03ap+0, -0x1.e96p-2 } };

/* Return F for X, and set *E.  1 + F is at least the number whose word is
   LEAST, and less than twice that.  */

static value
split_exponent (struct gx_ptx *p, value x, const char *least, value *e)
{
  value subnormal
      = compare (p, x, "lt", number (p, p->wide ? 0x1p-1022 : 0x1p-126));
  x = choose (p, subnormal, times (p, x, number (p, 0x1p64)), x);
  value word = gx_ptx_word (p, x);
  value exponent = COMPUTE (p, "b32", "shr.s32",
                            COMPUTE (p, "b32", "sub.s32", word, least),
                            integer (p, p->word_fraction));
  word = COMPUTE (p, "b32", "mad.lo.s32", exponent,
                  integer (p, -(1 << p->word_fraction)), word);
  exponent = COMPUTE (p, "b32", "selp.b32",
                      COMPUTE (p, "b32", "sub.s32", exponent, "64"), exponent,
                      subnormal);
  *e = COMPUTE (p, p->type, p->wide ? "cvt.rn.f64.s32" : "cvt.rn.f32.s32",
                exponent);
  return minus (p, gx_ptx_with_word (p, x, word), number (p, 1));
}

/* Return U for X, and set *E.  Each step cubes the reciprocal's error.  */

static struct pair
reduce_to_quotient (struct gx_ptx *p, value x, value *e)
{
  value f = split_exponent (p, x, p->wide ? "0x3fe6a09e" : "0x3f3504f3", e);
  value minus_half = times (p, f, number (p, -0.5)), one = number (p, 1);
  value minus_divisor = minus (p, minus_half, one);
  value inverse = gx_ptx_polynomial (p, reciprocal_terms[p->wide], f);
  for (int step = 0; step <= p->wide; step++)
    {
      value error = fused (p, minus_divisor, inverse, one);
      inverse = fused (p, fused (p, error, error, error), inverse, inverse);
    }
  value u = times (p, f, inverse);
  value remainder = fused (p, u, minus_half, minus (p, f, u));
  return (struct pair){ u, times (p, remainder, inverse) };
}

/* Return E * log (2) + FIRST, where |FIRST| < 0.35.  */

static struct pair
add_exponent (struct gx_ptx *p, value e, value first)
{
  struct pair ln2 = gx_ptx_constant (p, GX_LN2);
  value high = fused (p, e, ln2.high, first);
  value low = plus (p, fused (p, e, ln2.high, negated (p, high)), first);
  return (struct pair){ high, fused (p, e, ln2.low, low) };
}

/* Return RESULT if X is positive and finite, and otherwise its logarithm.  */

static value
or_special (struct gx_ptx *p, value x, value result)
{
  value zero = number (p, 0), infinity = number (p, INFINITY);
  value special = choose (p, compare (p, x, "eq", zero), number (p, -INFINITY),
                          fused (p, x, infinity, infinity));
  value positive = compare (p, x, "gt", zero);
  return choose (p,
                 COMPUTE (p, "pred", "and.pred", positive,
                          compare (p, x, "lt", infinity)),
                 result, special);
}

void
gx_build_log (struct gx_ptx *p)
{
  value e, tail;
  struct pair head;
  if (p->wide)
    {
      struct pair u = reduce_to_quotient (p, "%1", &e);
      value square = times (p, u.high, u.high);
      value series = gx_ptx_polynomial (p, log_terms, square);
      head = add_exponent (p, e, u.high);
      tail = plus (p, fused (p, times (p, square, u.high), series, u.low),
                   head.low);
    }
  else
    {
      value f = split_exponent (p, "%1", "0x3f2aaaab", &e);
      value series = gx_ptx_polynomial (p, logf_terms, f);
      head = add_exponent (p, e, f);
      tail = fused (p, times (p, f, f), series, head.low);
    }
  gx_ptx_result (p, 0, or_special (p, "%1", plus (p, head.high, tail)));
}

/* Return the logarithm of X, which is positive and finite, with about 12 more
   bits than a number has.  */

static struct pair
precise_log (struct gx_ptx *p, value x)
{
  value e;
  struct pair u = reduce_to_quotient (p, x, &e);
  struct pair square = gx_ptx_product (p, u, u);
  struct pair cube = gx_ptx_product (p, square, u);

  /* 1/12 + U^2 * SERIES.  */
  value series = gx_ptx_polynomial (p, pow_terms[p->wide], square.high);
  struct pair twelfth
      = gx_ptx_constant (p, 0x1.5555555555555p-4, 0x1.5555555555555p-58);
  struct pair factor = { fused (p, square.high, series, twelfth.high), NULL };
  value lost
      = fused (p, square.high, series, minus (p, twelfth.high, factor.high));
  factor.low = plus (p, lost, fused (p, square.low, series, twelfth.low));

  struct pair tail = gx_ptx_product (p, cube, factor);
  struct pair head = add_exponent (p, e, u.high);
  struct pair sum = gx_ptx_sum (p, head.high, tail.high);
  value low = plus (p, plus (p, tail.low, u.low), head.low);
  return (struct pair){ sum.high, plus (p, low, sum.low) };
}

/* Build the natural logarithm times FACTOR.  */

static void
build_scaled_log (struct gx_ptx *p, struct pair factor)
{
  struct pair log = precise_log (p, "%1");
  value low = fused (p, log.high, factor.low, times (p, log.low, factor.high));
  gx_ptx_result (p, 0,
                 or_special (p, "%1", fused (p, log.high, factor.high, low)));
}

void
gx_build_log2 (struct gx_ptx *p)
{
  build_scaled_log (
      p, gx_ptx_constant (p, 0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56));
}

void
gx_build_log10 (struct gx_ptx *p)
{
  build_scaled_log (
      p, gx_ptx_constant (p, 0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57));
}

/* Return the predicate that X has a fraction, or is a NaN.  */

static value
fraction_p (struct gx_ptx *p, value x)
{
  value whole = REAL (p, p->wide ? "cvt.rzi.f64" : "cvt.rzi.f32", x);
  return compare (p, whole, "neu", x);
}

/* Return POWER, which is |X|^Y, as C has it for an X that may be negative.  */

static value
apply_sign (struct gx_ptx *p, value x, value y, value power)
{
  value fraction = fraction_p (p, y);
  value odd = COMPUTE (p, "pred", "and.pred",
                       COMPUTE (p, "pred", "not.pred", fraction),
                       fraction_p (p, times (p, y, number (p, 0.5))));
  value negative = COMPUTE (p, "pred", "setp.lt.s32", gx_ptx_word (p, x), "0");
  power = choose (p, COMPUTE (p, "pred", "and.pred", odd, negative),
                  negated (p, power), power);
  value below_zero = compare (p, x, "lt", number (p, 0));
  value finite = compare (p, x, "gt", number (p, -INFINITY));
  value invalid
      = COMPUTE (p, "pred", "and.pred", fraction,
                 COMPUTE (p, "pred", "and.pred", below_zero, finite));
  return choose (p, invalid, number (p, NAN), power);
}

/* Infinities take care of themselves, except in a product with zero.  */

void
gx_build_pow (struct gx_ptx *p)
{
  value x = "%1", y = "%2", size = REAL (p, "abs", x), one = number (p, 1);
  struct pair log = precise_log (p, size);
  log.high = or_special (p, size, log.high);
  value power = gx_ptx_exp_of_pair (
      p, gx_ptx_product (p, log, (struct pair){ y, NULL }));
  power = choose (p, compare (p, size, "eq", one), one, power);
  power = apply_sign (p, x, y, power);
  gx_ptx_result (p, 0,
                 choose (p, compare (p, y, "eq", number (p, 0)), one, power));
}
