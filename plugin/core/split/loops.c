/* Decide whether a loop of a kernels region may run in parallel.

   A loop qualifies if core/carried.h proves it independent, perhaps given a
   test at run time; or if its directive says "independent" and no witness
   contradicts that.  In either case each scalar that it writes must have a
   treatment that keeps the result of running the iterations in order:

       t = a[i]; b[i] = t;          private; its last value may be kept
       s += a[i];                   a reduction
       if (a[i] < 0) found = 1;     shared: every store has one value
       #pragma acc atomic           shared

   "independent" says nothing of scalars, since programs count on the compiler
   to make them private.  A scalar that fits none of these keeps the loop
   serial.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/split/planner.h"

#include <stdlib.h>
#include <string.h>

struct loop_judge
{
  struct gx_split_planner *p;
  struct gx_loop_verdict *verdict;
  gx_id loop, end; /* Items.  */
  bool declared;   /* Its directive says "independent".  */
  bool calls;      /* It calls a function that is not pure.  */
};

bool
gx_live_after_p (const struct gx_split_planner *p,
                 const struct gx_symbol *symbol, gx_id first, gx_id end)
{
  gx_id write = gx_first_write (p->uses, symbol, first, end);
  gx_id owner = write == GX_NONE ? GX_NONE : p->uses->owner[write];
  bool copy
      = owner > p->split->region && p->items[owner].kind == GX_ITEM_CONSTRUCT;

  /* The increment of a loop is not among the items.  */
  for (gx_id up = write; up != GX_NONE; up = p->items[up].parent)
    if (up < first && p->items[up].loop.index == symbol)
      return true;
  return gx_read_after_p (p->uses, symbol, first, end)
         || (!copy
             && (!symbol->automatic
                 || p->split->pinned_p (p->split->data, symbol)));
}

static bool
in_atomic_p (const struct gx_item *items, gx_id id)
{
  while (id && items[id].kind != GX_ITEM_CONSTRUCT)
    id = items[id].parent;
  return id && strstr (items[id].name, "atomic");
}

/* Whether the iterations may all use the one variable S.  */

static bool
shareable_p (const struct loop_judge *j, const struct gx_scalar *s)
{
  const struct gx_item *items = j->p->items;
  const struct gx_expr *stored = items[s->write].value;
  bool atomic = j->declared;
  bool flag = stored && stored->kind == GX_EXPR_CONSTANT && !s->certain;
  for (gx_id id = s->access; id < j->end && (atomic || flag); id++)
    if (items[id].expr && items[id].expr->symbol == s->symbol)
      {
        atomic &= in_atomic_p (items, id);
        flag = flag && items[id].value
               && gx_same_expr_p (items[id].value, stored);
      }
  return atomic || flag;
}

/* Whether a directive of the loop, or of one around it, reduces SYMBOL.  */

static bool
declared_reduction_p (const struct loop_judge *j,
                      const struct gx_symbol *symbol)
{
  const struct gx_item *items = j->p->items;
  for (gx_id up = j->loop; up != j->p->split->region; up = items[up].parent)
    if (gx_find_clause (&items[up], "reduction", symbol))
      return true;
  return false;
}

/* Choose a treatment for S, and return null; or return why there is none.  */

static const char *
treat_scalar (struct loop_judge *j, const struct gx_scalar *s)
{
  struct gx_split_planner *p = j->p;
  struct gx_band *band = &j->verdict->band;
  const struct gx_symbol *symbol = s->symbol;
  const char *name = gx_quote_access (p->arena, p->uses->region, s->access);
  bool live = gx_live_after_p (p, symbol, j->loop, j->end);
  if (shareable_p (j, s) && (live || s->exposed != GX_NONE))
    {
      j->verdict->shares = true;
      return NULL;
    }
  if (s->use == GX_SCALAR_ESCAPES)
    return gx_format (
        p->arena, "the address of %s is taken, and it is not private", name);
  if (j->calls && !symbol->automatic && !symbol->reference
      && !declared_reduction_p (j, symbol))
    return gx_format (p->arena, "%s is written, and a callee may use it",
                      name);
  if (s->use == GX_SCALAR_WRITTEN_FIRST)
    {
      if (live && (!s->certain || p->items[s->write].pointer))
        return gx_format (p->arena,
                          "%s may be used after the loop, and is not private",
                          name);
      GX_PUSH (p->arena, band->privates, symbol);
      if (live)
        GX_PUSH (p->arena, band->lasts, symbol);
      return NULL;
    }
  bool seen = s->use == GX_SCALAR_REDUCTION && symbol->arithmetic;
  if (!seen && !declared_reduction_p (j, symbol))
    return gx_format (
        p->arena, "%s carries a value from one iteration to the next", name);
  if (!p->split->aligned_p (p->split->data, symbol))
    return gx_format (
        p->arena, "%s may not be aligned as a reduction needs it to be", name);
  GX_PUSH (
      p->arena, band->reductions,
      ((struct gx_band_reduction){ symbol, seen ? s->code : GX_CODE_OTHER }));
  return NULL;
}

/* Whether the witness W contradicts "independent".  One that needs sizes to be
   large does not: the user may know that j < 37 in a[i * 37 + j].  */

static bool
compelling_p (const struct gx_iteration_pair *w)
{
  bool near = llabs (w->write.at[0].value - w->other.at[0].value) <= 2;
  for (gx_id i = 1; i < w->write.count && i < w->other.count; i++)
    near &= w->write.at[i].value == w->other.at[i].value;
  return near || !w->given.count;
}

/* Whether CONFLICT keeps the loop serial.  Scalars are judged apart.  */

static bool
decisive_p (const struct loop_judge *j, const struct gx_conflict *conflict)
{
  const struct gx_item *items = j->p->items;
  switch (conflict->kind)
    {
    case GX_CONFLICT_SCALAR:
      return false;
    case GX_CONFLICT_JUMP:
    case GX_CONFLICT_FORM:
      return true;
    default:
      return (!j->declared && !conflict->rows)
             || (conflict->witness && compelling_p (conflict->witness)
                 && !(in_atomic_p (items, conflict->write)
                      && in_atomic_p (items, conflict->other)));
    }
}

/* Return why the overlaps of FOUND cannot be tested, or null.  */

static const char *
untestable_overlap (const struct loop_judge *j, const struct gx_carried *found)
{
  const struct gx_host_region *region = j->p->uses->region;
  struct gx_arena *arena = j->p->arena;
  for (gx_id i = 0; i < found->overlaps.count; i++)
    {
      const struct gx_footprint *a
          = &found->footprints.at[found->overlaps.at[i].written];
      const struct gx_footprint *b
          = &found->footprints.at[found->overlaps.at[i].other];
      if (!a->bounded || !b->bounded)
        return gx_format (arena, "%s may be the same memory as %s",
                          gx_quote_access (arena, region, a->accesses.at[0]),
                          gx_quote_access (arena, region, b->accesses.at[0]));
    }
  return NULL;
}

/* Return why the loop STATEMENT must be serial, or null.  */

static const char *
find_obstacle (struct loop_judge *j,
               const struct gx_split_statement *statement)
{
  struct gx_split_planner *p = j->p;
  const struct gx_iterations *it = &p->items[j->loop].loop;
  struct gx_carried *found = GX_NEW (p->arena, struct gx_carried, 1);
  *found = gx_test_loop (p->arena, p->uses, j->loop);
  const struct gx_conflict *worst = NULL;
  for (gx_id i = 0; i < found->conflicts.count; i++)
    if (decisive_p (j, &found->conflicts.at[i])
        && (!worst || (!worst->witness && found->conflicts.at[i].witness)))
      worst = &found->conflicts.at[i];
  if (worst)
    return gx_describe_conflict (p->arena, p->uses->region, worst);
  if (!it->directed && statement->first_item == j->loop)
    return "its index gets no value just before it";
  if (j->verdict->levels > 2)
    return "it calls a routine that takes the gangs";

  const char *obstacle = NULL;
  for (gx_id i = 0; i < found->scalars.count && !obstacle; i++)
    obstacle = treat_scalar (j, &found->scalars.at[i]);
  if (obstacle || j->declared
      || (!found->overlaps.count && !gx_tests_rows_p (found)))
    return obstacle;
  j->verdict->band.test = found;
  return untestable_overlap (j, found);
}

void
gx_judge_split_loop (struct gx_split_planner *p, gx_id statement)
{
  const struct gx_split_statement *s = &p->statements[statement];
  struct gx_loop_verdict *verdict = &p->verdicts[statement];
  gx_id directive = gx_directive_of (p->items, s->loop);
  const struct gx_item *clauses
      = &p->items[directive == GX_NONE ? s->loop : directive];
  struct loop_judge j = { p,
                          verdict,
                          s->loop,
                          p->items[s->loop].end,
                          gx_find_clause (clauses, "independent", NULL),
                          false };
  for (gx_id id = j.loop; id < j.end; id++)
    {
      j.calls |= p->items[id].kind == GX_ITEM_CALL && !p->items[id].pure;
      if (p->items[id].levels > verdict->levels)
        verdict->levels = p->items[id].levels;
    }
  verdict->shape = gx_loop_shape (p->uses, s->loop);
  verdict->obstacle = gx_find_clause (clauses, "seq", NULL)
                          ? "its directive says 'seq'"
                          : find_obstacle (&j, s);
  if (verdict->obstacle)
    return;
  verdict->contiguity = gx_contiguity (p->uses, s->loop);
  verdict->band.final_index
      = directive == GX_NONE
        && gx_live_after_p (p, p->items[s->loop].loop.index, s->first_item,
                            j.end);
}
