/* Translate the statements of an offload region or of a function, in GENERIC,
   to the items of the host's model.

   The walk follows the order of evaluation.  This file has the accesses,
   calls, branches and jumps; lift-loops.cc and lift-constructs.cc have the
   rest.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/item-lifter.h"

#include <attr-fnspec.h>

gx_id
gx_add_item (gx_item_lifter &l, gx_item_kind kind)
{
  expanded_location where = expand_location (l.location);
  gx_item item = {};
  item.kind = kind;
  item.parent = l.open;
  item.target = GX_NONE;
  item.end = l.region.items.count + 1;
  item.place
      = { where.file, where.line, where.column, LOCATION_LOCUS (l.location) };
  if (l.sources)
    l.sources->items.safe_push ({});
  return gx_push (l.exprs.arena, l.region.items, item);
}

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

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source, as
   the gimplifier is about to.  */

static tree lift_subtree (tree *at, int *walk_subtrees, void *data);

void
gx_lift_code (gx_item_lifter &l, tree t)
{
  walk_tree (&t, lift_subtree, &l, NULL);
}

void
gx_lift_statement (gx_item_lifter &l, tree t)
{
  gx_id first = l.region.items.count;
  l.discarded = t ? gx_unwrap (t) : NULL_TREE;
  gx_lift_code (l, t);
  l.note_statement (t, first);
}

/* Add T as an arm, unless it is empty.  USED_P says whether its value is used,
   and SOURCE when it runs.  Return the arm's id, or GX_NONE.  */

static gx_id
lift_arm (gx_item_lifter &l, tree t, bool used_p, const gx_item_source &source)
{
  if (!t || IS_EMPTY_STMT (t) || CONSTANT_CLASS_P (t))
    return GX_NONE;
  gx_open_item arm (l, GX_ITEM_ARM);
  l.set_source (arm.id, source);
  (used_p ? gx_lift_code : gx_lift_statement) (l, t);
  return arm.id;
}

/* Note that the variable DECL is declared in the open item.  */

static void
declare_variable (gx_item_lifter &l, tree decl)
{
  if (l.sources && VAR_P (decl))
    l.sources->scopes.safe_push ({ decl, l.open });
  if (VAR_P (decl) && !is_global_var (decl) && !DECL_HAS_VALUE_EXPR_P (decl))
    if (const gx_symbol *symbol = gx_lift_expr (l.exprs, decl)->symbol)
      gx_push (l.exprs.arena, l.region.declarations,
               gx_declaration{ symbol, l.open });
}

void
gx_declare_variables (gx_item_lifter &l, tree bind)
{
  for (tree decl = BIND_EXPR_VARS (bind); decl; decl = DECL_CHAIN (decl))
    declare_variable (l, decl);
}

gx_id
gx_add_access (gx_item_lifter &l, gx_item_kind kind, tree t)
{
  tree reference = t = gx_unwrap (t);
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
      gx_lift_code (l, TREE_OPERAND (base, 1));
  if (indirection_p (base) && !gx_variable_of (base))
    gx_lift_code (l, TREE_OPERAND (base, 0));
  else if (!DECL_P (base) && !indirection_p (base))
    walk_tree (&base, lift_subtree, &l, NULL);

  gx_id id = gx_add_item (l, kind);
  l[id].expr = gx_lift_expr (l.exprs, t);
  l[id].pointer = pointer_p;
  l[id].type_class = type_class;
  l.set_source (id, { reference });

  /* A part of a complex number or of a vector: the rest keeps its value.  */
  if (tree whole = get_base_address (t);
      whole && whole != t && DECL_P (whole)
      && !AGGREGATE_TYPE_P (TREE_TYPE (whole)))
    {
      l.set_source (gx_add_access (l, GX_ITEM_READ, whole), {});
      l.set_source (
          gx_add_access (l, kind == GX_ITEM_UPDATE ? GX_ITEM_WRITE : kind,
                         whole),
          {});
    }
  return id;
}

/* Add the assignment of VALUE to TARGET.  VALUE is null for "++" and "--".
   USED_P says whether the value of the assignment is used.  Return the id of
   its write.  */

static gx_id
lift_assignment (gx_item_lifter &l, tree target, tree value, bool used_p)
{
  /* C++ evaluates the right side of "+=" first, in a comma expression.  */
  for (; value && TREE_CODE (value = gx_unwrap (value)) == COMPOUND_EXPR;
       value = TREE_OPERAND (value, 1))
    gx_lift_statement (l, TREE_OPERAND (value, 0));
  tree *accumulator = value ? find_accumulator (target, value) : nullptr;
  l.accumulator = accumulator;
  gx_lift_code (l, value);
  l.accumulator = nullptr;
  bool update_p = !value || accumulator;
  if (update_p && used_p && gx_variable_of (target))
    gx_add_access (l, GX_ITEM_READ, target);
  gx_id id
      = gx_add_access (l, update_p ? GX_ITEM_UPDATE : GX_ITEM_WRITE, target);
  if (update_p)
    l[id].code = value ? reduction_code_of (value) : GX_CODE_PLUS;
  else if (id != GX_NONE && l[id].expr->symbol && l[id].expr->symbol->bits)
    l[id].value = gx_lift_expr (l.exprs, value);
  l.set_source (id, { target, value });
  return id;
}

static void
lift_jump (gx_item_lifter &l, tree label)
{
  gx_id id = gx_add_item (l, GX_ITEM_JUMP);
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
lift_label (gx_item_lifter &l, tree t)
{
  tree label = gx_defined_label (t);
  gx_id *jump = label ? l.first_jumps.get (label) : &l.switch_start;
  if (!jump && DECL_ARTIFICIAL (label) && !FORCED_LABEL (label))
    return;
  gx_id id = gx_add_item (l, GX_ITEM_LABEL);
  l.set_source (id, { t });
  l[id].first_jump = label && FORCED_LABEL (label) ? 0 : jump ? *jump : id;
  if (label)
    l.labels.put (label, id);
}

/* Whether gfortran says that the call T only reads through its argument N.  */

static bool
reads_argument_p (tree t, int n)
{
  tree callee = TREE_CODE (t) == CALL_EXPR ? get_callee_fndecl (t) : NULL_TREE;
  tree attribute = callee && lang_GNU_Fortran () ? lookup_attribute (
                       "fn spec", TYPE_ATTRIBUTES (TREE_TYPE (callee)))
                                                 : NULL_TREE;
  if (!attribute || n < 0)
    return false;
  attr_fnspec spec (TREE_VALUE (TREE_VALUE (attribute)));
  return spec.arg_specified_p (n) && spec.arg_readonly_p (n);
}

/* Add the operand I of the call T.  Its arguments start at operand 3.  */

static void
lift_call_operand (gx_item_lifter &l, tree t, int i)
{
  gx_id first = l.region.items.count;
  walk_tree (&TREE_OPERAND (t, i), lift_subtree, &l, NULL);
  gx_id last = l.region.items.count - 1;
  if (last >= first && l[last].kind == GX_ITEM_ADDRESS && l[last].expr->symbol
      && l[last].expr->symbol->scalar && reads_argument_p (t, i - 3)
      && !POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (TREE_OPERAND (t, i)))))
    {
      l[last].kind = GX_ITEM_READ;
      l[last].pointer = false;
    }
}

/* Add the call T, which may also be an asm or a constructor's.  */

static void
lift_call_item (gx_item_lifter &l, tree t)
{
  if (TREE_CODE (t) == ASM_EXPR)
    {
      gx_lift_code (l, ASM_INPUTS (t));
      for (tree out = ASM_OUTPUTS (t); out; out = TREE_CHAIN (out))
        gx_add_access (l, GX_ITEM_ADDRESS, TREE_VALUE (out));
    }
  else
    for (int i = 1; i < TREE_OPERAND_LENGTH (t); i++)
      lift_call_operand (l, t, i);
  gx_id id = gx_add_item (l, GX_ITEM_CALL);
  l.set_source (id, { t });
  tree callee = TREE_CODE (t) == CALL_EXPR ? get_callee_fndecl (t) : NULL_TREE;
  l[id].pure = gx_pure_call_p (t);
  if (tree routine = callee ? oacc_get_fn_attrib (callee) : NULL_TREE)
    for (tree level = TREE_VALUE (routine); level; level = TREE_CHAIN (level))
      l[id].levels
          += TREE_PURPOSE (level) && integer_nonzerop (TREE_PURPOSE (level));
  l[id].name = callee ? gx_declared_name (l.exprs.arena, callee) : NULL;
}

/* Add T, if it affects the flow of control.  Return whether it does.  USED_P
   says whether its value is used.  */

static bool
lift_control (gx_item_lifter &l, tree t, bool used_p)
{
  switch (TREE_CODE (t))
    {
    case STATEMENT_LIST:
    case LOOP_EXPR:
      {
        auto_vec<tree, 16> statements;
        gx_flatten_statements (t, &statements);

        /* The last statement gives a statement expression its value.  */
        tree last = used_p && !statements.is_empty ()
                            && TREE_CODE (t) == STATEMENT_LIST && TREE_TYPE (t)
                            && !VOID_TYPE_P (TREE_TYPE (t))
                        ? statements.pop ()
                        : NULL_TREE;
        gx_lift_statements (l, { statements.begin (), statements.length () });
        gx_lift_code (l, last);
        return true;
      }
    case COMPOUND_EXPR:
      gx_lift_statement (l, TREE_OPERAND (t, 0));
      (used_p ? gx_lift_code : gx_lift_statement) (l, TREE_OPERAND (t, 1));
      return true;
    case COND_EXPR:
      {
        gx_lift_code (l, COND_EXPR_COND (t));
        gx_id first = lift_arm (l, COND_EXPR_THEN (t), used_p,
                                { t, COND_EXPR_COND (t) });
        gx_id second = lift_arm (l, COND_EXPR_ELSE (t), used_p,
                                 { t, COND_EXPR_COND (t), true });
        if (first != GX_NONE && second != GX_NONE)
          l[second].otherwise = true;
        return true;
      }
    case TRUTH_ANDIF_EXPR:
    case TRUTH_ORIF_EXPR:
      gx_lift_code (l, TREE_OPERAND (t, 0));
      lift_arm (l, TREE_OPERAND (t, 1), true,
                { t, TREE_OPERAND (t, 0), TREE_CODE (t) == TRUTH_ORIF_EXPR });
      return true;
    case TRY_CATCH_EXPR:
    case TRY_BLOCK:
      /* An exception can cut the first part short.  */
      for (int i = 0; i < TREE_OPERAND_LENGTH (t); i++)
        lift_arm (l, TREE_OPERAND (t, i), used_p,
                  { t, integer_one_node, i > 0 });
      return true;
    case SWITCH_EXPR:
      {
        gx_lift_code (l, SWITCH_COND (t));
        gx_id outer = l.switch_start;
        l.switch_start = l.region.items.count;
        lift_arm (l, SWITCH_BODY (t), false, { t });
        l.switch_start = outer;
        return true;
      }
    case RETURN_EXPR:
    case GOTO_EXPR:
      gx_lift_code (l, TREE_OPERAND (t, 0));
      lift_jump (l, gx_jump_target (t));
      return true;
    case LABEL_EXPR:
    case CASE_LABEL_EXPR:
      lift_label (l, t);
      return true;
    default:
      if (TREE_CODE (t) < OACC_PARALLEL || TREE_CODE (t) >= OMP_CLAUSE)
        return false;
      gx_lift_construct (l, t);
      return true;
    }
}

/* The callback of walk_tree for the tree AT, with the gx_item_lifter DATA.  */

static tree
lift_subtree (tree *at, int *walk_subtrees, void *data)
{
  gx_item_lifter &l = *static_cast<gx_item_lifter *> (data);
  tree t = *at;
  tree_code code = TREE_CODE (t);
  *walk_subtrees = 0;
  if (at == l.accumulator || TYPE_P (t)
      || (code == SAVE_EXPR || code == TARGET_EXPR ? l.done.add (t)
                                                   : l.done.contains (t)))
    return NULL_TREE;

  gx_located_at here (l, t);
  bool used_p
      = gx_unwrap (t) != l.discarded
        && !(EXPR_P (t) && TREE_TYPE (t) && VOID_TYPE_P (TREE_TYPE (t)));
  if (SSA_VAR_P (t) || indirection_p (t) || handled_component_p (t))
    {
      /* A reference that is passed on gives away what it is bound to.  */
      bool bound_p = DECL_P (t) && TREE_CODE (TREE_TYPE (t)) == REFERENCE_TYPE;
      gx_add_access (l, bound_p ? GX_ITEM_ADDRESS : GX_ITEM_READ, t);
    }
  else if (code == ADDR_EXPR)
    {
      tree object = TREE_OPERAND (t, 0);
      if (TREE_CODE (object) != FUNCTION_DECL && !CONSTANT_CLASS_P (object))
        gx_add_access (l, GX_ITEM_ADDRESS, object);
    }
  else if (code == MODIFY_EXPR || code == INIT_EXPR)
    lift_assignment (l, gx_unwrap (TREE_OPERAND (t, 0)), TREE_OPERAND (t, 1),
                     used_p);
  else if (gx_step_p (t))
    {
      tree target = gx_unwrap (TREE_OPERAND (t, 0));
      l.set_source (lift_assignment (l, target, NULL_TREE, used_p),
                    { target, NULL_TREE,
                      code == PREDECREMENT_EXPR || code == POSTDECREMENT_EXPR,
                      NULL_TREE, TREE_OPERAND (t, 1) });
    }
  else if (code == DECL_EXPR)
    {
      tree decl = DECL_EXPR_DECL (t);
      if (VAR_P (decl) && DECL_INITIAL (decl) && !TREE_STATIC (decl))
        lift_assignment (l, decl, DECL_INITIAL (decl), false);
    }
  else if (code == BIND_EXPR)
    {
      gx_declare_variables (l, t);
      (used_p ? gx_lift_code : gx_lift_statement) (l, BIND_EXPR_BODY (t));
    }
  else if (code == TARGET_EXPR)
    {
      declare_variable (l, TARGET_EXPR_SLOT (t));
      tree initial = TARGET_EXPR_INITIAL (t);
      if (l.sources && initial && TREE_TYPE (initial)
          && !VOID_TYPE_P (TREE_TYPE (initial)))
        lift_assignment (l, TARGET_EXPR_SLOT (t), initial, false);
      else
        gx_lift_code (l, initial);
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
gx_lift_region (gx_expr_lifter &exprs, tree root, location_t location,
                gx_item_sources *sources)
{
  gx_item_lifter l (exprs, location);
  l.sources = sources;
  l.region.fortran = exprs.fortran;
  if (TREE_CODE (root) == FUNCTION_DECL)
    {
      gx_open_item function (l, GX_ITEM_FUNCTION);
      l[function.id].name = gx_declared_name (exprs.arena, root);
      gx_lift_code (l, DECL_SAVED_TREE (root));
    }
  else
    gx_lift_code (l, root);
  for (auto [jump, label] : l.jumps)
    if (gx_id *target = l.labels.get (label))
      l[jump].target = *target;
  return l.region;
}
