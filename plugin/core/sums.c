/* Sums of products of unknown integers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/sums.h"

#include <string.h>

enum
{
  MAX_SUMMANDS = 24
};

const struct gx_sum gx_zero_sum = { 0 };

/* A sum that is being made.  */
struct builder
{
  int count;
  bool failed;
  struct gx_summand at[MAX_SUMMANDS];
};

static void
start (struct builder *b)
{
  b->count = 0;
  b->failed = false;
}

static int
compare_atoms (const struct gx_summand *a, const struct gx_summand *b)
{
  for (int i = 0; i < GX_MAX_FACTORS; i++)
    if (a->atoms[i] != b->atoms[i] || !a->atoms[i])
      return a->atoms[i] - b->atoms[i];
  return 0;
}

/* Add FACTOR times SUMMAND to B.  */

static void
add (struct builder *b, int64_t factor, struct gx_summand summand)
{
  int i = b->count, order = -1;
  while (i && (order = compare_atoms (&b->at[i - 1], &summand)) < 0)
    i--;
  b->failed |= __builtin_mul_overflow (summand.coefficient, factor,
                                       &summand.coefficient);
  if (!order)
    b->failed |= __builtin_add_overflow (b->at[i - 1].coefficient,
                                         summand.coefficient,
                                         &b->at[i - 1].coefficient);
  else if (b->count == MAX_SUMMANDS)
    b->failed = true;
  else
    {
      for (int j = b->count++; j > i; j--)
        b->at[j] = b->at[j - 1];
      b->at[i] = summand;
    }
}

static const struct gx_sum *
finish (struct gx_arena *arena, const struct builder *b)
{
  if (b->failed)
    return NULL;
  struct gx_sum *sum
      = gx_take (arena, 1, sizeof *sum + (size_t) b->count * sizeof *b->at);
  struct gx_summand *at = (struct gx_summand *) (sum + 1);
  *sum = (struct gx_sum){ 0, at };
  for (int i = 0; i < b->count; i++)
    if (b->at[i].coefficient)
      at[sum->count++] = b->at[i];
  return sum;
}

static const struct gx_sum *
single_summand (struct gx_arena *arena, int64_t coefficient, gx_id atom)
{
  struct builder b;
  start (&b);
  b.at[b.count++] = (struct gx_summand){ coefficient, { atom } };
  return finish (arena, &b);
}

const struct gx_sum *
gx_constant_sum (struct gx_arena *arena, int64_t value)
{
  return value ? single_summand (arena, value, 0) : &gx_zero_sum;
}

const struct gx_sum *
gx_atom_sum (struct gx_arena *arena, gx_id atom)
{
  return single_summand (arena, 1, atom);
}

const struct gx_sum *
gx_add_sums (struct gx_arena *arena, const struct gx_sum *a, int64_t factor,
             const struct gx_sum *b)
{
  if (!a || !b)
    return NULL;
  if (!b->count || (!a->count && factor == 1))
    return b->count ? b : a;
  struct builder sum;
  start (&sum);
  for (int i = 0; i < a->count; i++)
    sum.at[sum.count++] = a->at[i];
  for (int i = 0; i < b->count; i++)
    add (&sum, factor, b->at[i]);
  return finish (arena, &sum);
}

const struct gx_sum *
gx_offset_sum (struct gx_arena *arena, const struct gx_sum *a, int64_t value)
{
  return gx_add_sums (arena, a, 1, gx_constant_sum (arena, value));
}

/* Multiply the atoms of *A by those of B.  Return false if they are too many.
 */

static bool
merge_atoms (struct gx_summand *a, const struct gx_summand *b)
{
  for (int i = 0; i < GX_MAX_FACTORS && b->atoms[i]; i++)
    {
      int at = GX_MAX_FACTORS - 1;
      if (a->atoms[at])
        return false;
      for (; at && a->atoms[at - 1] < b->atoms[i]; at--)
        a->atoms[at] = a->atoms[at - 1];
      a->atoms[at] = b->atoms[i];
    }
  return true;
}

const struct gx_sum *
gx_multiply_sums (struct gx_arena *arena, const struct gx_sum *a,
                  const struct gx_sum *b)
{
  if (!a || !b)
    return NULL;
  struct builder product;
  start (&product);
  for (int i = 0; i < a->count; i++)
    for (int j = 0; j < b->count; j++)
      {
        struct gx_summand summand = a->at[i];
        product.failed |= !merge_atoms (&summand, &b->at[j]);
        add (&product, b->at[j].coefficient, summand);
      }
  return finish (arena, &product);
}

const struct gx_sum *
gx_divide_sum (struct gx_arena *arena, const struct gx_sum *a, int64_t divisor)
{
  if (divisor == -1)
    return gx_add_sums (arena, &gx_zero_sum, -1, a);
  if (!a || !divisor)
    return NULL;
  struct builder quotient;
  start (&quotient);
  for (int i = 0; i < a->count; i++)
    {
      quotient.failed |= a->at[i].coefficient % divisor != 0;
      quotient.at[quotient.count] = a->at[i];
      quotient.at[quotient.count++].coefficient /= divisor;
    }
  return finish (arena, &quotient);
}

const struct gx_sum *
gx_split_sum (struct gx_arena *arena, const struct gx_sum *a, gx_id atom,
              const struct gx_sum **rest)
{
  if (!a)
    return *rest = NULL;
  struct builder with, without;
  start (&with);
  start (&without);
  for (int i = 0; i < a->count; i++)
    {
      struct gx_summand summand = a->at[i];
      bool found = false;
      for (int j = 0; j < GX_MAX_FACTORS; j++)
        if ((found |= summand.atoms[j] == atom))
          summand.atoms[j] = j + 1 < GX_MAX_FACTORS ? summand.atoms[j + 1] : 0;
      add (found ? &with : &without, 1, summand);
    }
  *rest = finish (arena, &without);
  return finish (arena, &with);
}

const struct gx_sum *
gx_replace_atom (struct gx_arena *arena, const struct gx_sum *a, gx_id atom,
                 const struct gx_sum *value)
{
  const struct gx_sum *result = &gx_zero_sum, *rest;
  const struct gx_sum *power = gx_constant_sum (arena, 1);
  while (a && a->count)
    {
      a = gx_split_sum (arena, a, atom, &rest);
      result = gx_add_sums (arena, result, 1,
                            gx_multiply_sums (arena, rest, power));
      if (a->count)
        power = gx_multiply_sums (arena, power, value);
    }
  return a ? result : NULL;
}

bool
gx_constant_sum_p (const struct gx_sum *a, int64_t *value)
{
  if (!a || a->count > 1 || (a->count && a->at[0].atoms[0]))
    return false;
  *value = a->count ? a->at[0].coefficient : 0;
  return true;
}

bool
gx_same_sum_p (const struct gx_sum *a, const struct gx_sum *b)
{
  return a && b && a->count == b->count
         && (!a->count
             || memcmp (a->at, b->at, (size_t) a->count * sizeof *a->at) == 0);
}

int
gx_sign_of_sum (const struct gx_sum *a)
{
  int positive = 0;
  if (!a || !a->count)
    return 0;
  for (int i = 0; i < a->count; i++)
    positive += a->at[i].coefficient > 0;
  return positive == a->count ? 1 : positive ? 0 : -1;
}
