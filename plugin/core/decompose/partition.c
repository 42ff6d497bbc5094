/* Cut the values of a web into parts.

   A vector starts with one part for each register: an element, or on a device
   with vector registers as many as one holds.  Values whose bits pass from
   one to the other in place, as through a PHI, are cut alike.  Then parts are
   merged so that no scalar access crosses a boundary:

       eight bytes              | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
       with an int read at 4    | 0 | 1 | 2 | 3 |       4       |

   Only an access that is aligned to its size, and fits a register, merges.
   Such ranges nest, so merging never cascades into a part that no register
   holds.  Any other access is pieced together from the parts that it meets.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

struct gx_shape
gx_grain_shape (const struct gx_planner *p, struct gx_shape shape)
{
  shape.count = p->grain && shape.count >= p->grain ? p->grain : 0;
  return shape;
}

/* Give the values A and B the same cuts, if their shapes allow it.  */

static void
cut_alike (struct gx_planner *p, gx_id a, gx_id b)
{
  const struct gx_vector *x = gx_vector_at (p, a), *y = gx_vector_at (p, b);
  if (x->kind == GX_VECTOR_KEPT || x->shape.bits != y->shape.bits
      || x->shape.count != y->shape.count)
    return;
  a = gx_find (p->alike, a);
  b = gx_find (p->alike, b);
  if (a != b)
    p->alike[a] = b;
}

static void
link_op (struct gx_planner *p, const struct gx_vector_op *op)
{
  int64_t position = op->offset;
  for (gx_id k = 0; k < op->n_operands; k++)
    {
      struct gx_span span = op->operands[k];
      if (op->code == GX_VECTOR_PHI
          || (op->code == GX_VECTOR_GATHER && span.offset == position))
        cut_alike (p, op->result, span.value);
      position += span.bits;
    }
}

static int32_t *
widths_of (struct gx_planner *p, gx_id value)
{
  struct gx_vector_state *leader = &p->values[gx_find (p->alike, value)];
  if (!leader->widths)
    leader->widths = GX_NEW (&p->plan->arena, int32_t,
                             gx_vector_at (p, value)->shape.count + 1);
  return leader->widths;
}

/* Make BITS bits of VALUE, from OFFSET on, one part if they qualify.  */

static void
merge (struct gx_planner *p, gx_id value, int64_t offset, int64_t bits)
{
  const struct gx_vector *vector = gx_vector_at (p, value);
  int32_t element = vector->shape.bits;
  if (vector->kind == GX_VECTOR_KEPT || bits <= element
      || bits > GX_MAX_PART_BITS || bits & (bits - 1) || offset % bits)
    return;
  int32_t *widths = widths_of (p, value);
  for (int64_t i = offset / element; i < (offset + bits) / element; i++)
    if (widths[i] < bits)
      widths[i] = (int32_t) bits;
}

/* Merge parts for the scalars that the gather OP reads or writes.  */

static void
merge_accesses (struct gx_planner *p, const struct gx_vector_op *op)
{
  int64_t position = op->offset;
  for (gx_id k = 0; k < op->n_operands; k++)
    {
      struct gx_span span = op->operands[k];
      if (!gx_vector_at (p, op->result)->shape.count)
        merge (p, span.value, span.offset, span.bits);
      else if (!gx_vector_at (p, span.value)->shape.count)
        merge (p, op->result, position, span.bits);
      position += span.bits;
    }
}

/* Append the parts of VALUE to the plan.  */

static void
cut (struct gx_planner *p, gx_id value)
{
  struct gx_web_plan *plan = p->plan;
  struct gx_shape whole = gx_vector_at (p, value)->shape;
  const int32_t *widths = widths_of (p, value);
  p->values[value].first_part = plan->parts.count;
  for (int32_t offset = 0; offset < gx_shape_bits (whole);)
    {
      int32_t width = widths[offset / whole.bits];
      struct gx_part part = { .value = value,
                              .offset = offset,
                              .shape = width ? gx_raw_shape (width)
                                             : gx_grain_shape (p, whole) };
      GX_PUSH (&plan->arena, plan->parts, part);
      offset += (int32_t) gx_shape_bits (part.shape);
    }
  p->values[value].n_parts = plan->parts.count - p->values[value].first_part;
}

void
gx_partition (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  plan->parts.count = 0;
  for (gx_id i = 0; i < plan->n_values; i++)
    p->values[plan->values[i]].widths = NULL;
  GX_FOR_WEB_OPS (op, p)
    link_op (p, op);
  GX_FOR_WEB_OPS (op, p)
    if (op->code == GX_VECTOR_GATHER)
      merge_accesses (p, op);
  for (gx_id i = 0; i < plan->n_values; i++)
    cut (p, plan->values[i]);
}

gx_id
gx_part_at (const struct gx_planner *p, gx_id value, int64_t offset)
{
  gx_id low = p->values[value].first_part;
  gx_id high = low + p->values[value].n_parts;
  while (high - low > 1)
    {
      gx_id middle = low + (high - low) / 2;
      if (p->plan->parts.at[middle].offset <= offset)
        low = middle;
      else
        high = middle;
    }
  return low;
}
