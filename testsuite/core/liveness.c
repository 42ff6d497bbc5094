/* Liveness and pressure on seeded random graphs, against the textbook's
   equations with a set for each block.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "core/flow.h"
#include "core/pressure.h"
#include "random/dice.h"

#include <string.h>

/* More values than one word has bits.  */
enum
{
  SEEDS = 2000,
  MOST_BLOCKS = 24,
  MOST_VALUES = 300
};

struct set
{
  bool has[MOST_VALUES];
};

struct trial
{
  struct dice dice;
  struct gx_function fn;
  struct gx_flow flow;
  struct gx_load weights[MOST_VALUES];
  struct set in[MOST_BLOCKS], out[MOST_BLOCKS];
};

static void
make_graph (struct trial *t)
{
  int count = 3 + roll (&t->dice, MOST_BLOCKS - 2);
  for (int block = 0; block < count; block++)
    gx_add_block (&t->fn);
  gx_add_edge (&t->fn, GX_ENTRY_BLOCK, 2);
  for (int block = 2; block < count; block++)
    {
      if (chance (&t->dice, 90))
        gx_add_edge (&t->fn, block,
                     block + 1 < count ? block + 1 : GX_EXIT_BLOCK);
      while (chance (&t->dice, 40))
        gx_add_edge (&t->fn, block, 1 + roll (&t->dice, count - 1));
    }
  t->flow = gx_make_flow (&t->fn.arena, &t->fn);
}

static gx_id
block_of (const struct trial *t, gx_id value)
{
  return t->fn.statements.at[t->fn.values.at[value].statement].block;
}

/* Try to use a value that is defined by now on every path to BLOCK.  */

static void
add_use (struct trial *t, gx_id block, gx_id statement)
{
  gx_id value
      = t->fn.values.count ? roll (&t->dice, t->fn.values.count) : GX_NONE;
  if (value != GX_NONE
      && gx_tree_contains_p (&t->flow.dominators, block_of (t, value), block))
    gx_add_use (&t->fn, (struct gx_use){ value, block, statement });
}

static void
add_statement (struct trial *t, gx_id block)
{
  gx_id statement = gx_add_statement (&t->fn, block, GX_NONE);
  for (int uses = roll (&t->dice, 5); uses > 0; uses--)
    add_use (t, block, statement);
  for (int results = roll (&t->dice, 3);
       results > 0 && t->fn.values.count < MOST_VALUES; results--)
    {
      gx_id value
          = gx_add_value (&t->fn, (struct gx_value){ .statement = statement });
      int size = chance (&t->dice, 80) ? 1 : 2;
      bool side = chance (&t->dice, 10);
      t->weights[value].of[side ? GX_SIDE_FILE : GX_MAIN_FILE] = size;
      t->weights[value].of[side ? GX_UNIFORM_BYTES : GX_VARYING_BYTES]
          = (int64_t) 4 * size;
    }
}

static void
make_function (struct trial *t)
{
  make_graph (t);
  int longest = 1 + roll (&t->dice, 24);
  GX_FOR_BLOCKS (block, &t->flow)
    {
      for (int count = roll (&t->dice, longest); count > 0; count--)
        add_statement (t, block);
      while (chance (&t->dice, 50))
        add_use (t, block, GX_NONE);
    }
}

static void
set_results (const struct trial *t, struct set *live, gx_id statement,
             bool state)
{
  for (gx_id value = 0; value < t->fn.values.count; value++)
    if (t->fn.values.at[value].statement == statement)
      live->has[value] = state;
}

static void
set_uses (const struct trial *t, struct set *live, gx_id block,
          gx_id statement)
{
  for (gx_id i = 0; i < t->fn.uses.count; i++)
    if (t->fn.uses.at[i].block == block
        && t->fn.uses.at[i].statement == statement)
      live->has[t->fn.uses.at[i].value] = true;
}

/* Return whether BLOCK's sets changed.  */

static bool
update_block (struct trial *t, gx_id block)
{
  struct set live = { 0 };
  set_uses (t, &live, block, GX_NONE);
  GX_FOR_GROUP (edge, t->flow.graph.out, block)
    for (gx_id value = 0; value < t->fn.values.count; value++)
      live.has[value] |= t->in[t->flow.graph.to[edge]].has[value];
  t->out[block] = live;
  for (gx_id statement = t->fn.statements.count; statement-- > 0;)
    if (t->fn.statements.at[statement].block == block)
      {
        set_results (t, &live, statement, false);
        set_uses (t, &live, block, statement);
      }
  bool changed = memcmp (&live, &t->in[block], sizeof live) != 0;
  t->in[block] = live;
  return changed;
}

static void
solve_slowly (struct trial *t)
{
  for (bool changed = true; changed;)
    {
      changed = false;
      for (gx_id i = t->flow.search.n_reached; i-- > 0;)
        changed |= update_block (t, t->flow.search.order[i]);
    }
}

static int64_t
weight (const struct trial *t, const struct set *set, int measure)
{
  int64_t sum = 0;
  for (gx_id value = 0; value < t->fn.values.count; value++)
    sum += set->has[value] ? t->weights[value].of[measure] : 0;
  return sum;
}

static struct set
set_of (gx_id_vec values)
{
  struct set set = { 0 };
  for (gx_id i = 0; i < values.count; i++)
    set.has[values.at[i]] = true;
  return set;
}

static bool
same_p (gx_id_vec values, const struct set *expected)
{
  struct set set = set_of (values);
  return memcmp (&set, expected, sizeof set) == 0;
}

/* LIVE is the set after STATEMENT, and becomes that before it.  */

static bool
statement_agrees_p (struct trial *t, const struct gx_liveness *liveness,
                    gx_id statement, struct set *live)
{
  struct set with = *live, across = *live;
  set_results (t, &with, statement, true);
  set_results (t, &across, statement, false);
  *live = across;
  set_uses (t, live, t->fn.statements.at[statement].block, statement);

  bool agrees = true;
  for (int m = 0; m < GX_N_MEASURES; m++)
    {
      int64_t before = weight (t, live, m), after = weight (t, &with, m);
      agrees &= liveness->across[statement].of[m] == weight (t, &across, m)
                && liveness->at[statement].of[m]
                       == (before > after ? before : after);
    }
  bool before
      = weight (t, live, GX_MAIN_FILE) > weight (t, &with, GX_MAIN_FILE);
  return agrees
         && (statement % 16
             || same_p (gx_live_at (&t->fn.arena, liveness, statement),
                        before ? live : &with));
}

static bool
agrees_p (struct trial *t)
{
  struct gx_liveness liveness
      = gx_find_liveness (&t->fn.arena, &t->fn, t->weights);
  struct gx_live_sets sets = gx_live_sets (&t->fn.arena, &liveness, GX_NONE);
  bool agrees = true;
  GX_FOR_BLOCKS (block, &t->flow)
    agrees &= same_p (sets.in[block], &t->in[block])
              && same_p (sets.out[block], &t->out[block]);
  for (gx_id statement = t->fn.statements.count; statement-- > 0;)
    agrees
        &= statement_agrees_p (t, &liveness, statement,
                               &t->out[t->fn.statements.at[statement].block]);
  return agrees;
}

int
main (void)
{
  static struct trial t;
  int wrong = 0, large = 0;
  for (uint64_t seed = 0; seed < SEEDS; seed++)
    {
      t = (struct trial){ .dice = make_dice (seed) };
      make_function (&t);
      solve_slowly (&t);
      large += t.fn.values.count > 128;
      if (!agrees_p (&t) && wrong++ < 5)
        printf ("seed %d differs\n", (int) seed);
      gx_arena_release (&t.fn.arena);
    }
  check (wrong == 0, "sets and pressure equal the reference in %d functions",
         SEEDS);
  check (large > SEEDS / 50, "many have values for several words");
  return check_status ();
}
