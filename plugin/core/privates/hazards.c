/* Find the private variables that need a repair, and choose it.

   Provenance says which instructions may access each variable.  A variable has
   a hazard if an atomic operation may reach it, if a partitioned routine may
   store in it, or if a join loses a store to it (lost-stores.c).  On amdgcn it
   also has one if the first worker's store does not reach the others.

   An aggregate with a hazard leaves the frame.  A scalar stays if it can, and
   is merged at the join: many programs use one as each lane's temporary
   without a private clause, and would race if the lanes shared it.  But one
   whose bytes are stored separately counts as an aggregate.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates/finder.h"

/* Whether the instruction ID may apply an atomic operation to the current
   variable.  */

static bool
atomic_p (const struct finder *f, gx_id id)
{
  return f->effects[id].atomics & f->bit
         && (f->fn->insns.at[id].op != GX_OP_CALL
             || f->function->atomics_in_calls);
}

/* Whether the instruction ID calls a routine that forks.  */

static bool
forking_call_p (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  return insn->op == GX_OP_CALL && f->function->statements[insn->note].forks;
}

/* Find any hazard to the current variable that only a move out of the frame
   repairs.  */

static void
examine_accesses (const struct finder *f)
{
  gx_id store = GX_NONE;
  bool forked = false;
  FOR_ACCESSES (id, f)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      bool forks = forking_call_p (f, id);
      if (!under_p (f, id, f->variable->scope))
        continue;
      if (atomic_p (f, id))
        note_hazard (f, GX_HAZARD_ATOMIC, id);
      else if (forks && writes_p (f, id) && !f->variable->record.hazard)
        note_hazard (f, GX_HAZARD_ROUTINE, id);
      if (writes_p (f, id))
        store = id;
      forked |= forks || f->function->nests[insn->block] != GX_NONE;
    }
  if (f->variable->in_callers_frame && forked && store != GX_NONE
      && !f->variable->record.hazard)
    note_hazard (f, GX_HAZARD_CALLERS, store);
}

/* Where only workers have frames, find whether a routine's workers store in
   the current variable.  */

static void
examine_routines (const struct finder *f)
{
  FOR_ACCESSES (id, f)
    if (forking_call_p (f, id) && writes_p (f, id)
        && f->variable->scope == GX_NONE)
      note_hazard (f, GX_HAZARD_ROUTINE, id);
}

/* Where only workers have frames, find whether the others may read what the
   first one alone stores in the current variable, outside their loops.  If
   those loops store in it too, they are to lose their workers, and go into its
   LOSING.  Return true if the workers must share it instead.  */

static bool
examine_first_worker (const struct finder *f)
{
  struct gx_private *variable = f->variable;
  gx_id store = GX_NONE;
  bool read = false, written = false, passed = false;
  if (variable->scope != GX_NONE || !variable->stale_copies)
    return false;
  FOR_ACCESSES (id, f)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      passed |= forking_call_p (f, id) && reads_p (f, id);
      if (f->function->nests[insn->block] != GX_NONE)
        read |= reads_p (f, id), written |= writes_p (f, id);
      else if (writes_p (f, id) && insn->note != GX_NONE
               && !f->function->statements[insn->note].replicated)
        store = id;
    }
  if (store == GX_NONE || !(read || passed))
    return false;
  if (!variable->record.hazard)
    note_hazard (f, GX_HAZARD_BROADCAST, store);
  if (passed || !written)
    return true;
  variable->losing.count = 0;
  for (gx_id i = 0; i < f->forks.count; i++)
    FOR_ACCESSES (id, f)
      if (under_p (f, id, f->forks.at[i]))
        {
          GX_PUSH (&f->function->arena, variable->losing, f->forks.at[i]);
          break;
        }
  return false;
}

/* Whether the instruction ID may store in less than a grain of the current
   scalar.  Through an unknown pointer, only a character type may.  */

static bool
stores_part_p (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  if (!writes_p (f, id) || f->variable->grain == 1)
    return false;
  if (insn->op != GX_OP_STORE)
    return insn->note != GX_NONE
           && f->function->statements[insn->note].bytewise;
  return insn->imm < f->variable->grain
         && (insn->imm <= 1
             || !(f->effects[id].touches & ~GX_MEMORY_VARIABLES));
}

/* Find the hazard of the current variable, and choose its repair.  */

static void
examine_variable (struct finder *f)
{
  struct gx_private *variable = f->variable;
  (f->function->serial ? examine_routines : examine_accesses) (f);
  bool must_share = variable->record.hazard;
  for (gx_id i = 0; i < f->forks.count; i++)
    if (inner_fork_p (f, f->forks.at[i]))
      gx_find_lost_stores (f, f->forks.at[i]);
  for (gx_id i = 0; i < variable->losing.count && variable->scalar; i++)
    FOR_ACCESSES (id, f)
      if (under_p (f, id, variable->losing.at[i]) && stores_part_p (f, id))
        variable->scalar = false;
  if (f->function->serial)
    variable->record.repair = must_share || examine_first_worker (f)
                                  ? GX_REPAIR_FIRST
                                  : GX_REPAIR_SERIAL;
  else
    variable->record.repair
        = must_share || !variable->scalar ? GX_REPAIR_MOVE : GX_REPAIR_MERGE;
}

/* Examine the COUNT VARIABLES.  Provenance gives its bits to those in shared
   memory.  */

static void
examine_batch (struct finder *f, struct gx_private *variables, gx_id count)
{
  struct gx_function *fn = f->function->fn;
  struct gx_arena arena = { 0 };
  for (gx_id object = 0; object < fn->objects.count; object++)
    if (fn->objects.at[object].space == GX_SPACE_SHARED)
      fn->objects.at[object].space = GX_SPACE_BUFFER;
  for (gx_id i = 0; i < count; i++)
    fn->objects.at[variables[i].object].space = GX_SPACE_SHARED;
  f->provenance = gx_find_provenance (&arena, fn, f->function->summaries);
  f->effects = GX_NEW (&arena, struct gx_summary, fn->insns.count);
  f->accesses = (gx_id_vec){ 0 };
  GX_FOR_BLOCKS (block, &f->evidence.flow)
    GX_FOR_INSNS (id, fn, block)
      {
        f->effects[id] = gx_effect_of (&f->provenance, id);
        if (f->effects[id].touches & GX_MEMORY_VARIABLES)
          GX_PUSH (&arena, f->accesses, id);
      }

  bool shares = false;
  for (gx_id i = 0; i < count; i++)
    {
      make_current (f, &variables[i]);
      examine_variable (f);
      shares |= variables[i].record.hazard == GX_HAZARD_LOOP
                && !variables[i].scalar;
    }
  if (shares && !f->function->serial)
    gx_spare_scratch (f, variables, count);
  gx_arena_release (&arena);
}

void
gx_find_hazards (struct gx_private_function *function)
{
  struct finder f = { .function = function, .fn = function->fn };
  f.evidence = gx_gather_evidence (&f.arena, f.fn, NULL);
  for (gx_id id = 0; id < f.fn->insns.count; id++)
    if (function->joins[id] != GX_NONE)
      GX_PUSH (&f.arena, f.forks, id);
  for (gx_id first = 0; first < function->variables.count; first += BATCH)
    {
      gx_id left = function->variables.count - first;
      examine_batch (&f, function->variables.at + first,
                     left < BATCH ? left : BATCH);
    }
  gx_arena_release (&f.arena);
}
