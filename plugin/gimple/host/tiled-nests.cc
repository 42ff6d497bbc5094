/* Collapse a nest that OpenACC's "tile" names, if it has several loops.

   GCC cuts the collapsed iterations into runs of the tile's size.  It then
   adds an element's indices to those at which the run starts, with no carry.
   So a run that starts inside a row goes past that row's end, and misses the
   start of the next.  A tile only suggests an order, and a collapsed nest has
   the same iterations on the same levels:

       loop gang vector tile(4, 16)   =>   loop gang vector collapse(2)

   A file that asks for a thread's position with GCC's own built-in is written
   for GCC's mapping, and keeps it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hooks.h"
#include "gimple/host/split.h"

static tree
collapse_tile (tree *at, int *walk_subtrees, void *)
{
  *walk_subtrees = !TYPE_P (*at);
  if (TREE_CODE (*at) != OACC_LOOP || !OMP_FOR_INIT (*at)
      || TREE_VEC_LENGTH (OMP_FOR_INIT (*at)) < 2
      || !omp_find_clause (OMP_FOR_CLAUSES (*at), OMP_CLAUSE_TILE))
    return NULL_TREE;
  tree *link = &OMP_FOR_CLAUSES (*at);
  while (*link)
    if (OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_TILE
        || OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_COLLAPSE)
      *link = OMP_CLAUSE_CHAIN (*link);
    else
      link = &OMP_CLAUSE_CHAIN (*link);
  *link = gx_new_clause (
      EXPR_LOCATION (*at), OMP_CLAUSE_COLLAPSE,
      build_int_cst (integer_type_node, TREE_VEC_LENGTH (OMP_FOR_INIT (*at))),
      NULL_TREE);
  gx_remark (current_function_decl, EXPR_LOCATION (*at), "repair", true,
             "collapsed the tiled loops, as GCC's tiles can run past the end"
             " of a row");
  return NULL_TREE;
}

GX_DEFINE_HOOK (tiled_nests) (tree function)
{
  tree position = builtin_decl_explicit (BUILT_IN_GOACC_PARLEVEL_ID);
  if (flag_openacc && gx_function_changes (function).repair
      && !(position && TREE_USED (position)))
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function), collapse_tile,
                                  NULL);
}
