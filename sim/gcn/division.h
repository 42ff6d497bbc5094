/* The instructions that help to divide.

   v_div_scale multiplies the dividend and the divisor by powers of two, so
   that Newton's steps neither overflow nor underflow.  If the two factors
   differ it sets VCC, and v_div_fmas makes up for that in its one rounding.
   v_div_fixup then supplies the sign, and the results for zeros, infinities
   and NaNs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCN_DIVISION_H
#define GCN_DIVISION_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* It holds the product of two doubles exactly.  */
__extension__ typedef __float128 gcn_quad;

/* What depends on the precision.  */
struct gcn_range
{
  double least; /* The smallest normal number.  */
  int digits;
  int shift; /* The logarithm of the factor.  */
  int gap;   /* Between exponents whose quotient is near overflow.  */
};

static const struct gcn_range range_f32 = { FLT_MIN, FLT_MANT_DIG, 64, 96 };
static const struct gcn_range range_f64 = { DBL_MIN, DBL_MANT_DIG, 128, 768 };

/* Return the exponent field of VALUE, which is finite.  */
static inline int
exponent_field (struct gcn_range range, double value)
{
  return fabs (value) < range.least ? 0
                                    : ilogb (value) - ilogb (range.least) + 1;
}

/* Return VALUE, which is DIVISOR or DIVIDEND, scaled.  Set *UNEVEN_P if only
   one of the two is.  */
static inline double
scale_operand (struct gcn_range range, double value, double divisor,
               double dividend, bool *uneven_p)
{
  *uneven_p = false;
  if (divisor == 0 || dividend == 0)
    return NAN;
  if (!isfinite (divisor) || !isfinite (dividend))
    return value;
  int above = exponent_field (range, dividend);
  bool huge_p = above - exponent_field (range, divisor) >= range.gap;
  bool tiny_p = fabsl ((long double) dividend / divisor) < range.least;
  double up = ldexp (value, range.shift), down = ldexp (value, -range.shift);
  *uneven_p = huge_p || tiny_p;
  if (huge_p)
    return value == divisor ? up : value;
  if (fabs (divisor) < range.least)
    return up;
  if (fabs (divisor) > 1 / range.least)
    return !tiny_p || value == divisor ? down : value;
  if (tiny_p)
    return value == dividend ? up : value;
  return above <= range.digits ? up : value;
}

/* Return A * B + C, where C is near a quotient of unevenly scaled operands, as
   a quotient of the original ones.  */
static inline gcn_quad
scaled_fma (struct gcn_range range, double a, double b, double c)
{
  return ((gcn_quad) a * b + c)
         * ldexp (1, fabs (c) >= 1 ? range.shift : -range.shift);
}

/* Return DIVIDEND / DIVISOR, of which the steps have made QUOTIENT.  */
static inline double
fix_quotient (struct gcn_range range, double quotient, double divisor,
              double dividend)
{
  if (divisor == 0 || dividend == 0 || !isfinite (divisor)
      || !isfinite (dividend))
    return dividend / divisor;
  bool vanishes_p
      = exponent_field (range, dividend) - exponent_field (range, divisor)
        < ilogb (range.least) - range.digits;
  return (vanishes_p         ? 0
          : isnan (quotient) ? INFINITY
                             : fabs (quotient))
         * copysign (1, dividend) * copysign (1, divisor);
}

#endif
