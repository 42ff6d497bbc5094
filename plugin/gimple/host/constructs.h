/* What the passes that rewrite offload constructs share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_CONSTRUCTS_H
#define GX_GIMPLE_HOST_CONSTRUCTS_H

#include "gimple/common/compat.h"

/* Return the condition that BYTES of OBJECT are present on OpenACC's device.
 */

inline tree
gx_openacc_present_p (tree object, tree bytes)
{
  tree type = build_function_type_list (integer_type_node, ptr_type_node,
                                        size_type_node, NULL_TREE);
  object = unshare_expr (object);
  mark_addressable (object);
  tree call = build_call_expr (
      build_fn_decl ("acc_is_present", type), 2,
      fold_convert (ptr_type_node, build_fold_addr_expr (object)),
      fold_convert (size_type_node, unshare_expr (bytes)));
  return build2 (NE_EXPR, boolean_type_node, call, integer_zero_node);
}

/* Return the code that runs under the clauses of DIRECTIVE, in GENERIC.  That
   is its body, unless it stands for the data region of a split region.  */
tree gx_construct_code (tree directive);

/* Call VISIT on each compute or data construct of FUN, which is in high
   GIMPLE. Outer ones come first.  */

inline void
gx_for_each_target (function *fun, void (*visit) (gomp_target *))
{
  walk_stmt_info info = {};
  info.info = &visit;
  walk_gimple_seq (
      gimple_body (fun->decl),
      [] (gimple_stmt_iterator *at, bool *, walk_stmt_info *walk) {
        if (auto *target = dyn_cast<gomp_target *> (gsi_stmt (*at)))
          (*static_cast<decltype (visit) *> (walk->info)) (target);
        return NULL_TREE;
      },
      NULL, &info);
}

#endif
