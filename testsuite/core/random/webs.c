/* Random functions on vectors: a loop, with code before and after it.  Half
   are for a device whose vector registers have four elements.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "webs.h"

#include "dice.h"

struct maker
{
  struct gx_vector_function *fn;
  struct dice dice;
  gx_id block, epoch;
  int32_t count; /* Of the elements in most vectors.  */
  bool tidy;     /* Whether all elements have one size.  */
  gx_id_vec names, locals;
};

static gx_id
add_value (struct maker *m, enum gx_vector_kind kind, struct gx_shape shape)
{
  struct gx_vector value = { .kind = kind,
                             .shape = shape,
                             .since = m->fn->ops.count,
                             .in_memory = shape.count != 0 };
  return gx_add_vector (m->fn, value);
}

static struct gx_shape
shape_of (const struct maker *m, gx_id value)
{
  return m->fn->values.at[value].shape;
}

/* Each size has two types of element.  */

static struct gx_shape
random_shape (struct maker *m, int32_t count)
{
  int size = m->tidy ? 2 : roll (&m->dice, 4);
  return (struct gx_shape){ size * 2 + chance (&m->dice, 20), 8 << size,
                            count };
}

static gx_id
add_op (struct maker *m, struct gx_vector_op op)
{
  op.block = m->block;
  op.epoch = m->epoch;
  m->epoch += op.code == GX_VECTOR_STORE;
  gx_add_vector_op (m->fn, op);
  if (op.result != GX_NONE
      && m->fn->values.at[op.result].kind == GX_VECTOR_NAME)
    GX_PUSH (&m->fn->arena, m->names, op.result);
  return op.result;
}

static gx_id
define (struct maker *m, enum gx_vector_code code, struct gx_shape shape,
        gx_id n_operands, const struct gx_span *operands)
{
  gx_id result
      = add_value (m, shape.count ? GX_VECTOR_NAME : GX_VECTOR_KEPT, shape);
  return add_op (m, (struct gx_vector_op){ .code = code,
                                           .result = result,
                                           .operands = operands,
                                           .n_operands = n_operands });
}

static struct gx_span
fresh (struct maker *m, enum gx_vector_kind kind, struct gx_shape shape)
{
  return gx_whole (m->fn, add_value (m, kind, shape));
}

/* Mostly a name that has SHAPE, and a recent one.  */

static struct gx_span
operand (struct maker *m, struct gx_shape shape)
{
  for (gx_id i = m->names.count; i--;)
    {
      struct gx_shape other = shape_of (m, m->names.at[i]);
      if (other.element == shape.element && other.count == shape.count
          && chance (&m->dice, 50))
        return gx_whole (m->fn, m->names.at[i]);
    }
  if (shape.element == GX_TRUTH || chance (&m->dice, 30))
    return fresh (m, GX_VECTOR_CONSTANT + roll (&m->dice, 3), shape);
  return shape.count && chance (&m->dice, 70)
             ? gx_whole (m->fn, define (m, GX_VECTOR_LOAD, shape, 0, NULL))
             : fresh (m, GX_VECTOR_GIVEN, shape);
}

/* BITS bits of VALUE, mostly aligned to their size.  */

static struct gx_span
some_bits (struct maker *m, gx_id value, int64_t bits)
{
  struct gx_span span = gx_whole (m->fn, value);
  int step = m->tidy || chance (&m->dice, 80) ? (int) bits : 8;
  span.offset
      = (int64_t) step * roll (&m->dice, (int) (span.bits - bits) / step + 1);
  span.bits = bits;
  return span;
}

/* A scalar or a vector that is no larger than VALUE.  */

static struct gx_shape
piece_of (struct maker *m, gx_id value)
{
  struct gx_shape whole = shape_of (m, value);
  struct gx_shape shape = random_shape (m, 0);
  if (shape.bits > gx_shape_bits (whole) || chance (&m->dice, 30))
    return whole;
  int32_t most = (int32_t) gx_shape_bits (whole) / shape.bits;
  if (most >= 4 && chance (&m->dice, 30))
    shape.count = most >> roll (&m->dice, 2);
  return shape;
}

static void
add_read (struct maker *m, gx_id value)
{
  struct gx_shape shape = piece_of (m, value);
  struct gx_span span = some_bits (m, value, gx_shape_bits (shape));
  define (m, GX_VECTOR_GATHER, shape, 1, &span);
}

static void
add_write (struct maker *m, gx_id local, struct gx_shape shape)
{
  struct gx_span source = operand (m, shape);
  int64_t offset = some_bits (m, local, source.bits).offset;
  add_op (m, (struct gx_vector_op){ .code = GX_VECTOR_GATHER,
                                    .result = local,
                                    .offset = offset,
                                    .operands = &source,
                                    .n_operands = 1 });
}

static void
add_shuffle (struct maker *m, struct gx_shape shape)
{
  struct gx_span spans[GX_MAX_CHOICES];
  gx_id source = operand (m, shape).value;
  for (int32_t i = 0; i < shape.count; i++)
    spans[i]
        = chance (&m->dice, 20)
              ? operand (m, (struct gx_shape){ shape.element, shape.bits, 0 })
              : some_bits (m, source, shape.bits);
  define (m, GX_VECTOR_GATHER, shape, shape.count, spans);
}

static void
add_indexed (struct maker *m, gx_id local)
{
  struct gx_shape element = shape_of (m, local);
  element.count = 0;
  struct gx_span spans[3] = { gx_whole (m->fn, local) };
  spans[1] = fresh (m, GX_VECTOR_GIVEN, element);
  spans[2] = fresh (m, GX_VECTOR_GIVEN, element);
  if (chance (&m->dice, 50))
    define (m, GX_VECTOR_PICK, element, 2, spans);
  else
    add_op (m, (struct gx_vector_op){ .code = GX_VECTOR_PLACE,
                                      .result = local,
                                      .operands = spans,
                                      .n_operands = 3 });
}

/* A map to conditions compares; any other adds.  */

static void
add_elementwise (struct maker *m, struct gx_shape shape)
{
  struct gx_shape truth = { GX_TRUTH, 1, shape.count };
  enum gx_vector_code code = GX_VECTOR_MAP + roll (&m->dice, 6);
  code = code > GX_VECTOR_SELECT ? GX_VECTOR_MAP : code;
  struct gx_shape result = chance (&m->dice, 35) ? truth : shape;
  gx_id count = code == GX_VECTOR_NOT ? 1 : code == GX_VECTOR_SELECT ? 3 : 2;
  struct gx_span spans[3];
  for (gx_id k = 0; k < count; k++)
    spans[k] = operand (m, code == GX_VECTOR_MAP            ? shape
                           : code == GX_VECTOR_SELECT && !k ? truth
                                                            : result);
  if (code == GX_VECTOR_SELECT && chance (&m->dice, 60))
    {
      spans[1] = fresh (m, GX_VECTOR_ONES, result);
      spans[2] = fresh (m, GX_VECTOR_ZEROS, result);
    }
  define (m, code, result, count, spans);
}

static void
add_output (struct maker *m, struct gx_shape shape)
{
  struct gx_span span = operand (m, shape);
  bool store = chance (&m->dice, 80);
  gx_id result = store ? GX_NONE : add_value (m, GX_VECTOR_KEPT, shape);
  add_op (m, (struct gx_vector_op){ .code = store ? GX_VECTOR_STORE
                                                  : GX_VECTOR_GATHER,
                                    .result = result,
                                    .operands = &span,
                                    .n_operands = 1 });
}

static void
add_statement (struct maker *m)
{
  gx_id local = m->locals.at[roll (&m->dice, m->locals.count)];
  struct gx_shape shape = shape_of (m, local);
  int choice = roll (&m->dice, 20);
  if (choice < 2)
    add_read (m, local);
  else if (choice < 4)
    add_read (m, operand (m, shape).value);
  else if (choice < 7)
    add_write (m, local, piece_of (m, local));
  else if (choice < 8)
    add_shuffle (m, shape);
  else if (choice < 9 && !m->tidy)
    add_indexed (m, local);
  else if (choice < 11)
    add_output (m, shape);
  else
    add_elementwise (m, shape);
}

static void
fill_block (struct maker *m)
{
  for (int count = 2 + roll (&m->dice, 20); count--;)
    add_statement (m);
}

static void
start_block (struct maker *m, gx_id block)
{
  gx_add_vector_edge (m->fn, m->block, block);
  m->block = block;
  m->epoch++;
}

/* The operand on the back edge is known only at the end.  */

static void
add_loop (struct maker *m, struct gx_shape shape)
{
  struct gx_span spans[2] = { operand (m, shape) };
  start_block (m, LOOP);
  gx_id phi = m->fn->ops.count;
  define (m, GX_VECTOR_PHI, shape, 2, spans);
  fill_block (m);
  struct gx_span *operands = GX_NEW (&m->fn->arena, struct gx_span, 2);
  operands[0] = spans[0];
  operands[1] = operand (m, shape);
  operands[0].block = BEFORE_LOOP;
  operands[1].block = LOOP;
  m->fn->ops.at[phi].operands = operands;
  gx_add_vector_edge (m->fn, LOOP, LOOP);
}

void
make_vector_function (struct gx_vector_function *fn, uint64_t seed)
{
  struct maker m = { .fn = fn, .dice = make_dice (seed) };
  fn->n_blocks = N_BLOCKS;
  fn->lanes = seed % 2 ? 4 : 0;
  m.count = 2 << roll (&m.dice, 4);
  m.tidy = chance (&m.dice, 30);
  for (int i = 0; i < 2; i++)
    {
      struct gx_shape shape = random_shape (&m, m.count);
      gx_id local = add_value (&m, GX_VECTOR_LOCAL, shape);
      GX_PUSH (&fn->arena, m.locals, local);
      add_write (&m, local, shape);
    }
  fill_block (&m);
  add_loop (&m, shape_of (&m, m.locals.at[0]));
  start_block (&m, AFTER_LOOP);
  fill_block (&m);
  add_output (&m, shape_of (&m, m.locals.at[0]));
}
