/* Keep "private" from hiding the index of an outer loop.

   Programs list all the indices of a nest on its inner directive, and other
   compilers ignore the outer ones there:

       !$acc loop
       do k = 1, m
         !$acc loop private(j, k)     =>     !$acc loop private(j)
         do j = 1, n
           a(j, k) = 0

   GCC gives the inner loop a new k, which has no value.  To read a private
   scalar that nothing sets is undefined, so the clause can go for every such
   variable.  One whose address is taken may be set through that, and loses its
   clause only if it is the index of a directive further out.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hooks.h"
#include "gimple/host/split.h"

namespace
{

/* What the code of a loop does with variables.  */
struct private_mentions
{
  hash_set<tree> named, assigned, exposed;
};

tree
note_private_mention (tree *at, int *walk_subtrees, void *data)
{
  auto &mentions = *static_cast<private_mentions *> (data);
  tree t = *at;
  tree_code code = TREE_CODE (t);
  *walk_subtrees = !TYPE_P (t) && code != OMP_CLAUSE;
  if (code == MODIFY_EXPR || code == INIT_EXPR || code == ADDR_EXPR
      || (code >= PREDECREMENT_EXPR && code <= POSTINCREMENT_EXPR))
    {
      tree base = gx_unwrap (TREE_OPERAND (t, 0));
      while (handled_component_p (base))
        base = gx_unwrap (TREE_OPERAND (base, 0));
      if (tree decl = gx_variable_of (base))
        (code == ADDR_EXPR ? mentions.exposed : mentions.assigned).add (decl);
    }
  else if (code == ASM_EXPR)
    return t;
  else if (tree decl = EXPR_P (t) || DECL_P (t) ? gx_variable_of (t) : NULL)
    {
      *walk_subtrees = false;
      mentions.named.add (decl);
      if (TREE_CODE (TREE_TYPE (t)) == REFERENCE_TYPE)
        mentions.exposed.add (decl);
    }
  return NULL_TREE;
}

struct index_search
{
  tree function;
  auto_vec<tree> indices; /* Those of the directives around the tree.  */
};

/* Drop the clauses of LOOP that hide a value.  */

void
drop_unset_privates (tree loop, const index_search &search)
{
  private_mentions mentions;
  if (walk_tree_without_duplicates (&loop, note_private_mention, &mentions))
    return;
  for (tree *link = &OMP_FOR_CLAUSES (loop); *link;)
    if (tree decl = OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_PRIVATE
                        ? OMP_CLAUSE_DECL (*link)
                        : NULL_TREE;
        decl && gx_plain_scalar_p (decl) && mentions.named.contains (decl)
        && !mentions.assigned.contains (decl)
        && (!mentions.exposed.contains (decl)
            || search.indices.contains (decl)))
      {
        gx_remark (search.function, OMP_CLAUSE_LOCATION (*link), "repair",
                   true, "ignored private(%s), as the loop only reads that",
                   lang_hooks.decl_printable_name (decl, 0));
        *link = OMP_CLAUSE_CHAIN (*link);
      }
    else
      link = &OMP_CLAUSE_CHAIN (*link);
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of directives.  */

tree
find_private_indices (tree *at, int *walk_subtrees, void *data)
{
  auto &search = *static_cast<index_search *> (data);
  auto_vec<tree> &indices = search.indices;
  tree t = *at;
  *walk_subtrees = !TYPE_P (t) && TREE_CODE (t) != OACC_LOOP;
  if (TREE_CODE (t) != OACC_LOOP || !OMP_FOR_INIT (t))
    return NULL_TREE;
  drop_unset_privates (t, search);
  unsigned outer = indices.length ();
  for (int i = 0; i < TREE_VEC_LENGTH (OMP_FOR_INIT (t)); i++)
    indices.safe_push (
        gx_variable_of (TREE_OPERAND (TREE_VEC_ELT (OMP_FOR_INIT (t), i), 0)));
  walk_tree_without_duplicates (&OMP_FOR_BODY (t), find_private_indices, data);
  indices.truncate (outer);
  return NULL_TREE;
}

/* NOLINTEND(misc-no-recursion) */

void
repair_private_indices (tree function)
{
  index_search search = { function, {} };
  if (DECL_SAVED_TREE (function) && gx_function_changes (function).repair)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  find_private_indices, &search);
}

} // namespace

/* The user's functions are all repaired at once, before the unit is checked.
   Those of system headers wait until they are known to be needed.  */

GX_DEFINE_HOOK (private_indices) (tree function)
{
  static bool done_p;
  cgraph_node *node;
  if (!flag_openacc)
    return;
  if (DECL_IN_SYSTEM_HEADER (function) || symtab->state != CONSTRUCTION)
    repair_private_indices (function);
  if (symtab->state == CONSTRUCTION && !std::exchange (done_p, true))
    FOR_EACH_FUNCTION (node)
      if (!DECL_IN_SYSTEM_HEADER (node->decl))
        repair_private_indices (node->decl);
}
