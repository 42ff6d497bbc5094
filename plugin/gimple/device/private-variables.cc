/* Repair the private OpenACC variables that are in the frame.

   This file lists the variables and their scopes, asks core/privates.h which
   of them have a hazard, and applies the repair that it chooses:

     GX_REPAIR_MOVE    private-storage.cc gives it one copy outside the frame
     GX_REPAIR_MERGE   private-storage.cc merges the threads' copies at a join
     GX_REPAIR_SERIAL  private-serial.cc takes the workers from the loop
     GX_REPAIR_FIRST   all workers get the address of the first one's copy

   Before a variable is moved, private-members.cc may split members off it.
   The function is then analysed again.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/private-function.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/lift/locals.h"

namespace
{

/* The variables in the frame of the current function.  */
struct variable_finder
{
  explicit variable_finder (gx_private_scopes &scopes);

  gx_private_scopes &scopes;
  auto_delete_vec<gx_frame_variable> found;
  hash_map<tree, gx_frame_variable *> by_decl;
  gimple *stmt = NULL;  /* The one that is being searched.  */
  bool calls_p = false; /* The function has a call or a fork.  */
};

}

/* Whether GCC may put DECL in the frame, unless it is gang-private.  */

static bool
in_frame_p (tree decl)
{
  return (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL
          || TREE_CODE (decl) == RESULT_DECL)
         && !is_global_var (decl) && !is_gimple_reg (decl)
         && int_size_in_bytes (TREE_TYPE (decl)) > 0;
}

/* The declaration that the constant ADDRESS points into, or null.  */

static tree
pointee_of (tree address)
{
  return address ? get_base_address (TREE_OPERAND (address, 0)) : NULL_TREE;
}

/* A callback of walk_tree that notes the variable in OPERAND, if any, for the
   variable_finder DATA.  Debug statements come last, and add no variable.  */

static tree
note_mention (tree *operand, int *, void *data)
{
  variable_finder &finder = *static_cast<variable_finder *> (data);
  tree decl = *operand;
  if (TREE_CODE (decl) == SSA_NAME && POINTER_TYPE_P (TREE_TYPE (decl)))
    decl = pointee_of (gx_copied_address (decl));
  if (!decl || !in_frame_p (decl)
      || finder.scopes.gang_private.contains (decl))
    return NULL_TREE;
  if (!finder.by_decl.get (decl) && !is_gimple_debug (finder.stmt))
    finder.by_decl.put (
        decl, *finder.found.safe_push (new gx_frame_variable{ decl, {} }));
  if (gx_frame_variable **v = finder.by_decl.get (decl))
    if ((*v)->mentions.is_empty () || (*v)->mentions.last () != finder.stmt)
      (*v)->mentions.safe_push (finder.stmt);
  return NULL_TREE;
}

variable_finder::variable_finder (gx_private_scopes &scopes) : scopes (scopes)
{
  basic_block bb;
  for (bool debug_p : { false, true })
    FOR_EACH_BB_FN (bb, cfun)
      for (gimple_stmt_iterator i :
           { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
        for (; !gsi_end_p (i); gsi_next (&i))
          if (is_gimple_debug (stmt = gsi_stmt (i)) == debug_p)
            {
              calls_p |= is_gimple_call (stmt);
              gx_walk_operands (stmt, note_mention, this);
            }
}

/* Whether STMT only makes a copy of a constant address.  GCC puts some of
   those outside the scope of the variable.  */

static bool
copies_address_p (gimple *stmt)
{
  return is_gimple_assign (stmt)
         && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME
         && gx_copied_address (gimple_assign_lhs (stmt));
}

/* Whether STMT counts towards the scope of a variable that it names.  */

static bool
real_mention_p (gimple *stmt)
{
  return !is_gimple_debug (stmt) && !copies_address_p (stmt);
}

/* Whether, in D, each worker may execute STMT and use what it names.  */

static bool
for_workers_p (gx_private_draft &d, gimple *stmt)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  return !is_gimple_debug (stmt)
         && (d.core.nests[gimple_bb (stmt)->index] != GX_NONE
             || (call && gx_callee_level (call) <= GOMP_DIM_WORKER));
}

/* Describe V for the core, in D.  Return false if its code never uses V.  */

static bool
describe_variable (gx_private_draft &d, const gx_frame_variable &v)
{
  gx_private p = {};
  p.object = d.object_of (v.decl);
  p.scalar = is_gimple_reg_type (TREE_TYPE (v.decl))
             && !VECTOR_TYPE_P (TREE_TYPE (v.decl));
  p.in_callers_frame = !VAR_P (v.decl) && !p.scalar;
  p.stale_copies = (!VAR_P (v.decl) || AGGREGATE_TYPE_P (TREE_TYPE (v.decl)))
                   && std::any_of (
                       v.mentions.begin (), v.mentions.end (),
                       [&] (gimple *stmt) { return for_workers_p (d, stmt); });
  p.record.bytes = int_size_in_bytes (TREE_TYPE (v.decl));
  p.grain = p.record.bytes
            / (TREE_CODE (TREE_TYPE (v.decl)) == COMPLEX_TYPE ? 2 : 1);
  unsigned *loop = d.scopes.loops.get (DECL_UID (v.decl));
  auto_vec<gx_id> blocks;
  if (loop && gx_block_of_loop (*loop) != GX_NONE)
    blocks.safe_push (gx_block_of_loop (*loop));
  else if (!VAR_P (v.decl) || d.scopes.outermost.contains (v.decl))
    blocks.safe_push (GX_ENTRY_BLOCK);
  else
    for (gimple *stmt : v.mentions)
      if (real_mention_p (stmt))
        blocks.safe_push (gimple_bb (stmt)->index);
  if (p.object == GX_NONE || blocks.is_empty ())
    return false;
  gx_add_private (&d.core, p, blocks.address (), blocks.length ());
  return true;
}

/* In STMT, put the address itself for each copy of one in DECL.  */

static void
name_directly (gimple *stmt, tree decl)
{
  use_operand_p use;
  ssa_op_iter uses;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, uses, SSA_OP_USE)
    if (tree address = gx_copied_address (USE_FROM_PTR (use));
        pointee_of (address) == decl)
      SET_USE (use, unshare_expr (address));
}

/* Delete the clobbers of V.  */

static void
remove_clobbers (const gx_frame_variable &v)
{
  for (gimple *stmt : v.mentions)
    if (gimple_clobber_p (stmt))
      {
        gimple_stmt_iterator at = gsi_for_stmt (stmt);
        unlink_stmt_vdef (stmt);
        gsi_remove (&at, true);
        release_defs (stmt);
      }
}

/* Take V, which only clobbers still name, out of the function.  Without
   optimisation GCC would keep its slot, and every fork would copy that.  */

static void
drop_slot (const gx_frame_variable &v)
{
  remove_clobbers (v);
  unsigned from, to;
  tree *decl;
  if (cfun->local_decls)
    VEC_ORDERED_REMOVE_IF (*cfun->local_decls, from, to, decl,
                           *decl == v.decl);
}

/* Take V, for which the core has found P, out of the frame.  */

static void
move_variable (gx_private_draft &d, gx_storage_builder &builder,
               const gx_frame_variable &v, const gx_private &p)
{
  auto_vec<gimple *> inside;
  bool keep_p = false;
  for (gimple *stmt : v.mentions)
    if (d.under_p (stmt, p.scope))
      inside.safe_push (stmt);
    else
      keep_p |= real_mention_p (stmt) && !gimple_clobber_p (stmt);
  bool named_p = std::any_of (
      v.mentions.begin (), v.mentions.end (), [&] (gimple *stmt) {
        return is_a<greturn *> (stmt)
               || (!d.under_p (stmt, p.scope) && !gimple_clobber_p (stmt)
                   && !is_gimple_debug (stmt));
      });
  for (gimple *stmt : inside)
    if (p.scope != GX_NONE && !is_gimple_debug (stmt)
        && !gimple_clobber_p (stmt))
      name_directly (stmt, v.decl);
  builder.move (v.decl, d.fork (p.scope), inside, keep_p);
  if (VAR_P (v.decl) && !named_p)
    drop_slot (v);
}

/* Let all workers use the first one's copy of V.  That worker alone computes
   the address, on entry, so GCC broadcasts it.  Each worker returns from a
   routine with a result of its own, which stays in its own frame.  */

static void
use_first_copy (const gx_frame_variable &v)
{
  tree address = make_ssa_name (build_pointer_type (TREE_TYPE (v.decl)));
  TREE_ADDRESSABLE (v.decl) = true;
  gsi_insert_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
      gimple_build_assign (address, build_fold_addr_expr (v.decl)));
  for (gimple *stmt : v.mentions)
    {
      gcall *call = dyn_cast<gcall *> (stmt);
      tree result = call && gx_callee_level (call) <= GOMP_DIM_WORKER
                        ? unshare_expr (gimple_call_lhs (call))
                        : NULL_TREE;
      if (!gimple_call_internal_p (stmt, IFN_UNIQUE))
        gx_redirect_statement (stmt, v.decl, address);
      if (result)
        {
          gimple_call_set_lhs (call, result);
          update_stmt (call);
        }
    }
  remove_clobbers (v);
  gsi_commit_edge_inserts ();
}

/* Describe the variables of FINDER in D, and find their hazards.  Return those
   that the function uses, in the order of the core's results.  */

static auto_vec<const gx_frame_variable *>
analyse_variables (gx_private_draft &d, const variable_finder &finder)
{
  auto_vec<const gx_frame_variable *> described;
  for (const gx_frame_variable *v : finder.found)
    if (describe_variable (d, *v))
      described.safe_push (v);
  gx_find_hazards (&d.core);
  return described;
}

/* Split members off those among DESCRIBED that D would move, as a loop stores
   in them.  BUILDER is for their function.  Return true if any has changed. */

static bool
split_moved_variables (gx_private_draft &d, gx_storage_builder &builder,
                       const vec<const gx_frame_variable *> &described)
{
  bool changed_p = false;
  gimple_seq on_entry = NULL;
  for (unsigned i = 0; i < described.length (); i++)
    if (const gx_private &p = d.core.variables.at[i];
        p.record.hazard && p.record.repair == GX_REPAIR_MOVE
        && !p.record.refusal)
      changed_p
          |= gx_split_private_members (d, *described[i], p.scope, &on_entry);
  if (on_entry)
    builder.insert_on_entry (on_entry);
  return changed_p;
}

/* Record and repair those among DESCRIBED for which D has a hazard.  */

static void
apply_repairs (gx_private_draft &d, gx_storage_builder &builder,
               const vec<const gx_frame_variable *> &described)
{
  auto_vec<const gx_frame_variable *> shared;
  for (unsigned i = 0; i < described.length (); i++)
    {
      const gx_private &p = d.core.variables.at[i];
      tree decl = described[i]->decl;
      if (!p.record.hazard
          || !d.keep_record (p.record, decl, builder.owner (d.fork (p.scope))))
        continue;
      if (p.record.repair == GX_REPAIR_MOVE)
        move_variable (d, builder, *described[i], p);
      else if (p.record.repair == GX_REPAIR_FIRST)
        shared.safe_push (described[i]);
      else
        for (gx_id k = 0; k < p.losing.count; k++)
          if (gx_id fork = p.losing.at[k]; p.record.repair == GX_REPAIR_SERIAL)
            d.serialise (fork);
          else
            builder.merge_variable (decl, *d.fork (fork),
                                    d.fork (gx_outer_fork (&d.core, fork)));
    }
  for (const gx_frame_variable *v : shared)
    use_first_copy (*v);
}

/* Without optimisation the host has invented no stores, and so there is no
   need to split.  */

bool
gx_repair_private_variables (gx_private_scopes &scopes,
                             gx_storage_builder &builder)
{
  bool may_split_p
      = optimize && gx_function_changes (current_function_decl).repair;
  for (bool split_p = false;; split_p = true)
    {
      variable_finder finder (scopes);
      if (finder.found.is_empty () || !finder.calls_p)
        return split_p;
      gx_private_draft d (scopes);
      auto_vec<const gx_frame_variable *> described
          = analyse_variables (d, finder);
      if (split_p || !may_split_p
          || !split_moved_variables (d, builder, described))
        {
          apply_repairs (d, builder, described);
          return split_p;
        }
    }
}
