/* Make the indices of a segment linear.  vectorize.h has the whole plan.

   An index that is unsigned, narrow, or cut from a wider counter may wrap, for
   all that GCC knows, and the vectoriser then sees a gather.  Such an index
   gets a counter of its own, and the segment ends before the two could differ:

                                          w = (long) u;
       while (--c)                        c = MIN (c, UINT_MAX - u + 1);
         a[(long) u++] = 0;       =>      while (--c)
                                            a[w++] = 0, u++;

   1. A search backwards from the loop's accesses finds the names that their
      addresses are computed from.
   2. One pass forwards finds the constant steps of those, and the places where
      one that may wrap is widened, is a subscript, or becomes a signed int.
   3. Their statements are copied in front of the segment, in arithmetic that
      wraps, to give the first values.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize-indices.h"

bool
gx_invariant_p (class loop *loop, tree value)
{
  basic_block bb = TREE_CODE (value) == SSA_NAME
                       ? gimple_bb (SSA_NAME_DEF_STMT (value))
                       : NULL;
  return !bb || !flow_bb_inside_loop_p (loop, bb);
}

tree
gx_segment::add_counter (tree start, HOST_WIDE_INT step, tree *next)
{
  tree type = TREE_TYPE (start), value = make_ssa_name (type);
  gphi *phi = create_phi_node (value, entry->dest);
  tree sum = gimple_build (&foot, PLUS_EXPR, type, value,
                           build_int_cst (type, step));
  add_phi_arg (phi, start, entry, UNKNOWN_LOCATION);
  add_phi_arg (phi, sum, again, UNKNOWN_LOCATION);
  if (next)
    *next = sum;
  return value;
}

/* Whether TYPE is an integer that is no wider than an address.  */

static bool
index_type_p (tree type)
{
  return TREE_CODE (type) == INTEGER_TYPE
         && TYPE_PRECISION (type) <= TYPE_PRECISION (sizetype);
}

/* Whether a sum of TYPE may be taken for linear.  Addresses wrap as well.  One
   that is narrower than an int may not, as its first value would be wrong if
   it overflowed in an iteration that does not compute it.  */

static bool
exact_sums_p (tree type)
{
  return (TYPE_OVERFLOW_UNDEFINED (type)
          && TYPE_PRECISION (type) >= TYPE_PRECISION (integer_type_node))
         || TYPE_PRECISION (type) == TYPE_PRECISION (sizetype);
}

void
gx_segment_indices::add_counter (tree name, tree step)
{
  if (index_type_p (TREE_TYPE (name)))
    m_lines.put (name,
                 { int_cst_value (step),
                   integer_zerop (step) || exact_sums_p (TREE_TYPE (name)) });
}

/* Return how VALUE changes, or null if that is not known.  */

const gx_segment_indices::line *
gx_segment_indices::line_of (tree value)
{
  static const line level = { 0, true };
  return !index_type_p (TREE_TYPE (value)) ? NULL
         : gx_invariant_p (m_loop, value)  ? &level
                                           : m_lines.get (value);
}

/* Add the use with those members, whose operand has a step, and return true;
   unless it wraps so often that it would leave no whole vectors.  */

bool
gx_segment_indices::add_use (gimple *stmt, tree *operand, tree type,
                             tree narrow)
{
  const int least_trips_log = 7;
  int bits = TYPE_PRECISION (narrow);
  HOST_WIDE_INT step = sext_hwi (line_of (*operand)->step, bits);
  if (!step || bits < least_trips_log
      || bits > int (TYPE_PRECISION (unsigned_type_node))
      || absu_hwi (step) > HOST_WIDE_INT_1U << (bits - least_trips_log))
    return false;
  m_uses.safe_push ({ stmt, operand, type, narrow, step });
  return true;
}

/* Find the step of the result of STMT, if its operands have theirs.  */

void
gx_segment_indices::follow (gassign *stmt)
{
  tree result = gimple_assign_lhs (stmt), type = TREE_TYPE (result);
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  const line *a = line_of (first), *b = second ? line_of (second) : a;
  if (!a || !b || !index_type_p (type) || m_lines.get (result))
    return;
  unsigned HOST_WIDE_INT step = a->step;
  bool exact_p = a->exact_p && b->exact_p && exact_sums_p (type);
  switch (gimple_assign_rhs_code (stmt))
    {
    case PLUS_EXPR:
      step += b->step;
      break;
    case MINUS_EXPR:
      step -= b->step;
      break;
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
      step = -step;
      break;
    case MULT_EXPR:
      if (TREE_CODE (second) == INTEGER_CST)
        step *= TREE_INT_CST_LOW (second);
      else if (a->step || b->step)
        return;
      break;
    CASE_CONVERT:
      {
        tree from = TREE_TYPE (first);
        tree *operand = gimple_assign_rhs1_ptr (stmt);
        if (TYPE_PRECISION (type) > TYPE_PRECISION (from))
          {
            if (!a->exact_p && !add_use (stmt, operand, type, from))
              return;
            exact_p = exact_sums_p (type);
          }
        else if (TYPE_PRECISION (type) == TYPE_PRECISION (integer_type_node)
                 && !useless_type_conversion_p (type, from))
          exact_p = exact_sums_p (type) && add_use (stmt, operand, type, type);
        else
          exact_p &= TYPE_PRECISION (type) == TYPE_PRECISION (from)
                     && exact_sums_p (from);
        break;
      }
    default:
      return;
    }
  HOST_WIDE_INT reduced = sext_hwi (step, TYPE_PRECISION (type));
  m_lines.put (result, { reduced, exact_p || !reduced });
  m_steps.safe_push (stmt);
}

/* Add a use for each subscript that may wrap in REFERENCE, of STMT.  */

void
gx_segment_indices::examine_subscripts (gimple *stmt, tree reference)
{
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == ARRAY_REF)
      if (tree *index = &TREE_OPERAND (reference, 1);
          line_of (*index) && !line_of (*index)->exact_p)
        add_use (stmt, index, ssizetype, TREE_TYPE (*index));
}

/* Add to NAMES those of LOOP from which the addresses in its STATEMENTS are
   computed.  */

static void
find_address_names (class loop *loop, const vec<gassign *> &statements,
                    hash_set<tree> &names)
{
  auto_vec<gimple *> worklist;
  for (gassign *stmt : statements)
    if (gimple_vuse (stmt))
      worklist.safe_push (stmt);
  while (!worklist.is_empty ())
    {
      gimple *stmt = worklist.pop ();
      tree name;
      ssa_op_iter uses;
      FOR_EACH_SSA_TREE_OPERAND (name, stmt, uses, SSA_OP_USE)
        if (!(gimple_vdef (stmt) && name == gimple_assign_rhs1 (stmt))
            && !gx_invariant_p (loop, name) && !names.add (name)
            && is_gimple_assign (SSA_NAME_DEF_STMT (name)))
          worklist.safe_push (SSA_NAME_DEF_STMT (name));
    }
}

void
gx_segment_indices::find (class loop *loop)
{
  m_loop = loop;
  auto_vec<gassign *> statements;
  basic_block *body = get_loop_body_in_dom_order (loop);
  for (unsigned n = 0; n < loop->num_nodes; n++)
    for (gimple_stmt_iterator i = gsi_start_bb (body[n]); !gsi_end_p (i);
         gsi_next (&i))
      if (gassign *stmt = dyn_cast<gassign *> (gsi_stmt (i)))
        statements.safe_push (stmt);
  free (body);
  hash_set<tree> names;
  find_address_names (loop, statements, names);
  for (gassign *stmt : statements)
    {
      examine_subscripts (stmt, gimple_assign_lhs (stmt));
      tree value = gimple_assign_rhs1 (stmt);
      examine_subscripts (stmt, TREE_CODE (value) == ADDR_EXPR
                                    ? TREE_OPERAND (value, 0)
                                    : value);
      if (!gimple_vuse (stmt) && names.contains (gimple_assign_lhs (stmt)))
        follow (stmt);
    }
}

/* Return VALUE as it is in the first iteration of SEGMENT.  */

static tree
start_of (gx_segment &segment, tree value)
{
  tree *start = segment.starts.get (value);
  return start ? *start : value;
}

/* Compute what STMT does in the first iteration of SEGMENT.  That may not
   execute it, so nothing must overflow.  */

static void
compute_start (gx_segment &segment, gassign *stmt)
{
  tree result = gimple_assign_lhs (stmt), type = TREE_TYPE (result);
  tree wrapping = unsigned_type_for (type);
  auto operand = [&] (tree value) {
    return gimple_convert (&segment.head, wrapping, start_of (segment, value));
  };
  tree_code code = gimple_assign_rhs_code (stmt);
  tree value = operand (gimple_assign_rhs1 (stmt));
  if (tree second = gimple_assign_rhs2 (stmt))
    value = gimple_build (&segment.head, code, wrapping, value,
                          operand (second));
  else if (!CONVERT_EXPR_CODE_P (code))
    value = gimple_build (&segment.head, code, wrapping, value);
  segment.starts.put (result, gimple_convert (&segment.head, type, value));
}

/* Add to *HEAD the computation of how often STEP can be added to START before
   that wraps.  */

static tree
room_after (gimple_seq *head, tree start, HOST_WIDE_INT step)
{
  tree type = TREE_TYPE (start);
  signop sign = TYPE_SIGN (type);
  wide_int end = step > 0 ? wi::max_value (TYPE_PRECISION (type), sign)
                          : wi::min_value (TYPE_PRECISION (type), sign);
  tree from = gimple_convert (head, unsigned_type_node, start);
  tree to = fold_convert (unsigned_type_node, wide_int_to_tree (type, end));
  if (step < 0)
    std::swap (from, to);
  return gimple_build (
      head, TRUNC_DIV_EXPR, unsigned_type_node,
      gimple_build (head, MINUS_EXPR, unsigned_type_node, to, from),
      build_int_cst (unsigned_type_node, absu_hwi (step)));
}

tree
gx_segment_indices::straighten (gx_segment &segment, tree trips)
{
  if (!may_wrap_p ())
    return trips;
  gimple_seq *head = &segment.head;
  for (gassign *stmt : m_steps)
    compute_start (segment, stmt);
  for (const use &u : m_uses)
    {
      tree start
          = gimple_convert (head, u.narrow, start_of (segment, *u.operand));
      trips = gimple_build (head, MIN_EXPR, unsigned_type_node, trips,
                            room_after (head, start, u.step));
      *u.operand
          = segment.add_counter (gimple_convert (head, u.type, start), u.step);
      update_stmt (u.stmt);
    }
  return trips;
}
