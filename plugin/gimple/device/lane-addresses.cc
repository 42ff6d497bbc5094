/* Note the addresses of a lane's own variables that GCC has lost in PHIs.

   Unless simd-loops.cc has taken them over, GCC's pass ompdevlow moves the
   private variables of a simd loop into the storage of the SIMT region.  It
   rewrites the statements that name such a variable, and forgets the PHIs,
   which go on pointing at a copy that nothing writes.  std::min and std::max
   make such PHIs when they are inlined.

       _1->x = 9;
       p = PHI <&x, q>

   The check private-race warns of what is noted here.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/device/simd-loops.h"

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

static void
note_addresses (function *fun)
{
  hash_set<tree> noted;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
      for (edge e : bb->preds)
        if (tree variable
            = moved_variable (PHI_ARG_DEF_FROM_EDGE (i.phi (), e));
            variable && !noted.add (variable))
          gx_record_move (fun, variable, GX_MOVE_ADDRESS, "repairs are off");
}

GX_DEFINE_PASS (lane_addresses)
    = { .gate = gx_simd_lanes_p, .run = note_addresses };
