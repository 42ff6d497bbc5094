/* Compute the values of expressions, as sums over atoms.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  MAX_OPERATIONS = 32 /* How many of the latest are remembered.  */
};

/* An atom that stands for A KIND B.  */
struct operation
{
  enum gx_rvalue_kind kind;
  const struct gx_sum *a, *b, *result;
};

static const struct value unknown_value;

const struct gx_sum *
gx_new_atom (struct interpreter *in, const struct gx_sum *trips)
{
  /* Small values in both orders, and a large one.  */
  const int small = 11, spread = 16, large = 1000;
  if (!in->atoms.count)
    GX_PUSH (in->arena, in->atoms, (struct atom){ 0 });
  int place = in->atoms.count % spread;
  struct atom atom = { trips,
                       !trips && in->plain,
                       { small + place, small + spread - place, large } };
  return gx_atom_sum (in->arena, GX_PUSH (in->arena, in->atoms, atom));
}

const struct gx_sum *
gx_invariant_atom (struct interpreter *in)
{
  const struct gx_sum *sum = gx_new_atom (in, NULL);
  in->atoms.at[in->atoms.count - 1].varying = false;
  return sum;
}

int64_t
gx_sample_of (const struct interpreter *in, const struct gx_sum *sum, int s)
{
  uint64_t total = 0;
  for (int i = 0; i < sum->count; i++)
    {
      uint64_t product = (uint64_t) sum->at[i].coefficient;
      for (int j = 0; j < GX_MAX_FACTORS && sum->at[i].atoms[j]; j++)
        product *= (uint64_t) in->atoms.at[sum->at[i].atoms[j]].samples[s];
      total += product;
    }
  return (int64_t) total;
}

static int64_t
fold_operation (enum gx_rvalue_kind kind, int64_t a, int64_t b)
{
  if (kind == GX_RVALUE_DIV)
    return b > 0 || b < -1 ? a / b : 0;
  return (kind == GX_RVALUE_MIN) == (a < b) ? a : b;
}

/* The greater of a size and 0 or 1 is taken for the size.  */

const struct gx_sum *
gx_operate (struct interpreter *in, enum gx_rvalue_kind kind,
            const struct gx_sum *a, const struct gx_sum *b)
{
  int64_t x, y;
  bool constant = gx_constant_sum_p (b, &y);
  const struct gx_sum *result;
  if (!a || !b)
    return NULL;
  if (kind == GX_RVALUE_DIV && constant
      && (result = gx_divide_sum (in->arena, a, y)))
    return result;
  if (constant && gx_constant_sum_p (a, &x))
    return gx_constant_sum (in->arena, fold_operation (kind, x, y));
  if (kind == GX_RVALUE_MAX && constant && (y == 0 || y == 1))
    return a;
  for (gx_id i = in->operations.count;
       i-- && i >= in->operations.count - MAX_OPERATIONS;)
    if (in->operations.at[i].kind == kind
        && gx_same_sum_p (in->operations.at[i].a, a)
        && gx_same_sum_p (in->operations.at[i].b, b))
      return in->operations.at[i].result;

  result = gx_invariant_atom (in);
  struct atom *atom = &in->atoms.at[in->atoms.count - 1];
  for (int i = 0; i < 2; i++)
    GX_FOR_EACH_ATOM (id, i ? b : a)
  atom->varying |= in->atoms.at[id].varying || in->atoms.at[id].trips;
  for (int s = 0; s < N_SAMPLES; s++)
    atom->samples[s] = fold_operation (kind, gx_sample_of (in, a, s),
                                       gx_sample_of (in, b, s));
  GX_PUSH (in->arena, in->operations,
           ((struct operation){ kind, a, b, result }));
  return result;
}

/* Return A KIND B, for a comparison.  */

static struct value
compare_values (struct interpreter *in, enum gx_rvalue_kind kind,
                struct value a, struct value b)
{
  int64_t difference = 1;
  struct object *object = a.object ? a.object : b.object;

  /* A pointer that is looked up becomes null if its data is absent.  */
  const struct origin *origin = a.object ? a.origin : b.origin;
  if (object && origin && looked_up_p (origin)
      && (null_value_p (a) || null_value_p (b))
      && !gx_places_of (in, object).count)
    {
      object->optional = true;
      return unknown_value;
    }
  if (a.object == b.object
          ? !gx_constant_sum_p (
              gx_add_sums (in->arena, a.number, -1, b.number), &difference)
          : kind != GX_RVALUE_EQ || !(null_value_p (a) || null_value_p (b))
                || !(object->host_memory || object->local))
    return unknown_value;
  return (struct value){ NULL,
                         gx_constant_sum (in->arena, kind == GX_RVALUE_EQ
                                                         ? !difference
                                                         : difference < 0),
                         NULL };
}

/* Return A KIND B, for arithmetic.  */

static struct value
combine_values (struct interpreter *in, enum gx_rvalue_kind kind,
                struct value a, struct value b)
{
  struct value result = a.object ? a : b;
  if (kind == GX_RVALUE_ADD && !(a.object && b.object))
    result.number = gx_add_sums (in->arena, a.number, 1, b.number);
  else if (kind == GX_RVALUE_SUB && (a.object || !b.object))
    {
      result = b.object ? unknown_value : a;
      if (!b.object || a.object == b.object)
        result.number = gx_add_sums (in->arena, a.number, -1, b.number);
    }
  else if (result.object)
    {
      gx_lose_object (in, a.object);
      gx_lose_object (in, b.object);
      return unknown_value;
    }
  else
    result.number = kind == GX_RVALUE_MUL
                        ? gx_multiply_sums (in->arena, a.number, b.number)
                        : gx_operate (in, kind, a.number, b.number);
  return result;
}

/* NOLINTBEGIN(misc-no-recursion): the lifter bounds the depth.  */

int
gx_decide (struct interpreter *in, const struct gx_rvalue *condition)
{
  int64_t number;
  struct value value = gx_evaluate (in, condition);
  return !value.object && gx_constant_sum_p (value.number, &number)
             ? number != 0
             : -1;
}

static struct value
evaluate_choice (struct interpreter *in, const struct gx_rvalue *choice)
{
  int holds = gx_decide (in, choice->operands[0]);
  if (holds >= 0)
    return gx_evaluate (in, choice->operands[2 - holds]);
  struct value a = gx_evaluate (in, choice->operands[1]);
  struct value b = gx_evaluate (in, choice->operands[2]);
  if (!a.object && !b.object)
    return gx_same_sum_p (a.number, b.number) ? a : unknown_value;
  struct value value = gx_either_value (in, a, b);
  if (value.object->either[0])
    gx_lose_object (in, value.object);
  return value;
}

struct value
gx_evaluate (struct interpreter *in, const struct gx_rvalue *rvalue)
{
  if (!rvalue)
    return unknown_value;
  switch (rvalue->kind)
    {
    case GX_RVALUE_UNKNOWN:
      for (int i = 0; i < 3; i++)
        gx_lose_object (in, gx_evaluate (in, rvalue->operands[i]).object);
      return unknown_value;
    case GX_RVALUE_CONSTANT:
      return (struct value){ NULL, gx_constant_sum (in->arena, rvalue->value),
                             NULL };
    case GX_RVALUE_ADDRESS:
      return gx_address_of (in, rvalue->variable);
    case GX_RVALUE_LOAD:
      return gx_load_value (in, gx_evaluate (in, rvalue->operands[0]),
                            rvalue->value, rvalue->pointer);
    case GX_RVALUE_CHOICE:
      return evaluate_choice (in, rvalue);
    default:
      break;
    }
  struct value a = gx_evaluate (in, rvalue->operands[0]);
  struct value b = gx_evaluate (in, rvalue->operands[1]);
  return rvalue->kind == GX_RVALUE_EQ || rvalue->kind == GX_RVALUE_LT
             ? compare_values (in, rvalue->kind, a, b)
             : combine_values (in, rvalue->kind, a, b);
}

/* NOLINTEND(misc-no-recursion) */
