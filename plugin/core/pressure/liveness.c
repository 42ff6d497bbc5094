/* Exact SSA liveness, and the register pressure at each statement.

   A value is live on each path back from a use to its definition.  This is the
   path exploration of Brandner et al., "Computing Liveness Sets for SSA-Form
   Programs" (INRIA, 2011).  Exploring for one value at a time is quadratic
   when many values live long, and so is a set for each block.  So:

   1. Explore for 64 values of equal weight at once, as one word, later blocks
      first so that their paths merge.  Keep only the weight that is live out
      of each block, and for each use whether its value is.
   2. Scan each block backwards from that weight, for the pressure at each
      statement.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/heap.h"
#include "core/pressure.h"

#include <stdlib.h>
#include <string.h>

enum
{
  GROUP_SIZE = 64
};

struct masks
{
  uint64_t in, out, defined;
  bool touched, queued;
};

/* Bit I of the masks is value GROUP[I].  */
struct walker
{
  const struct gx_liveness *liveness;
  struct gx_arena arena;
  struct gx_groups uses; /* By value.  */
  struct weighed *order;
  struct masks *masks; /* By block.  */
  gx_id_vec touched;
  struct gx_heap pending;
  const struct weighed *group;
  int size;
};

struct weighed
{
  const struct gx_load *weight;
  gx_id value;
};

static int
compare_weights (const void *left, const void *right)
{
  const struct weighed *a = left, *b = right;
  int by_weight = memcmp (a->weight, b->weight, sizeof *a->weight);
  return by_weight ? by_weight : a->value - b->value;
}

static void
start_walker (struct walker *w, const struct gx_liveness *liveness)
{
  const struct gx_function *fn = liveness->fn;
  *w = (struct walker){ .liveness = liveness, .pending.arena = &w->arena };
  gx_id *keys = gx_new_ids (&w->arena, fn->uses.count);
  for (gx_id use = 0; use < fn->uses.count; use++)
    keys[use] = fn->uses.at[use].value;
  w->uses = gx_group_by (&w->arena, fn->values.count, keys, fn->uses.count);
  w->masks = GX_NEW (&w->arena, struct masks, fn->blocks.count);
  w->group = w->order = GX_NEW (&w->arena, struct weighed, fn->values.count);
  for (gx_id value = 0; value < fn->values.count; value++)
    w->order[value] = (struct weighed){ &liveness->weights[value], value };
  qsort (w->order, (size_t) fn->values.count, sizeof *w->order,
         compare_weights);
}

static struct masks *
touch (struct walker *w, gx_id block)
{
  if (!w->masks[block].touched)
    GX_PUSH (&w->arena, w->touched, block);
  w->masks[block].touched = true;
  return &w->masks[block];
}

/* The values BITS are live somewhere in BLOCK.  Make those that it does not
   define live in.  */

static void
live_within (struct walker *w, gx_id block, uint64_t bits)
{
  struct masks *masks = touch (w, block);
  bits &= ~(masks->defined | masks->in);
  masks->in |= bits;
  if (bits && !masks->queued)
    {
      masks->queued = true;
      gx_heap_push (&w->pending, block, w->liveness->rank[block]);
    }
}

static void
live_out (struct walker *w, gx_id block, uint64_t bits)
{
  if (w->liveness->rank[block] == GX_NONE)
    return;
  w->masks[block].out |= bits;
  live_within (w, block, bits);
}

static gx_id
block_of_value (const struct gx_function *fn, gx_id value)
{
  return fn->statements.at[fn->values.at[value].statement].block;
}

/* Compute the live-in and live-out masks of the current group of values.  */

static void
walk_group (struct walker *w)
{
  const struct gx_function *fn = w->liveness->fn;
  const struct gx_graph *graph = &w->liveness->graph;
  for (int i = 0; i < w->size; i++)
    {
      uint64_t bit = UINT64_C (1) << i;
      touch (w, block_of_value (fn, w->group[i].value))->defined |= bit;
      GX_FOR_GROUP (use, w->uses, w->group[i].value)
        if (fn->uses.at[use].statement == GX_NONE)
          live_out (w, fn->uses.at[use].block, bit);
        else
          live_within (w, fn->uses.at[use].block, bit);
    }
  while (w->pending.entries.count)
    {
      gx_id block = gx_heap_pop (&w->pending);
      w->masks[block].queued = false;
      GX_FOR_GROUP (edge, graph->in, block)
        live_out (w, graph->from[edge], w->masks[block].in);
    }
}

/* Fill in the masks for the next group.  Return false if there is none.  */

static bool
next_group (struct walker *w)
{
  while (w->touched.count)
    w->masks[w->touched.at[--w->touched.count]] = (struct masks){ 0 };
  w->group += w->size;
  const struct weighed *end = w->order + w->liveness->fn->values.count;
  for (w->size = 0; w->size < GROUP_SIZE && w->group + w->size < end;
       w->size++)
    if (memcmp (w->group[w->size].weight, w->group->weight,
                sizeof (struct gx_load))
        != 0)
      break;
  walk_group (w);
  return w->size > 0;
}

/* What the walk over each block's statements starts from.  */
struct block_ends
{
  struct gx_load *out; /* By block.  */
  bool *use_leaves;    /* By use: its value is live out of the use's block.  */
  bool *value_leaves;  /* By value: it is live out of its own block.  */
  gx_id *seen_in; /* By value: the last block whose walk has met a use.  */
};

/* Add to ENDS what W has found for its current group.  */

static void
note_group (const struct walker *w, const struct block_ends *ends)
{
  const struct gx_function *fn = w->liveness->fn;
  for (gx_id i = 0; i < w->touched.count; i++)
    gx_add_load (&ends->out[w->touched.at[i]], w->group->weight,
                 __builtin_popcountll (w->masks[w->touched.at[i]].out));
  for (int i = 0; i < w->size; i++)
    {
      gx_id value = w->group[i].value;
      ends->value_leaves[value]
          = w->masks[block_of_value (fn, value)].out >> i & 1;
      GX_FOR_GROUP (use, w->uses, value)
        ends->use_leaves[use] = w->masks[fn->uses.at[use].block].out >> i & 1;
    }
}

/* LIVE is what is live after STATEMENT.  Make it what is live before.  */

static void
step_back (const struct gx_liveness *liveness, const struct block_ends *ends,
           gx_id statement, struct gx_load *live)
{
  const struct gx_function *fn = liveness->fn;
  gx_id block = fn->statements.at[statement].block;
  struct gx_load results = { 0 };
  GX_FOR_GROUP (value, liveness->defined, statement)
    {
      gx_add_load (&results, &liveness->weights[value], 1);
      if (ends->value_leaves[value] || ends->seen_in[value] == block)
        gx_add_load (live, &liveness->weights[value], -1);
    }
  liveness->across[statement] = *live;
  gx_add_load (&results, live, 1);

  GX_FOR_GROUP (use, liveness->used, statement)
    {
      gx_id value = fn->uses.at[use].value;
      if (!ends->use_leaves[use] && ends->seen_in[value] != block)
        gx_add_load (live, &liveness->weights[value], 1);
      ends->seen_in[value] = block;
    }
  for (int m = 0; m < GX_N_MEASURES; m++)
    liveness->at[statement].of[m]
        = live->of[m] > results.of[m] ? live->of[m] : results.of[m];
}

static void
index_function (struct gx_arena *arena, struct gx_arena *scratch,
                struct gx_liveness *liveness)
{
  const struct gx_function *fn = liveness->fn;
  gx_id *from = gx_new_ids (arena, fn->edges.count);
  gx_id *to = gx_new_ids (arena, fn->edges.count);
  for (gx_id e = 0; e < fn->edges.count; e++)
    from[e] = fn->edges.at[e].from, to[e] = fn->edges.at[e].to;
  liveness->graph
      = gx_make_graph (arena, fn->blocks.count, fn->edges.count, from, to);
  liveness->rank
      = gx_depth_first (arena, &liveness->graph, GX_ENTRY_BLOCK).rank;

  gx_id count = fn->statements.count;
  gx_id *keys
      = gx_new_ids (scratch, count + fn->values.count + fn->uses.count);
  for (gx_id i = 0; i < count; i++)
    keys[i] = fn->statements.at[i].block;
  liveness->statements = gx_group_by (arena, fn->blocks.count, keys, count);
  for (gx_id i = 0; i < fn->values.count; i++)
    keys[i] = fn->values.at[i].statement;
  liveness->defined = gx_group_by (arena, count, keys, fn->values.count);
  for (gx_id i = 0; i < fn->uses.count; i++)
    keys[i] = fn->uses.at[i].statement;
  liveness->used = gx_group_by (arena, count, keys, fn->uses.count);
}

struct gx_liveness
gx_find_liveness (struct gx_arena *arena, const struct gx_function *fn,
                  const struct gx_load *weights)
{
  struct gx_arena scratch = { 0 };
  struct gx_liveness liveness = { .fn = fn, .weights = weights };
  index_function (arena, &scratch, &liveness);
  liveness.across = GX_NEW (arena, struct gx_load, fn->statements.count);
  liveness.at = GX_NEW (arena, struct gx_load, fn->statements.count);

  struct block_ends ends
      = { GX_NEW (&scratch, struct gx_load, fn->blocks.count),
          GX_NEW (&scratch, bool, fn->uses.count),
          GX_NEW (&scratch, bool, fn->values.count),
          gx_new_ids (&scratch, fn->values.count) };
  struct walker w;
  for (start_walker (&w, &liveness); next_group (&w);)
    note_group (&w, &ends);
  gx_arena_release (&w.arena);

  for (gx_id statement = fn->statements.count; statement-- > 0;)
    step_back (&liveness, &ends, statement,
               &ends.out[fn->statements.at[statement].block]);
  gx_arena_release (&scratch);
  return liveness;
}

static void
add_members (struct gx_arena *arena, const struct walker *w, gx_id_vec *set,
             uint64_t bits)
{
  for (; bits; bits &= bits - 1)
    GX_PUSH (arena, *set, w->group[__builtin_ctzll (bits)].value);
}

struct gx_live_sets
gx_live_sets (struct gx_arena *arena, const struct gx_liveness *liveness,
              gx_id only)
{
  gx_id n_blocks = liveness->fn->blocks.count;
  struct gx_live_sets sets = { GX_NEW (arena, gx_id_vec, n_blocks),
                               GX_NEW (arena, gx_id_vec, n_blocks) };
  struct walker w;
  for (start_walker (&w, liveness); next_group (&w);)
    for (gx_id i = 0; i < w.touched.count; i++)
      {
        gx_id block = w.touched.at[i];
        if (only != GX_NONE && block != only)
          continue;
        add_members (arena, &w, &sets.in[block], w.masks[block].in);
        add_members (arena, &w, &sets.out[block], w.masks[block].out);
      }
  gx_arena_release (&w.arena);
  return sets;
}

static void
mark_results (const struct gx_liveness *liveness, bool *live, gx_id statement,
              bool state)
{
  GX_FOR_GROUP (value, liveness->defined, statement)
    live[value] = state;
}

static void
mark_before (const struct gx_liveness *liveness, bool *live, gx_id statement)
{
  mark_results (liveness, live, statement, false);
  GX_FOR_GROUP (use, liveness->used, statement)
    live[liveness->fn->uses.at[use].value] = true;
}

gx_id_vec
gx_live_at (struct gx_arena *arena, const struct gx_liveness *liveness,
            gx_id statement)
{
  struct gx_arena scratch = { 0 };
  const struct gx_function *fn = liveness->fn;
  gx_id block = fn->statements.at[statement].block;
  bool *live = GX_NEW (&scratch, bool, fn->values.count);
  gx_id_vec out = gx_live_sets (&scratch, liveness, block).out[block];
  for (gx_id i = 0; i < out.count; i++)
    live[out.at[i]] = true;
  gx_id last
      = liveness->statements.items[liveness->statements.start[block + 1] - 1];
  for (gx_id later = last; later > statement; later--)
    mark_before (liveness, live, later);

  int64_t after = liveness->across[statement].of[GX_MAIN_FILE];
  GX_FOR_GROUP (value, liveness->defined, statement)
    after += liveness->weights[value].of[GX_MAIN_FILE];
  if (after == liveness->at[statement].of[GX_MAIN_FILE])
    mark_results (liveness, live, statement, true);
  else
    mark_before (liveness, live, statement);

  gx_id_vec values = { 0 };
  for (gx_id value = 0; value < fn->values.count; value++)
    if (live[value])
      GX_PUSH (arena, values, value);
  gx_arena_release (&scratch);
  return values;
}
