/* Share out the statements of a kernels region between the host and kernels.

   The statements of a block are taken in order:

   - A parallel loop becomes a kernel.  The assignments just before it whose
     values only it uses go with it, and each gang makes them.
   - A block, a branch or a serial loop that holds such a loop is *opened*: the
     host runs its control flow, and its statements are taken in the same way.
     If the host lacks the data for a condition, a kernel evaluates it.
   - The host runs an assignment that needs only its own scalars.
   - The other statements form runs, each a kernel with one gang.

   A serial loop that walks through an array with a single parallel loop inside
   is not opened, as a launch for each row would cost more than it gains.  It
   stays in one gang, and the inner loop gets the lanes.

   A statement cannot be opened if a jump or a device address would have to
   pass between a kernel and the host.  It then joins a run as a whole.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/split/planner.h"

#include <limits.h>

/* The most assignments that go with a nest.  */
#define MAX_PROLOGUE 100

struct former
{
  struct gx_split_planner p;
  bool *nest;       /* By statement: it is a loop that gets gangs.  */
  bool *holds_nest; /* By statement: it is worth opening.  */
  gx_id_vec run;    /* The statements of the serial kernel so far.  */
  bool *inherited;  /* By block: a nest in it has a prologue from outside.  */
  bool *claimed;    /* By statement: it goes with a later nest.  */
  gx_id_vec *prologues; /* By nest.  */
};

/* Whether the host has the value of the scalar that the item ID accesses.  */

static bool
hosted_p (const struct former *f, gx_id id)
{
  const struct gx_split_planner *p = &f->p;
  const struct gx_symbol *symbol = p->items[id].expr->symbol;
  if (!symbol || !symbol->scalar || p->items[id].pointer
      || p->split->mapped_p (p->split->data, symbol))
    return false;

  /* An earlier kernel on the queue may still have to copy it back.  */
  return !p->asynchronous || symbol->automatic
         || p->uses->owner[id] > p->split->region;
}

/* Whether the host can run the items from FIRST up to END.  */

static bool
host_can_run_p (const struct former *f, gx_id first, gx_id end)
{
  for (gx_id id = first; id < end; id++)
    {
      const struct gx_item *item = &f->p.items[id];
      if (item->kind == GX_ITEM_CALL || item->kind == GX_ITEM_ADDRESS
          || (item->expr && !hosted_p (f, id)))
        return false;
    }
  return true;
}

/* Return the item at which the statements within S begin.  */

static gx_id
body_item (const struct former *f, gx_id s)
{
  const struct gx_split_statement *all = f->p.statements;
  return all[s].end > s + 1 ? all[s + 1].first_item : all[s].end_item;
}

/* Whether the host can run the head of the loop S.  */

static bool
host_can_loop_p (const struct former *f, gx_id s)
{
  const struct gx_split_statement *all = f->p.statements;
  gx_id last = s + 1;
  while (all[last].end < all[s].end)
    last = all[last].end;
  return !all[s].storage
         && host_can_run_p (f, all[s].first_item, body_item (f, s))
         && host_can_run_p (f, all[last].end_item, all[s].end_item);
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

static bool
reads_symbol_p (const struct gx_expr *expr, const struct gx_symbol *symbol)
{
  bool found = expr->symbol == symbol
               || (expr->symbol && expr->symbol->value
                   && reads_symbol_p (expr->symbol->value, symbol));
  for (int i = 0; !found && i < expr->n_operands; i++)
    found = reads_symbol_p (expr->operands[i], symbol);
  return found;
}

/* NOLINTEND(misc-no-recursion) */

/* Whether the index of LOOP is in a subscript, or in an integer that may be.
 */

static bool
walks_data_p (const struct gx_item *items, gx_id loop)
{
  const struct gx_symbol *index = items[loop].loop.index;
  for (gx_id id = loop + 1; index && id < items[loop].end; id++)
    if ((items[id].expr && !items[id].expr->symbol
         && reads_symbol_p (items[id].expr, index))
        || (items[id].value && reads_symbol_p (items[id].value, index)))
      return true;
  return false;
}

/* Whether the first value of the loop S, which has no directive, can be
   computed more than once.  */

static bool
repeatable_start_p (const struct gx_split_planner *p,
                    const struct gx_split_statement *s)
{
  for (gx_id id = s->first_item; id < s->loop - 1; id++)
    if (p->items[id].kind == GX_ITEM_CALL
            ? !p->items[id].pure
            : p->items[id].expr && p->items[id].kind != GX_ITEM_READ
                  && p->uses->owner[id] < s->first_item)
      return false;
  return true;
}

/* Whether the loop S may have the gangs of a kernel of its own.  Each gang
   evaluates its head, while others may be storing already.  */

static bool
fit_for_gangs_p (struct former *f, gx_id s)
{
  struct gx_split_planner *p = &f->p;
  const struct gx_split_statement *loop = &p->statements[s];
  if (p->verdicts[s].obstacle)
    return false;
  gx_id directive = gx_directive_of (p->items, loop->loop);
  if (directive == GX_NONE && !repeatable_start_p (p, loop))
    return false;
  return (directive != GX_NONE && !p->verdicts[s].band.lasts.count
          && gx_find_clause (&p->items[directive], "independent", NULL))
         || !gx_clobbers_p (p->uses, loop->loop, loop->first_item, loop->loop);
}

/* Judge the loops, and find the nests and the statements worth opening.  */

static void
find_nests (struct former *f)
{
  struct gx_split_planner *p = &f->p;
  gx_id count = p->split->statements.count;

  /* By statement: the most parallel loops that are nested in it, not counting
     the short ones.  */
  int *depth = GX_NEW (p->arena, int, count);
  for (gx_id s = count - 1; s >= 0; s--)
    {
      struct gx_split_statement *statement = &p->statements[s];
      if (statement->kind == GX_SPLIT_LOOP)
        {
          gx_judge_split_loop (p, s);
          bool brief = gx_short_loop_p (&p->verdicts[s]);
          bool fit = fit_for_gangs_p (f, s);
          if (f->holds_nest[s])
            f->holds_nest[s]
                = host_can_loop_p (f, s) && depth[s]
                  && (depth[s] > 1 || brief
                      || !walks_data_p (p->items, statement->loop));
          f->nest[s] = fit
                       && !(brief && f->holds_nest[s]
                            && gx_collapse_loops (p, s).loops.count == 1);
          depth[s] += !p->verdicts[s].obstacle && !brief;
        }
      gx_id parent = statement->parent;
      if (parent == GX_NONE)
        continue;
      f->holds_nest[parent] |= f->nest[s] || f->holds_nest[s];
      depth[parent] = depth[s] > depth[parent] ? depth[s] : depth[parent];
    }
}

/* Whether the assignment S can be made by each gang of the loop NEST.  */

static bool
goes_with_nest_p (const struct former *f, gx_id s, gx_id nest)
{
  const struct gx_split_planner *p = &f->p;
  const struct gx_split_statement *a = &p->statements[s],
                                  *loop = &p->statements[nest];
  if (a->first_item == a->end_item)
    return false;
  const struct gx_item *write = &p->items[a->end_item - 1];
  const struct gx_symbol *symbol = write->expr->symbol;
  if (p->statements[a->parent].end <= nest || !symbol
      || gx_scalar_in (p->uses, symbol, a->first_item, loop->end_item).use
             != GX_SCALAR_WRITTEN_FIRST
      || gx_first_write (p->uses, symbol, a->end_item, loop->end_item)
             != GX_NONE
      || gx_live_after_p (p, symbol, a->first_item, loop->end_item)
      || gx_clobbers_p (p->uses, loop->loop, a->first_item, a->end_item))
    return false;
  for (gx_id id = a->first_item; id < a->end_item; id++)
    {
      /* A gang must not read what another has assigned already.  */
      const struct gx_item *item = &p->items[id];
      if (item->kind == GX_ITEM_CALL
              ? !item->pure
              : item->expr && item->expr->symbol
                    && gx_first_write (p->uses, item->expr->symbol,
                                       a->end_item, loop->loop)
                           != GX_NONE)
        return false;
    }
  return true;
}

/* Find the assignments that go with each nest.  */

static void
find_prologues (struct former *f)
{
  const struct gx_split_statement *all = f->p.statements;
  for (gx_id nest = 0; nest < f->p.split->statements.count; nest++)
    {
      gx_id_vec backwards = { 0 };
      for (gx_id s = nest - 1;
           f->nest[nest] && s >= 0 && backwards.count < MAX_PROLOGUE; s--)
        if (all[s].kind == GX_SPLIT_ASSIGNMENT
            && goes_with_nest_p (f, s, nest))
          GX_PUSH (f->p.arena, backwards, s);
        else if (all[s].kind == GX_SPLIT_BLOCK ? all[s].end <= nest
                                               : all[s].kind != GX_SPLIT_EMPTY)
          break;
      while (backwards.count)
        {
          gx_id s = backwards.at[--backwards.count];
          f->claimed[s] = true;
          for (gx_id up = all[nest].parent; up > s; up = all[up].parent)
            f->inherited[all[up].parent] |= all[up].parent > s;
          GX_PUSH (f->p.arena, f->prologues[nest], s);
        }
    }
}

gx_symbol_vec
gx_unwritten_scalars (struct gx_arena *arena, const struct gx_uses *uses,
                      gx_id first, gx_id end)
{
  bool targets_kept = true; /* No store or call may reach a scalar target.  */
  for (gx_id id = first; id < end; id++)
    {
      const struct gx_item *item = &uses->items[id];
      targets_kept &= item->expr ? item->kind == GX_ITEM_READ
                                       || item->expr->kind != GX_EXPR_TARGET
                                 : item->kind != GX_ITEM_CALL || item->pure;
    }
  gx_symbol_vec found = { 0 };
  gx_scalar_vec all = gx_scalars_in (arena, uses, first, end);
  for (gx_id i = 0; i < all.count; i++)
    if (all.at[i].use == GX_SCALAR_READ_ONLY
        && (targets_kept || !uses->region->fortran
            || !uses->items[all.at[i].access].pointer))
      GX_PUSH (arena, found, all.at[i].symbol);
  return found;
}

/* Add KERNEL, which has the items from FIRST up to END, and classify its
   variables.  Return false if it sets an address that later code may use.  */

static bool
add_kernel (struct former *f, struct gx_kernel_plan kernel, gx_id first,
            gx_id end)
{
  struct gx_split_planner *p = &f->p;
  bool sound = true;
  kernel.last_effect = p->split->region;
  for (gx_id id = first; id < end; id++)
    {
      const struct gx_item *item = &p->items[id];
      if ((item->kind == GX_ITEM_CALL
           || (item->expr && item->kind != GX_ITEM_READ))
          && item->place.line > p->items[kernel.last_effect].place.line)
        kernel.last_effect = id;
      const struct gx_symbol *symbol = item->expr ? item->expr->symbol : NULL;
      if (!symbol || !item->pointer || item->kind == GX_ITEM_READ
          || (item->kind == GX_ITEM_ADDRESS && symbol->reference)
          || p->uses->owner[id] >= first)
        continue;
      bool live = gx_live_after_p (p, symbol, first, end);
      sound &= !live
               || (p->uses->owner[id] == p->split->region
                   && !gx_read_after_p (p->uses, symbol, first, end));
      if (!live && !symbol->scalar)
        GX_PUSH (p->arena, kernel.locals, symbol);
    }

  gx_scalar_vec all = gx_scalars_in (p->arena, p->uses, first, end);
  for (gx_id i = 0; i < all.count; i++)
    {
      struct gx_scalar s = all.at[i];
      if (s.use == GX_SCALAR_WRITTEN_FIRST
          && !gx_live_after_p (p, s.symbol, first, end))
        GX_PUSH (p->arena, kernel.locals, s.symbol);
      else if (!hosted_p (f, s.access))
        p->split->synchronous |= p->uses->owner[s.access] > p->split->region;
      else if (s.use != GX_SCALAR_READ_ONLY)
        p->split->synchronous = true;
      else if (kernel.parallel || s.symbol->aliases == GX_ALIASES_NONE
               || s.symbol->aliases == GX_ALIASES_FORBIDDEN)
        GX_PUSH (p->arena, kernel.firstprivates, s.symbol);
      else
        /* A store may reach it by another name.  If it is a part of an array,
           that must be on the device first.  */
        p->split->repeats |= s.symbol->aliases == GX_ALIASES_ANY;
    }
  kernel.unwritten = gx_unwritten_scalars (p->arena, p->uses, first, end);
  GX_PUSH (p->arena, p->split->kernels, kernel);
  return sound;
}

/* Add the kernel of STATEMENTS, and return as add_kernel does.  */

static bool
add_statements (struct former *f, gx_id_vec statements, bool parallel)
{
  const struct gx_split_statement *all = f->p.statements;
  gx_id last = statements.at[statements.count - 1];
  if (parallel)
    gx_plan_gang_band (&f->p, last);
  else
    gx_plan_vector_bands (&f->p, statements.at[0], all[last].end, INT_MIN);
  return add_kernel (f,
                     (struct gx_kernel_plan){ .statements = statements,
                                              .parallel = parallel },
                     all[statements.at[0]].first_item, all[last].end_item);
}

/* End the run of serial statements, and return as add_kernel does.  */

static bool
end_run (struct former *f)
{
  gx_id_vec run = f->run;
  f->run = (gx_id_vec){ 0 };
  return !run.count || add_statements (f, run, false);
}

/* Return the end of the shortest range of the statements beside S, starting
   with it, that no jump enters or leaves; or GX_NONE if there is none, or if
   it has a nest.  */

static gx_id
closed_range (const struct former *f, gx_id s)
{
  const struct gx_split_statement *all = f->p.statements;
  gx_id needed = s, next = s;
  for (; next <= needed; next = all[next].end)
    {
      if (next >= all[all[s].parent].end || all[next].reach[0] < s
          || f->claimed[next]
          || (next > s && (f->nest[next] || f->holds_nest[next])))
        return GX_NONE;
      needed = all[next].reach[1] > needed ? all[next].reach[1] : needed;
    }
  return next;
}

/* Forget the plan for the statement S, which has been added to BEFORE.  */

static void
undo_plan (struct former *f, gx_id s, const struct gx_split *before)
{
  struct gx_split *split = f->p.split;
  split->bands.count = before->bands.count;
  split->kernels.count = before->kernels.count;
  split->repeats = before->repeats;
  split->stores = before->stores;
  split->synchronous = before->synchronous;
  f->run = (gx_id_vec){ 0 };
  for (gx_id id = s; id < f->p.statements[s].end; id++)
    {
      f->p.statements[id].band = GX_NONE;
      f->p.statements[id].obstacle = NULL;
      f->p.statements[id].on_host = false;
    }
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source.  */

static bool plan_statements (struct former *f, gx_id parent);

/* Let the host run the control flow of S.  Return false if it cannot.  */

static bool
open_statement (struct former *f, gx_id s)
{
  struct gx_split *split = f->p.split;
  struct gx_split_statement *statement = &f->p.statements[s];
  const struct gx_split before = *split;
  bool sound = statement->kind >= GX_SPLIT_BLOCK;

  split->stores |= statement->storage;
  if (statement->kind == GX_SPLIT_LOOP)
    {
      sound = f->holds_nest[s];
      split->repeats = statement->on_host = true;
      statement->obstacle = f->p.verdicts[s].obstacle
                                ? f->p.verdicts[s].obstacle
                                : "the loops within it get the gangs";
    }
  else if (statement->kind == GX_SPLIT_BRANCH
           && !host_can_run_p (f, statement->first_item, body_item (f, s)))
    {
      struct gx_kernel_plan kernel = { .fetches = true };
      GX_PUSH (f->p.arena, kernel.statements, s);
      split->synchronous = true;
      sound = add_kernel (f, kernel, statement->first_item, body_item (f, s));
    }
  if (sound && plan_statements (f, s))
    return true;
  undo_plan (f, s, &before);
  if (f->holds_nest[s] && split->confined == GX_NONE)
    split->confined = s;
  return false;
}

/* Plan the statements within PARENT.  Return false if that cannot be done.  */

static bool
plan_statements (struct former *f, gx_id parent)
{
  const struct gx_split_statement *all = f->p.statements;
  gx_id_vec waiting = { 0 }; /* The prologue of the next nest.  */
  for (gx_id s = parent + 1, next; s < all[parent].end; s = next)
    {
      next = all[s].end;
      if (f->claimed[s])
        {
          GX_PUSH (f->p.arena, waiting, s);
          continue;
        }
      if (all[s].kind == GX_SPLIT_EMPTY && waiting.count)
        continue;
      if (f->nest[s])
        {
          gx_id_vec statements = f->prologues[s];
          GX_PUSH (f->p.arena, statements, s);
          if (!end_run (f) || !add_statements (f, statements, true))
            return false;
          waiting.count = 0;
          continue;
        }

      gx_id closed = closed_range (f, s);
      bool simple = all[s].kind == GX_SPLIT_EMPTY
                    || all[s].kind == GX_SPLIT_ASSIGNMENT
                    || all[s].kind == GX_SPLIT_JUMP;
      if (simple && (!f->run.count || closed == GX_NONE)
          && host_can_run_p (f, all[s].first_item, all[s].end_item))
        {
          if (!end_run (f))
            return false;
          continue;
        }

      /* The arms of an open branch must be open too: they are apart.  */
      bool arm = all[parent].kind == GX_SPLIT_BRANCH;
      if (f->holds_nest[s] || closed == GX_NONE || arm
          || (all[s].kind >= GX_SPLIT_BLOCK && all[s].kind != GX_SPLIT_LOOP
              && !f->run.count && all[s].first_item == all[s].end_item))
        {
          if (!end_run (f))
            return false;
          if (open_statement (f, s))
            {
              waiting.count = 0;
              continue;
            }
          if (closed == GX_NONE || arm)
            return false;
        }

      /* The nest for which these were waiting is in a run after all.  If
         others wait further out, the whole block must join them there.  */
      if (f->inherited[parent] && f->holds_nest[s])
        return false;
      for (gx_id i = 0; i < waiting.count; i++)
        GX_PUSH (f->p.arena, f->run, waiting.at[i]);
      waiting.count = 0;
      for (next = s; next < closed; next = all[next].end)
        GX_PUSH (f->p.arena, f->run, next);
    }
  return end_run (f);
}

/* NOLINTEND(misc-no-recursion) */

void
gx_plan_split (struct gx_arena *arena, struct gx_split *split)
{
  gx_id count = split->statements.count;
  const struct gx_item *items = split->uses->items;
  struct former f
      = { .p = { arena, split, split->uses, items, split->statements.at,
                 GX_NEW (arena, struct gx_loop_verdict, count),
                 gx_find_clause (&items[split->region], "async", NULL) },
          .nest = GX_NEW (arena, bool, count),
          .holds_nest = GX_NEW (arena, bool, count),
          .claimed = GX_NEW (arena, bool, count),
          .inherited = GX_NEW (arena, bool, count),
          .prologues = GX_NEW (arena, gx_id_vec, count) };
  split->confined = GX_NONE;
  const struct gx_split before = *split;
  undo_plan (&f, 0, &before);
  find_nests (&f);
  find_prologues (&f);
  if (!open_statement (&f, 0))
    {
      GX_PUSH (arena, f.run, 0);
      end_run (&f);
    }
  split->repeats |= split->kernels.count > 1;

  /* The results of a last kernel can arrive when the queue gets to them.  */
  const struct gx_kernel_plan *only = split->kernels.at;
  if (split->kernels.count == 1 && !split->repeats && !only->fetches)
    {
      const struct gx_split_statement *last
          = &f.p.statements[only->statements.at[only->statements.count - 1]];
      split->synchronous &= last->end_item != items[split->region].end;
    }
  split->synchronous |= split->stores;
}

const char *
gx_describe_kernel_plan (const struct gx_split *split,
                         const struct gx_kernel_plan *kernel)
{
  if (kernel->fetches)
    return "evaluated this condition in a kernel of its own, as its data may "
           "be on the device";
  return kernel->parallel || split->kernels.count == 1
             ? NULL
             : "ran the serial code up to here in a kernel of its own";
}
