/* The cost model: what a web takes in frame bytes, registers and predicates,
   before and after decomposition.

   A vector in memory looks free to SSA liveness, so the frame is counted
   apart.  Stock GCC splits the arithmetic on a vector that no register holds,
   but gives a slot to each one that is loaded, stored, merged by a PHI, kept
   in a local or exchanged with other code.

   Registers and predicates are the peak of a liveness analysis over a list of
   events, each of which defines or uses an item.  Before the change an item is
   a value; after it, a step or the variable of a part.  Each item is followed
   backwards from its uses, as in pressure/liveness.c, and adds its weight to
   the positions at which it is live.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

enum role
{
  DEFINES,
  USES,
  PHI_USES /* It is used by a PHI, at the end of the block.  */
};

struct event
{
  enum role role;
  gx_id block, position;
};

struct meter
{
  struct gx_planner *p;
  struct gx_arena *arena;
  GX_VEC (struct event) events;
  gx_id_vec items; /* By event.  */
  gx_id n_positions;
  int64_t placed;              /* The stamp of the blocks' positions.  */
  struct gx_web_cost *changes; /* By position.  */
  gx_id_vec live_out;          /* Blocks, for the current item.  */
};

static struct meter
start (struct gx_planner *p)
{
  struct meter m = { .p = p, .arena = &p->plan->arena, .placed = ++p->stamp };
  GX_RESERVE (m.arena, m.events, p->plan->n_ops);
  return m;
}

static void
next_position (struct meter *m, gx_id block)
{
  struct gx_block_state *state = &m->p->blocks[block];
  if (state->placed != m->placed)
    state->placed = m->placed, state->first = m->n_positions;
  state->end = ++m->n_positions;
}

static void
note (struct meter *m, enum role role, gx_id item, gx_id block)
{
  struct event event = { role, block, m->n_positions - 1 };
  GX_PUSH (m->arena, m->events, event);
  GX_PUSH (m->arena, m->items, item);
}

static void
mark_live_out (struct meter *m, gx_id block)
{
  if (m->p->blocks[block].live_out == m->p->stamp)
    return;
  m->p->blocks[block].live_out = m->p->stamp;
  GX_PUSH (m->arena, m->live_out, block);
}

/* The current item is used in BLOCK.  Unless BLOCK defines it, make it live in
   there, and live out of the predecessors.  */

static void
mark_needed (struct meter *m, gx_id block)
{
  struct gx_planner *p = m->p;
  struct gx_block_state *state = &p->blocks[block];
  if (state->defines == p->stamp || state->live_in == p->stamp)
    return;
  state->live_in = p->stamp;
  GX_FOR_GROUP (edge, p->flow.in, block)
    mark_live_out (m, p->flow.from[edge]);
}

/* List in M the blocks out of which ITEM is live.  */

static void
find_live_out (struct meter *m, const struct gx_groups *events, gx_id item)
{
  m->p->stamp++;
  m->live_out.count = 0;
  GX_FOR_GROUP (i, *events, item)
    {
      struct event event = m->events.at[i];
      if (event.role == DEFINES)
        m->p->blocks[event.block].defines = m->p->stamp;
      else if (event.role == USES)
        mark_needed (m, event.block);
      else
        mark_live_out (m, event.block);
    }
  for (gx_id i = 0; i < m->live_out.count; i++)
    mark_needed (m, m->live_out.at[i]);
}

/* Add WEIGHT at the positions from FROM up to TO.  */

static void
add_live_range (struct meter *m, gx_id from, gx_id to,
                struct gx_web_cost weight)
{
  m->changes[from].register_bytes += weight.register_bytes;
  m->changes[from].predicates += weight.predicates;
  m->changes[to].register_bytes -= weight.register_bytes;
  m->changes[to].predicates -= weight.predicates;
}

/* The position up to which the current item is accounted for in BLOCK.  */

static gx_id *
cursor (struct meter *m, gx_id block)
{
  struct gx_block_state *state = &m->p->blocks[block];
  if (state->mentions != m->p->stamp)
    state->mentions = m->p->stamp, state->cursor = state->first;
  return &state->cursor;
}

/* Add WEIGHT wherever ITEM is live.  EVENTS is grouped by item.  */

static void
weigh_item (struct meter *m, const struct gx_groups *events, gx_id item,
            struct gx_web_cost weight)
{
  find_live_out (m, events, item);
  GX_FOR_GROUP (i, *events, item)
    {
      struct event event = m->events.at[i];
      if (event.role == USES)
        add_live_range (m, *cursor (m, event.block), event.position, weight);
      if (event.role != PHI_USES)
        *cursor (m, event.block) = event.position;
    }
  for (gx_id i = 0; i < m->live_out.count; i++)
    {
      gx_id block = m->live_out.at[i];
      if (m->p->blocks[block].placed == m->placed)
        add_live_range (m, *cursor (m, block), m->p->blocks[block].end,
                        weight);
    }
}

/* Set the peaks in COST.  WEIGHTS is by item.  */

static void
find_peaks (struct meter *m, const struct gx_web_cost *weights, gx_id n_items,
            struct gx_web_cost *cost)
{
  struct gx_groups events
      = gx_group_by (m->arena, n_items, m->items.at, m->items.count);
  m->changes = GX_NEW (m->arena, struct gx_web_cost, m->n_positions + 1);
  for (gx_id item = 0; item < n_items; item++)
    weigh_item (m, &events, item, weights[item]);
  struct gx_web_cost level = { 0 };
  for (gx_id i = 0; i < m->n_positions; i++)
    {
      level.register_bytes += m->changes[i].register_bytes;
      level.predicates += m->changes[i].predicates;
      if (cost->register_bytes < level.register_bytes)
        cost->register_bytes = level.register_bytes;
      if (cost->predicates < level.predicates)
        cost->predicates = level.predicates;
    }
}

/* The cost of COUNT registers, each with one element of SHAPE.  */

static struct gx_web_cost
in_registers (struct gx_shape shape, int64_t count)
{
  int64_t bytes = shape.bits / 8;
  if (shape.element == GX_TRUTH)
    return (struct gx_web_cost){ .predicates = count };
  return (struct gx_web_cost){
    .register_bytes
    = count * (bytes < GX_REGISTER_BYTES ? GX_REGISTER_BYTES : bytes)
  };
}

static bool
whole_p (const struct gx_vector *value)
{
  return value->kind == GX_VECTOR_GIVEN || value->kind == GX_VECTOR_KEPT;
}

static void
mark_framed (struct gx_planner *p, gx_id id)
{
  const struct gx_vector *value = gx_vector_at (p, id);
  p->values[id].framed = value->in_memory && value->kind <= GX_VECTOR_GIVEN
                         && value->shape.element != GX_TRUTH;
}

/* Whether OP needs a slot for its operand SPAN.  A vector that is rebuilt for
   other code stands for its operand, so it is counted once.  Single elements
   can be read without a slot, but no other pieces.  */

static bool
needs_slot_p (const struct gx_planner *p, const struct gx_vector_op *op,
              struct gx_span add_live_range)
{
  if (op->code == GX_VECTOR_PHI || op->code == GX_VECTOR_STORE
      || op->code == GX_VECTOR_PICK)
    return true;
  const struct gx_vector *result = gx_vector_at (p, op->result);
  struct gx_shape source = gx_vector_at (p, add_live_range.value)->shape;
  bool element = add_live_range.bits == source.bits
                 && add_live_range.offset % source.bits == 0;
  bool alike = result->shape.bits == source.bits
               && result->shape.count == source.count;
  return result->kind == GX_VECTOR_LOCAL
         || (op->code == GX_VECTOR_GATHER && !element && !alike);
}

static void
find_framed (struct gx_planner *p)
{
  for (gx_id i = 0; i < p->plan->n_values; i++)
    if (gx_vector_at (p, p->plan->values[i])->kind != GX_VECTOR_NAME)
      mark_framed (p, p->plan->values[i]);
  GX_FOR_WEB_OPS (op, p)
    {
      if (op->code == GX_VECTOR_PHI || op->code == GX_VECTOR_LOAD)
        mark_framed (p, op->result);
      for (gx_id k = 0; k < op->n_operands; k++)
        if (needs_slot_p (p, op, op->operands[k]))
          mark_framed (p, op->operands[k].value);
    }
}

static struct gx_web_cost
weight_of_value (const struct gx_planner *p, gx_id id)
{
  const struct gx_vector *value = gx_vector_at (p, id);
  if (p->values[id].framed)
    return (struct gx_web_cost){ .frame_bytes
                                 = gx_shape_bits (value->shape) / 8 };
  if (value->kind > GX_VECTOR_LOCAL)
    return (struct gx_web_cost){ 0 };
  bool lanes = !value->in_memory && value->shape.count == p->fn->lanes;
  return in_registers (value->shape, lanes ? 1 : value->shape.count);
}

void
gx_measure_before (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  struct meter m = start (p);
  struct gx_web_cost *weights
      = GX_NEW (m.arena, struct gx_web_cost, plan->n_values);
  find_framed (p);
  for (gx_id i = 0; i < plan->n_values; i++)
    {
      p->values[plan->values[i]].index = i;
      weights[i] = weight_of_value (p, plan->values[i]);
      plan->record.before.frame_bytes += weights[i].frame_bytes;
    }
  GX_FOR_WEB_OPS (op, p)
    {
      bool phi = op->code == GX_VECTOR_PHI;
      next_position (&m, op->block);
      for (gx_id k = 0; k < op->n_operands; k++)
        if (gx_vector_at (p, op->operands[k].value)->kind <= GX_VECTOR_LOCAL)
          note (&m, phi ? PHI_USES : USES,
                p->values[op->operands[k].value].index,
                phi ? op->operands[k].block : op->block);
      if (op->result != GX_NONE)
        note (&m, DEFINES, p->values[op->result].index, op->block);
    }
  find_peaks (&m, weights, plan->n_values, &plan->record.before);
}

/* Return, by step, the item that holds its result.  A read of a variable in a
   block that does not write it needs no register of its own.  */

static const gx_id *
items_of_steps (const struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  gx_id *items = gx_spare_ids (&plan->arena, plan->steps.count);
  for (gx_id id = 0; id < plan->steps.count; id++)
    {
      const struct gx_web_step *step = &plan->steps.at[id];
      items[id]
          = step->code == GX_STEP_GET ? plan->steps.count + step->part : id;
      if (step->needed && p->follows.at[id] != GX_NONE)
        items[p->follows.at[id]] = p->follows.at[id];
    }
  return items;
}

static void
note_step (struct meter *m, const gx_id *items, gx_id id)
{
  const struct gx_web_step *step = gx_step_at (m->p, id);
  const struct gx_vector_op *op = &m->p->fn->ops.at[step->at];
  gx_id variable = m->p->plan->steps.count + step->part;
  bool phi = step->code == GX_STEP_PHI;
  next_position (m, op->block);
  for (gx_id k = 0; k < step->n_operands; k++)
    if (!gx_leaf_p (gx_step_at (m->p, step->operands[k])))
      note (m, phi ? PHI_USES : USES, items[step->operands[k]],
            phi ? op->operands[k].block : op->block);
  if (step->code == GX_STEP_GET)
    note (m, USES, variable, op->block);
  if (items[id] == id)
    note (m, DEFINES, step->code == GX_STEP_SET ? variable : id, op->block);
}

void
gx_measure_after (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  struct meter m = start (p);
  gx_id n_steps = plan->steps.count, n_items = n_steps + plan->parts.count;
  struct gx_web_cost *weights = GX_NEW (m.arena, struct gx_web_cost, n_items);
  for (gx_id i = 0; i < n_items; i++)
    weights[i] = in_registers (i < n_steps ? plan->steps.at[i].shape
                                           : plan->parts.at[i - n_steps].shape,
                               1);
  const gx_id *items = items_of_steps (p);
  for (gx_id i = 0; i < plan->order.count; i++)
    note_step (&m, items, plan->order.at[i]);
  find_peaks (&m, weights, n_items, &plan->record.after);
  for (gx_id i = 0; i < plan->n_values; i++)
    if (whole_p (gx_vector_at (p, plan->values[i])))
      plan->record.after.frame_bytes
          += weight_of_value (p, plan->values[i]).frame_bytes;
}
