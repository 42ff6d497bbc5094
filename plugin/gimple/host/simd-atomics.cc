/* Repair the atomic constructs in the simd loops of offloaded code.

   GCC's pass omplower copies such a loop, to give one version lanes.  The two
   copies of an atomic construct share the tree for its address, and lowering
   then rewrites that tree once for each.  So one version, or both, updates the
   wrong variable or goes through an undefined pointer, on the host as on the
   devices.  An assignment is copied properly, so the address goes into one:

                                             p = &x;
       #pragma omp atomic_load (*&x)    =>   #pragma omp atomic_load (*p)

   This runs in the host compiler, as the damage is done before the link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* The constructs around the statement that the walk has reached.  */
struct context
{
  bool offloaded_p;
  bool in_simd_p;
  tree pointers; /* The chain of the variables made for that loop.  */
};

static void walk (gimple_seq *body, context &inside);

/* A callback of walk_gimple_seq for the statement at AT.  INFO holds its
   context.  Set *HANDLED_P if its body has been walked in a new one.  */

static tree
visit (gimple_stmt_iterator *at, bool *handled_p, walk_stmt_info *info)
{
  context &around = *static_cast<context *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  if (gomp_atomic_load *load = dyn_cast<gomp_atomic_load *> (stmt))
    {
      tree address = gimple_omp_atomic_load_rhs (load);
      if (!around.in_simd_p || TREE_CODE (address) != ADDR_EXPR)
        return NULL_TREE;
      tree pointer = create_tmp_var_raw (TREE_TYPE (address));
      DECL_CONTEXT (pointer) = current_function_decl;
      DECL_SEEN_IN_BIND_EXPR_P (pointer) = true;
      around.pointers = chainon (pointer, around.pointers);
      gimple *copy = gimple_build_assign (pointer, unshare_expr (address));
      gimple_set_location (copy, gimple_location (load));
      gsi_insert_before (at, copy, GSI_SAME_STMT);
      gimple_omp_atomic_load_set_rhs (load, pointer);
      gx_remark (current_function_decl, gimple_location (load), "repair", true,
                 "computed the address of the atomic construct apart, or GCC"
                 " would mix it up between the versions of the simd loop");
    }
  else if (gimple_code (stmt) == GIMPLE_OMP_TARGET && !around.offloaded_p)
    {
      context inside = { is_gimple_omp_offloaded (stmt), false, NULL_TREE };
      walk (gimple_omp_body_ptr (stmt), inside);
      *handled_p = true;
    }
  else if (gomp_for *loop = dyn_cast<gomp_for *> (stmt);
           loop && around.offloaded_p
           && gimple_omp_for_kind (loop) == GF_OMP_FOR_KIND_SIMD)
    {
      context inside = { true, true, NULL_TREE };
      walk (gimple_omp_body_ptr (loop), inside);
      if (inside.pointers)
        gimple_omp_set_body (
            loop, gimple_seq_alloc_with_stmt (gimple_build_bind (
                      inside.pointers, gimple_omp_body (loop), NULL)));
      *handled_p = true;
    }
  return NULL_TREE;
}

/* Repair the atomic constructs in BODY, whose context is INSIDE.  */

static void
walk (gimple_seq *body, context &inside)
{
  walk_stmt_info info = {};
  info.info = &inside;
  walk_gimple_seq_mod (body, visit, NULL, &info);
}

/* Without optimisation GCC makes no second version of a loop in FUN.  */

static void
repair_atomics (function *fun)
{
  if (!flag_openmp || !optimize || !gx_function_changes (fun->decl).repair)
    return;
  gimple_seq body = gimple_body (fun->decl);
  context top
      = { cgraph_node::get (fun->decl)->offloadable != 0, false, NULL_TREE };
  walk (&body, top);
  gimple_set_body (fun->decl, body);
}

GX_DEFINE_PASS (simd_atomics) = { .run = repair_atomics };
