/* Collapse the parallel loops of a nest, and give them gangs and lanes.

   Neighbouring lanes should touch neighbouring elements, and there should be
   enough iterations to fill them.  So:

   1. Perfectly nested, rectangular, parallel loops become one band.  Its index
      that walks most contiguously through memory changes fastest, whichever
      loop that belongs to.  A short loop costs nothing there.
   2. The outermost band gets the gangs.
   3. The lanes go to bands further in if those are not short, and are more
      contiguous.  Otherwise the outermost band has them too.

       for (i ...)                 for (i ...)          gangs
         for (j ...)                 {
           {                           s = 0;
             s = 0;                    for (j ...)      lanes
             for (k ...)                 s += a[i][j];
               s += a[i][k] * b[k][j]; y[i] = s;
             c[i][j] = s;            }
           }

       i and j: gangs and lanes

   The levels that the user's directives name are only hints in a kernels
   region, and are not followed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/split/planner.h"

#include <inttypes.h>
#include <limits.h>

static bool
listed_p (gx_symbol_vec symbols, const struct gx_symbol *symbol)
{
  for (gx_id i = 0; i < symbols.count; i++)
    if (symbols.at[i] == symbol)
      return true;
  return false;
}

static bool
reduced_p (const struct gx_band *band, const struct gx_symbol *symbol)
{
  for (gx_id i = 0; i < band->reductions.count; i++)
    if (band->reductions.at[i].symbol == symbol)
      return true;
  return false;
}

/* Return the loop that the loop OUTER holds with nothing after it, and only
   assignments before it; or GX_NONE.  */

static gx_id
only_inner_loop (const struct gx_split_planner *p, gx_id outer)
{
  const struct gx_split_statement *all = p->statements;
  gx_id inner = GX_NONE;
  for (gx_id id = outer + 1; id < all[outer].end; id++)
    if (inner == GX_NONE && all[id].kind == GX_SPLIT_LOOP)
      {
        inner = id;
        id = all[id].end - 1;
      }
    else if (all[id].kind == GX_SPLIT_BLOCK
                 ? all[id].storage
                 : all[id].first_item != all[id].end_item
                       && (inner != GX_NONE
                           || all[id].kind != GX_SPLIT_ASSIGNMENT))
      return GX_NONE;
  return inner;
}

/* Whether the loop INNER, which the last loop of BAND holds, can join it.  The
   assignments between the two are then made in each iteration.  */

static bool
collapsible_p (const struct gx_split_planner *p, const struct gx_band *band,
               gx_id inner)
{
  const struct gx_loop_verdict *verdict = &p->verdicts[inner];
  const struct gx_split_statement *s = &p->statements[inner];
  gx_id top = p->statements[band->loops.at[0]].loop;
  if (verdict->obstacle || s->storage || band->lasts.count
      || verdict->band.lasts.count
      || (verdict->band.test
          && (!band->test || gx_tests_rows_p (verdict->band.test)))
      || !gx_rectangular_p (p->uses, top, s->loop))
    return false;
  for (gx_id i = 0; i < verdict->band.reductions.count; i++)
    if (!reduced_p (band, verdict->band.reductions.at[i].symbol))
      return false;
  for (gx_id id = band->loops.at[0] + 1; id < inner; id++)
    {
      const struct gx_split_statement *between = &p->statements[id];
      if (between->kind != GX_SPLIT_ASSIGNMENT
          || between->first_item == between->end_item)
        continue;
      for (gx_id i = between->first_item; i < between->end_item; i++)
        if (p->items[i].kind == GX_ITEM_CALL && !p->items[i].pure)
          return false;
      const struct gx_item *write = &p->items[between->end_item - 1];
      if (write->kind != GX_ITEM_WRITE
          || !(listed_p (band->privates, write->expr->symbol)
               || p->uses->owner[between->end_item - 1] >= top - 1)
          || gx_first_write (p->uses, write->expr->symbol, s->first_item,
                             s->end_item)
                 != GX_NONE
          || gx_clobbers_p (p->uses, s->loop, between->first_item,
                            between->end_item))
        return false;
    }
  return true;
}

struct gx_band
gx_collapse_loops (struct gx_split_planner *p, gx_id statement)
{
  struct gx_band band = p->verdicts[statement].band;
  int most = INT_MIN;
  for (gx_id loop = statement;
       loop == statement
       || (loop != GX_NONE && collapsible_p (p, &band, loop));
       loop = only_inner_loop (p, loop))
    {
      /* A band that may have to run serially keeps its order.  */
      if (band.test || p->verdicts[loop].contiguity >= most)
        {
          most = p->verdicts[loop].contiguity;
          band.fastest = band.loops.count;
        }
      GX_PUSH (p->arena, band.loops, loop);
    }
  return band;
}

/* Return the number of iterations of BAND if that is small, and otherwise -1.
 */

static int64_t
few_iterations (const struct gx_split_planner *p, const struct gx_band *band)
{
  int64_t trips = 1;
  for (gx_id i = 0; i < band->loops.count; i++)
    {
      const struct gx_loop_verdict *verdict = &p->verdicts[band->loops.at[i]];
      if (!gx_short_loop_p (verdict) || trips >= GX_SHORT_LOOP)
        return -1;
      trips *= verdict->shape.trips;
    }
  return trips < GX_SHORT_LOOP ? trips : -1;
}

static int
contiguity_of (const struct gx_split_planner *p, const struct gx_band *band)
{
  return p->verdicts[band->loops.at[band->fastest]].contiguity;
}

static void
add_band (struct gx_split_planner *p, struct gx_band band)
{
  gx_id id = GX_PUSH (p->arena, p->split->bands, band);
  for (gx_id i = 0; i < band.loops.count; i++)
    p->statements[band.loops.at[i]].band = id;
}

/* Return why BAND should not have the lanes alone, or null.  FLOOR is as for
   gx_plan_vector_bands.  */

static const char *
obstacle_to_lanes (struct gx_split_planner *p, const struct gx_band *band,
                   int floor)
{
  const struct gx_loop_verdict *verdict = &p->verdicts[band->loops.at[0]];
  int64_t trips = few_iterations (p, band);
  if (trips >= 0)
    return gx_format (p->arena, "it has only %" PRId64 " iterations", trips);
  if (verdict->levels)
    return "it calls a routine that takes the vector lanes";
  if (contiguity_of (p, band) <= floor)
    return "a loop around it makes better use of the vector lanes";
  if (band->lasts.count || verdict->shares)
    return "it sets a scalar that is used after it";
  return NULL;
}

bool
gx_plan_vector_bands (struct gx_split_planner *p, gx_id first, gx_id end,
                      int floor)
{
  bool found = false;
  for (gx_id id = first; id < end; id++)
    {
      struct gx_split_statement *s = &p->statements[id];
      if (s->kind != GX_SPLIT_LOOP || (s->obstacle = p->verdicts[id].obstacle))
        continue;
      struct gx_band band = gx_collapse_loops (p, id);
      if ((s->obstacle = obstacle_to_lanes (p, &band, floor)))
        continue;
      found = band.vector = true;
      add_band (p, band);
      id = s->end - 1;
    }
  return found;
}

void
gx_plan_gang_band (struct gx_split_planner *p, gx_id statement)
{
  struct gx_band band = gx_collapse_loops (p, statement);
  gx_id last = band.loops.at[band.loops.count - 1];
  int floor
      = few_iterations (p, &band) < 0 ? contiguity_of (p, &band) : INT_MIN;
  band.gang = true;
  band.vector
      = !gx_plan_vector_bands (p, last + 1, p->statements[last].end, floor)
        && !p->verdicts[statement].levels;
  add_band (p, band);
}

/* Return the words for the loop STATEMENT of SPLIT.  */

static const char *
loop_words (struct gx_arena *arena, const struct gx_split *split,
            gx_id statement)
{
  const struct gx_symbol *index
      = split->uses->items[split->statements.at[statement].loop].loop.index;
  return index && index->name
             ? gx_format (arena, "the loop over '%s'", index->name)
             : "the loop";
}

const char *
gx_describe_loop_plan (struct gx_arena *arena, const struct gx_split *split,
                       gx_id statement)
{
  const struct gx_split_statement *s = &split->statements.at[statement];
  const char *loop = loop_words (arena, split, statement);
  if (s->band == GX_NONE)
    return s->obstacle
               ? gx_format (arena, "left %s serial%s: %s", loop,
                            s->on_host ? ", on the host" : "", s->obstacle)
               : NULL;
  const struct gx_band *band = &split->bands.at[s->band];
  if (band->loops.at[0] != statement)
    return gx_format (arena, "collapsed %s with the loop around it%s", loop,
                      band->loops.at[band->fastest] == statement
                          ? "; the lanes run along it"
                          : "");
  return gx_format (
      arena, "ran %s on %s%s%s", loop,
      !band->gang    ? "vector lanes"
      : band->vector ? "gangs and vector lanes"
                     : "gangs",
      band->loops.count > 1 && !band->fastest ? "; the lanes run along it"
                                              : "",
      !band->test ? ""
      : !gx_tests_rows_p (band->test)
          ? ", unless its arrays overlap at run time"
      : band->test->overlaps.count
          ? ", unless its arrays or its iterations overlap at run time"
          : ", unless its iterations overlap at run time");
}
