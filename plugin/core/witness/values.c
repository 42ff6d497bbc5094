/* Symbolic evaluation of one instruction, for one thread.

   A value is a constant, or a symbol plus a constant.  The second form is
   enough to see that a loop from K up to K + 1 makes one trip; such sums are
   assumed not to wrap.  Anything else gets a fresh symbol.  Constants are kept
   sign-extended.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fold.h"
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

/* Set *RESULT to INSN of A and B, of which one has a symbol, and return true,
   if that can be told.  */

static bool
apply (const struct gx_insn *insn, struct gx_known a, struct gx_known b,
       struct gx_known *result)
{
  uint64_t x = (uint64_t) a.number, y = (uint64_t) b.number;
  int order = (a.number > b.number) - (a.number < b.number);
  switch (insn->op)
    {
    case GX_OP_ADD:
      *result = (struct gx_known){ a.symbol + b.symbol, (int64_t) (x + y) };
      return !a.symbol || !b.symbol;
    case GX_OP_SUB:
      *result = (struct gx_known){ a.symbol - b.symbol, (int64_t) (x - y) };
      return !b.symbol || a.symbol == b.symbol;
    case GX_OP_MUL:
      *result = is_p (a, 1) ? b : is_p (b, 1) ? a : constant (0);
      return is_p (a, 0) || is_p (b, 0) || is_p (a, 1) || is_p (b, 1);
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
      *result = constant (gx_holds_p (insn->code, order));
      return a.symbol == b.symbol && insn->code != GX_CODE_OTHER;
    case GX_OP_PURE:
      if (insn->code == GX_CODE_MIN || insn->code == GX_CODE_MAX)
        {
          *result = (order < 0) == (insn->code == GX_CODE_MIN) ? a : b;
          return a.symbol == b.symbol;
        }
      *result = constant (insn->code == GX_CODE_AND ? 0 : -1);
      return (insn->code == GX_CODE_AND || insn->code == GX_CODE_IOR)
             && (is_p (a, result->number) || is_p (b, result->number));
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
      return first.symbol
             || gx_fold (fn, insn, first.number, 0, &result->number);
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
      if (insn->n_operands != 2)
        return false;
    }
  struct gx_known second = values[insn->operands[1]];
  return first.symbol || second.symbol
             ? apply (insn, first, second, result)
             : gx_fold (fn, insn, first.number, second.number,
                        &result->number);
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
