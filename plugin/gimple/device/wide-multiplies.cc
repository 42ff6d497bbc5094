/* Keep the scaling of a 32-bit index one multiplication, on nvptx.

   GCC expands a widening multiplication by a constant into an extension and
   shifts, which ptxas keeps.  It folds mul.wide into the addition of the base,
   so that the address takes one instruction and not three:

       cvt.s64.s32 %r2, %r1;
       shl.b64 %r3, %r2, 2;       =>     mul.wide.s32 %r3, %r1, 4;
       add.u64 %r4, %r0, %r3;            add.u64 %r4, %r0, %r3;

   The pass comes after the analyses have lifted the function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/device-math.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/device/flat-asms.h"

/* Whether STMT multiplies 32 bits by a constant that fits either kind of int,
   to give 64.  */

static bool
scales_index_p (gimple *stmt)
{
  if (!is_gimple_assign (stmt)
      || gimple_assign_rhs_code (stmt) != WIDEN_MULT_EXPR)
    return false;
  tree type = TREE_TYPE (gimple_assign_rhs1 (stmt));
  tree factor = gimple_assign_rhs2 (stmt);
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 32
         && TYPE_PRECISION (TREE_TYPE (gimple_assign_lhs (stmt))) == 64
         && tree_fits_uhwi_p (factor) && tree_to_uhwi (factor) <= INT_MAX;
}

static void
keep_wide_multiplies (function *fun)
{
  if (!optimize || !gx_function_changes (fun->decl).device_math)
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i); scales_index_p (stmt))
        {
          tree index = gimple_assign_rhs1 (stmt);
          char text[sizeof "mul.wide.s32 %0, %1, 2147483647;"];
          snprintf (text, sizeof text, "mul.wide.%c32 %%0, %%1, %d;",
                    TYPE_UNSIGNED (TREE_TYPE (index)) ? 'u' : 's',
                    (int) tree_to_uhwi (gimple_assign_rhs2 (stmt)));
          gsi_replace (
              &i,
              gx_register_asm (text, { gimple_assign_lhs (stmt) }, { index }),
              false);
        }
}

GX_DEFINE_PASS (wide_multiplies)
    = { .gate = gx_nvptx_p, .run = keep_wide_multiplies };
