/* Data flow on the variables of the host's model.

   The items are structured and in order, so dominance is a range of ids.  A
   write *covers* the items that follow it within the item that holds it, up to
   a label that an earlier jump can reach.  Writes that cover the ends of both
   arms of a branch cover what follows the branch.

       t = a[i];          if (c) t = 1;        if (c)
       if (c)             else t = 2;            t = a[i];
         b[i] = t;        b[i] = t;            b[i] = t;

       covered            covered              upward exposed

   One scan of each variable's accesses finds, for each read, where its nearest
   cover starts.  A read is upward exposed in a range if that is before the
   range.  A variable is live at a point between a read and its cover, and all
   through a loop that holds the read and not the cover.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/uses.h"

#include <stdlib.h>
#include <string.h>

/* The items before LIMIT come after a write that is not before START.  */
struct cover
{
  gx_id start, limit;
};

struct gx_variable_uses
{
  const struct gx_symbol *symbol;
  gx_id_vec accesses, writes, reads;

  /* By write: the widest cover that it completes.  */
  struct cover *widest;

  /* By read: the least start of a cover of this read or a later one; and the
     greatest end of a loop that takes a value to this or an earlier one.  */
  gx_id *least_start, *greatest_end;

  gx_id_vec owners; /* A stack, while the index is built.  */
};

static int
compare_variables (const void *a, const void *b)
{
  uintptr_t x = (uintptr_t) ((const struct gx_variable_uses *) a)->symbol;
  uintptr_t y = (uintptr_t) ((const struct gx_variable_uses *) b)->symbol;
  return (x > y) - (x < y);
}

static struct gx_variable_uses *
find_variable (const struct gx_uses *uses, const struct gx_symbol *symbol)
{
  struct gx_variable_uses key = { .symbol = symbol };
  return uses->variables.at ? bsearch (&key, uses->variables.at,
                                       (size_t) uses->variables.count,
                                       sizeof key, compare_variables)
                            : NULL;
}

/* Return how many of the ascending IDS are less than ID.  */

static gx_id
rank_of (gx_id_vec ids, gx_id id)
{
  gx_id low = 0, high = ids.count;
  while (low < high)
    {
      gx_id middle = low + (high - low) / 2;
      if (ids.at[middle] < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gx_id
gx_loop_between (const struct gx_item *items, gx_id other, gx_id inner)
{
  gx_id loop = GX_NONE;
  for (; inner != GX_NONE && !gx_holds_p (items, inner, other);
       inner = items[inner].parent)
    if (items[inner].kind == GX_ITEM_LOOP)
      loop = inner;
  return loop;
}

const struct gx_clause *
gx_find_clause (const struct gx_item *construct, const char *name,
                const struct gx_symbol *symbol)
{
  for (gx_id i = 0; i < construct->clauses.count; i++)
    {
      const struct gx_clause *clause = &construct->clauses.at[i];
      if ((!symbol || (clause->operand && clause->operand->symbol == symbol))
          && strcmp (clause->name, name) == 0)
        return clause;
    }
  return NULL;
}

gx_id
gx_directive_of (const struct gx_item *items, gx_id loop)
{
  if (!items[loop].loop.directed)
    return GX_NONE;
  while (items[loop].kind == GX_ITEM_LOOP)
    loop = items[loop].parent;
  return loop;
}

/* Give USES an entry for each variable from which an access starts.  */

static void
collect_variables (struct gx_arena *arena, struct gx_uses *uses)
{
  GX_VEC (struct gx_variable_uses) all = { 0 };
  for (gx_id id = 0; id < uses->region->items.count; id++)
    if (uses->items[id].expr && gx_root_symbol (uses->items[id].expr))
      GX_PUSH (arena, all,
               (struct gx_variable_uses){
                   .symbol = gx_root_symbol (uses->items[id].expr) });
  if (all.count)
    qsort (all.at, (size_t) all.count, sizeof *all.at, compare_variables);
  uses->variables.at = all.at;
  for (gx_id i = 0; i < all.count; i++)
    if (!i || all.at[i].symbol != all.at[i - 1].symbol)
      all.at[uses->variables.count++] = all.at[i];
}

/* Note that the item ID owns a copy of SYMBOL.  */

static void
add_owner (struct gx_arena *arena, struct gx_uses *uses,
           const struct gx_symbol *symbol, gx_id id)
{
  struct gx_variable_uses *v = find_variable (uses, symbol);
  if (v && id != GX_NONE)
    GX_PUSH (arena, v->owners, id);
}

/* List the accesses of each variable, and find their owners.  */

static void
collect_accesses (struct gx_arena *arena, struct gx_uses *uses)
{
  const struct gx_host_region *region = uses->region;
  for (gx_id i = 0; i < region->declarations.count; i++)
    add_owner (arena, uses, region->declarations.at[i].symbol,
               region->declarations.at[i].scope);
  for (gx_id id = 0; id < region->items.count; id++)
    {
      const struct gx_item *item = &uses->items[id];
      for (gx_id i = 0; i < item->clauses.count; i++)
        if (item->clauses.at[i].operand
            && strcmp (item->clauses.at[i].name, "private") == 0)
          add_owner (arena, uses, item->clauses.at[i].operand->symbol, id);
      if (item->loop.directed)
        add_owner (arena, uses, item->loop.index,
                   gx_directive_of (uses->items, id));
      struct gx_variable_uses *v
          = item->expr ? find_variable (uses, gx_root_symbol (item->expr))
                       : NULL;
      if (!v)
        continue;
      while (v->owners.count
             && uses->items[v->owners.at[v->owners.count - 1]].end <= id)
        v->owners.count--;
      if (v->owners.count && v->owners.at[v->owners.count - 1] < id)
        uses->owner[id] = v->owners.at[v->owners.count - 1];
      if (!item->expr->symbol)
        continue;
      GX_PUSH (arena, v->accesses, id);
      if (item->kind != GX_ITEM_READ)
        GX_PUSH (arena, v->writes, id);
      if (item->kind != GX_ITEM_WRITE)
        GX_PUSH (arena, v->reads, id);
    }
}

/* Find the barrier of each item: the first later label that a jump from before
   the item may reach.  */

static void
find_barriers (struct gx_arena *arena, struct gx_uses *uses)
{
  gx_id count = uses->region->items.count, depth = 0;
  gx_id *labels = gx_spare_ids (arena, count);
  for (gx_id id = count - 1; id >= 0; id--)
    {
      while (depth && uses->items[labels[depth - 1]].first_jump >= id)
        depth--;
      uses->barrier[id] = depth ? labels[depth - 1] : count;
      if (uses->items[id].kind == GX_ITEM_LABEL)
        {
          labels[depth++] = id;
          uses->backward_jumps |= !uses->items[id].first_jump;
        }
    }
}

/* Return the end of what the item ID dominates, once it has been run.  */

static gx_id
limit_of (const struct gx_uses *uses, gx_id id)
{
  gx_id end = uses->items[uses->items[id].parent].end;
  gx_id barrier = uses->barrier[uses->items[id].end - 1];
  return barrier < end ? barrier : end;
}

/* Return the arm before ARM, which is its alternative.  */

static gx_id
first_arm (const struct gx_item *items, gx_id arm)
{
  gx_id id = arm - 1;
  while (items[id].parent != items[arm].parent)
    id = items[id].parent;
  return id;
}

struct cover_finder
{
  struct gx_arena *arena;
  struct gx_uses *uses;
  GX_VEC (struct cover) stack; /* The nearest cover is on top.  */

  /* By arm: the variable that was last found to be covered at its end.  */
  const struct gx_variable_uses **covered;
};

/* Push the covers that the write ID of V makes, and return the widest.  */

static struct cover
push_covers (struct cover_finder *f, const struct gx_variable_uses *v,
             gx_id id)
{
  const struct gx_item *items = f->uses->items;
  gx_id bottom = f->stack.count;
  struct cover cover = { id, limit_of (f->uses, id) };
  GX_PUSH (f->arena, f->stack, cover);
  for (gx_id arm = items[id].parent;
       items[arm].kind == GX_ITEM_ARM && cover.limit == items[arm].end;
       arm = items[arm].parent)
    {
      f->covered[arm] = v;
      if (!items[arm].otherwise || f->covered[first_arm (items, arm)] != v)
        break;
      cover
          = (struct cover){ first_arm (items, arm), limit_of (f->uses, arm) };
      GX_PUSH (f->arena, f->stack, cover);
    }
  for (gx_id top = f->stack.count - 1; bottom < top; bottom++, top--)
    {
      struct cover low = f->stack.at[bottom];
      f->stack.at[bottom] = f->stack.at[top];
      f->stack.at[top] = low;
    }
  return cover;
}

static void
find_covers (struct cover_finder *f, struct gx_variable_uses *v)
{
  struct cover *widest = v->widest
      = GX_NEW (f->arena, struct cover, v->writes.count);
  f->stack.count = 0;
  for (gx_id i = 0; i < v->accesses.count; i++)
    {
      gx_id id = v->accesses.at[i];
      while (f->stack.count && f->stack.at[f->stack.count - 1].limit <= id)
        f->stack.count--;
      if (f->stack.count)
        f->uses->cover[id] = f->stack.at[f->stack.count - 1].start;
      if (f->uses->items[id].kind == GX_ITEM_WRITE)
        *widest = push_covers (f, v, id);
      widest += f->uses->items[id].kind != GX_ITEM_READ;
    }
}

/* Return the outermost item whose repetition takes a value to the READ, or
   GX_NONE.  */

static gx_id
cycle_of (const struct gx_uses *uses, gx_id read)
{
  return uses->backward_jumps && uses->cover[read] == GX_NONE
             ? 0
             : gx_loop_between (uses->items, uses->cover[read], read);
}

static void
find_liveness (struct gx_arena *arena, const struct gx_uses *uses,
               struct gx_variable_uses *v)
{
  gx_id count = v->reads.count, least = INT32_MAX, greatest = 0;
  v->least_start = gx_spare_ids (arena, count);
  v->greatest_end = gx_spare_ids (arena, count);
  for (gx_id i = 0; i < count; i++)
    {
      gx_id cycle = cycle_of (uses, v->reads.at[i]);
      if (cycle != GX_NONE && uses->items[cycle].end > greatest)
        greatest = uses->items[cycle].end;
      v->greatest_end[i] = greatest;
      gx_id start = uses->cover[v->reads.at[count - 1 - i]];
      v->least_start[count - 1 - i] = least = start < least ? start : least;
    }
}

const struct gx_uses *
gx_index_uses (struct gx_arena *arena, const struct gx_host_region *region)
{
  gx_id count = region->items.count;
  struct gx_uses *uses = GX_NEW (arena, struct gx_uses, 1);
  uses->region = region;
  uses->items = region->items.at;
  uses->owner = gx_new_ids (arena, count);
  uses->barrier = gx_new_ids (arena, count);
  uses->cover = gx_new_ids (arena, count);
  collect_variables (arena, uses);
  collect_accesses (arena, uses);
  find_barriers (arena, uses);
  struct cover_finder finder
      = { .arena = arena,
          .uses = uses,
          .covered = GX_NEW (arena, const struct gx_variable_uses *, count) };
  for (gx_id i = 0; uses->variables.at && i < uses->variables.count; i++)
    {
      find_covers (&finder, &uses->variables.at[i]);
      find_liveness (arena, uses, &uses->variables.at[i]);
    }
  return uses;
}

gx_id
gx_first_write (const struct gx_uses *uses, const struct gx_symbol *symbol,
                gx_id first, gx_id end)
{
  const struct gx_variable_uses *v = find_variable (uses, symbol);
  gx_id i = v ? rank_of (v->writes, first) : 0;
  return v && i < v->writes.count && v->writes.at[i] < end ? v->writes.at[i]
                                                           : GX_NONE;
}

gx_id
gx_write_before (const struct gx_uses *uses, const struct gx_symbol *symbol,
                 gx_id at)
{
  const struct gx_variable_uses *v = find_variable (uses, symbol);
  gx_id i = v ? rank_of (v->writes, at) : 0;
  return i ? v->writes.at[i - 1] : GX_NONE;
}

gx_id
gx_reaching_write (const struct gx_uses *uses, const struct gx_symbol *symbol,
                   gx_id at)
{
  gx_id write = gx_write_before (uses, symbol, at);
  if (write == GX_NONE || uses->items[write].kind != GX_ITEM_WRITE
      || at >= limit_of (uses, write))
    return GX_NONE;
  gx_id loop = gx_loop_between (uses->items, write, uses->items[at].parent);
  return loop == GX_NONE
                 || gx_first_write (uses, symbol, at, uses->items[loop].end)
                        == GX_NONE
             ? write
             : GX_NONE;
}

struct gx_scalar
gx_scalar_in (const struct gx_uses *uses, const struct gx_symbol *symbol,
              gx_id first, gx_id end)
{
  struct gx_scalar s = {
    .symbol = symbol, .access = GX_NONE, .write = GX_NONE, .exposed = GX_NONE
  };
  const struct gx_variable_uses *v = find_variable (uses, symbol);
  bool reduction = true, escapes = false;
  for (gx_id i = v ? rank_of (v->accesses, first) : 0;
       v && i < v->accesses.count && v->accesses.at[i] < end; i++)
    {
      gx_id id = v->accesses.at[i];
      const struct gx_item *item = &uses->items[id];
      if (uses->owner[id] >= first)
        continue;
      if (s.access == GX_NONE)
        {
          s.access = id;
          s.code = item->code;
        }
      if (item->kind != GX_ITEM_READ && s.write == GX_NONE)
        s.write = id;
      if (item->kind != GX_ITEM_WRITE && uses->cover[id] < first
          && s.exposed == GX_NONE)
        s.exposed = id;
      s.certain
          |= item->kind == GX_ITEM_WRITE
             && v->widest[rank_of (v->writes, id)].limit >= end
             && uses->items[v->widest[rank_of (v->writes, id)].start].parent
                    < first
             && uses->barrier[id] >= end;
      escapes |= item->kind == GX_ITEM_ADDRESS;
      reduction &= item->kind == GX_ITEM_UPDATE && item->code == s.code
                   && !item->pointer;
    }
  s.use = s.access == GX_NONE    ? GX_SCALAR_UNUSED
          : escapes              ? GX_SCALAR_ESCAPES
          : s.write == GX_NONE   ? GX_SCALAR_READ_ONLY
          : reduction            ? GX_SCALAR_REDUCTION
          : s.exposed != GX_NONE ? GX_SCALAR_READ_WRITE
                                 : GX_SCALAR_WRITTEN_FIRST;
  return s;
}

/* Whether the access ID is the first to its variable in a range that starts at
   FIRST, among those that are not to a copy.  */

static bool
first_access_p (const struct gx_uses *uses, gx_id id, gx_id first)
{
  gx_id_vec all = find_variable (uses, uses->items[id].expr->symbol)->accesses;
  if (uses->owner[id] >= first)
    return false;
  for (gx_id i = rank_of (all, id); i > 0 && all.at[i - 1] >= first; i--)
    if (uses->owner[all.at[i - 1]] < first)
      return false;
  return true;
}

gx_scalar_vec
gx_scalars_in (struct gx_arena *arena, const struct gx_uses *uses, gx_id first,
               gx_id end)
{
  gx_scalar_vec scalars = { 0 };
  for (gx_id id = first; id < end; id++)
    {
      const struct gx_expr *expr = uses->items[id].expr;
      if (expr && expr->symbol && expr->symbol->scalar
          && first_access_p (uses, id, first))
        GX_PUSH (arena, scalars,
                 gx_scalar_in (uses, expr->symbol, first, end));
    }
  return scalars;
}

bool
gx_read_after_p (const struct gx_uses *uses, const struct gx_symbol *symbol,
                 gx_id first, gx_id end)
{
  const struct gx_variable_uses *v = find_variable (uses, symbol);
  if (!v)
    return false;
  gx_id before = rank_of (v->reads, first), after = rank_of (v->reads, end);
  if ((before && v->greatest_end[before - 1] >= end)
      || (after < v->reads.count && v->least_start[after] < end))
    return true;
  for (gx_id i = before; i < after; i++)
    {
      gx_id cycle = cycle_of (uses, v->reads.at[i]);
      if (cycle != GX_NONE && cycle < first)
        return true;
    }
  return false;
}
