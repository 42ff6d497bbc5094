/* Build and copy functions of the core IR.  core/verify.c checks the result.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/ir.h"

#include "core/assertions.h"

#include <string.h>

gx_id
gx_add_function (struct gx_unit *unit, const char *name)
{
  struct gx_function *fn = GX_NEW (&unit->arena, struct gx_function, 1);
  fn->name = gx_copy_string (&unit->arena, name, strlen (name));
  fn->source_name = fn->name;
  fn->entry_axes = GX_ALL_AXES;
  return GX_PUSH (&unit->arena, unit->functions, fn);
}

void
gx_mark_compiled (struct gx_unit *unit, gx_id function)
{
  GX_ASSERT (unit->functions.at[function]->blocks.count > GX_EXIT_BLOCK);
  GX_PUSH (&unit->arena, unit->compiled, function);
}

void
gx_mark_pointed_to (struct gx_unit *unit, gx_id function)
{
  GX_PUSH (&unit->arena, unit->pointed_to, function);
}

void
gx_unit_release (struct gx_unit *unit)
{
  for (gx_id i = 0; i < unit->functions.count; i++)
    {
      struct gx_function *fn = unit->functions.at[i];
      if (fn->source)
        gx_arena_release (&fn->source->arena);
      gx_arena_release (&fn->arena);
    }
  gx_arena_release (&unit->arena);
  *unit = (struct gx_unit){ 0 };
}

gx_id
gx_add_block (struct gx_function *fn)
{
  struct gx_block block = { GX_NONE, GX_NONE, 0 };
  return GX_PUSH (&fn->arena, fn->blocks, block);
}

gx_id
gx_add_edge (struct gx_function *fn, gx_id from, gx_id to)
{
  GX_ASSERT (from < fn->blocks.count && to < fn->blocks.count);
  struct gx_edge edge
      = { .from = from, .to = to, .slot = fn->blocks.at[to].n_edges_in++ };
  return GX_PUSH (&fn->arena, fn->edges, edge);
}

gx_id
gx_add_object (struct gx_function *fn, struct gx_object object)
{
  return GX_PUSH (&fn->arena, fn->objects, object);
}

void
gx_set_operands (struct gx_function *fn, gx_id insn, gx_id n_operands,
                 const gx_id *operands)
{
  gx_id *copy = n_operands ? gx_new_ids (&fn->arena, n_operands) : NULL;
  if (copy && operands)
    memcpy (copy, operands, (size_t) n_operands * sizeof *copy);
  fn->insns.at[insn].operands = copy;
  fn->insns.at[insn].n_operands = n_operands;
}

void
gx_add_operand (struct gx_function *fn, gx_id insn, gx_id operand)
{
  struct gx_insn *grown = &fn->insns.at[insn];
  const gx_id *old = grown->operands;
  gx_id count = grown->n_operands;
  grown->operands = gx_new_ids (&fn->arena, ++grown->n_operands);
  for (gx_id i = 0; i < count; i++)
    grown->operands[i] = old[i];
  grown->operands[count] = operand;
}

gx_id
gx_insert (struct gx_function *fn, gx_id block, gx_id after, enum gx_op op,
           gx_id n_operands, const gx_id *operands)
{
  GX_ASSERT (block >= 0 && block < fn->blocks.count);
  GX_ASSERT (after == GX_NONE || fn->insns.at[after].block == block);
  struct gx_insn insn
      = { .op = (uint8_t) op, .block = block, .note = GX_NONE };
  gx_id id = GX_PUSH (&fn->arena, fn->insns, insn);
  gx_set_operands (fn, id, n_operands, operands);

  struct gx_block *home = &fn->blocks.at[block];
  gx_id *link = after == GX_NONE ? &home->first : &fn->insns.at[after].next;
  fn->insns.at[id].next = *link;
  *link = id;
  if (home->last == after)
    home->last = id;
  return id;
}

gx_id
gx_append (struct gx_function *fn, gx_id block, enum gx_op op,
           gx_id n_operands, const gx_id *operands)
{
  return gx_insert (fn, block, fn->blocks.at[block].last, op, n_operands,
                    operands);
}

gx_id
gx_add_note (struct gx_function *fn, gx_id insn, struct gx_note note)
{
  note.insn = insn;
  gx_id id = GX_PUSH (&fn->arena, fn->notes, note);
  if (insn != GX_NONE)
    fn->insns.at[insn].note = id;
  return id;
}

gx_id
gx_add_statement (struct gx_function *fn, gx_id block, gx_id note)
{
  struct gx_statement statement = { .block = block, .note = note };
  return GX_PUSH (&fn->arena, fn->statements, statement);
}

gx_id
gx_add_value (struct gx_function *fn, struct gx_value value)
{
  return GX_PUSH (&fn->arena, fn->values, value);
}

void
gx_add_use (struct gx_function *fn, struct gx_use use)
{
  GX_PUSH (&fn->arena, fn->uses, use);
}

void
gx_add_site (struct gx_function *fn, struct gx_call_site site)
{
  GX_PUSH (&fn->arena, fn->sites, site);
}

void
gx_add_variable_in_memory (struct gx_function *fn, struct gx_variable variable)
{
  GX_PUSH (&fn->arena, fn->variables, variable);
}

void
gx_copy_function (struct gx_function *copy, const struct gx_function *fn)
{
  *copy = *fn;
  copy->arena = (struct gx_arena){ 0 };
  GX_RESERVE (&copy->arena, copy->blocks, fn->blocks.count);
  for (gx_id b = 0; b < fn->blocks.count; b++)
    copy->blocks.at[b] = fn->blocks.at[b];

  gx_id n_operands = 0;
  for (gx_id i = 0; i < fn->insns.count; i++)
    n_operands += fn->insns.at[i].n_operands;
  gx_id *operands = gx_spare_ids (&copy->arena, n_operands);
  GX_RESERVE (&copy->arena, copy->insns, 2 * fn->insns.count);
  for (gx_id i = 0; i < fn->insns.count; i++)
    {
      const struct gx_insn *insn = &fn->insns.at[i];
      copy->insns.at[i] = *insn;
      copy->insns.at[i].operands = operands;
      for (gx_id k = 0; k < insn->n_operands; k++)
        *operands++ = insn->operands[k];
    }
}

const struct gx_note *
gx_note_of (const struct gx_function *fn, gx_id insn)
{
  static const struct gx_note blank = { .insn = GX_NONE };
  gx_id note = fn->insns.at[insn].note;
  return note == GX_NONE ? &blank : &fn->notes.at[note];
}
