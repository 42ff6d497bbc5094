/* Describe an OpenACC function to the analysis of its private variables.

   The core IR tells which objects an instruction may access.  This file adds
   what only GIMPLE tells: the bytes that a reference names, the calls that
   fork, and the constant trip counts.  It also maps the core's forks back to
   statements, and records each repair.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/private-function.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/fences.h"

extern "C"
{
#include "results/names.h"
#include "results/words.h"
}

gx_id
gx_private_draft::object_of (tree decl)
{
  gx_id *address = draft.addresses.get (decl);
  return address && draft.fn.insns.at[*address].op == GX_OP_ADDRESS
             ? draft.fn.insns.at[*address].imm
             : GX_NONE;
}

/* The bytes that REFERENCE, an operand of a statement, may reach.  */

gx_byte_range
gx_private_draft::extent_of (tree reference)
{
  poly_int64 offset, size, most;
  bool reverse_p;
  if (!DECL_P (reference) && !REFERENCE_CLASS_P (reference))
    return { GX_NONE, 0, 0, false };
  tree base
      = get_ref_base_and_extent (reference, &offset, &size, &most, &reverse_p);
  if (!DECL_P (base) || !known_size_p (most))
    return { GX_NONE, 0, 0, false };
  int64_t first = offset.to_constant (), bits = most.to_constant ();
  return { object_of (base), first / BITS_PER_UNIT,
           CEIL (first + bits, BITS_PER_UNIT),
           known_eq (size, most) && (first | bits) % BITS_PER_UNIT == 0 };
}

/* Whether the callee of CALL is declared to take a pointer to modifiable
   bytes.  */

static bool
takes_bytes_p (const gcall *call)
{
  tree type;
  function_args_iterator i;
  if (gimple_call_fntype (call))
    FOREACH_FUNCTION_ARGS (gimple_call_fntype (call), type, i)
  if (POINTER_TYPE_P (type) && !TYPE_READONLY (TREE_TYPE (type))
      && (VOID_TYPE_P (TREE_TYPE (type))
          || int_size_in_bytes (TREE_TYPE (type)) == 1))
    return true;
  return false;
}

/* Return the facts of STMT, which may be null.  Threads have frames of their
   own down to the axis FRAMED.  */

gx_statement_facts
gx_private_draft::facts_of (gimple *stmt, int framed)
{
  gx_statement_facts facts = {};
  facts.read.object = facts.written.object = GX_NONE;
  facts.replicated = stmt
                     && (gimple_clobber_p (stmt)
                         || (gx_stores_in_each_frame_p (stmt)
                             && !gimple_assign_load_p (stmt)));
  if (stmt && gimple_assign_single_p (stmt))
    {
      facts.read = extent_of (gimple_assign_rhs1 (stmt));
      facts.written = extent_of (gimple_assign_lhs (stmt));
    }
  else if (gcall *call = safe_dyn_cast<gcall *> (stmt))
    {
      facts.forks = gx_callee_level (call) <= framed;
      facts.bytewise = takes_bytes_p (call);
    }
  return facts;
}

gx_id
gx_block_of_loop (unsigned version)
{
  tree name = ssa_name (version);
  return name ? gimple_bb (SSA_NAME_DEF_STMT (name))->index : GX_NONE;
}

gx_private_draft::gx_private_draft (gx_private_scopes &scopes)
    : draft (gx_current_unit (), cfun, false), scopes (scopes)
{
  core.fn = &draft.fn;
  core.serial = gx_current_target ()->vector_lanes;
  core.summaries = gx_summaries_so_far ();
  core.atomics_in_calls = gx_routines_may_have_atomics_p ();
  core.statements
      = GX_NEW (&core.arena, gx_statement_facts, draft.fn.notes.count);
  for (gx_id note = 0; note < draft.fn.notes.count; note++)
    core.statements[note]
        = facts_of (draft.statement (note),
                    core.serial ? GOMP_DIM_WORKER : GOMP_DIM_VECTOR);
  core.iterations = GX_NEW (&core.arena, int64_t, draft.fn.blocks.count);
  for (gx_private_scopes::trip trip : scopes.trips)
    if (gx_block_of_loop (trip.loop) != GX_NONE)
      core.iterations[gx_block_of_loop (trip.loop)] = trip.iterations;
  gx_find_nests (&core);
}

const gx_fork *
gx_private_draft::fork (gx_id id)
{
  if (id == GX_NONE)
    return NULL;
  gx_fork *&known = m_forks.get_or_insert (id);
  if (!known)
    {
      const gx_insn *insns = draft.fn.insns.at;
      gx_id join = core.joins[id];
      known = GX_NEW (&core.arena, gx_fork, 1);
      *known = { draft.statement (insns[id].note),
                 join == GX_NONE ? NULL : draft.statement (insns[join].note),
                 (gx_axis) insns[id].imm,
                 insns[id].imm == GX_AXIS_WORKER
                     || gx_outer_fork (&core, id) != GX_NONE };
    }
  return known;
}

/* Remark on RECORD, which is complete.  Its strings go in ARENA.  */

static void
remark_on_private (gx_arena *arena, const gx_private_record &record)
{
  const char *name
      = record.name ? gx_format (arena, "'%s'", record.name) : "a temporary";
  tree fndecl = current_function_decl;
  location_t where = record.place.handle;
  if (record.refusal)
    gx_remark (fndecl, where, "repair", false,
               "did not give the threads one copy of %s: %s", name,
               record.refusal);
  else if (record.repair == GX_REPAIR_MOVE)
    gx_remark (fndecl, where, "repair", true,
               "moved %s out of the frame, to one copy for each %s", name,
               gx_axis_name (record.owner));
  else if (record.repair == GX_REPAIR_MERGE)
    gx_remark (fndecl, where, "repair", true,
               "merged the threads' copies of %s at the end of the loop",
               name);
  else if (record.repair == GX_REPAIR_SERIAL)
    gx_remark (fndecl, where, "repair", true,
               "gave one worker the whole loop that stores in %s", name);
  else
    gx_remark (fndecl, where, "repair", true,
               "made all workers use the first one's copy of %s", name);
}

bool
gx_private_draft::keep_record (gx_private_record record, tree decl,
                               gx_axis owner)
{
  gx_function *fn = gx_function_of (gx_current_unit (), current_function_decl);
  record.place = record.cause;
  if (decl && DECL_NAME (decl) && !DECL_ARTIFICIAL (decl))
    {
      record.name = gx_readable_variable_name (
          &fn->arena, IDENTIFIER_POINTER (DECL_NAME (decl)));
      if (location_t at = LOCATION_LOCUS (DECL_SOURCE_LOCATION (decl));
          at > BUILTINS_LOCATION)
        record.place = { NULL, 0, 0, at };
    }
  record.owner = owner;
  if (!gx_function_changes (current_function_decl).repair)
    record.refusal = "repairs are turned off";
  gx_record_private (fn, record);
  if (gx_remarks_wanted_p ())
    remark_on_private (&fn->arena, record);
  return !record.refusal;
}

void
gx_private_draft::serialise (gx_id id)
{
  auto_vec<basic_block> inside;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (gx_under_fork_p (&core, bb->index, id))
      inside.safe_push (bb);
  gx_drop_workers (*fork (id), inside);
}
