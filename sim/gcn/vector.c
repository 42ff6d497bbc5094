/* The vector instructions: those of vector.def, the comparisons, the moves of
   single lanes, and the modifiers of operands.

   An instruction works on the lanes that EXEC names.  In a mask that it
   writes, the others get zeros.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "division.h"
#include "machine.h"
#include "numbers.h"

#include <math.h>

/* Return the smaller of A and B.  A NaN loses, and -0 is below 0.  */
static inline double
least (double a, double b)
{
  return isnan (b) || a < b || (a == b && signbit (a)) ? a : b;
}

/* Return VALUE as an integer from LOW to HIGH, or 0 for a NaN.  */
static inline int64_t
saturate (double value, double low, double high)
{
  return isnan (value) ? 0 : (int64_t) fmin (fmax (value, low), high);
}

static inline int
exponent_of (double value)
{
  int exponent;
  frexp (value, &exponent);
  return isfinite (value) ? exponent : 0;
}

static inline double
mantissa_of (double value)
{
  return ldexp (value, -exponent_of (value));
}

/* Return what LANE has of the source OPERAND, which is of KIND.  */
static inline uint64_t
source (const struct gcn_wave *wave, struct gcn_operand operand, char kind,
        uint64_t lane)
{
  uint64_t value = gcn_read (wave, operand, gcn_words (kind), lane);
  return kind == 'm' ? value >> lane & 1 : value;
}

/* Whether LANE has its bit of VCC set.  */
static inline bool
vcc_p (const struct gcn_wave *wave, uint64_t lane)
{
  return gcn_pair (wave, GCN_VCC) >> lane & 1;
}

#define VALU(name, code, kinds, flags, value)                                 \
  static struct gcn_insn *name (struct gcn_wave *wave, struct gcn_insn *insn) \
  {                                                                           \
    const struct gcn_operand x = insn->sources[0], y = insn->sources[1],      \
                             z = insn->sources[2], to = insn->result;         \
    uint64_t carries = 0;                                                     \
    GCN_FOR_LANES (lane, gcn_pair (wave, GCN_EXEC))                           \
      {                                                                       \
        uint64_t a = source (wave, x, (kinds)[1], lane);                      \
        uint64_t b = source (wave, y, (kinds)[2], lane);                      \
        uint64_t c = source (wave, z, (kinds "-")[3], lane);                  \
        uint64_t d = (uint64_t) (value);                                      \
        (void) b, (void) c;                                                   \
        gcn_write (wave, to, gcn_words ((kinds)[0]), lane, d);                \
        carries |= (d >> 32 & 1) << lane;                                     \
      }                                                                       \
    if (GCN_CARRY_OUT & (flags))                                              \
      gcn_set_pair (wave, insn->carry, carries);                              \
    return insn->next;                                                        \
  }
#include "vector.def"
#undef VALU

/* Define v_div_scale for TYPE, whose sources are of KIND.  VIEW turns their
   bits into numbers, and BITS turns one back.  */
#define DIV_SCALE(type, kind, number, bits)                                   \
  static struct gcn_insn *v_div_scale_##type (struct gcn_wave *wave,          \
                                              struct gcn_insn *insn)          \
  {                                                                           \
    uint64_t mask = 0;                                                        \
    GCN_FOR_LANES (lane, gcn_pair (wave, GCN_EXEC))                           \
      {                                                                       \
        bool uneven_p;                                                        \
        double value = scale_operand (                                        \
            range_##type, type (source (wave, insn->sources[0], kind, lane)), \
            type (source (wave, insn->sources[1], kind, lane)),               \
            type (source (wave, insn->sources[2], kind, lane)), &uneven_p);   \
        gcn_write (wave, insn->result, gcn_words (kind), lane,                \
                   bits ((number) value));                                    \
        mask |= (uint64_t) uneven_p << lane;                                  \
      }                                                                       \
    gcn_set_pair (wave, insn->carry, mask);                                   \
    return insn->next;                                                        \
  }

DIV_SCALE (f32, 'i', float, of32)
DIV_SCALE (f64, 'd', double, of64)

/* The low bits of a comparison's opcode are the outcomes that make it true. */
enum
{
  LESS = 1,
  EQUAL = 2,
  GREATER = 4,
  UNORDERED = 8,
  WRITES_EXEC = 16
};

/* Define the comparisons of TYPE.  VIEW turns the bits of a source of KIND
   into a NUMBER, if a cast does not.  */
#define COMPARE(type, kind, number, view)                                     \
  static struct gcn_insn *compare_##type (struct gcn_wave *wave,              \
                                          struct gcn_insn *insn)              \
  {                                                                           \
    const struct gcn_operand x = insn->sources[0], y = insn->sources[1];      \
    unsigned code = insn->opcode->code;                                       \
    uint64_t mask = 0;                                                        \
    GCN_FOR_LANES (lane, gcn_pair (wave, GCN_EXEC))                           \
      {                                                                       \
        number a = (number) view (source (wave, x, kind, lane));              \
        number b = (number) view (source (wave, y, kind, lane));              \
        unsigned outcome = a < b    ? LESS                                    \
                           : a > b  ? GREATER                                 \
                           : a == b ? EQUAL                                   \
                                    : UNORDERED;                              \
        mask |= (uint64_t) ((code & outcome) != 0) << lane;                   \
      }                                                                       \
    gcn_set_pair (wave, insn->result.index, mask);                            \
    if (code & WRITES_EXEC)                                                   \
      gcn_set_pair (wave, GCN_EXEC, mask);                                    \
    return insn->next;                                                        \
  }

COMPARE (f32, 'i', float, f32)
COMPARE (f64, 'd', double, f64)
COMPARE (i16, 'h', int16_t, )
COMPARE (u16, 'h', uint16_t, )
COMPARE (i32, 'i', int32_t, )
COMPARE (u32, 'i', uint32_t, )
COMPARE (i64, 'L', int64_t, )
COMPARE (u64, 'l', uint64_t, )

/* Return the lane that the second source of INSN selects.  */
static inline uint64_t
selected_lane (const struct gcn_wave *wave, const struct gcn_insn *insn)
{
  return gcn_read (wave, insn->sources[1], 1, 0) % GCN_LANES;
}

static struct gcn_insn *
v_readlane_b32 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  wave->r[insn->result.index] = (uint32_t) gcn_read (
      wave, insn->sources[0], 1, selected_lane (wave, insn));
  return insn->next;
}

static struct gcn_insn *
v_writelane_b32 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  gcn_write (wave, insn->result, 1, selected_lane (wave, insn),
             gcn_read (wave, insn->sources[0], 1, 0));
  return insn->next;
}

/* Return the lane from which DPP, with CONTROL, gives LANE its first source,
   or -1 if there is none.  A row is 16 lanes.  */
static int
dpp_source (unsigned control, int lane)
{
  int shift = (int) control - GCN_ROW_SHR;
  switch (control)
    {
    case GCN_WAVE_ROR:
      return (lane + GCN_LANES - 1) % GCN_LANES;
    case GCN_ROW_BCAST_15:
      return lane / 16 * 16 - 1;
    case GCN_ROW_BCAST_31:
      return lane / 32 * 32 - 1;
    default:
      return lane % 16 >= shift ? lane - shift : -1;
    }
}

/* Set the register TO to the first source of INSN as DPP moves it.  Return the
   lanes that are to execute INSN.  */
static uint64_t
shift_lanes (struct gcn_wave *wave, const struct gcn_insn *insn,
             struct gcn_operand to)
{
  uint64_t exec = gcn_pair (wave, GCN_EXEC), enabled = 0;
  GCN_FOR_LANES (lane, exec)
    {
      int from = dpp_source (insn->dpp_control, (int) lane);
      bool valid_p = from >= 0 && exec >> from & 1;
      gcn_write (
          wave, to, 1, lane,
          valid_p ? gcn_read (wave, insn->sources[0], 1, (uint64_t) from) : 0);
      if ((valid_p || insn->bound_control) && insn->row_mask >> lane / 16 & 1
          && insn->bank_mask >> lane / 4 % 4 & 1)
        enabled |= UINT64_C (1) << lane;
    }
  return enabled;
}

/* The bits of a register that an SDWA selector names.  */
struct field
{
  unsigned shift;
  uint64_t sign;
};

static struct field
field_of (unsigned part)
{
  return part < 4 ? (struct field){ 8 * part, 0x80 }
                  : (struct field){ 16 * (part - 4), 0x8000 };
}

/* Return the low bits of VALUE that fit FIELD, with their sign if SIGNED_P. */
static uint64_t
extend (uint64_t value, struct field field, bool signed_p)
{
  value &= 2 * field.sign - 1;
  return signed_p ? (value ^ field.sign) - field.sign : value;
}

/* Return VALUE, of so many WORDS, as the modifiers of OPERAND change it.  */
static uint64_t
modify (uint64_t value, unsigned words, struct gcn_operand operand)
{
  uint64_t sign = UINT64_C (1) << (words == 2 ? 63 : 31);
  struct field field = field_of (operand.part);
  if (operand.part != GCN_WHOLE)
    return extend (value >> field.shift, field, operand.sign_extends);
  return (value & ~(operand.absolute ? sign : 0))
         ^ (operand.negated ? sign : 0);
}

/* Put the low bits of the register FROM in the part of its result that INSN
   names.  */
static void
place_part (struct gcn_wave *wave, const struct gcn_insn *insn,
            struct gcn_operand from)
{
  struct field field = field_of (insn->result.part);
  uint64_t kept = insn->unused == GCN_UNUSED_PRESERVE
                      ? ~((2 * field.sign - 1) << field.shift)
                      : 0;
  GCN_FOR_LANES (lane, gcn_pair (wave, GCN_EXEC))
    {
      uint64_t value = extend (gcn_read (wave, from, 1, lane), field,
                               insn->unused == GCN_UNUSED_SEXT);
      gcn_write (wave, insn->result, 1, lane,
                 value << field.shift
                     | (gcn_read (wave, insn->result, 1, lane) & kept));
    }
}

static struct gcn_operand
scratch_register (unsigned n)
{
  return (struct gcn_operand){ .index
                               = (uint16_t) (GCN_SCRATCH + 2 * n * GCN_LANES),
                               .spread = GCN_LANES - 1 };
}

/* Run a copy of INSN whose modified operands are in scratch registers.  */
struct gcn_insn *
gcn_run_with_modifiers (struct gcn_wave *wave, struct gcn_insn *insn)
{
  struct gcn_insn plain = *insn;
  uint64_t exec = gcn_pair (wave, GCN_EXEC);
  for (unsigned i = 0; i < 3; i++)
    {
      struct gcn_operand from = insn->sources[i];
      if (from.part == GCN_WHOLE && !from.absolute && !from.negated)
        continue;
      unsigned words = gcn_words (insn->opcode->signature[i + 1]);
      plain.sources[i] = scratch_register (i);
      GCN_FOR_LANES (lane, exec)
        gcn_write (wave, plain.sources[i], words, lane,
                   modify (gcn_read (wave, from, words, lane), words, from));
    }
  if (insn->encoding == GCN_DPP)
    {
      plain.sources[0] = scratch_register (0);
      gcn_set_pair (wave, GCN_EXEC,
                    shift_lanes (wave, insn, plain.sources[0]));
    }
  if (insn->result.part != GCN_WHOLE)
    plain.result = scratch_register (3);
  insn->opcode->run (wave, &plain);
  if (insn->result.part != GCN_WHOLE)
    place_part (wave, insn, plain.result);
  if (insn->encoding == GCN_DPP)
    gcn_set_pair (wave, GCN_EXEC, exec);
  return insn->next;
}

/* clang-format off */
#define ROW(name, code, kinds, run, flags) \
  { name, GCN_VOP, code, kinds, run, flags },
#define VALU(name, code, kinds, flags, value) \
  ROW (#name, code, kinds, name, flags)

#define TEST(test, type, code, kinds) \
  ROW ("v_cmp_" #test "_" #type, code, kinds, compare_##type, 0) \
  ROW ("v_cmpx_" #test "_" #type, (code) + WRITES_EXEC, kinds, compare_##type, 0)
#define ORDERED_TESTS(type, code, kinds, unequal) \
  TEST (lt, type, (code) + 1, kinds) TEST (eq, type, (code) + 2, kinds) \
  TEST (le, type, (code) + 3, kinds) TEST (gt, type, (code) + 4, kinds) \
  TEST (unequal, type, (code) + 5, kinds) TEST (ge, type, (code) + 6, kinds)
#define REAL_TESTS(type, code, kinds) \
  ORDERED_TESTS (type, code, kinds, lg) \
  TEST (o, type, (code) + 7, kinds) TEST (u, type, (code) + 8, kinds) \
  TEST (nge, type, (code) + 9, kinds) TEST (nlg, type, (code) + 10, kinds) \
  TEST (ngt, type, (code) + 11, kinds) TEST (nle, type, (code) + 12, kinds) \
  TEST (neq, type, (code) + 13, kinds) TEST (nlt, type, (code) + 14, kinds)

const struct gcn_opcode gcn_vector_opcodes[] = {
  ROW ("v_readlane_b32", 0x289, "iii", v_readlane_b32, GCN_ONE_LANE | GCN_SCALAR_RESULT)
  ROW ("v_writelane_b32", 0x28a, "iii", v_writelane_b32, GCN_ONE_LANE)
  ROW ("v_div_scale_f32", 0x1e0, "iiii", v_div_scale_f32, GCN_CARRY_OUT)
  ROW ("v_div_scale_f64", 0x1e1, "dddd", v_div_scale_f64, GCN_CARRY_OUT)
#include "vector.def"
  REAL_TESTS (f32, 0x40, "mii")
  REAL_TESTS (f64, 0x60, "mdd")
  ORDERED_TESTS (i16, 0xa0, "mhh", ne)
  ORDERED_TESTS (u16, 0xa8, "mhh", ne)
  ORDERED_TESTS (i32, 0xc0, "mii", ne)
  ORDERED_TESTS (u32, 0xc8, "mii", ne)
  ORDERED_TESTS (i64, 0xe0, "mLL", ne)
  ORDERED_TESTS (u64, 0xe8, "mll", ne)
  { .name = NULL }
};
/* clang-format on */
