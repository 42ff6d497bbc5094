/* The pass that notes what a function's directives asked for.

   It loads the facts that the host compiler has stored, if any.  The rest it
   reads off the function, and so knows of any object.  By the end of the
   optimisers a simd loop that got no lanes looks like any other, but on
   arrival from the host it still has its marks, and a test of .GOMP_USE_SIMT
   if the host compiler made a copy of it for lanes.

   The loops are also still the user's, so the advice on speed is drawn from a
   draft that is taken here.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/stored-facts.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/checks.h"
}

/* The most lanes that a simd loop takes of those that CALL offers.  */

static int
lanes_taken (gcall *call)
{
  tree offered = gimple_call_lhs (call);
  use_operand_p use;
  gimple *user;
  if (offered && TREE_CODE (offered) == SSA_NAME
      && single_imm_use (offered, &use, &user) && is_gimple_assign (user)
      && gimple_assign_rhs_code (user) == MIN_EXPR
      && tree_fits_uhwi_p (gimple_assign_rhs2 (user)))
    return tree_to_uhwi (gimple_assign_rhs2 (user));
  return GX_MAX_LANES;
}

static void
note_simd_loops (function *fun, gx_intent &intent)
{
  for (class loop *loop : loops_list (fun, 0))
    intent.safelen = std::max (intent.safelen, loop->safelen);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_USE_SIMT))
        intent.simt = true;
      else if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_VF)
               && !gx_current_target ()->vector_lanes)
        intent.simd_lanes = std::max (
            intent.simd_lanes, lanes_taken (as_a<gcall *> (gsi_stmt (i))));
}

static void
note_intent (function *fun)
{
  gx_function *fn = gx_function_of (gx_current_unit (), fun->decl);
  fn->facts = gx_load_facts (&gx_current_unit ()->ir.arena, fun->decl);
  gx_intent &intent = fn->intent;
  tree attributes = DECL_ATTRIBUTES (fun->decl);
  intent.optimization = optimize_size ? 1 : optimize;
  intent.construct
      = lookup_attribute ("oacc serial", attributes) ? GX_CONSTRUCT_SERIAL
        : lookup_attribute ("oacc kernels", attributes)
                || lookup_attribute ("oacc parallel_kernels_gang_single",
                                     attributes)
            ? GX_CONSTRUCT_KERNELS
            : GX_CONSTRUCT_OTHER;
  if (flag_openmp && loops_for_fn (fun))
    note_simd_loops (fun, intent);
  const gx_options *options = gx_unit_options ();
  if (options->report || options->error & GX_SPEED_CHECKS)
    gx_lift_source (gx_current_unit (), fun);
}

GX_DEFINE_PASS (intent) = { .run = note_intent };
