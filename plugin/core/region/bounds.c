/* Find the section of an array that a construct uses, in the user's names.

   The subscript of the slowest dimension is made a sum.  Each loop's index is
   then replaced by its first or its last value, from the innermost outwards:

       for (i = 1; i <= n; i++)
         for (j = 0; j < m; j++)
           ... u[(i - 1) * m + j] + u[i * m + j]         u[0:n * m + m]

   Variables are taken to be positive.  A conditional access may be guarded
   against the ends of the array, so it must lie within the others.

   This only words a fix.  Whether there is a fault is for core/mapping.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/bounds.h"

#include "core/region/unit.h"
#include "core/sums.h"

enum
{
  MAX_SUBSTITUTIONS = 64 /* Of local variables, in one subscript.  */
};

struct bounder
{
  struct gx_arena *arena;
  const struct gx_uses *uses;
  gx_id scope;
  int budget;
  GX_VEC (const struct gx_expr *) atoms; /* From atom 1 on.  */
};

/* The least and the greatest subscript; null before the first.  */
struct range
{
  const struct gx_sum *ends[2];
};

static const struct gx_sum *
atom_for (struct bounder *b, const struct gx_expr *expr)
{
  gx_id i = 0;
  while (i < b->atoms.count && !gx_same_expr_p (b->atoms.at[i], expr))
    i++;
  if (i == b->atoms.count)
    GX_PUSH (b->arena, b->atoms, expr);
  return gx_atom_sum (b->arena, i + 1);
}

static bool
written_p (const struct bounder *b, const struct gx_symbol *symbol)
{
  return gx_first_write (b->uses, symbol, b->scope,
                         b->uses->items[b->scope].end)
         != GX_NONE;
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE and the budget bound the
   depth.  */

static bool
invariant_p (const struct bounder *b, const struct gx_expr *expr)
{
  if (expr->symbol)
    return expr->symbol->value
               ? invariant_p (b, expr->symbol->value)
               : !expr->symbol->scalar || !written_p (b, expr->symbol);
  if (expr->kind == GX_EXPR_UNKNOWN || expr->kind == GX_EXPR_CALL
      || expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_OFFSET)
    return false;
  for (int i = 0; i < expr->n_operands; i++)
    if (!invariant_p (b, expr->operands[i]))
      return false;
  return true;
}

/* Return the value of EXPR at the item AT.  */

static const struct gx_sum *
sum_of (struct bounder *b, const struct gx_expr *expr, gx_id at)
{
  const struct gx_item *items = b->uses->items;
  const struct gx_symbol *symbol = expr->symbol;
  switch (expr->kind)
    {
    case GX_EXPR_CONSTANT:
      return gx_constant_sum (b->arena, expr->value);
    case GX_EXPR_CONVERT:
      return expr->value ? NULL : sum_of (b, expr->operands[0], at);
    case GX_EXPR_NEGATE:
      return gx_add_sums (b->arena, &gx_zero_sum, -1,
                          sum_of (b, expr->operands[0], at));
    case GX_EXPR_ADD:
    case GX_EXPR_SUB:
    case GX_EXPR_MUL:
      {
        const struct gx_sum *x = sum_of (b, expr->operands[0], at);
        const struct gx_sum *y = sum_of (b, expr->operands[1], at);
        return expr->kind == GX_EXPR_MUL
                   ? gx_multiply_sums (b->arena, x, y)
                   : gx_add_sums (b->arena, x,
                                  expr->kind == GX_EXPR_ADD ? 1 : -1, y);
      }
    default:
      break;
    }
  if (symbol && symbol->value)
    return sum_of (b, symbol->value, at);
  if (!symbol || !written_p (b, symbol))
    return invariant_p (b, expr) ? atom_for (b, expr) : NULL;
  for (gx_id id = at; id > b->scope; id = items[id].parent)
    if (items[id].loop.index == symbol)
      return atom_for (b, expr);
  gx_id write = gx_reaching_write (b->uses, symbol, at);
  return write > b->scope && items[write].value && b->budget-- > 0
             ? sum_of (b, items[write].value, write)
             : NULL;
}

/* NOLINTEND(misc-no-recursion) */

/* Return the sign of SUM for large values of its atoms, or 2 if that is not
   known.  */

static int
sign_at_large (const struct gx_sum *sum)
{
  int64_t value;
  if (!sum)
    return 2;
  if (gx_constant_sum_p (sum, &value))
    return (value > 0) - (value < 0);
  struct gx_sum variable
      = { sum->count - !sum->at[sum->count - 1].atoms[0], sum->at };
  int sign = gx_sign_of_sum (&variable);
  return sign ? sign : 2;
}

/* Return the first or the LAST value of the index of LOOP, which has STEP.  */

static const struct gx_sum *
end_of_loop (struct bounder *b, gx_id loop, bool last, int64_t step)
{
  const struct gx_item *item = &b->uses->items[loop];
  const struct gx_sum *first = sum_of (b, item->loop.first, item->parent);
  if (!last)
    return first;
  const struct gx_sum *end = gx_offset_sum (
      b->arena, sum_of (b, item->loop.bound, item->parent),
      item->loop.test == GX_CODE_LE || item->loop.test == GX_CODE_GE ? 0
      : step > 0                                                     ? -1
                                                                     : 1);
  int64_t span;
  if (step == 1 || step == -1)
    return end;
  return gx_constant_sum_p (gx_add_sums (b->arena, end, -1, first), &span)
             ? gx_offset_sum (b->arena, first, span / step * step)
             : NULL;
}

/* Return the least or the GREATEST value of SUBSCRIPT at the item AT.  */

static const struct gx_sum *
extreme_of (struct bounder *b, const struct gx_expr *subscript, gx_id at,
            bool greatest)
{
  const struct gx_item *items = b->uses->items;
  b->budget = MAX_SUBSTITUTIONS;
  const struct gx_sum *sum = sum_of (b, subscript, at), *rest;
  for (gx_id id = at; id > b->scope && sum; id = items[id].parent)
    for (gx_id i = 0; items[id].loop.index && i < b->atoms.count && sum; i++)
      if (b->atoms.at[i]->symbol == items[id].loop.index)
        {
          int sign
              = sign_at_large (gx_split_sum (b->arena, sum, i + 1, &rest));
          int64_t step = items[id].loop.step->value;
          if (sign == 2
              || (sign
                  && (items[id].loop.step->kind != GX_EXPR_CONSTANT || !step)))
            return NULL;
          if (sign)
            sum = gx_replace_atom (
                b->arena, sum, i + 1,
                end_of_loop (b, id, ((sign > 0) == (step > 0)) == greatest,
                             step));
        }
  return sum;
}

/* Widen RANGE so that its least or GREATEST end has VALUE.  Return whether
   that can be done.  */

static bool
widen_range (struct bounder *b, struct range *range, bool greatest,
             const struct gx_sum *value)
{
  const struct gx_sum **end = &range->ends[greatest];
  int sign = !*end ? (greatest ? 1 : -1)
                   : sign_at_large (gx_add_sums (b->arena, value, -1, *end));
  if (sign == (greatest ? 1 : -1))
    *end = value;
  return value && sign != 2;
}

/* Return SUM as the source would have it, with what is added first.  */

static const char *
spell_sum (struct bounder *b, const struct gx_sum *sum)
{
  const struct gx_expr *total = gx_constant_expr (b->arena, 0);
  for (int sign = 1; sum && sign >= -1; sign -= 2)
    for (int i = 0; i < sum->count; i++)
      if ((sum->at[i].coefficient > 0) == (sign > 0))
        {
          const struct gx_expr *product
              = gx_constant_expr (b->arena, sum->at[i].coefficient * sign);
          for (int j = GX_MAX_FACTORS; j--;)
            if (sum->at[i].atoms[j] && b->atoms.at)
              product = gx_fold_expr (b->arena, GX_EXPR_MUL, product,
                                      b->atoms.at[sum->at[i].atoms[j] - 1]);
          total = gx_fold_expr (b->arena, sign > 0 ? GX_EXPR_ADD : GX_EXPR_SUB,
                                total, product);
        }
  return sum ? gx_spell_expr (b->arena, total, b->uses->region->fortran)
             : NULL;
}

/* Return RANGE as a section of an array of RANK dimensions.  */

static const char *
spell_range (struct bounder *b, struct range range, int rank)
{
  bool fortran = b->uses->region->fortran;
  const char *first = spell_sum (b, range.ends[0]);
  const char *second = spell_sum (
      b, fortran
             ? range.ends[1]
             : gx_offset_sum (
                 b->arena,
                 gx_add_sums (b->arena, range.ends[1], -1, range.ends[0]), 1));
  if (!first || !second)
    return NULL;
  if (!fortran)
    return *first == '-' ? NULL
                         : gx_format (b->arena, "[%s:%s]", first, second);
  const char *text = "(";
  while (--rank > 0)
    text = gx_format (b->arena, "%s:, ", text);
  return gx_format (b->arena, "%s%s:%s)", text, first, second);
}

static bool
selects_element_p (const struct gx_expr *expr)
{
  return expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_OFFSET
         || expr->kind == GX_EXPR_DEREF;
}

const struct gx_expr *
gx_array_of (const struct gx_expr *expr)
{
  const struct gx_expr *array = NULL;
  for (; expr && expr->kind >= GX_EXPR_CONVERT && expr->kind != GX_EXPR_CALL;
       expr = expr->operands[0])
    if (selects_element_p (expr))
      {
        array = expr->operands[0];
        if (expr->route > GX_ROUTE_OVERLAID)
          break;
      }
  return array;
}

/* Return the part of the reference EXPR that is an element of ARRAY, or null.
 */

static const struct gx_expr *
element_within (const struct gx_expr *expr, const struct gx_expr *array)
{
  for (; expr->kind >= GX_EXPR_CONVERT && expr->kind != GX_EXPR_CALL;
       expr = expr->operands[0])
    if (selects_element_p (expr) && gx_same_expr_p (expr->operands[0], array))
      return expr;
  return NULL;
}

/* Whether the item AT may be skipped, within its compute construct.  */

static bool
guarded_p (const struct gx_item *items, gx_id at, gx_id last_jump)
{
  for (; !gx_compute_construct_p (&items[at]); at = items[at].parent)
    if (items[at].kind == GX_ITEM_ARM)
      return true;
  return last_jump > at;
}

struct gx_array_use
gx_use_of_array (struct gx_arena *arena, const struct gx_uses *uses,
                 gx_id scope, const struct gx_expr *array, bool from_start)
{
  struct bounder b = { .arena = arena, .uses = uses, .scope = scope };
  const struct gx_item *items = uses->items;
  struct range ranges[2] = { { { from_start ? &gx_zero_sum : NULL } } };
  struct gx_array_use use = { NULL, false };
  bool known = true;
  int rank = 1,
      loads = 0; /* Those of the pointer that no subscript follows. */
  gx_id region_end = 0, last_jump = GX_NONE;
  for (gx_id id = scope; id < items[scope].end; id++)
    {
      const struct gx_item *item = &items[id];
      region_end = gx_compute_construct_p (item) ? item->end : region_end;
      last_jump = item->kind == GX_ITEM_JUMP ? id : last_jump;
      if (id >= region_end || !item->expr)
        continue;
      const struct gx_expr *element = element_within (item->expr, array);
      bool whole = gx_same_expr_p (item->expr, array);
      loads += whole;
      if ((!element && !whole)
          || (whole && item->pointer && item->kind == GX_ITEM_READ))
        continue;
      use.written |= item->kind != GX_ITEM_READ;
      if (whole || item->kind == GX_ITEM_ADDRESS
          || element->kind == GX_EXPR_OFFSET)
        {
          known = false;
          continue;
        }
      loads -= loads > 0;
      rank = element->n_operands - 1;
      for (int greatest = 0; greatest < 2; greatest++)
        known &= widen_range (
            &b, &ranges[guarded_p (items, id, last_jump)], greatest,
            rank ? extreme_of (&b, element->operands[rank], id, greatest)
                 : &gx_zero_sum);
    }
  use.written |= loads;
  struct range all = ranges[0];
  for (int greatest = 0; greatest < 2 && ranges[1].ends[0]; greatest++)
    known &= widen_range (&b, &all, greatest, ranges[1].ends[greatest])
             && all.ends[greatest] == ranges[0].ends[greatest];
  if (known && !loads)
    use.section = spell_range (&b, all, rank);
  return use;
}
