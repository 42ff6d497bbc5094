/* Let the host's part of a split kernels region see scalars on the device.

   The host runs the code that needs only scalars that are in no data clause.
   But another function may have put a global, an argument of Fortran's or the
   target of a reference on the device, and then the region must use that copy.
   So each access to such a scalar looks it up:

       error = 0;       t = 0;
                        d = acc_deviceptr (&error);
                        if (d)
                          acc_memcpy_to_device (d, &t, sizeof t);
                        else
                          error = t;

   The values that the host passes to kernels are read in the same way.  A
   scalar that is not present costs a search, and no transfer.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

namespace
{

struct scalar_follower
{
  gx_split_function &function;
  gx_scope &scope;
  tree offloads;
  hash_set<tree> saved; /* The SAVE_EXPRs and TARGET_EXPRs done.  */
};

/* Whether T is a scalar that another function may have mapped.  */

bool
may_be_present_p (scalar_follower &f, tree t)
{
  tree decl = gx_variable_of (t);
  gx_symbol **symbol = decl ? f.function.exprs.symbols.get (decl) : nullptr;
  return symbol && (*symbol)->scalar && !(*symbol)->automatic
         && !POINTER_TYPE_P (TREE_TYPE (t))
         && !(is_global_var (decl) && TREE_READONLY (decl)
              && !(*symbol)->reference);
}

tree
sequence (tree first, tree second)
{
  return build2 (COMPOUND_EXPR, TREE_TYPE (second), first, second);
}

/* Return the code that copies the current value of OBJECT to the variable
   COPY; or the other way, if STORES_P.  */

tree
transfer (scalar_follower &f, tree object, tree copy, bool stores_p)
{
  auto address = [] (tree t) {
    mark_addressable (t = unshare_expr (t));
    return fold_convert (ptr_type_node, build_fold_addr_expr (t));
  };
  tree find = build_fn_decl (
      "acc_deviceptr",
      build_function_type_list (ptr_type_node, ptr_type_node, NULL_TREE));
  tree move = build_fn_decl (
      stores_p ? "acc_memcpy_to_device" : "acc_memcpy_from_device",
      build_function_type_list (void_type_node, ptr_type_node, ptr_type_node,
                                size_type_node, NULL_TREE));
  tree device = f.scope.variable (ptr_type_node);
  tree lookup = build2 (MODIFY_EXPR, void_type_node, device,
                        gx_choice (f.offloads,
                                   build_call_expr (find, 1, address (object)),
                                   null_pointer_node));
  tree remote = build_call_expr (
      move, 3, stores_p ? device : address (copy),
      stores_p ? address (copy) : device,
      fold_convert (size_type_node, TYPE_SIZE_UNIT (TREE_TYPE (copy))));
  object = unshare_expr (object);
  tree local = build2 (MODIFY_EXPR, void_type_node, stores_p ? object : copy,
                       stores_p ? copy : object);
  return sequence (lookup,
                   build3 (COND_EXPR, void_type_node,
                           gx_binary (NE_EXPR, device, null_pointer_node),
                           remote, local));
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source.  */

tree follow_subtree (tree *at, int *walk_subtrees, void *data);

/* Rewrite the assignment or the increment in *AT, if it changes a scalar that
   may be present, or a part of one.  Return whether it does.  */

bool
follow_store (scalar_follower &f, tree *at)
{
  tree t = *at, *target = &TREE_OPERAND (t, 0);
  while (handled_component_p (*target))
    target = &TREE_OPERAND (*target, 0);
  tree object = gx_unwrap (*target);
  if (!may_be_present_p (f, object))
    return false;
  walk_tree (&TREE_OPERAND (t, 1), follow_subtree, &f, NULL);
  tree copy = *target = f.scope.variable (TREE_TYPE (object));
  tree code = t, value = NULL_TREE;
  if (!VOID_TYPE_P (TREE_TYPE (t)))
    {
      value = f.scope.variable (TREE_TYPE (t));
      code = build2 (MODIFY_EXPR, void_type_node, value, t);
    }
  if (TREE_CODE (t) != MODIFY_EXPR || target != &TREE_OPERAND (t, 0))
    code = sequence (transfer (f, object, copy, false), code);
  code = sequence (code, transfer (f, object, copy, true));
  *at = value ? sequence (code, value) : code;
  return true;
}

tree
follow_subtree (tree *at, int *walk_subtrees, void *data)
{
  auto &f = *static_cast<scalar_follower *> (data);
  tree t = *at;
  *walk_subtrees = false;
  switch (TREE_CODE (t))
    {
    case OACC_KERNELS:
      break;
    case BIND_EXPR:
      /* The initial values of its variables may belong to kernels.  */
      walk_tree (&BIND_EXPR_BODY (t), follow_subtree, data, NULL);
      break;
    case DECL_EXPR:
      if (tree v = DECL_EXPR_DECL (t); VAR_P (v) && !TREE_STATIC (v))
        walk_tree (&DECL_INITIAL (v), follow_subtree, data, NULL);
      break;
    case SAVE_EXPR:
    case TARGET_EXPR:
      *walk_subtrees
          = !f.function.saved_sizes.contains (t) && !f.saved.add (t);
      break;
    case MODIFY_EXPR:
    case PREINCREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      *walk_subtrees = !follow_store (f, at);
      break;
    case INIT_EXPR:
      walk_tree (&TREE_OPERAND (t, 1), follow_subtree, data, NULL);
      break;
    default:
      if (gx_unwrap (t) == t && may_be_present_p (f, t))
        {
          tree copy = f.scope.variable (TREE_TYPE (t));
          *at = sequence (transfer (f, t, copy, false), copy);
        }
      else
        *walk_subtrees = !TYPE_P (t);
    }
  return NULL_TREE;
}

/* NOLINTEND(misc-no-recursion) */

} // namespace

void
gx_follow_present_scalars (gx_split_function &function, gx_scope &scope,
                           tree *code, tree offloads)
{
  scalar_follower f = { function, scope, offloads, hash_set<tree> () };
  walk_tree (code, follow_subtree, &f, NULL);
}
