/* Replace a nest of OpenMP constructs by a loop over the lanes of the grid.

   Lane P of S runs the iterations P, P + S, P + 2 S and so on, so that
   neighbouring lanes run neighbouring iterations.  An iteration of collapsed
   loops is a number with a digit for each loop.  P and S are split into such
   digits once, and the loop then only adds them, with carries.  All counting
   is unsigned and relative to a loop's last iteration, so that nothing
   overflows when a bound is near the limit of its type.

   The pass omplower knows how each language constructs, copies and destroys a
   private variable.  To have it do that, the loop stands in a worksharing
   construct that has the merged clauses of the nest:

     #pragma omp for nowait private (...) firstprivate (...) lastprivate (...)
     for (once = 0; once < 2; once++)
       {
         sum = 0;
         for (each iteration of this lane)
           BODY
         if (this lane ran the last iteration)
           once = 1;
         share = sum;
       }
     combine SHARE into SUM; see flatten-reductions.cc

   Each lane takes itself for thread 0 of 2, so it runs the iteration 0 alone.
   Where it sets ONCE, the construct seems to have ended, and the lastprivate
   variables are copied out.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten-builder.h"

/* One of the collapsed loops.  */
struct flat_dimension
{
  tree index;
  tree start, step;      /* In the unsigned type that is as wide as INDEX.  */
  tree first;            /* START, in the type of INDEX.  */
  tree empty;            /* Whether the loop has no iteration.  */
  tree distance, stride; /* From START to the last value, and |STEP|.  */

  /* These are unsigned, and at least as wide as an int.  */
  tree count, last; /* The number of iterations, and that of the last.  */
  tree digit;       /* The number of the lane's iteration.  */
  tree advance;     /* What the lane adds to that...  */
  tree limit;       /* ...which gives a carry from this digit on.  */

  tree value; /* The index in the lane's iteration, if signed_loop_p.  */
};

/* Evaluate the bounds of the loop number I in LOOP with B.  */

static flat_dimension
read_dimension (gx_flat_builder &b, gomp_for *loop, unsigned i)
{
  flat_dimension d = {};
  d.index = gimple_omp_for_index (loop, i);
  tree type = TREE_TYPE (d.index);
  tree bits = build_nonstandard_integer_type (TYPE_PRECISION (type), true);
  tree increment = gimple_omp_for_incr (loop, i);
  tree amount = TREE_OPERAND (increment, 1);
  bool minus_p = TREE_CODE (increment) == MINUS_EXPR;
  tree_code test = gimple_omp_for_cond (loop, i);
  bool up_p = test == NE_EXPR ? tree_int_cst_sign_bit (amount) == minus_p
                              : test == LT_EXPR || test == LE_EXPR;

  d.first = b.convert (type, b.copy (gimple_omp_for_initial (loop, i)));
  tree bound = b.convert (type, b.copy (gimple_omp_for_final (loop, i)));
  d.empty = b.binary (invert_tree_comparison (test, false), d.first, bound);
  d.start = b.convert (bits, d.first);
  d.step = b.convert (bits, b.copy (amount));
  if (minus_p)
    d.step = b.compute (bits, NEGATE_EXPR, d.step);
  d.stride = up_p ? d.step : b.compute (bits, NEGATE_EXPR, d.step);
  tree end = b.convert (bits, bound);
  d.distance
      = b.binary (MINUS_EXPR, up_p ? end : d.start, up_p ? d.start : end);
  if (test != LE_EXPR && test != GE_EXPR)
    d.distance = b.binary (MINUS_EXPR, d.distance, 1);
  return d;
}

/* Set the index of D to its value in the iteration NUMBER.  */

static void
set_index (gx_flat_builder &b, const flat_dimension &d, tree number)
{
  tree type = TREE_TYPE (d.index);
  tree offset
      = b.binary (MULT_EXPR, b.convert (TREE_TYPE (d.step), number), d.step);
  tree value = POINTER_TYPE_P (type)
                   ? b.binary (POINTER_PLUS_EXPR, d.first,
                               b.convert (sizetype, offset))
                   : b.convert (type, b.binary (PLUS_EXPR, d.start, offset));

  /* Copy propagation leaves only VALUE, so reports need the name there.  */
  DECL_NAME (value) = DECL_NAME (d.index);
  DECL_ARTIFICIAL (value) = DECL_ARTIFICIAL (d.index);
  DECL_IGNORED_P (value) = DECL_IGNORED_P (d.index);
  b.assign (d.index, value);
}

/* Return whether the clauses of NEST order all of its iterations, as computed
   with B; see core/flatten/directives.c.  */

static tree
test_serial (gx_flat_builder &b, const gx_directive_nest &nest)
{
  /* Whether the operand of a clause is VALUE; ABSENT_P if there is none.  */
  auto equals = [&] (gx_flat_level level, omp_clause_code code, int value,
                     bool absent_p) {
    tree clause = nest.clause (level, code);
    return clause && OMP_CLAUSE_OPERAND (clause, 0)
               ? b.binary (EQ_EXPR, b.copy (OMP_CLAUSE_OPERAND (clause, 0)),
                           value)
               : constant_boolean_node (absent_p, boolean_type_node);
  };
  tree one_team = equals (GX_FLAT_TEAMS, OMP_CLAUSE_NUM_TEAMS, 1,
                          !nest.constructs[GX_FLAT_TEAMS]);
  tree chunks = b.binary (
      EQ_EXPR, equals (GX_FLAT_DISTRIBUTE, OMP_CLAUSE_DIST_SCHEDULE, 1, true),
      0L);
  tree one_thread = equals (GX_FLAT_PARALLEL, OMP_CLAUSE_NUM_THREADS, 1,
                            !nest.constructs[GX_FLAT_PARALLEL]);
  one_thread
      = b.binary (BIT_IOR_EXPR, one_thread,
                  equals (GX_FLAT_TEAMS, OMP_CLAUSE_THREAD_LIMIT, 1, false));
  one_thread = b.binary (BIT_IOR_EXPR, one_thread,
                         equals (GX_FLAT_PARALLEL, OMP_CLAUSE_IF, 0, false));
  return b.binary (BIT_AND_EXPR, one_thread,
                   b.binary (BIT_IOR_EXPR, one_team, chunks));
}

/* Whether DIMENSIONS is one loop with a signed index.  That index is stepped
   in its own type, which tells GCC and the analyses that it does not wrap.  */

static bool
signed_loop_p (const vec<flat_dimension> &dimensions)
{
  tree type = TREE_TYPE (dimensions[0].index);
  return dimensions.length () == 1 && TREE_CODE (type) == INTEGER_TYPE
         && !TYPE_UNSIGNED (type)
         && TYPE_PRECISION (type) >= TYPE_PRECISION (integer_type_node);
}

/* Return NUMBER steps of the signed loop D, in the type of its index.  */

static tree
signed_steps (gx_flat_builder &b, const flat_dimension &d, tree number)
{
  tree type = TREE_TYPE (d.index);
  return b.binary (MULT_EXPR, b.convert (type, number),
                   b.convert (type, d.step));
}

/* Return how many lanes share the loops DIMENSIONS, none of which is empty:
   one if SERIAL is true, and never so many that signed_steps overflows.  */

static tree
count_lanes (gx_flat_builder &b, const vec<flat_dimension> &dimensions,
             tree serial)
{
  tree type = unsigned_type_node;
  tree lanes = b.select (serial, build_one_cst (type),
                         b.marker (type, GX_FLAT_LANES));
  if (!signed_loop_p (dimensions))
    return lanes;
  const flat_dimension &d = dimensions[0];
  tree bits = TREE_TYPE (d.stride);
  tree most = b.binary (
      TRUNC_DIV_EXPR,
      fold_convert (bits, TYPE_MAX_VALUE (TREE_TYPE (d.index))), d.stride);
  return b.convert (type, b.binary (MIN_EXPR, b.convert (bits, lanes),
                                    b.binary (MAX_EXPR, most, 1)));
}

/* Give each of DIMENSIONS the digits of the lane's first iteration and of its
   advance.  Go to DONE if the lane has no iteration.  If SERIAL is true, lane
   0 has them all.  */

static void
start_lane (gx_flat_builder &b, vec<flat_dimension> &dimensions, tree serial,
            tree done)
{
  for (const flat_dimension &d : dimensions)
    b.jump (d.empty, true, done);
  tree lane = b.marker (unsigned_type_node, GX_FLAT_LANE);
  tree lanes = count_lanes (b, dimensions, serial);
  tree idle = b.binary (GE_EXPR, lane, lanes);

  for (unsigned i = dimensions.length (); i-- > 0;)
    {
      flat_dimension &d = dimensions[i];
      tree type = TYPE_PRECISION (TREE_TYPE (d.step))
                          > TYPE_PRECISION (unsigned_type_node)
                      ? TREE_TYPE (d.step)
                      : unsigned_type_node;
      d.last
          = b.convert (type, b.binary (TRUNC_DIV_EXPR, d.distance, d.stride));
      d.count = b.binary (PLUS_EXPR, d.last, 1);

      /* Any base above the number of lanes gives the same digits, so the
         division need not be wide.  */
      tree base = type == unsigned_type_node
                      ? d.count
                      : b.convert (unsigned_type_node,
                                   b.binary (MIN_EXPR, d.count, UINT32_MAX));
      for (auto [number, digit] :
           { std::pair (&lane, &d.digit), std::pair (&lanes, &d.advance) })
        {
          *digit = b.convert (
              type, i ? b.binary (TRUNC_MOD_EXPR, *number, base) : *number);
          if (i)
            *number = b.binary (TRUNC_DIV_EXPR, *number, base);
        }
      d.limit
          = b.binary (MINUS_EXPR, d.count,
                      i ? d.advance : b.binary (MIN_EXPR, d.advance, d.count));
    }
  flat_dimension &outer = dimensions[0];
  b.jump (b.binary (BIT_IOR_EXPR, idle,
                    b.binary (GT_EXPR, outer.digit, outer.last)),
          true, done);
  if (signed_loop_p (dimensions))
    outer.value = b.binary (PLUS_EXPR, outer.first,
                            signed_steps (b, outer, outer.digit));
}

/* Move DIMENSIONS on to the lane's next iteration, and go to TOP if there is
   one.  */

static void
advance_lane (gx_flat_builder &b, const vec<flat_dimension> &dimensions,
              tree top)
{
  tree carry = boolean_false_node;
  for (unsigned i = dimensions.length (); i-- > 0;)
    {
      const flat_dimension &d = dimensions[i];
      tree type = TREE_TYPE (d.digit);
      tree digit = b.binary (PLUS_EXPR, d.digit, b.convert (type, carry));
      carry = b.binary (GE_EXPR, digit, d.limit);
      digit = b.binary (PLUS_EXPR, digit, d.advance);
      if (i)
        digit = b.binary (
            MINUS_EXPR, digit,
            b.binary (MULT_EXPR, b.convert (type, carry), d.count));
      b.assign (d.digit, digit);
    }

  tree end = b.new_label ();
  b.jump (carry, true, end);
  if (const flat_dimension &d = dimensions[0]; d.value)
    b.assign (d.value,
              b.binary (PLUS_EXPR, d.value, signed_steps (b, d, d.advance)));
  b.add (gimple_build_goto (top));
  b.add (gimple_build_label (end));
}

/* Return a clause for VARIABLE on the worksharing construct.  */

static tree
merged_clause (const gx_flat_variable &variable)
{
  tree old = variable.clause;
  omp_clause_code code
      = variable.sharing == GX_FLAT_FIRSTPRIVATE  ? OMP_CLAUSE_FIRSTPRIVATE
        : variable.sharing == GX_FLAT_LASTPRIVATE ? OMP_CLAUSE_LASTPRIVATE
                                                  : OMP_CLAUSE_PRIVATE;

  /* C++ keeps a class's constructors in the type of the clause.  */
  tree clause = OMP_CLAUSE_CODE (old) == code
                    ? copy_node (old)
                    : build_omp_clause (OMP_CLAUSE_LOCATION (old), code);
  OMP_CLAUSE_DECL (clause) = OMP_CLAUSE_DECL (old);
  TREE_TYPE (clause) = TREE_TYPE (old);
  if (OMP_CLAUSE_CODE (old) == OMP_CLAUSE_LINEAR
      && code == OMP_CLAUSE_LASTPRIVATE)
    OMP_CLAUSE_LASTPRIVATE_GIMPLE_SEQ (clause)
        = OMP_CLAUSE_LINEAR_GIMPLE_SEQ (old);
  return clause;
}

/* Return the worksharing construct with the index ONCE, the clauses of NEST
   and BODY.  */

static gimple *
build_worksharing (const gx_directive_nest &nest, tree once, gimple_seq body)
{
  location_t location = gimple_location (nest.loop);
  tree clauses = build_omp_clause (location, OMP_CLAUSE_PRIVATE);
  OMP_CLAUSE_DECL (clauses) = once;
  OMP_CLAUSE_CHAIN (clauses) = build_omp_clause (location, OMP_CLAUSE_NOWAIT);
  for (const gx_flat_variable &variable : nest.variables)
    {
      tree clause = merged_clause (variable);
      OMP_CLAUSE_CHAIN (clause) = std::exchange (clauses, clause);
    }

  gomp_for *loop
      = gimple_build_omp_for (body, GF_OMP_FOR_KIND_FOR, clauses, 1, NULL);
  tree type = TREE_TYPE (once);
  gimple_omp_for_set_index (loop, 0, once);
  gimple_omp_for_set_initial (loop, 0, build_zero_cst (type));
  gimple_omp_for_set_cond (loop, 0, LT_EXPR);
  gimple_omp_for_set_final (loop, 0,
                            build_int_cst (type, GX_FLAT_NUM_THREADS));
  gimple_omp_for_set_incr (
      loop, 0, build2 (PLUS_EXPR, type, once, build_one_cst (type)));
  return loop;
}

/* Return the code that takes the place of the innermost loop of NEST.  */

static gimple *
build_lane_loop (const gx_directive_nest &nest)
{
  /* What must see the variables outside the construct.  */
  gx_flat_builder b (gimple_location (nest.loop));
  auto_vec<flat_dimension> dimensions;
  for (unsigned i = 0; i < gimple_omp_for_collapse (nest.loop); i++)
    dimensions.safe_push (read_dimension (b, nest.loop, i));
  tree serial = test_serial (b, nest);
  gimple_seq outside = std::exchange (b.seq, nullptr);

  auto_vec<std::pair<tree, tree>> reductions;
  for (const gx_flat_variable &variable : nest.variables)
    if (variable.sharing == GX_FLAT_REDUCTION)
      {
        reductions.safe_push ({ variable.clause, NULL_TREE });
        gx_start_reduction (b, variable.clause);
      }

  /* With this store GCC soon sees that the construct is no loop.  */
  tree once = b.copy (integer_zero_node);
  tree top = b.new_label (), done = b.new_label ();
  start_lane (b, dimensions, serial, done);
  b.add (gimple_build_label (top));
  tree last_p = boolean_true_node;
  for (const flat_dimension &d : dimensions)
    {
      if (d.value)
        b.assign (d.index, d.value);
      else
        set_index (b, d, d.digit);
      last_p = b.binary (BIT_AND_EXPR, last_p,
                         b.binary (EQ_EXPR, d.digit, d.last));
    }
  gimple_seq_add_seq_without_update (&b.seq, gimple_omp_body (nest.loop));
  advance_lane (b, dimensions, top);

  /* The lastprivate clause of a collapsed index adds the last step itself.  */
  b.assign (once, b.convert (integer_type_node, last_p));
  if (dimensions.length () == 1)
    set_index (b, dimensions[0], dimensions[0].count);
  b.add (gimple_build_label (done));
  for (auto &[clause, share] : reductions)
    share = gx_reduction_share (b, clause);

  b.add (build_worksharing (nest, once, std::exchange (b.seq, outside)));
  for (auto [clause, share] : reductions)
    gx_finish_reduction (b, clause, share, GX_FLAT_REDUCE, false);
  return gimple_build_bind (b.temporaries, b.seq, NULL_TREE);
}

/* A callback of walk_gimple_seq_mod that replaces each construct of a nest by
   what is inside it, and the innermost by the lanes' loop.  */

static tree
dissolve_construct (gimple_stmt_iterator *at, bool *handled_p,
                    walk_stmt_info *info)
{
  const auto &nest = *static_cast<const gx_directive_nest *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  if (std::count (nest.constructs, nest.constructs + GX_N_FLAT_LEVELS, stmt)
      == 0)
    return NULL_TREE;

  gimple_seq inside = gimple_code (stmt) == GIMPLE_OMP_FOR
                          ? gimple_omp_for_pre_body (stmt)
                          : NULL;
  if (stmt == nest.loop)
    gimple_seq_add_stmt_without_update (&inside, build_lane_loop (nest));
  else
    {
      walk_gimple_seq_mod (gimple_omp_body_ptr (stmt), dissolve_construct,
                           NULL, info);
      gimple_seq_add_seq_without_update (&inside, gimple_omp_body (stmt));
    }
  gsi_replace (at, gimple_build_bind (NULL_TREE, inside, NULL_TREE), false);
  *handled_p = true;
  return NULL_TREE;
}

void
gx_flatten_body (gimple_seq *body)
{
  gx_directive_nest nest (*body);
  gcc_assert (!nest.refusal);
  walk_stmt_info info = {};
  info.info = &nest;
  walk_gimple_seq_mod (body, dissolve_construct, NULL, &info);
}
