/* Bring the bounds of a Fortran component to the device with its elements.

       !$acc enter data copyin(s)
       allocate (s%v(n))
       !$acc enter data create(s%v)

   OpenACC's attachment updates the whole descriptor.  libgomp sets only its
   pointer, so that a kernel would index by the bounds that the component had
   when its structure entered.  So this comes before the directive:

       if (!acc_is_present (s%v))
         update device(the descriptor, after its pointer) if_present

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"
#include "gimple/host/hidden-maps.h"
#include "gimple/host/hooks.h"
#include "gimple/host/member-items.h"

namespace
{

struct bounds_updater : gx_mapped_items
{
  explicit bounds_updater (tree directive) : gx_mapped_items (directive) {}
  tree update_for (tree descriptor);
  tree run ();
};

/* Return a directive that copies the bounds in DESCRIPTOR, in the queue of the
   user's.  */

tree
bounds_updater::update_for (tree descriptor)
{
  location_t location = EXPR_LOCATION (m_directive);
  tree type = TREE_TYPE (descriptor), rest = DECL_CHAIN (TYPE_FIELDS (type));
  tree map = build_omp_clause (location, OMP_CLAUSE_MAP);
  OMP_CLAUSE_SET_MAP_KIND (map, GOMP_MAP_FORCE_TO);
  OMP_CLAUSE_DECL (map) = gx_opaque_operand (
      build3 (COMPONENT_REF, TREE_TYPE (rest), descriptor, rest, NULL_TREE));
  OMP_CLAUSE_SIZE (map)
      = size_binop (MINUS_EXPR, TYPE_SIZE_UNIT (type), byte_position (rest));
  tree clauses = build_omp_clause (location, OMP_CLAUSE_IF_PRESENT);
  OMP_CLAUSE_CHAIN (clauses) = map;
  for (tree other : m_others)
    if (OMP_CLAUSE_CODE (other) == OMP_CLAUSE_ASYNC
        || OMP_CLAUSE_CODE (other) == OMP_CLAUSE_WAIT)
      {
        tree copy = copy_node (other);
        OMP_CLAUSE_CHAIN (copy) = std::exchange (clauses, copy);
      }
  return build1_loc (location, OACC_UPDATE, void_type_node, clauses);
}

/* Return what must precede the directive, or null.  gfortran has computed the
   operands of all clauses by then.  */

tree
bounds_updater::run ()
{
  if (!split_items ())
    return NULL_TREE;
  tree updates = NULL_TREE;
  for (const gx_mapped_item &item : m_items)
    if (item.pointer
        && gx_descriptor_data_p (
            gx_bare_operand (OMP_CLAUSE_DECL (item.pointer)))
        && OMP_CLAUSE_MAP_KIND (item.data) != GOMP_MAP_FORCE_PRESENT)
      append_to_statement_list (
          build3 (COND_EXPR, void_type_node,
                  gx_openacc_present_p (OMP_CLAUSE_DECL (item.data),
                                        OMP_CLAUSE_SIZE (item.data)),
                  NULL_TREE, update_for (gx_section_member (item))),
          &updates);
  tree condition = omp_find_clause (*m_clauses, OMP_CLAUSE_IF);
  return updates && condition
             ? build3 (COND_EXPR, void_type_node,
                       unshare_expr (OMP_CLAUSE_IF_EXPR (condition)), updates,
                       NULL_TREE)
             : updates;
}

/* A callback of walk_tree that adds NODE to the vector DATA, if a directive is
   there that may attach.  */

tree
collect_directive (tree *node, int *, void *data)
{
  tree_code code = TREE_CODE (*node);
  if (code == OACC_ENTER_DATA || code == OACC_DATA || code == OACC_PARALLEL
      || code == OACC_KERNELS || code == OACC_SERIAL)
    static_cast<vec<tree *> *> (data)->safe_push (node);
  return NULL_TREE;
}

} // namespace

GX_DEFINE_HOOK (stale_bounds) (tree function)
{
  if (!flag_openacc || !lang_GNU_Fortran ()
      || !gx_function_changes (function).repair)
    return;
  auto_vec<tree *> places;
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function), collect_directive,
                                &places);
  while (!places.is_empty ())
    if (tree *place = places.pop ();
        tree updates = bounds_updater (*place).run ())
      *place = build2 (COMPOUND_EXPR, void_type_node, updates, *place);
}
