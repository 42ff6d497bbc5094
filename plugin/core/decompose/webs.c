/* Collect a function's vector operations, and group them into webs.

   A web is a connected component of the graph that links each operation's
   result with its operands, found by union-find.  So each web can be rewritten
   or left alone independently of the others.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

#include <string.h>

gx_id
gx_add_vector (struct gx_vector_function *fn, struct gx_vector value)
{
  return GX_PUSH (&fn->arena, fn->values, value);
}

gx_id
gx_add_vector_op (struct gx_vector_function *fn, struct gx_vector_op op)
{
  struct gx_span *copy = GX_NEW (&fn->arena, struct gx_span, op.n_operands);
  if (op.n_operands)
    memcpy (copy, op.operands, (size_t) op.n_operands * sizeof *copy);
  op.operands = copy;
  return GX_PUSH (&fn->arena, fn->ops, op);
}

void
gx_add_vector_edge (struct gx_vector_function *fn, gx_id from, gx_id to)
{
  GX_PUSH (&fn->arena, fn->edge_from, from);
  GX_PUSH (&fn->arena, fn->edge_to, to);
}

struct gx_span
gx_whole (const struct gx_vector_function *fn, gx_id value)
{
  return (struct gx_span){ value, GX_NONE, 0,
                           gx_shape_bits (fn->values.at[value].shape) };
}

static gx_id
some_value (const struct gx_vector_op *op)
{
  return op->result != GX_NONE ? op->result : op->operands[0].value;
}

static gx_id *
link_values (struct gx_vector_function *fn)
{
  gx_id *links = gx_new_ids (&fn->arena, fn->values.count);
  for (gx_id i = 0; i < fn->ops.count; i++)
    {
      const struct gx_vector_op *op = &fn->ops.at[i];
      for (gx_id k = 0; k < op->n_operands; k++)
        {
          gx_id a = gx_find (links, some_value (op));
          gx_id b = gx_find (links, op->operands[k].value);
          if (a != b)
            links[a] = b;
        }
    }
  return links;
}

/* Webs are numbered in the order of their first operations.  */

struct gx_planner *
gx_find_webs (struct gx_vector_function *fn)
{
  struct gx_arena *arena = &fn->arena;
  struct gx_planner *p = GX_NEW (arena, struct gx_planner, 1);
  gx_id *links = link_values (fn);
  gx_id *of_value = gx_new_ids (arena, fn->values.count);
  gx_id *of_op = gx_spare_ids (arena, fn->ops.count);
  for (gx_id i = 0; i < fn->ops.count; i++)
    {
      gx_id leader = gx_find (links, some_value (&fn->ops.at[i]));
      if (of_value[leader] == GX_NONE)
        of_value[leader] = p->n_webs++;
      of_op[i] = of_value[leader];
    }
  for (gx_id value = 0; value < fn->values.count; value++)
    of_value[value] = of_value[gx_find (links, value)];

  p->fn = fn;
  p->web_values = gx_group_by (arena, p->n_webs, of_value, fn->values.count);
  p->web_ops = gx_group_by (arena, p->n_webs, of_op, fn->ops.count);
  p->flow = gx_make_graph (arena, fn->n_blocks, fn->edge_from.count,
                           fn->edge_from.at, fn->edge_to.at);
  p->values = GX_NEW (arena, struct gx_vector_state, fn->values.count);
  p->alike = gx_new_ids (arena, fn->values.count);
  p->blocks = GX_NEW (arena, struct gx_block_state, fn->n_blocks);
  p->held = GX_NEW (arena, int64_t, fn->ops.count);
  return p;
}

gx_id
gx_count_webs (const struct gx_planner *planner)
{
  return planner->n_webs;
}

static enum gx_refusal
check_span (const struct gx_planner *p, struct gx_span span)
{
  const struct gx_vector *value = gx_vector_at (p, span.value);
  if (value->shape.count > GX_MAX_ELEMENTS)
    return GX_REFUSED_TOO_WIDE;
  if (span.offset < 0
      || span.offset > gx_shape_bits (value->shape) - span.bits)
    return GX_REFUSED_OUT_OF_BOUNDS;
  if (value->shape.element == GX_TRUTH
      && (value->kind == GX_VECTOR_GIVEN || value->kind == GX_VECTOR_KEPT))
    return GX_REFUSED_WHOLE_MASK;
  return GX_NOT_REFUSED;
}

static int64_t
bits_of_operands (const struct gx_vector_op *op, gx_id count)
{
  int64_t bits = 0;
  for (gx_id k = 0; k < count; k++)
    bits += op->operands[k].bits;
  return bits;
}

static struct gx_span
written_span (const struct gx_planner *p, const struct gx_vector_op *op)
{
  struct gx_span span = gx_whole (p->fn, op->result);
  span.offset = op->offset;
  if (op->code == GX_VECTOR_GATHER)
    span.bits = bits_of_operands (op, op->n_operands);
  else if (op->code == GX_VECTOR_PLACE)
    span.bits = op->operands[0].bits;
  return span;
}

/* The number of elements among which a variable index in OP chooses.  */

static int64_t
choices (const struct gx_planner *p, const struct gx_vector_op *op)
{
  if (op->code == GX_VECTOR_PLACE)
    return op->operands[0].bits / op->operands[1].bits;
  if (op->code == GX_VECTOR_PICK)
    return bits_of_operands (op, op->n_operands - 1)
           / gx_vector_at (p, op->result)->shape.bits;
  return 0;
}

static enum gx_refusal
check_op (const struct gx_planner *p, const struct gx_vector_op *op)
{
  enum gx_refusal refusal = op->refusal;
  if (!refusal && op->result != GX_NONE)
    refusal = check_span (p, written_span (p, op));
  for (gx_id k = 0; k < op->n_operands && !refusal; k++)
    refusal = check_span (p, op->operands[k]);
  if (!refusal && choices (p, op) > GX_MAX_CHOICES)
    refusal = GX_REFUSED_VARIABLE_INDEX;
  return refusal;
}

void
gx_check_web (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  for (gx_id i = 0; i < plan->n_ops && !plan->record.refusal; i++)
    {
      plan->record.refusal = check_op (p, &p->fn->ops.at[plan->ops[i]]);
      if (plan->record.refusal)
        plan->culprit = plan->ops[i];
    }
}
