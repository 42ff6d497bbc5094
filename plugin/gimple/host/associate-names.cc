/* Map what a scalar name of Fortran's ASSOCIATE stands for.

   Such a name is a pointer to its selector.  If a region uses it, gfortran
   passes the host's address to the device, or crashes.  The selector is mapped
   instead, so a copy of it that is present is the one that the region uses:

       associate (s => x%s)
       target map(tofrom: s)   =>   target map(to: *s) map(pointer: s)
         b(i) = *s                    b(i) = *s

   It is copied back only if the region may write it, as it can be a constant.
   A name cannot be in a data clause, so each clause on one is implicit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"
#include "gimple/host/split.h"

namespace
{

/* Return the name that CLAUSE passes as an address, or null.  */

tree
associate_name (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_FIRSTPRIVATE
      && (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP
          || GOMP_MAP_POINTER_P (OMP_CLAUSE_MAP_KIND (clause))))
    return NULL_TREE;
  tree decl = OMP_CLAUSE_DECL (clause);

  /* The flag is gfortran's GFC_DECL_ASSOCIATE_VAR_P.  */
  return VAR_P (decl) && DECL_LANG_FLAG_7 (decl)
                 && TREE_CODE (TREE_TYPE (decl)) == POINTER_TYPE
                 && int_size_in_bytes (TREE_TYPE (TREE_TYPE (decl))) >= 0
             ? decl
             : NULL_TREE;
}

/* A callback of walk_gimple_seq that finds a use of the name in DATA other
   than as the address of a load.  */

tree
find_other_use (tree *at, int *walk_subtrees, void *data)
{
  auto *info = static_cast<walk_stmt_info *> (data);
  gassign *stmt = dyn_cast<gassign *> (info->stmt);
  *walk_subtrees = !stmt || !gimple_assign_load_p (stmt)
                   || at != gimple_assign_rhs1_ptr (stmt);
  if (TREE_CODE (*at) == OMP_CLAUSE)
    *walk_subtrees = false;
  return *at == info->info ? *at : NULL_TREE;
}

bool
may_write_selector_p (gomp_target *region, tree name)
{
  walk_stmt_info info = {};
  info.info = name;
  walk_gimple_seq (gimple_omp_body (region), NULL, find_other_use, &info);
  return info.callback_result;
}

void
map_selectors (gomp_target *region)
{
  location_t location = gimple_location (region);
  for (tree *link = gimple_omp_target_clauses_ptr (region); *link;
       link = &OMP_CLAUSE_CHAIN (*link))
    if (tree name = associate_name (*link))
      {
        tree pointer = gx_new_clause (location, OMP_CLAUSE_MAP, name,
                                      OMP_CLAUSE_CHAIN (*link));
        OMP_CLAUSE_SET_MAP_KIND (pointer, GOMP_MAP_FIRSTPRIVATE_POINTER);
        OMP_CLAUSE_SIZE (pointer) = size_zero_node;
        *link = gx_new_clause (location, OMP_CLAUSE_MAP,
                               build_simple_mem_ref (name), pointer);
        OMP_CLAUSE_SET_MAP_KIND (*link, may_write_selector_p (region, name)
                                            ? GOMP_MAP_TOFROM
                                            : GOMP_MAP_TO);
        OMP_CLAUSE_SIZE (*link)
            = TYPE_SIZE_UNIT (TREE_TYPE (TREE_TYPE (name)));
        link = &OMP_CLAUSE_CHAIN (*link);
        gx_remark (current_function_decl, location, "repair", true,
                   "mapped what the associate name '%s' stands for",
                   lang_hooks.decl_printable_name (name, 0));
      }
}

void
map_associate_names (function *fun)
{
  if ((!flag_openmp && !flag_openacc) || !lang_GNU_Fortran ()
      || !gx_function_changes (fun->decl).repair)
    return;
  gx_for_each_target (fun, [] (gomp_target *target) {
    if (is_gimple_omp_offloaded (target))
      map_selectors (target);
  });
}

} // namespace

GX_DEFINE_PASS (associate_names) = { .run = map_associate_names };
