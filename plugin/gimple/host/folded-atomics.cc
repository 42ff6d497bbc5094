/* Keep g++ from losing the atomicity of an update whose address folds.

   The front end wraps the address of an atomic construct's variable in a
   SAVE_EXPR, and the gimplifier recognises the variable in the new value by
   that very node.  But where folding makes the address invariant, as it does
   for a[i * 0], g++ drops the SAVE_EXPR.  The update then becomes a plain load
   and an atomic store.  A temporary for the address cannot be folded away:

       #pragma omp atomic                  #pragma omp atomic
       *SAVE_EXPR <&a[i * 0]> += x   =>    *SAVE_EXPR <t = &a[i * 0]> += x

   The callback runs just before g++ folds a function.  It is not yet known
   which functions are offloaded, so it treats all alike.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* Only the C++ compiler defines these.  */
extern void clear_fold_cache () __attribute__ ((weak));
extern tree cp_fully_fold (tree) __attribute__ ((weak));

/* A callback of walk_tree that repairs *NODE, if it is an atomic update in the
   function FNDECL that needs it.  */

static tree
protect_atomic_address (tree *node, int *, void *fndecl)
{
  if (TREE_CODE (*node) != OMP_ATOMIC
      && TREE_CODE (*node) != OMP_ATOMIC_CAPTURE_OLD
      && TREE_CODE (*node) != OMP_ATOMIC_CAPTURE_NEW)
    return NULL_TREE;
  tree saved = TREE_OPERAND (*node, 0);
  if (TREE_CODE (saved) != SAVE_EXPR
      || !tree_invariant_p (cp_fully_fold (TREE_OPERAND (saved, 0))))
    return NULL_TREE;
  tree pointer = create_tmp_var_raw (TREE_TYPE (saved));
  DECL_CONTEXT (pointer) = static_cast<tree> (fndecl);
  TREE_OPERAND (saved, 0)
      = build4 (TARGET_EXPR, TREE_TYPE (saved), pointer,
                TREE_OPERAND (saved, 0), NULL_TREE, NULL_TREE);
  /* The parser may have folded the old address already, for a warning.  */
  clear_fold_cache ();
  gx_remark (DECL_CONTEXT (pointer), EXPR_LOCATION (*node), "repair", true,
             "kept the update atomic, whose address g++ folds to a constant");
  return NULL_TREE;
}

/* FNDECL is the function that has just been parsed.  */

GX_DEFINE_CALLBACK (protect_atomics) (void *fndecl, void *)
{
  tree decl = static_cast<tree> (fndecl);
  if (cp_fully_fold && (flag_openmp || flag_openacc)
      && gx_function_changes (decl).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (decl),
                                  protect_atomic_address, decl);
}
