/* Random statements on pointers and memory, and random calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "writer.h"

gx_id
address_of (struct writer *w, int object)
{
  return emit (w, GX_OP_ADDRESS, TYPE_POINTER, object, GX_NONE, GX_NONE,
               GX_NONE);
}

/* The address of an object, or what a pointer variable holds.  */

gx_id
any_address (struct writer *w)
{
  if (w->fn->objects.count && chance (w->dice, w->function ? 35 : 70))
    return address_of (w, roll (w->dice, w->fn->objects.count));
  return any_variable (w, TYPE_POINTER);
}

/* BASE, moved by a few times SIZE.  */

static gx_id
any_displacement (struct writer *w, gx_id base, int64_t size)
{
  gx_id offset;
  if (chance (w->dice, 45))
    return base;
  if (chance (w->dice, 70))
    offset = emit_constant (w, TYPE_64, size * roll (w->dice, 2));
  else
    {
      gx_id index = any_variable (w, any_integer_type (w));
      index = emit_hash (w, TYPE_64, 2, index, GX_NONE);
      offset = emit (w, GX_OP_MUL, TYPE_64, 0, index,
                     emit_constant (w, TYPE_64, size), GX_NONE);
    }
  bool swap = chance (w->dice, 15);
  return emit (w, GX_OP_ADD, TYPE_POINTER, 0, swap ? offset : base,
               swap ? base : offset, GX_NONE);
}

static enum type
any_type (struct writer *w)
{
  return chance (w->dice, 20) ? TYPE_POINTER : any_integer_type (w);
}

static gx_id
any_value (struct writer *w, enum type type)
{
  return type == TYPE_POINTER ? any_address (w) : any_variable (w, type);
}

/* A store to an object that running threads share would be a race.  */

static bool
shared_p (const struct writer *w, gx_id address)
{
  return address > GX_NONE
         && w->running & ~w->fn->objects.at[insn_of (w, address)->imm].copies;
}

static void
add_access (struct writer *w, bool store)
{
  enum type type = any_type (w);
  int64_t size = bits_of (type) / 8;
  gx_id base = any_address (w), address = any_displacement (w, base, size);
  if (chance (w->dice, 4))
    size = 0;
  store &= !shared_p (w, base);
  gx_id id = store
                 ? emit (w, GX_OP_STORE, N_TYPES, size, address,
                         any_value (w, type), GX_NONE)
                 : emit (w, GX_OP_LOAD, type, size, address, GX_NONE, GX_NONE);
  if (type != TYPE_POINTER && chance (w->dice, 6))
    insn_of (w, id)->flags |= GX_INSN_PARTIAL;
  if (!store)
    assign (w, type, id);
}

/* Load a pointer, and use it at once.  */

static void
add_indirect_access (struct writer *w, gx_id address)
{
  enum type type = w->favourite;
  int64_t size = bits_of (type) / 8;
  gx_id pointer
      = emit (w, GX_OP_LOAD, TYPE_POINTER, 8, address, GX_NONE, GX_NONE);
  w->calm = chance (w->dice, 30);
  if (chance (w->dice, 40))
    emit (w, GX_OP_STORE, N_TYPES, size, pointer, any_variable (w, type),
          GX_NONE);
  else
    emit (w, GX_OP_LOAD, type, size, pointer, GX_NONE, GX_NONE);
  if (chance (w->dice, 50))
    assign (w, TYPE_POINTER, pointer);
}

static void
add_death (struct writer *w)
{
  gx_id address = any_address (w);
  if (address < GX_NONE || shared_p (w, address))
    return;
  gx_id id = emit (w, GX_OP_STORE, N_TYPES, OBJECT_SIZE, address,
                   emit_constant (w, TYPE_8, 0), GX_NONE);
  insn_of (w, id)->flags |= GX_INSN_CLOBBER;
}

static void
add_pointer_arithmetic (struct writer *w)
{
  gx_id a = any_address (w), b = any_address (w);
  int kind = roll (w->dice, 100);
  if (kind < 52)
    assign (w, TYPE_POINTER, any_displacement (w, a, 4));
  else if (kind < 60)
    assign (w, TYPE_POINTER,
            emit_hash (w, TYPE_POINTER, DISGUISE, a, GX_NONE));
  else if (kind < 75)
    assign (
        w, TYPE_POINTER,
        emit (w, GX_OP_SELECT, TYPE_POINTER, 0, any_condition (w, 2), a, b));
  else if (kind < 85)
    assign (w, TYPE_64, emit (w, GX_OP_SUB, TYPE_64, 0, a, b, GX_NONE));
  else if (kind < 93)
    assign (w, TYPE_64, emit (w, GX_OP_COPY, TYPE_64, 0, a, GX_NONE, GX_NONE));
  else
    assign (w, TYPE_POINTER, any_variable (w, TYPE_64));
}

void
add_mail (struct writer *w)
{
  gx_id mailbox = emit_constant (w, TYPE_POINTER, MAILBOX);
  int object = roll (w->dice, MAX_OBJECTS);
  if (object >= w->fn->objects.count
      || w->fn->objects.at[object].copies != GX_ALL_AXES)
    add_indirect_access (w, mailbox);
  else if (chance (w->dice, 75))
    emit (w, GX_OP_STORE, N_TYPES, 8, mailbox, address_of (w, object),
          GX_NONE);
  else
    {
      gx_id id = emit (w, GX_OP_EXTERN, N_TYPES, 0, address_of (w, object),
                       GX_NONE, GX_NONE);
      insn_of (w, id)->flags |= GX_INSN_RETAINS;
    }
}

/* Unknown code, or an atomic operation.  Either may write through operand 0.
   The lanes of a worker take a lock together, so they do not take one here. */

static void
add_foreign (struct writer *w)
{
  gx_id address = any_address (w);
  if (shared_p (w, address))
    return;
  bool atomic = chance (w->dice, 40);
  gx_id id = emit (w, atomic ? GX_OP_ATOMIC : GX_OP_EXTERN, TYPE_32,
                   atomic ? 4 : 0, address, GX_NONE, GX_NONE);
  insn_of (w, id)->adds = GX_ALL_AXES;
  if (!(w->running & GX_LANE) && chance (w->dice, 50))
    insn_of (w, id)->flags |= GX_INSN_ACQUIRES;
  w->calm = false;
  assign (w, TYPE_32, id);
}

void
add_memory_statement (struct writer *w)
{
  int kind = roll (w->dice, 100);
  if (kind < 64)
    add_access (w, kind < 30);
  else if (kind < 72)
    add_indirect_access (w, any_address (w));
  else if (kind < 88)
    add_pointer_arithmetic (w);
  else if (kind < 94)
    add_mail (w);
  else if (kind < 96)
    add_death (w);
  else
    add_foreign (w);
}

static void
add_spawn (struct writer *w, gx_id callee)
{
  gx_id data = any_address (w);
  emit (w, GX_OP_SPAWN, N_TYPES, callee, data, emit_constant (w, TYPE_32, 0),
        GX_NONE);
}

/* A call of an earlier function may be recursive, and is rarer.  */

void
add_call (struct writer *w)
{
  const struct gx_unit *unit = &w->program->unit;
  gx_id id = 1 + roll (w->dice, unit->functions.count - 1);
  const struct gx_function *callee = unit->functions.at[id];
  if (id <= w->function && (w->block <= GX_EXIT_BLOCK || chance (w->dice, 75)))
    return;
  if (callee->kind == GX_PARALLEL_BODY)
    {
      if (w->running == GX_GANG)
        add_spawn (w, id);
      return;
    }
  if (w->running & ~callee->entry_axes)
    return;

  const struct signature *signature = &w->signatures[id];
  gx_id arguments[MAX_OPERANDS] = { GX_NONE, GX_NONE, GX_NONE };
  for (gx_id i = 0; i < callee->n_params; i++)
    if (signature->params[i] != TYPE_64 || chance (w->dice, 40))
      arguments[i] = any_value (w, signature->params[i]);
    else
      arguments[i] = w->fn->objects.count && chance (w->dice, 55)
                         ? pass_structure (w)
                         : any_address (w);
  gx_id call = emit (w, GX_OP_CALL, signature->result, id, arguments[0],
                     arguments[1], arguments[2]);
  if (signature->result != N_TYPES)
    assign (w, signature->result, call);
}
