/* The value of an instruction whose operands are constants.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fold.h"

static uint64_t
zero_extend (int64_t number, unsigned bits)
{
  return bits && bits < 64 ? (uint64_t) number & ((UINT64_C (1) << bits) - 1)
                           : (uint64_t) number;
}

/* Compare A and B, which INSN says are signed or not.  */

static int
order_of (const struct gx_insn *insn, int64_t a, int64_t b)
{
  if (insn->flags & GX_INSN_SIGNED)
    return (a > b) - (a < b);
  return ((uint64_t) a > (uint64_t) b) - ((uint64_t) a < (uint64_t) b);
}

bool
gx_holds_p (enum gx_code code, int order)
{
  return order < 0
             ? code == GX_CODE_NE || code == GX_CODE_LT || code == GX_CODE_LE
         : order > 0
             ? code == GX_CODE_NE || code == GX_CODE_GT || code == GX_CODE_GE
             : code == GX_CODE_EQ || code == GX_CODE_LE || code == GX_CODE_GE;
}

/* As gx_fold, for the division, remainder or shift INSN.  */

static bool
divide (const struct gx_insn *insn, int64_t a, int64_t b, uint64_t *result)
{
  bool is_signed = insn->flags & GX_INSN_SIGNED;
  uint64_t bits = zero_extend (a, insn->bits);
  if (insn->code == GX_CODE_RSHIFT ? b < 0 || b >= insn->bits : b <= 0)
    return false;
  if (insn->code == GX_CODE_RSHIFT)
    *result = is_signed && a < 0 ? ~(~(uint64_t) a >> b) : bits >> b;
  else if (insn->code == GX_CODE_DIV)
    *result = is_signed ? (uint64_t) (a / b) : bits / (uint64_t) b;
  else
    *result = is_signed ? (uint64_t) (a % b) : bits % (uint64_t) b;
  return true;
}

/* The same for any GX_OP_PURE of two operands.  */

static bool
fold_code (const struct gx_insn *insn, int64_t a, int64_t b, uint64_t *result)
{
  uint64_t x = (uint64_t) a, y = (uint64_t) b;
  switch (insn->code)
    {
    case GX_CODE_MIN:
    case GX_CODE_MAX:
      *result
          = (order_of (insn, a, b) < 0) == (insn->code == GX_CODE_MIN) ? x : y;
      return true;
    case GX_CODE_MULT:
      *result = x * y;
      return true;
    case GX_CODE_AND:
      *result = x & y;
      return true;
    case GX_CODE_IOR:
      *result = x | y;
      return true;
    case GX_CODE_XOR:
      *result = x ^ y;
      return true;
    case GX_CODE_DIV:
    case GX_CODE_MOD:
    case GX_CODE_RSHIFT:
      return divide (insn, a, b, result);
    default:
      return false;
    }
}

bool
gx_fold (const struct gx_function *fn, const struct gx_insn *insn, int64_t a,
         int64_t b, int64_t *result)
{
  uint64_t x = (uint64_t) a, y = (uint64_t) b;
  switch (insn->op)
    {
    case GX_OP_COPY:
    case GX_OP_SIGN_EXTEND:
    case GX_OP_TRUNCATE:
    case GX_OP_UNWRAPPED:
      break;
    case GX_OP_ZERO_EXTEND:
      x = zero_extend (a, fn->insns.at[insn->operands[0]].bits);
      break;
    case GX_OP_ADD:
      x += y;
      break;
    case GX_OP_SUB:
      x -= y;
      break;
    case GX_OP_MUL:
      x *= y;
      break;
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
      if (insn->code == GX_CODE_OTHER)
        return false;
      x = gx_holds_p (insn->code, order_of (insn, a, b));
      break;
    default:
      if (insn->op != GX_OP_PURE || insn->n_operands != 2
          || !fold_code (insn, a, b, &x))
        return false;
    }
  *result = gx_wrap (x, insn->bits);
  return true;
}
