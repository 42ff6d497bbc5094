/* Find the pointers that have never been taken apart.

   core/provenance.h takes a parameter, a load or a result that is too narrow
   for an address, or is floating-point, to be a plain number.  So a pointer
   that is put together from such parts seems to point into global memory:

       p = (int *) ((uintptr_t) high << 32 | low);

   A change that is wrong for any other memory must therefore also know that
   its pointer is whole.  All values start as whole, and lose that until
   nothing changes.  The result of a call never is, as the callee may have put
   it together.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/whole-pointers.h"

#include "core/dataflow.h"

/* Whether the operands of INSN from FIRST on are all WHOLE.  */

static bool
all_whole_p (const struct gx_insn *insn, gx_id first, const bool *whole)
{
  for (gx_id k = first; k < insn->n_operands; k++)
    if (insn->operands[k] != GX_NONE && !whole[insn->operands[k]])
      return false;
  return true;
}

/* Whether the addition INSN of FN has a base that is WHOLE.  Among integers
   either operand may be the base, but no constant is.  */

static bool
whole_sum_p (const struct gx_function *fn, const struct gx_insn *insn,
             const bool *whole)
{
  for (gx_id k = 0; k < insn->n_operands; k++)
    {
      const struct gx_insn *term = &fn->insns.at[insn->operands[k]];
      if (term->op != GX_OP_CONST
          && (whole[insn->operands[k]] || term->flags & GX_INSN_POINTER))
        return whole[insn->operands[k]];
    }
  return false;
}

/* Whether INSN of FN is whole, given which values still count as WHOLE.  */

static bool
stays_whole_p (const struct gx_function *fn, const struct gx_insn *insn,
               const bool *whole)
{
  switch (insn->op)
    {
    case GX_OP_ADDRESS:
    case GX_OP_CONST:
      return true;
    case GX_OP_PARAM:
    case GX_OP_LOAD:
      return insn->flags & GX_INSN_WIDE;
    case GX_OP_PHI:
    case GX_OP_COPY:
      return all_whole_p (insn, 0, whole);
    case GX_OP_SELECT:
      return all_whole_p (insn, 1, whole);
    case GX_OP_UNWRAPPED:
    case GX_OP_SUB:
      return whole[insn->operands[0]];
    case GX_OP_ADD:
      return whole_sum_p (fn, insn, whole);
    case GX_OP_PURE:
      return insn->n_operands == 0
                 ? insn->bits == 64
                 : insn->n_operands == 1 && insn->flags & GX_INSN_POINTER
                       && all_whole_p (insn, 0, whole);
    default:
      return false;
    }
}

const bool *
gx_find_whole_pointers (struct gx_arena *arena, const struct gx_function *fn)
{
  struct gx_arena scratch = { 0 };
  struct gx_graph uses = gx_make_use_graph (&scratch, fn);
  struct gx_queue queue = gx_make_queue (&scratch, fn->insns.count);
  bool *whole = GX_NEW (arena, bool, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      whole[id] = true;
      gx_enqueue (&queue, id);
    }
  while (queue.count)
    {
      gx_id id = gx_dequeue (&queue);
      if (!whole[id] || stays_whole_p (fn, &fn->insns.at[id], whole))
        continue;
      whole[id] = false;
      GX_FOR_GROUP (use, uses.out, id)
        gx_enqueue (&queue, uses.to[use]);
    }
  gx_arena_release (&scratch);
  return whole;
}
