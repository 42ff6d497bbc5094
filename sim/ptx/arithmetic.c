/* The instructions that compute a value from others.

   Each is an expression in the sources A, B and C, wrapped in a loop over the
   lanes.  Integers are extended to 64 bits where the upper bits matter.
   Single precision is computed in double, which for the basic operations
   rounds to the same result.  The approximate instructions use the host's
   library, and so are closer to the truth than a GPU's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decoder.h"

#include <float.h>
#include <math.h>

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

/* How two values compare.  A comparison is a set of these.  */
enum
{
  LESS = 1,
  EQUAL = 2,
  GREATER = 4,
  UNORDERED = 8
};

enum rounding
{
  NEAREST,
  TO_ZERO,
  DOWN,
  UP
};

static inline double
to_real (struct sim_type type, uint64_t bits)
{
  union
  {
    uint64_t bits;
    float single;
    double real;
  } value = { bits };
  return type.bits == 32 ? value.single : value.real;
}

static inline uint64_t
from_real (struct sim_type type, double real)
{
  union
  {
    uint64_t bits;
    float single;
    double real;
  } value = { 0 };
  if (type.bits == 32)
    value.single = (float) real;
  else
    value.real = real;
  return value.bits;
}

static inline uint64_t
sign_bit (struct sim_type type)
{
  return UINT64_C (1) << (type.bits - 1);
}

static inline bool
less_p (struct sim_type type, uint64_t a, uint64_t b)
{
  a = sim_extend (type, a);
  b = sim_extend (type, b);
  return type.kind == 's' ? (int64_t) a < (int64_t) b : a < b;
}

static inline unsigned
order (struct sim_type type, uint64_t a, uint64_t b)
{
  if (type.kind != 'f')
    return less_p (type, a, b) ? LESS : less_p (type, b, a) ? GREATER : EQUAL;
  double x = to_real (type, a), y = to_real (type, b);
  return x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : UNORDERED;
}

/* PTX leaves a division by zero unspecified, but it does not trap.  */
static uint64_t
quotient (struct sim_type type, uint64_t a, uint64_t b)
{
  if (b == 0)
    return UINT64_MAX;
  if (type.kind != 's')
    return a / b;
  return b == UINT64_MAX ? -a : (uint64_t) ((int64_t) a / (int64_t) b);
}

static uint64_t
high_product (struct sim_type type, uint64_t a, uint64_t b)
{
  if (type.kind == 's')
    return (uint64_t) ((wide) (int64_t) a * (int64_t) b >> type.bits);
  return (uint64_t) ((unsigned_wide) a * b >> type.bits);
}

static inline uint64_t
shift_down (struct sim_type type, uint64_t a, uint32_t count)
{
  if (type.kind == 's')
    return (uint64_t) ((int64_t) a >> (count < 63 ? count : 63));
  return count < 64 ? a >> count : 0;
}

static uint64_t
reverse_bits (struct sim_type type, uint64_t a)
{
  uint64_t result = 0;
  for (unsigned i = 0; i < type.bits; i++)
    result = result << 1 | (a >> i & 1);
  return result;
}

static inline uint64_t
join (uint64_t low, uint64_t high)
{
  return (uint32_t) low | high << 32;
}

/* The lesser or the greater, as WANTED says.  A number wins over a NaN, and
   -0 is below +0.  */
static uint64_t
real_extreme (struct sim_type type, uint64_t a, uint64_t b, unsigned wanted)
{
  unsigned found = order (type, a, b);
  if (found == UNORDERED)
    return isnan (to_real (type, a)) ? b : a;
  if (found == EQUAL)
    return wanted == LESS ? a | b : a & b;
  return found == wanted ? a : b;
}

/* An atomic addition of floats takes subnormal numbers for zeros.  It is said
   to keep them in shared memory, which is not simulated.  */
static uint64_t
flush (struct sim_type type, uint64_t a)
{
  return type.bits == 32 && fabs (to_real (type, a)) < FLT_MIN
             ? a & sign_bit (type)
             : a;
}

static uint64_t
fused (struct sim_type type, double a, double b, double c)
{
  return from_real (type, type.bits == 32
                              ? fmaf ((float) a, (float) b, (float) c)
                              : fma (a, b, c));
}

static double
round_to_integer (double a, enum rounding rounding)
{
  return rounding == TO_ZERO ? trunc (a)
         : rounding == DOWN  ? floor (a)
         : rounding == UP    ? ceil (a)
                             : nearbyint (a);
}

/* Convert the whole number A to TYPE, saturating.  */
static uint64_t
real_to_integer (struct sim_type type, struct sim_type from, double a)
{
  bool is_signed = type.kind == 's';
  uint64_t greatest = UINT64_MAX >> (64 - type.bits + is_signed);
  double bound = (double) sign_bit (type) * (is_signed ? 1 : 2);
  if (isnan (a))
    return from.bits == 64 || type.bits == 64
               ? sim_extend (type, sign_bit (type))
               : 0;
  if (a >= bound)
    return greatest;
  if (!is_signed)
    return a > 0 ? (uint64_t) a : 0;
  return a > -bound ? (uint64_t) (int64_t) a : ~greatest;
}

/* Going through double would round a long integer twice.  */
static uint64_t
integer_to_real (struct sim_type type, struct sim_type from, uint64_t a)
{
  bool is_signed = from.kind == 's';
  if (type.bits == 32)
    return from_real (type, is_signed ? (float) (int64_t) a : (float) a);
  return from_real (type, is_signed ? (double) (int64_t) a : (double) a);
}

#define EXPORTED(name, expression)                                            \
  void name (const struct sim_insn *insn, uint64_t *out,                      \
             const struct sim_values *in, sim_mask mask)                      \
  {                                                                           \
    const struct sim_type type = insn->type, from = insn->from;               \
    const struct sim_values as = in[0], bs = in[1], cs = in[2];               \
    SIM_FOR_LANES (lane, mask)                                                \
      {                                                                       \
        uint64_t a = sim_lane (as, lane), b = sim_lane (bs, lane);            \
        uint64_t c = sim_lane (cs, lane);                                     \
        (void) type, (void) from, (void) a, (void) b, (void) c;               \
        out[lane] = (expression);                                             \
      }                                                                       \
  }
#define LANEWISE(name, expression) static EXPORTED (name, expression)

/* A source as an integer, a source as a real, and a real as the result.  */
#define INT(source) sim_extend (from, source)
#define REAL(source) to_real (from, source)
#define ROUNDED(real) from_real (type, real)

/* clang-format off */
EXPORTED (sim_move, a)
EXPORTED (sim_convert, sim_extend (type, INT (a)))
EXPORTED (sim_add, a + b)
EXPORTED (sim_pack, join (a, b))
EXPORTED (sim_upper_half, a >> 32)
EXPORTED (sim_hash, sim_mix (sim_mix (sim_mix (0, a), b), c))

LANEWISE (subtract, a - b)
LANEWISE (negate, -a)
LANEWISE (absolute, (int64_t) INT (a) < 0 ? -a : a)
LANEWISE (multiply_add, a * b + c)
LANEWISE (multiply_add_wide, INT (a) * INT (b) + c)
LANEWISE (multiply_high, high_product (type, INT (a), INT (b)))
LANEWISE (divide, quotient (type, INT (a), INT (b)))
LANEWISE (modulo, a - b * quotient (type, INT (a), INT (b)))
LANEWISE (minimum, less_p (type, a, b) ? a : b)
LANEWISE (maximum, less_p (type, a, b) ? b : a)
LANEWISE (add_add, a + b + c)
LANEWISE (subtract_add, a - b + c)

LANEWISE (bit_and, a & b)
LANEWISE (bit_or, a | b)
LANEWISE (bit_xor, a ^ b)
LANEWISE (bit_not, ~a)
LANEWISE (logical_not, INT (a) == 0)
LANEWISE (shift_left, (uint32_t) b < 64 ? a << (uint32_t) b : 0)
LANEWISE (shift_right, shift_down (type, INT (a), (uint32_t) b))
LANEWISE (funnel_left, join (a, b) << (c & 31) >> 32)
LANEWISE (funnel_right, join (a, b) >> (c & 31))
LANEWISE (count_ones, (uint64_t) __builtin_popcountll (INT (a)))
LANEWISE (leading_zeros,
          type.bits - (INT (a) ? 64U - __builtin_clzll (INT (a)) : 0U))
LANEWISE (reverse, reverse_bits (type, a))

LANEWISE (compare, order (from, a, b) & insn->variant ? UINT64_MAX : 0)
LANEWISE (choose, c & 1 ? a : b)
LANEWISE (second, b)
LANEWISE (swap_if_equal, INT (a) == INT (b) ? c : a)

LANEWISE (real_add, ROUNDED (REAL (a) + REAL (b)))
LANEWISE (flushing_add, flush (type, ROUNDED (REAL (flush (type, a))
                                              + REAL (flush (type, b)))))
LANEWISE (real_subtract, ROUNDED (REAL (a) - REAL (b)))
LANEWISE (real_multiply, ROUNDED (REAL (a) * REAL (b)))
LANEWISE (real_divide, ROUNDED (REAL (a) / REAL (b)))
LANEWISE (real_fused, fused (type, REAL (a), REAL (b), REAL (c)))
LANEWISE (real_negate, a ^ sign_bit (type))
LANEWISE (real_absolute, a & ~sign_bit (type))
LANEWISE (copy_sign, (a & sign_bit (type)) | (b & ~sign_bit (type)))
LANEWISE (extreme, real_extreme (type, a, b, insn->variant))
LANEWISE (reciprocal, ROUNDED (1 / REAL (a)))
LANEWISE (square_root, ROUNDED (sqrt (REAL (a))))
LANEWISE (sine, ROUNDED (sin (REAL (a))))
LANEWISE (cosine, ROUNDED (cos (REAL (a))))
LANEWISE (hyperbolic_tangent, ROUNDED (tanh (REAL (a))))
LANEWISE (power_of_two, ROUNDED (exp2 (REAL (a))))
LANEWISE (logarithm, ROUNDED (log2 (REAL (a))))
LANEWISE (infinite, isinf (REAL (a)) != 0)

LANEWISE (real_convert, ROUNDED (REAL (a)))
LANEWISE (real_round, ROUNDED (round_to_integer (REAL (a), insn->variant)))
LANEWISE (from_integer, integer_to_real (type, from, INT (a)))
LANEWISE (to_integer, real_to_integer (
            type, from, round_to_integer (REAL (a), insn->variant)))

#define COMPARISON(name, kinds, outcomes)                                     \
  { "setp." name, kinds, compare, 2, outcomes },                              \
  { "set." name, "us " kinds, compare, 2, outcomes }
#define ROUNDING(name, rounding)                                              \
  { "cvt." name, "us f", to_integer, 1, rounding },                           \
  { "cvt." name, "f f", real_round, 1, rounding }
#define NEAREST_TOO(name, compute)                                            \
  { name, "f", compute, 2, 0 },                                               \
  { name ".rn", "f", compute, 2, 0 }
/* clang-format on */

/* A source that an operation lacks is 0.  The first source of an atomic is the
   value in memory, which is not counted.  */
static const struct sim_operation operations[] = {
  { "add", "us", sim_add, 2, 0 },
  { "sub", "us", subtract, 2, 0 },
  { "neg", "s", negate, 1, 0 },
  { "abs", "s", absolute, 1, 0 },
  { "mul.lo", "us", multiply_add, 2, 0 },
  { "mad.lo", "us", multiply_add, 3, 0 },
  { "mul.wide", "us", multiply_add_wide, 2, 0 },
  { "mad.wide", "us", multiply_add_wide, 3, 0 },
  { "mul.hi", "us", multiply_high, 2, 0 },
  { "div", "us", divide, 2, 0 },
  { "rem", "us", modulo, 2, 0 },
  { "min", "us", minimum, 2, 0 },
  { "max", "us", maximum, 2, 0 },
  { "vadd.add", "us us us", add_add, 3, 0 },
  { "vsub.add", "us us us", subtract_add, 3, 0 },

  { "and", "bp", bit_and, 2, 0 },
  { "or", "bp", bit_or, 2, 0 },
  { "xor", "bp", bit_xor, 2, 0 },
  { "not", "bp", bit_not, 1, 0 },
  { "cnot", "b", logical_not, 1, 0 },
  { "shl", "b", shift_left, 2, 0 },
  { "shr", "bus", shift_right, 2, 0 },
  { "shf.l.wrap", "b", funnel_left, 3, 0 },
  { "shf.r.wrap", "b", funnel_right, 3, 0 },
  { "popc", "b", count_ones, 1, 0 },
  { "clz", "b", leading_zeros, 1, 0 },
  { "brev", "b", reverse, 1, 0 },

  { "selp", "busf", choose, 3, 0 },
  COMPARISON ("eq", "busf", EQUAL),
  COMPARISON ("ne", "busf", LESS | GREATER),
  COMPARISON ("lt", "usf", LESS),
  COMPARISON ("le", "usf", LESS | EQUAL),
  COMPARISON ("gt", "usf", GREATER),
  COMPARISON ("ge", "usf", GREATER | EQUAL),
  COMPARISON ("lo", "u", LESS),
  COMPARISON ("ls", "u", LESS | EQUAL),
  COMPARISON ("hi", "u", GREATER),
  COMPARISON ("hs", "u", GREATER | EQUAL),
  COMPARISON ("equ", "f", UNORDERED | EQUAL),
  COMPARISON ("neu", "f", UNORDERED | LESS | GREATER),
  COMPARISON ("ltu", "f", UNORDERED | LESS),
  COMPARISON ("leu", "f", UNORDERED | LESS | EQUAL),
  COMPARISON ("gtu", "f", UNORDERED | GREATER),
  COMPARISON ("geu", "f", UNORDERED | GREATER | EQUAL),
  COMPARISON ("num", "f", LESS | EQUAL | GREATER),
  COMPARISON ("nan", "f", UNORDERED),

  NEAREST_TOO ("add", real_add),
  NEAREST_TOO ("sub", real_subtract),
  NEAREST_TOO ("mul", real_multiply),
  { "div.rn", "f", real_divide, 2, 0 },
  { "fma.rn", "f", real_fused, 3, 0 },
  { "neg", "f", real_negate, 1, 0 },
  { "abs", "f", real_absolute, 1, 0 },
  { "copysign", "f", copy_sign, 2, 0 },
  { "min", "f", extreme, 2, LESS },
  { "max", "f", extreme, 2, GREATER },
  { "rcp.rn", "f", reciprocal, 1, 0 },
  { "sqrt.rn", "f", square_root, 1, 0 },
  { "sin.approx", "f", sine, 1, 0 },
  { "cos.approx", "f", cosine, 1, 0 },
  { "tanh.approx", "f", hyperbolic_tangent, 1, 0 },
  { "ex2.approx", "f", power_of_two, 1, 0 },
  { "lg2.approx", "f", logarithm, 1, 0 },
  { "testp.infinite", "f", infinite, 1, 0 },

  { "cvt", "us us", sim_convert, 1, 0 },
  { "cvt", "f f", real_convert, 1, 0 },
  { "cvt.rn", "f f", real_convert, 1, 0 },
  { "cvt.rn", "f us", from_integer, 1, 0 },
  ROUNDING ("rni", NEAREST),
  ROUNDING ("rzi", TO_ZERO),
  ROUNDING ("rmi", DOWN),
  ROUNDING ("rpi", UP),

  { "atom.add", "us", sim_add, 1, 0 },
  { "atom.add", "f", flushing_add, 1, 0 },
  { "atom.min", "us", minimum, 1, 0 },
  { "atom.max", "us", maximum, 1, 0 },
  { "atom.and", "b", bit_and, 1, 0 },
  { "atom.or", "b", bit_or, 1, 0 },
  { "atom.xor", "b", bit_xor, 1, 0 },
  { "atom.exch", "b", second, 1, 1 },
  { "atom.cas", "b", swap_if_equal, 2, 1 },
};

static bool
types_fit_p (const char *kinds, const struct sim_type *types, int count)
{
  for (int i = 0; i < count; i++)
    {
      size_t length = strcspn (kinds, " ");
      if (!memchr (kinds, types[i].kind, length))
        return false;
      kinds += length + (kinds[length] == ' ');
    }
  return *kinds == '\0';
}

const struct sim_operation *
sim_find_operation (const char *name, const struct sim_type *types, int count)
{
  for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
    if (operations[i].name[0] == name[0]
        && strcmp (operations[i].name, name) == 0
        && types_fit_p (operations[i].kinds, types, count))
      return &operations[i];
  return NULL;
}
