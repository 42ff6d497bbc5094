/* Find the loops among statements in GENERIC, for the host's model.

   Only those under a directive are still loops there:

       for (i = 0; i < n; i++)        do i = 1, n

       i = 0;                         D = n;
       goto test;                     i = 1;
     top:                             while (1)
       BODY;                            {
       i++;                               if (i > D) goto done;
     test:                                BODY;
       if (i < n) goto top;               i = i + 1;
                                        }

   A loop of another shape has no index, and a cycle that is not nested in the
   others stays as jumps and labels.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/item-lifter.h"

/* Return the value that STMT assigns to VARIABLE, or null.  */

static tree
assigned_value (tree stmt, tree variable)
{
  if (TREE_CODE (stmt) == DECL_EXPR && DECL_EXPR_DECL (stmt) == variable)
    return DECL_INITIAL (variable);
  return (TREE_CODE (stmt) == MODIFY_EXPR || TREE_CODE (stmt) == INIT_EXPR)
                 && gx_variable_of (TREE_OPERAND (stmt, 0)) == variable
             ? TREE_OPERAND (stmt, 1)
             : NULL_TREE;
}

/* Return T without its conversions, for a comparison with an index.  */

static tree
compared_variable (tree t)
{
  while (CONVERT_EXPR_P (t = gx_unwrap (t))
         && TYPE_PRECISION (TREE_TYPE (t))
                >= TYPE_PRECISION (TREE_TYPE (TREE_OPERAND (t, 0))))
    t = TREE_OPERAND (t, 0);
  return gx_variable_of (t);
}

/* Return the head of a loop that ends each iteration with INCREMENT, and goes
   on while CONDITION has the value GOES_ON.  */

static gx_loop_head
read_head (tree increment, tree condition, bool goes_on)
{
  gx_loop_head head = {};
  if (!gx_step_p (increment) && TREE_CODE (increment) != MODIFY_EXPR)
    return head;
  tree target = TREE_OPERAND (increment, 0), index = gx_variable_of (target);
  tree value = gx_unwrap (TREE_OPERAND (increment, 1));
  tree_code code = TREE_CODE (value);
  if (!index
      || !(INTEGRAL_TYPE_P (TREE_TYPE (target))
           || POINTER_TYPE_P (TREE_TYPE (target))))
    return head;
  if (gx_step_p (increment))
    head.step = value;
  else if (code == PLUS_EXPR || code == MINUS_EXPR
           || code == POINTER_PLUS_EXPR)
    for (int i = 0; i < (code == PLUS_EXPR ? 2 : 1); i++)
      if (gx_variable_of (TREE_OPERAND (value, i)) == index)
        head.step = TREE_OPERAND (value, !i);
  head.descending = TREE_CODE (increment) == PREDECREMENT_EXPR
                    || TREE_CODE (increment) == POSTDECREMENT_EXPR
                    || (!gx_step_p (increment) && code == MINUS_EXPR);
  head.index = head.step ? target : NULL_TREE;

  for (int i = 0; i < 2 && condition && COMPARISON_CLASS_P (condition); i++)
    if (compared_variable (TREE_OPERAND (condition, i)) == index)
      {
        head.bound = TREE_OPERAND (condition, !i);
        head.test = TREE_CODE (condition);
        head.test = i ? swap_tree_comparison (head.test) : head.test;
        head.test
            = goes_on ? head.test : invert_tree_comparison (head.test, false);
      }
  return head;
}

static gx_iterations
lift_iterations (gx_expr_lifter &l, const gx_loop_head &head)
{
  static const struct
  {
    tree_code from;
    gx_code to;
  } tests[] = { { LT_EXPR, GX_CODE_LT },
                { LE_EXPR, GX_CODE_LE },
                { GT_EXPR, GX_CODE_GT },
                { GE_EXPR, GX_CODE_GE },
                { NE_EXPR, GX_CODE_NE } };
  gx_iterations loop = {};
  loop.index = gx_lift_expr (l, head.index)->symbol;
  if (!loop.index)
    return loop;
  for (auto [from, to] : tests)
    if (head.bound && from == head.test)
      loop.test = to;
  loop.first = gx_lift_expr (l, head.first);
  loop.bound = gx_lift_expr (l, loop.test ? head.bound : NULL_TREE);
  loop.step = gx_lift_expr (l, head.step);
  if (loop.step->kind == GX_EXPR_CONSTANT)
    loop.step = gx_constant_expr (
        l.arena,
        gx_wrap (loop.step->value, TYPE_PRECISION (TREE_TYPE (head.step))));
  if (head.descending)
    loop.step = gx_fold_expr (l.arena, GX_EXPR_SUB,
                              gx_constant_expr (l.arena, 0), loop.step);
  return loop;
}

/* Under a directive, gfortran counts a loop from 0 unless its step is 1 or -1,
   and computes the user's index with one of the STATEMENTS of the body.  Put
   LOOP, which has the counter, in terms of that index.  Return that statement,
   or null.  */

static tree
undo_counter (gx_item_lifter &l, gx_iterations &loop,
              gx_statement_list statements)
{
  gx_arena *arena = l.exprs.arena;
  gx_expr counter = {};
  counter.kind = GX_EXPR_SYMBOL;
  counter.symbol = loop.index;
  for (tree stmt : statements)
    {
      if (TREE_CODE (stmt) != MODIFY_EXPR)
        break;
      gx_division parts = gx_divide_expr (
          arena, gx_lift_expr (l.exprs, TREE_OPERAND (stmt, 1)), &counter);
      const gx_expr *step = parts.quotient;
      const gx_symbol *index
          = gx_lift_expr (l.exprs, TREE_OPERAND (stmt, 0))->symbol;
      if (!index || (step->kind == GX_EXPR_CONSTANT && !step->value))
        continue;
      const gx_expr *span
          = gx_fold_expr (arena, GX_EXPR_MUL, loop.bound, step);
      loop = { index,
               parts.remainder,
               gx_fold_expr (arena, GX_EXPR_ADD, span, parts.remainder),
               step,
               GX_CODE_NE,
               true };
      l.done.add (stmt);
      return stmt;
    }
  return NULL_TREE;
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source, as
   the gimplifier is about to.  */

void
gx_flatten_statements (tree t, vec<tree> *list)
{
  if (!t || TREE_CODE (t = gx_unwrap (t)) == DEBUG_BEGIN_STMT)
    return;
  if (TREE_CODE (t) == STATEMENT_LIST)
    for (tree stmt : tsi_range (t))
      gx_flatten_statements (stmt, list);
  else
    list->safe_push (t);
}

/* Whether STMT reads the counter that gfortran gives a loop whose step is
   neither 1 nor -1.  It follows the increment, and two statements follow it.
 */

static bool
countdown_p (tree stmt)
{
  tree target
      = TREE_CODE (stmt) == MODIFY_EXPR ? TREE_OPERAND (stmt, 0) : NULL_TREE;
  return target && VAR_P (target) && DECL_NAME (target)
         && startswith (IDENTIFIER_POINTER (DECL_NAME (target)), "countm1t.");
}

/* Set HEAD.FIRST, if one of the last REACH statements of BEFORE assigns the
   index.  */

static void
find_first_value (gx_loop_head &head, gx_statement_list before, unsigned reach)
{
  for (unsigned i = before.size (); head.index && !head.first && i && reach;
       reach--)
    head.first = assigned_value (before[--i], gx_variable_of (head.index));
}

/* Fill the open item, a loop with HEAD, from BODY.  */

static void
lift_loop_body (gx_item_lifter &l, const gx_loop_head &head,
                gx_statement_list body)
{
  gx_id id = l.open;
  gx_iterations loop = lift_iterations (l.exprs, head);
  if (loop.index)
    {
      gx_lift_code (l, head.bound);
      gx_lift_code (l, head.step);
      l.set_source (gx_add_access (l, GX_ITEM_WRITE, head.index), {});
      l.set_source (id, { head.index, NULL_TREE, head.descending, head.bound,
                          head.step });
    }
  gx_id start = l.region.items.count;
  gx_lift_statements (l, body);
  for (gx_id i = start; loop.index && i < l.region.items.count; i++)
    if (l[i].expr && l[i].expr->symbol == loop.index
        && l[i].kind != GX_ITEM_READ
        && (l[i].kind != GX_ITEM_ADDRESS || !l.exprs.fortran))
      loop.step = &gx_unknown_expr;
  l[id].loop = loop;
}

/* Add the LOOP_EXPR T of gfortran's, which comes after BEFORE.  */

static void
lift_fortran_loop (gx_item_lifter &l, tree t, gx_statement_list before)
{
  auto_vec<tree, 16> body;
  tree block = LOOP_EXPR_BODY (t);
  gx_flatten_statements (
      TREE_CODE (block) == BIND_EXPR ? BIND_EXPR_BODY (block) : block, &body);
  unsigned start = 0, end = body.length ();
  bool countdown = end >= 4 && countdown_p (body[end - 3]);

  /* The condition may be put in a temporary first.  */
  tree condition = NULL_TREE, test = countdown ? body.last () : t;
  for (unsigned i = 0; !countdown && !start && i < 2 && i < end; i++)
    if (TREE_CODE (body[i]) == COND_EXPR && gx_jump_target (body[i]))
      {
        condition = gx_unwrap (COND_EXPR_COND (test = body[i]));
        condition = i ? assigned_value (body[0], condition) : condition;
        start = i + 1;
      }
  unsigned tail = countdown ? 4 : 1;
  gx_loop_head head = end >= start + tail
                          ? read_head (body[end - tail], condition, false)
                          : gx_loop_head{};
  if (!countdown && !head.bound)
    head = {};
  find_first_value (head, before, countdown ? 2 : 1);
  if (head.index && !head.first)
    gx_add_access (l, GX_ITEM_READ, head.index);

  gx_located_at here (l, test);
  gx_open_item loop (l, GX_ITEM_LOOP);
  if (TREE_CODE (block) == BIND_EXPR)
    gx_declare_variables (l, block);
  lift_loop_body (l, head,
                  head.index ? gx_statement_list (body.begin () + start,
                                                  end - tail - start)
                             : gx_statement_list (body.begin (), end));
  l.set_loop_source (
      loop.id, { t, head, head.index ? start : 0, head.index ? tail : 0 });
  l.note_statement (t, loop.id);
}

/* Add a loop of the C family.  ALL are its statements, from the label at the
   top to the jump back.  ENTRY is the label before the test, if the loop is
   entered there.  BEFORE are the statements that lead to it.  */

static void
lift_c_loop (gx_item_lifter &l, gx_statement_list all, tree entry,
             gx_statement_list before)
{
  tree test = all.back ();
  tree condition = TREE_CODE (test) == COND_EXPR
                       ? gx_unwrap (COND_EXPR_COND (test))
                       : NULL_TREE;
  gx_loop_head head = entry && all.size () >= 4
                          ? read_head (all[all.size () - 3], condition, true)
                          : gx_loop_head{};
  find_first_value (head, before, 1);
  if (head.index && !head.first)
    gx_add_access (l, GX_ITEM_READ, head.index);

  gx_located_at here (l, test);
  gx_open_item loop (l, GX_ITEM_LOOP);
  if (entry && !head.bound)
    gx_lift_code (l, condition);
  gx_lift_code (l, all[0]);
  lift_loop_body (
      l, head,
      { all.begin () + 1, unsigned (all.size ()) - (head.index ? 4 : 2) });
  if (!entry)
    gx_lift_code (l, condition);

  l.set_loop_source (loop.id, { test, head, 1, head.index ? 3U : 1U });
  l.note_statement (all[0], loop.id);

  /* In a "while" loop, "continue" skips what looks like the increment.  */
  if (head.index && l.first_jumps.get (entry))
    l[loop.id].loop.step = &gx_unknown_expr;
}

void
gx_lift_statements (gx_item_lifter &l, gx_statement_list statements)
{
  hash_map<tree, unsigned> last_jumps;
  unsigned count = statements.size ();
  for (unsigned i = 0; i < count; i++)
    if (tree label = gx_jump_target (statements[i]))
      last_jumps.put (label, i);

  for (unsigned i = 0; i < count; i++)
    {
      gx_statement_list before (statements.begin (), i);
      tree entry = TREE_CODE (statements[i]) == GOTO_EXPR && i + 1 < count
                       ? GOTO_DESTINATION (statements[i])
                       : NULL_TREE;
      unsigned top = entry ? i + 1 : i;
      tree label = gx_defined_label (statements[top]);
      unsigned *back = label && DECL_ARTIFICIAL (label) && !l.exprs.fortran
                           ? last_jumps.get (label)
                           : NULL;
      if (back && *back > top
          && (!entry || gx_defined_label (statements[*back - 1]) == entry))
        {
          lift_c_loop (l, { statements.begin () + top, *back + 1 - top },
                       entry, before);
          i = *back;
        }
      else if (TREE_CODE (statements[i]) == LOOP_EXPR)
        lift_fortran_loop (l, statements[i], before);
      else
        gx_lift_statement (l, statements[i]);
    }
}

void
gx_lift_directed_loops (gx_item_lifter &l, tree t, int level,
                        gx_statement_list body)
{
  /* A loop that "tile" or "unroll" will generate has no head yet.  */
  if (level == TREE_VEC_LENGTH (OMP_FOR_INIT (t))
      || !TREE_VEC_ELT (OMP_FOR_INIT (t), level))
    {
      gx_lift_statements (l, body);
      return;
    }
  tree init = TREE_VEC_ELT (OMP_FOR_INIT (t), level);
  tree condition = TREE_VEC_ELT (OMP_FOR_COND (t), level);
  gx_loop_head head
      = read_head (TREE_VEC_ELT (OMP_FOR_INCR (t), level), condition, true);
  head.first = TREE_OPERAND (init, 1);
  gx_iterations iterations = lift_iterations (l.exprs, head);
  iterations.directed = true;
  tree counted = l.exprs.fortran && iterations.index && !iterations.index->name
                     ? undo_counter (l, iterations, body)
                     : NULL_TREE;

  gx_lift_code (l, head.first);
  gx_located_at here (l, condition);
  gx_open_item loop (l, GX_ITEM_LOOP);
  l[loop.id].loop = iterations;
  l.set_loop_source (loop.id, { t, head, 0, 0 });
  gx_lift_code (l, head.bound);
  gx_lift_code (l, head.step);
  gx_id write = gx_add_access (l, GX_ITEM_WRITE, TREE_OPERAND (init, 0));
  l.set_source (loop.id, { TREE_OPERAND (init, 0), head.first, head.descending,
                           head.bound, head.step });
  l.set_source (write, counted ? gx_item_source{ TREE_OPERAND (counted, 0),
                                                 TREE_OPERAND (counted, 1) }
                               : gx_item_source{});
  if (iterations.index)
    {
      gx_expr index = {};
      index.kind = GX_EXPR_SYMBOL;
      index.symbol = iterations.index;
      l[write].expr = gx_make_expr (l.exprs.arena, index);
    }
  gx_lift_directed_loops (l, t, level + 1, body);
}

/* NOLINTEND(misc-no-recursion) */
