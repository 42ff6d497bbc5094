/* Propagate facts through one function to a fixed point.

   The solver is sparse and optimistic, like GCC's SSA propagator.  All facts
   start at the bottom of the lattice.

   1. Propagate data dependences from the instructions that have no operands,
      until every value has a fact.
   2. Let divergent branches open their gates, and go on propagating.

   A fact can rise only a few times, and each rise visits each use once.  A PHI
   takes in just the operand that changed.  So the time is linear.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

#include <string.h>

struct solver
{
  struct gx_model *model;
  const struct gx_context *context;
  struct gx_arena scratch;
  struct gx_queue changed;
  gx_id *stack; /* Of gates.  */
  bool seeded;  /* Every value has a fact, so gates can add to it.  */
};

static gx_axes
all_axes (struct gx_fact fact)
{
  return fact.axes | fact.own | fact.own_in_own;
}

/* The operand of ID that explains why it varies on AXIS, or GX_NONE.  */

static gx_id
varying_operand (const struct solver *s, gx_id id, gx_axes axis)
{
  const struct gx_insn *insn = gx_insn (s->model, id);
  gx_id address = GX_NONE;
  for (gx_id i = insn->flags & GX_INSN_BOUNDED ? 2 : 0;
       !(insn->adds & axis) && i < insn->n_operands; i++)
    if (gx_depends_p (s->model, insn, i))
      {
        gx_id value = insn->operands[i];
        struct gx_fact fact
            = gx_read (s->model, s->context->active, id, value);
        if (fact.axes & axis)
          return value;
        if (all_axes (fact) & axis && address == GX_NONE)
          address = value;
      }
  return address;
}

/* Join FACT into the fact of ID.  Record FROM as the cause on each new axis;
   if FROM is GX_NONE, look for the cause among the operands.  */

static void
raise_fact (struct solver *s, gx_id id, struct gx_fact fact, gx_id from)
{
  struct gx_model *model = s->model;
  struct gx_fact old = model->facts[id];
  fact = gx_fact_join (old, fact);
  if (gx_fact_equal_p (old, fact))
    return;
  model->facts[id] = fact;
  gx_enqueue (&s->changed, id);

  gx_axes fresh = all_axes (fact) & (gx_axes) ~all_axes (old);
  for (int axis = 0; fresh >> axis; axis++)
    if (fresh >> axis & 1)
      {
        gx_id cause = from != GX_NONE
                          ? from
                          : varying_operand (s, id, (gx_axes) (1 << axis));
        if (cause != GX_NONE && !(all_axes (model->facts[cause]) >> axis & 1))
          cause = GX_NONE;
        model->causes[id][axis] = (struct gx_cause){
          cause, cause == GX_NONE ? id : model->causes[cause][axis].root
        };
      }
}

/* Make the value ID vary on AXES because of BRANCH.  */

static void
force (struct solver *s, gx_id id, gx_axes axes, gx_id branch)
{
  struct gx_fact fact = gx_fact_add (s->model->facts[id], axes);
  raise_fact (s, id, gx_finish_fact (s->model, s->context->active, id, fact),
              branch);
}

/* Propagate the divergence of BRANCH on AXES through GATE and all it
   feeds.  */

static void
open_gate (struct solver *s, gx_id gate, gx_axes axes, gx_id branch)
{
  struct gx_model *model = s->model;
  gx_id depth = 0;
  if ((model->gate_axes[gate] & axes) == axes)
    return;
  model->gate_axes[gate] |= axes;
  s->stack[depth++] = gate;
  while (depth > 0)
    {
      gate = s->stack[--depth];
      GX_FOR_GROUP (link, model->gate_links, gate)
        {
          gx_id to = model->gates.to.at[link];
          if (to < 0)
            force (s, ~to, axes, branch);
          else if ((model->gate_axes[to] & axes) != axes)
            {
              model->gate_axes[to] |= axes;
              s->stack[depth++] = to;
            }
        }
    }
}

static void
update (struct solver *s, gx_id id)
{
  raise_fact (s, id, gx_transfer (s->model, s->context, id), GX_NONE);
}

/* The fact of VALUE has risen.  Update its users, and its gate if it is a
   branch.  */

static void
propagate (struct solver *s, gx_id value)
{
  struct gx_model *model = s->model;
  gx_axes active = s->context->active;
  const struct gx_insn *insn = gx_insn (model, value);
  if (insn->op == GX_OP_BRANCH && s->seeded)
    open_gate (s, insn->block, model->facts[value].axes, value);
  GX_FOR_GROUP (user, model->users, value)
    {
      if (gx_insn (model, user)->op != GX_OP_PHI)
        update (s, user);
      else
        raise_fact (s, user,
                    gx_finish_fact (model, active, user,
                                    gx_read (model, active, user, value)),
                    value);
    }
}

static void
run_worklist (struct solver *s)
{
  while (s->changed.count)
    propagate (s, gx_dequeue (&s->changed));
}

void
gx_solve (struct gx_model *model, const struct gx_context *context)
{
  gx_id n_insns = model->fn.insns.count;
  struct solver s = { .model = model, .context = context };
  s.changed = gx_make_queue (&s.scratch, n_insns);
  s.stack = gx_spare_ids (&s.scratch, model->gates.count);
  memset (model->facts, 0, (size_t) n_insns * sizeof *model->facts);
  memset (model->gate_axes, 0, (size_t) model->gates.count);

  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      if (gx_insn (model, id)->n_operands == 0)
        {
          update (&s, id);
          run_worklist (&s);
        }
  s.seeded = true;
  GX_FOR_BLOCKS (block, &model->flow)
    {
      gx_id last = model->fn.blocks.at[block].last;
      if (last != GX_NONE && gx_insn (model, last)->op == GX_OP_BRANCH)
        propagate (&s, last);
      run_worklist (&s);
    }
  gx_arena_release (&s.scratch);
}
