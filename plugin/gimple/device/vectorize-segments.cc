/* Strip-mine the loops that are marked for the vectoriser.  vectorize.h has
   the whole plan.

   A loop gets an inner one, which runs a segment of its iterations under a new
   counter of 32 bits.  A segment ends before any of the loop's own tests could
   fail, and those are made only between segments.  So a collapsed nest of
   OpenMP, whose indices are carried, runs row by row:

       do                               do
         {                                {
           BODY;                            c = MIN (end - k, n - j);
           if (++k >= end)        =>        while (BODY, --c)
             break;                           k++, j++;
           if (++j >= n)                    if (++k >= end)
             j = 0, i++;                      break;
         }                                  if (++j >= n)
       while (1);                             j = 0, i++;
                                          }
                                        while (1);

   OpenACC computes the indices as K / N and K % N.  There a segment also ends
   with a row, so that the quotient is invariant and the remainder counts up.

   The iterations keep their order, and nothing here depends on a directive.
   Collapsed nests are done before the optimisers can reshape them.  The others
   wait until header copying has put their test at the bottom, and the length
   of a row has been hoisted.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/device/vectorize-indices.h"

gcond *
gx_bottom_test (class loop *loop)
{
  for (basic_block bb = loop->latch; bb && flow_bb_inside_loop_p (loop, bb);
       bb = get_immediate_dominator (CDI_DOMINATORS, bb))
    if (bb->loop_father == loop && loop_exits_from_bb_p (loop, bb))
      return safe_dyn_cast<gcond *> (gx_last_statement (bb));
  return NULL;
}

tree
gx_constant_step (class loop *loop, tree next, gphi **phi)
{
  gassign *sum = TREE_CODE (next) == SSA_NAME
                     ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (next))
                     : NULL;
  if (!sum
      || (gimple_assign_rhs_code (sum) != PLUS_EXPR
          && gimple_assign_rhs_code (sum) != POINTER_PLUS_EXPR)
      || TREE_CODE (gimple_assign_rhs1 (sum)) != SSA_NAME
      || TREE_CODE (gimple_assign_rhs2 (sum)) != INTEGER_CST
      || integer_zerop (gimple_assign_rhs2 (sum)))
    return NULL_TREE;
  *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (gimple_assign_rhs1 (sum)));
  return *phi && gimple_bb (*phi) == loop->header ? gimple_assign_rhs2 (sum)
                                                  : NULL_TREE;
}

namespace
{

/* A test under which the loop goes on: NEXT CODE BOUND, where NEXT is the
   result of PHI plus STEP.  If EARLY_P, that result is compared instead, as
   GCC folds I + 1 <= N to I < N.  */
struct counter_test
{
  gphi *phi;
  tree next, step, bound;
  tree_code code;
  bool early_p;
};

/* A statement that divides the loop's counter by the length of a row.  */
struct row_division
{
  gassign *stmt;
  bool remainder_p;
};

/* What is known of a loop that is to be strip-mined.  */
struct segmenter
{
  class loop *loop;
  gcond *last; /* Its bottom test.  */
  auto_vec<counter_test, 2> tests;

  /* On the path from LAST to the header where all tests hold: the statements,
     the values of the PHIs, and the final edge.  */
  auto_vec<gimple *> tail;
  hash_map<tree, tree> values;
  edge back;

  auto_vec<row_division> divisions;
  tree row_length = NULL_TREE;

  gx_segment_indices indices;
};

}

/* If TEST compares a counter of the loop of S with an invariant, add it to S
   and return the edge that it takes while the counter is short of that.  */

static edge
add_counter_test (segmenter &s, gcond *test)
{
  tree next = gimple_cond_lhs (test), bound = gimple_cond_rhs (test);
  tree_code code = gimple_cond_code (test);

  /* The neutering of workers gives each condition a statement of its own.  */
  if (code == NE_EXPR && integer_zerop (bound) && TREE_CODE (next) == SSA_NAME)
    if (gimple *def = SSA_NAME_DEF_STMT (next);
        is_gimple_assign (def)
        && TREE_CODE_CLASS (gimple_assign_rhs_code (def)) == tcc_comparison)
      {
        code = gimple_assign_rhs_code (def);
        next = gimple_assign_rhs1 (def), bound = gimple_assign_rhs2 (def);
      }
  if (gx_invariant_p (s.loop, next))
    std::swap (next, bound), code = swap_tree_comparison (code);
  bool early_p
      = !s.tail.is_empty () && gimple_assign_rhs1 (s.tail.last ()) == next;
  next = early_p ? gimple_assign_lhs (s.tail.last ()) : next;
  gphi *phi;
  tree step = gx_constant_step (s.loop, next, &phi);
  if (!step || !gx_invariant_p (s.loop, bound))
    return NULL;

  edge on_true, on_false;
  extract_true_false_edges_from_block (gimple_bb (test), &on_true, &on_false);
  bool down_p = tree_int_cst_sign_bit (step);
  bool ends_p = code == EQ_EXPR || code == (down_p ? LT_EXPR : GT_EXPR)
                || code == (down_p ? LE_EXPR : GE_EXPR);
  code = ends_p ? invert_tree_comparison (code, false) : code;
  if (code == NE_EXPR && !integer_onep (step) && !integer_all_onesp (step))
    return NULL;
  s.tests.safe_push ({ phi, next, step, bound, code, early_p });
  return ends_p ? on_false : on_true;
}

/* Return what VALUE is on the path that S describes.  */

static tree
on_path (segmenter &s, tree value)
{
  tree *known = s.values.get (value);
  return known ? *known : value;
}

/* Add the block that E leads to to the path of S, and return the edge by which
   that goes on.  Return null if the block does more than count.  */

static edge
follow_block (segmenter &s, edge e)
{
  basic_block bb = e->dest;
  if (bb->loop_father != s.loop)
    return NULL;
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    {
      tree value = on_path (s, PHI_ARG_DEF_FROM_EDGE (i.phi (), e));
      s.values.put (gimple_phi_result (i.phi ()), value);
    }
  for (gimple_stmt_iterator i = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (i); gsi_next_nondebug (&i))
    {
      gphi *phi;
      gimple *stmt = gsi_stmt (i);
      if (gcond *test = dyn_cast<gcond *> (stmt))
        return add_counter_test (s, test);
      if (!is_gimple_assign (stmt)
          || !gx_constant_step (s.loop, gimple_assign_lhs (stmt), &phi))
        return NULL;
      s.tail.safe_push (stmt);
    }
  return single_succ_p (bb) ? single_succ_edge (bb) : NULL;
}

/* Return the value that PHI has in the next iteration of a segment of S.  */

static tree
next_in_segment (segmenter &s, gphi *phi)
{
  return on_path (s, PHI_ARG_DEF_FROM_EDGE (phi, s.back));
}

/* Fill in the tests and the path of S.  Return false if it has another form.
 */

static bool
find_path (segmenter &s)
{
  s.last = gx_bottom_test (s.loop);
  if (!s.last || bb_has_abnormal_pred (s.loop->header))
    return false;
  s.back = add_counter_test (s, s.last);
  while (s.back && s.back->dest != s.loop->header)
    s.back = follow_block (s, s.back);
  if (!s.back)
    return false;
  for (const counter_test &test : s.tests)
    if (next_in_segment (s, test.phi) != test.next)
      return false;
  return true;
}

/* If STMT divides COUNTER, or a copy of another sign, by an invariant, return
   that and set *REMAINDER_P.  */

static tree
divisor_of (class loop *loop, gassign *stmt, tree counter, bool *remainder_p)
{
  tree dividend = gimple_assign_rhs1 (stmt), other = gimple_assign_rhs2 (stmt);
  if (!other || TREE_CODE (dividend) != SSA_NAME
      || !gx_invariant_p (loop, other))
    return NULL_TREE;
  tree type = TREE_TYPE (dividend);
  if (gimple *def = SSA_NAME_DEF_STMT (dividend);
      gimple_assign_cast_p (def)
      && tree_nop_conversion_p (type, TREE_TYPE (counter))
      && INTEGRAL_TYPE_P (type))
    dividend = gimple_assign_rhs1 (def);
  if (dividend != counter)
    return NULL_TREE;

  tree_code code = gimple_assign_rhs_code (stmt);
  *remainder_p = code == TRUNC_MOD_EXPR || code == BIT_AND_EXPR;
  if (code == TRUNC_MOD_EXPR || code == TRUNC_DIV_EXPR)
    return other;
  unsigned HOST_WIDE_INT value
      = tree_fits_uhwi_p (other) ? tree_to_uhwi (other) : -2;
  int bits = code == RSHIFT_EXPR && value < 30 ? int (value)
             : code == BIT_AND_EXPR            ? exact_log2 (value + 1)
                                               : -1;
  return IN_RANGE (bits, 0, std::min (30, TYPE_PRECISION (type) - 2))
             ? build_int_cst (type, 1 << bits)
             : NULL_TREE;
}

/* Find the divisions of the counter of S by the first divisor that gives rows
   of some length.  Only the header is sure to be run.  */

static void
find_divisions (segmenter &s)
{
  tree counter = gimple_phi_result (s.tests[0].phi);
  if (!integer_onep (s.tests[0].step)
      || !INTEGRAL_TYPE_P (TREE_TYPE (counter)))
    return;
  for (gimple_stmt_iterator i = gsi_start_bb (s.loop->header);
       !gsi_end_p (i) && !is_gimple_call (gsi_stmt (i)); gsi_next (&i))
    if (gassign *stmt = dyn_cast<gassign *> (gsi_stmt (i)))
      if (bool remainder_p;
          tree length = divisor_of (s.loop, stmt, counter, &remainder_p))
        if (s.row_length
                ? operand_equal_p (length, s.row_length)
                : TREE_CODE (length) != INTEGER_CST
                      || compare_tree_int (length, gx_least_vector_trips) >= 0)
          {
            s.row_length = length;
            s.divisions.safe_push ({ stmt, remainder_p });
          }
}

/* Add to *SEQ the computation of: CONDITION ? TRIPS, but not too many : 0.  */

static tree
limit_trips (gimple_seq *seq, tree condition, tree trips)
{
  tree type = TREE_TYPE (trips);
  if (TYPE_PRECISION (type) > 30)
    trips = gimple_build (seq, MIN_EXPR, type, trips,
                          build_int_cst (type, gx_most_masked_trips - 1));
  return gimple_build (seq, COND_EXPR, unsigned_type_node, condition,
                       gimple_convert (seq, unsigned_type_node, trips),
                       build_zero_cst (unsigned_type_node));
}

/* Add to *SEQ the computation of how often TEST will hold, if its counter
   starts at START.  */

static tree
further_trips (gimple_seq *seq, const counter_test &test, tree start)
{
  tree type = unsigned_type_for (TREE_TYPE (start));
  tree from = gimple_convert (seq, type, start);
  tree to = gimple_convert (seq, type, test.bound);
  tree step = fold_convert (type, test.step);
  if (tree_int_cst_sign_bit (step))
    std::swap (from, to), step = fold_build1 (NEGATE_EXPR, type, step);
  tree distance = gimple_build (seq, MINUS_EXPR, type, to, from);
  if (test.code != LE_EXPR && test.code != GE_EXPR)
    distance
        = gimple_build (seq, MINUS_EXPR, type, distance, build_one_cst (type));
  tree holds
      = gimple_build (seq, test.code, boolean_type_node, start, test.bound);
  tree trips = gimple_build (seq, TRUNC_DIV_EXPR, type, distance, step);
  if (test.early_p)
    trips = gimple_build (seq, PLUS_EXPR, type, trips, build_one_cst (type));
  return limit_trips (seq, holds, trips);
}

/* Take the divisions of S out of SEGMENT, whose counter starts at START.
   Return the iterations after the first that are left of the row.  */

static tree
hoist_divisions (segmenter &s, tree start, gx_segment &segment)
{
  gimple_seq *head = &segment.head;
  tree type = TREE_TYPE (s.row_length), counter_type = TREE_TYPE (start);
  tree dividend = gimple_convert (head, type, start);
  tree left = NULL_TREE;
  for (auto [stmt, remainder_p] : s.divisions)
    {
      tree value = gimple_build (head, gimple_assign_rhs_code (stmt), type,
                                 dividend, gimple_assign_rhs2 (stmt));
      segment.starts.put (gimple_assign_lhs (stmt), value);
      if (remainder_p)
        {
          left = value;
          value = segment.add_counter (
              gimple_convert (head, counter_type, value), 1);
        }
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gimple_assign_set_rhs_with_ops (&at, NOP_EXPR, value);
      update_stmt (gsi_stmt (at));
    }
  if (!left)
    left = gimple_build (head, TRUNC_MOD_EXPR, type, dividend, s.row_length);
  tree wrapping = unsigned_type_for (type);
  left = gimple_build (head, MINUS_EXPR, wrapping,
                       gimple_convert (head, wrapping, s.row_length),
                       gimple_convert (head, wrapping, left));
  left = gimple_build (head, MINUS_EXPR, wrapping, left,
                       build_one_cst (wrapping));
  tree positive
      = gimple_build (head, BIT_AND_EXPR, boolean_type_node,
                      gimple_build (head, GE_EXPR, boolean_type_node, start,
                                    build_zero_cst (counter_type)),
                      gimple_build (head, GT_EXPR, boolean_type_node,
                                    s.row_length, build_zero_cst (type)));
  return limit_trips (head, positive, left);
}

/* Make the blocks from the end of ENTRY to the start of AGAIN a loop inside
   OUTER, and hand it what OUTER has been told of vectors.  */

static void
add_segment_loop (class loop *outer, edge entry, edge again)
{
  class loop *inner = alloc_loop ();
  inner->header = entry->dest;
  inner->latch = split_edge (again);
  add_loop (inner, outer);
  inner->finite_p = inner->force_vectorize = true;
  outer->force_vectorize = false;
  outer->dont_vectorize = true;
  std::swap (inner->safelen, outer->safelen);
  std::swap (inner->simdlen, outer->simdlen);
  std::swap (inner->simduid, outer->simduid);
  record_niter_bound (inner, gx_most_masked_trips - 1, false, true);
  outer->any_estimate = false;
}

static void
make_segments (segmenter &s)
{
  /* Splitting a block may leave S.BACK another source, but not other
   * arguments. */
  basic_block header = s.loop->header;
  edge entry = split_block_after_labels (header);
  gimple_stmt_iterator before_last = gsi_for_stmt (s.last);
  gsi_prev (&before_last);
  edge done = split_block (gimple_bb (s.last), gsi_stmt (before_last));
  edge again = make_edge (done->src, entry->dest, EDGE_TRUE_VALUE);
  done->flags = EDGE_FALSE_VALUE;
  again->probability = profile_probability::likely ();
  done->probability = again->probability.invert ();
  header->count = done->dest->count = done->count ();

  gx_segment segment = { entry, again };

  /* The old names go to the inner PHIs, where their uses are.  */
  for (gphi_iterator i = gsi_start_phis (header); !gsi_end_p (i);
       gsi_next (&i))
    {
      tree name = gimple_phi_result (i.phi ());
      gimple_phi_set_result (i.phi (), copy_ssa_name (name));
      segment.starts.put (name, gimple_phi_result (i.phi ()));
      gphi *inner = create_phi_node (name, entry->dest);
      add_phi_arg (inner, gimple_phi_result (i.phi ()), entry,
                   UNKNOWN_LOCATION);
      add_phi_arg (inner, next_in_segment (s, i.phi ()), again,
                   UNKNOWN_LOCATION);
    }
  for (gimple *stmt : s.tail)
    {
      gimple_stmt_iterator from = gsi_for_stmt (stmt);
      gsi_move_to_bb_end (&from, done->src);
      reset_flow_sensitive_info (gimple_assign_lhs (stmt));
    }

  gimple_seq &head = segment.head, &foot = segment.foot;
  tree trips = build_all_ones_cst (unsigned_type_node), left;
  if (s.row_length)
    trips = hoist_divisions (s, gimple_phi_result (s.tests[0].phi), segment);
  trips = s.indices.straighten (segment, trips);
  for (const counter_test &test : s.tests)
    trips = gimple_build (
        &head, MIN_EXPR, unsigned_type_node, trips,
        further_trips (&head, test, gimple_phi_result (test.phi)));
  trips = gimple_build (&head, PLUS_EXPR, unsigned_type_node, trips,
                        build_one_cst (unsigned_type_node));
  segment.add_counter (trips, -1, &left);
  gimple_seq_add_stmt (&foot,
                       gimple_build_cond (NE_EXPR, left,
                                          build_zero_cst (unsigned_type_node),
                                          NULL_TREE, NULL_TREE));
  for (auto [bb, seq] :
       { std::pair (header, head), std::pair (done->src, foot) })
    {
      gimple_stmt_iterator end = gsi_last_bb (bb);
      gimple_seq_set_location (seq, gimple_location (s.last));
      gsi_insert_seq_after (&end, seq, GSI_NEW_STMT);
    }
  add_segment_loop (s.loop, entry, again);
}

/* Find the indices of S that may wrap.  */

static void
find_indices (segmenter &s)
{
  for (gphi_iterator i = gsi_start_phis (s.loop->header); !gsi_end_p (i);
       gsi_next (&i))
    if (gphi * stepped; tree step = gx_constant_step (
                            s.loop, next_in_segment (s, i.phi ()), &stepped))
      if (stepped == i.phi ())
        s.indices.add_counter (gimple_phi_result (stepped), step);
  for (auto [stmt, remainder_p] : s.divisions)
    s.indices.add_counter (gimple_assign_lhs (stmt),
                           remainder_p ? integer_one_node : integer_zero_node);
  s.indices.find (s.loop);
}

/* Move the conversions of invariants from the header of LOOP to its entry. GCC
   does not yet hoist what is so cheap.  */

static void
hoist_conversions (class loop *loop)
{
  if (EDGE_COUNT (loop->header->preds) != 2 || !loop->latch
      || bb_has_abnormal_pred (loop->header))
    return;
  for (gimple_stmt_iterator i = gsi_start_bb (loop->header); !gsi_end_p (i);)
    if (gimple *stmt = gsi_stmt (i);
        is_gimple_assign (stmt)
        && CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (stmt))
        && gx_invariant_p (loop, gimple_assign_rhs1 (stmt)))
      {
        gsi_remove (&i, false);
        gsi_insert_on_edge_immediate (
            EDGE_PRED (loop->header,
                       EDGE_PRED (loop->header, 0)->src == loop->latch),
            stmt);
      }
    else
      gsi_next (&i);
}

/* Whether the rows of the collapsed nest S are known to be short.  */

static bool
short_rows_p (segmenter &s)
{
  const counter_test &row = s.tests.last ();
  return !tree_int_cst_sign_bit (row.step) && tree_fits_shwi_p (row.bound)
         && IN_RANGE (tree_to_shwi (row.bound), 1, gx_least_vector_trips - 1);
}

/* Strip-mine the marked loops of FUN: if ONLY_NESTS_P those that are
   collapsed, and otherwise those that may be long, or whose indices may wrap.
 */

static unsigned
segment_loops (function *fun, bool only_nests_p)
{
  if (!fun->has_force_vectorize_loops || !gx_vectorize_p (fun))
    return 0;
  calculate_dominance_info (CDI_DOMINATORS);
  if (loops_state_satisfies_p (LOOPS_NEED_FIXUP))
    fix_loop_structure (NULL);
  bool changed_p = false;
  for (class loop *loop : loops_list (fun, 0))
    {
      segmenter s;
      s.loop = loop;
      if (!loop->force_vectorize)
        continue;
      hoist_conversions (loop);
      if (!find_path (s))
        continue;
      find_divisions (s);
      find_indices (s);
      if (s.tests.length () > 1 && short_rows_p (s))
        gx_leave_scalar (fun, loop,
                         "the innermost of its collapsed loops is short");
      else if (s.tests.length () > 1 || s.row_length
               || (!only_nests_p
                   && (s.indices.may_wrap_p () || !loop->any_upper_bound
                       || wi::geu_p (loop->nb_iterations_upper_bound,
                                     gx_most_masked_trips))))
        {
          make_segments (s);
          changed_p = true;
        }
    }
  return changed_p ? TODO_cleanup_cfg : 0;
}

GX_DEFINE_PASS (segment_nests)
    = { .gate = gx_lanes_are_elements_p, .transform = [] (function *fun) {
         return segment_loops (fun, true);
       } };
GX_DEFINE_PASS (segment_loops)
    = { .gate = gx_lanes_are_elements_p, .transform = [] (function *fun) {
         return segment_loops (fun, false);
       } };
