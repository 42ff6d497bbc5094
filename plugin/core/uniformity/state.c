/* Model all untraced memory as one SSA variable, like GCC's virtual operand.

   In a program without races, threads that load from one address get one
   value.  There are two exceptions, and the state of memory records both.
   After taking a lock, each thread may see a different value.  And a loaded
   value may be the address of thread-private storage, if one was stored.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

struct threader
{
  struct gx_variables *variables;
  struct gx_model *model;
  const struct gx_pointers *pointers;
  gx_id state;
};

static void
read_state (const struct threader *t, gx_id insn)
{
  gx_read_variable (t->variables, t->state, insn);
  gx_insn (t->model, insn)->flags |= GX_INSN_READS_STATE;
}

static void
update_state (const struct threader *t, gx_id insn)
{
  read_state (t, insn);
  gx_write_variable (t->variables, t->state, insn);
  gx_insn (t->model, insn)->flags |= GX_INSN_STATE;
}

/* Insert after AFTER an EFFECT on the state, by COUNT operands of INSN from
   number FIRST on.  Return it.  */

static gx_id
add_effect (const struct threader *t, gx_id insn, gx_id after,
            enum gx_effect effect, gx_id first, gx_id count)
{
  const struct gx_insn cause = *gx_insn (t->model, insn);
  gx_derive (t->model, cause.block, &after, GX_OP_EFFECT, count,
             count ? cause.operands + first : NULL);
  struct gx_insn *added = gx_insn (t->model, after);
  added->imm = effect;
  added->note = cause.note;
  added->adds = cause.flags & GX_INSN_ACQUIRES ? t->model->unit->lock_axes : 0;
  update_state (t, after);
  return after;
}

/* Update the state after the store, atomic or unknown call ID, if that may
   take a lock or store an address.  Return the last instruction.  */

static gx_id
thread_write (const struct threader *t, gx_id id)
{
  const struct gx_insn *insn = gx_insn (t->model, id);
  gx_id first = insn->op != GX_OP_EXTERN, count = insn->n_operands - first;
  bool matters = insn->flags & GX_INSN_ACQUIRES;
  for (gx_id i = first; i < insn->n_operands; i++)
    {
      const struct gx_insn *value = gx_insn (t->model, insn->operands[i]);
      matters |= (value->flags & GX_INSN_WIDE) && value->op != GX_OP_CONST;
    }

  gx_id root = first ? gx_root_of (t->pointers, insn->operands[0]) : GX_NONE;
  bool own = first ? root != GX_NONE && root < t->pointers->n_objects
                         && !t->pointers->roots[root].mixed
                   : !(insn->flags & GX_INSN_RETAINS);
  if (insn->op != GX_OP_STORE)
    read_state (t, id);
  if (!matters)
    return id;
  return add_effect (t, id, id, own ? GX_EFFECT_STORE_OWN : GX_EFFECT_STORE,
                     first, count);
}

/* Let the call ID, which follows PREVIOUS, read the state.  An instruction has
   one result, so add a copy of the call for the new state, and return it.  */

static gx_id
thread_call (const struct threader *t, gx_id id, gx_id previous)
{
  const struct gx_insn call = *gx_insn (t->model, id);
  if (call.op == GX_OP_SPAWN)
    add_effect (t, id, previous, GX_EFFECT_TEAM_SIZE, 1, 1);
  read_state (t, id);
  if (call.flags & GX_INSN_OUTPUT)
    return id;

  gx_id twin = id;
  gx_derive (t->model, call.block, &twin, GX_OP_CALL, call.n_operands,
             call.operands);
  gx_insn (t->model, twin)->imm = call.imm;
  gx_insn (t->model, twin)->note = call.note;
  update_state (t, twin);
  return twin;
}

static void
thread_load (const struct threader *t, gx_id id)
{
  struct gx_insn *load = gx_insn (t->model, id);
  if (load->flags & (GX_INSN_TRACED | GX_INSN_CONSTANT))
    return;

  /* The callee works out what this may yield from the address's own axes, as
     it may run on more axes than its caller.  */
  if (!(load->flags & GX_INSN_HOISTED))
    read_state (t, id);
  else if (!(load->flags & GX_INSN_PROMOTED))
    load->op = GX_OP_PURE;
}

static void
thread_return (const struct threader *t, gx_id id, gx_id previous)
{
  struct gx_model *model = t->model;
  const struct gx_insn insn = *gx_insn (model, id);
  if (insn.n_operands)
    model->result = gx_derive (model, insn.block, &previous, GX_OP_COPY, 1,
                               insn.operands);
  model->final_state
      = gx_derive (model, insn.block, &previous, GX_OP_EFFECT, 0, NULL);
  update_state (t, model->final_state);
}

/* Thread instruction ID.  Return the last of the instructions that it has
   become.  */

static gx_id
thread_insn (const struct threader *t, gx_id id, gx_id previous)
{
  const struct gx_insn *insn = gx_insn (t->model, id);
  switch (insn->op)
    {
    case GX_OP_LOAD:
      thread_load (t, id);
      return id;
    case GX_OP_STORE:
    case GX_OP_ATOMIC:
    case GX_OP_EXTERN:
      return insn->flags & (GX_INSN_TRACED | GX_INSN_CLOBBER)
                 ? id
                 : thread_write (t, id);
    case GX_OP_CALL:
    case GX_OP_SPAWN:
      return thread_call (t, id, previous);
    case GX_OP_EFFECT:
      update_state (t, id);
      return id;
    case GX_OP_RETURN:
      thread_return (t, id, previous);
      return id;
    default:
      return id;
    }
}

void
gx_thread_state (struct gx_variables *variables,
                 const struct gx_pointers *pointers)
{
  struct gx_model *model = variables->model;
  gx_id initial = GX_NONE;
  gx_derive (model, GX_ENTRY_BLOCK, &initial, GX_OP_PARAM, 0, NULL);
  gx_insn (model, initial)->imm = gx_n_inputs (model) - 1;
  gx_insn (model, initial)->flags |= GX_INSN_STATE;
  struct threader t
      = { variables, model, pointers, gx_add_variable (variables, initial) };

  model->result = model->final_state = GX_NONE;
  GX_FOR_BLOCKS (block, &model->flow)
    for (gx_id id = model->fn.blocks.at[block].first, previous = GX_NONE;
         id != GX_NONE; id = gx_insn (model, previous)->next)
      previous = thread_insn (&t, id, previous);
}
