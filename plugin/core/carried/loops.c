/* Decide whether a loop carries a dependence.

   1. Look at its form: whether it is counted, jumps out, or calls.
   2. Classify the scalars that it writes.
   3. Group its other accesses by their bases, leaving out repetitions.
   4. Compare each write with each access.  Those with one base go to pairs.c.
      For two bases that may overlap, note what a run-time test must compare.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/tester.h"

/* The accesses that have one base.  */
struct object
{
  GX_VEC (struct gx_reference) references;
  bool invariant; /* The base stays where it is.  */
  bool written;
  gx_id footprint; /* In the result, or GX_NONE.  */
};

struct judge
{
  struct gx_tester t;
  struct gx_arena *arena; /* Of the result.  */
  struct gx_carried result;
  GX_VEC (struct object) objects;
  bool *listed; /* By item, from the loop's on: it is in a footprint.  */
};

static void
add_conflict (struct judge *j, struct gx_conflict conflict)
{
  GX_PUSH (j->arena, j->result.conflicts, conflict);
}

/* Add a conflict of KIND at the item ID, unless that is GX_NONE.  */

static void
add_obstacle (struct judge *j, enum gx_conflict_kind kind, gx_id id)
{
  if (id != GX_NONE)
    add_conflict (j, (struct gx_conflict){ kind, GX_NONE, id, NULL, NULL });
}

static bool
writes_p (const struct gx_tester *t, const struct gx_reference *r)
{
  return t->items[r->item].kind != GX_ITEM_READ;
}

static void
judge_scalars (struct judge *j)
{
  struct gx_tester *t = &j->t;
  gx_id directive = gx_directive_of (t->items, t->loop);
  gx_scalar_vec all
      = gx_scalars_in (&t->arena, t->uses, t->loop + 1, t->items[t->loop].end);
  for (gx_id i = 0; i < all.count; i++)
    {
      struct gx_scalar s = all.at[i];
      struct gx_reference write
          = gx_split_reference (t, t->items[s.access].expr, s.access);
      if (s.write == GX_NONE || s.symbol == t->items[t->loop].loop.index
          || write.copy || t->uses->owner[s.access] == t->loop)
        continue;
      GX_PUSH (j->arena, j->result.scalars, s);
      if (s.use == GX_SCALAR_WRITTEN_FIRST || s.use == GX_SCALAR_REDUCTION
          || (directive != GX_NONE
              && gx_find_clause (&t->items[directive], "reduction", s.symbol)))
        continue;
      struct gx_conflict conflict
          = { GX_CONFLICT_SCALAR, s.write,
              s.exposed != GX_NONE ? s.exposed : s.write, NULL, NULL };
      struct gx_reference read = write;
      write.item = conflict.write;
      read.item = conflict.other;
      if (s.use == GX_SCALAR_ESCAPES
          || gx_pair_conflicts_p (t, j->arena, &write, &read,
                                  &conflict.witness))
        add_conflict (j, conflict);
    }
}

/* Whether the access R adds nothing to the earlier one OLD.  */

static bool
repeats_p (const struct gx_tester *t, const struct gx_reference *old,
           const struct gx_reference *r)
{
  const struct gx_item *x = &t->items[old->item], *y = &t->items[r->item];
  return x->parent == y->parent && x->kind == y->kind && t->jump == GX_NONE
         && x->type_class == y->type_class && old->leaf == r->leaf
         && gx_same_expr_p (x->expr, y->expr)
         && (x->expr->symbol
             || !gx_changes_between_p (t->uses, x->expr, old->item, r->item));
}

static void
add_reference (struct judge *j, struct gx_reference r)
{
  struct gx_tester *t = &j->t;
  gx_id i = 0;
  while (i < j->objects.count
         && !gx_same_base_p (j->objects.at[i].references.at, &r))
    i++;
  if (i == j->objects.count)
    {
      const struct gx_expr *base
          = r.length ? r.path[0]->operands[0] : t->items[r.item].expr;
      struct object object
          = { .invariant = r.variable ? gx_fixed_place_p (t, base)
                                      : r.pointer && gx_invariant_p (t, base),
              .footprint = GX_NONE };
      GX_PUSH (&t->arena, j->objects, object);
    }
  struct object *object = &j->objects.at[i];
  t->budget -= i + object->references.count;
  for (gx_id k = 0; k < object->references.count; k++)
    if (repeats_p (t, &object->references.at[k], &r))
      return;
  object->written |= writes_p (t, &r);
  GX_PUSH (&t->arena, object->references, r);
}

static void
collect_objects (struct judge *j)
{
  struct gx_tester *t = &j->t;
  for (gx_id id = t->loop + 1; id < t->items[t->loop].end && t->budget > 0;
       id++)
    {
      const struct gx_item *item = &t->items[id];
      if (!item->expr || item->kind == GX_ITEM_ADDRESS
          || gx_local_scalar_p (item))
        continue;
      struct gx_reference r = gx_split_reference (t, item->expr, id);
      if (!r.copy)
        add_reference (j, r);
    }
}

/* Whether some access of the loop that starts from ROOT runs in each
   iteration, so that it is safe to follow ROOT before the loop.  */

static bool
always_followed_p (struct gx_tester *t, const struct gx_symbol *root)
{
  for (gx_id id = t->loop + 1; id < t->items[t->loop].end && t->budget-- > 0;
       id++)
    if (t->items[id].expr && !t->items[id].expr->symbol
        && gx_root_symbol (t->items[id].expr) == root && gx_certain_p (t, id))
      return true;
  return false;
}

/* Whether R is bounded, as for a gx_footprint.  */

static bool
bounded_p (struct gx_tester *t, const struct gx_reference *r)
{
  struct gx_problem p;
  gx_start_problem (&p, t);
  t->budget -= 20;
  bool bounded = gx_index_variable (&p, t->loop, 1) && r->length;
  p.loads = p.divisions = false;
  int depth = 0;
  for (gx_id up = t->items[r->item].parent; up >= t->loop;
       up = t->items[up].parent)
    if (t->items[up].kind == GX_ITEM_LOOP)
      bounded &= p.unknowns.at[gx_index_variable (&p, up, 1)].linear
                 && ++depth <= GX_MAX_FOOTPRINT_DEPTH;
  for (int i = 0; i < r->length; i++)
    {
      const struct gx_expr *part = r->path[i];
      bounded &= part->route != GX_ROUTE_OVERLAID
                 && (part->route != GX_ROUTE_OWNED
                     || gx_invariant_p (t, part->operands[0]));
      for (int k = 1; k < part->n_operands; k++)
        bounded &= gx_varying_degree (
                       &p, gx_value_of (&p, part->operands[k], r->item, 1))
                   < 2;
    }

  /* What a condition guards cannot be read before the loop.  */
  if (!gx_certain_p (t, r->item))
    {
      const struct gx_expr *expr = t->items[r->item].expr;
      bounded &= !p.divisions;
      if (t->uses->region->fortran || (r->pointer && !r->pointer->symbol))
        bounded &= always_followed_p (t, gx_root_symbol (expr));
      for (int v = 1; v < p.unknowns.count; v++)
        if (p.unknowns.at[v].expr && !p.unknowns.at[v].expr->symbol)
          bounded
              &= always_followed_p (t, gx_root_symbol (p.unknowns.at[v].expr));
    }
  gx_finish_problem (&p);
  return bounded;
}

/* Whether the subscripts X and Y move by one distance with INDEX, and nothing
   else in them moves or differs by a multiple of that.  Set *DISTANCE to it,
   unless it is 0.  */

static bool
same_stride_p (struct gx_problem *p, gx_poly x, gx_poly y, gx_poly index,
               gx_poly *distance)
{
  struct gx_algebra *a = &p->a;
  gx_poly x_rest, y_rest, unused;
  gx_poly stride = gx_divide_poly (a, x, index, &x_rest);
  gx_poly other = gx_divide_poly (a, y, index, &y_rest);
  if (!stride || !other || !gx_same_poly_p (stride, other))
    return false;
  if (!stride->count)
    return true;
  *distance = stride;
  x = gx_divide_poly (a, x_rest, stride, &unused);
  y = gx_divide_poly (a, y_rest, stride, &unused);
  return x && y && gx_same_poly_p (x, y) && !gx_varying_degree (p, x);
}

/* Whether R and WRITE are likely to stay in one row in each iteration: either
   the stride of the rows is known only at run time, or their length is and the
   stride is not small.  A WITNESS rules out the first.  */

static bool
same_row_p (struct gx_tester *t, const struct gx_reference *write,
            const struct gx_reference *r, bool witness)
{
  bool same = r->length == write->length
              && gx_common_path (write, r) == r->length && bounded_p (t, r);
  bool sized = false; /* An inner loop has no constant length.  */
  gx_poly distance = NULL;
  struct gx_problem p;
  gx_start_problem (&p, t);
  gx_poly index = gx_variable_poly (&p.a, gx_index_variable (&p, t->loop, 1));
  for (gx_id up = t->items[r->item].parent; same && up > t->loop;
       up = t->items[up].parent)
    if (t->items[up].kind == GX_ITEM_LOOP)
      {
        const struct gx_iterations *it = &t->items[up].loop;
        same = p.unknowns.at[gx_index_variable (&p, up, 1)].rectangular;
        sized
            |= same
               && !(gx_constant_of (&p.a, gx_value_of (&p, it->first,
                                                       gx_entry_of (t, up), 1))
                    && gx_constant_of (
                        &p.a, gx_value_of (&p, it->bound, up + 1, 1)));
      }
  for (int i = 0; same && i < r->length; i++)
    {
      const struct gx_expr *x = write->path[i], *y = r->path[i];
      same = x->kind == y->kind && x->n_operands == y->n_operands;
      for (int k = 1; same && k < x->n_operands; k++)
        {
          gx_poly left = gx_value_of (&p, x->operands[k], write->item, 1);
          same = same_stride_p (&p, left,
                                gx_value_of (&p, y->operands[k], r->item, 1),
                                index, &distance);
        }
    }
  mpz_srcptr constant = gx_constant_of (&p.a, distance);
  same = same && distance
         && (constant ? sized && mpz_cmpabs_ui (constant, GX_SAMPLE_SIZE) >= 0
                      : !witness);
  gx_finish_problem (&p);
  return same;
}

/* Return the rows of OBJECT, as for a gx_conflict; or null.  WITNESS says
   whether the conflict has one.  */

static const struct gx_footprint *
find_rows (struct judge *j, const struct object *object, bool witness)
{
  struct gx_tester *t = &j->t;
  const struct gx_reference *all = object->references.at, *write = all;
  while (!writes_p (t, write))
    write++;
  struct gx_footprint *rows = GX_NEW (j->arena, struct gx_footprint, 1);
  rows->bounded = true;
  for (gx_id k = 0; k < object->references.count; k++)
    {
      if (!writes_p (t, &all[k]) && gx_common_path (write, &all[k]) < 0)
        continue;
      if (t->budget <= 0 || !same_row_p (t, write, &all[k], witness))
        return NULL;
      GX_PUSH (j->arena, rows->accesses, all[k].item);
    }
  return rows;
}

/* Compare the accesses of OBJECT with each other.  */

static void
judge_object (struct judge *j, const struct object *object)
{
  struct gx_tester *t = &j->t;
  const struct gx_reference *all = object->references.at;
  struct gx_conflict found = { .write = GX_NONE };
  if (all->variable && all->variable->scalar && object->invariant)
    return;
  for (gx_id w = 0; w < object->references.count; w++)
    for (gx_id k = 0; writes_p (t, &all[w]) && k < object->references.count
                      && !found.witness && t->budget-- > 0;
         k++)
      {
        struct gx_conflict conflict
            = { object->invariant ? GX_CONFLICT_MEMORY : GX_CONFLICT_ALIAS,
                all[w].item, all[k].item, NULL, NULL };
        if ((k >= w || !writes_p (t, &all[k]))
            && (!object->invariant
                || gx_pair_conflicts_p (t, j->arena, &all[w], &all[k],
                                        &conflict.witness))
            && (found.write == GX_NONE || conflict.witness))
          found = conflict;
      }
  if (found.write == GX_NONE)
    return;
  if (object->invariant)
    found.rows = find_rows (j, object, found.witness);
  add_conflict (j, found);
}

/* Put the access R of OBJECT into the object's footprint.  */

static void
add_to_footprint (struct judge *j, struct object *object,
                  const struct gx_reference *r)
{
  if (object->footprint == GX_NONE)
    object->footprint = GX_PUSH (j->arena, j->result.footprints,
                                 (struct gx_footprint){ .bounded = true });
  struct gx_footprint *footprint = &j->result.footprints.at[object->footprint];
  if (j->listed[r->item - j->t.loop])
    return;
  j->listed[r->item - j->t.loop] = true;
  GX_PUSH (j->arena, footprint->accesses, r->item);
  footprint->bounded &= bounded_p (&j->t, r);
}

/* Compare the accesses of the object A, which is written, with those of B.  */

static void
judge_objects (struct judge *j, struct object *a, struct object *b)
{
  struct gx_tester *t = &j->t;
  bool overlap = false;
  for (gx_id i = 0; i < a->references.count; i++)
    for (gx_id k = 0; k < b->references.count && t->budget-- > 0; k++)
      {
        const struct gx_reference *x = &a->references.at[i];
        const struct gx_reference *y = &b->references.at[k];
        if ((!writes_p (t, x) && !writes_p (t, y)) || !gx_may_alias_p (t, x, y)
            || gx_beyond_scalar_p (t, x, y) || gx_beyond_scalar_p (t, y, x))
          continue;
        if (!a->invariant || !b->invariant)
          {
            bool first = writes_p (t, x);
            add_conflict (j, (struct gx_conflict){
                                 GX_CONFLICT_ALIAS, (first ? x : y)->item,
                                 (first ? y : x)->item, NULL, NULL });
            return;
          }
        add_to_footprint (j, a, x);
        add_to_footprint (j, b, y);
        overlap = true;
      }
  if (overlap)
    GX_PUSH (j->arena, j->result.overlaps,
             ((struct gx_overlap){ a->footprint, b->footprint }));
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

static bool
mentions_p (const struct gx_expr *expr, const struct gx_expr *part)
{
  bool found = gx_same_expr_p (expr, part);
  for (int i = 0; !found && i < expr->n_operands; i++)
    found = mentions_p (expr->operands[i], part);
  return found;
}

/* NOLINTEND(misc-no-recursion) */

/* A footprint cannot be bounded if it holds what a bound or an address is
   computed from: should it overlap another, that would change.  */

static void
exclude_inputs (struct judge *j)
{
  struct gx_tester *t = &j->t;
  for (gx_id f = 0; f < j->result.footprints.count; f++)
    {
      struct gx_footprint *footprint = &j->result.footprints.at[f];
      for (gx_id i = 0; i < footprint->accesses.count; i++)
        {
          const struct gx_item *item = &t->items[footprint->accesses.at[i]];
          footprint->bounded
              &= !item->pointer || !gx_invariant_p (t, item->expr);
          for (gx_id k = 0; k < t->loads.count && t->budget-- > 0; k++)
            footprint->bounded &= !mentions_p (t->loads.at[k], item->expr);
        }
    }
}

struct gx_carried
gx_test_loop (struct gx_arena *arena, const struct gx_uses *uses, gx_id loop)
{
  struct judge j = { .arena = arena };
  struct gx_tester *t = &j.t;
  gx_start_tester (t, uses, loop);
  bool counted = gx_counted_p (t);
  add_obstacle (&j, GX_CONFLICT_FORM, counted ? GX_NONE : loop);
  add_obstacle (&j, GX_CONFLICT_JUMP, t->exit);
  if (counted)
    {
      j.listed = GX_NEW (&t->arena, bool, t->items[loop].end - loop);
      judge_scalars (&j);
      collect_objects (&j);
    }
  struct object *objects = j.objects.at;
  for (gx_id i = 0; i < j.objects.count; i++)
    judge_object (&j, &objects[i]);
  add_obstacle (&j, GX_CONFLICT_CALL, t->call);
  for (gx_id i = 0; i < j.objects.count; i++)
    for (gx_id k = 0;
         objects[i].written && k < j.objects.count && t->budget-- > 0; k++)
      if (k > i || !objects[k].written)
        judge_objects (&j, &objects[i], &objects[k]);
  exclude_inputs (&j);
  add_obstacle (&j, GX_CONFLICT_SIZE, t->budget > 0 ? GX_NONE : loop);
  gx_arena_release (&t->arena);

  j.result.answer = j.result.conflicts.count || j.result.overlaps.count
                        ? GX_CARRIED_UNKNOWN
                        : GX_CARRIED_INDEPENDENT;
  for (gx_id i = 0; i < j.result.conflicts.count; i++)
    if (j.result.conflicts.at[i].witness)
      j.result.answer = GX_CARRIED_DEPENDENT;
  return j.result;
}

bool
gx_tests_rows_p (const struct gx_carried *found)
{
  for (gx_id i = 0; i < found->conflicts.count; i++)
    if (found->conflicts.at[i].rows)
      return true;
  return false;
}
