/* Find the races among the units that a construct starts, other than those
   within one loop.

   Code in no loop of the units' level is run by all of them.  If it changes
   what it has read, it is done once for each unit, or races.  If it only
   stores, the time of all units but one is lost.

   Nothing makes teams or gangs wait for each other at the end of a loop, nor
   threads after "nowait".  Iterations with the same number are taken to go to
   one unit, as GCC has them if the loops are alike.  So a witness has two
   numbers that differ, or one access that every unit makes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

#include <string.h>

struct unit_search
{
  struct gx_race_finder *f;
  struct gx_tester t; /* On CREATOR.  */
  gx_id creator;
  enum gx_race_level level;
};

/* What the search keeps of an access.  */
struct unit_access
{
  gx_id id;
  gx_id loop; /* The outermost that is shared at the level; or GX_NONE.  */
};

/* Return the outermost loop around ID whose iterations the units of S share,
   or GX_NONE.  */

static gx_id
shared_loop_around (const struct unit_search *s, gx_id id)
{
  const struct gx_item *items = s->f->items;
  gx_id found = GX_NONE;
  for (; id > s->creator; id = items[id].parent)
    if (items[id].kind == GX_ITEM_LOOP
        && gx_loop_levels (s->f, id) >> s->level & 1)
      found = id;
  return found;
}

/* Return the outermost loop around ID, within the creator of S, that holds no
   directive of its level; or GX_NONE.  */

static gx_id
whole_loop_around (const struct unit_search *s, gx_id id)
{
  const struct gx_race_finder *f = s->f;
  gx_id found = GX_NONE;
  for (; id > s->creator; id = f->items[id].parent)
    if (f->items[id].kind == GX_ITEM_LOOP)
      {
        for (gx_id inner = id; inner < f->items[id].end; inner++)
          if (f->levels[inner - f->region] >> s->level & 1)
            return found;
        found = id;
      }
  return found;
}

static struct gx_race
new_race (const struct unit_search *s, enum gx_race_kind kind, gx_id write,
          gx_id other)
{
  return (struct gx_race){
    .kind = kind,
    .level = s->level,
    .write = write,
    .other = other,
    .creator = s->creator,
    .maybe_serial
    = gx_count_units (s->f, s->creator, s->level) == GX_SOME_UNITS,
    .variable = gx_root_symbol (s->f->items[write].expr)
  };
}

/* Add RACE, of an access that all units make, if it has a witness.  Return
   whether it has.  */

static bool
add_redundant (struct unit_search *s, struct gx_race race)
{
  struct gx_race_finder *f = s->f;
  enum gx_ordering ordering = gx_ordering_of (f, race.write, s->creator);
  if (ordering == GX_ORDERED_ATOMIC
      || !gx_unordered_p (ordering, ordering, s->level))
    return false;
  race.loop = whole_loop_around (s, race.write);
  race.locked = ordering == GX_ORDERED_IN_TEAM;
  race.witness
      = gx_race_witness (f, &s->t, race.write, race.other,
                         (struct gx_meeting){ GX_NONE, GX_NONE, false });
  if (!race.witness)
    return false;
  if (race.loop != GX_NONE)
    {
      /* A loop has one finding, and the graver of two.  */
      for (gx_id i = 0; i < f->races.count; i++)
        if (f->races.at[i].loop == race.loop)
          {
            if (f->races.at[i].kind == GX_RACE_WASTED
                && race.kind != GX_RACE_WASTED)
              {
                race.cure_is_safe = f->races.at[i].cure_is_safe;
                f->races.at[i] = race;
              }
            return true;
          }
      race.cure_is_safe
          = !gx_test_loop (&f->scratch, f->uses, race.loop).conflicts.count;
    }
  GX_PUSH (f->arena, f->races, race);
  return true;
}

/* Whether the units of S have no barrier between the accesses A and B, of
   which A is the earlier.  Threads have one unless A's loop says "nowait".  */

static bool
no_barrier_p (const struct unit_search *s, struct unit_access a,
              struct unit_access b)
{
  struct gx_race_finder *f = s->f;
  gx_id first = a.loop != GX_NONE ? f->items[a.loop].end : a.id;
  gx_id end = b.loop != GX_NONE ? b.loop : b.id;
  if (s->level == GX_RACE_WORKERS)
    {
      gx_id directive
          = a.loop != GX_NONE ? gx_directive_of (f->items, a.loop) : GX_NONE;
      if (directive != GX_NONE && f->items[directive].combined)
        directive = f->items[directive].parent;
      if (directive == GX_NONE
          || !gx_find_clause (&f->items[directive], "nowait", NULL))
        return false;
    }
  f->budget -= (end - first) / 64;
  for (gx_id id = first; id < end; id++)
    if (gx_may_synchronize_p (&f->items[id])
        || (s->level == GX_RACE_WORKERS
            && f->items[id].kind == GX_ITEM_CONSTRUCT
            && !gx_holds_p (f->items, id, b.id)))
      return false;
  return true;
}

/* Add the race of WRITE, which is in a shared loop, and OTHER, which is not in
   that one, if they have one.  Return whether they have.  */

static bool
add_loop_pair (struct unit_search *s, struct unit_access write,
               struct unit_access other)
{
  struct gx_race_finder *f = s->f;
  bool first_p = write.id < other.id;
  if (!no_barrier_p (s, first_p ? write : other, first_p ? other : write)
      || !gx_unordered_p (
          gx_ordering_of (f, write.id, write.loop),
          gx_ordering_of (f, other.id,
                          other.loop != GX_NONE ? other.loop : s->creator),
          s->level))
    return false;

  /* The loops around both stand still.  */
  gx_id around = write.loop;
  while (!gx_holds_p (f->items, around, other.id))
    around = f->items[around].parent;
  struct gx_tester t;
  gx_start_race_tester (f, &t, around);
  struct gx_race race = new_race (s, GX_RACE_LOOPS, write.id, other.id);
  race.loop = write.loop;
  race.witness
      = gx_race_witness (f, &t, write.id, other.id,
                         (struct gx_meeting){ write.loop, other.loop, false });
  gx_arena_release (&t.arena);
  if (race.witness)
    GX_PUSH (f->arena, f->races, race);
  return race.witness;
}

/* Whether the update ID adds to a reduction of the teams of S, in a loop that
   each runs whole.  A user who gives their number, or asks for it, may mean
   to count them.  */

static bool
repeated_sum_p (const struct unit_search *s, gx_id id)
{
  struct gx_race_finder *f = s->f;
  const struct gx_item *creator = &f->items[s->creator];
  const struct gx_symbol *variable = f->items[id].expr->symbol;
  if (!variable || !gx_accumulates_p (&f->items[id])
      || !gx_construct_p (creator, "omp teams")
      || !gx_find_clause (creator, "reduction", variable)
      || gx_find_clause (creator, "num_teams", NULL)
      || shared_loop_around (s, id) != GX_NONE)
    return false;
  for (gx_id call = s->creator; call < creator->end; call++)
    if (f->items[call].kind == GX_ITEM_CALL && f->items[call].name
        && strstr (f->items[call].name, "omp_get_num_teams"))
      return false;
  gx_id loop = whole_loop_around (s, id);
  return loop != GX_NONE && gx_value_varies_p (f, id, loop);
}

/* Add the first race among the accesses GROUP of S, if there is one.  */

static void
race_units_on (struct unit_search *s, struct gx_access_group group)
{
  struct gx_race_finder *f = s->f;
  GX_VEC (struct unit_access) all = { 0 };
  bool one_loop_p = true;
  for (gx_id i = 0; i < group.count; i++)
    {
      gx_id id = group.at[i], owner = gx_copy_owner (f, id);
      if (!gx_certain_p (&s->t, id))
        continue;
      if (repeated_sum_p (s, id)
          && add_redundant (s, new_race (s, GX_RACE_REDUNDANT, id, id)))
        return;
      if (s->level == GX_RACE_GANGS ? owner != GX_NONE : owner >= s->creator)
        continue;
      struct unit_access access = { id, shared_loop_around (s, id) };
      GX_PUSH (&f->scratch, all, access);
      one_loop_p &= access.loop != GX_NONE && access.loop == all.at[0].loop;
    }

  gx_id stored = GX_NONE;
  for (gx_id w = 0; w < all.count && !one_loop_p; w++)
    {
      struct unit_access write = all.at[w];
      const struct gx_item *item = &f->items[write.id];
      for (gx_id k = 0;
           item->kind != GX_ITEM_READ && k < all.count && f->budget-- > 0; k++)
        {
          struct unit_access other = all.at[k];
          if (write.loop != GX_NONE
                  ? other.loop != write.loop && add_loop_pair (s, write, other)
                  : other.loop == GX_NONE
                        && (k == w ? gx_accumulates_p (item)
                                   : k < w
                                         && f->items[other.id].kind
                                                == GX_ITEM_READ)
                        && add_redundant (s, new_race (s, GX_RACE_REDUNDANT,
                                                       write.id, other.id)))
            return;
        }
      if (item->kind == GX_ITEM_WRITE && write.loop == GX_NONE
          && stored == GX_NONE)
        {
          gx_id loop = whole_loop_around (s, write.id);
          if (loop != GX_NONE && gx_address_varies_p (f, write.id, loop))
            stored = write.id;
        }
    }
  if (stored != GX_NONE)
    add_redundant (s, new_race (s, GX_RACE_WASTED, stored, stored));
}

void
gx_race_units (struct gx_race_finder *f, gx_id creator,
               enum gx_race_level level)
{
  /* Most constructs hold one loop, which they share out.  */
  const struct gx_item *only = &f->items[creator + 1];
  if (f->items[creator].end == creator + 1
      || (only->end == f->items[creator].end
          && f->levels[creator + 1 - f->region] >> level & 1)
      || gx_count_units (f, creator, level) == GX_ONE_UNIT)
    return;
  struct unit_search s = { .f = f, .creator = creator, .level = level };
  gx_start_race_tester (f, &s.t, creator);
  gx_access_groups groups = gx_group_accesses (f, creator);
  for (gx_id i = 0; i < groups.count && f->budget > 0; i++)
    race_units_on (&s, groups.at[i]);
  gx_arena_release (&s.t.arena);
}
