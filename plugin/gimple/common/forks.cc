/* Replace the start of a parallel region by the markers of a block kernel.

                                           active = .UNIQUE (FORK, n, &data);
       GOMP_parallel (body, &data, n);  => if (active != 0)
                                             body (&data);
                                           .UNIQUE (JOIN);

   The fork also takes the arguments, which tells that the threads share what
   those point at, even after the body has been inlined.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/flat.h"

gcall *
gx_build_marker (gx_flat_marker kind, const vec<tree> &arguments)
{
  auto_vec<tree> all;
  all.safe_push (build_int_cst (integer_type_node, IFN_UNIQUE_UNSPEC));
  all.safe_push (build_int_cst (integer_type_node, kind));
  all.safe_splice (arguments);
  gcall *call = gimple_build_call_internal_vec (IFN_UNIQUE, all);
  gimple_call_set_ctrl_altering (call, true);
  return call;
}

void
gx_open_parallel (gcall *spawn, tree body, const vec<tree> &arguments)
{
  auto_vec<tree> operands;
  operands.safe_push (gimple_call_arg (spawn, 2));
  for (tree argument : arguments)
    operands.safe_push (unshare_expr (argument));
  gcall *fork = gx_build_marker (GX_BLOCK_FORK, operands);
  tree active = gimple_in_ssa_p (cfun) ? make_ssa_name (boolean_type_node)
                                       : create_tmp_reg (boolean_type_node);
  gimple_call_set_lhs (fork, active);
  gcond *test = gimple_build_cond (NE_EXPR, active, boolean_false_node,
                                   NULL_TREE, NULL_TREE);
  gcall *call = gimple_build_call_vec (body, arguments);
  gimple_call_set_nothrow (call, true);
  gcall *join = gx_build_marker (GX_BLOCK_JOIN, vNULL);

  /* Each of the four ends a block.  */
  location_t location
      = set_block (DECL_SOURCE_LOCATION (body), gimple_block (spawn));
  for (gimple *stmt :
       std::initializer_list<gimple *>{ fork, test, call, join })
    {
      gimple_stmt_iterator at = gsi_for_stmt (spawn);
      gimple_set_location (stmt, location);
      gsi_insert_before (&at, stmt, GSI_SAME_STMT);
      split_block (gimple_bb (stmt), stmt);
    }
  edge enter = single_succ_edge (gimple_bb (test));
  enter->flags = EDGE_TRUE_VALUE;
  enter->probability = profile_probability::very_likely ();
  make_edge (gimple_bb (test), gimple_bb (join), EDGE_FALSE_VALUE)->probability
      = enter->probability.invert ();

  gimple_stmt_iterator at = gsi_for_stmt (spawn);
  unlink_stmt_vdef (spawn);
  gsi_remove (&at, true);
  free_dominance_info (CDI_DOMINATORS);
}
