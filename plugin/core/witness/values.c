/* Symbolic evaluation of one instruction, for one thread.

   A value is a constant, or a symbol plus a constant.  The second form is
   enough to see that a loop from K up to K + 1 makes one trip; such sums are
   assumed not to wrap.  Anything else gets a fresh symbol.  Constants are kept
   sign-extended.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/witness/walker.h"

static struct gx_known
constant (int64_t number)
{
  return (struct gx_known){ 0, number };
}

static bool
is_p (struct gx_known value, int64_t number)
{
  return !value.symbol && value.number == number;
}

static uint64_t
zero_extend (int64_t number, unsigned bits)
{
  return bits && bits < 64 ? (uint64_t) number & ((UINT64_C (1) << bits) - 1)
                           : (uint64_t) number;
}

/* Return a negative number, zero or a positive one as A is below, equal to or
   above B.  Both have the same symbol.  INSN says whether they are signed.  */

static int
order_of (const struct gx_insn *insn, struct gx_known a, struct gx_known b)
{
  if (a.symbol || insn->flags & GX_INSN_SIGNED)
    return (a.number > b.number) - (a.number < b.number);
  return ((uint64_t) a.number > (uint64_t) b.number)
         - ((uint64_t) a.number < (uint64_t) b.number);
}

static bool
holds_p (enum gx_code code, int order)
{
  return order < 0
             ? code == GX_CODE_NE || code == GX_CODE_LT || code == GX_CODE_LE
         : order > 0
             ? code == GX_CODE_NE || code == GX_CODE_GT || code == GX_CODE_GE
             : code == GX_CODE_EQ || code == GX_CODE_LE || code == GX_CODE_GE;
}

/* Set *RESULT to the division, remainder or shift INSN of A by B, and return
   true, if that is defined.  */

static bool
divide (const struct gx_insn *insn, int64_t a, int64_t b, int64_t *result)
{
  bool is_signed = insn->flags & GX_INSN_SIGNED;
  uint64_t bits = zero_extend (a, insn->bits);
  if (insn->code == GX_CODE_RSHIFT ? b < 0 || b >= insn->bits : b <= 0)
    return false;
  if (insn->code == GX_CODE_RSHIFT)
    *result
        = (int64_t) (is_signed && a < 0 ? ~(~(uint64_t) a >> b) : bits >> b);
  else if (insn->code == GX_CODE_DIV)
    *result = is_signed ? a / b : (int64_t) (bits / (uint64_t) b);
  else
    *result = is_signed ? a % b : (int64_t) (bits % (uint64_t) b);
  return true;
}

/* Set *RESULT to the GX_OP_PURE INSN of A and B, and return true, if that can
   be told.  */

static bool
apply_code (const struct gx_insn *insn, struct gx_known a, struct gx_known b,
            struct gx_known *result)
{
  bool constants = !a.symbol && !b.symbol;
  *result = constant (0);
  switch (insn->code)
    {
    case GX_CODE_MIN:
    case GX_CODE_MAX:
      *result
          = (order_of (insn, a, b) < 0) == (insn->code == GX_CODE_MIN) ? a : b;
      return a.symbol == b.symbol;
    case GX_CODE_MULT:
      result->number = (int64_t) ((uint64_t) a.number * (uint64_t) b.number);
      return constants;
    case GX_CODE_AND:
      result->number = a.number & b.number;
      return constants || is_p (a, 0) || is_p (b, 0);
    case GX_CODE_IOR:
      result->number = a.number | b.number;
      return constants || is_p (a, -1) || is_p (b, -1);
    case GX_CODE_XOR:
      result->number = a.number ^ b.number;
      return constants;
    case GX_CODE_DIV:
    case GX_CODE_MOD:
    case GX_CODE_RSHIFT:
      return constants && divide (insn, a.number, b.number, &result->number);
    default:
      return false;
    }
}

/* The same for any INSN of two operands.  */

static bool
apply (const struct gx_insn *insn, struct gx_known a, struct gx_known b,
       struct gx_known *result)
{
  uint64_t x = (uint64_t) a.number, y = (uint64_t) b.number;
  switch (insn->op)
    {
    case GX_OP_ADD:
      *result = (struct gx_known){ a.symbol + b.symbol, (int64_t) (x + y) };
      return !a.symbol || !b.symbol;
    case GX_OP_SUB:
      *result = (struct gx_known){ a.symbol - b.symbol, (int64_t) (x - y) };
      return !b.symbol || a.symbol == b.symbol;
    case GX_OP_MUL:
      *result = is_p (a, 1)   ? b
                : is_p (b, 1) ? a
                              : constant ((int64_t) (x * y));
      return (!a.symbol && !b.symbol) || is_p (a, 0) || is_p (b, 0)
             || is_p (a, 1) || is_p (b, 1);
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
      *result = constant (holds_p (insn->code, order_of (insn, a, b)));
      return a.symbol == b.symbol && insn->code != GX_CODE_OTHER;
    case GX_OP_PURE:
      return apply_code (insn, a, b, result);
    default:
      return false;
    }
}

/* The same for INSN of FN, whatever its operands, which are among VALUES.  */

static bool
compute (const struct gx_thread *thread, const struct gx_function *fn,
         const struct gx_insn *insn, const struct gx_known *values,
         struct gx_known *result)
{
  struct gx_known first
      = insn->n_operands ? values[insn->operands[0]] : constant (insn->imm);
  *result = first;
  if (insn->code == GX_CODE_SIZE || insn->code == GX_CODE_TEAM_SIZE)
    {
      int64_t axis
          = insn->code == GX_CODE_SIZE ? first.number : GX_AXIS_WORKER;
      if (axis < 0 || axis >= GX_N_AXES)
        return false;
      *result = constant (thread->size[axis]);
      return true;
    }
  if (insn->code == GX_CODE_AMONG)
    {
      *result = constant (first.symbol || thread->number < first.number);
      return true;
    }
  switch (insn->op)
    {
    case GX_OP_POSITION:
      for (int axis = 0; axis < GX_N_AXES; axis++)
        if (insn->adds >> axis & 1)
          *result = constant (thread->position[axis]);
      return true;
    case GX_OP_ZERO_EXTEND:
      if (!first.symbol)
        result->number = (int64_t) zero_extend (
            first.number, fn->insns.at[insn->operands[0]].bits);
      return true;
    case GX_OP_CONST:
    case GX_OP_COPY:
    case GX_OP_SIGN_EXTEND:
    case GX_OP_TRUNCATE:
    case GX_OP_UNWRAPPED:
      return true;
    case GX_OP_SELECT:
      *result = values[insn->operands[first.number ? 1 : 2]];
      return !first.symbol;
    default:
      return insn->n_operands == 2
             && apply (insn, first, values[insn->operands[1]], result);
    }
}

struct gx_known
gx_evaluate_insn (struct gx_thread *thread, const struct gx_function *fn,
                  gx_id id, const struct gx_known *values)
{
  const struct gx_insn *insn = &fn->insns.at[id];
  struct gx_known result;
  if (!insn->bits || !compute (thread, fn, insn, values, &result))
    return gx_new_symbol (thread);
  result.number = gx_wrap ((uint64_t) result.number, insn->bits);
  return result;
}
