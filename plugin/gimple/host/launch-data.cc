/* Keep the addresses that the launch of an OpenACC kernel passes to libgomp.

   With -fopenacc, GCC's interprocedural points-to analysis takes a launch for
   a plain call of the kernel.  If the optimisers leave the kernel nothing to
   do, the stores to its array of addresses look dead, and libgomp then copies
   from wild addresses.  A split region can have such a kernel, for statements
   whose results are never used.  So each launch is said to read any memory.

   That is done only after the analysis, which GCC needs in full to share out
   the loop of a kernels region that was not split.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"

static void
keep_launch_data (function *fun)
{
  gx_changes changes = gx_function_changes (fun->decl);
  if (!flag_openacc || !(changes.repair || changes.split_kernels))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
        if (tree callee = gimple_call_fndecl (call);
            callee && fndecl_built_in_p (callee, BUILT_IN_GOACC_PARALLEL))
          pt_solution_reset (gimple_call_use_set (call));
}

GX_DEFINE_PASS (launch_data) = { .run = keep_launch_data };
