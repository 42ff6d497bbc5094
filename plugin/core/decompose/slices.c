/* Read and write ranges of bits, wherever the cuts between parts lie.

   The result of an operation is a sequence of slices, each some bits of a
   step.  A part that one whole step covers is that step, so most reads and
   writes cost nothing.  A smaller access becomes an extract or an insert, and
   a part that several slices cover is assembled from them.

   Within a block the parts of a local are tracked like SSA names.  Only the
   first read and the last write of each access its variable, which GCC later
   puts into SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

gx_id
gx_add_step (struct gx_planner *p, enum gx_step_code code,
             struct gx_shape shape, gx_id n_operands, const gx_id *operands)
{
  struct gx_arena *arena = &p->plan->arena;
  struct gx_web_step step = { .code = code,
                              .shape = shape,
                              .operands = gx_new_ids (arena, n_operands),
                              .n_operands = n_operands,
                              .origin = p->op,
                              .at = GX_NONE,
                              .part = GX_NONE };
  for (gx_id k = 0; operands && k < n_operands; k++)
    step.operands[k] = operands[k];
  GX_PUSH (arena, p->ranks, 0);
  GX_PUSH (arena, p->follows, GX_NONE);
  return GX_PUSH (arena, p->plan->steps, step);
}

/* A step with an offset, and with OPERAND unless that is GX_NONE.  */

gx_id
gx_add_step_at (struct gx_planner *p, enum gx_step_code code,
                struct gx_shape shape, gx_id operand, int64_t offset)
{
  gx_id step = gx_add_step (p, code, shape, operand != GX_NONE, &operand);
  gx_step_at (p, step)->offset = (int32_t) offset;
  return step;
}

/* Whether all bits of STEP are alike, so that it can take any shape.  */

static bool
filler_p (const struct gx_web_step *step)
{
  return gx_leaf_p (step) && step->code != GX_STEP_GIVEN;
}

gx_id
gx_cast (struct gx_planner *p, gx_id step, struct gx_shape shape)
{
  if (gx_same_shape_p (gx_step_at (p, step)->shape, shape))
    return step;
  if (gx_step_at (p, step)->code == GX_STEP_CAST)
    step = gx_step_at (p, step)->operands[0];
  const struct gx_web_step *from = gx_step_at (p, step);
  if (gx_same_shape_p (from->shape, shape))
    return step;
  if (filler_p (from))
    return gx_add_step (p, from->code, shape, 0, NULL);
  return gx_add_step (p, GX_STEP_CAST, shape, 1, &step);
}

static gx_id
add_step_for (struct gx_planner *p, enum gx_step_code code, gx_id part,
              gx_id operand)
{
  gx_id step
      = gx_add_step_at (p, code, p->plan->parts.at[part].shape, operand, 0);
  gx_step_at (p, step)->part = part;
  return step;
}

/* Record that STEP is now the content of PART.  */

static void
hold (struct gx_planner *p, gx_id part, gx_id step)
{
  p->parts[part].step = step;
  GX_PUSH (&p->plan->arena, p->holdings, ((struct gx_holding){ part, step }));
}

/* The state of PART of a local, in the current block.  */

static struct gx_part_state *
local_state (struct gx_planner *p, gx_id part)
{
  gx_id block = p->fn->ops.at[p->op].block;
  if (p->parts[part].block != block)
    p->parts[part]
        = (struct gx_part_state){ GX_NONE, block, GX_NONE, GX_NONE };
  return &p->parts[part];
}

gx_id
gx_read_part (struct gx_planner *p, gx_id part)
{
  static const enum gx_step_code leaves[]
      = { [GX_VECTOR_GIVEN] = GX_STEP_GIVEN,
          [GX_VECTOR_CONSTANT] = GX_STEP_GIVEN,
          [GX_VECTOR_ZEROS] = GX_STEP_ZEROS,
          [GX_VECTOR_ONES] = GX_STEP_ONES,
          [GX_VECTOR_UNDEFINED] = GX_STEP_UNDEFINED };
  enum gx_vector_kind kind
      = gx_vector_at (p, p->plan->parts.at[part].value)->kind;
  struct gx_part_state *state
      = kind == GX_VECTOR_LOCAL ? local_state (p, part) : &p->parts[part];
  if (state->step == GX_NONE && kind == GX_VECTOR_LOCAL)
    hold (p, part, state->get = add_step_for (p, GX_STEP_GET, part, GX_NONE));
  else if (state->step == GX_NONE)
    hold (p, part, add_step_for (p, leaves[kind], part, GX_NONE));
  return state->step;
}

/* Make STEP the content of PART.  An earlier SET of it in this block loses its
   part, and so becomes dead.  */

static void
write_part (struct gx_planner *p, gx_id part, gx_id step)
{
  gx_id value = p->plan->parts.at[part].value;
  gx_id rank = part - p->values[value].first_part;
  p->ranks.at[step] = rank;
  if (gx_vector_at (p, value)->kind == GX_VECTOR_LOCAL)
    {
      struct gx_part_state *state = local_state (p, part);
      if (state->set != GX_NONE)
        gx_step_at (p, state->set)->part = GX_NONE;
      state->set = add_step_for (p, GX_STEP_SET, part, step);
      p->follows.at[state->set] = state->get;
      p->ranks.at[state->set] = rank;
    }
  hold (p, part, step);
}

static void
push_slice (struct gx_planner *p, gx_slices *slices, gx_id step,
            int64_t offset, int64_t bits)
{
  struct gx_slice slice = { step, (int32_t) offset, (int32_t) bits };
  GX_PUSH (&p->plan->arena, *slices, slice);
}

void
gx_push_step (struct gx_planner *p, gx_slices *slices, gx_id step)
{
  push_slice (p, slices, step, 0, gx_shape_bits (gx_step_at (p, step)->shape));
}

void
gx_push_span (struct gx_planner *p, gx_slices *slices, struct gx_span span)
{
  for (gx_id id = gx_part_at (p, span.value, span.offset); span.bits; id++)
    {
      const struct gx_part *part = &p->plan->parts.at[id];
      int64_t offset = span.offset - part->offset;
      int64_t bits = gx_shape_bits (part->shape) - offset;
      bits = bits < span.bits ? bits : span.bits;
      push_slice (p, slices, gx_read_part (p, id), offset, bits);
      span.offset += bits;
      span.bits -= bits;
    }
}

/* SLICE, which is at most one element of a vector, as a scalar.  */

static gx_id
extract (struct gx_planner *p, struct gx_slice slice)
{
  struct gx_web_step from = *gx_step_at (p, slice.step);
  if (!from.shape.count && slice.bits == from.shape.bits)
    return slice.step;
  struct gx_shape shape = from.shape.count ? gx_element_shape (from.shape)
                                           : gx_raw_shape (slice.bits);
  if (filler_p (&from))
    return gx_add_step (p, from.code, shape, 0, NULL);
  if (from.code == GX_STEP_BUILD)
    return from.operands[slice.offset / shape.bits];
  if (!from.shape.count)
    slice.step = gx_cast (p, slice.step, gx_raw_shape (from.shape.bits));
  return gx_add_step_at (p, GX_STEP_EXTRACT, shape, slice.step, slice.offset);
}

/* Return the step of BITS bits that has the longest of SLICES already in
   position, so that the rest can be inserted into it; or GX_NONE.  */

static gx_id
find_base (const struct gx_planner *p, gx_slices slices, int64_t bits)
{
  gx_id base = GX_NONE;
  int32_t position = 0, most = 0;
  for (gx_id i = 0; i < slices.count; position += slices.at[i++].bits)
    {
      struct gx_slice slice = slices.at[i];
      const struct gx_web_step *step = gx_step_at (p, slice.step);
      if (slice.offset == position && gx_shape_bits (step->shape) == bits
          && slice.bits > most
          && (slice.bits == bits || step->code != GX_STEP_UNDEFINED))
        base = slice.step, most = slice.bits;
    }
  return base;
}

static gx_id
insert (struct gx_planner *p, gx_id into, gx_id piece, int32_t offset)
{
  struct gx_web_step whole = *gx_step_at (p, into);
  if (gx_step_at (p, piece)->code == GX_STEP_UNDEFINED)
    return into;
  piece = gx_cast (p, piece,
                   whole.shape.count
                       ? gx_element_shape (whole.shape)
                       : gx_raw_shape (gx_step_at (p, piece)->shape.bits));
  gx_id step = gx_add_step (p, GX_STEP_INSERT, whole.shape, 2,
                            (gx_id[]){ into, piece });
  gx_step_at (p, step)->offset = offset;
  return step;
}

/* SLICES, with each cut into pieces of at most BITS bits.  */

static gx_slices
chop (struct gx_planner *p, gx_slices slices, int32_t bits)
{
  gx_slices pieces = { 0 };
  for (gx_id i = 0; i < slices.count; i++)
    for (int32_t done = 0; done < slices.at[i].bits; done += bits)
      push_slice (p, &pieces, slices.at[i].step, slices.at[i].offset + done,
                  slices.at[i].bits < bits ? slices.at[i].bits : bits);
  return pieces;
}

static gx_id
build (struct gx_planner *p, gx_slices elements, struct gx_shape shape)
{
  gx_id *steps = gx_spare_ids (&p->plan->arena, elements.count);
  for (gx_id i = 0; i < elements.count; i++)
    steps[i]
        = gx_cast (p, extract (p, elements.at[i]), gx_element_shape (shape));
  return gx_add_step (p, GX_STEP_BUILD, shape, elements.count, steps);
}

/* One step of SHAPE with the bits of SLICES.  */

static gx_id
compose (struct gx_planner *p, gx_slices slices, struct gx_shape shape)
{
  gx_id base = find_base (p, slices, gx_shape_bits (shape));
  if (slices.count == 1 && base != GX_NONE)
    return gx_cast (p, base, shape);
  if (slices.count == 1 && !shape.count)
    return gx_cast (p, extract (p, slices.at[0]), shape);
  slices = chop (p, slices, shape.bits);
  if (shape.count && base == GX_NONE)
    return build (p, slices, shape);

  struct gx_shape work = shape.count ? shape : gx_raw_shape (shape.bits);
  gx_id step = base == GX_NONE ? gx_add_step (p, GX_STEP_ZEROS, work, 0, NULL)
                               : gx_cast (p, base, work);
  int32_t position = 0;
  for (gx_id i = 0; i < slices.count; position += slices.at[i++].bits)
    if (slices.at[i].step != base || slices.at[i].offset != position)
      step = insert (p, step, extract (p, slices.at[i]), position);
  return gx_cast (p, step, shape);
}

gx_id
gx_fetch (struct gx_planner *p, gx_id value, int64_t offset,
          struct gx_shape shape)
{
  gx_id part = gx_part_at (p, value, offset);
  if (p->plan->parts.at[part].offset == offset
      && gx_same_shape_p (p->plan->parts.at[part].shape, shape))
    return gx_read_part (p, part);
  gx_slices slices = { 0 };
  gx_push_span (
      p, &slices,
      (struct gx_span){ value, GX_NONE, offset, gx_shape_bits (shape) });
  return compose (p, slices, shape);
}

/* Move up to BITS bits from the front of FROM to the end of TO.  Return how
   many were lacking.  */

static int64_t
take (struct gx_planner *p, gx_slices *from, gx_slices *to, int64_t bits)
{
  while (bits && from->count)
    {
      struct gx_slice *front = from->at;
      int32_t taken = front->bits < bits ? front->bits : (int32_t) bits;
      push_slice (p, to, front->step, front->offset, taken);
      front->offset += taken;
      front->bits -= taken;
      bits -= taken;
      if (!front->bits)
        from->at++, from->count--;
    }
  return bits;
}

/* Add the step that reassembles VALUE from its parts, for other code.  */

static void
deliver (struct gx_planner *p, gx_id value)
{
  const struct gx_vector_state *state = &p->values[value];
  gx_id step = gx_add_step (p, GX_STEP_DELIVER, gx_vector_at (p, value)->shape,
                            state->n_parts, NULL);
  for (gx_id k = 0; k < state->n_parts; k++)
    gx_step_at (p, step)->operands[k] = p->parts[state->first_part + k].step;
}

/* A part of a local that is only partly written keeps its other bits.  */

void
gx_define (struct gx_planner *p, gx_slices slices)
{
  const struct gx_vector_op *op = &p->fn->ops.at[p->op];
  gx_slices row = { 0 };
  for (gx_id id = gx_part_at (p, op->result, op->offset); slices.count; id++)
    {
      const struct gx_part *part = &p->plan->parts.at[id];
      int64_t bits = gx_shape_bits (part->shape);
      int64_t head = op->offset > part->offset ? op->offset - part->offset : 0;
      row.count = 0;
      if (head)
        push_slice (p, &row, gx_read_part (p, id), 0, head);
      int64_t tail = take (p, &slices, &row, bits - head);
      if (tail)
        push_slice (p, &row, gx_read_part (p, id), bits - tail, tail);
      write_part (p, id, compose (p, row, part->shape));
    }
  if (gx_vector_at (p, op->result)->kind == GX_VECTOR_KEPT)
    deliver (p, op->result);
}
