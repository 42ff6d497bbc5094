/* Find the functions of a unit that have offload code, and lift them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/unit-lifter.h"

static tree
find_device_directive (tree *at, int *walk_subtrees, void *)
{
  tree_code code = TREE_CODE (*at);
  *walk_subtrees = !TYPE_P (*at);
  return code == OMP_TARGET || code == OMP_TARGET_DATA
                 || (code >= OACC_PARALLEL && code <= OACC_HOST_DATA)
                 || (code >= OACC_DECLARE && code <= OMP_TARGET_EXIT_DATA)
             ? *at
             : NULL_TREE;
}

gx_unit_lifter::gx_unit_lifter ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    {
      tree decl = node->decl;
      if (!DECL_SAVED_TREE (decl) || DECL_ABSTRACT_P (decl)
          || DECL_IN_SYSTEM_HEADER (decl))
        continue;
      gx_host_function *function = GX_NEW (&unit.arena, gx_host_function, 1);
      function->id = gx_push (&unit.arena, unit.functions, function);
      decls.safe_push (decl);
      function->offloadable = node->offloadable;
      function->has_directives = walk_tree_without_duplicates (
          &DECL_SAVED_TREE (decl), find_device_directive, NULL);
      if (!function->offloadable && !function->has_directives)
        continue;
      has_offload_code_p = true;
      gx_expr_lifter exprs (&unit.arena, decl);
      function->body
          = gx_lift_region (exprs, decl, DECL_SOURCE_LOCATION (decl));
    }
}
