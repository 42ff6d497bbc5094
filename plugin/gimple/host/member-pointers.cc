/* Map the pointer of an array section that is a member of a structure.

   OpenMP lets a construct map some members of a structure, and sections of
   what others point to.  Before version 14, GCC then allocates only the first
   kind. The pointer has no place on the device to be attached in, and the
   kernel reads it from outside the allocation.  So it is mapped too, as later
   versions do:

       map(to: t.n) map(to: t.v[:n])  =>  map(to: t.n) map(to: t.v[:n])
                                          map(alloc: t.v)

   With no member of the first kind GCC maps the whole structure, and nothing
   is needed.  Structures behind pointers are left alone: GCC 12 does not sort
   their members.  This runs in the front ends of C and C++, since the
   gimplifier sorts the members of a structure into one group.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* Return the outermost structure of which REF is a member, or else REF.  */

static tree
enclosing_structure (tree ref)
{
  while (TREE_CODE (ref) == COMPONENT_REF)
    ref = TREE_OPERAND (ref, 0);
  return ref;
}

/* Whether mapping ITEM maps the member MEMBER: it is that member or a
   structure around it.  */

static bool
maps_member_p (tree item, tree member)
{
  for (;; member = TREE_OPERAND (member, 0))
    if (operand_equal_p (item, member, OEP_ADDRESS_OF))
      return true;
    else if (TREE_CODE (member) != COMPONENT_REF)
      return false;
}

/* Whether CLAUSES map some of the structure that has the member POINTER, but
   not that member.  */

static bool
pointer_left_out_p (tree clauses, tree pointer)
{
  bool sibling_p = false;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP
        && OMP_CLAUSE_MAP_KIND (c) != GOMP_MAP_ATTACH_DETACH)
      {
        tree item = OMP_CLAUSE_DECL (c);
        if (maps_member_p (item, pointer))
          return false;
        if (TREE_CODE (item) == ARRAY_REF)
          item = TREE_OPERAND (item, 0);
        sibling_p |= TREE_CODE (item) == COMPONENT_REF
                     && operand_equal_p (enclosing_structure (item),
                                         enclosing_structure (pointer),
                                         OEP_ADDRESS_OF);
      }
  return sibling_p;
}

/* A callback of walk_tree that repairs the construct at NODE, in the function
   DATA.  */

static tree
map_member_pointers (tree *node, int *, void *data)
{
  tree_code code = TREE_CODE (*node);
  if (code != OMP_TARGET && code != OMP_TARGET_DATA
      && code != OMP_TARGET_ENTER_DATA)
    return NULL_TREE;
  tree &clauses = code == OMP_TARGET_ENTER_DATA
                      ? OMP_STANDALONE_CLAUSES (*node)
                      : OMP_CLAUSES (*node);
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP
          || OMP_CLAUSE_MAP_KIND (c) != GOMP_MAP_ATTACH_DETACH)
        continue;

      tree pointer = OMP_CLAUSE_DECL (c), base = enclosing_structure (pointer);
      if (TREE_CODE (pointer) != COMPONENT_REF
          || TREE_CODE (TREE_TYPE (pointer)) != POINTER_TYPE || !DECL_P (base)
          || !pointer_left_out_p (clauses, pointer))
        continue;
      tree added = build_omp_clause (OMP_CLAUSE_LOCATION (c), OMP_CLAUSE_MAP);
      OMP_CLAUSE_SET_MAP_KIND (added, GOMP_MAP_ALLOC);
      OMP_CLAUSE_DECL (added) = unshare_expr (pointer);
      OMP_CLAUSE_SIZE (added) = TYPE_SIZE_UNIT (TREE_TYPE (pointer));
      OMP_CLAUSE_CHAIN (added) = std::exchange (clauses, added);
      gx_remark (static_cast<tree> (data), EXPR_LOCATION (*node), "repair",
                 true,
                 "mapped the member '%s', so that its section can be attached",
                 IDENTIFIER_POINTER (DECL_NAME (TREE_OPERAND (pointer, 1))));
    }
  return NULL_TREE;
}

/* FUNCTION is the declaration of one that has just been parsed.  */

GX_DEFINE_CALLBACK (map_member_pointers) (void *function, void *)
{
  tree decl = static_cast<tree> (function);
  if (BUILDING_GCC_MAJOR < 14 && flag_openmp && !seen_error ()
      && gx_function_changes (decl).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (decl), map_member_pointers,
                                  decl);
}
