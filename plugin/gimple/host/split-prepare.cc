/* Put the statements of a kernels region in the forms that the planner knows.

   A directive with "collapse" or "tile" becomes one for each loop, so that
   each can be judged and given a level by itself:

       loop independent collapse(2)        loop independent
       for (i ...)                    =>   for (i ...)
         for (j ...)                         loop independent
                                             for (j ...)

   gfortran compiles some array assignments to one copy or one fill of memory.
   These become loops:

       a = b                          =>   for (s = 0; s < size; s++)
                                             a[s] = b[s];

   A DO loop whose step is neither 1 nor -1 gets a bound in place of a counter.

   MIN and MAX lose their temporaries, so that a reduction can be seen:

       d = e; m = d; m = MAX (x, m); e = m;   =>   e = MAX (x, e);

   None of this changes what the region does, so it may still be left to GCC.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

namespace
{

/* Move the loops of the directive OUTER, but the first, to a new directive
   within it.  */

void
peel_directive (tree outer)
{
  tree inner = copy_node (outer);
  for (tree *at :
       { &OMP_FOR_INIT (outer), &OMP_FOR_COND (outer), &OMP_FOR_INCR (outer) })
    {
      tree all = *at, rest = make_tree_vec (TREE_VEC_LENGTH (all) - 1);
      for (int i = 1; i < TREE_VEC_LENGTH (all); i++)
        TREE_VEC_ELT (rest, i - 1) = TREE_VEC_ELT (all, i);
      *at = make_tree_vec (1);
      TREE_VEC_ELT (*at, 0) = TREE_VEC_ELT (all, 0);
      TREE_OPERAND (inner, at - &TREE_OPERAND (outer, 0)) = rest;
    }
  OMP_FOR_PRE_BODY (inner) = OMP_FOR_CLAUSES (inner) = NULL_TREE;
  OMP_FOR_ORIG_DECLS (inner) = OMP_FOR_ORIG_DECLS (outer) = NULL_TREE;
  OMP_FOR_BODY (outer) = inner;

  tree index = TREE_OPERAND (TREE_VEC_ELT (OMP_FOR_INIT (outer), 0), 0);
  for (tree *link = &OMP_FOR_CLAUSES (outer); *link;)
    {
      tree c = *link;
      omp_clause_code code = OMP_CLAUSE_CODE (c);
      bool moves_p
          = code == OMP_CLAUSE_PRIVATE && OMP_CLAUSE_DECL (c) != index;
      if (moves_p || code == OMP_CLAUSE_REDUCTION
          || code == OMP_CLAUSE_INDEPENDENT || code == OMP_CLAUSE_SEQ)
        {
          tree copy = copy_node (c);
          OMP_CLAUSE_CHAIN (copy)
              = std::exchange (OMP_FOR_CLAUSES (inner), copy);
        }
      if (moves_p || code == OMP_CLAUSE_COLLAPSE || code == OMP_CLAUSE_TILE)
        *link = OMP_CLAUSE_CHAIN (c);
      else
        link = &OMP_CLAUSE_CHAIN (c);
    }
}

/* Return the array of Fortran's that T is, or that it points at; or null.  */

tree
whole_array (tree t, bool pointer_p)
{
  if (!pointer_p && TREE_CODE (t) == MEM_REF
      && integer_zerop (TREE_OPERAND (t, 1)))
    {
      t = TREE_OPERAND (t, 0);
      pointer_p = true;
    }
  if (pointer_p)
    {
      while (CONVERT_EXPR_P (t)
             && TREE_CODE (TREE_OPERAND (t, 0)) != COMPONENT_REF)
        t = TREE_OPERAND (t, 0);
      t = TREE_CODE (t) == ADDR_EXPR
              ? TREE_OPERAND (t, 0)
              : build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (t)), t);
    }
  tree type = TREE_TYPE (t);
  return TREE_CODE (type) == ARRAY_TYPE && !TYPE_STRING_FLAG (type)
                 && TYPE_LANG_FLAG_2 (type) && !TREE_SIDE_EFFECTS (t)
                 && is_gimple_reg_type (TREE_TYPE (type))
             ? t
             : NULL_TREE;
}

/* Return a loop at LOCATION that copies BYTES from the array FROM to the array
   TO, or that clears them if FROM is null.  It has gfortran's own form.  */

tree
elementwise (location_t location, tree to, tree from, tree bytes)
{
  tree type = TREE_TYPE (TREE_TYPE (to));
  gx_scope scope (location), body (location);
  tree count = scope.hold (fold_convert (
      ssizetype, size_binop (EXACT_DIV_EXPR, fold_convert (sizetype, bytes),
                             TYPE_SIZE_UNIT (type))));
  tree index = scope.variable (ssizetype);
  tree done = create_artificial_label (location);
  auto element = [&] (tree array) {
    return build4_loc (location, ARRAY_REF, type, array, index, NULL_TREE,
                       NULL_TREE);
  };
  body.add (build3_loc (location, COND_EXPR, void_type_node,
                        build2 (GE_EXPR, boolean_type_node, index, count),
                        build1 (GOTO_EXPR, void_type_node, done),
                        build_empty_stmt (location)));
  body.assign (element (to), from ? element (from) : build_zero_cst (type));
  body.assign (index, build2 (PLUS_EXPR, ssizetype, index, ssize_int (1)));
  scope.assign (index, ssize_int (0));
  scope.add (build1_loc (location, LOOP_EXPR, void_type_node, body.body));
  scope.add (build1 (LABEL_EXPR, void_type_node, done));
  return scope.finish ();
}

/* Return the loop for the statement T if that copies or clears an array, and
   otherwise null.  */

tree
loop_for_block_move (tree t, location_t location)
{
  tree to, from, bytes;
  combined_fn callee
      = TREE_CODE (t) == CALL_EXPR ? get_call_combined_fn (t) : CFN_LAST;
  bool call_p = callee == CFN_BUILT_IN_MEMCPY || callee == CFN_BUILT_IN_MEMSET;
  if (call_p)
    {
      to = CALL_EXPR_ARG (t, 0);
      from = CALL_EXPR_ARG (t, 1);
      bytes = CALL_EXPR_ARG (t, 2);
    }
  else if (TREE_CODE (t) == MODIFY_EXPR
           && TREE_CODE (TREE_TYPE (TREE_OPERAND (t, 0))) == ARRAY_TYPE)
    {
      to = TREE_OPERAND (t, 0);
      from = TREE_OPERAND (t, 1);
      bytes = TYPE_SIZE_UNIT (TREE_TYPE (to));
    }
  else
    return NULL_TREE;

  bool clears_p
      = callee == CFN_BUILT_IN_MEMSET || TREE_CODE (from) == CONSTRUCTOR;
  if (!bytes || !(to = whole_array (to, call_p))
      || (clears_p
              ? !initializer_zerop (from)
              : !(from = whole_array (from, call_p))
                    || TYPE_MAIN_VARIANT (TREE_TYPE (TREE_TYPE (from)))
                           != TYPE_MAIN_VARIANT (TREE_TYPE (TREE_TYPE (to)))))
    return NULL_TREE;
  tree unit = TYPE_SIZE_UNIT (TREE_TYPE (TREE_TYPE (to)));
  return multiple_of_p (sizetype, bytes, unit)
             ? elementwise (location, to, clears_p ? NULL_TREE : from, bytes)
             : NULL_TREE;
}

/* Whether T assigns a counter of gfortran's whose name starts with PREFIX.  */

bool
sets_counter_p (tree t, const char *prefix)
{
  tree target = TREE_CODE (t) == MODIFY_EXPR ? TREE_OPERAND (t, 0) : t;
  return target != t && VAR_P (target) && DECL_NAME (target)
         && startswith (IDENTIFIER_POINTER (DECL_NAME (target)), prefix);
}

/* If the statement at AT is a loop that gfortran counts down, and its step is
   a constant, let it compare its index with a bound instead:

       i = from;                               bound = empty ? from - step
       countm1 = N, if (empty) goto done;              : from + N * step;
       while (1)                               i = from;
         {                                     while (1)
           BODY;                                 {
           i = i + step;                           if (i > bound) goto done;
           countm1t = countm1--;                   BODY;
           if (countm1t == 0) goto done;           i = i + step;
         }                                       }  */

void
bound_countdown (tree_stmt_iterator at)
{
  tree loop = tsi_stmt (at), *before[2], *tail[4];
  if (TREE_CODE (loop) != LOOP_EXPR
      || TREE_CODE (LOOP_EXPR_BODY (loop)) != BIND_EXPR)
    return;
  tree *body = &BIND_EXPR_BODY (LOOP_EXPR_BODY (loop));
  if (TREE_CODE (*body) != STATEMENT_LIST)
    return;
  tree_stmt_iterator i = at, k = tsi_last (*body);
  for (tree *&slot : before)
    if (tsi_prev (&i); tsi_end_p (i))
      return;
    else
      slot = tsi_stmt_ptr (i);
  for (tree *&slot : tail)
    if (tsi_end_p (k))
      return;
    else
      slot = tsi_stmt_ptr (k), tsi_prev (&k);

  tree count = *before[0], guard = NULL_TREE, start = *before[1];
  if (TREE_CODE (count) == COMPOUND_EXPR)
    guard = TREE_OPERAND (count, 1), count = TREE_OPERAND (count, 0);
  if (!sets_counter_p (count, "countm1.")
      || !sets_counter_p (*tail[2], "countm1t.")
      || TREE_CODE (start) != MODIFY_EXPR
      || TREE_CODE (*tail[3]) != MODIFY_EXPR)
    return;
  tree index = TREE_OPERAND (start, 0), next = TREE_OPERAND (*tail[3], 1);
  if (TREE_CODE (next) != PLUS_EXPR
      || TREE_CODE (TREE_OPERAND (next, 1)) != INTEGER_CST
      || TYPE_PRECISION (TREE_TYPE (index)) > LONG_TYPE_SIZE)
    return;
  tree step = fold_convert (long_integer_type_node, TREE_OPERAND (next, 1));
  tree empty = guard && TREE_CODE (guard) == COND_EXPR
                   ? COND_EXPR_COND (guard)
                   : constant_boolean_node (guard && TREE_SIDE_EFFECTS (guard),
                                            boolean_type_node);
  tree steps = gx_choice (empty, build_int_cst (long_integer_type_node, -1),
                          TREE_OPERAND (count, 1));

  gx_scope scope (EXPR_LOCATION (*tail[0]));
  tree bound
      = scope.hold (gx_binary (PLUS_EXPR, gx_binary (MULT_EXPR, steps, step),
                               unshare_expr (TREE_OPERAND (start, 1))));
  tree test = std::exchange (*tail[0], NULL_TREE);
  COND_EXPR_COND (test) = build2 (
      tree_int_cst_sgn (step) > 0 ? GT_EXPR : LT_EXPR, boolean_type_node,
      build1 (NOP_EXPR, TREE_TYPE (bound), unshare_expr (index)), bound);
  for (int n = 0; n < 3; n++)
    tsi_delink (&(k = tsi_last (*body)));
  tsi_link_before (&(k = tsi_start (*body)), test, TSI_SAME_STMT);
  scope.add (start);
  scope.add (loop);
  tsi_next (&(i = at));
  if (!tsi_end_p (i) && TREE_CODE (tsi_stmt (i)) == LABEL_EXPR)
    scope.add (
        std::exchange (*tsi_stmt_ptr (i), build_empty_stmt (scope.location)));
  *before[0] = *before[1] = build_empty_stmt (scope.location);
  *tsi_stmt_ptr (at) = scope.finish ();
}

/* A callback of walk_tree that replaces the keys of the map DATA.  */

tree
substitute_value (tree *at, int *walk_subtrees, void *data)
{
  tree *value = static_cast<hash_map<tree, tree> *> (data)->get (*at);
  *walk_subtrees = EXPR_P (*at);
  if (value)
    *at = unshare_expr (*value);
  return NULL_TREE;
}

/* If BIND is gfortran's code for assigning a MIN or a MAX to a variable, put
   the running value and the copies of that variable into the assignment.  */

void
join_extremum (tree bind)
{
  tree list = BIND_EXPR_BODY (bind), last = expr_last (list);
  if (TREE_CODE (list) != STATEMENT_LIST || !last
      || TREE_CODE (last) != MODIFY_EXPR)
    return;
  tree result = gx_variable_of (TREE_OPERAND (last, 0));
  tree running = TREE_OPERAND (last, 1);
  hash_set<tree> unset;
  for (tree v = BIND_EXPR_VARS (bind); v; v = DECL_CHAIN (v))
    if (DECL_ARTIFICIAL (v))
      unset.add (v);
  if (!result || !unset.contains (running))
    return;
  bool found_p = false;
  for (tree t : tsi_range (list))
    if (TREE_CODE (t) != MODIFY_EXPR || TREE_SIDE_EFFECTS (TREE_OPERAND (t, 1))
        || (t != last && !unset.contains (TREE_OPERAND (t, 0))))
      return;
    else if (TREE_OPERAND (t, 0) == running)
      found_p |= sets_counter_p (t, "M.");
    else
      unset.remove (TREE_OPERAND (t, 0));

  hash_map<tree, tree> values;
  for (tree_stmt_iterator i = tsi_start (list); found_p && !tsi_end_p (i);)
    {
      tree t = tsi_stmt (i), target = TREE_OPERAND (t, 0);
      tree &value = TREE_OPERAND (t, 1) = unshare_expr (TREE_OPERAND (t, 1));
      walk_tree (&value, substitute_value, &values, NULL);
      if (t != last && (target == running || gx_variable_of (value) == result))
        {
          values.put (target, value);
          tsi_delink (&i);
        }
      else
        tsi_next (&i);
    }
}

tree
prepare_subtree (tree *at, int *walk_subtrees, void *data)
{
  location_t &location = *static_cast<location_t *> (data);
  tree t = *at;
  *walk_subtrees = !TYPE_P (t);
  location = EXPR_LOC_OR_LOC (t, location);
  if (TREE_CODE (t) == OACC_LOOP && OMP_FOR_INIT (t)
      && TREE_VEC_LENGTH (OMP_FOR_INIT (t)) > 1)
    peel_directive (t);
  else if (lang_GNU_Fortran () && TREE_CODE (t) == STATEMENT_LIST)
    for (tree_stmt_iterator i = tsi_start (t); !tsi_end_p (i); tsi_next (&i))
      bound_countdown (i);
  else if (lang_GNU_Fortran () && TREE_CODE (t) == BIND_EXPR)
    join_extremum (t);
  else if (lang_GNU_Fortran () && EXPR_P (t) && TREE_TYPE (t)
           && (VOID_TYPE_P (TREE_TYPE (t)) || TREE_CODE (t) == MODIFY_EXPR))
    {
      /* A copy that GCC has folded is followed by the address as its value. */
      tree move = gx_unwrap (t);
      if (TREE_CODE (move) == COMPOUND_EXPR
          && !TREE_SIDE_EFFECTS (TREE_OPERAND (move, 1)))
        move = TREE_OPERAND (move, 0);
      if (tree loop = loop_for_block_move (move, location))
        *at = loop;
    }
  return NULL_TREE;
}

} // namespace

void
gx_prepare_kernels (tree region)
{
  location_t location = EXPR_LOCATION (region);
  walk_tree (&OMP_BODY (region), prepare_subtree, &location, NULL);
}
