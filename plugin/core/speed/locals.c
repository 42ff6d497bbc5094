/* Find why each local variable stays in memory.

   Registers have no addresses, so GCC keeps in the frame whatever is indexed
   by a variable or handed to a function by reference.  One pass in reverse
   postorder gives each value the object that it points into, and says what
   its offset is made of.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/locals.h"

#include "core/speed/slopes.h"

struct pointer
{
  gx_id object;
  enum gx_pin offset;
  bool seen;
};

struct finder
{
  const struct gx_function *fn;
  const struct gx_flow *flow;
  const struct gx_function_work *work;
  struct pointer *values;
  struct gx_local *locals;
  gx_id *filler; /* By object: the block that first writes it, or GX_NONE.  */
};

/* Return the object that the value ID points into, and what makes its offset
   variable.  */

static struct pointer
describe (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  struct pointer result = { GX_NONE, GX_PIN_NONE, true };
  if (insn->op == GX_OP_ADDRESS)
    result.object = (gx_id) insn->imm;
  else if (insn->op == GX_OP_PHI)
    result.offset
        = gx_counter_step (f->fn, f->flow, id) ? GX_PIN_COUNTER : GX_PIN_DATA;
  else if (insn->op != GX_OP_CONST && insn->op != GX_OP_ADD
           && insn->op != GX_OP_SUB && insn->op != GX_OP_MUL
           && !gx_conversion_p (insn))
    return (struct pointer){ GX_NONE, GX_PIN_DATA, true };

  gx_id count = gx_conversion_p (insn) ? 1 : insn->n_operands;
  for (gx_id k = 0; k < count; k++)
    if (insn->operands[k] != GX_NONE && f->values[insn->operands[k]].seen)
      {
        struct pointer part = f->values[insn->operands[k]];
        if (part.offset > result.offset)
          result.offset = part.offset;
        if (part.object != GX_NONE && insn->op != GX_OP_MUL
            && !(insn->op == GX_OP_SUB && k))
          result.object = part.object;
      }
  return result;
}

static int64_t
runs_of (const struct finder *f, gx_id insn)
{
  return gx_block_runs (f->work, f->flow, f->fn->insns.at[insn].block);
}

/* Note that instruction ID accesses ADDRESS, or passes it on if CALL.  */

static void
note_use (struct finder *f, gx_id id, gx_id address, bool call)
{
  struct pointer pointer = f->values[address];
  if (!pointer.seen || pointer.object == GX_NONE)
    return;
  struct gx_local *local = &f->locals[pointer.object];
  enum gx_pin pin = call ? GX_PIN_CALL : pointer.offset;
  local->uses += runs_of (f, id);
  if (pin > local->pin
      || (pin && pin == local->pin
          && runs_of (f, id) > runs_of (f, local->insn)))
    {
      local->pin = pin;
      local->insn = id;
    }
}

/* Whether VALUE of FN is a constant, or is loaded from one.  */

static bool
literal_p (const struct gx_function *fn, gx_id value)
{
  const struct gx_insn *insn = &fn->insns.at[value];
  if (insn->op == GX_OP_LOAD && insn->flags & GX_INSN_CONSTANT)
    insn = &fn->insns.at[insn->operands[0]];
  return insn->op == GX_OP_CONST
         || (insn->op == GX_OP_PURE && !insn->n_operands);
}

/* Note what INSN, which may write through its operands, does to tables.  */

static void
note_writes (struct finder *f, const struct gx_insn *insn)
{
  for (gx_id k = 0; k < insn->n_operands; k++)
    {
      struct pointer pointer = insn->operands[k] == GX_NONE
                                   ? (struct pointer){ 0 }
                                   : f->values[insn->operands[k]];
      if (!pointer.seen || pointer.object == GX_NONE)
        continue;
      gx_id *filler = &f->filler[pointer.object];
      bool *table = &f->locals[pointer.object].table;
      *table = (*filler == GX_NONE || (*table && *filler == insn->block))
               && insn->op == GX_OP_STORE && k == 0 && !pointer.offset
               && literal_p (f->fn, insn->operands[1]);
      *filler = insn->block;
    }
}

static void
note_uses (struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  if (insn->op >= GX_OP_STORE && insn->op <= GX_OP_SPAWN
      && !(insn->flags & GX_INSN_CLOBBER))
    note_writes (f, insn);
  if (insn->note == GX_NONE || insn->flags & GX_INSN_UNLISTED)
    return;
  if (insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE)
    note_use (f, id, insn->operands[0], false);
  else if (insn->op == GX_OP_CALL)
    for (gx_id k = 0; k < insn->n_operands; k++)
      note_use (f, id, insn->operands[k], true);
}

struct gx_local *
gx_find_locals (struct gx_arena *arena, const struct gx_function *fn,
                const struct gx_flow *flow,
                const struct gx_function_work *work)
{
  struct finder f = { fn,
                      flow,
                      work,
                      GX_NEW (arena, struct pointer, fn->insns.count),
                      GX_NEW (arena, struct gx_local, fn->objects.count),
                      gx_new_ids (arena, fn->objects.count) };
  GX_FOR_BLOCKS (block, flow)
    GX_FOR_INSNS (id, fn, block)
      {
        f.values[id] = describe (&f, id);
        note_uses (&f, id);
      }
  return f.locals;
}
