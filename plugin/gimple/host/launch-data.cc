/* Keep the addresses that the launch of an OpenACC kernel passes to libgomp.

   With -fopenacc, GCC's interprocedural points-to analysis takes a launch for
   a plain call of the kernel.  If the optimisers leave the kernel nothing to
   do, the stores to its array of addresses look dead, and libgomp then copies
   from wild addresses.  A split region can have such a kernel, for statements
   whose results are never used.  So an empty asm reads the array:

       .omp_data_arr.n = &n;
       asm volatile ("" : : "m" (.omp_data_arr));
       #pragma omp target oacc_parallel firstprivate(n)

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"

namespace
{

tree
read_launch_data (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  auto *launch = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!launch || !is_gimple_omp_oacc (launch)
      || !is_gimple_omp_offloaded (launch)
      || !gimple_omp_target_data_arg (launch))
    return NULL_TREE;
  vec<tree, va_gc> *inputs = NULL;
  vec_safe_push (
      inputs,
      build_tree_list (build_tree_list (NULL_TREE, build_string (2, "m")),
                       TREE_VEC_ELT (gimple_omp_target_data_arg (launch), 0)));
  gasm *use = gimple_build_asm_vec ("", inputs, NULL, NULL, NULL);
  gimple_asm_set_volatile (use, true);
  gimple_set_location (use, gimple_location (launch));
  gsi_insert_before (at, use, GSI_SAME_STMT);
  return NULL_TREE;
}

void
keep_launch_data (function *fun)
{
  gx_changes changes = gx_function_changes (fun->decl);
  if (!flag_openacc || !(changes.repair || changes.split_kernels))
    return;
  walk_stmt_info info = {};
  gimple_seq body = gimple_body (fun->decl);
  walk_gimple_seq_mod (&body, read_launch_data, NULL, &info);
  gimple_set_body (fun->decl, body);
}

} // namespace

GX_DEFINE_PASS (launch_data) = { .run = keep_launch_data };
