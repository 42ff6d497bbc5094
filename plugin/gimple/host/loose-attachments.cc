/* Let OpenACC's "enter data" and "exit data" name a section behind a structure
   that is absent.

   An attachment to such a structure does nothing, but libgomp stops the
   program.  So the directive gets a second version, without the attachments:

       enter data copyin(p->v[:n])   =>   if (acc_is_present (&p->v))
                                            enter data copyin(p->v[:n])
                                          else
                                            the same, for the section alone

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"
#include "gimple/host/hooks.h"
#include "gimple/host/member-items.h"

namespace
{

struct attachment_dropper : gx_mapped_items
{
  explicit attachment_dropper (tree directive) : gx_mapped_items (directive) {}
  tree run ();
};

/* Remove the attachments to structures that the directive does not map. Return
   the condition that one of those is present, or null if there is none.  */

tree
attachment_dropper::run ()
{
  if (!split_items ())
    return NULL_TREE;
  for (const gx_mapped_item &item : m_items)
    note_coverage (item);
  tree present = NULL_TREE;
  for (const gx_mapped_item &item : m_items)
    if (item.pointer && OMP_CLAUSE_CHAIN (item.data) == item.pointer
        && OMP_CLAUSE_MAP_KIND (item.pointer) == GOMP_MAP_ATTACH_DETACH)
      {
        tree ref = gx_bare_operand (OMP_CLAUSE_DECL (item.pointer));
        gx_member_position at = gx_position_of (ref);
        if ((gx_in_variable_p (at) && !at.in_array_p) || joined_p (ref))
          continue;
        OMP_CLAUSE_CHAIN (item.data) = OMP_CLAUSE_CHAIN (item.pointer);
        tree test
            = gx_openacc_present_p (ref, TYPE_SIZE_UNIT (TREE_TYPE (ref)));
        present = present ? build2 (TRUTH_ORIF_EXPR, boolean_type_node,
                                    present, test)
                          : test;
      }
  return present;
}

/* A callback of walk_tree that finds an operand with side effects.  */

tree
find_side_effect (tree *at, int *, void *)
{
  return TREE_CODE (*at) != OMP_CLAUSE && TREE_SIDE_EFFECTS (*at) ? *at
                                                                  : NULL_TREE;
}

/* A callback of walk_tree that gives the directive at NODE its two versions,
   if it needs them.  */

tree
add_loose_version (tree *node, int *walk_subtrees, void *)
{
  tree usual = *node;
  if (TREE_CODE (usual) != OACC_ENTER_DATA
      && TREE_CODE (usual) != OACC_EXIT_DATA)
    return NULL_TREE;
  *walk_subtrees = false;
  tree loose = unshare_expr (usual),
       *clauses = &OMP_STANDALONE_CLAUSES (loose);
  tree present = walk_tree (clauses, find_side_effect, NULL, NULL)
                     ? NULL_TREE
                     : attachment_dropper (loose).run ();
  if (!present)
    return NULL_TREE;
  if (tree condition = omp_find_clause (*clauses, OMP_CLAUSE_IF))
    present = build2 (TRUTH_ANDIF_EXPR, boolean_type_node,
                      unshare_expr (OMP_CLAUSE_IF_EXPR (condition)), present);
  *node = build3_loc (EXPR_LOCATION (usual), COND_EXPR, void_type_node,
                      present, usual, loose);
  return NULL_TREE;
}

} // namespace

GX_DEFINE_HOOK (loose_attachments) (tree function)
{
  if (flag_openacc && !lang_GNU_Fortran ()
      && gx_function_changes (function).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  add_loose_version, NULL);
}
