/* Building and comparing the expressions of the host's model.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region.h"

#include <string.h>

const struct gx_expr gx_unknown_expr = { .kind = GX_EXPR_UNKNOWN, .size = 1 };

const struct gx_expr *
gx_make_expr (struct gx_arena *arena, struct gx_expr shape)
{
  const struct gx_expr **operands
      = GX_NEW (arena, const struct gx_expr *, shape.n_operands);
  shape.size = 1;
  if (shape.symbol && shape.symbol->value)
    shape.size += shape.symbol->value->size;
  for (int i = 0; i < shape.n_operands; i++)
    {
      operands[i] = shape.operands[i];
      shape.size += operands[i]->size;
    }
  if (shape.size > GX_MAX_EXPR_SIZE)
    return &gx_unknown_expr;
  struct gx_expr *expr = GX_NEW (arena, struct gx_expr, 1);
  *expr = shape;
  expr->operands = operands;
  return expr;
}

const struct gx_expr *
gx_constant_expr (struct gx_arena *arena, int64_t value)
{
  return gx_make_expr (
      arena, (struct gx_expr){ .kind = GX_EXPR_CONSTANT, .value = value });
}

static bool
equals_p (const struct gx_expr *expr, int64_t value)
{
  return expr->kind == GX_EXPR_CONSTANT && expr->value == value;
}

const struct gx_expr *
gx_fold_expr (struct gx_arena *arena, enum gx_expr_kind kind,
              const struct gx_expr *a, const struct gx_expr *b)
{
  if (a->kind == GX_EXPR_CONSTANT && b->kind == GX_EXPR_CONSTANT)
    {
      int64_t value;
      bool overflow
          = kind == GX_EXPR_ADD
                ? __builtin_add_overflow (a->value, b->value, &value)
            : kind == GX_EXPR_SUB
                ? __builtin_sub_overflow (a->value, b->value, &value)
                : __builtin_mul_overflow (a->value, b->value, &value);
      return overflow ? &gx_unknown_expr : gx_constant_expr (arena, value);
    }

  /* Put a constant second.  */
  bool swap = a->kind == GX_EXPR_CONSTANT && kind != GX_EXPR_SUB;
  const struct gx_expr *operands[] = { swap ? b : a, swap ? a : b };
  if (equals_p (operands[1], kind == GX_EXPR_MUL))
    return operands[0];
  if (kind == GX_EXPR_MUL && equals_p (operands[1], 0))
    return operands[1];
  struct gx_expr shape
      = { .kind = kind, .n_operands = 2, .operands = operands };
  if (kind == GX_EXPR_SUB && gx_same_expr_p (a, b))
    return gx_constant_expr (arena, 0);
  if (kind == GX_EXPR_SUB && equals_p (a, 0))
    shape = (struct gx_expr){ .kind = GX_EXPR_NEGATE,
                              .n_operands = 1,
                              .operands = &operands[1] };
  return gx_make_expr (arena, shape);
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

bool
gx_same_expr_p (const struct gx_expr *a, const struct gx_expr *b)
{
  if (a->kind == GX_EXPR_UNKNOWN || a->kind != b->kind || a->value != b->value
      || a->symbol != b->symbol || a->n_operands != b->n_operands
      || strcmp (a->name ? a->name : "", b->name ? b->name : "") != 0)
    return false;
  for (int i = 0; i < a->n_operands; i++)
    if (!gx_same_expr_p (a->operands[i], b->operands[i]))
      return false;
  return true;
}

/* NOLINTEND(misc-no-recursion) */

const struct gx_symbol *
gx_root_symbol (const struct gx_expr *expr)
{
  while (expr->kind >= GX_EXPR_CONVERT
         && (expr->kind != GX_EXPR_CALL || expr->value))
    expr = expr->operands[0];
  return expr->symbol;
}

const struct gx_expr *
gx_member_of (const struct gx_expr *expr)
{
  const struct gx_expr *member = NULL;
  for (; expr && expr->kind >= GX_EXPR_TARGET && expr->kind <= GX_EXPR_OFFSET;
       expr = expr->operands[0])
    {
      if (expr->kind == GX_EXPR_MEMBER && !member)
        member = expr;
      for (int i = 1; i < expr->n_operands; i++)
        if (expr->operands[i]->kind != GX_EXPR_CONSTANT)
          member = NULL;
    }
  return member;
}
