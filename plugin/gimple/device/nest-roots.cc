/* Avoid a crash on the collapsed loops of a non-rectangular nest, on amdgcn.

   Each thread finds its first row by solving a quadratic equation.  The host
   compiler writes that with .SQRT if the host has such an instruction, and GCC
   cannot expand it for a device whose own is not exact.  But that is enough
   here: GCC's code checks the row in integers, and searches if it is wrong.
   Nothing else makes a .SQRT before the offload compilers run.

       root = .SQRT (x);    =>    asm ("v_sqrt_f64 %0, %1" : "=v" (root) : "v"
   (x));

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

static void
replace_nest_roots (function *fun)
{
  if (!gx_function_changes (fun->decl).repair
      || direct_internal_fn_supported_p (IFN_SQRT, double_type_node,
                                         OPTIMIZE_FOR_BOTH))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *call = gsi_stmt (i);
          gimple_call_internal_p (call, IFN_SQRT) && gimple_call_lhs (call))
        {
          tree root = gimple_call_lhs (call);
          vec<tree, va_gc> *inputs = NULL, *outputs = NULL;
          gx_add_asm_operand (&inputs, "v", gimple_call_arg (call, 0));
          gx_add_asm_operand (&outputs, "=v", root);
          gasm *estimate = gimple_build_asm_vec ("v_sqrt_f64\t%0, %1", inputs,
                                                 outputs, NULL, NULL);
          gx_remark (fun->decl, gimple_location (call), "repair", true,
                     "found the first row of the non-rectangular nest with the"
                     " device's square root");
          gsi_replace (&i, estimate, false);
          SSA_NAME_DEF_STMT (root) = estimate;
        }
}

GX_DEFINE_PASS (nest_roots) = { .gate = gx_lanes_are_elements_p,
                                .run = replace_nest_roots,
                                .skip = replace_nest_roots };
