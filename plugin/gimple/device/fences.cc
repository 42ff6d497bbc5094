/* Insert the memory fences that GCC's OpenACC code lacks.

   The pass lifts the function to the core IR, where core/fences.h places the
   fences, and copies each of them into GIMPLE:

       tile[i] = a[i];                  tile[i] = a[i];
                                   =>   asm volatile ("bar.warp.sync ...");
       join vector                      join vector

   The barrier at the entry of a routine is planned here too, but is emitted by
   a second pass, on RTL.

   The first runs after GCC's last optimisation of GIMPLE.  A fence is a
   volatile asm that clobbers memory, so the RTL passes neither drop it nor
   move an access across it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/analyses.h"
#include "gimple/device/fences.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/fences.h"
#include "results/fences.h"
}

const gx_summaries *
gx_summaries_so_far ()
{
  static gx_summaries summaries;
  gx_update_summaries (&summaries, &gx_current_unit ()->ir);
  return &summaries;
}

/* The barrier that FUN is to start with, or null.  A call of a gang or worker
   routine hands the caller's frame to the workers through a buffer, which the
   routine may overwrite while some still read it.  */

static const char *
entry_barrier_for (function *fun)
{
  tree attribute = oacc_get_fn_attrib (fun->decl);
  return attribute
                 && IN_RANGE (oacc_fn_attrib_level (attribute), GOMP_DIM_GANG,
                              GOMP_DIM_WORKER)
                 && gx_function_changes (fun->decl).order_fences
             ? gx_current_target ()->fences.routine_entry
             : NULL;
}

/* Return the fences of TARGET for the policies that CHANGES allows.  */

static gx_fence_settings
settings_for (const gx_target *target, const gx_changes &changes)
{
  gx_fence_settings settings = {};
  if (changes.order_fences)
    settings.text[GX_POLICY_ORDER] = gx_lanes_in_step_p ()
                                         ? target->fences.order_in_step
                                         : target->fences.order;
  if (changes.exit_fences)
    settings.text[GX_POLICY_EXIT] = target->fences.exit;
  for (int policy = 0; policy < GX_N_POLICIES; policy++)
    if (settings.text[policy])
      settings.sync[policy] = gx_sync_of_asm (target, settings.text[policy]);
  settings.entry_barrier = entry_barrier_for (cfun);
  settings.frames_visible = target->neuters_workers;
  return settings;
}

/* Whether FUN has a join or a barrier that may be left unordered.  */

static bool
synchronises_p (const gx_target *target, function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_UNIQUE)
          || gx_sync_of_statement (target, gsi_stmt (i)) == GX_SYNC_WORKERS)
        return true;
  return false;
}

/* Return a fence with the instruction TEXT.  It has no location, as GCC would
   print the name of the file in a comment, and ptxas refuses any byte that is
   not ASCII.  */

static gasm *
build_fence (const char *text)
{
  vec<tree, va_gc> *clobbers = NULL;
  vec_safe_push (
      clobbers,
      build_tree_list (NULL_TREE, build_string (sizeof "memory", "memory")));
  gasm *fence = gimple_build_asm_vec (text, NULL, NULL, clobbers, NULL);
  gimple_asm_set_volatile (fence, true);
  gx_current_unit ()->fences.add (fence);
  return fence;
}

/* Insert FENCE into FUN beside the statement ANCHOR, or at the start of its
   block if that is null.  */

static void
insert (function *fun, const gx_fence &fence, gimple *anchor)
{
  const char *text = fence.text;
  gimple_stmt_iterator at
      = anchor ? gsi_for_stmt (anchor)
               : gsi_after_labels (BASIC_BLOCK_FOR_FN (fun, fence.block));
  if (!anchor || !fence.after)
    gsi_insert_before (&at, build_fence (text), GSI_SAME_STMT);
  else if (!stmt_ends_bb_p (anchor))
    gsi_insert_after (&at, build_fence (text), GSI_SAME_STMT);
  else if (edge e = find_fallthru_edge (gimple_bb (anchor)->succs))
    gsi_insert_on_edge_immediate (e, build_fence (text));
}

/* Follow each barrier of FUN with the instruction of TARGET that lets
   the next reads see what other workers wrote.  That holds also where nothing
   is pending, since GCC gives the idle workers copies of the barrier.  Return
   true if any was added.  */

static bool
acquire_after_barriers (const gx_target *target, function *fun)
{
  bool changed_p = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gx_sync_of_statement (target, gsi_stmt (i)) == GX_SYNC_WORKERS)
        {
          gsi_insert_after (&i, build_fence (target->fences.acquire),
                            GSI_NEW_STMT);
          changed_p = true;
        }
  return changed_p;
}

/* Make the calls among STATEMENTS ordinary ones, as a fence after a tail call
   would not run.  */

static void
forbid_tail_calls (const vec<gimple *> &statements)
{
  for (gimple *stmt : statements)
    if (gcall *call = safe_dyn_cast<gcall *> (stmt))
      gimple_call_set_tail (call, false);
}

static unsigned
insert_fences (function *fun)
{
  gx_lifted_unit *unit = gx_current_unit ();
  gx_changes changes = gx_function_changes (fun->decl);
  bool explain_p = gx_dump_wanted_p (GX_DUMP_FENCES);
  if (!explain_p && !entry_barrier_for (fun)
      && !(changes.exit_fences && gx_kernel_p (fun->decl))
      && !(changes.order_fences && synchronises_p (unit->target, fun)))
    return 0;

  gx_draft draft (unit, fun, explain_p);
  gx_function *kept = gx_function_of (unit, fun->decl);
  gx_fence_plan *plan = kept->fences
      = gx_insert_fences (&kept->arena, &draft.fn, gx_summaries_so_far (),
                          settings_for (unit->target, changes), explain_p);
  bool exit_p = false;
  for (gx_id i = 0; i < plan->fences.count; i++)
    {
      const gx_fence &fence = plan->fences.at[i];
      if (fence.reason != GX_AT_ENTRY)
        insert (fun, fence, draft.statement (fence.note));
      if (gx_remarks_wanted_p ())
        gx_remark (fun->decl, fence.place.handle, "fences", true,
                   "added a fence %s",
                   gx_fence_words (&kept->arena, plan, &fence));
      exit_p |= fence.policy == GX_POLICY_EXIT;
    }
  if (exit_p)
    forbid_tail_calls (draft.statements);
  bool acquires_p = changes.order_fences && unit->target->fences.acquire
                    && acquire_after_barriers (unit->target, fun);
  if (!plan->fences.count && !acquires_p)
    return 0;
  mark_virtual_operands_for_renaming (fun);
  return TODO_update_ssa_only_virtuals;
}

/* Emit the barrier at the entry of FUN, if one is planned.  All threads must
   reach it, so this comes after the back end's neutering, which makes all but
   one of them branch around the code outside forks.  */

static void
insert_entry_barrier (function *fun)
{
  const gx_fence_plan *plan
      = gx_function_of (gx_current_unit (), fun->decl)->fences;
  if (plan && plan->settings.entry_barrier)
    emit_insn_after_noloc (gen_rtx_ASM_INPUT_loc (VOIDmode,
                                                  plan->settings.entry_barrier,
                                                  BUILTINS_LOCATION),
                           get_insns (), NULL);
}

GX_DEFINE_PASS (insert_fences) = { .transform = insert_fences };
GX_DEFINE_PASS (entry_barrier) = { .run = insert_entry_barrier };
