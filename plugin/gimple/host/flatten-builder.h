/* Building the statements of a flat version, before omplower.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_FLATTEN_BUILDER_H
#define GX_GIMPLE_HOST_FLATTEN_BUILDER_H

#include "gimple/host/flatten.h"

/* A sequence of statements that is being built, and the temporaries that they
   use.  The gimplifier is of no use here: it would expand the value
   expressions of variables that the region has privatised or mapped.  */
class gx_flat_builder
{
public:
  explicit gx_flat_builder (location_t location) : m_location (location) {}

  tree
  temporary (tree type)
  {
    tree var = create_tmp_var_raw (TYPE_MAIN_VARIANT (type));
    DECL_CONTEXT (var) = current_function_decl;
    DECL_SEEN_IN_BIND_EXPR_P (var) = true;
    DECL_CHAIN (var) = temporaries;
    return temporaries = var;
  }

  void
  add (gimple *stmt)
  {
    gimple_set_location (stmt, m_location);
    gimple_seq_add_stmt_without_update (&seq, stmt);
  }

  void
  assign (tree target, tree value)
  {
    add (gimple_build_assign (target, value));
  }

  /* Return a new temporary that holds the operand VALUE.  */
  tree
  copy (tree value)
  {
    tree var = temporary (TREE_TYPE (value));
    assign (var, unshare_expr (value));
    return var;
  }

  /* Return the result of CODE on A, and on B and C unless they are null.  It
     has TYPE.  */
  tree
  compute (tree type, tree_code code, tree a, tree b = NULL_TREE,
           tree c = NULL_TREE)
  {
    tree var = temporary (type);
    add (gimple_build_assign (var, code, a, b, c));
    return var;
  }

  tree
  binary (tree_code code, tree a, tree b)
  {
    return compute (TREE_CODE_CLASS (code) == tcc_comparison
                        ? boolean_type_node
                        : TREE_TYPE (a),
                    code, a, b);
  }

  tree
  binary (tree_code code, tree a, HOST_WIDE_INT b)
  {
    return binary (code, a, build_int_cst (TREE_TYPE (a), b));
  }

  tree
  convert (tree type, tree value)
  {
    return compute (type, NOP_EXPR, value);
  }

  tree
  select (tree condition, tree a, tree b)
  {
    return compute (TREE_TYPE (a), COND_EXPR, condition, a, b);
  }

  tree
  new_label ()
  {
    return create_artificial_label (m_location);
  }

  /* Go to LABEL if the truth of CONDITION is WHEN.  */
  void
  jump (tree condition, bool when, tree label)
  {
    tree next = new_label ();
    add (gimple_build_cond (when ? NE_EXPR : EQ_EXPR, condition,
                            boolean_false_node, label, next));
    add (gimple_build_label (next));
  }

  /* Add a marker of KIND with the ARGUMENTS, and return its result, of TYPE.
   */
  template <typename... Trees>
  tree
  marker (tree type, gx_flat_marker kind, Trees... arguments)
  {
    auto_vec<tree> operands;
    (operands.safe_push (arguments), ...);
    gcall *call = gx_build_marker (kind, operands);
    gimple_call_set_lhs (call, temporary (type));
    add (call);
    return gimple_call_lhs (call);
  }

  gimple_seq seq = NULL;
  tree temporaries = NULL_TREE; /* A chain.  */

private:
  location_t m_location;
};

/* The three steps of the reduction CLAUSE, whose statements B gets.  The
   second returns the lane's SHARE, and the third stands where the variable is
   no longer private.  It uses the marker KIND, and updates the original
   atomically if ATOMIC_P.  */
void gx_start_reduction (gx_flat_builder &b, tree clause);
tree gx_reduction_share (gx_flat_builder &b, tree clause);
void gx_finish_reduction (gx_flat_builder &b, tree clause, tree share,
                          gx_flat_marker kind, bool atomic_p);

#endif
