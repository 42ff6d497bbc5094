/* Build and rename the GENERIC of split kernels regions.

   A private scalar is not left to a clause, but replaced by a new variable in
   an inner scope.  That works alike for a local, a global, a reference and a
   member of a common block, and leaves the original free to take a last value.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

tree
gx_scope::variable (tree type)
{
  tree decl = create_tmp_var_raw (TYPE_MAIN_VARIANT (type));
  DECL_CONTEXT (decl) = current_function_decl;
  DECL_CHAIN (decl) = std::exchange (variables, decl);
  return decl;
}

tree
gx_scope::hold (tree value)
{
  if (CONSTANT_CLASS_P (value))
    return value;
  tree decl = variable (TREE_TYPE (value));
  assign (decl, value);
  return decl;
}

tree
gx_scope::replacement (tree decl)
{
  tree copy = variable (TREE_TYPE (gx_object_of (decl)));
  TREE_TYPE (copy) = build_qualified_type (
      TREE_TYPE (gx_object_of (decl)),
      TYPE_QUALS (TREE_TYPE (gx_object_of (decl))) & ~TYPE_QUAL_CONST);
  DECL_NAME (copy) = DECL_NAME (decl);
  DECL_SOURCE_LOCATION (copy) = DECL_SOURCE_LOCATION (decl);
  if (unsigned bits = gx_atomic_alignment (decl))
    SET_DECL_ALIGN (copy, bits);
  suppress_warning (copy);
  return copy;
}

void
gx_scope::add (tree statement)
{
  append_to_statement_list_force (statement, &body);
}

void
gx_scope::assign (tree target, tree value)
{
  add (build2_loc (location, MODIFY_EXPR, void_type_node, target,
                   fold_convert (TREE_TYPE (target), value)));
}

tree
gx_scope::finish ()
{
  tree bind
      = build3_loc (location, BIND_EXPR, void_type_node, variables,
                    body ? body : build_empty_stmt (location), NULL_TREE);
  TREE_SIDE_EFFECTS (bind) = true;

  /* GCC outlines a construct together with the BLOCK of its body.  */
  BIND_EXPR_BLOCK (bind) = make_node (BLOCK);
  BLOCK_VARS (BIND_EXPR_BLOCK (bind)) = variables;
  return bind;
}

tree
gx_object_of (tree decl)
{
  return TREE_CODE (TREE_TYPE (decl)) == REFERENCE_TYPE
             ? build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (decl)), decl)
             : decl;
}

bool
gx_plain_scalar_p (tree decl)
{
  tree type = TREE_TYPE (gx_object_of (decl));
  return is_gimple_reg_type (type)
         && (!POINTER_TYPE_P (type) || !lang_GNU_Fortran ());
}

unsigned
gx_atomic_alignment (tree decl)
{
  tree type = TREE_TYPE (gx_object_of (decl));
  HOST_WIDE_INT bits = int_size_in_bytes (type) * BITS_PER_UNIT;
  return (bits == 32 || bits == 64) && TYPE_ALIGN (type) < bits ? bits : 0;
}

tree
gx_new_clause (location_t location, omp_clause_code code, tree decl,
               tree chain)
{
  tree clause = build_omp_clause (location, code);
  if (decl)
    OMP_CLAUSE_OPERAND (clause, 0) = decl;
  OMP_CLAUSE_CHAIN (clause) = chain;
  return clause;
}

namespace
{

struct renaming
{
  hash_map<tree, tree> &names;
  hash_set<tree> &saved_sizes;
};

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source.  */

tree
rename_subtree (tree *at, int *walk_subtrees, void *data)
{
  auto &[names, saved_sizes] = *static_cast<renaming *> (data);
  tree t = *at, *copy;
  *walk_subtrees = !TYPE_P (t) && !saved_sizes.contains (t);
  switch (TREE_CODE (t))
    {
    case BIND_EXPR:
      for (tree v = BIND_EXPR_VARS (t); v; v = DECL_CHAIN (v))
        names.remove (v);
      break;
    case TARGET_EXPR:
      names.remove (TARGET_EXPR_SLOT (t));
      break;
    case DECL_EXPR:
      if (tree v = DECL_EXPR_DECL (t); VAR_P (v) && !TREE_STATIC (v))
        {
          walk_tree (&DECL_INITIAL (v), rename_subtree, data, NULL);
          if ((copy = names.get (v)))
            *at = DECL_INITIAL (v) ? build2_loc (
                      EXPR_LOCATION (t), INIT_EXPR, void_type_node, *copy,
                      std::exchange (DECL_INITIAL (v), NULL_TREE))
                                   : build_empty_stmt (EXPR_LOCATION (t));
          *walk_subtrees = false;
        }
      break;
    case OMP_CLAUSE:
      if (OMP_CLAUSE_CODE (t) >= OMP_CLAUSE_PRIVATE
          && OMP_CLAUSE_CODE (t) <= OMP_CLAUSE_REDUCTION
          && (copy = names.get (OMP_CLAUSE_DECL (t))))
        OMP_CLAUSE_DECL (t) = *copy;
      break;
    case ADDR_EXPR:
      walk_tree (&TREE_OPERAND (t, 0), rename_subtree, data, NULL);
      if (tree base = get_base_address (gx_unwrap (TREE_OPERAND (t, 0)));
          base && VAR_P (base))
        TREE_ADDRESSABLE (base) = true;
      recompute_tree_invariant_for_addr_expr (t);
      *walk_subtrees = false;
      break;
    case INDIRECT_REF:
    case MEM_REF:
      if (tree v = gx_variable_of (t); v && (copy = names.get (v)))
        *at = *copy;
      break;
    default:
      if (!DECL_P (t) || !(copy = names.get (t)))
        break;
      *at = *copy;
      if (TREE_CODE (TREE_TYPE (t)) == REFERENCE_TYPE)
        {
          TREE_ADDRESSABLE (*copy) = true;
          *at = build1 (ADDR_EXPR, TREE_TYPE (t), *copy);
        }
    }
  return NULL_TREE;
}

/* NOLINTEND(misc-no-recursion) */

} // namespace

void
gx_rename_variables (gx_split_function &function, tree *code,
                     hash_map<tree, tree> &names)
{
  renaming r = { names, function.saved_sizes };
  walk_tree (code, rename_subtree, &r, NULL);
}

tree
gx_binary (tree_code code, tree a, tree b)
{
  bool test_p = TREE_CODE_CLASS (code) == tcc_comparison;
  return fold_build2 (code, test_p ? boolean_type_node : TREE_TYPE (a), a,
                      fold_convert (TREE_TYPE (a), b));
}

tree
gx_choice (tree condition, tree a, tree b)
{
  return fold_build3 (COND_EXPR, TREE_TYPE (a), condition, a,
                      fold_convert (TREE_TYPE (a), b));
}

tree
gx_only_if (tree condition, tree statement)
{
  return build3 (COND_EXPR, void_type_node, condition, statement,
                 build_empty_stmt (UNKNOWN_LOCATION));
}
