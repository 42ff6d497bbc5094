/* Lower each vector operation to steps on parts.

   Steps are made for every part, live or not; needs.c and schedule.c then
   prune and order them.  Each comes after its operands, except a PHI, whose
   operands are filled in last.  A variable index becomes a tree of selects.  A
   "grain" is the unit of arithmetic: one element, or one vector register.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

static struct gx_shape
shape_of (const struct gx_planner *p, gx_id value)
{
  return gx_vector_at (p, value)->shape;
}

/* Grain number I of SPAN; or SPAN itself, if it is a scalar.  */

static gx_id
fetch_grain (struct gx_planner *p, struct gx_span span, int64_t i)
{
  struct gx_shape whole = shape_of (p, span.value);
  struct gx_shape shape = gx_grain_shape (p, whole);
  return gx_fetch (p, span.value, whole.count ? i * gx_shape_bits (shape) : 0,
                   shape);
}

/* Return the step of SHAPE that does the elementwise OP on grain number I.  */

static gx_id
lower_grain (struct gx_planner *p, const struct gx_vector_op *op,
             struct gx_shape shape, int64_t i)
{
  gx_id x[3] = { GX_NONE, GX_NONE, GX_NONE };
  for (gx_id k = 0; k < op->n_operands; k++)
    x[k] = fetch_grain (p, op->operands[k], i);
  if (op->code == GX_VECTOR_MAP)
    return gx_add_step (p, GX_STEP_MAP, shape, op->n_operands, x);

  for (gx_id k = op->code == GX_VECTOR_SELECT; k < op->n_operands; k++)
    x[k] = gx_cast (p, x[k], shape);
  switch (op->code)
    {
    case GX_VECTOR_AND:
      return gx_logic (p, GX_STEP_AND, x[0], x[1]);
    case GX_VECTOR_IOR:
      return gx_logic (p, GX_STEP_IOR, x[0], x[1]);
    case GX_VECTOR_XOR:
      return gx_logic (p, GX_STEP_XOR, x[0], x[1]);
    case GX_VECTOR_NOT:
      return gx_invert (p, x[0]);
    default:
      return gx_select (p, x[0], x[1], x[2]);
    }
}

static void
lower_elementwise (struct gx_planner *p, const struct gx_vector_op *op,
                   gx_slices *result)
{
  struct gx_shape whole = shape_of (p, op->result);
  struct gx_shape shape = gx_grain_shape (p, whole);
  for (int64_t i = 0; i < gx_shape_bits (whole) / gx_shape_bits (shape); i++)
    gx_push_step (p, result, lower_grain (p, op, shape, i));
}

/* A load, a store or a PHI has one step for each part of VALUE.  */

static void
lower_by_part (struct gx_planner *p, enum gx_step_code code, gx_id value,
               gx_slices *result)
{
  for (gx_id k = 0; k < p->values[value].n_parts; k++)
    {
      gx_id id = p->values[value].first_part + k;
      struct gx_part part = p->plan->parts.at[id];
      gx_id step
          = code == GX_STEP_PHI
                ? gx_add_step (p, code, part.shape,
                               p->fn->ops.at[p->op].n_operands, NULL)
                : gx_add_step_at (p, code, part.shape,
                                  code == GX_STEP_STORE ? gx_read_part (p, id)
                                                        : GX_NONE,
                                  part.offset);
      gx_push_step (p, result, step);
    }
}

/* Return element number INDEX of the COUNT in CHOICES.  Each bit of the index
   halves them, which takes fewer conditions than a chain of equalities.  */

static gx_id
choose (struct gx_planner *p, const gx_id *choices, gx_id count, gx_id index)
{
  const struct gx_shape truth = { GX_TRUTH, 1, 0 };
  gx_id left[GX_MAX_CHOICES] = { 0 };
  for (gx_id i = 0; i < count; i++)
    left[i] = choices[i];
  for (gx_id bit = 1; bit < count; bit *= 2)
    {
      gx_id set = gx_add_step_at (p, GX_STEP_HAS_BIT, truth, index, bit);
      for (gx_id i = 0; i + bit < count; i += 2 * bit)
        left[i] = gx_select (p, set, left[i + bit], left[i]);
    }
  return left[0];
}

static void
lower_pick (struct gx_planner *p, const struct gx_vector_op *op,
            gx_slices *result)
{
  struct gx_shape shape = gx_element_shape (shape_of (p, op->result));
  gx_id choices[GX_MAX_CHOICES], count = 0;
  for (gx_id k = 0; k < op->n_operands - 1; k++)
    for (int64_t at = 0; at < op->operands[k].bits; at += shape.bits)
      choices[count++] = gx_fetch (p, op->operands[k].value,
                                   op->operands[k].offset + at, shape);
  struct gx_span indices = op->operands[op->n_operands - 1];
  struct gx_shape index = gx_element_shape (shape_of (p, indices.value));
  for (int64_t at = 0; at < indices.bits; at += index.bits)
    gx_push_step (
        p, result,
        choose (p, choices, count, gx_fetch (p, indices.value, at, index)));
}

static void
lower_place (struct gx_planner *p, const struct gx_vector_op *op,
             gx_slices *result)
{
  const struct gx_shape truth = { GX_TRUTH, 1, 0 };
  struct gx_span old = op->operands[0];
  struct gx_shape shape = shape_of (p, op->operands[1].value);
  gx_id element = fetch_grain (p, op->operands[1], 0);
  gx_id index = fetch_grain (p, op->operands[2], 0);
  for (int64_t i = 0; i < old.bits / shape.bits; i++)
    {
      gx_id here = gx_add_step_at (p, GX_STEP_EQUALS, truth, index, i);
      gx_id before
          = gx_fetch (p, old.value, old.offset + i * shape.bits, shape);
      gx_push_step (p, result, gx_select (p, here, element, before));
    }
}

static void
lower_op (struct gx_planner *p, const struct gx_vector_op *op,
          gx_slices *result)
{
  switch (op->code)
    {
    case GX_VECTOR_PHI:
      lower_by_part (p, GX_STEP_PHI, op->result, result);
      break;
    case GX_VECTOR_LOAD:
      lower_by_part (p, GX_STEP_LOAD, op->result, result);
      break;
    case GX_VECTOR_STORE:
      lower_by_part (p, GX_STEP_STORE, op->operands[0].value, result);
      break;
    case GX_VECTOR_GATHER:
      for (gx_id k = 0; k < op->n_operands; k++)
        gx_push_span (p, result, op->operands[k]);
      break;
    case GX_VECTOR_PICK:
      lower_pick (p, op, result);
      break;
    case GX_VECTOR_PLACE:
      lower_place (p, op, result);
      break;
    default:
      lower_elementwise (p, op, result);
    }
}

/* The operands of a PHI are cut like its result, and have its type.  */

static void
fill_phis (struct gx_planner *p, const struct gx_vector_op *op)
{
  const struct gx_vector_state *result = &p->values[op->result];
  for (gx_id i = 0; i < result->n_parts; i++)
    for (gx_id k = 0; k < op->n_operands; k++)
      {
        gx_id step = gx_read_part (
            p, p->values[op->operands[k].value].first_part + i);
        gx_step_at (p, p->parts[result->first_part + i].step)->operands[k]
            = step;
      }
}

void
gx_lower (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  plan->steps.count = p->ranks.count = p->follows.count = 0;
  GX_RESERVE (&plan->arena, p->holdings, plan->parts.count);
  p->holdings.count = 0;
  p->parts = GX_NEW (&plan->arena, struct gx_part_state, plan->parts.count);
  for (gx_id i = 0; i < plan->parts.count; i++)
    p->parts[i] = (struct gx_part_state){ GX_NONE, GX_NONE, GX_NONE, GX_NONE };

  gx_slices result = { 0 };
  for (gx_id i = 0; i < plan->n_ops; i++)
    {
      p->op = plan->ops[i];
      const struct gx_vector_op *op = &p->fn->ops.at[p->op];
      result.count = 0;
      lower_op (p, op, &result);
      if (op->result != GX_NONE)
        gx_define (p, result);
    }
  GX_FOR_WEB_OPS (op, p)
    if (op->code == GX_VECTOR_PHI)
      fill_phis (p, op);
}
