/* Queries on a solved model.  uniformity.h documents them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

const struct gx_model *
gx_model_of (const struct gx_uniformity *uniformity, gx_id function)
{
  const struct gx_model *model = &uniformity->models[function];
  return model->fn.blocks.count ? model : NULL;
}

const struct gx_flow *
gx_model_flow (const struct gx_model *model)
{
  return &model->flow;
}

bool
gx_called_p (const struct gx_model *model)
{
  return model->called;
}

bool
gx_coarse_p (const struct gx_model *model)
{
  return model->coarse;
}

bool
gx_answered_p (const struct gx_model *model, gx_id insn)
{
  return gx_reachable_p (&model->flow, gx_insn (model, insn)->block);
}

gx_axes
gx_active_axes (const struct gx_model *model, gx_id insn)
{
  return model->context.active | model->forked[insn];
}

/* Turn FACT, of a value of BITS bits at instruction AT, into an answer.  Below
   64 bits a stride must be exact in READING, a GX_EXACT flag.  */

static struct gx_variation
variation_of (const struct gx_model *model, gx_id at, struct gx_fact fact,
              unsigned bits, unsigned reading)
{
  gx_axes own = fact.own & (gx_axes) ~gx_insn (model, at)->drops;
  fact = gx_fact_drop (gx_fact_add (fact, own),
                       GX_ALL_AXES & ~gx_active_axes (model, at));
  if (bits < 64 && !(fact.exact & reading))
    fact = gx_fact_add (fact, GX_LANE);
  return (struct gx_variation){ fact.axes, (enum gx_stride) fact.stride,
                                fact.step };
}

struct gx_variation
gx_value_variation (const struct gx_model *model, gx_id insn)
{
  return variation_of (model, insn, model->facts[insn],
                       gx_insn (model, insn)->bits, GX_EXACT_SIGNED);
}

struct gx_variation
gx_use_variation (const struct gx_model *model, gx_id id, gx_id operand)
{
  const struct gx_insn *insn = gx_insn (model, id);
  gx_id value = insn->operands[operand];
  struct gx_fact fact = gx_read (model, model->context.active, id, value);
  unsigned reading = GX_EXACT_SIGNED;
  if (insn->op == GX_OP_PROBE && !(insn->flags & GX_INSN_INTEGER))
    fact = gx_fact_mix (fact, fact);
  else if (insn->op == GX_OP_PROBE && !(insn->flags & GX_INSN_SIGNED))
    reading = GX_EXACT_UNSIGNED;
  return variation_of (model, id, fact, gx_insn (model, value)->bits, reading);
}

gx_axes
gx_use_exit_axes (const struct gx_model *model, gx_id id, gx_id operand)
{
  gx_id value = gx_insn (model, id)->operands[operand];
  if (value == GX_NONE || gx_insn (model, value)->op != GX_OP_LEAVE)
    return 0;
  gx_id inside = gx_insn (model, value)->operands[0];
  return gx_use_variation (model, id, operand).axes
         & (gx_axes) ~gx_value_variation (model, inside).axes;
}

gx_axes
gx_exit_axes (const struct gx_model *model, gx_id edge)
{
  gx_id gate = model->gates.exit[edge];
  return gate == GX_NONE ? 0 : model->gate_axes[gate];
}

gx_axes
gx_control_axes (const struct gx_model *model, gx_id block)
{
  gx_axes active = model->context.active;
  return (model->control[block] & (active | model->block_forked[block]))
         | (model->context.control & active);
}

const gx_id *
gx_deciding_branches (struct gx_arena *arena, const struct gx_model *model)
{
  gx_id *of_value = gx_new_ids (arena, model->fn.insns.count);
  gx_id *of_gate = gx_new_ids (arena, model->gates.count);
  struct gx_queue queue = gx_make_queue (arena, model->gates.count);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      if (gx_insn (model, id)->op == GX_OP_BRANCH
          && model->gate_axes[block] & GX_LANE)
        {
          of_gate[block] = id;
          gx_enqueue (&queue, block);
        }
  while (queue.count)
    {
      gx_id gate = gx_dequeue (&queue);
      GX_FOR_GROUP (link, model->gate_links, gate)
        {
          gx_id to = model->gates.to.at[link];
          gx_id *branch = to < 0 ? &of_value[~to] : &of_gate[to];
          if (*branch != GX_NONE)
            continue;
          *branch = of_gate[gate];
          if (to >= 0)
            gx_enqueue (&queue, to);
        }
    }
  return of_value;
}

/* Set BIT in MARKS for BLOCK and all that reach it without passing TOP.  */

static void
mark_ancestors (const struct gx_flow *flow, struct gx_queue *queue,
                uint8_t *marks, uint8_t bit, gx_id block, gx_id top)
{
  marks[block] |= bit;
  for (gx_enqueue (queue, block); queue->count;)
    if ((block = gx_dequeue (queue)) != top)
      GX_FOR_GROUP (edge, flow->graph.in, block)
        if (!(marks[flow->graph.from[edge]] & bit))
          {
            marks[flow->graph.from[edge]] |= bit;
            gx_enqueue (queue, flow->graph.from[edge]);
          }
}

/* If one copy dominates the other they are successive iterations.  Otherwise
   any branch that leads
   to both can send threads to either.  */

gx_axes
gx_split_axes (const struct gx_model *model, gx_id a, gx_id b)
{
  const struct gx_flow *flow = &model->flow;
  gx_id top = gx_tree_common (&flow->dominators, a, b);
  if (top == a || top == b)
    return 0;

  struct gx_arena scratch = { 0 };
  struct gx_queue queue = gx_make_queue (&scratch, flow->graph.n_nodes);
  uint8_t *marks = GX_NEW (&scratch, uint8_t, flow->graph.n_nodes);
  mark_ancestors (flow, &queue, marks, 1, a, top);
  mark_ancestors (flow, &queue, marks, 2, b, top);
  gx_axes axes = 0;
  GX_FOR_BLOCKS (block, flow)
    if (marks[block] == 3 && gx_group_size (&flow->graph.out, block) > 1)
      axes |= model->gate_axes[block];
  gx_arena_release (&scratch);
  return axes;
}
