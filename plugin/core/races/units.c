/* Find which units run the code of a region, and search it for races.

   In OpenMP a directive names its level.  So may one of OpenACC's; otherwise
   GCC gives the outermost loop the gangs, the next the workers and the
   innermost the lanes.  Where that is not certain, a loop has no level here.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

#include <string.h>

enum
{
  GANGS = 1 << GX_RACE_GANGS,
  WORKERS = 1 << GX_RACE_WORKERS,
  LANES = 1 << GX_RACE_LANES,
  ANY_LEVEL = GANGS | WORKERS | LANES,

  /* What else an item of OpenACC's may hold.  */
  UNASSIGNED_LOOP = 1 << GX_N_RACE_LEVELS,
  ROUTINE_CALL = UNASSIGNED_LOOP << 1,

  REGION_BUDGET = 400 * GX_WITNESS_COST
};

bool
gx_known_constant_p (const struct gx_uses *uses, const struct gx_expr *expr,
                     gx_id at, int64_t *value)
{
  const int most_steps = 8;
  for (int i = 0; expr && i < most_steps; i++)
    if (expr->kind == GX_EXPR_CONSTANT)
      {
        *value = expr->value;
        return true;
      }
    else if (expr->kind == GX_EXPR_CONVERT)
      expr = expr->operands[0];
    else if (expr->symbol)
      {
        at = gx_reaching_write (uses, expr->symbol, at);
        expr = at == GX_NONE ? NULL : uses->items[at].value;
      }
    else
      break;
  return false;
}

/* Return how many units the clause NAME of the item ID allows.  With the value
   SERIAL it allows one.  */

static enum gx_unit_count
units_by_clause (const struct gx_race_finder *f, gx_id id, const char *name,
                 int64_t serial)
{
  const struct gx_clause *clause = gx_find_clause (&f->items[id], name, NULL);
  int64_t value;
  return !clause ? GX_SEVERAL_UNITS
         : !gx_known_constant_p (f->uses, clause->operand, id, &value)
             ? GX_SOME_UNITS
         : value == serial ? GX_ONE_UNIT
                           : GX_SEVERAL_UNITS;
}

static enum gx_unit_count
fewer_units (enum gx_unit_count a, enum gx_unit_count b)
{
  return a < b ? a : b;
}

/* Return the nearest construct around ID that starts teams or threads, or
   GX_NONE.  */

static gx_id
binding_construct (const struct gx_race_finder *f, gx_id id)
{
  for (id = f->items[id].parent; id > f->region; id = f->items[id].parent)
    if (gx_construct_p (&f->items[id], "omp teams")
        || gx_construct_p (&f->items[id], "omp parallel"))
      return id;
  return GX_NONE;
}

/* Return the levels of the OpenMP directive ID.  */

static unsigned
openmp_levels (const struct gx_race_finder *f, gx_id id)
{
  const struct gx_item *item = &f->items[id];
  if (gx_construct_p (item, "omp simd"))
    return LANES;
  gx_id binding = binding_construct (f, id);
  if (binding == GX_NONE)
    return 0;
  bool teams_p = gx_construct_p (&f->items[binding], "omp teams");
  if (gx_construct_p (item, "omp distribute"))
    return teams_p ? GANGS : 0;
  if (gx_construct_p (item, "omp for"))
    return teams_p ? 0 : WORKERS;
  const struct gx_clause *bind = gx_find_clause (item, "bind", NULL);
  if (!gx_construct_p (item, "omp loop") || (bind && bind->modifier))
    return 0;
  for (gx_id up = item->parent; up > binding; up = f->items[up].parent)
    if (f->items[up].kind == GX_ITEM_CONSTRUCT)
      return 0;
  return teams_p ? GANGS | WORKERS : WORKERS;
}

/* Return the levels that the OpenACC loop ITEM names, or UNASSIGNED_LOOP.  */

static unsigned
named_levels (const struct gx_item *item)
{
  unsigned levels = (gx_find_clause (item, "gang", NULL) ? GANGS : 0)
                    | (gx_find_clause (item, "worker", NULL) ? WORKERS : 0)
                    | (gx_find_clause (item, "vector", NULL) ? LANES : 0);
  return levels || gx_find_clause (item, "seq", NULL) ? levels
                                                      : UNASSIGNED_LOOP;
}

/* Return the levels of the OpenACC loop ID, which holds INNER.  */

static unsigned
openacc_levels (const struct gx_race_finder *f, gx_id id, unsigned inner)
{
  const struct gx_item *item = &f->items[id], *region = &f->items[f->region];
  unsigned named = named_levels (item), outer = 0;
  if (gx_construct_p (region, "acc serial"))
    return 0;
  if (gx_construct_p (region, "acc kernels"))
    return gx_find_clause (item, "independent", NULL) ? GANGS | LANES : 0;
  if (named != UNASSIGNED_LOOP || region->kind == GX_ITEM_FUNCTION)
    return named & ANY_LEVEL;

  for (gx_id up = item->parent; up > f->region; up = f->items[up].parent)
    outer |= f->levels[up - f->region];
  unsigned levels = !outer && !(inner & GANGS) ? GANGS : 0;
  if (!inner && !(outer & LANES))
    levels |= LANES;
  else if (outer == GANGS && !(inner & (WORKERS | ROUTINE_CALL)))
    levels |= WORKERS;
  return levels;
}

void
gx_assign_levels (struct gx_race_finder *f)
{
  gx_id first = f->region, end = f->items[first].end;
  f->levels = GX_NEW (&f->scratch, unsigned char, end - first);
  unsigned char *inner = GX_NEW (&f->scratch, unsigned char, end - first);
  for (gx_id id = end - 1; id > first; id--)
    {
      const struct gx_item *item = &f->items[id];
      unsigned own = gx_construct_p (item, "acc loop") ? named_levels (item)
                     : item->kind == GX_ITEM_CALL && !item->pure ? ROUTINE_CALL
                                                                 : 0;
      inner[item->parent - first] |= (unsigned char) (inner[id - first] | own);
    }
  for (gx_id id = first + 1; id < end; id++)
    if (gx_construct_p (&f->items[id], "acc loop"))
      f->levels[id - first]
          = (unsigned char) openacc_levels (f, id, inner[id - first]);
    else if (f->items[id].kind == GX_ITEM_CONSTRUCT)
      f->levels[id - first] = (unsigned char) openmp_levels (f, id);
}

unsigned
gx_loop_levels (const struct gx_race_finder *f, gx_id loop)
{
  unsigned levels = 0;
  for (gx_id id = gx_directive_of (f->items, loop); id > f->region;
       id = f->items[id].parent)
    {
      levels |= f->levels[id - f->region];
      if (!f->items[id].combined)
        break;
    }
  return levels;
}

gx_id
gx_creator_of (const struct gx_race_finder *f, gx_id loop,
               enum gx_race_level level)
{
  gx_id id = gx_directive_of (f->items, loop);
  while (!(f->levels[id - f->region] >> level & 1))
    id = f->items[id].parent;
  if (gx_openacc_p (&f->items[id]))
    return level == GX_RACE_GANGS && f->region ? f->region : id;

  /* In a team, "loop" starts its own threads.  */
  bool own_p
      = level == GX_RACE_LANES
        || (level == GX_RACE_WORKERS && f->levels[id - f->region] & GANGS);
  return own_p ? id : binding_construct (f, id);
}

enum gx_unit_count
gx_count_units (const struct gx_race_finder *f, gx_id creator,
                enum gx_race_level level)
{
  static const char *const sizes[]
      = { "num_gangs", "num_workers", "vector_length" };
  const struct gx_item *item = &f->items[creator];
  if (gx_openacc_p (item))
    return units_by_clause (f, f->region, sizes[level], 1);
  if (level == GX_RACE_GANGS)
    return units_by_clause (f, creator, "num_teams", 1);
  if (level == GX_RACE_LANES)
    return gx_find_clause (item, "safelen", NULL)
                   || gx_find_clause (item, "simdlen", NULL)
                   || gx_find_clause (item, "if", NULL)
               ? GX_ONE_UNIT
               : GX_SEVERAL_UNITS;

  /* A parallel construct within another has one thread.  */
  gx_id outer = binding_construct (f, creator);
  if (outer != GX_NONE && !gx_construct_p (&f->items[outer], "omp teams"))
    return GX_ONE_UNIT;
  enum gx_unit_count count = units_by_clause (f, f->region, "thread_limit", 1);
  if (outer != GX_NONE)
    count = fewer_units (count, units_by_clause (f, outer, "thread_limit", 1));
  count = fewer_units (count, units_by_clause (f, creator, "num_threads", 1));
  return fewer_units (count, units_by_clause (f, creator, "if", 0));
}

/* Whether the region of F, which is OpenACC's "parallel", has gangs of which
   each runs all that is in no gang loop.  With no such loop and no clause, GCC
   launches one.  */

static bool
redundant_gangs_p (const struct gx_race_finder *f)
{
  bool found = gx_find_clause (&f->items[f->region], "num_gangs", NULL);
  for (gx_id id = f->region; id < f->items[f->region].end; id++)
    found |= f->levels[id - f->region] & GANGS;
  return found;
}

gx_race_vec
gx_find_races (struct gx_arena *arena, const struct gx_uses *uses,
               gx_id region)
{
  struct gx_race_finder f = { .arena = arena,
                              .uses = uses,
                              .items = uses->items,
                              .region = region,
                              .budget = REGION_BUDGET };
  gx_assign_levels (&f);
  f.origins
      = GX_NEW (&f.scratch, struct gx_origins *, f.items[region].end - region);
  for (gx_id id = region; id < f.items[region].end && f.budget > 0; id++)
    {
      const struct gx_item *item = &f.items[id];
      if (gx_construct_p (item, "omp teams")
          || (gx_construct_p (item, "acc parallel") && redundant_gangs_p (&f)))
        gx_race_units (&f, id, GX_RACE_GANGS);
      else if (gx_construct_p (item, "omp parallel"))
        gx_race_units (&f, id, GX_RACE_WORKERS);
      else if (item->kind == GX_ITEM_LOOP && item->loop.directed)
        gx_race_iterations (&f, id);
    }
  gx_arena_release (&f.scratch);
  return f.races;
}
