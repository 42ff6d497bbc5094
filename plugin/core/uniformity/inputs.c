/* Summarise a function for its callers: find the parameters on which its
   result, its outputs and the final state of memory depend.

   Sets of parameters flow forward along the same edges as facts, gates
   included, so sync dependence counts.  transfer.c applies the summary at each
   call, which keeps f (n) uniform though another site calls f (lane).

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* The nodes are the values, and then the gates.  */
struct tracker
{
  const struct gx_model *model;
  gx_id n_values;
  struct gx_inputs *inputs;
  struct gx_queue changed;
};

/* Add the parameters MORE to those on which NODE depends.  */

static void
reach (struct tracker *t, gx_id node, struct gx_inputs more)
{
  if (node < t->n_values)
    {
      const struct gx_insn *insn = gx_insn (t->model, node);
      /* An address keeps its own axes whatever the instruction drops.  */
      if (insn->drops & GX_LANE && !(insn->flags & GX_INSN_WIDE))
        more.on_lanes = 0;
    }
  struct gx_inputs old = t->inputs[node], *now = &t->inputs[node];
  now->on_lanes |= more.on_lanes;
  now->elsewhere |= more.elsewhere;
  now->loads_address |= more.loads_address;
  if (now->on_lanes != old.on_lanes || now->elsewhere != old.elsewhere
      || now->loads_address != old.loads_address)
    gx_enqueue (&t->changed, node);
}

/* Give instruction ID the inputs that it has regardless of its operands.  */

static void
seed (struct tracker *t, gx_id id)
{
  const struct gx_insn *insn = gx_insn (t->model, id);
  struct gx_inputs inputs = { 0 };
  if (insn->op == GX_OP_PARAM)
    inputs.on_lanes = inputs.elsewhere = gx_input_bit (insn->imm);
  else if (insn->op == GX_OP_CALL)
    inputs.loads_address
        = gx_outcome_of (t->model, insn)->inputs.loads_address;
  else if (insn->flags & GX_INSN_READS_STATE && insn->op != GX_OP_EFFECT)
    inputs.loads_address = insn->flags & GX_INSN_WIDE;
  reach (t, id, inputs);
}

static bool
used_by_p (const struct gx_model *model, gx_id value, gx_id user)
{
  const struct gx_insn *insn = gx_insn (model, user);
  if (insn->op == GX_OP_PHI)
    return true;
  for (gx_id i = 0; i < insn->n_operands; i++)
    if (insn->operands[i] == value && gx_depends_p (model, insn, i))
      return true;
  return false;
}

/* Propagate the set of NODE to its successors in the dependence graph.  */

static void
pass_on (struct tracker *t, gx_id node)
{
  const struct gx_model *model = t->model;
  struct gx_inputs inputs = t->inputs[node];
  if (node >= t->n_values)
    {
      GX_FOR_GROUP (link, model->gate_links, node - t->n_values)
        {
          gx_id to = model->gates.to.at[link];
          reach (t, to < 0 ? ~to : t->n_values + to, inputs);
        }
      return;
    }

  const struct gx_insn *insn = gx_insn (model, node);
  if (insn->op == GX_OP_BRANCH)
    reach (t, t->n_values + insn->block, inputs);
  uint64_t state_bit = gx_input_bit (gx_n_inputs (model) - 1);
  GX_FOR_GROUP (user, model->users, node)
    {
      /* A load takes from the state only its axes, and the addresses that it
         holds if it can yield one.  */
      struct gx_inputs passed = inputs;
      if (insn->flags & GX_INSN_STATE
          && !(gx_insn (model, user)->flags & (GX_INSN_WIDE | GX_INSN_STATE))
          && gx_insn (model, user)->op == GX_OP_LOAD)
        passed = (struct gx_inputs){ state_bit, state_bit, false };
      if (used_by_p (model, node, user))
        reach (t, user, passed);
    }
}

const struct gx_inputs *
gx_find_inputs (struct gx_arena *scratch, const struct gx_model *model)
{
  struct tracker t = { .model = model, .n_values = model->fn.insns.count };
  gx_id n_nodes = t.n_values + model->gates.count;
  t.inputs = GX_NEW (scratch, struct gx_inputs, n_nodes);
  t.changed = gx_make_queue (scratch, n_nodes);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      seed (&t, id);
  while (t.changed.count)
    pass_on (&t, gx_dequeue (&t.changed));
  return t.inputs;
}
