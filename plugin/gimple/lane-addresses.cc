/* Mend the addresses of a lane's own variables in PHIs.

   GCC's pass ompdevlow moves each private variable of a simd loop into the
   storage of the SIMT region.  It rewrites the statements that name the
   variable, and forgets the PHIs, which go on pointing at a copy that nothing
   writes.  std::min and std::max make such PHIs when they are inlined.

       _1->x = 9;                           _1->x = 9;
                                     =>     _3 = &_1->x;
       p = PHI <&x, q>                      p = PHI <_3, q>

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/fences.h"
#include "gimple/locals.h"
#include "gimple/pass.h"
#include "gimple/unit.h"

/* The variable that ARGUMENT points into, if GCC has moved it.  */

static tree
moved_variable (tree argument)
{
  tree base = TREE_CODE (argument) == ADDR_EXPR
                  ? get_base_address (TREE_OPERAND (argument, 0))
                  : NULL_TREE;
  return base && VAR_P (base) && DECL_HAS_VALUE_EXPR_P (base)
                 && lookup_attribute ("omp simt private",
                                      DECL_ATTRIBUTES (base))
             ? base
             : NULL_TREE;
}

static const char *
refusal_on (function *fun, edge e, tree variable)
{
  tree record = get_base_address (DECL_VALUE_EXPR (variable));
  gimple *entry = SSA_NAME_DEF_STMT (TREE_OPERAND (record, 0));
  calculate_dominance_info (CDI_DOMINATORS);
  return gx_address_refusal (
      gx_function_changes (fun->decl).repair,
      !(e->flags & EDGE_ABNORMAL)
          && dominated_by_p (CDI_DOMINATORS, e->src, gimple_bb (entry)));
}

static void
mend_argument (gphi *phi, edge e, tree variable)
{
  tree old = PHI_ARG_DEF_FROM_EDGE (phi, e);
  poly_int64 bytes;
  get_addr_base_and_unit_offset (TREE_OPERAND (old, 0), &bytes);
  tree home = build_fold_addr_expr (unshare_expr (DECL_VALUE_EXPR (variable)));
  gimple_seq statements = NULL;
  tree address = force_gimple_operand (
      fold_build_pointer_plus_hwi (fold_convert (TREE_TYPE (old), home),
                                   bytes.to_constant ()),
      &statements, true, NULL_TREE);
  gsi_insert_seq_on_edge (e, statements);
  SET_PHI_ARG_DEF (phi, e->dest_idx, address);
}

static unsigned
mend_addresses (function *fun)
{
  bool mended_p = false;
  hash_set<tree> recorded[2]; /* Those mended, and those refused.  */
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
      for (edge e : bb->preds)
        if (tree variable
            = moved_variable (PHI_ARG_DEF_FROM_EDGE (i.phi (), e)))
          {
            const char *refusal = refusal_on (fun, e, variable);
            if (!recorded[refusal != NULL].add (variable))
              gx_record_move (fun, variable, GX_MOVE_ADDRESS, refusal);
            if (!refusal)
              mend_argument (i.phi (), e, variable);
            mended_p |= !refusal;
          }
  if (mended_p)
    gsi_commit_edge_inserts ();
  return 0;
}

void
gx_lane_addresses_register (const char *plugin_name)
{
  if (!gx_lane_reserve () || !flag_openmp)
    return;
  gx_register_pass (plugin_name, { GIMPLE_PASS, "*gpuxform-lane-addresses",
                                   PASS_POS_INSERT_AFTER, "ompdevlow", NULL,
                                   mend_addresses });
}
