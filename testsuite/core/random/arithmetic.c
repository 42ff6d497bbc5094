/* Random statements and conditions on integers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "writer.h"

gx_id
emit (struct writer *w, enum gx_op op, enum type type, int64_t imm, gx_id a,
      gx_id b, gx_id c)
{
  gx_id count = a == GX_NONE ? 0 : b == GX_NONE ? 1 : c == GX_NONE ? 2 : 3;
  gx_id id = gx_append (w->fn, w->block, op, count, (gx_id[]){ a, b, c });
  GX_PUSH (&w->fn->arena, w->assigns, GX_NONE);
  struct gx_insn *insn = insn_of (w, id);
  insn->imm = imm;
  insn->code = op == GX_OP_EQUAL   ? GX_CODE_EQ
               : op == GX_OP_ORDER ? GX_CODE_LT
                                   : GX_CODE_OTHER;
  if (type != N_TYPES)
    {
      insn->bits = (uint8_t) bits_of (type);
      insn->flags = (insn->bits == 64 ? GX_INSN_WIDE : 0)
                    | (type == TYPE_POINTER ? GX_INSN_POINTER : 0);
    }
  return id;
}

gx_id
emit_constant (struct writer *w, enum type type, int64_t value)
{
  return emit (w, GX_OP_CONST, type,
               gx_wrap ((uint64_t) value, bits_of (type)), GX_NONE, GX_NONE,
               GX_NONE);
}

gx_id
emit_hash (struct writer *w, enum type type, int64_t bound, gx_id a, gx_id b)
{
  return emit (w, GX_OP_PURE, type, bound, a, b, GX_NONE);
}

enum type
any_integer_type (struct writer *w)
{
  return chance (w->dice, 65) ? w->favourite
                              : (enum type) roll (w->dice, TYPE_POINTER);
}

/* The calm variables of each type come first.  */

gx_id
any_variable (struct writer *w, enum type type)
{
  int choices = w->calm ? VARIABLES_PER_TYPE / 2 : VARIABLES_PER_TYPE;
  return READ ((int) type * VARIABLES_PER_TYPE + roll (w->dice, choices));
}

void
assign (struct writer *w, enum type type, gx_id value)
{
  const int half = VARIABLES_PER_TYPE / 2;
  if (value < GX_NONE || w->assigns.at[value] != GX_NONE)
    value = emit (w, GX_OP_COPY, type, 0, value, GX_NONE, GX_NONE);
  w->assigns.at[value] = (int) type * VARIABLES_PER_TYPE + (w->calm ? 0 : half)
                         + roll (w->dice, half);
}

/* Mostly small, and sometimes near where TYPE wraps.  */

gx_id
any_constant (struct writer *w, enum type type)
{
  uint64_t value = (uint64_t) roll (w->dice, 8) - 2;
  if (chance (w->dice, 12))
    value += UINT64_C (1) << (bits_of (type) - 1 - roll (w->dice, 3));
  return emit_constant (w, type, (int64_t) value);
}

gx_id
any_position (struct writer *w, enum type type)
{
  gx_axes axis = (gx_axes) (1 << roll (w->dice, GX_N_AXES));
  if (!(w->program->axes & axis) || chance (w->dice, 40))
    axis = GX_LANE;
  gx_id id = emit (w, GX_OP_POSITION, TYPE_32, 0, GX_NONE, GX_NONE, GX_NONE);
  insn_of (w, id)->adds = axis;
  if (type == TYPE_32)
    return id;
  return emit (w, type == TYPE_8 ? GX_OP_TRUNCATE : GX_OP_ZERO_EXTEND, type, 0,
               id, GX_NONE, GX_NONE);
}

static gx_id
any_operand (struct writer *w, enum type type)
{
  if (!w->calm && chance (w->dice, 15))
    return any_position (w, type);
  return chance (w->dice, 25) ? any_constant (w, type)
                              : any_variable (w, type);
}

/* Promises are often broken at 8 bits, and a thread that breaks one stops.  */

static gx_id
emit_binary (struct writer *w, enum gx_op op, enum type type, gx_id a, gx_id b)
{
  gx_id id = emit (w, op, type, 0, a, b, GX_NONE);
  if (chance (w->dice, type == TYPE_8 ? 15 : 45))
    insn_of (w, id)->flags |= GX_INSN_NO_WRAP;
  if (op != GX_OP_SUB && chance (w->dice, 3))
    insn_of (w, id)->flags |= GX_INSN_NON_NEGATIVE;
  return id;
}

static gx_id
any_binary (struct writer *w, enum type type, gx_id a)
{
  static const enum gx_op ops[]
      = { GX_OP_ADD, GX_OP_ADD, GX_OP_SUB, GX_OP_MUL };
  enum gx_op op = ops[roll (w->dice, LENGTH (ops))];
  gx_id b = op == GX_OP_MUL && chance (w->dice, 50) ? any_constant (w, type)
                                                    : any_operand (w, type);
  return chance (w->dice, 80) ? emit_binary (w, op, type, a, b)
                              : emit_binary (w, op, type, b, a);
}

gx_id
any_comparison (struct writer *w)
{
  enum type type = any_integer_type (w);
  if (w->features & WITH_MEMORY && chance (w->dice, 15))
    type = TYPE_POINTER;
  gx_id a = any_variable (w, type);
  gx_id b = type != TYPE_POINTER && chance (w->dice, 20)
                ? any_binary (w, type, a)
                : any_operand (w, type);
  gx_id id = emit (w, chance (w->dice, 30) ? GX_OP_EQUAL : GX_OP_ORDER, TYPE_8,
                   0, a, b, GX_NONE);
  if (insn_of (w, id)->op == GX_OP_ORDER && chance (w->dice, 60))
    insn_of (w, id)->flags |= GX_INSN_SIGNED;
  return id;
}

gx_id
any_conversion (struct writer *w, enum type type)
{
  enum type from = any_integer_type (w);
  enum gx_op op = from == type           ? GX_OP_COPY
                  : from > type          ? GX_OP_TRUNCATE
                  : chance (w->dice, 50) ? GX_OP_SIGN_EXTEND
                                         : GX_OP_ZERO_EXTEND;
  return emit (w, op, type, 0, any_variable (w, from), GX_NONE, GX_NONE);
}

/* A load from global memory, which changes over time unless it is constant. */

static gx_id
any_global (struct writer *w, enum type type)
{
  gx_id address = chance (w->dice, 50)
                      ? emit_constant (w, TYPE_POINTER, 4096)
                      : emit_hash (w, TYPE_POINTER, 0,
                                   any_variable (w, w->favourite), GX_NONE);
  gx_id id = emit (w, GX_OP_LOAD, type, bits_of (type) / 8, address, GX_NONE,
                   GX_NONE);
  if (insn_of (w, address)->op == GX_OP_PURE && chance (w->dice, 20))
    insn_of (w, id)->flags |= GX_INSN_CONSTANT;
  return id;
}

/* Step a variable, as a loop does its counter, and return it.  */

gx_id
add_step (struct writer *w, enum type type)
{
  gx_id counter = any_variable (w, type);
  gx_id step = emit_constant (w, type, 1 + roll (w->dice, 2));
  gx_id sum = emit_binary (w, GX_OP_ADD, type, counter, step);
  w->assigns.at[sum] = READ (counter);
  return sum;
}

static gx_id
any_expression (struct writer *w, enum type type)
{
  int kind = roll (w->dice, 100);
  if (kind < 15)
    return any_constant (w, type);
  if (kind < 25)
    return w->calm ? any_variable (w, type) : any_position (w, type);
  if (kind < 37)
    return any_conversion (w, type);
  if (kind < 44)
    return emit_hash (w, type, 100, any_global (w, type), GX_NONE);

  gx_id a = any_variable (w, type);
  if (kind < 52)
    return emit_hash (w, type, 16, a, any_operand (w, w->favourite));
  if (kind < 58)
    {
      gx_id condition = any_comparison (w);
      return emit (w, GX_OP_SELECT, type, 0, condition, a,
                   any_operand (w, type));
    }
  gx_id result = any_binary (w, type, a);
  if (kind < 66)
    return emit_binary (w, GX_OP_SUB, type, result, a);
  return kind < 74 ? any_binary (w, type, result) : result;
}

void
add_arithmetic (struct writer *w)
{
  enum type type = any_integer_type (w);
  if (chance (w->dice, 20))
    add_step (w, type);
  else
    assign (w, type, any_expression (w, type));
}

void
add_probe (struct writer *w)
{
  gx_id id = emit (w, GX_OP_PROBE, N_TYPES, GX_PROBE_SHOW,
                   any_variable (w, any_integer_type (w)), GX_NONE, GX_NONE);
  insn_of (w, id)->flags
      = GX_INSN_INTEGER | (chance (w->dice, 50) ? GX_INSN_SIGNED : 0);
}

/* Most conditions change each time that they are tested, so that most loops
   end.  */

gx_id
any_condition (struct writer *w, int n_edges)
{
  if (n_edges == 2 && chance (w->dice, 20))
    return any_comparison (w);
  enum type type = any_integer_type (w);
  int kind = roll (w->dice, 100);
  gx_id changing = kind < 45   ? add_step (w, type)
                   : kind < 90 ? any_global (w, type)
                               : any_variable (w, type);
  return emit_hash (w, TYPE_32, n_edges, changing,
                    w->calm ? GX_NONE : any_position (w, TYPE_32));
}
