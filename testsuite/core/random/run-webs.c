/* Run a function on vectors one bit at a time, by its operations or by the
   steps that replace them.

   What is given depends on the value, and an access's address on the
   operation.  Memory is small, so that accesses overlap.  A step that runs
   before its operand finds junk.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "webs.h"

#include "dice.h"

#include <string.h>

enum
{
  ROUNDS = 3
};

struct bits
{
  bool at[MOST_VECTOR_BITS];
};

struct plan_state
{
  struct bits *steps, *variables;
};

struct machine
{
  struct gx_arena arena;
  const struct gx_vector_function *fn;
  struct bits *values;
  bool memory[2 * MOST_VECTOR_BITS];
  gx_id edge; /* The operand of a PHI that is taken.  */
  uint64_t kept;
};

static void
copy (bool *to, const bool *from, int64_t bits)
{
  memmove (to, from, (size_t) bits);
}

static uint64_t
number (const bool *from, int32_t bits)
{
  uint64_t value = 0;
  for (int32_t i = 0; i < bits; i++)
    value |= (uint64_t) from[i] << i;
  return value;
}

static void
fill (bool *to, int64_t bits, uint64_t seed)
{
  for (int64_t i = 0; i < bits; i++)
    to[i] = hash (seed, (uint64_t) i / 64) >> i % 64 & 1;
}

static bool *
memory_of (struct machine *m, gx_id op)
{
  return m->memory + hash ((uint64_t) op, 1) % 16 * 64;
}

static void
keep (struct machine *m, const bool *from, int64_t bits)
{
  for (int64_t i = 0; i < bits; i++)
    m->kept = hash (m->kept, from[i]);
}

/* X are the operands, whose last has elements of BITS bits.  */

static struct bits
elementwise (enum gx_vector_code code, struct gx_shape shape,
             const bool *const *x, int32_t bits)
{
  struct bits result = { 0 };
  for (int64_t i = 0; i * shape.bits < gx_shape_bits (shape); i++)
    {
      bool select = code == GX_VECTOR_SELECT;
      uint64_t a = number (x[select] + i * bits, bits);
      uint64_t b = code == GX_VECTOR_NOT
                       ? 0
                       : number (x[select + 1] + i * bits, bits);
      uint64_t value = select                      ? x[0][i] ? a : b
                       : code == GX_VECTOR_AND     ? a & b
                       : code == GX_VECTOR_IOR     ? a | b
                       : code == GX_VECTOR_XOR     ? a ^ b
                       : code == GX_VECTOR_NOT     ? ~a
                       : shape.element == GX_TRUTH ? a < b
                                                   : a + b;
      for (int32_t k = 0; k < shape.bits; k++)
        result.at[i * shape.bits + k] = value >> k & 1;
    }
  return result;
}

static const bool *
bits_of (const struct machine *m, struct gx_span span)
{
  return m->values[span.value].at + span.offset;
}

static struct bits
evaluate_indexed (const struct machine *m, const struct gx_vector_op *op)
{
  int32_t bits = m->fn->values.at[op->result].shape.bits;
  uint64_t index = number (bits_of (m, op->operands[op->n_operands - 1]), 8);
  uint64_t count = (uint64_t) (op->operands[0].bits / bits);
  struct bits result = m->values[op->operands[0].value];
  if (op->code == GX_VECTOR_PICK)
    copy (result.at, result.at + index % count * (uint64_t) bits, bits);
  else if (index < count)
    copy (result.at + index * (uint64_t) bits, bits_of (m, op->operands[1]),
          bits);
  return result;
}

static struct bits
evaluate_op (struct machine *m, gx_id id)
{
  const struct gx_vector_op *op = &m->fn->ops.at[id];
  struct bits result = m->values[op->result];
  const bool *x[3] = { result.at, result.at, result.at };
  switch (op->code)
    {
    case GX_VECTOR_PHI:
      return m->values[op->operands[m->edge].value];
    case GX_VECTOR_LOAD:
      copy (result.at, memory_of (m, id), MOST_VECTOR_BITS);
      return result;
    case GX_VECTOR_GATHER:
      for (int64_t k = 0, at = op->offset; k < op->n_operands;
           at += op->operands[k++].bits)
        copy (result.at + at, bits_of (m, op->operands[k]),
              op->operands[k].bits);
      return result;
    case GX_VECTOR_PICK:
    case GX_VECTOR_PLACE:
      return evaluate_indexed (m, op);
    default:
      for (gx_id k = 0; k < op->n_operands; k++)
        x[k] = bits_of (m, op->operands[k]);
      return elementwise (
          op->code, m->fn->values.at[op->result].shape, x,
          m->fn->values.at[op->operands[op->n_operands - 1].value].shape.bits);
    }
}

static void
run_op (struct machine *m, gx_id id)
{
  const struct gx_vector_op *op = &m->fn->ops.at[id];
  if (op->code == GX_VECTOR_STORE)
    {
      copy (memory_of (m, id), bits_of (m, op->operands[0]),
            op->operands[0].bits);
      return;
    }
  const struct gx_vector *result = &m->fn->values.at[op->result];
  m->values[op->result] = evaluate_op (m, id);
  if (result->kind == GX_VECTOR_KEPT)
    keep (m, m->values[op->result].at, gx_shape_bits (result->shape));
}

/* Operand K of USER.  What is given is not there before its time.  */

static const bool *
operand (const struct machine *m, const struct gx_web_plan *plan,
         struct plan_state *state, const struct gx_web_step *user, gx_id k)
{
  const struct gx_web_step *step = &plan->steps.at[user->operands[k]];
  bool *bits = state->steps[user->operands[k]].at;
  if (step->code == GX_STEP_GIVEN)
    {
      const struct gx_part *part = &plan->parts.at[step->part];
      bool early = user->code != GX_STEP_PHI
                   && m->fn->values.at[part->value].since > user->at;
      return early ? bits : m->values[part->value].at + part->offset;
    }
  if (gx_leaf_p (step))
    memset (bits, step->code == GX_STEP_ONES, MOST_VECTOR_BITS);
  return bits;
}

static struct bits
evaluate_step (struct machine *m, const struct gx_web_plan *plan,
               struct plan_state *state, const struct gx_web_step *step)
{
  struct bits result = { 0 };
  const bool *x[3] = { result.at, result.at, result.at };
  int64_t size = gx_shape_bits (step->shape);
  struct gx_shape last = step->shape;
  for (gx_id k = 0; k < step->n_operands; k++)
    {
      last = plan->steps.at[step->operands[k]].shape;
      x[k % 3] = operand (m, plan, state, step, k);
      if (step->code == GX_STEP_BUILD || step->code == GX_STEP_DELIVER)
        copy (result.at + k * gx_shape_bits (last), x[k % 3],
              gx_shape_bits (last));
    }
  if (step->code >= GX_STEP_MAP && step->code <= GX_STEP_SELECT)
    return elementwise (GX_VECTOR_MAP + (step->code - GX_STEP_MAP),
                        step->shape, x, last.bits);
  switch (step->code)
    {
    case GX_STEP_CAST:
    case GX_STEP_EXTRACT:
      copy (result.at, x[0] + step->offset, size);
      break;
    case GX_STEP_INSERT:
      copy (result.at, x[0], size);
      copy (result.at + step->offset, x[1], last.bits);
      break;
    case GX_STEP_EQUALS:
      result.at[0] = number (x[0], 8) == (uint64_t) step->offset;
      break;
    case GX_STEP_HAS_BIT:
      result.at[0] = number (x[0], 8) & (uint64_t) step->offset;
      break;
    case GX_STEP_PHI:
      copy (result.at, x[m->edge], size);
      break;
    case GX_STEP_LOAD:
      copy (result.at, memory_of (m, step->origin) + step->offset, size);
      break;
    case GX_STEP_STORE:
      copy (memory_of (m, step->origin) + step->offset, x[0], size);
      break;
    case GX_STEP_GET:
      return state->variables[step->part];
    case GX_STEP_SET:
      copy (state->variables[step->part].at, x[0], size);
      break;
    default:
      if (step->code == GX_STEP_DELIVER)
        keep (m, result.at, size);
    }
  return result;
}

/* The steps before operation OP.  Those of a PHI read before any writes.  */

static void
run_steps (struct machine *m, const struct gx_web_plan *plan,
           struct plan_state *state, gx_id op)
{
  struct plan_state before = *state;
  if (m->fn->ops.at[op].code == GX_VECTOR_PHI)
    {
      state->steps = GX_NEW (&m->arena, struct bits, plan->steps.count);
      memcpy (state->steps, before.steps,
              (size_t) plan->steps.count * sizeof *before.steps);
    }
  for (gx_id i = 0; i < plan->order.count; i++)
    {
      gx_id id = plan->order.at[i];
      if (plan->steps.at[id].at == op)
        state->steps[id]
            = evaluate_step (m, plan, &before, &plan->steps.at[id]);
    }
}

/* The low byte of a scalar is small, so that as an index it often fits.  */

static void
set_inputs (struct machine *m)
{
  fill (m->memory, LENGTH (m->memory), UINT64_MAX);
  m->values = GX_NEW (&m->arena, struct bits, m->fn->values.count);
  for (gx_id id = 0; id < m->fn->values.count; id++)
    {
      const struct gx_vector *value = &m->fn->values.at[id];
      if (value->kind == GX_VECTOR_ONES)
        memset (&m->values[id], true, sizeof m->values[id]);
      else if (value->kind != GX_VECTOR_ZEROS)
        fill (m->values[id].at, MOST_VECTOR_BITS, (uint64_t) id);
      if (value->kind == GX_VECTOR_GIVEN && !value->shape.count)
        memset (m->values[id].at + 1 + id % 4, false, (size_t) (7 - id % 4));
    }
}

uint64_t
run_vector_function (const struct gx_vector_function *fn,
                     const struct gx_web_plan *plans, gx_id n_plans)
{
  struct machine m = { .fn = fn };
  set_inputs (&m);
  struct plan_state *states = GX_NEW (&m.arena, struct plan_state, n_plans);
  gx_id *plan_of = gx_new_ids (&m.arena, fn->ops.count);
  for (gx_id p = 0; p < n_plans; p++)
    {
      states[p].steps = GX_NEW (&m.arena, struct bits, plans[p].steps.count);
      states[p].variables
          = GX_NEW (&m.arena, struct bits, plans[p].parts.count);
      for (gx_id i = 0; i < plans[p].n_ops && !plans[p].record.refusal; i++)
        plan_of[plans[p].ops[i]] = p;
    }
  for (int turn = 0; turn < ROUNDS + 2; turn++)
    {
      gx_id block = !turn ? BEFORE_LOOP : turn <= ROUNDS ? LOOP : AFTER_LOOP;
      m.edge = turn > 1;
      for (gx_id op = 0; op < fn->ops.count; op++)
        if (fn->ops.at[op].block == block && plan_of[op] == GX_NONE)
          run_op (&m, op);
        else if (fn->ops.at[op].block == block)
          run_steps (&m, &plans[plan_of[op]], &states[plan_of[op]], op);
    }
  keep (&m, m.memory, LENGTH (m.memory));
  gx_arena_release (&m.arena);
  return m.kept;
}
