/* Statements for programs that have a focus.

   A false claim often needs several particular statements in a row, and
   nothing else that makes the result vary anyway.  Mixed programs seldom have
   that.  Each kind here draws on few statements and few variables.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "writer.h"

/* A value that is the same for all, and new each time.  */

static gx_id
fresh_value (struct writer *w, enum type type)
{
  return emit (w, GX_OP_LOAD, type, bits_of (type) / 8,
               emit_constant (w, TYPE_POINTER, 4096), GX_NONE, GX_NONE);
}

gx_id
free_condition (struct writer *w, int n_edges)
{
  gx_id fresh = fresh_value (w, TYPE_32);
  return emit_hash (w, TYPE_32, n_edges, fresh,
                    w->calm ? GX_NONE : any_position (w, TYPE_32));
}

static void
add_for_flow (struct writer *w)
{
  enum type type = w->favourite;
  int kind = roll (w->dice, 100);
  if (kind < 35)
    assign (w, type, fresh_value (w, type));
  else if (kind < 45)
    assign (w, type, any_constant (w, type));
  else if (kind < 55)
    assign (w, type, any_variable (w, type));
  else if (kind < 65)
    add_step (w, type);
  else
    emit_hash (w, type, 0, any_variable (w, type), GX_NONE);
}

static void
add_for_joins (struct writer *w)
{
  w->calm = true;
  if (chance (w->dice, 50))
    assign (w, TYPE_32, emit_constant (w, TYPE_32, w->block));
  else
    emit_hash (w, TYPE_32, 0, any_variable (w, TYPE_32), GX_NONE);
}

/* A constant that may be near where TYPE wraps, as signed or as unsigned.  */

static gx_id
edgy_constant (struct writer *w, enum type type)
{
  uint64_t value = (uint64_t) roll (w->dice, 9) - 4;
  if (chance (w->dice, 45))
    value += UINT64_C (1) << (bits_of (type) - 1 - roll (w->dice, 2));
  return emit_constant (w, type, (int64_t) value);
}

static void
add_for_constants (struct writer *w)
{
  static const enum gx_code codes[]
      = { GX_CODE_MULT, GX_CODE_DIV, GX_CODE_MOD, GX_CODE_RSHIFT, GX_CODE_MIN,
          GX_CODE_MAX,  GX_CODE_AND, GX_CODE_IOR, GX_CODE_XOR };
  enum type type = any_integer_type (w);
  int kind = roll (w->dice, 100);
  if (kind < 45)
    {
      add_arithmetic (w);
      return;
    }
  gx_id a = any_variable (w, type);
  gx_id id = emit_hash (w, type, 0, a,
                        kind < 80 ? any_constant (w, type)
                                  : any_variable (w, type));
  insn_of (w, id)->code = (uint8_t) codes[roll (w->dice, LENGTH (codes))];
  insn_of (w, id)->flags |= chance (w->dice, 50) ? GX_INSN_SIGNED : 0;
  assign (w, type, id);
}

/* The lane's number, which is promised to be small, plus a multiple of what
   may be as great.  */

static gx_id
aligned_counter (struct writer *w, enum type type)
{
  gx_id lane = emit (w, GX_OP_POSITION, type, 8, GX_NONE, GX_NONE, GX_NONE);
  insn_of (w, lane)->adds = GX_LANE;
  gx_id factor = emit_constant (w, type, 2 << roll (w->dice, 4));
  gx_id count = chance (w->dice, 50) ? edgy_constant (w, type)
                                     : any_variable (w, type);
  gx_id start = emit (w, GX_OP_MUL, type, 0, count, factor, GX_NONE);
  return emit (w, GX_OP_ADD, type, 0, start, lane, GX_NONE);
}

/* One operation on VALUE.  EARLIER is there to be cancelled.  */

static gx_id
transform (struct writer *w, enum type type, gx_id value, gx_id earlier)
{
  static const enum gx_op ops[] = { GX_OP_ADD, GX_OP_SUB, GX_OP_MUL };
  enum gx_op op = ops[roll (w->dice, LENGTH (ops))];
  int kind = roll (w->dice, 100);
  gx_id other = kind < 45   ? edgy_constant (w, type)
                : kind < 60 ? any_position (w, type)
                : kind < 66
                    ? emit_hash (w, type, 4, any_variable (w, type), GX_NONE)
                : op == GX_OP_SUB ? earlier
                                  : any_variable (w, type);
  gx_id id = emit (w, op, type, 0, value, other, GX_NONE);
  if (chance (w->dice, 50))
    insn_of (w, id)->flags |= GX_INSN_NO_WRAP;
  if (chance (w->dice, 5))
    insn_of (w, id)->flags |= GX_INSN_NON_NEGATIVE;
  return id;
}

/* Compare VALUE with the lane, which shows a stride wrongly taken as exact. */

static void
compare_widened (struct writer *w, enum type type, gx_id value)
{
  if (type != TYPE_64)
    value = emit (w,
                  chance (w->dice, 70) ? GX_OP_SIGN_EXTEND : GX_OP_ZERO_EXTEND,
                  TYPE_64, 0, value, GX_NONE, GX_NONE);
  gx_id id = emit (w, GX_OP_ORDER, TYPE_8, 0, value, any_position (w, TYPE_64),
                   GX_NONE);
  if (chance (w->dice, 50))
    insn_of (w, id)->flags |= GX_INSN_SIGNED;
}

static void
add_for_strides (struct writer *w)
{
  enum type type = any_integer_type (w);
  w->calm = false;
  if (w->features & WITH_CALLS && chance (w->dice, 35))
    add_call (w);
  gx_id first = chance (w->dice, 25)  ? any_conversion (w, type)
                : chance (w->dice, 8) ? aligned_counter (w, type)
                                      : any_variable (w, type);
  gx_id value = first;
  for (int n = roll (w->dice, 4); n > 0; n--)
    value = transform (w, type, value, first);
  if (chance (w->dice, 30))
    value = emit (w, GX_OP_SUB, type, 0, value, first, GX_NONE);
  w->calm = w->function && chance (w->dice, 50);
  if (chance (w->dice, w->function ? 90 : 30))
    assign (w, type, value);
  compare_widened (w, type, value);
  gx_id probe
      = emit (w, GX_OP_PROBE, N_TYPES, GX_PROBE_SHOW, value, GX_NONE, GX_NONE);
  insn_of (w, probe)->flags = GX_INSN_INTEGER;
}

/* Each program does without some of these.  */
enum extra
{
  INDIRECTION,
  POINTER_STORES,
  POINTER_COPIES,
  MAIL,
  THE_REST
};

static bool
allowed_p (const struct writer *w, enum extra extra)
{
  return w->extras >> extra & 1;
}

/* Objects are taken to hold an integer, and then a pointer.  */

static gx_id
field_of (struct writer *w, gx_id base, enum type type)
{
  if (type != TYPE_POINTER && chance (w->dice, 93))
    return base;
  gx_id offset
      = type == TYPE_POINTER
            ? emit_constant (w, TYPE_64, 8)
            : emit_hash (w, TYPE_64, 2, any_variable (w, TYPE_64), GX_NONE);
  return emit (w, GX_OP_ADD, TYPE_POINTER, 0, base, offset, GX_NONE);
}

static gx_id
load_field (struct writer *w, gx_id base, enum type type)
{
  return emit (w, GX_OP_LOAD, type, bits_of (type) / 8,
               field_of (w, base, type), GX_NONE, GX_NONE);
}

static void
store_field (struct writer *w, gx_id base, enum type type)
{
  gx_id value = type == TYPE_POINTER   ? any_address (w)
                : chance (w->dice, 60) ? any_position (w, type)
                                       : any_constant (w, type);
  gx_id id = emit (w, GX_OP_STORE, N_TYPES, bits_of (type) / 8,
                   field_of (w, base, type), value, GX_NONE);
  if (type != TYPE_POINTER && chance (w->dice, 20))
    insn_of (w, id)->flags |= GX_INSN_PARTIAL;
}

static void
add_for_memory (struct writer *w)
{
  w->calm = true;
  gx_id base = any_address (w);
  if (allowed_p (w, INDIRECTION) && chance (w->dice, 35))
    base = load_field (w, base, TYPE_POINTER);
  int kind = roll (w->dice, 100);
  if (kind < 20 && (w->function == 0 || w->function == w->storer))
    store_field (w, base, w->favourite);
  else if (kind < 45)
    assign (w, w->favourite, load_field (w, base, w->favourite));
  else if (kind < 70)
    add_call (w);
  else if (kind < 78 && allowed_p (w, POINTER_STORES))
    store_field (w, base, TYPE_POINTER);
  else if (kind < 86 && allowed_p (w, POINTER_COPIES))
    assign (w, TYPE_POINTER, base);
  else if (kind < 93 && allowed_p (w, MAIL))
    add_mail (w);
  else if (allowed_p (w, THE_REST))
    add_memory_statement (w);
}

/* The address of one half of the first TYPE_64 in OBJECT.  */

static gx_id
half_of (struct writer *w, int object, int half)
{
  gx_id base = address_of (w, object);
  return emit (w, GX_OP_ADD, TYPE_POINTER, 0, base,
               emit_constant (w, TYPE_64, half ? 4 : 0), GX_NONE);
}

static void
store_half (struct writer *w, int object, int half)
{
  if (w->running & ~w->fn->objects.at[object].copies)
    return;
  gx_id value = chance (w->dice, 50) ? any_position (w, TYPE_32)
                                     : any_variable (w, TYPE_32);
  emit (w, GX_OP_STORE, N_TYPES, 4, half_of (w, object, half), value, GX_NONE);
}

gx_id
pass_structure (struct writer *w)
{
  int object = roll (w->dice, w->fn->objects.count);
  for (int half = 0; half < 2; half++)
    if (chance (w->dice, 70))
      store_half (w, object, half);
  gx_id whole = emit (w, GX_OP_LOAD, TYPE_64, 8, address_of (w, object),
                      GX_NONE, GX_NONE);
  if (chance (w->dice, 40))
    store_half (w, object, roll (w->dice, 2));
  return whole;
}

void
receive_structure (struct writer *w, gx_id param)
{
  int object = roll (w->dice, w->fn->objects.count);
  if (w->running & ~w->fn->objects.at[object].copies)
    return;
  emit (w, GX_OP_STORE, N_TYPES, 8, address_of (w, object), param, GX_NONE);
  gx_id field = half_of (w, object, roll (w->dice, 2));
  assign (w, TYPE_32,
          emit (w, GX_OP_LOAD, TYPE_32, 4, field, GX_NONE, GX_NONE));
}

void
fill_object (struct writer *w, int object)
{
  if (w->running & ~w->fn->objects.at[object].copies)
    return;
  if (chance (w->dice, 30))
    store_field (w, address_of (w, object), w->favourite);
  if (allowed_p (w, INDIRECTION) && chance (w->dice, 60))
    store_field (w, address_of (w, object), TYPE_POINTER);
}

void
add_focused_statement (struct writer *w)
{
  static void (*const adders[N_FOCUSES]) (struct writer *) = {
    [FOCUS_NONE] = add_arithmetic,   [FOCUS_FLOW] = add_for_flow,
    [FOCUS_JOINS] = add_for_joins,   [FOCUS_STRIDES] = add_for_strides,
    [FOCUS_MEMORY] = add_for_memory, [FOCUS_CONSTANTS] = add_for_constants
  };
  adders[w->focus](w);
}
