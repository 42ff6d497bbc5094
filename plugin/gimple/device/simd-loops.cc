/* Choose, for each OpenMP simd loop on nvptx, its version with lanes or the
   one without.

   The host compiler makes both, behind a test of .GOMP_USE_SIMT, and GCC's
   pass ompdevlow always takes the first.  That version is wrong unless each
   lane has its own storage, and for some loops it is wrong in any case.  Here
   the test becomes an opaque value until it is known which is right:

       _1 = .GOMP_USE_SIMT ();            asm ("" : "=r" (_1) : "i" (loop));
       if (_1 != 0)                 =>    if (_1 != 0)
         .GOMP_SIMT_ENTER (&x);             .GOMP_SIMT_ENTER (0);

   GCC's own moving of X is cancelled too.  It loses the variable in several
   kinds of use, and it keeps the optimisers from putting it in registers.

   A loop is decided at the first of three points at which that is possible:

   1. Before ompdevlow: a loop that can never have lanes, and one that names no
      variable in memory and makes no call.
   2. After the first scalar optimisations, which remove most of what inlining
      has left in memory: a loop that computes wrong values with lanes, and one
      that fits the stack and can hardly grow.
   3. After the last: the rest, when their variables and their calls are final.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/decompose/record.h"
}

static const char choice_text[] = "// gpuxform: with lanes or without";
static const char pin_text[] = "// gpuxform: shared by the lanes";

enum stage
{
  ON_ARRIVAL,
  AFTER_SRA,
  AT_END
};

static std::unique_ptr<gx_simd_function> current;

gx_simd_function *
gx_current_simd_function ()
{
  return current && current->decl == current_function_decl ? current.get ()
                                                           : NULL;
}

static gx_function *
records ()
{
  return gx_function_of (gx_current_unit (), current_function_decl);
}

static bool
asm_p (const gimple *stmt, const char *text)
{
  const gasm *assembly = dyn_cast<const gasm *> (stmt);
  return assembly && strcmp (gimple_asm_string (assembly), text) == 0;
}

bool
gx_lanes_choice_p (const gimple *stmt)
{
  return asm_p (stmt, choice_text);
}

/* Return the index of the loop that the asm CHOICE decides.  */

static int
loop_of_choice (const gimple *choice)
{
  return tree_to_shwi (
      TREE_VALUE (gimple_asm_input_op (as_a<const gasm *> (choice), 0)));
}

bool
gx_choice_allows_p (edge e, int index)
{
  gcond *test = safe_dyn_cast<gcond *> (gx_last_statement (e->src));
  if (!test || TREE_CODE (gimple_cond_lhs (test)) != SSA_NAME)
    return true;
  gimple *choice = SSA_NAME_DEF_STMT (gimple_cond_lhs (test));
  if (!gx_lanes_choice_p (choice))
    return true;
  int loop = loop_of_choice (choice);
  bool lanes_p
      = loop == index || current->loops[loop].state == gx_simd_loop::LANES;
  tree outcome = fold_binary (gimple_cond_code (test), boolean_type_node,
                              build_int_cst (integer_type_node, lanes_p),
                              gimple_cond_rhs (test));
  edge taken = outcome ? find_taken_edge (e->src, outcome) : NULL;
  return !taken || taken == e;
}

/* Remove STMT, and put VALUE in the place of its RESULT, if it has one.  */

static void
replace_by_value (gimple *stmt, tree result, tree value)
{
  if (result && TREE_CODE (result) == SSA_NAME)
    replace_uses_by (result, fold_convert (TREE_TYPE (result), value));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  unlink_stmt_vdef (stmt);
  gsi_remove (&at, true);
  release_defs (stmt);
}

/* The statements of the current function that WANTED_P accepts.  */

template <typename predicate>
static auto_vec<gimple *>
statements_where (predicate wanted_p)
{
  auto_vec<gimple *> found;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (wanted_p (gsi_stmt (i)))
        found.safe_push (gsi_stmt (i));
  return found;
}

/* Report that the loop at LOCATION runs without lanes, for VERDICT.  */

static void
record_serial (location_t location, gx_lane_verdict verdict)
{
  gx_serial_loop loop = {};
  loop.place.handle = location;
  loop.verdict = verdict;
  gx_add_serial_loop (records (), loop);
  gx_remark (current_function_decl, location, "repair", false,
             "ran the simd loop without lanes: %s",
             gx_lane_cause_words (&records ()->arena, &verdict));
}

/* The location of the loop whose versions are VERSIONS.  GCC gives none to the
   loop itself, so this is the first in its body that no inlining has brought
   there.  */

static location_t
location_of (const gx_simd_versions &versions)
{
  location_t best = DECL_SOURCE_LOCATION (current_function_decl);
  std::tuple<bool, int, location_t> best_rank = { true, INT_MAX, 0 };
  class loop *around = versions.lanes->src->loop_father;
  for (basic_block bb :
       get_all_dominated_blocks (CDI_DOMINATORS, versions.lanes->dest))
    for (gimple_stmt_iterator i = gsi_start_nondebug_bb (bb); !gsi_end_p (i);
         gsi_next_nondebug (&i))
      {
        location_t location = LOCATION_LOCUS (gimple_location (gsi_stmt (i)));
        int depth = 0;
        for (tree block = gimple_block (gsi_stmt (i));
             block && TREE_CODE (block) == BLOCK;
             block = BLOCK_SUPERCONTEXT (block))
          depth += inlined_function_outer_scope_p (block);
        expanded_location place = expand_location (location);
        std::tuple rank
            = { bb->loop_father == around, depth, (location_t) place.line };
        if (location > BUILTINS_LOCATION && rank < best_rank)
          best = location, best_rank = rank;
      }
  return best;
}

/* Take the lanes from each of VERSIONS that can never have them.  Return
   whether there was one.  */

static bool
serialize_hopeless_loops (const vec<gx_simd_versions> &versions)
{
  gx_simt_regions regions (cfun);
  hash_map<gcall *, gx_lane_cause> causes;
  for (gimple *stmt : regions.statements)
    if (gimple_call_internal_p (stmt, IFN_GOMP_SIMT_ORDERED_PRED))
      causes.put (regions.around (stmt), GX_LANES_ORDERED);
  for (const gx_simd_versions &loop : versions)
    if (loop.entry && gx_index_may_wrap_p (loop.entry, regions))
      causes.put (loop.entry, GX_LANES_WRAP);
  for (const gx_simd_versions &inner : versions)
    if (gcall *outer = regions.around (inner.test); outer && inner.entry)
      causes.put (outer, GX_LANES_NESTED);

  /* A loop in a version that is going stands in the other one too.  */
  auto doubled_p = [&versions] (const gx_simd_versions &inner) {
    return std::any_of (versions.begin (), versions.end (),
                        [&inner] (const gx_simd_versions &outer) {
                          return dominated_by_p (CDI_DOMINATORS,
                                                 gimple_bb (inner.test),
                                                 outer.serial->dest);
                        });
  };
  auto_vec<gx_simd_versions> hopeless;
  for (const gx_simd_versions &loop : versions)
    {
      gx_lane_cause *cause = loop.entry ? causes.get (loop.entry) : NULL;
      if (loop.entry && gimple_call_lhs (loop.entry) && !cause)
        continue;
      if ((cause || (loop.shares_lanes_p && !loop.entry)) && !doubled_p (loop))
        record_serial (location_of (loop),
                       { cause ? *cause : GX_LANES_NO_REGION, NULL, 0, 0 });
      hopeless.safe_push (loop);
    }
  for (const gx_simd_versions &loop : hopeless)
    {
      if (loop.entry)
        gx_remove_region (loop.entry);
      replace_by_value (loop.test, gimple_call_lhs (loop.test),
                        integer_one_node);
    }
  return !hopeless.is_empty ();
}

/* With -Ofast, GCC may turn a conditional store into one that writes back the
   old value.  On the host a simd loop is one thread's, but here each lane
   would do so.  */

static void
forbid_store_races ()
{
  flag_store_data_races = false;
  optimization_current_node
      = build_optimization_node (&global_options, &global_options_set);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (current_function_decl)
      = optimization_current_node;
}

/* Take over from GCC the loop INDEX, whose versions are VERSIONS.  */

static void
take_over (const gx_simd_versions &versions, int index)
{
  gimple *list = SSA_NAME_DEF_STMT (gimple_call_arg (versions.entry, 0));
  for (unsigned i = 1; i < gimple_call_num_args (list); i++)
    gimple_call_set_arg (list, i, null_pointer_node);
  update_stmt (list);

  gimple_stmt_iterator at = gsi_for_stmt (versions.test);
  gsi_replace (&at,
               gx_build_asm (choice_text, "i",
                             build_int_cst (integer_type_node, index),
                             gimple_call_lhs (versions.test)),
               false);
}

/* Tell the optimisers that other threads can write the variables which the
   lanes of VIEW's loop share.  Else they may keep one in a register from the
   loop to the code after it.  */

static void
pin_shared_variables (const gx_simd_view &view)
{
  for (const gx_local *local : view.locals)
    {
      tree decl = local->decl;
      gx_owner *owner = view.simd.owners.get (DECL_UID (decl));
      auto writes_p = [&view, decl] (const gimple *use) {
        return view.inside_p (use) && gimple_store_p (use)
               && get_base_address (gimple_get_lhs (use)) == decl;
      };
      if (!owner || !owner->outside
          || !(TREE_ADDRESSABLE (decl)
               || std::any_of (local->uses.begin (), local->uses.end (),
                               writes_p)))
        continue;
      TREE_ADDRESSABLE (decl) = true;
      gimple_stmt_iterator at = gsi_for_stmt (view.entry);
      gsi_insert_before (
          &at,
          gx_build_asm (pin_text, "r", build_fold_addr_expr (decl), NULL_TREE),
          GSI_SAME_STMT);
      view.simd.pinned_p = true;
    }
}

/* Whether no later pass can change what there is to know of VIEW's loop.  */

static bool
plain_p (const gx_simd_view &view)
{
  auto in_memory_p = [&view] (const gx_local *local) {
    return TREE_ADDRESSABLE (local->decl)
           || std::any_of (
               local->uses.begin (), local->uses.end (),
               [&view] (const gimple *use) { return view.inside_p (use); });
  };
  return std::none_of (view.locals.begin (), view.locals.end (), in_memory_p)
         && std::none_of (view.statements.begin (), view.statements.end (),
                          [] (const gimple *stmt) {
                            return is_gimple_call (stmt)
                                   && !gimple_call_internal_p (stmt);
                          });
}

/* Decide that the loop of VIEW runs without lanes, for VERDICT.  */

static void
refuse (const gx_simd_view &view, gx_lane_verdict verdict)
{
  gx_simd_loop &loop = view.simd.loops[view.index];
  loop.state = gx_simd_loop::SERIAL;
  record_serial (loop.location, verdict);
  for (const gx_local *local : view.locals)
    if (view.simd.owner_of (local->decl) == view.index
        && gx_in_frame_p (*local))
      gx_record_move (cfun, local->decl, GX_MOVE_TO_LANES,
                      gx_lane_cause_words (&records ()->arena, &verdict));
}

/* Decide that the loop of VIEW gets lanes, and what its NEEDS ask for.  */

static void
accept (const gx_simd_view &view, const gx_lane_needs &needs)
{
  gx_simd_function &simd = view.simd;
  simd.loops[view.index].state = gx_simd_loop::LANES;
  simd.lane_frame |= needs.frame_p;
  simd.callee_bytes = MAX (simd.callee_bytes, needs.calls.soft);
  if (needs.frame_p || needs.calls.soft)
    gx_remark (current_function_decl, simd.loops[view.index].location,
               "repair", true,
               "gave each lane of the simd loop its own storage for %s",
               needs.frame_p ? "the loop's variables" : "its callees' frames");
  for (const gx_local *local : view.locals)
    if (simd.owner_of (local->decl) == view.index
        && gx_constant_table_p (view, *local))
      simd.owners.get (DECL_UID (local->decl))->loop = -1;
}

/* Decide the loop of VIEW, if that can be done at STAGE.  */

static void
decide_loop (const gx_simd_view &view, stage stage)
{
  gx_simd_loop &loop = view.simd.loops[view.index];
  if (stage == ON_ARRIVAL && !plain_p (view))
    return;
  if (!loop.values_checked)
    {
      gx_lane_verdict verdict = gx_check_lane_values (view);
      if (verdict.cause && stage != ON_ARRIVAL)
        refuse (view, verdict);
      if (verdict.cause)
        return;
      loop.values_checked = true;
      if (stage == AFTER_SRA)
        pin_shared_variables (view);
    }
  if (stage != AT_END && gx_lane_needs_unsettled_p (view))
    return;
  gx_lane_needs needs = gx_judge_lane_stack (view);
  if (!needs.verdict.cause)
    accept (view, needs);
  else if (stage == AT_END)
    refuse (view, needs.verdict);
}

/* Decide the loops that can be at STAGE, and remove their other versions.  A
   loop whose region the optimisers have removed is never reached.  */

static void
decide_loops (gx_simd_function &simd, stage stage)
{
  auto_vec<gimple *> choices = statements_where (gx_lanes_choice_p);
  if (choices.is_empty ())
    return;
  gx_simt_regions regions (cfun);
  gx_locals locals (cfun, gx_automatic_in_memory_p);
  for (gcall *entry : regions.entries)
    for (unsigned index = 0; index < simd.loops.length (); index++)
      if (tree pointer = gimple_call_lhs (entry);
          pointer && simd.loops[index].region == SSA_NAME_VERSION (pointer)
          && simd.loops[index].state == gx_simd_loop::UNDECIDED)
        {
          gx_simd_view view
              = { simd, regions, locals, (int) index, entry, {} };
          for (gimple *stmt : regions.statements)
            if (view.inside_p (stmt) && !is_gimple_debug (stmt))
              view.statements.safe_push (stmt);
          decide_loop (view, stage);
        }

  bool changed_p = false;
  for (gimple *choice : choices)
    {
      gx_simd_loop &loop = simd.loops[loop_of_choice (choice)];
      if (loop.state == gx_simd_loop::UNDECIDED && stage != AT_END)
        continue;
      if (loop.state == gx_simd_loop::UNDECIDED)
        loop.state = gx_simd_loop::SERIAL;
      replace_by_value (
          choice, TREE_VALUE (gimple_asm_output_op (as_a<gasm *> (choice), 0)),
          loop.state == gx_simd_loop::LANES ? integer_one_node
                                            : integer_zero_node);
      changed_p = true;
    }
  if (changed_p && stage != ON_ARRIVAL)
    cleanup_tree_cfg ();
}

/* Decide the plain loops among VERSIONS, and give the others a second version
   that can be trusted.  */

static void
take_over_loops (const vec<gx_simd_versions> &versions)
{
  current = std::make_unique<gx_simd_function> ();
  current->decl = current_function_decl;
  gx_current_unit ()->lane_variable_p = gx_lane_variable_p;
  current->had_alloca = cfun->calls_alloca;
  gx_find_owners (*current, versions);
  for (const gx_simd_versions &loop : versions)
    {
      current->loops.safe_push (
          { gx_simd_loop::UNDECIDED, location_of (loop),
            SSA_NAME_VERSION (gimple_call_lhs (loop.entry)), false });
      take_over (loop, current->loops.length () - 1);
    }
  decide_loops (*current, ON_ARRIVAL);
  for (unsigned i = 0; i < versions.length (); i++)
    if (current->loops[i].state == gx_simd_loop::UNDECIDED)
      gx_copy_serial_version (versions[i]);
  cleanup_tree_cfg ();
}

/* Phase 1, on FUN.  */

static unsigned
prepare_loops (function *fun)
{
  current.reset ();
  bool simd_p = !(fun->curr_properties & PROP_gimple_lomp_dev);
  if ((!simd_p && !fun->has_simduid_loops && !flag_store_data_races)
      || !gx_function_changes (fun->decl).repair)
    return 0;
  if (flag_store_data_races
      && (simd_p || gx_called_near_lanes_p (cgraph_node::get (fun->decl))))
    forbid_store_races ();
  auto_vec<gx_simd_versions> versions = gx_find_simd_versions (fun);
  while (!versions.is_empty () && serialize_hopeless_loops (versions))
    {
      cleanup_tree_cfg ();
      versions = gx_find_simd_versions (fun);
    }
  if (!versions.is_empty ())
    take_over_loops (versions);
  records ()->stack.ordered = gx_serialize_outside_regions ();
  return TODO_cleanup_cfg | TODO_update_address_taken;
}

/* Phase 2.  */

static unsigned
decide_after_sra (function *)
{
  gx_simd_function *simd = gx_current_simd_function ();
  if (!simd)
    return 0;
  decide_loops (*simd, AFTER_SRA);
  return simd->pinned_p ? TODO_rebuild_alias : 0;
}

/* Note the variables that stock GCC would have left in the shared frame.  A
   vector that was not decomposed no longer races there.  */

static void
record_moves (gx_simd_function &simd)
{
  for (const gx_local *local : gx_locals (cfun, gx_automatic_in_memory_p))
    if (gx_owner *owner = simd.owners.get (DECL_UID (local->decl));
        owner && !owner->by_clause && gx_lane_variable_p (local->decl)
        && gx_in_frame_p (*local))
      gx_record_move (cfun, local->decl, GX_MOVE_TO_LANES, NULL);
  for (gx_id i = 0; i < records ()->webs.count; i++)
    records ()->webs.at[i].races = false;
}

/* Phase 3, on FUN.  It runs whatever the size of the function, which cannot be
   left half repaired.  */

static void
finish_loops (function *fun)
{
  gx_simd_function *simd = gx_current_simd_function ();
  if (simd)
    {
      decide_loops (*simd, AT_END);
      for (gimple *pin : statements_where (
               [] (const gimple *stmt) { return asm_p (stmt, pin_text); }))
        replace_by_value (pin, NULL_TREE, NULL_TREE);
      bool split_p = false;
      for (gimple *exchange : statements_where (gx_exchange_p))
        split_p |= gx_split_exchange (exchange);
      if (split_p)
        {
          mark_virtual_operands_for_renaming (fun);
          update_ssa (TODO_update_ssa_only_virtuals);
        }
      record_moves (*simd);
    }
  records ()->stack.has_lanes = !gx_simt_regions (fun).entries.is_empty ();
}

/* Tell the core which functions a call through a pointer may lead to, since it
   must judge such calls before all of those have been lifted.  */

GX_DEFINE_CALLBACK (find_pointed_to) (void *, void *)
{
  gx_lifted_unit *unit = gx_current_unit ();
  gx_link_graph &graph = gx_link_calls ();
  for (const gx_call &call : graph.edges)
    if (call.caller == GX_NONE && gx_simd_lanes_p ())
      gx_mark_pointed_to (
          &unit->ir, gx_function_id (unit, graph.nodes[call.callee]->decl));
}

bool
gx_simd_lanes_p ()
{
  return gx_lane_reserve () && flag_openmp;
}

GX_DEFINE_PASS (simd_loops)
    = { .gate = gx_simd_lanes_p, .transform = prepare_loops };
GX_DEFINE_PASS (simd_loops_again)
    = { .gate = gx_simd_lanes_p, .transform = decide_after_sra };
GX_DEFINE_PASS (simd_loops_last)
    = { .gate = gx_simd_lanes_p, .run = finish_loops, .skip = finish_loops };
