/* Keep the results of a combined target construct that has "nowait".

   Such a construct maps each variable of a reduction, lastprivate or linear
   clause.  If that is a scalar whose address is not taken, as gfortran leaves
   it, GCC maps a copy, and reads that back before the region has run.  So the
   variable's address is taken.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hooks.h"

/* Give an address to each result of the constructs that are combined with
   TARGET.  */

static void
keep_results (tree target)
{
  tree at = OMP_TARGET_BODY (target);
  while ((at = walk_tree (
              &at,
              [] (tree *t, int *, void *) {
                return IN_RANGE (TREE_CODE (*t), OMP_PARALLEL, OMP_TEAMS)
                           ? *t
                           : NULL_TREE;
              },
              NULL, NULL)))
    {
      for (tree c = OMP_CLAUSES (at); c; c = OMP_CLAUSE_CHAIN (c))
        if (omp_clause_code code = OMP_CLAUSE_CODE (c);
            code == OMP_CLAUSE_REDUCTION || code == OMP_CLAUSE_LASTPRIVATE
            || code == OMP_CLAUSE_LINEAR)
          if (tree decl = OMP_CLAUSE_DECL (c);
              DECL_P (decl) && is_gimple_reg (decl)
              && !omp_privatize_by_reference (decl))
            {
              mark_addressable (decl);
              gx_remark (current_function_decl, EXPR_LOCATION (target),
                         "repair", true,
                         "mapped '%s' itself, and not a copy that is read "
                         "back too early",
                         lang_hooks.decl_printable_name (decl, 0));
            }
      if (IN_RANGE (TREE_CODE (at), OMP_FOR, OMP_LOOP) && OMP_FOR_INIT (at))
        return;
      at = OMP_BODY (at);
    }
}

static tree
find_deferred_target (tree *at, int *walk_subtrees, void *)
{
  *walk_subtrees = !TYPE_P (*at);
  if (TREE_CODE (*at) == OMP_TARGET && OMP_TARGET_COMBINED (*at)
      && omp_find_clause (OMP_TARGET_CLAUSES (*at), OMP_CLAUSE_NOWAIT))
    keep_results (*at);
  return NULL_TREE;
}

GX_DEFINE_HOOK (deferred_results) (tree function)
{
  if (flag_openmp && lang_GNU_Fortran ()
      && gx_function_changes (function).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  find_deferred_target, NULL);
}
