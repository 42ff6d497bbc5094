/* Build the parallel loop for a band of a kernels region.

   Whatever form the loops had, one counter runs over all their iterations, and
   each index is computed from it.  Private scalars become new variables in the
   body:

       for (i = 0; i < n; i++)        ni = n > 0 ? n : 0;
         for (j = 1; j <= m; j++)     nj = m >= 1 ? m : 0;
           {                          #pragma acc loop gang vector
             t = a[i][j];             for (c = 0; c < ni * nj; c++)
             b[i][j] = t * t;           {
           }                              int i = c / nj, j = 1 + c % nj;
                                          float t = a[i][j];
                                          b[i][j] = t * t;
                                        }

   If pointers may overlap, the device compares the ranges of addresses first.
   When they do overlap, the parallel loop has one iteration, which runs all
   the others in order.  So the body is never copied, and the test sees the
   addresses that the loop will use:

       width = apart ? 1 : count;
       #pragma acc loop gang vector
       for (c = 0; c < (apart ? count : 1); c++)
         for (d = c; d < c + width; d++)
           BODY;

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

namespace
{

typedef hash_map<tree, tree> name_map;

/* The iterations of one loop, in variables that are set before it.  */
struct loop_space
{
  tree index; /* The declaration.  */
  tree first, step, count;
};

/* Return the signed step of the loop with HEAD.  */

tree
signed_step (const gx_loop_head &head)
{
  tree step = unshare_expr (head.step);
  tree type = TREE_TYPE (step);
  step = fold_convert (
      long_integer_type_node,
      fold_convert (POINTER_TYPE_P (type) ? ssizetype : signed_type_for (type),
                    step));
  return head.descending ? fold_build1 (NEGATE_EXPR, TREE_TYPE (step), step)
                         : step;
}

/* Return the number of iterations of the loop with HEAD, given the values
   FIRST, BOUND and STEP, which have no side effects.  */

tree
trip_count (const gx_loop_head &head, tree first, tree bound, tree step)
{
  bool up = gx_counts_up_p (head);
  bool strict = head.test != LE_EXPR && head.test != GE_EXPR;
  tree type = POINTER_TYPE_P (TREE_TYPE (bound))
                  ? sizetype
                  : unsigned_type_for (TREE_TYPE (bound));
  first = fold_convert (TREE_TYPE (bound), first);
  tree span = gx_binary (MINUS_EXPR, fold_convert (type, up ? bound : first),
                         up ? first : bound);
  span = gx_binary (MINUS_EXPR, fold_convert (sizetype, span),
                    size_int (strict));
  tree steps = gx_binary (
      TRUNC_DIV_EXPR, span,
      up ? step : fold_build1 (NEGATE_EXPR, TREE_TYPE (step), step));
  return gx_choice (gx_binary (head.test, first, bound),
                    fold_convert (long_integer_type_node,
                                  gx_binary (PLUS_EXPR, steps, size_one_node)),
                    integer_zero_node);
}

/* Return the index of SPACE in its iteration NUMBER.  */

tree
index_value (const loop_space &space, tree number)
{
  tree type = TREE_TYPE (space.first);
  tree distance = gx_binary (MULT_EXPR, number, space.step);
  if (POINTER_TYPE_P (type))
    return fold_build_pointer_plus (space.first, distance);
  return fold_convert (type, gx_binary (PLUS_EXPR, distance, space.first));
}

class band_builder
{
public:
  band_builder (gx_split_region &region, const gx_band &band);
  void build (const gx_overlap_test &test);
  void build_for_host ();

private:
  void store_final_index (const loop_space &top);
  const gx_loop_source &source (gx_id k) const;
  tree directive (gx_id k) const;
  void measure_loop (gx_id k, gx_scope &scope);
  void measure_inner_loops ();
  tree iteration_of (gx_id k, tree counter);
  tree take_body (gx_id k, tree counter, tree *clauses);
  tree take_iteration (tree counter, tree *clauses);
  tree reduction_clause (const gx_band_reduction &reduction, tree decl);
  tree parallel_loop (tree counter, tree count, tree body, tree clauses);
  void replace_loop (gx_id k, tree code);

  gx_split_region &m_region;
  gx_split_function &m_function;
  const gx_band &m_band;
  const gx_split_statement *m_statements;
  gx_scope m_scope;
  auto_vec<loop_space> m_spaces;
  tree m_type = long_integer_type_node; /* Of the counter.  */
  tree m_total = NULL_TREE;
};

band_builder::band_builder (gx_split_region &region, const gx_band &band)
    : m_region (region), m_function (region.function), m_band (band),
      m_statements (region.plan.statements.at),
      m_scope (m_function.uses->items[m_statements[band.loops.at[0]].loop]
                   .place.handle)
{
}

const gx_loop_source &
band_builder::source (gx_id k) const
{
  return m_function.loop (m_statements[m_band.loops.at[k]].loop);
}

/* Return the directive of loop K, or null.  */

tree
band_builder::directive (gx_id k) const
{
  return TREE_CODE (source (k).node) == OACC_LOOP ? source (k).node
                                                  : NULL_TREE;
}

/* Add the space of loop K.  Its variables are set in SCOPE.  */

void
band_builder::measure_loop (gx_id k, gx_scope &scope)
{
  const gx_loop_head &head = source (k).head;
  auto hold = [&] (tree value) {
    if (CONSTANT_CLASS_P (value))
      return value;
    tree decl = m_scope.variable (TREE_TYPE (value));
    if (&scope != &m_scope)
      m_scope.assign (decl, build_zero_cst (TREE_TYPE (decl)));
    scope.assign (decl, value);
    return decl;
  };
  if (tree loop = directive (k); loop && OMP_FOR_PRE_BODY (loop))
    scope.add (unshare_expr (OMP_FOR_PRE_BODY (loop)));
  loop_space space = { gx_variable_of (head.index), NULL, NULL, NULL };
  space.first = hold (fold_convert (TYPE_MAIN_VARIANT (TREE_TYPE (head.index)),
                                    unshare_expr (head.first)));
  tree bound = hold (unshare_expr (head.bound));
  space.step = hold (signed_step (head));
  space.count = hold (trip_count (head, space.first, bound, space.step));
  m_spaces.safe_push (space);
}

/* Add the spaces of the loops but the first.  They do not depend on the outer
   indices, so one iteration of the assignments between the loops gives them.
 */

void
band_builder::measure_inner_loops ()
{
  gx_scope probe (m_scope.location);
  tree code = NULL_TREE, *inside = &code;
  name_map names;
  auto replace = [&] (tree decl) {
    if (!names.get (decl))
      names.put (decl, probe.replacement (decl));
  };
  for (gx_id k = 1; k < m_band.loops.count; k++)
    {
      gx_scope level (m_scope.location);
      const loop_space outer = m_spaces[k - 1];
      replace (outer.index);
      level.assign (gx_object_of (outer.index), outer.first);
      for (gx_id s = m_band.loops.at[k - 1] + 1; s < m_band.loops.at[k]; s++)
        if (m_statements[s].kind == GX_SPLIT_ASSIGNMENT)
          {
            tree t = gx_unwrap (*m_region.slots[m_region.places[s].first]);
            bool declares_p = TREE_CODE (t) == DECL_EXPR;
            tree target = TREE_OPERAND (t, 0);
            replace (gx_variable_of (target));
            level.assign (unshare_expr (target),
                          unshare_expr (declares_p ? DECL_INITIAL (target)
                                                   : TREE_OPERAND (t, 1)));
          }
      measure_loop (k, level);
      level.add (build_empty_stmt (level.location));
      *inside = gx_only_if (
          gx_binary (GT_EXPR, outer.count, integer_zero_node), level.body);
      inside = tsi_stmt_ptr (tsi_last (level.body));
    }
  if (!code)
    return;
  gx_rename_variables (m_function, &code, names);
  probe.add (code);
  m_scope.add (probe.finish ());
}

/* Return the number of the iteration of loop K at COUNTER.  The fastest loop
   comes first, and then the others from the inside out.  */

tree
band_builder::iteration_of (gx_id k, tree counter)
{
  gx_id fastest = m_band.fastest, slowest = fastest == 0;
  if (m_band.loops.count == 1)
    return counter;
  tree number = fold_convert (sizetype, counter);
  if (k != fastest)
    number = gx_binary (TRUNC_DIV_EXPR, number, m_spaces[fastest].count);
  for (gx_id i = m_band.loops.count - 1; k != fastest && i > k; i--)
    if (i != fastest)
      number = gx_binary (TRUNC_DIV_EXPR, number, m_spaces[i].count);
  if (k != slowest)
    number = gx_binary (TRUNC_MOD_EXPR, number, m_spaces[k].count);
  return fold_convert (m_type, number);
}

/* Take the body of loop K, and return it as the code for one value of COUNTER.
   Add the loop's private arrays to *CLAUSES.  */

tree
band_builder::take_body (gx_id k, tree counter, tree *clauses)
{
  const gx_statement_slots &place = m_region.places[m_band.loops.at[k]];
  gx_scope scope (m_scope.location);
  name_map names;
  auto replace = [&] (tree decl) {
    if (!names.get (decl))
      names.put (decl, scope.replacement (decl));
  };
  replace (m_spaces[k].index);
  for (tree c = directive (k) ? OMP_FOR_CLAUSES (directive (k)) : NULL_TREE; c;
       c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_PRIVATE)
      continue;
    else if (gx_plain_scalar_p (OMP_CLAUSE_DECL (c)))
      replace (OMP_CLAUSE_DECL (c));
    else
      *clauses = gx_new_clause (OMP_CLAUSE_LOCATION (c), OMP_CLAUSE_PRIVATE,
                                OMP_CLAUSE_DECL (c), *clauses);
  for (gx_id i = 0; !k && i < m_band.privates.count; i++)
    replace (m_function[m_band.privates.at[i]]);

  scope.assign (*names.get (m_spaces[k].index),
                index_value (m_spaces[k], iteration_of (k, counter)));
  tree body = gx_take_slots (m_region, place.body, place.body_end);
  if (tree loop = source (k).node;
      TREE_CODE (loop) == LOOP_EXPR
      && TREE_CODE (LOOP_EXPR_BODY (loop)) == BIND_EXPR)
    {
      BIND_EXPR_BODY (LOOP_EXPR_BODY (loop)) = body;
      body = LOOP_EXPR_BODY (loop);
    }
  gx_rename_variables (m_function, &body, names);
  scope.add (body);

  gx_scope last (m_scope.location);
  for (gx_id i = 0; !k && i < m_band.lasts.count; i++)
    if (tree decl = m_function[m_band.lasts.at[i]]; names.get (decl))
      last.assign (gx_object_of (decl), *names.get (decl));
  if (last.body)
    scope.add (gx_only_if (
        gx_binary (EQ_EXPR, counter,
                   gx_binary (MINUS_EXPR, m_total, integer_one_node)),
        last.body));
  return scope.finish ();
}

void
band_builder::replace_loop (gx_id k, tree code)
{
  const gx_statement_slots &place = m_region.places[m_band.loops.at[k]];
  gx_take_slots (m_region, place.first, place.end);
  *m_region.slots[place.first] = code;
}

/* Take the bodies of all the loops, as for take_body.  */

tree
band_builder::take_iteration (tree counter, tree *clauses)
{
  for (gx_id k = m_band.loops.count - 1; k > 0; k--)
    replace_loop (k, take_body (k, counter, clauses));
  return take_body (0, counter, clauses);
}

/* Return the clause for REDUCTION, on the variable DECL.  */

tree
band_builder::reduction_clause (const gx_band_reduction &reduction, tree decl)
{
  static const std::pair<gx_code, tree_code> codes[]
      = { { GX_CODE_PLUS, PLUS_EXPR },   { GX_CODE_MULT, MULT_EXPR },
          { GX_CODE_MIN, MIN_EXPR },     { GX_CODE_MAX, MAX_EXPR },
          { GX_CODE_AND, BIT_AND_EXPR }, { GX_CODE_IOR, BIT_IOR_EXPR },
          { GX_CODE_XOR, BIT_XOR_EXPR } };
  tree clause = gx_new_clause (m_scope.location, OMP_CLAUSE_REDUCTION, decl,
                               NULL_TREE);
  for (auto [from, to] : codes)
    if (from == reduction.code)
      {
        OMP_CLAUSE_REDUCTION_CODE (clause) = to;
        return clause;
      }
  const gx_item *items = m_function.uses->items;
  gx_id up = m_statements[m_band.loops.at[0]].loop;
  while (!gx_find_clause (&items[up], "reduction", reduction.symbol))
    up = items[up].parent;
  for (tree c = OMP_CLAUSES (m_function.sources.items[up].t); c;
       c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_REDUCTION
        && OMP_CLAUSE_DECL (c) == m_function[reduction.symbol])
      OMP_CLAUSE_REDUCTION_CODE (clause) = OMP_CLAUSE_REDUCTION_CODE (c);
  return clause;
}

/* Return a directive with CLAUSES, whose COUNTER runs BODY COUNT times.  */

tree
band_builder::parallel_loop (tree counter, tree count, tree body, tree clauses)
{
  auto single = [] (tree element) {
    tree vector = make_tree_vec (1);
    TREE_VEC_ELT (vector, 0) = element;
    return vector;
  };
  location_t at = m_scope.location;
  tree type = TREE_TYPE (counter), loop = make_node (OACC_LOOP);
  TREE_TYPE (loop) = void_type_node;
  TREE_SIDE_EFFECTS (loop) = true;

  /* Reports take the index of the lanes from this location.  */
  gx_id fastest = m_statements[m_band.loops.at[m_band.fastest]].loop;
  location_t head = m_function.uses->items[fastest].place.handle;
  tree own = directive (m_band.fastest);
  SET_EXPR_LOCATION (loop, own ? EXPR_LOC_OR_LOC (own, head) : head);
  OMP_FOR_INIT (loop) = single (
      build2_loc (at, MODIFY_EXPR, type, counter, build_zero_cst (type)));
  OMP_FOR_COND (loop) = single (build2_loc (
      at, LT_EXPR, boolean_type_node, counter, fold_convert (type, count)));
  OMP_FOR_INCR (loop) = single (
      build2_loc (at, MODIFY_EXPR, type, counter,
                  build2 (PLUS_EXPR, type, counter, build_one_cst (type))));
  OMP_FOR_BODY (loop) = body;
  OMP_FOR_CLAUSES (loop) = gx_new_clause (
      at, OMP_CLAUSE_PRIVATE, counter,
      gx_new_clause (at, OMP_CLAUSE_INDEPENDENT, NULL_TREE, clauses));
  m_region.built.add (loop);
  return loop;
}

/* Return a plain loop that runs BODY for COUNTER from its value up to END.  */

tree
plain_loop (location_t location, tree counter, tree end, tree body)
{
  gx_scope scope (location);
  scope.add (
      build1 (EXIT_EXPR, void_type_node, gx_binary (GE_EXPR, counter, end)));
  scope.add (body);
  scope.assign (counter, gx_binary (PLUS_EXPR, counter, integer_one_node));
  return build1_loc (location, LOOP_EXPR, void_type_node, scope.body);
}

/* Have one gang store the value that the index of TOP ends with.  */

void
band_builder::store_final_index (const loop_space &top)
{
  location_t at = m_scope.location;
  gx_scope store (at);
  store.assign (gx_object_of (top.index), index_value (top, top.count));
  m_scope.add (m_band.gang ? parallel_loop (
                   m_scope.variable (integer_type_node), integer_one_node,
                   store.body,
                   gx_new_clause (at, OMP_CLAUSE_GANG, NULL_TREE, NULL_TREE))
                           : store.body);
}

void
band_builder::build (const gx_overlap_test &test)
{
  location_t at = m_scope.location;
  measure_loop (0, m_scope);
  measure_inner_loops ();
  const loop_space top = m_spaces[0];
  m_total = top.count;
  for (gx_id k = 1; k < m_band.loops.count; k++)
    m_total = m_scope.hold (gx_binary (MULT_EXPR, m_total, m_spaces[k].count));

  /* An index that counts up from a small constant can be the counter.  */
  if (m_band.loops.count == 1 && tree_fits_uhwi_p (top.first)
      && integer_onep (top.step)
      && TYPE_PRECISION (TREE_TYPE (top.first)) == INT_TYPE_SIZE
      && !TYPE_UNSIGNED (TREE_TYPE (top.first)))
    m_type = integer_type_node;
  tree counter = m_scope.variable (m_type), count = m_total;
  tree clauses = NULL_TREE, body;
  if (m_band.test)
    {
      tree apart = test.apart;
      m_scope.variables = chainon (test.variables, m_scope.variables);
      m_scope.assign (apart, boolean_true_node);
      m_scope.assign (test.first, top.first);
      m_scope.assign (
          test.second,
          index_value (top, build_one_cst (long_integer_type_node)));
      m_scope.add (gx_only_if (gx_binary (GT_EXPR, m_total, integer_zero_node),
                               test.code));
      count = m_scope.hold (gx_choice (apart, m_total, integer_one_node));
      tree width = m_scope.hold (
          gx_choice (apart, build_one_cst (TREE_TYPE (m_total)), m_total));
      gx_scope chunk (at);
      tree inner = chunk.hold (counter);
      tree end = chunk.hold (gx_binary (PLUS_EXPR, counter, width));
      chunk.add (
          plain_loop (at, inner, end, take_iteration (inner, &clauses)));
      body = chunk.finish ();
    }
  else
    body = take_iteration (counter, &clauses);

  /* The lanes of one gang reduce into a variable of that gang's.  */
  name_map partial;
  for (gx_id i = 0; i < m_band.reductions.count; i++)
    {
      tree decl = m_function[m_band.reductions.at[i].symbol], sum = decl;
      if (unsigned bits = gx_atomic_alignment (decl); bits > DECL_ALIGN (decl))
        SET_DECL_ALIGN (decl, bits);
      if (!m_band.gang)
        {
          partial.put (decl, sum = m_scope.replacement (decl));
          m_scope.assign (sum, gx_object_of (decl));
        }
      clauses
          = chainon (reduction_clause (m_band.reductions.at[i], sum), clauses);
    }
  gx_rename_variables (m_function, &body, partial);
  if (m_band.vector)
    clauses = gx_new_clause (at, OMP_CLAUSE_VECTOR, NULL_TREE, clauses);
  if (m_band.gang)
    clauses = gx_new_clause (at, OMP_CLAUSE_GANG, NULL_TREE, clauses);
  m_scope.add (parallel_loop (counter, count, body, clauses));
  for (gx_id i = 0; !m_band.gang && i < m_band.reductions.count; i++)
    {
      tree decl = m_function[m_band.reductions.at[i].symbol];
      m_scope.assign (gx_object_of (decl), *partial.get (decl));
    }

  if (m_band.final_index)
    store_final_index (top);
  replace_loop (0, m_scope.finish ());
}

void
band_builder::build_for_host ()
{
  measure_loop (0, m_scope);
  tree counter = m_scope.variable (m_type), clauses = NULL_TREE;
  m_scope.assign (counter, integer_zero_node);
  m_scope.add (plain_loop (m_scope.location, counter, m_spaces[0].count,
                           take_iteration (counter, &clauses)));
  replace_loop (0, m_scope.finish ());
}

} // namespace

bool
gx_counts_up_p (const gx_loop_head &head)
{
  return head.test == NE_EXPR ? tree_int_cst_sgn (signed_step (head)) > 0
                              : head.test == LT_EXPR || head.test == LE_EXPR;
}

void
gx_build_band (gx_split_region &region, const gx_band &band,
               const gx_overlap_test &test)
{
  band_builder (region, band).build (test);
}

void
gx_build_host_loop (gx_split_region &region, gx_id statement)
{
  gx_band band = {};
  band.loops = { &statement, 1, 1 };
  band_builder (region, band).build_for_host ();
}
