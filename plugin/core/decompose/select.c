/* Turn mask arithmetic back into conditions and selects, on one part.

   C has no select for vectors.  It has comparisons that give masks of all ones
   or all zeros, which programs combine and then merge with:

       m = (a < b) & ~(c < d);           p = a < b && !(c < d);
       r = (m & x) | (~m & y);     =>    r = p ? x : y;

   A mask is a select between ones and zeros.  Logic on two masks becomes logic
   on their conditions.  Logic on a select moves into its arms, if it vanishes
   from both.  These two rules undo the idiom, also in its form
   y ^ (m & (x ^ y)).  schedule.c then keeps each condition near its users.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

static bool
is (const struct gx_planner *p, gx_id step, enum gx_step_code code)
{
  return gx_step_at (p, step)->code == code;
}

static gx_id
operand (const struct gx_planner *p, gx_id step, gx_id k)
{
  return gx_step_at (p, step)->operands[k];
}

static struct gx_shape
shape_of (const struct gx_planner *p, gx_id step)
{
  return gx_step_at (p, step)->shape;
}

/* A step of CODE in the shape of A, with that many of the operands.  */

static gx_id
add (struct gx_planner *p, enum gx_step_code code, gx_id count, gx_id a,
     gx_id b)
{
  return gx_add_step (p, code, shape_of (p, a), count, (gx_id[]){ a, b });
}

static gx_id
complement (struct gx_planner *p, gx_id a)
{
  if (is (p, a, GX_STEP_NOT))
    return operand (p, a, 0);
  if (is (p, a, GX_STEP_ZEROS))
    return add (p, GX_STEP_ONES, 0, a, a);
  if (is (p, a, GX_STEP_ONES))
    return add (p, GX_STEP_ZEROS, 0, a, a);
  return add (p, GX_STEP_NOT, 1, a, a);
}

/* Simplify A CODE B if B is all zeros, all ones, or an XOR with A.  Return
   GX_NONE otherwise.  */

static gx_id
absorb_right (struct gx_planner *p, enum gx_step_code code, gx_id a, gx_id b)
{
  if (is (p, b, GX_STEP_ZEROS))
    return code == GX_STEP_AND ? b : a;
  if (is (p, b, GX_STEP_ONES) && code != GX_STEP_XOR)
    return code == GX_STEP_AND ? a : b;
  if (code == GX_STEP_XOR && is (p, b, GX_STEP_XOR))
    for (gx_id k = 0; k < 2; k++)
      if (operand (p, b, k) == a)
        return operand (p, b, 1 - k);
  return GX_NONE;
}

static gx_id
absorb (struct gx_planner *p, enum gx_step_code code, gx_id a, gx_id b)
{
  gx_id step = absorb_right (p, code, a, b);
  return step != GX_NONE ? step : absorb_right (p, code, b, a);
}

static gx_id
plain_logic (struct gx_planner *p, enum gx_step_code code, gx_id a, gx_id b)
{
  gx_id step = absorb (p, code, a, b);
  return step != GX_NONE ? step : add (p, code, 2, a, b);
}

static bool
casts_of_one_shape_p (const struct gx_planner *p, gx_id a, gx_id b)
{
  return is (p, a, GX_STEP_CAST) && is (p, b, GX_STEP_CAST)
         && gx_same_shape_p (shape_of (p, operand (p, a, 0)),
                             shape_of (p, operand (p, b, 0)));
}

/* Return CONDITION ?  A : B, simplified.  Floats that were cast to integers
   only to be masked are selected as floats.  */

gx_id
gx_select (struct gx_planner *p, gx_id condition, gx_id a, gx_id b)
{
  struct gx_shape shape = shape_of (p, a);
  if (a == b || is (p, condition, GX_STEP_ONES))
    return a;
  if (is (p, condition, GX_STEP_ZEROS))
    return b;
  if (shape.element == GX_TRUTH)
    {
      a = plain_logic (p, GX_STEP_AND, condition, a);
      b = plain_logic (p, GX_STEP_AND, complement (p, condition), b);
      return plain_logic (p, GX_STEP_IOR, a, b);
    }
  if (casts_of_one_shape_p (p, a, b))
    a = operand (p, a, 0), b = operand (p, b, 0);
  gx_id operands[] = { condition, a, b };
  if (is (p, condition, GX_STEP_NOT))
    operands[0] = operand (p, condition, 0), operands[1] = b, operands[2] = a;
  return gx_cast (
      p, gx_add_step (p, GX_STEP_SELECT, shape_of (p, a), 3, operands), shape);
}

/* The select that STEP is, but for a cast; or GX_NONE.  */

static gx_id
as_select (const struct gx_planner *p, gx_id step)
{
  if (is (p, step, GX_STEP_CAST))
    step = operand (p, step, 0);
  return is (p, step, GX_STEP_SELECT) ? step : GX_NONE;
}

/* The condition under which STEP is all ones, if else it is all zeros.  */

static gx_id
condition_of_mask (struct gx_planner *p, gx_id step)
{
  gx_id select = as_select (p, step);
  if (select == GX_NONE)
    return GX_NONE;
  gx_id a = operand (p, select, 1), b = operand (p, select, 2);
  if (is (p, a, GX_STEP_ONES) && is (p, b, GX_STEP_ZEROS))
    return operand (p, select, 0);
  if (is (p, a, GX_STEP_ZEROS) && is (p, b, GX_STEP_ONES))
    return complement (p, operand (p, select, 0));
  return GX_NONE;
}

/* The mask for CONDITION, in the shape of LIKE.  */

static gx_id
mask (struct gx_planner *p, gx_id condition, gx_id like)
{
  gx_id ones = add (p, GX_STEP_ONES, 0, like, like);
  return gx_select (p, condition, ones, complement (p, ones));
}

/* Return the value of STEP, given that CONDITION picks operand K of a
   select.  */

static gx_id
arm (struct gx_planner *p, gx_id step, gx_id condition, gx_id k)
{
  gx_id select = as_select (p, step);
  return select != GX_NONE && operand (p, select, 0) == condition
             ? gx_cast (p, operand (p, select, k), shape_of (p, step))
             : step;
}

/* A CODE B as one select on the condition of A, or GX_NONE.  */

static gx_id
distribute (struct gx_planner *p, enum gx_step_code code, gx_id a, gx_id b)
{
  gx_id select = as_select (p, a), arms[2];
  if (select == GX_NONE)
    return GX_NONE;
  gx_id condition = operand (p, select, 0);
  for (gx_id k = 0; k < 2; k++)
    {
      gx_id left = arm (p, a, condition, k + 1);
      arms[k] = absorb (p, code, left, arm (p, b, condition, k + 1));
      if (arms[k] == GX_NONE)
        return GX_NONE;
    }
  return gx_select (p, condition, arms[0], arms[1]);
}

gx_id
gx_logic (struct gx_planner *p, enum gx_step_code code, gx_id a, gx_id b)
{
  gx_id first = condition_of_mask (p, a), second = condition_of_mask (p, b);
  if (first != GX_NONE && second != GX_NONE)
    return mask (p, plain_logic (p, code, first, second), a);
  gx_id step = distribute (p, code, a, b);
  if (step == GX_NONE)
    step = distribute (p, code, b, a);
  return step != GX_NONE ? step : plain_logic (p, code, a, b);
}

gx_id
gx_invert (struct gx_planner *p, gx_id a)
{
  gx_id condition = condition_of_mask (p, a);
  return condition != GX_NONE ? mask (p, complement (p, condition), a)
                              : complement (p, a);
}
