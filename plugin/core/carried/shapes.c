/* The questions on a loop that a transformation asks besides its dependences:
   how often it runs, what it overwrites, and how it walks through memory.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/tester.h"

#include <stdlib.h>

bool
gx_counted_p (struct gx_tester *t)
{
  const struct gx_iterations *it = &t->items[t->loop].loop;
  return gx_monotonic_p (t, t->loop)
         && (it->directed
             || (gx_invariant_p (t, it->bound)
                 && gx_invariant_p (t, it->step)));
}

/* Return the number of iterations of the counted loop of T, or -1.  */

static int64_t
count_trips (struct gx_tester *t)
{
  const struct gx_iterations *it = &t->items[t->loop].loop;
  int64_t step = gx_constant_step (&t->items[t->loop]), trips = -1;
  struct gx_problem p;
  gx_start_problem (&p, t);
  gx_poly first = gx_value_of (&p, it->first, gx_entry_of (t, t->loop), 1);
  gx_poly bound = gx_value_of (&p, it->bound, t->loop + 1, 1);
  mpz_srcptr span
      = gx_constant_of (&p.a, gx_difference (&p.a, bound, first, 0));
  if (span && step && it->index->bits && mpz_sizeinbase (span, 2) < 62)
    {
      int64_t left = (step > 0 ? mpz_get_si (span) : -mpz_get_si (span))
                     - (it->test != GX_CODE_LE && it->test != GX_CODE_GE);
      trips = left < 0 ? 0 : left / llabs (step) + 1;
    }
  gx_finish_problem (&p);
  return trips;
}

struct gx_loop_shape
gx_loop_shape (const struct gx_uses *uses, gx_id loop)
{
  struct gx_tester t;
  gx_start_tester (&t, uses, loop);
  struct gx_loop_shape shape = { gx_counted_p (&t), t.exit == GX_NONE, -1 };
  if (shape.counted)
    shape.trips = count_trips (&t);
  gx_arena_release (&t.arena);
  return shape;
}

bool
gx_rectangular_p (const struct gx_uses *uses, gx_id outer, gx_id inner)
{
  struct gx_tester t;
  struct gx_problem p;
  gx_start_tester (&t, uses, outer);
  gx_start_problem (&p, &t);
  int v = gx_index_variable (&p, inner, 1);
  bool rectangular
      = p.unknowns.at[v].rectangular
        && !gx_varying_degree (
            &p, gx_value_of (&p, uses->items[inner].loop.step, inner + 1, 1));
  gx_finish_problem (&p);
  gx_arena_release (&t.arena);
  return rectangular;
}

/* Whether the loop of T may write what the item ID reads.  */

static bool
clobbers_read_p (struct gx_tester *t, gx_id id)
{
  const struct gx_item *item = &t->items[id];
  const struct gx_symbol *symbol = item->expr->symbol;
  if (symbol
      && gx_scalar_in (t->uses, symbol, t->loop, t->items[t->loop].end).write
             != GX_NONE)
    return true;
  if (gx_local_scalar_p (item))
    return false;
  struct gx_reference read = gx_split_reference (t, item->expr, id);
  t->budget -= t->writes.count;
  bool found = t->budget < 0;
  for (gx_id i = 0; !found && i < t->writes.count; i++)
    {
      const struct gx_reference *write = &t->writes.at[i];
      found = !write->copy
              && (gx_same_base_p (&read, write)
                      ? gx_common_path (&read, write) >= 0
                      : gx_may_alias_p (t, &read, write)
                            && !gx_beyond_scalar_p (t, &read, write));
    }
  return found;
}

bool
gx_clobbers_p (const struct gx_uses *uses, gx_id loop, gx_id first, gx_id end)
{
  struct gx_tester t;
  gx_start_tester (&t, uses, loop);
  bool found = false;
  for (gx_id id = first; id < end && !found; id++)
    found = uses->items[id].expr && uses->items[id].kind != GX_ITEM_WRITE
            && clobbers_read_p (&t, id);
  gx_arena_release (&t.arena);
  return found;
}

/* Return 1 if the access ID moves by an element or two with the index of the
   loop of T, -1 if it moves further, and 0 if it stays or cannot be told.  */

static int
access_contiguity (struct gx_tester *t, gx_id id)
{
  struct gx_reference r = gx_split_reference (t, t->items[id].expr, id);
  struct gx_problem p;
  gx_start_problem (&p, t);
  gx_poly index = gx_variable_poly (&p.a, gx_index_variable (&p, t->loop, 1));
  int score = 0;
  bool innermost = true;
  for (int i = r.length - 1; index && !r.copy && i >= 0; i--)
    for (int k = 1; k < r.path[i]->n_operands; k++, innermost = false)
      {
        gx_poly rest,
            stride = gx_divide_poly (
                &p.a, gx_value_of (&p, r.path[i]->operands[k], id, 1), index,
                &rest);
        mpz_srcptr constant = gx_constant_of (&p.a, stride);
        if (stride && stride->count)
          score = innermost && constant && mpz_cmpabs_ui (constant, 2) <= 0
                      ? 1
                      : -1;
      }
  gx_finish_problem (&p);
  return score;
}

int
gx_contiguity (const struct gx_uses *uses, gx_id loop)
{
  struct gx_tester t;
  gx_start_tester (&t, uses, loop);
  int score = 0;
  for (gx_id id = loop + 1; id < uses->items[loop].end; id++)
    if (uses->items[id].expr && !uses->items[id].expr->symbol)
      score += access_contiguity (&t, id);
  gx_arena_release (&t.arena);
  return score;
}
