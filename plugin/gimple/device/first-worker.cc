/* Leave to the first OpenACC worker on amdgcn what only it should do.

   All workers run a kernel from its entry.  Outside the worker loops, GCC's
   pass "omp_oacc_neuter_broadcast" makes the others branch around each
   statement, with two exceptions that give wrong code:

   - A call of any routine that is not "seq".  But a vector routine does not
     idle the workers itself, so each of them runs all of its loop.

   - A store to an element of a local aggregate, so that each worker has the
     value in its own frame.  But a gang-private one is in LDS, where a slow
     worker's store undoes the first worker's later ones.  And a slow worker
     may copy an element from memory that the first has changed again;
     privates.cc sees to it that no worker needs that copy.

   That pass looks only at the callee's attributes, and at the codes
   of what is stored to.  So for its duration the vector routines lose their
   attributes, and those aggregates are wrapped in a VIEW_CONVERT_EXPR.

   The pass sends the other workers the scalars that their loops name, but does
   not look into PHIs.  So an address that is only there gets a statement.

   The pass also crashes on a private array of variable length, which needs no
   place among the private variables.  And it leaves its notes in the blocks'
   AUX, on which later passes and the verifier of switches trip.  The verifier
   waits until those are cleared.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* What is disguised now: routines with their attributes, and the operands
   that name the variables of stores.  */
static vec<std::pair<tree, tree>> disguised_routines;
static vec<tree *> disguised_variables;
static int usual_checking;

bool
gx_stores_in_each_frame_p (gimple *stmt)
{
  if (!is_gimple_assign (stmt))
    return false;
  tree part = gimple_assign_lhs (stmt), whole = part;
  while (TREE_CODE (whole) == ARRAY_REF || TREE_CODE (whole) == COMPONENT_REF
         || TREE_CODE (whole) == BIT_FIELD_REF)
    whole = TREE_OPERAND (whole, 0);
  return whole != part && VAR_P (whole) && !is_global_var (whole);
}

/* If STMT lists private variables, take those of variable size from it.  */

static void
drop_variable_sizes (gimple *stmt)
{
  if (!gimple_call_internal_p (stmt, IFN_UNIQUE)
      || TREE_INT_CST_LOW (gimple_call_arg (stmt, 0))
             != IFN_UNIQUE_OACC_PRIVATE)
    return;
  unsigned count = gimple_call_num_args (stmt), kept = 3;
  for (unsigned n = kept; n < count; n++)
    if (tree address = gimple_call_arg (stmt, n);
        int_size_in_bytes (TREE_TYPE (TREE_TYPE (address))) >= 0)
      gimple_call_set_arg (stmt, kept++, address);
  gimple_set_num_ops (stmt, gimple_num_ops (stmt) - (count - kept));
  update_stmt (stmt);
}

/* Let a statement of BB take each address of a local scalar that its PHIs
   choose from.  */

static void
mention_chosen_scalars (function *fun, basic_block bb)
{
  gimple_stmt_iterator start = gsi_after_labels (bb);
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    for (unsigned n = 0; n < gimple_phi_num_args (i.phi ()); n++)
      if (tree address = gimple_phi_arg_def (i.phi (), n);
          TREE_CODE (address) == ADDR_EXPR)
        if (tree base = get_base_address (TREE_OPERAND (address, 0));
            auto_var_in_fn_p (base, fun->decl)
            && is_gimple_reg_type (TREE_TYPE (base)))
          gsi_insert_before (
              &start,
              gimple_build_assign (make_ssa_name (TREE_TYPE (address)),
                                   unshare_expr (address)),
              GSI_SAME_STMT);
}

static void
disguise_for_neutering (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl))
    return;
  gx_changes changes = gx_function_changes (fun->decl);
  basic_block bb;
  if (changes.repair)
    {
      usual_checking = std::exchange (flag_checking, 0);
      FOR_EACH_BB_FN (bb, fun)
        for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
             gsi_next (&i))
          drop_variable_sizes (gsi_stmt (i));
    }
  if (oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1)
    return;

  /* The others will need the barrier of worker-barriers.cc to see a store.  */
  hash_set<tree> variables;
  if (changes.order_fences)
    gx_find_gang_variables (fun, &variables);
  if (changes.repair)
    FOR_EACH_BB_FN (bb, fun)
      mention_chosen_scalars (fun, bb);
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i);
          gx_stores_in_each_frame_p (stmt)
          && (variables.contains (get_base_address (gimple_assign_lhs (stmt)))
              || (changes.repair && gimple_assign_load_p (stmt))))
        {
          tree *whole = gimple_assign_lhs_ptr (stmt);
          while (!VAR_P (*whole))
            whole = &TREE_OPERAND (*whole, 0);
          *whole = build1 (VIEW_CONVERT_EXPR, TREE_TYPE (*whole), *whole);
          disguised_variables.safe_push (whole);
        }
      else if (gcall *call = dyn_cast<gcall *> (stmt);
               call && changes.repair && gimple_call_fndecl (call) != fun->decl
               && gx_callee_level (call) == GOMP_DIM_VECTOR)
        {
          tree callee = gimple_call_fndecl (call);
          disguised_routines.safe_push ({ callee, DECL_ATTRIBUTES (callee) });
          DECL_ATTRIBUTES (callee) = NULL_TREE;
          gx_remark (fun->decl, gimple_location (call), "repair", true,
                     "outside worker loops, only the first worker calls"
                     " this vector routine");
        }
}

static void
end_disguises (function *)
{
  clear_aux_for_blocks ();
  if (usual_checking)
    flag_checking = std::exchange (usual_checking, 0);
  for (auto [routine, attributes] : disguised_routines)
    DECL_ATTRIBUTES (routine) = attributes;
  for (tree *whole : disguised_variables)
    *whole = TREE_OPERAND (*whole, 0);
  disguised_routines.release ();
  disguised_variables.release ();
}

GX_DEFINE_PASS (first_worker)
    = { .gate = gx_neuters_workers_p, .run = disguise_for_neutering };
GX_DEFINE_PASS (first_worker_done) = { .gate = gx_neuters_workers_p,
                                       .run = end_disguises,
                                       .skip = end_disguises };
