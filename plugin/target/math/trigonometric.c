/* sin, cos, and both at once.

   With Q the integer nearest to |X| / (pi/2), and R = |X| - Q * pi/2, the
   result is the sine or the cosine of R, with a sign, by the last bits of Q.
   R is a pair of numbers.  Both polynomials are evaluated, as the lanes of a
   warp are seldom in one quadrant.

   R comes from three parts of pi/2, after Cody and Waite.  A huge angle takes
   a branch to the method of Payne and Hanek, "Radian reduction for
   trigonometric functions" (1983).  The angle is an integer M times a power of
   two.  The bits of 2/pi that give whole turns are skipped, and M is
   multiplied by the next 128 bits for a float, or 192 for a double.  No float
   comes nearer than 2^-31 quadrants to a multiple of pi/2, and no double
   nearer than 2^-62, so that leaves at least 6 bits more than R needs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/math/builder.h"

#include <inttypes.h>

/* (sin (R) - R) / R^3 in R^2, for floats (2^-27.9) and doubles (2^-57.9).  */
static const double sin_terms[2][7]
    = { { -0x1.555546p-3, 0x1.11076ep-7, -0x1.994e2cp-13 },
        { -0x1.5555555555548p-3, 0x1.111111110f72p-7, -0x1.a01a019be526bp-13,
          0x1.71de3550234afp-19, -0x1.ae5e4674b57d2p-26,
          0x1.5d8993125230dp-33 } };

/* (cos (R) - 1 + R^2 / 2) / R^4, likewise (2^-32.6 and 2^-63.6).  */
static const double cos_terms[2][7]
    = { { 0x1.55554ap-5, -0x1.6c0c24p-10, 0x1.99e5e2p-16 },
        { 0x1.555555555554bp-5, -0x1.6c16c16c15009p-10, 0x1.a01a019c8c313p-16,
          -0x1.27e4f7edfee39p-22, 0x1.1ee9d862526bap-29,
          -0x1.8fa43cfba985ap-37 } };

/* pi/2 as the sum of three floats, and of three doubles.  */
static const double half_pi[2][3]
    = { { 0x1.921fb6p+0, -0x1.777a5cp-25, -0x1.ee59dap-50 },
        { 0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
          -0x1.f1976b7ed8fbcp-110 } };

/* The bits of 2/pi, after 64 zeros.  */
static const uint64_t two_over_pi[]
    = { 0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
        0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
        0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
        0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
        0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab };

/* The device's table has 64 of those bits from each byte on, so that M takes a
   shift of less than 8 bits and the digits take none.  */
#define TABLE "__gpuxform_quadrant_digits"
enum
{
  TABLE_LENGTH = 146
};

const char *
gx_two_over_pi (struct gx_arena *arena)
{
  const char *list = "";
  for (int i = 0; i < TABLE_LENGTH; i++)
    {
      int shift = i % 8 * 8;
      uint64_t digits = two_over_pi[i / 8] << shift
                        | two_over_pi[i / 8 + 1] >> 1 >> (63 - shift);
      list = gx_format (arena, "%s%s0x%" PRIx64, list, i ? ", " : "", digits);
    }
  return gx_format (arena,
                    "// BEGIN VAR DEF: " TABLE "\n"
                    ".global .align 8 .u64 " TABLE "[%d] = { %s };\n",
                    TABLE_LENGTH, list);
}

/* Return the 64 bits of 2/pi that are number INDEX from the ADDRESS.  */

static value
load_digits (struct gx_ptx *p, value address, int index)
{
  return COMPUTE (p, "b64", "ld.global.u64",
                  gx_format (p->arena, "[%s+%d]", address, index * 64));
}

/* Return the huge angle X in quadrants, modulo 4, as a fixed-point number with
   2 bits before the point.  Only a double gets a low part.  */

static struct pair
count_quadrants (struct gx_ptx *p, value x)
{
  value first = COMPUTE (p, "b32", "sub.u32",
                         COMPUTE (p, "b32", "shr.u32", gx_ptx_word (p, x),
                                  integer (p, p->word_fraction)),
                         p->wide ? "1013" : "88");
  value shift = COMPUTE (p, "b32", "and.b32", first, "7");
  value index = COMPUTE (p, "b32", "shr.u32", first, "3");
  value address = COMPUTE (p, "b64", "mad.wide.u32", index, "8",
                           COMPUTE (p, "b64", "mov.u64", TABLE));
  value m = p->wide ? COMPUTE (p, "b64", "mov.b64", x)
                    : COMPUTE (p, "b64", "cvt.u64.u32", gx_ptx_word (p, x));
  m = COMPUTE (p, "b64", "and.b64", m,
               p->wide ? "0xfffffffffffff" : "0x7fffff");
  m = COMPUTE (p, "b64", "or.b64", m,
               p->wide ? "0x10000000000000" : "0x800000");
  m = COMPUTE (p, "b64", "shl.b64", m, shift);

  value digits = load_digits (p, address, 1), low = NULL;
  value carried = COMPUTE (p, "b64", "mul.hi.u64", m, digits);
  if (p->wide)
    {
      value last
          = COMPUTE (p, "b64", "mul.hi.u64", m, load_digits (p, address, 2));
      low = COMPUTE (p, "b64", "mad.lo.u64", m, digits, last);
      value overflow = COMPUTE (p, "pred", "setp.lt.u64", low, last);
      carried = COMPUTE (p, "b64", "add.u64", carried,
                         COMPUTE (p, "b64", "selp.u64", "1", "0", overflow));
    }
  return (struct pair){ COMPUTE (p, "b64", "mad.lo.u64", m,
                                 load_digits (p, address, 0), carried),
                        low };
}

/* Return R for the huge angle X, and set *Q.  R is a NaN if X is infinite.  */

static struct pair
reduce_huge_angle (struct gx_ptx *p, value x, value *q)
{
  struct pair count = count_quadrants (p, x);
  value rounded
      = COMPUTE (p, "b64", "add.u64", count.high, "0x2000000000000000");
  *q = COMPUTE (p, "b32", "cvt.u32.u64",
                COMPUTE (p, "b64", "shr.u64", rounded, "62"));

  /* The signed fraction, in units of 2^-64.  */
  value bits = COMPUTE (p, "b64", "shl.b64", count.high, "2");
  if (p->wide)
    bits = COMPUTE (p, "b64", "or.b64", bits,
                    COMPUTE (p, "b64", "shr.u64", count.low, "62"));
  const char *to_real = p->wide ? "cvt.rn.f64.s64" : "cvt.rn.f32.s64";
  struct pair fraction = { COMPUTE (p, p->type, to_real, bits), NULL };
  value taken
      = COMPUTE (p, "b64", p->wide ? "cvt.rzi.s64.f64" : "cvt.rzi.s64.f32",
                 fraction.high);
  fraction.low = COMPUTE (p, p->type, to_real,
                          COMPUTE (p, "b64", "sub.s64", bits, taken));
  if (p->wide)
    fraction.low
        = fused (p,
                 COMPUTE (p, "f64", "cvt.rn.f64.u64",
                          COMPUTE (p, "b64", "shl.b64", count.low, "2")),
                 number (p, 0x1p-64), fraction.low);

  struct pair r = gx_ptx_product (
      p, fraction,
      gx_ptx_constant (p, half_pi[1][0] * 0x1p-64, half_pi[1][1] * 0x1p-64));
  return (struct pair){ fused (p, x, number (p, 0), r.high), r.low };
}

/* Return R for X, which is not negative, and set *Q.  The first product is
   subtracted exactly, and the second with its rounding error kept.  */

static struct pair
reduce_angle (struct gx_ptx *p, value x, value *q)
{
  const double *parts = half_pi[p->wide];
  value count = gx_ptx_nearest (p, x, 0x1.45f306dc9c883p-1, q);
  value first = fused (p, count, number (p, -parts[0]), x);
  value high = minus (p, first, times (p, count, number (p, parts[1])));
  value low = fused (p, count, number (p, -parts[1]), minus (p, first, high));
  low = fused (p, count, number (p, -parts[2]), low);

  gx_ptx_line (p, "@%s bra $Lreduced_angle%%=;",
               compare (p, x, "ltu", number (p, p->wide ? 0x1p40 : 0x1p16)));
  value huge_q;
  struct pair huge = reduce_huge_angle (p, x, &huge_q);
  gx_ptx_line (p, "mov.b32 %s, %s;", *q, huge_q);
  gx_ptx_line (p, "mov.%s %s, %s;", p->type, high, huge.high);
  gx_ptx_line (p, "mov.%s %s, %s;", p->type, low, huge.low);
  gx_ptx_line (p, "$Lreduced_angle%%=:");
  return (struct pair){ high, low };
}

/* The sine and the cosine of R, and Q.  */
struct angle
{
  value sine, cosine, quadrant;
};

static struct angle
evaluate_angle (struct gx_ptx *p, value x)
{
  struct angle a;
  struct pair r = reduce_angle (p, REAL (p, "abs", x), &a.quadrant);
  value square = times (p, r.high, r.high), one = number (p, 1);
  value minus_half = times (p, r.high, number (p, -0.5));
  value head = fused (p, minus_half, r.high, one);

  value series = gx_ptx_polynomial (p, sin_terms[p->wide], square);
  value tail = times (p, r.low, head);
  a.sine
      = plus (p, r.high, fused (p, times (p, square, r.high), series, tail));

  series = gx_ptx_polynomial (p, cos_terms[p->wide], square);
  tail = fused (p, minus_half, r.high, minus (p, one, head));
  tail = fused (p, negated (p, r.high), r.low, tail);
  a.cosine
      = plus (p, head, fused (p, times (p, square, square), series, tail));
  return a;
}

/* Return the sine of the angle A after QUADRANTS more, with the sign of the
   number SIGN applied unless that is null.  */

static value
pick_sine (struct gx_ptx *p, struct angle a, int quadrants, value sign)
{
  value q = quadrants ? COMPUTE (p, "b32", "add.u32", a.quadrant,
                                 integer (p, quadrants))
                      : a.quadrant;
  value odd = COMPUTE (p, "pred", "setp.ne.u32",
                       COMPUTE (p, "b32", "and.b32", q, "1"), "0");
  value size = choose (p, odd, a.cosine, a.sine);
  value flip = COMPUTE (p, "b32", "shl.b32", q, "30");
  if (sign)
    flip = COMPUTE (p, "b32", "xor.b32", flip, gx_ptx_word (p, sign));
  flip = COMPUTE (p, "b32", "and.b32", flip, "0x80000000");
  return gx_ptx_with_word (
      p, size, COMPUTE (p, "b32", "xor.b32", gx_ptx_word (p, size), flip));
}

void
gx_build_sin (struct gx_ptx *p)
{
  gx_ptx_result (p, 0, pick_sine (p, evaluate_angle (p, "%1"), 0, "%1"));
}

void
gx_build_cos (struct gx_ptx *p)
{
  gx_ptx_result (p, 0, pick_sine (p, evaluate_angle (p, "%1"), 1, NULL));
}

void
gx_build_cexpi (struct gx_ptx *p)
{
  struct angle a = evaluate_angle (p, "%2");
  value cosine = pick_sine (p, a, 1, NULL), sine = pick_sine (p, a, 0, "%2");
  gx_ptx_result (p, 0, cosine);
  gx_ptx_result (p, 1, sine);
}
