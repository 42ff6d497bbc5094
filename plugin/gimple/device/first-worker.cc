/* Leave to the first OpenACC worker on amdgcn what only it should do.

   All workers run a kernel from its entry.  Outside the worker loops, GCC's
   pass "omp_oacc_neuter_broadcast" makes the others branch around each
   statement, with two exceptions that give wrong code:

   - A call of any routine that is not "seq".  But a vector routine does not
     idle the workers itself, so each of them runs all of its loop.

   - A store to an element of a local aggregate, so that each worker has the
     value in its own frame.  But a gang-private one is in LDS, where a slow
     worker's store undoes the first worker's later ones.

   That pass looks only at the callee's attributes, and at the outermost code
   of what is stored to.  So for its duration the vector routines lose their
   attributes, and those elements are wrapped in a VIEW_CONVERT_EXPR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* What is disguised now: routines with their attributes, and stores.  */
static vec<std::pair<tree, tree>> disguised_routines;
static vec<gimple *> disguised_stores;

/* Whether STMT stores to a part of one of the VARIABLES.  */

static bool
stores_to_part_p (gimple *stmt, hash_set<tree> &variables)
{
  tree part = is_gimple_assign (stmt) ? gimple_assign_lhs (stmt) : NULL_TREE;
  return part
         && (TREE_CODE (part) == ARRAY_REF || TREE_CODE (part) == COMPONENT_REF
             || TREE_CODE (part) == BIT_FIELD_REF)
         && variables.contains (get_base_address (part));
}

static void
disguise_for_neutering (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1)
    return;

  /* The others will need the barrier of worker-barriers.cc to see a store.  */
  gx_changes changes = gx_function_changes (fun->decl);
  hash_set<tree> variables;
  if (changes.order_fences)
    gx_find_gang_variables (fun, &variables);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i); stores_to_part_p (stmt, variables))
        {
          tree *part = gimple_assign_lhs_ptr (stmt);
          *part = build1 (VIEW_CONVERT_EXPR, TREE_TYPE (*part), *part);
          disguised_stores.safe_push (stmt);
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
  for (auto [routine, attributes] : disguised_routines)
    DECL_ATTRIBUTES (routine) = attributes;
  for (gimple *store : disguised_stores)
    gimple_assign_set_lhs (store, TREE_OPERAND (gimple_assign_lhs (store), 0));
  disguised_routines.release ();
  disguised_stores.release ();
}

GX_DEFINE_PASS (first_worker)
    = { .gate = gx_neuters_workers_p, .run = disguise_for_neutering };
GX_DEFINE_PASS (first_worker_done) = { .gate = gx_neuters_workers_p,
                                       .run = end_disguises,
                                       .skip = end_disguises };
