/* Translate the statements of an offload region, in GENERIC, to the items of
   the host's model.

   The walk follows the order of evaluation.  Most of the work is to find the
   loops, of which only those under a directive are still loops in GENERIC:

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

#include "gimple/host/region-lifter.h"

struct item_lifter
{
  item_lifter (gx_expr_lifter &exprs, location_t location)
      : exprs (exprs), location (location)
  {
  }

  gx_expr_lifter &exprs;
  gx_host_region region = {};
  gx_id open = GX_NONE; /* The item that holds the next.  */
  location_t location;  /* Of the innermost tree that has one.  */

  /* Trees that are not to be walked: those that are evaluated only once, and
     the statements that the head of a loop accounts for.  */
  hash_set<tree> done;
  tree *accumulator = nullptr; /* The operand that an update has read.  */

  tree discarded = NULL_TREE; /* A statement, whose value is not used.  */

  hash_map<tree, gx_id> labels, first_jumps; /* By LABEL_DECL.  */
  auto_vec<std::pair<gx_id, tree>> jumps;    /* Each with its label.  */
  bool combining = false; /* The next construct is a part of the last.  */
  gx_id switch_start = 0; /* Where the innermost switch jumps from.  */

  gx_item &
  operator[] (gx_id id) const
  {
    return region.items.at[id];
  }
};

using statement_list = array_slice<const tree>;

static gx_id
add_item (item_lifter &l, gx_item_kind kind)
{
  expanded_location where = expand_location (l.location);
  gx_item item = {};
  item.kind = kind;
  item.parent = l.open;
  item.target = GX_NONE;
  item.end = l.region.items.count + 1;
  item.place
      = { where.file, where.line, where.column, LOCATION_LOCUS (l.location) };
  return gx_push (l.exprs.arena, l.region.items, item);
}

/* While one lives, new items go into a new one of KIND.  */
struct open_item
{
  item_lifter &l;
  gx_id id;

  open_item (item_lifter &l, gx_item_kind kind)
      : l (l), id (l.open = add_item (l, kind))
  {
  }

  ~open_item ()
  {
    l[id].end = l.region.items.count;
    l.open = l[id].parent;
  }
};

/* While one lives, new items are at the location of T, if it has one.  */
struct located_at
{
  item_lifter &l;
  location_t outer;

  located_at (item_lifter &l, tree t) : l (l), outer (l.location)
  {
    if (t && EXPR_HAS_LOCATION (t))
      l.location = EXPR_LOCATION (t);
  }

  ~located_at () { l.location = outer; }
};

/* Return the operator with which T can reduce, or GX_CODE_OTHER.  */

static gx_code
reduction_code_of (tree t)
{
  if (TREE_CODE (t) == CALL_EXPR && call_expr_nargs (t) == 2)
    switch (get_call_combined_fn (t))
      {
      case CFN_BUILT_IN_FMIN:
      case CFN_BUILT_IN_FMINF:
        return GX_CODE_MIN;
      case CFN_BUILT_IN_FMAX:
      case CFN_BUILT_IN_FMAXF:
        return GX_CODE_MAX;
      default:
        break;
      }
  static const struct
  {
    tree_code from;
    gx_code to;
  } codes[] = { { PLUS_EXPR, GX_CODE_PLUS },   { MINUS_EXPR, GX_CODE_PLUS },
                { MULT_EXPR, GX_CODE_MULT },   { MIN_EXPR, GX_CODE_MIN },
                { MAX_EXPR, GX_CODE_MAX },     { BIT_AND_EXPR, GX_CODE_AND },
                { BIT_IOR_EXPR, GX_CODE_IOR }, { BIT_XOR_EXPR, GX_CODE_XOR } };
  for (auto [from, to] : codes)
    if (from == TREE_CODE (t))
      return to;
  return GX_CODE_OTHER;
}

/* Return the operand that is TARGET in the chain of one such operator at the
   top of VALUE, as in (s + a) + b; or null.  */

static tree *
find_accumulator (tree target, tree value)
{
  gx_code code = reduction_code_of (value);
  auto_vec<tree, 8> chain;
  for (chain.quick_push (value); code && !chain.is_empty ();)
    {
      tree t = chain.pop ();
      for (int i = 0; i < (TREE_CODE (t) == MINUS_EXPR ? 1 : 2); i++)
        {
          tree *at = TREE_CODE (t) == CALL_EXPR ? &CALL_EXPR_ARG (t, i)
                                                : &TREE_OPERAND (t, i);
          tree operand = gx_unwrap (*at);
          if (operand_equal_p (operand, target))
            return at;
          if (reduction_code_of (operand) == code)
            chain.safe_push (operand);
        }
    }
  return nullptr;
}

static bool
indirection_p (tree t)
{
  return INDIRECT_REF_P (t) || TREE_CODE (t) == MEM_REF;
}

static bool
step_p (tree t)
{
  return TREE_CODE (t) == PREINCREMENT_EXPR
         || TREE_CODE (t) == POSTINCREMENT_EXPR
         || TREE_CODE (t) == PREDECREMENT_EXPR
         || TREE_CODE (t) == POSTDECREMENT_EXPR;
}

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

/* The trees that say how a loop iterates.  Any may be null.  */
struct loop_head
{
  tree index; /* As the increment names it.  */
  tree first, bound, step;
  bool descending; /* STEP is subtracted.  */
  tree_code test;
};

/* Return the head of a loop that ends each iteration with INCREMENT, and goes
   on while CONDITION has the value GOES_ON.  */

static loop_head
read_head (tree increment, tree condition, bool goes_on)
{
  loop_head head = {};
  if (!step_p (increment) && TREE_CODE (increment) != MODIFY_EXPR)
    return head;
  tree target = TREE_OPERAND (increment, 0), index = gx_variable_of (target);
  tree value = gx_unwrap (TREE_OPERAND (increment, 1));
  tree_code code = TREE_CODE (value);
  if (!index
      || !(INTEGRAL_TYPE_P (TREE_TYPE (target))
           || POINTER_TYPE_P (TREE_TYPE (target))))
    return head;
  if (step_p (increment))
    head.step = value;
  else if (code == PLUS_EXPR || code == MINUS_EXPR
           || code == POINTER_PLUS_EXPR)
    for (int i = 0; i < (code == PLUS_EXPR ? 2 : 1); i++)
      if (gx_variable_of (TREE_OPERAND (value, i)) == index)
        head.step = TREE_OPERAND (value, !i);
  head.descending = TREE_CODE (increment) == PREDECREMENT_EXPR
                    || TREE_CODE (increment) == POSTDECREMENT_EXPR
                    || (!step_p (increment) && code == MINUS_EXPR);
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
lift_iterations (gx_expr_lifter &l, const loop_head &head)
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
   LOOP, which has the counter, in terms of that index.  */

static void
undo_counter (item_lifter &l, gx_iterations &loop, statement_list statements)
{
  gx_arena *arena = l.exprs.arena;
  gx_expr counter = {};
  counter.kind = GX_EXPR_SYMBOL;
  counter.symbol = loop.index;
  for (tree stmt : statements)
    {
      if (TREE_CODE (stmt) != MODIFY_EXPR)
        return;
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
      return;
    }
}

/* Return the label that STMT jumps to, always or on its condition; or null. */

static tree
jump_target (tree stmt)
{
  if (TREE_CODE (stmt) == COND_EXPR && COND_EXPR_THEN (stmt))
    stmt = COND_EXPR_THEN (stmt);
  return TREE_CODE (stmt) == GOTO_EXPR ? GOTO_DESTINATION (stmt) : NULL_TREE;
}

static tree
defined_label (tree stmt)
{
  return TREE_CODE (stmt) == LABEL_EXPR ? LABEL_EXPR_LABEL (stmt) : NULL_TREE;
}

static const char *
map_words (gomp_map_kind kind)
{
  static const char *const directions[] = { "alloc", "to", "from", "tofrom" };
  if (kind == GOMP_MAP_FORCE_PRESENT)
    return "present";
  if (kind == GOMP_MAP_FORCE_DEVICEPTR)
    return "deviceptr";
  if (kind == GOMP_MAP_POINTER || kind == GOMP_MAP_ALWAYS_POINTER
      || kind > GOMP_MAP_LAST)
    return "pointer";
  if (kind == GOMP_MAP_TO_PSET)
    return "descriptor";
  bool copies_p = GOMP_MAP_COPY_TO_P (kind) || GOMP_MAP_COPY_FROM_P (kind);
  return copies_p || kind == GOMP_MAP_ALLOC || kind == GOMP_MAP_FORCE_ALLOC
             ? directions[kind & GOMP_MAP_TOFROM]
             : "other";
}

static gx_clause
lift_clause (gx_expr_lifter &l, tree t)
{
  omp_clause_code code = OMP_CLAUSE_CODE (t);
  gx_clause clause = { omp_clause_code_name[code], NULL, NULL, NULL };
  if (omp_clause_num_ops[code] && OMP_CLAUSE_OPERAND (t, 0))
    clause.operand = gx_lift_expr (l, OMP_CLAUSE_OPERAND (t, 0));
  if (code == OMP_CLAUSE_MAP)
    clause.modifier = map_words (OMP_CLAUSE_MAP_KIND (t));
  if (code == OMP_CLAUSE_MAP && OMP_CLAUSE_SIZE (t)
      && strcmp (clause.modifier, "pointer") != 0)
    clause.bytes = gx_lift_expr (l, OMP_CLAUSE_SIZE (t));
  if (code == OMP_CLAUSE_REDUCTION)
    clause.modifier = OMP_CLAUSE_REDUCTION_PLACEHOLDER (t)
                          ? "other"
                          : op_symbol_code (OMP_CLAUSE_REDUCTION_CODE (t));
  return clause;
}

/* Return the name of the construct CODE, as in "omp target data".  */

static const char *
construct_name (gx_arena *arena, tree_code code)
{
  const char *gcc_name = get_tree_code_name (code);
  gcc_name += startswith (gcc_name, "oacc");
  char *name = gx_copy_string (arena, gcc_name, strlen (gcc_name));
  std::replace (name, name + strlen (name), '_', ' ');
  return name;
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source, as
   the gimplifier is about to.  */

static tree lift_subtree (tree *at, int *walk_subtrees, void *data);

static void
lift_code (item_lifter &l, tree t)
{
  walk_tree (&t, lift_subtree, &l, NULL);
}

/* Likewise, where the value of T is not used.  */

static void
lift_statement (item_lifter &l, tree t)
{
  l.discarded = t ? gx_unwrap (t) : NULL_TREE;
  lift_code (l, t);
}

/* Add T as an arm, unless it is empty.  USED_P says whether its value is used.
   Return the arm's id, or GX_NONE.  */

static gx_id
lift_arm (item_lifter &l, tree t, bool used_p)
{
  if (!t || IS_EMPTY_STMT (t) || CONSTANT_CLASS_P (t))
    return GX_NONE;
  open_item arm (l, GX_ITEM_ARM);
  (used_p ? lift_code : lift_statement) (l, t);
  return arm.id;
}

/* Note that the variable DECL is declared in the open item.  */

static void
declare_variable (item_lifter &l, tree decl)
{
  if (VAR_P (decl) && !is_global_var (decl) && !DECL_HAS_VALUE_EXPR_P (decl))
    if (const gx_symbol *symbol = gx_lift_expr (l.exprs, decl)->symbol)
      gx_push (l.exprs.arena, l.region.declarations,
               gx_declaration{ symbol, l.open });
}

static void
declare_variables (item_lifter &l, tree bind)
{
  for (tree decl = BIND_EXPR_VARS (bind); decl; decl = DECL_CHAIN (decl))
    declare_variable (l, decl);
}

/* Add an access of KIND to the reference T, after those that locate it.
   Return its id.  */

static gx_id
add_access (item_lifter &l, gx_item_kind kind, tree t)
{
  t = gx_unwrap (t);
  bool pointer_p = TREE_TYPE (t) && POINTER_TYPE_P (TREE_TYPE (t));
  int type_class = gx_type_class_of (t);
  if (tree descriptor = gx_descriptor_of (t))
    {
      /* It stands for the array, whose bounds are read with its address.  */
      if (!pointer_p && kind == GX_ITEM_READ)
        return GX_NONE;
      t = descriptor;
    }
  tree base = t;
  for (; handled_component_p (base); base = TREE_OPERAND (base, 0))
    if (TREE_CODE (base) == ARRAY_REF)
      lift_code (l, TREE_OPERAND (base, 1));
  if (indirection_p (base) && !gx_variable_of (base))
    lift_code (l, TREE_OPERAND (base, 0));
  else if (!DECL_P (base) && !indirection_p (base))
    walk_tree (&base, lift_subtree, &l, NULL);

  gx_id id = add_item (l, kind);
  l[id].expr = gx_lift_expr (l.exprs, t);
  l[id].pointer = pointer_p;
  l[id].type_class = type_class;

  /* A part of a complex number or of a vector: the rest keeps its value.  */
  if (tree whole = get_base_address (t);
      whole && whole != t && DECL_P (whole)
      && !AGGREGATE_TYPE_P (TREE_TYPE (whole)))
    {
      add_access (l, GX_ITEM_READ, whole);
      add_access (l, kind == GX_ITEM_UPDATE ? GX_ITEM_WRITE : kind, whole);
    }
  return id;
}

/* Add the assignment of VALUE to TARGET.  VALUE is null for "++" and "--".
   USED_P says whether the value of the assignment is used.  */

static void
lift_assignment (item_lifter &l, tree target, tree value, bool used_p)
{
  /* C++ evaluates the right side of "+=" first, in a comma expression.  */
  for (; value && TREE_CODE (value = gx_unwrap (value)) == COMPOUND_EXPR;
       value = TREE_OPERAND (value, 1))
    lift_statement (l, TREE_OPERAND (value, 0));
  tree *accumulator = value ? find_accumulator (target, value) : nullptr;
  l.accumulator = accumulator;
  lift_code (l, value);
  l.accumulator = nullptr;
  bool update_p = !value || accumulator;
  if (update_p && used_p && gx_variable_of (target))
    add_access (l, GX_ITEM_READ, target);
  gx_id id = add_access (l, update_p ? GX_ITEM_UPDATE : GX_ITEM_WRITE, target);
  if (update_p)
    l[id].code = value ? reduction_code_of (value) : GX_CODE_PLUS;
  else if (id != GX_NONE && l[id].expr->symbol && l[id].expr->symbol->bits)
    l[id].value = gx_lift_expr (l.exprs, value);
}

/* Append the statements of T to LIST, without any lists around them.  */

static void
flatten_statements (tree t, vec<tree> *list)
{
  if (!t || TREE_CODE (t = gx_unwrap (t)) == DEBUG_BEGIN_STMT)
    return;
  if (TREE_CODE (t) == STATEMENT_LIST)
    for (tree stmt : tsi_range (t))
      flatten_statements (stmt, list);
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
find_first_value (loop_head &head, statement_list before, unsigned reach)
{
  for (unsigned i = before.size (); head.index && !head.first && i && reach;
       reach--)
    head.first = assigned_value (before[--i], gx_variable_of (head.index));
}

static void lift_statements (item_lifter &l, statement_list statements);

/* Fill the open item, a loop with HEAD, from BODY.  */

static void
lift_loop_body (item_lifter &l, const loop_head &head, statement_list body)
{
  gx_id id = l.open;
  gx_iterations loop = lift_iterations (l.exprs, head);
  if (loop.index)
    {
      lift_code (l, head.bound);
      lift_code (l, head.step);
      add_access (l, GX_ITEM_WRITE, head.index);
    }
  gx_id start = l.region.items.count;
  lift_statements (l, body);
  for (gx_id i = start; loop.index && i < l.region.items.count; i++)
    if (l[i].expr && l[i].expr->symbol == loop.index
        && l[i].kind != GX_ITEM_READ
        && (l[i].kind != GX_ITEM_ADDRESS || !l.exprs.fortran))
      loop.step = &gx_unknown_expr;
  l[id].loop = loop;
}

/* Add the LOOP_EXPR T of gfortran's, which comes after BEFORE.  */

static void
lift_fortran_loop (item_lifter &l, tree t, statement_list before)
{
  auto_vec<tree, 16> body;
  tree block = LOOP_EXPR_BODY (t);
  flatten_statements (
      TREE_CODE (block) == BIND_EXPR ? BIND_EXPR_BODY (block) : block, &body);
  unsigned start = 0, end = body.length ();
  bool countdown = end >= 4 && countdown_p (body[end - 3]);

  /* The condition may be put in a temporary first.  */
  tree condition = NULL_TREE, test = countdown ? body.last () : t;
  for (unsigned i = 0; !countdown && !start && i < 2 && i < end; i++)
    if (TREE_CODE (body[i]) == COND_EXPR && jump_target (body[i]))
      {
        condition = gx_unwrap (COND_EXPR_COND (test = body[i]));
        condition = i ? assigned_value (body[0], condition) : condition;
        start = i + 1;
      }
  unsigned tail = countdown ? 4 : 1;
  loop_head head = end >= start + tail
                       ? read_head (body[end - tail], condition, false)
                       : loop_head{};
  if (!countdown && !head.bound)
    head = {};
  find_first_value (head, before, countdown ? 2 : 1);
  if (head.index && !head.first)
    add_access (l, GX_ITEM_READ, head.index);

  located_at here (l, test);
  open_item loop (l, GX_ITEM_LOOP);
  if (TREE_CODE (block) == BIND_EXPR)
    declare_variables (l, block);
  lift_loop_body (
      l, head,
      head.index ? statement_list (body.begin () + start, end - tail - start)
                 : statement_list (body.begin (), end));
}

/* Add a loop of the C family.  ALL are its statements, from the label at the
   top to the jump back.  ENTRY is the label before the test, if the loop is
   entered there.  BEFORE are the statements that lead to it.  */

static void
lift_c_loop (item_lifter &l, statement_list all, tree entry,
             statement_list before)
{
  tree test = all.back ();
  tree condition = TREE_CODE (test) == COND_EXPR
                       ? gx_unwrap (COND_EXPR_COND (test))
                       : NULL_TREE;
  loop_head head = entry && all.size () >= 4
                       ? read_head (all[all.size () - 3], condition, true)
                       : loop_head{};
  find_first_value (head, before, 1);
  if (head.index && !head.first)
    add_access (l, GX_ITEM_READ, head.index);

  located_at here (l, test);
  open_item loop (l, GX_ITEM_LOOP);
  if (entry && !head.bound)
    lift_code (l, condition);
  lift_code (l, all[0]);
  lift_loop_body (
      l, head,
      { all.begin () + 1, unsigned (all.size ()) - (head.index ? 4 : 2) });
  if (!entry)
    lift_code (l, condition);

  /* In a "while" loop, "continue" skips what looks like the increment.  */
  if (head.index && l.first_jumps.get (entry))
    l[loop.id].loop.step = &gx_unknown_expr;
}

static void
lift_statements (item_lifter &l, statement_list statements)
{
  hash_map<tree, unsigned> last_jumps;
  unsigned count = statements.size ();
  for (unsigned i = 0; i < count; i++)
    if (tree label = jump_target (statements[i]))
      last_jumps.put (label, i);

  for (unsigned i = 0; i < count; i++)
    {
      statement_list before (statements.begin (), i);
      tree entry = TREE_CODE (statements[i]) == GOTO_EXPR && i + 1 < count
                       ? GOTO_DESTINATION (statements[i])
                       : NULL_TREE;
      unsigned top = entry ? i + 1 : i;
      tree label = defined_label (statements[top]);
      unsigned *back = label && DECL_ARTIFICIAL (label) && !l.exprs.fortran
                           ? last_jumps.get (label)
                           : NULL;
      if (back && *back > top
          && (!entry || defined_label (statements[*back - 1]) == entry))
        {
          lift_c_loop (l, { statements.begin () + top, *back + 1 - top },
                       entry, before);
          i = *back;
        }
      else if (TREE_CODE (statements[i]) == LOOP_EXPR)
        lift_fortran_loop (l, statements[i], before);
      else
        lift_statement (l, statements[i]);
    }
}

/* Add the loops of the directive T from number LEVEL inwards, around BODY.  */

static void
lift_directed_loops (item_lifter &l, tree t, int level, statement_list body)
{
  if (level == TREE_VEC_LENGTH (OMP_FOR_INIT (t)))
    {
      lift_statements (l, body);
      return;
    }
  tree init = TREE_VEC_ELT (OMP_FOR_INIT (t), level);
  tree condition = TREE_VEC_ELT (OMP_FOR_COND (t), level);
  loop_head head
      = read_head (TREE_VEC_ELT (OMP_FOR_INCR (t), level), condition, true);
  head.first = TREE_OPERAND (init, 1);
  gx_iterations iterations = lift_iterations (l.exprs, head);
  iterations.directed = true;
  if (l.exprs.fortran && iterations.index && !iterations.index->name)
    undo_counter (l, iterations, body);

  lift_code (l, head.first);
  located_at here (l, condition);
  open_item loop (l, GX_ITEM_LOOP);
  l[loop.id].loop = iterations;
  lift_code (l, head.bound);
  lift_code (l, head.step);
  gx_id write = add_access (l, GX_ITEM_WRITE, TREE_OPERAND (init, 0));
  if (iterations.index)
    {
      gx_expr index = {};
      index.kind = GX_EXPR_SYMBOL;
      index.symbol = iterations.index;
      l[write].expr = gx_make_expr (l.exprs.arena, index);
    }
  lift_directed_loops (l, t, level + 1, body);
}

/* Add the accesses of the atomic construct T, which has the address of its
   target and, unless it only reads, the new value.  */

static void
lift_atomic_construct (item_lifter &l, tree t)
{
  bool read_p = TREE_CODE (t) == OMP_ATOMIC_READ;
  gx_item_kind kind = read_p ? GX_ITEM_READ : GX_ITEM_WRITE;
  tree address = TREE_OPERAND (t, 0);
  lift_code (l, read_p ? NULL_TREE : TREE_OPERAND (t, 1));
  if (TREE_CODE (address) == ADDR_EXPR)
    add_access (l, kind, TREE_OPERAND (address, 0));
  else
    {
      lift_code (l, address);
      gx_id id = add_item (l, kind);
      l[id].expr = gx_lift_pointee (l.exprs, address);
    }
}

static void
lift_construct (item_lifter &l, tree t)
{
  tree_code code = TREE_CODE (t);
  open_item construct (l, GX_ITEM_CONSTRUCT);
  l[construct.id].name = construct_name (l.exprs.arena, code);
  bool loop_p = code >= OMP_FOR && code <= OACC_LOOP;
  l[construct.id].combined = l.combining;
  l.combining = code == OMP_TARGET     ? OMP_TARGET_COMBINED (t)
                : code == OMP_TEAMS    ? OMP_TEAMS_COMBINED (t)
                : code == OMP_PARALLEL ? OMP_PARALLEL_COMBINED (t)
                                       : loop_p && !OMP_FOR_INIT (t);
  bool standalone_p = code >= OACC_CACHE && code <= OMP_TARGET_EXIT_DATA;
  for (tree clause = standalone_p       ? OMP_STANDALONE_CLAUSES (t)
                     : code <= OMP_SCAN ? OMP_CLAUSES (t)
                                        : NULL_TREE;
       clause; clause = OMP_CLAUSE_CHAIN (clause))
    gx_push (l.exprs.arena, l[construct.id].clauses,
             lift_clause (l.exprs, clause));

  if (code >= OMP_ATOMIC)
    lift_atomic_construct (l, t);
  else if (loop_p && OMP_FOR_INIT (t))
    {
      auto_vec<tree, 16> body;
      flatten_statements (OMP_FOR_BODY (t), &body);
      lift_code (l, OMP_FOR_PRE_BODY (t));
      lift_directed_loops (l, t, 0, { body.begin (), body.length () });
    }
  else if (!standalone_p)
    lift_statement (l, OMP_BODY (t));
}

static void
lift_jump (item_lifter &l, tree label)
{
  gx_id id = add_item (l, GX_ITEM_JUMP);
  if (label)
    l.jumps.safe_push ({ id, label });
  if (gx_id *earlier = label ? l.labels.get (label) : NULL)
    l[*earlier].first_jump = 0;
  else if (label && !l.first_jumps.get (label))
    l.first_jumps.put (label, id);
}

/* Add the label T.  One of the compiler's is left out if nothing jumps to it.
 */

static void
lift_label (item_lifter &l, tree t)
{
  tree label = defined_label (t);
  gx_id *jump = label ? l.first_jumps.get (label) : &l.switch_start;
  if (!jump && DECL_ARTIFICIAL (label) && !FORCED_LABEL (label))
    return;
  gx_id id = add_item (l, GX_ITEM_LABEL);
  l[id].first_jump = label && FORCED_LABEL (label) ? 0 : jump ? *jump : id;
  if (label)
    l.labels.put (label, id);
}

/* Add the call T, which may also be an asm or a constructor's.  */

static void
lift_call_item (item_lifter &l, tree t)
{
  if (TREE_CODE (t) == ASM_EXPR)
    {
      lift_code (l, ASM_INPUTS (t));
      for (tree out = ASM_OUTPUTS (t); out; out = TREE_CHAIN (out))
        add_access (l, GX_ITEM_ADDRESS, TREE_VALUE (out));
    }
  else
    for (int i = 1; i < TREE_OPERAND_LENGTH (t); i++)
      walk_tree (&TREE_OPERAND (t, i), lift_subtree, &l, NULL);
  gx_id id = add_item (l, GX_ITEM_CALL);
  tree callee = TREE_CODE (t) == CALL_EXPR ? get_callee_fndecl (t) : NULL_TREE;
  l[id].pure = gx_pure_call_p (t);
  l[id].name = callee ? gx_declared_name (l.exprs.arena, callee) : NULL;
}

/* Add T, if it affects the flow of control.  Return whether it does.  USED_P
   says whether its value is used.  */

static bool
lift_control (item_lifter &l, tree t, bool used_p)
{
  switch (TREE_CODE (t))
    {
    case STATEMENT_LIST:
    case LOOP_EXPR:
      {
        auto_vec<tree, 16> statements;
        flatten_statements (t, &statements);

        /* The last statement gives a statement expression its value.  */
        tree last = used_p && !statements.is_empty ()
                            && TREE_CODE (t) == STATEMENT_LIST && TREE_TYPE (t)
                            && !VOID_TYPE_P (TREE_TYPE (t))
                        ? statements.pop ()
                        : NULL_TREE;
        lift_statements (l, { statements.begin (), statements.length () });
        lift_code (l, last);
        return true;
      }
    case COMPOUND_EXPR:
      lift_statement (l, TREE_OPERAND (t, 0));
      (used_p ? lift_code : lift_statement) (l, TREE_OPERAND (t, 1));
      return true;
    case COND_EXPR:
      {
        lift_code (l, COND_EXPR_COND (t));
        gx_id first = lift_arm (l, COND_EXPR_THEN (t), used_p);
        gx_id second = lift_arm (l, COND_EXPR_ELSE (t), used_p);
        if (first != GX_NONE && second != GX_NONE)
          l[second].otherwise = true;
        return true;
      }
    case TRUTH_ANDIF_EXPR:
    case TRUTH_ORIF_EXPR:
      lift_code (l, TREE_OPERAND (t, 0));
      lift_arm (l, TREE_OPERAND (t, 1), true);
      return true;
    case TRY_CATCH_EXPR:
    case TRY_BLOCK:
      /* An exception can cut the first part short.  */
      for (int i = 0; i < TREE_OPERAND_LENGTH (t); i++)
        lift_arm (l, TREE_OPERAND (t, i), used_p);
      return true;
    case SWITCH_EXPR:
      {
        lift_code (l, SWITCH_COND (t));
        gx_id outer = l.switch_start;
        l.switch_start = l.region.items.count;
        lift_arm (l, SWITCH_BODY (t), false);
        l.switch_start = outer;
        return true;
      }
    case RETURN_EXPR:
    case GOTO_EXPR:
      lift_code (l, TREE_OPERAND (t, 0));
      lift_jump (l, jump_target (t));
      return true;
    case LABEL_EXPR:
    case CASE_LABEL_EXPR:
      lift_label (l, t);
      return true;
    default:
      if (TREE_CODE (t) < OACC_PARALLEL || TREE_CODE (t) >= OMP_CLAUSE)
        return false;
      lift_construct (l, t);
      return true;
    }
}

/* The callback of walk_tree for the tree AT, with the item_lifter DATA.  */

static tree
lift_subtree (tree *at, int *walk_subtrees, void *data)
{
  item_lifter &l = *static_cast<item_lifter *> (data);
  tree t = *at;
  tree_code code = TREE_CODE (t);
  *walk_subtrees = 0;
  if (at == l.accumulator || TYPE_P (t)
      || (code == SAVE_EXPR || code == TARGET_EXPR ? l.done.add (t)
                                                   : l.done.contains (t)))
    return NULL_TREE;

  located_at here (l, t);
  bool used_p
      = gx_unwrap (t) != l.discarded
        && !(EXPR_P (t) && TREE_TYPE (t) && VOID_TYPE_P (TREE_TYPE (t)));
  if (SSA_VAR_P (t) || indirection_p (t) || handled_component_p (t))
    {
      /* A reference that is passed on gives away what it is bound to.  */
      bool bound_p = DECL_P (t) && TREE_CODE (TREE_TYPE (t)) == REFERENCE_TYPE;
      add_access (l, bound_p ? GX_ITEM_ADDRESS : GX_ITEM_READ, t);
    }
  else if (code == ADDR_EXPR)
    {
      tree object = TREE_OPERAND (t, 0);
      if (TREE_CODE (object) != FUNCTION_DECL && !CONSTANT_CLASS_P (object))
        add_access (l, GX_ITEM_ADDRESS, object);
    }
  else if (code == MODIFY_EXPR || code == INIT_EXPR || step_p (t))
    lift_assignment (l, gx_unwrap (TREE_OPERAND (t, 0)),
                     step_p (t) ? NULL_TREE : TREE_OPERAND (t, 1), used_p);
  else if (code == DECL_EXPR)
    {
      tree decl = DECL_EXPR_DECL (t);
      if (VAR_P (decl) && DECL_INITIAL (decl) && !TREE_STATIC (decl))
        lift_assignment (l, decl, DECL_INITIAL (decl), false);
    }
  else if (code == BIND_EXPR)
    {
      declare_variables (l, t);
      (used_p ? lift_code : lift_statement) (l, BIND_EXPR_BODY (t));
    }
  else if (code == TARGET_EXPR)
    {
      declare_variable (l, TARGET_EXPR_SLOT (t));
      lift_code (l, TARGET_EXPR_INITIAL (t));
    }
  else if (VL_EXP_CLASS_P (t) || code == ASM_EXPR)
    lift_call_item (l, t);
  else if (lift_control (l, t, used_p))
    return NULL_TREE;
  else if (EXPR_P (t))
    for (int i = 0; i < TREE_OPERAND_LENGTH (t); i++)
      walk_tree (&TREE_OPERAND (t, i), lift_subtree, &l, NULL);
  else
    *walk_subtrees = !DECL_P (t);
  return NULL_TREE;
}

/* NOLINTEND(misc-no-recursion) */

gx_host_region
gx_lift_region (gx_expr_lifter &exprs, tree root, location_t location)
{
  item_lifter l (exprs, location);
  l.region.fortran = exprs.fortran;
  if (TREE_CODE (root) == FUNCTION_DECL)
    {
      open_item function (l, GX_ITEM_FUNCTION);
      l[function.id].name = gx_declared_name (exprs.arena, root);
      lift_code (l, DECL_SAVED_TREE (root));
    }
  else
    lift_code (l, root);
  for (auto [jump, label] : l.jumps)
    if (gx_id *target = l.labels.get (label))
      l[jump].target = *target;
  return l.region;
}
