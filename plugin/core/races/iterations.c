/* Find the races between the iterations of one loop.

   Each variable that the loop writes is taken in turn, and each of its writes
   is compared with each of its accesses.  A pair races if the units of one of
   the loop's levels share the object, nothing orders the two, and there is a
   witness.  The first such pair is kept, with the cure that fits what the loop
   does with the variable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

struct shared_loop
{
  struct gx_race_finder *f;
  struct gx_tester t;
  gx_id id, directive;
  gx_id creators[GX_N_RACE_LEVELS]; /* GX_NONE if the level has one unit.  */
  bool chunked; /* Neighbouring iterations may be sure to go to one unit.  */
};

/* Whether the write ID gives the index of a loop its values.  */

static bool
loop_head_p (const struct gx_item *items, gx_id id)
{
  return items[id].expr->symbol
         && items[id].expr->symbol == items[items[id].parent].loop.index;
}

/* Whether some subscript of A is the index of L, and B has that there too.  */

static bool
own_elements_p (const struct shared_loop *l, const struct gx_expr *a,
                const struct gx_expr *b)
{
  for (; a->n_operands && a->kind == b->kind && a->n_operands == b->n_operands;
       a = a->operands[0], b = b->operands[0])
    for (int i = 1; a->kind == GX_EXPR_ELEMENT && i < a->n_operands; i++)
      {
        const struct gx_expr *subscript = a->operands[i];
        while (subscript->kind == GX_EXPR_CONVERT && !subscript->name)
          subscript = subscript->operands[0];
        if (subscript->symbol == l->f->items[l->id].loop.index
            && gx_same_expr_p (a->operands[i], b->operands[i]))
          return true;
      }
  return false;
}

/* Whether GCC loses what the workers or lanes of the OpenACC loop L gather in
   the scalar VARIABLE, of which OWNER has a copy.  Each has it in a register.
 */

static bool
lost_sum_p (const struct shared_loop *l, const struct gx_symbol *variable,
            gx_id owner)
{
  const struct gx_race_finder *f = l->f;
  gx_id end = f->items[l->id].end;
  enum gx_scalar_use use
      = gx_scalar_in (f->uses, variable, l->id + 1, end).use;
  return variable->aliases == GX_ALIASES_NONE
         && (use == GX_SCALAR_REDUCTION || use == GX_SCALAR_READ_WRITE)
         && (gx_read_after_p (f->uses, variable, l->id, end)
             || gx_find_clause (&f->items[owner], "reduction", variable));
}

/* Whether a loop with a directive, within L, fills the array of WRITE.  */

static bool
filled_together_p (const struct shared_loop *l, gx_id write)
{
  struct gx_race_finder *f = l->f;
  gx_id inner = GX_NONE;
  for (gx_id id = f->items[write].parent; id > l->id; id = f->items[id].parent)
    if (f->items[id].loop.directed
        && gx_directive_of (f->items, id) != l->directive
        && gx_loop_levels (f, id) && inner == GX_NONE)
      inner = id;
  return inner != GX_NONE && gx_address_varies_p (f, write, inner);
}

/* Whether the units of LEVEL share the object that WRITE stores to, of which
   OWNER has a copy.  The checks at the link have the arrays that are private
   to a gang or a thread and that its lanes all store to, at one address.  */

static bool
shared_at_p (const struct shared_loop *l, gx_id write, gx_id owner,
             enum gx_race_level level)
{
  struct gx_race_finder *f = l->f;
  const struct gx_symbol *scalar = f->items[write].expr->symbol;
  if (l->creators[level] == GX_NONE || owner >= l->creators[level]
      || (scalar && gx_construct_p (&f->items[f->region], "acc kernels")))
    return false;
  bool openacc_p = gx_openacc_p (&f->items[l->directive]);
  if (owner == GX_NONE || (!openacc_p && level != GX_RACE_LANES))
    return level != GX_RACE_GANGS || owner == GX_NONE;
  return scalar ? openacc_p && lost_sum_p (l, scalar, owner)
                : gx_address_varies_p (f, write, l->id)
                      || (openacc_p && filled_together_p (l, write));
}

/* Whether the writes in GROUP may store different values to the object of
   WRITE.  */

static bool
values_differ_p (struct shared_loop *l, struct gx_access_group group,
                 gx_id write)
{
  struct gx_race_finder *f = l->f;
  struct gx_reference object
      = gx_split_reference (&l->t, f->items[write].expr, write);
  for (gx_id i = 0; i < group.count && f->budget-- > 0; i++)
    {
      gx_id id = group.at[i];
      if (f->items[id].kind == GX_ITEM_READ)
        continue;
      struct gx_reference r
          = gx_split_reference (&l->t, f->items[id].expr, id);
      if (gx_same_base_p (&object, &r) && gx_common_path (&object, &r) >= 0
          && (gx_accumulates_p (&f->items[id]) || loop_head_p (f->items, id)
              || gx_value_varies_p (f, id, l->id)))
        return true;
    }
  return false;
}

/* Whether the function of L accesses VARIABLE outside that loop.  */

static bool
used_elsewhere_p (const struct shared_loop *l,
                  const struct gx_symbol *variable)
{
  const struct gx_item *items = l->f->items;
  for (gx_id id = 0; id < items[0].end; id++)
    if (items[id].expr && gx_root_symbol (items[id].expr) == variable
        && !gx_holds_p (items, l->id, id))
      return true;
  return false;
}

/* Whether the only write in GROUP is the item WRITE, and each iteration of the
   innermost loop of L's directive adds to that integer.  */

static bool
counter_p (const struct shared_loop *l, struct gx_access_group group,
           gx_id write)
{
  const struct gx_item *items = l->f->items, *item = &items[write];
  for (gx_id i = 0; i < group.count; i++)
    if (group.at[i] != write && items[group.at[i]].kind != GX_ITEM_READ)
      return false;
  return item->kind == GX_ITEM_UPDATE && item->code == GX_CODE_PLUS
         && group.variable->bits && gx_certain_p (&l->t, write)
         && items[item->parent].kind == GX_ITEM_LOOP
         && gx_directive_of (items, item->parent) == l->directive;
}

/* Set the cure of RACE, which is among the accesses GROUP of L.  */

static void
choose_cure (const struct shared_loop *l, struct gx_access_group group,
             struct gx_race *race)
{
  struct gx_race_finder *f = l->f;
  const struct gx_item *write = &f->items[race->write];
  const struct gx_symbol *variable = group.variable;
  gx_id end = f->items[l->id].end;
  bool updates = true, reads = false, stationary = true;
  bool filled_first = true; /* Each store is sure, and before all reads.  */
  for (gx_id i = 0; i < group.count; i++)
    {
      gx_id id = group.at[i];
      enum gx_item_kind kind = f->items[id].kind;
      updates &= kind == GX_ITEM_UPDATE;
      reads |= kind != GX_ITEM_WRITE;
      stationary
          &= kind == GX_ITEM_READ || !gx_address_varies_p (f, id, l->id);
      filled_first
          &= kind != GX_ITEM_WRITE || (!reads && gx_certain_p (&l->t, id));
    }

  if (write->expr->symbol && variable->scalar)
    {
      enum gx_scalar_use use
          = gx_scalar_in (f->uses, variable, l->id + 1, end).use;
      race->cure
          = use == GX_SCALAR_REDUCTION ? GX_CURE_REDUCTION
            : use == GX_SCALAR_READ_WRITE
                ? (counter_p (l, group, race->write) ? GX_CURE_COUNTER
                                                     : GX_CURE_SOME_REDUCTION)
            : use == GX_SCALAR_WRITTEN_FIRST && reads ? GX_CURE_PRIVATE
                                                      : GX_CURE_ORDER;
      race->cure_is_safe
          = use == GX_SCALAR_REDUCTION
            || (variable->aliases == GX_ALIASES_NONE
                && !gx_read_after_p (f->uses, variable, l->id, end));
    }
  else if (stationary && reads && f->items[group.at[0]].kind == GX_ITEM_WRITE
           && !variable->scalar)
    {
      race->cure = GX_CURE_PRIVATE;
      race->cure_is_safe = filled_first
                           && (f->uses->owner[race->write] != GX_NONE
                               || variable->aliases == GX_ALIASES_NONE)
                           && !used_elsewhere_p (l, variable);
    }
  else if (f->items[l->id].parent != l->directive
           && gx_find_clause (&f->items[l->directive], "collapse", NULL))
    {
      race->cure = GX_CURE_COLLAPSE;
      race->cure_is_safe = stationary;
    }
  else if (updates)
    race->cure = GX_CURE_ATOMIC;
}

/* Whether the pair in RACE can race, for all that its conditions and values
   say.  DIFFER_P is values_differ_p of its write.  Set CONDITIONAL.  */

static bool
plausible_p (struct shared_loop *l, struct gx_race *race, bool differ_p)
{
  struct gx_race_finder *f = l->f;
  const struct gx_item *write = &f->items[race->write];
  const struct gx_item *other = &f->items[race->other];
  if (own_elements_p (l, write->expr, other->expr))
    return false;
  bool fixed_p = gx_same_expr_p (write->expr, other->expr)
                 && gx_fixed_place_p (&l->t, write->expr);
  if (l->chunked && !fixed_p)
    return false;

  /* If all store the same, only a read before the store can tell.  */
  if (!differ_p
      && (other->kind != GX_ITEM_READ
          || (race->other > race->write
              && !gx_address_varies_p (f, race->write, l->id))))
    return false;
  bool other_p = gx_certain_p (&l->t, race->other);
  if (other_p && gx_certain_p (&l->t, race->write))
    return true;

  /* If every iteration reads the object, any write that is made races.  */
  race->conditional = !other_p;
  return fixed_p && differ_p
         && (other_p ? other->kind == GX_ITEM_READ
                     : race->write == race->other && gx_accumulates_p (write));
}

/* Complete RACE, which has its accesses, if they race in L.  Return whether
   they do.  OWNER has a copy of the object, and ORDERING is that of the write.
 */

static bool
complete_race (struct shared_loop *l, struct gx_race *race, gx_id owner,
               enum gx_ordering ordering)
{
  struct gx_race_finder *f = l->f;
  if (gx_copy_owner (f, race->other) != owner
      || (ordering != GX_UNORDERED && !gx_certain_p (&l->t, race->write)))
    return false;
  enum gx_ordering other = gx_ordering_of (f, race->other, l->id);
  race->level = GX_N_RACE_LEVELS;
  race->maybe_serial = true;
  for (enum gx_race_level level = 0;
       level < GX_N_RACE_LEVELS && race->maybe_serial; level++)
    if (shared_at_p (l, race->write, owner, level)
        && gx_unordered_p (ordering, other, level))
      {
        race->level = level;
        race->maybe_serial
            = gx_count_units (f, l->creators[level], level) == GX_SOME_UNITS;
      }
  if (race->level == GX_N_RACE_LEVELS)
    return false;

  /* Simd lanes run in step, so only a later iteration's earlier read is off.
   */
  bool in_step_p = race->level == GX_RACE_LANES
                   && !gx_openacc_p (&f->items[l->directive]);
  if (in_step_p
      && (race->other > race->write
          || f->items[race->other].kind == GX_ITEM_WRITE))
    return false;
  race->creator = l->creators[race->level];
  race->locked = ordering == GX_ORDERED_IN_TEAM;
  race->witness
      = gx_race_witness (f, &l->t, race->write, race->other,
                         (struct gx_meeting){ l->id, l->id, in_step_p });
  return race->witness;
}

/* Add the first race among the accesses GROUP of L, if there is one.  One that
   is conditional gives way to any other.  */

static void
race_group (struct shared_loop *l, struct gx_access_group group)
{
  struct gx_race_finder *f = l->f;
  struct gx_race found = { .witness = NULL };
  for (gx_id w = 0; w < group.count && f->budget > 0; w++)
    {
      gx_id write = group.at[w];
      if (f->items[write].kind == GX_ITEM_READ)
        continue;

      /* In Fortran the index of any loop is private.  */
      if (f->uses->region->fortran && loop_head_p (f->items, write))
        return;
      gx_id owner = gx_copy_owner (f, write);
      if (owner >= l->directive || (found.witness && !found.conditional))
        continue;
      bool differ = values_differ_p (l, group, write);
      for (gx_id k = 0; k < group.count && f->budget-- > 0; k++)
        {
          struct gx_race race = { .kind = GX_RACE_ITERATIONS,
                                  .write = write,
                                  .other = group.at[k],
                                  .loop = l->id,
                                  .variable = group.variable };
          if ((k >= w || f->items[race.other].kind == GX_ITEM_READ)
              && plausible_p (l, &race, differ)
              && (!found.witness || (found.conditional && !race.conditional))
              && complete_race (l, &race, owner,
                                gx_ordering_of (f, write, l->id)))
            found = race;
        }
    }
  if (found.witness)
    {
      choose_cure (l, group, &found);
      GX_PUSH (f->arena, f->races, found);
    }
}

/* Look at the clauses of the directives of L.  Return false if they order its
   iterations.  */

static bool
read_schedule (struct shared_loop *l)
{
  static const char *const names[] = { "schedule", "dist_schedule", "tile" };
  const struct gx_race_finder *f = l->f;
  for (gx_id id = l->directive;; id = f->items[id].parent)
    {
      if (gx_find_clause (&f->items[id], "ordered", NULL))
        return false;
      for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        {
          const struct gx_clause *clause
              = gx_find_clause (&f->items[id], names[i], NULL);
          int64_t chunk = 0;
          if (!clause || !clause->operand)
            continue;
          gx_known_constant_p (f->uses, clause->operand, id, &chunk);
          int64_t trips = gx_loop_shape (f->uses, l->id).trips;
          if (trips >= 0 && trips <= chunk)
            return false;
          l->chunked |= chunk != 1;
        }
      if (!f->items[id].combined)
        return true;
    }
}

void
gx_race_iterations (struct gx_race_finder *f, gx_id loop)
{
  struct shared_loop l
      = { .f = f, .id = loop, .directive = gx_directive_of (f->items, loop) };
  unsigned levels = gx_loop_levels (f, loop);
  bool shared = false;
  for (enum gx_race_level level = 0; level < GX_N_RACE_LEVELS; level++)
    {
      gx_id creator
          = levels >> level & 1 ? gx_creator_of (f, loop, level) : GX_NONE;
      l.creators[level]
          = creator != GX_NONE
                    && gx_count_units (f, creator, level) != GX_ONE_UNIT
                ? creator
                : GX_NONE;
      shared |= l.creators[level] != GX_NONE;
    }
  if (!shared || !f->items[loop].loop.index || !read_schedule (&l))
    return;
  gx_start_race_tester (f, &l.t, loop);
  gx_access_groups groups = gx_group_accesses (f, loop);
  for (gx_id i = 0; i < groups.count; i++)
    race_group (&l, groups.at[i]);
  gx_arena_release (&l.t.arena);
}
