/* Keep an amdgcn kernel within the threads that it is given.

   libgomp launches at most 16 wavefronts in a group, and silently fewer if the
   kernel has more than 64 VGPRs.  Two things go on counting on the number that
   the directive asked for.  OpenACC's loops leave out the iterations of the
   missing workers, and after GOMP_teams4 a parallel region starts threads that
   do not exist.  Both get the number that was launched:

     n = .GOACC_DIM_SIZE (1);      =>  n = __builtin_gcn_dim_size (1);
     GOMP_teams4 (..., limit, 1);  =>  GOMP_teams4 (..., MIN (limit, n), 1);

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/vectorize.h"
#include "gimple/lift/lift.h"

/* So many wavefronts fit a compute unit whatever registers they have.  */
const int sure_wavefronts = 4;

/* Return a call that gives the wavefronts in this group.  */

static gcall *
build_wavefront_count ()
{
  tree decl;
  for (unsigned code = 0;; code++)
    if ((decl = targetm.builtin_decl (code, true))
        && id_equal (DECL_NAME (decl), "__builtin_gcn_dim_size"))
      break;
  gcall *call = gimple_build_call (
      decl, 1, build_int_cst (integer_type_node, GOMP_DIM_WORKER));
  gimple_call_set_lhs (call, make_ssa_name (TREE_TYPE (TREE_TYPE (decl))));
  return call;
}

/* Insert that call before AT, and return its result as a value of TYPE.  */

static tree
launched_wavefronts (gimple_stmt_iterator *at, tree type)
{
  gcall *call = build_wavefront_count ();
  gimple_seq seq = gimple_seq_alloc_with_stmt (call);
  tree count = gimple_convert (&seq, type, gimple_call_lhs (call));
  gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
  return count;
}

/* If the statement at AT may count on more wavefronts than FUN gets, mend it
   and return true.  */

static bool
use_launched_wavefronts (function *fun, gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  if (gimple_call_internal_p (stmt, IFN_GOACC_DIM_SIZE)
      && oacc_get_ifn_dim_arg (stmt) == GOMP_DIM_WORKER
      && oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) > sure_wavefronts
      && gimple_call_lhs (stmt))
    {
      tree result = gimple_call_lhs (stmt);
      tree count = launched_wavefronts (at, TREE_TYPE (result));
      gsi_replace (at, gimple_build_assign (result, count), false);
      return true;
    }
  if (!gimple_call_builtin_p (stmt, BUILT_IN_GOMP_TEAMS4))
    return false;
  tree limit = gimple_call_arg (stmt, 2), type = TREE_TYPE (limit);
  if (tree_fits_uhwi_p (limit) && tree_to_uhwi (limit) <= sure_wavefronts)
    return false;
  gassign *least = gimple_build_assign (make_ssa_name (type), MIN_EXPR, limit,
                                        launched_wavefronts (at, type));
  gsi_insert_before (at, least, GSI_SAME_STMT);
  gimple_call_set_arg (stmt, 2, gimple_assign_lhs (least));
  update_stmt (stmt);
  return true;
}

static unsigned
count_launched_wavefronts (function *fun)
{
  if (!gx_kernel_p (fun->decl) || !gx_function_changes (fun->decl).repair)
    return 0;
  bool changed_p = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      changed_p |= use_launched_wavefronts (fun, &i);
  if (!changed_p)
    return 0;
  gx_remark (fun->decl, UNKNOWN_LOCATION, "repair", true,
             "counted on no more wavefronts than libgomp launches");
  mark_virtual_operands_for_renaming (fun);
  cgraph_edge::rebuild_edges ();
  return TODO_update_ssa_only_virtuals;
}

GX_DEFINE_PASS (launched_wavefronts)
    = { .gate = gx_lanes_are_elements_p,
        .transform = count_launched_wavefronts };
