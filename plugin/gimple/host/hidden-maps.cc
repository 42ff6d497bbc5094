/* Map clauses that pass through the gimplifier as they are.

   Such a clause's operand is a MEM_REF of a temporary, and its kind is kept in
   its TREE_TYPE.  The pass member_maps restores the kinds.  It also lets a
   structure that a construct maps whole be present in part, as OpenMP's rule
   for implicit maps has it.  GCC applies that neither to "this" nor to
   OpenACC.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/hidden-maps.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"
#include "gimple/host/member-items.h"

tree
gx_opaque_operand (tree ref)
{
  mark_addressable (ref);
  tree address = build_fold_addr_expr (unshare_expr (ref));
  tree type = TREE_TYPE (address);
  tree copy = build4 (TARGET_EXPR, type, create_tmp_var_raw (type), address,
                      NULL_TREE, NULL_TREE);

  /* Later gimplifiers recurse for ever on such an operand that is a reference.
   */
  bool reference_p = TREE_CODE (TREE_TYPE (ref)) == REFERENCE_TYPE;
  return build2 (MEM_REF, reference_p ? ptr_type_node : TREE_TYPE (ref), copy,
                 build_int_cst (build_pointer_type (char_type_node), 0));
}

void
gx_hide_map_kind (tree clause)
{
  if (TREE_TYPE (clause))
    return;
  TREE_TYPE (clause) = size_int (2 * OMP_CLAUSE_MAP_KIND (clause)
                                 + OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (clause));
  OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (clause) = false;
  OMP_CLAUSE_SET_MAP_KIND (clause,
                           OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_STRUCT
                               ? GOMP_MAP_ALWAYS_FROM
                               : GOMP_MAP_FROM);
}

namespace
{

/* If CLAUSE of the compute construct STMT copies a whole structure, let it do
   with those members that are present, if any are.  */

void
allow_partial_presence (gomp_target *stmt, tree clause)
{
  tree object = OMP_CLAUSE_DECL (clause), size = OMP_CLAUSE_SIZE (clause);
  tree whole = TYPE_SIZE_UNIT (TREE_TYPE (object));
  if (OMP_CLAUSE_MAP_KIND (clause) != GOMP_MAP_TOFROM
      || TREE_CODE (strip_array_types (TREE_TYPE (object))) != RECORD_TYPE
      || !whole || (size && !operand_equal_p (size, whole)))
    return;
  tree pointer
      = gx_dereference_p (object) ? TREE_OPERAND (object, 0) : NULL_TREE;
  bool this_p = pointer && TREE_CODE (pointer) == PARM_DECL
                && DECL_ARTIFICIAL (pointer);
  if (this_p || is_gimple_omp_oacc (stmt))
    OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (clause) = true;

  /* For a dummy argument libgomp would look up the first member.  */
  tree next = OMP_CLAUSE_CHAIN (clause);
  if (pointer && TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE
      && gx_trailing_clause_p (next) && OMP_CLAUSE_DECL (next) == pointer
      && OMP_CLAUSE_MAP_KIND (next) == GOMP_MAP_POINTER)
    OMP_CLAUSE_SET_MAP_KIND (next, GOMP_MAP_FIRSTPRIVATE_REFERENCE);
}

void
finish_clauses (gomp_target *stmt)
{
  for (tree c = gimple_omp_target_clauses (stmt); c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP)
      continue;
    else if (tree hidden = std::exchange (TREE_TYPE (c), NULL_TREE))
      {
        OMP_CLAUSE_SET_MAP_KIND (c, tree_to_uhwi (hidden) / 2);
        OMP_CLAUSE_MAP_RUNTIME_IMPLICIT_P (c) = tree_to_uhwi (hidden) % 2;
      }
    else if (is_gimple_omp_offloaded (stmt))
      allow_partial_presence (stmt, c);
}

void
restore_member_maps (function *fun)
{
  if ((flag_openmp || flag_openacc) && gx_function_changes (fun->decl).repair)
    gx_for_each_target (fun, finish_clauses);
}

} // namespace

GX_DEFINE_PASS (member_maps) = { .run = restore_member_maps };
