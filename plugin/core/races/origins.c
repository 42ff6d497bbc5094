/* Find what is computed from the index of a loop.

   One pass over the loop marks each write whose statement reads the index, or
   a variable that a marked write has set.  For a scalar that is its last write
   in the order of the source.  For an array or a structure it is any earlier
   one.  This is evidence that the iterations differ, and no proof.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

enum
{
  MAX_AGGREGATES = 64 /* That are followed in one loop.  */
};

struct gx_origins
{
  const struct gx_race_finder *f;
  gx_id loop;
  bool *varies; /* By item, from LOOP on: it stores such a value.  */

  /* The first such write to each array or structure.  */
  gx_id aggregates[MAX_AGGREGATES];
  int n_aggregates;
};

/* Whether VARIABLE, which may be null, is an array or a structure of which a
   part varies at the item AT.  */

static bool
varying_aggregate_p (const struct gx_origins *o,
                     const struct gx_symbol *variable, gx_id at)
{
  for (int i = 0; variable && !variable->scalar && i < o->n_aggregates; i++)
    if (o->aggregates[i] < at
        && gx_root_symbol (o->f->items[o->aggregates[i]].expr) == variable)
      return true;
  return false;
}

static bool
varying_variable_p (const struct gx_origins *o,
                    const struct gx_symbol *variable, gx_id at)
{
  if (variable == o->f->items[o->loop].loop.index)
    return true;
  gx_id write = gx_write_before (o->f->uses, variable, at);
  return write > o->loop && o->varies[write - o->loop];
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

/* Return how many variables of EXPR vary at the item AT.  */

static int
count_varying (const struct gx_origins *o, const struct gx_expr *expr,
               gx_id at)
{
  int count = expr->symbol
              && (varying_variable_p (o, expr->symbol, at)
                  || varying_aggregate_p (o, expr->symbol, at));
  for (int i = 0; i < expr->n_operands; i++)
    count += count_varying (o, expr->operands[i], at);
  return count;
}

/* NOLINTEND(misc-no-recursion) */

/* Likewise, of those that say where the object of the item ACCESS is.  */

static int
count_locating (const struct gx_origins *o, gx_id access)
{
  const struct gx_expr *expr = o->f->items[access].expr;
  if (expr->symbol)
    return 0;
  return count_varying (o, expr, access)
         - varying_aggregate_p (o, gx_root_symbol (expr), access);
}

/* The reads just before a write are those of its statement, and the last of
   them are for its own subscripts.  */

static bool
stores_varying_p (const struct gx_origins *o, gx_id write)
{
  const struct gx_item *items = o->f->items;
  const struct gx_symbol *variable = items[write].expr->symbol;
  gx_id parent = items[write].parent;
  if (variable && variable == items[parent].loop.index)
    return count_varying (o, items[parent].loop.first, parent);
  if (variable && items[write].kind == GX_ITEM_UPDATE
      && varying_variable_p (o, variable, write))
    return true;

  int count = -count_locating (o, write);
  for (gx_id id = write - 1; id > parent && count <= 0; id--)
    {
      const struct gx_item *item = &items[id];
      if (item->parent != parent && items[item->parent].kind != GX_ITEM_ARM)
        break;
      if (item->kind == GX_ITEM_READ || item->kind == GX_ITEM_ADDRESS)
        count += (item->expr->symbol
                  && varying_variable_p (o, item->expr->symbol, id))
                 || (!item->pointer
                     && varying_aggregate_p (o, gx_root_symbol (item->expr),
                                             id));
      else if (item->kind != GX_ITEM_CALL && item->kind != GX_ITEM_ARM)
        break;
    }
  return count > 0;
}

static const struct gx_origins *
origins_of (struct gx_race_finder *f, gx_id loop)
{
  struct gx_origins **known = &f->origins[loop - f->region];
  if (*known)
    return *known;
  gx_id end = f->items[loop].end;
  struct gx_origins *o = *known = GX_NEW (&f->scratch, struct gx_origins, 1);
  o->f = f;
  o->loop = loop;
  o->varies = GX_NEW (&f->scratch, bool, end - loop);
  for (gx_id id = loop + 1; id < end; id++)
    {
      const struct gx_item *item = &f->items[id];
      if ((item->kind != GX_ITEM_WRITE && item->kind != GX_ITEM_UPDATE)
          || !stores_varying_p (o, id))
        continue;
      o->varies[id - loop] = true;
      const struct gx_symbol *root = gx_root_symbol (item->expr);
      if (root && !root->scalar && !item->pointer
          && o->n_aggregates < MAX_AGGREGATES
          && !varying_aggregate_p (o, root, id))
        o->aggregates[o->n_aggregates++] = id;
    }
  return o;
}

bool
gx_address_varies_p (struct gx_race_finder *f, gx_id access, gx_id loop)
{
  return count_locating (origins_of (f, loop), access) > 0;
}

bool
gx_value_varies_p (struct gx_race_finder *f, gx_id write, gx_id loop)
{
  return origins_of (f, loop)->varies[write - loop];
}
