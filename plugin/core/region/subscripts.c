/* Recover subscripts from address arithmetic.

   GCC's front ends turn a subscript of a pointer into a number of bytes, and
   those of a Fortran array into one position:

       p[i + 1]     =>   *(p + ((size_t) i + 1) * 4)
       a(j, i + 1)  =>   a[(long) (i + 1) * stride + offset + (long) j]

   The size and the strides are known here, so dividing by them undoes that.
   The division does not enter a conversion, since what lies below one is the
   user's own expression.

   It does not guess dimensions that the type lacks: a[i * n + j] keeps its one
   subscript.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region.h"

static bool
constant_p (const struct gx_expr *expr)
{
  return expr->kind == GX_EXPR_CONSTANT;
}

static bool
zero_p (const struct gx_expr *expr)
{
  return constant_p (expr) && !expr->value;
}

/* Return the parts of A, each combined by KIND with that of B.  */

static struct gx_division
combine (struct gx_arena *arena, enum gx_expr_kind kind, struct gx_division a,
         struct gx_division b)
{
  return (struct gx_division){
    gx_fold_expr (arena, kind, a.quotient, b.quotient),
    gx_fold_expr (arena, kind, a.remainder, b.remainder)
  };
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

/* Divide the product EXPR by DIVISOR, through the factor that leaves no
   remainder, or else through the first that has a quotient.  */

static struct gx_division
divide_product (struct gx_arena *arena, const struct gx_expr *expr,
                const struct gx_expr *divisor)
{
  struct gx_division parts[2];
  for (int i = 0; i < 2; i++)
    parts[i] = gx_divide_expr (arena, expr->operands[i], divisor);
  int i = zero_p (parts[1].remainder) || zero_p (parts[0].quotient);
  const struct gx_expr *other = expr->operands[!i];

  /* (x * 8 + y) * 8 is x * 64 + y * 8, though neither factor shows it.  */
  if (zero_p (parts[i].quotient) && constant_p (divisor) && i
      && constant_p (expr->operands[1]) && expr->operands[1]->value > 1
      && divisor->value % expr->operands[1]->value == 0)
    {
      const struct gx_expr *scale = expr->operands[1];
      struct gx_division inner = gx_divide_expr (
          arena, other,
          gx_constant_expr (arena, divisor->value / scale->value));
      inner.remainder
          = gx_fold_expr (arena, GX_EXPR_MUL, inner.remainder, scale);
      return inner;
    }
  if (zero_p (parts[i].quotient))
    return (struct gx_division){ parts[i].quotient, expr };
  struct gx_division scale = { other, other };
  return i ? combine (arena, GX_EXPR_MUL, scale, parts[1])
           : combine (arena, GX_EXPR_MUL, parts[0], scale);
}

struct gx_division
gx_divide_expr (struct gx_arena *arena, const struct gx_expr *expr,
                const struct gx_expr *divisor)
{
  const struct gx_expr *zero = gx_constant_expr (arena, 0);
  struct gx_division parts = { zero, expr }, none = { zero, zero };
  if (constant_p (divisor) && divisor->value <= 1)
    return divisor->value == 1 ? (struct gx_division){ expr, zero } : parts;
  if (gx_same_expr_p (expr, divisor))
    return (struct gx_division){ gx_constant_expr (arena, 1), zero };
  if (expr->wraps && expr->bits < 64)
    return parts;
  switch (expr->kind)
    {
    case GX_EXPR_CONSTANT:
      if (constant_p (divisor))
        parts = (struct gx_division){
          gx_constant_expr (arena, expr->value / divisor->value),
          gx_constant_expr (arena, expr->value % divisor->value)
        };
      break;
    case GX_EXPR_SYMBOL:
      if (expr->symbol->value)
        parts = gx_divide_expr (arena, expr->symbol->value, divisor);
      break;
    case GX_EXPR_ADD:
    case GX_EXPR_SUB:
      parts = combine (arena, expr->kind,
                       gx_divide_expr (arena, expr->operands[0], divisor),
                       gx_divide_expr (arena, expr->operands[1], divisor));
      break;
    case GX_EXPR_NEGATE:
      parts = combine (arena, GX_EXPR_SUB, none,
                       gx_divide_expr (arena, expr->operands[0], divisor));
      break;
    case GX_EXPR_MUL:
      parts = divide_product (arena, expr, divisor);
      break;
    default:
      break;
    }
  return zero_p (parts.quotient) ? (struct gx_division){ zero, expr } : parts;
}

const struct gx_expr *
gx_exact_quotient (struct gx_arena *arena, const struct gx_expr *expr,
                   const struct gx_expr *divisor)
{
  /* The size of a row of variable length is a product.  */
  if (divisor->kind == GX_EXPR_MUL)
    return gx_exact_quotient (
        arena, gx_exact_quotient (arena, expr, divisor->operands[1]),
        divisor->operands[0]);
  struct gx_division parts = gx_divide_expr (arena, expr, divisor);
  return zero_p (parts.remainder) ? parts.quotient : &gx_unknown_expr;
}

/* Return EXPR without its constant terms, which go to *CONSTANT.  */

static const struct gx_expr *
strip_constant (struct gx_arena *arena, const struct gx_expr *expr,
                const struct gx_expr **constant)
{
  const struct gx_expr *zero = gx_constant_expr (arena, 0);
  *constant = constant_p (expr) ? expr : zero;
  if (expr->kind != GX_EXPR_ADD && expr->kind != GX_EXPR_SUB
      && (expr->kind != GX_EXPR_MUL || !constant_p (expr->operands[1])))
    return constant_p (expr) ? zero : expr;
  const struct gx_expr *left, *right = expr->operands[1], *rest = right;
  const struct gx_expr *first
      = strip_constant (arena, expr->operands[0], &left);
  if (expr->kind != GX_EXPR_MUL)
    rest = strip_constant (arena, rest, &right);
  *constant = gx_fold_expr (arena, expr->kind, left, right);
  return gx_fold_expr (arena, expr->kind, first, rest);
}

/* NOLINTEND(misc-no-recursion) */

/* Set the SUBSCRIPTS for POSITION in an array whose LAYOUT is constant.
   Return false if they are in doubt.

   GCC has added up the constant terms of all dimensions.  A dimension with no
   other term takes the share that lies within its bounds.  The constant of any
   other is still below its conversion, unless the subscript was as wide as an
   address: then a(i + 5, j) could as well be a(i - 3, j + 1).  */

static bool
split_by_constants (struct gx_arena *arena,
                    const struct gx_array_layout *layout,
                    const struct gx_expr *position,
                    const struct gx_expr **subscripts)
{
  const struct gx_expr *constant,
      *rest = strip_constant (
          arena, gx_fold_expr (arena, GX_EXPR_SUB, position, layout->offset),
          &constant);
  int last = layout->rank - 1;
  for (int d = last; d >= 0; d--)
    {
      struct gx_division parts
          = gx_divide_expr (arena, rest, layout->strides[d]);
      subscripts[d] = parts.quotient;
      rest = parts.remainder;
    }
  int64_t left = constant->value;
  for (int d = 0; d < last; d++)
    {
      int64_t stride = layout->strides[d]->value, share = 0;
      int64_t extent = stride > 0 ? layout->strides[d + 1]->value / stride : 0;
      if (extent <= 1 || !constant_p (layout->lower[d]))
        return false;
      if (zero_p (subscripts[d]))
        {
          int64_t lower = layout->lower[d]->value;
          share = lower + (left % extent - lower % extent) % extent;
          share += share < lower ? extent : 0;
          subscripts[d] = gx_constant_expr (arena, share);
        }
      else if (subscripts[d]->kind != GX_EXPR_CONVERT || left % extent)
        return false;
      left = (left - share) / extent;
    }
  subscripts[last] = gx_fold_expr (arena, GX_EXPR_ADD, subscripts[last],
                                   gx_constant_expr (arena, left));
  return constant_p (constant) && zero_p (rest);
}

/* Likewise for any LAYOUT.  */

static bool
split_position (struct gx_arena *arena, const struct gx_array_layout *layout,
                const struct gx_expr *position,
                const struct gx_expr **subscripts)
{
  const struct gx_expr *rest
      = gx_fold_expr (arena, GX_EXPR_SUB, position, layout->offset);
  if (!constant_p (layout->offset))
    {
      struct gx_division parts
          = gx_divide_expr (arena, position, layout->offset);
      if (!constant_p (parts.quotient) || parts.quotient->value != 1)
        return false;
      rest = parts.remainder;
    }

  /* Leading dimensions of constant extent, as in a(3, 3, n).  */
  struct gx_array_layout leading = *layout;
  leading.offset = gx_constant_expr (arena, 0);
  while (leading.rank && !constant_p (layout->strides[leading.rank - 1]))
    {
      struct gx_division parts
          = gx_divide_expr (arena, rest, layout->strides[--leading.rank]);
      subscripts[leading.rank] = parts.quotient;
      rest = parts.remainder;
    }
  return leading.rank ? split_by_constants (arena, &leading, rest, subscripts)
                      : zero_p (rest);
}

const struct gx_expr *
gx_delinearize (struct gx_arena *arena, const struct gx_expr *array,
                const struct gx_array_layout *layout,
                const struct gx_expr *position)
{
  const struct gx_expr *operands[1 + GX_MAX_RANK] = { array };
  struct gx_expr shape = { .kind = GX_EXPR_ELEMENT,
                           .n_operands = 1 + layout->rank,
                           .operands = operands };
  if (!split_position (arena, layout, position, operands + 1))
    {
      operands[1] = position;
      shape.kind = GX_EXPR_OFFSET;
      shape.n_operands = 2;
    }
  return gx_make_expr (arena, shape);
}
