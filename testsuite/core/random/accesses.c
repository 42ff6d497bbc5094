/* Straight code full of accesses, with the truth about each statement.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "accesses.h"

#include "../build.h"

enum type
{
  NOTHING,
  POINTER,
  INTEGER,
  VECTOR
};

static const struct
{
  enum gx_op op;
  enum type result, a, b;
  enum gx_statement_kind kind;
  int weight;
} acts[N_ACTS] = {
  [ACT_LOAD] = { GX_OP_LOAD, INTEGER, POINTER, NOTHING, 0, 30 },
  [ACT_LOAD_POINTER] = { GX_OP_LOAD, POINTER, POINTER, NOTHING, 0, 4 },
  [ACT_LOAD_VECTOR] = { GX_OP_LOAD, VECTOR, POINTER, NOTHING, 0, 10 },
  [ACT_LOAD_NARROW] = { GX_OP_LOAD, INTEGER, POINTER, NOTHING, 0, 2 },
  [ACT_STORE] = { GX_OP_STORE, NOTHING, POINTER, INTEGER, 0, 5 },
  [ACT_ATOMIC]
  = { GX_OP_ATOMIC, INTEGER, POINTER, INTEGER, GX_STATEMENT_CALL, 2 },
  [ACT_COPY_MEMORY] = { GX_OP_STORE, NOTHING, POINTER, NOTHING, 0, 1 },
  [ACT_CALL_POINTER]
  = { GX_OP_EXTERN, INTEGER, POINTER, INTEGER, GX_STATEMENT_INDIRECT, 4 },
  [ACT_CALL]
  = { GX_OP_EXTERN, INTEGER, INTEGER, NOTHING, GX_STATEMENT_CALL, 1 },
  [ACT_OFFSET] = { GX_OP_ADD, POINTER, POINTER, INTEGER, 0, 12 },
  [ACT_COPY] = { GX_OP_COPY, POINTER, POINTER, NOTHING, 0, 4 },
  [ACT_ARITHMETIC] = { GX_OP_PURE, INTEGER, INTEGER, INTEGER, 0, 8 },
  [ACT_UNIFORM] = { GX_OP_PURE, NOTHING, NOTHING, NOTHING, 0, 2 },
  [ACT_COMPARE] = { GX_OP_ORDER, INTEGER, INTEGER, INTEGER, 0, 2 },
  [ACT_EXTRACT]
  = { GX_OP_PURE, INTEGER, VECTOR, NOTHING, GX_STATEMENT_EXTRACT, 11 },
  [ACT_REDUCE] = { GX_OP_PURE, INTEGER, VECTOR, NOTHING, 0, 2 },
  [ACT_PARAMETER] = { GX_OP_PARAM, NOTHING, NOTHING, NOTHING, 0, 0 },
};

static gx_id_vec *
pool_of (struct code *code, enum type type)
{
  return type == POINTER   ? &code->pointers
         : type == INTEGER ? &code->integers
                           : &code->vectors;
}

gx_id
add_statement_of (struct code *code, gx_id insn)
{
  struct gx_function *fn = code->fn;
  gx_id note = gx_add_note (fn, insn, (struct gx_note){ 0 });
  gx_id id = gx_add_statement (fn, code->block, note);
  gx_add_value (fn, (struct gx_value){ .statement = id, .insn = insn });
  struct truth truth
      = { ACT_PARAMETER, { GX_NONE, GX_NONE }, GX_NONE, id, false };
  return GX_PUSH (&fn->arena, code->truths, truth);
}

static gx_id
insn_of (const struct code *code, gx_id statement)
{
  return statement == GX_NONE ? GX_NONE : code->fn->values.at[statement].insn;
}

static gx_id
put_typed (struct code *code, enum gx_op op, enum type type, gx_id a, gx_id b)
{
  unsigned bits = type == POINTER ? 64 : type == INTEGER ? 32 : 0;
  gx_id insn = put (code->fn, code->block, op, bits, 0, a, b);
  return flagged (code->fn, insn, type == POINTER ? GX_INSN_POINTER : 0);
}

/* The instructions of ACT.  The notes of all but the last are set first.  */

static gx_id
put_act (struct code *code, enum act act, gx_id a, gx_id b)
{
  struct gx_function *fn = code->fn;
  if (act == ACT_OFFSET)
    b = put (fn, code->block, GX_OP_SIGN_EXTEND, 64, 0, b, GX_NONE);
  else if (act == ACT_COPY_MEMORY)
    b = put_typed (code, GX_OP_LOAD, VECTOR, insn_of (code, TABLE), GX_NONE);
  if (act == ACT_OFFSET || act == ACT_COPY_MEMORY)
    fn->insns.at[b].note = fn->notes.count;
  gx_id insn = act == ACT_CALL_POINTER
                   ? put_typed (code, acts[act].op, acts[act].result, b, a)
                   : put_typed (code, acts[act].op, acts[act].result, a, b);
  if (acts[act].op == GX_OP_EXTERN || acts[act].op == GX_OP_ATOMIC)
    fn->insns.at[insn].adds = GX_ALL_AXES;
  return insn;
}

gx_id
add_act (struct code *code, enum act act, gx_id a, gx_id b)
{
  struct gx_function *fn = code->fn;
  gx_id id = add_statement_of (
      code, put_act (code, act, insn_of (code, a), insn_of (code, b)));
  fn->statements.at[id].kind = acts[act].kind;
  fn->statements.at[id].element_bits = act == ACT_LOAD_NARROW ? 16 : 32;
  fn->values.at[id].kind
      = act == ACT_COMPARE ? GX_VALUE_TRUTH : GX_VALUE_INTEGER;

  struct truth *truths = code->truths.at;
  truths[id] = (struct truth){ act, { a, b }, GX_NONE, id, false };
  for (int i = 0; i < 2; i++)
    if (truths[id].operands[i] != GX_NONE)
      gx_add_use (fn,
                  (struct gx_use){ truths[id].operands[i], code->block, id });
  if (acts[act].result == POINTER)
    truths[id].resource = act == ACT_LOAD_POINTER ? id : truths[a].resource;
  if (act == ACT_COPY)
    truths[id].original = truths[a].original;
  if (acts[act].result != NOTHING)
    GX_PUSH (&fn->arena, *pool_of (code, acts[act].result), id);
  return id;
}

static void
add_parameter (struct code *code, enum type type)
{
  gx_id insn = put_typed (code, GX_OP_PARAM, type, GX_NONE, GX_NONE);
  code->fn->insns.at[insn].imm = code->fn->n_params++;
  gx_id id = add_statement_of (code, insn);
  GX_PUSH (&code->fn->arena, *pool_of (code, type), id);
}

void
begin_block (struct code *code)
{
  gx_id next = gx_add_block (code->fn);
  gx_add_edge (code->fn, code->block, next);
  code->block = next;
}

void
begin_code (struct code *code)
{
  *code = (struct code){ .block = GX_ENTRY_BLOCK };
  code->fn = new_function (&code->unit, 0, 2);
  code->fn->kind = GX_FUNCTION;
  code->fn->unknown_callers = true;
  add_parameter (code, POINTER);
  add_parameter (code, INTEGER);
  add_parameter (code, VECTOR);
  begin_block (code);
}

/* Mostly a recent value, or for an integer the parameter, so that runs grow.
 */

static gx_id
pick (struct code *code, struct dice *dice, enum type type)
{
  if (type == NOTHING)
    return GX_NONE;
  if (type == INTEGER && chance (dice, 50))
    return INDEX;
  const gx_id_vec *pool = pool_of (code, type);
  int window = chance (dice, 85) ? 2 : pool->count;
  window = window < pool->count ? window : pool->count;
  return pool->at[pool->count - 1 - roll (dice, window)];
}

void
add_random_act (struct code *code, struct dice *dice)
{
  int total = 0, act = 0;
  for (int i = 0; i < N_ACTS; i++)
    total += acts[i].weight;
  for (int left = roll (dice, total); left >= acts[act].weight; act++)
    left -= acts[act].weight;
  gx_id a = pick (code, dice, acts[act].a);
  gx_id b = pick (code, dice, acts[act].b);
  gx_id id = add_act (code, (enum act) act, a, b);
  if (acts[act].result != NOTHING && chance (dice, 3))
    {
      code->truths.at[id].feeds_phi = true;
      gx_add_use (code->fn, (struct gx_use){ id, code->block, GX_NONE });
    }
}

void
end_code (struct code *code)
{
  gx_add_edge (code->fn, code->block, GX_EXIT_BLOCK);
  finish (code->fn, GX_NONE);
}

struct gx_resource_loops
mark_code (struct code *code)
{
  struct gx_uniformity *uniformity = gx_analyse_uniformity (
      &code->unit, (struct gx_uniformity_settings){ 0 });
  struct gx_resource_loops loops = gx_mark_resource_loops (
      &code->unit.arena, code->fn, gx_model_of (uniformity, 0));
  gx_uniformity_release (uniformity);
  return loops;
}
