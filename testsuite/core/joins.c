/* Joins are exact on acyclic graphs: a PHI varies if and only if two disjoint
   paths from a divergent branch bring it different values.  The reference
   lists all the paths.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "check.h"
#include "core/uniformity.h"
#include "random/program.h"

enum
{
  N_GRAPHS = 10000,
  LARGEST_GRAPH = 14,
  N_VALUES = 3,
  PHIS_PER_BLOCK = 3
};

struct path
{
  gx_id first, last; /* Edges.  */
  block_set inside;  /* The blocks between its ends.  */
};

struct trial
{
  struct gx_unit unit;
  struct gx_function *fn;
  gx_axes branches[LARGEST_GRAPH];
  GX_VEC (gx_axes) expected; /* By instruction.  */
};

/* The order of the blocks is 0, 2, 3 and so on, and 1 last.  */

static void
add_edges (struct trial *t, struct dice *dice, int block, gx_id condition)
{
  int n_blocks = t->fn->blocks.count, next = block ? block + 1 : 2;
  int count = chance (dice, 30) ? 1 : chance (dice, 80) ? 2 : 3;
  int span = n_blocks - next + 1;
  if (block && chance (dice, 3))
    count = 0;
  for (int i = 0; i < count; i++)
    {
      int to = next + roll (dice, span > 3 && chance (dice, 70) ? 3 : span);
      gx_add_edge (t->fn, block, to < n_blocks ? to : GX_EXIT_BLOCK);
    }
  if (count > 1)
    put (t->fn, block, GX_OP_BRANCH, 0, 0, condition, GX_NONE);
}

static void
add_phi (struct trial *t, struct dice *dice, int block, const gx_id *values)
{
  gx_id phi = new_phi (t->fn, block, t->fn->blocks.at[block].n_edges_in);
  for (gx_id i = 0; i < t->fn->insns.at[phi].n_operands; i++)
    t->fn->insns.at[phi].operands[i]
        = values[chance (dice, 50) ? 0 : roll (dice, N_VALUES)];
}

static void
make_graph (struct trial *t, struct dice *dice)
{
  t->fn = new_function (&t->unit, 0, 3 + roll (dice, LARGEST_GRAPH - 2));
  gx_id values[N_VALUES], positions[GX_N_AXES];
  for (int i = 0; i < N_VALUES; i++)
    values[i] = constant (t->fn, 32, i);
  for (int axis = 0; axis < GX_N_AXES; axis++)
    positions[axis] = position (t->fn, (gx_axes) (1 << axis));

  for (int block = 0; block < t->fn->blocks.count; block++)
    if (block != GX_EXIT_BLOCK)
      {
        int axis = roll (dice, 2 * GX_N_AXES);
        t->branches[block] = (1 << axis) & GX_ALL_AXES;
        add_edges (t, dice, block,
                   axis < GX_N_AXES ? positions[axis] : values[0]);
      }
  for (int block = 0; block < t->fn->blocks.count; block++)
    for (int i = 0; t->fn->blocks.at[block].n_edges_in && i < PHIS_PER_BLOCK;
         i++)
      add_phi (t, dice, block, values);
  finish (t->fn, GX_NONE);
}

static void
compare_paths (struct trial *t, gx_axes axes, struct path a, struct path b)
{
  const struct gx_edge *x = &t->fn->edges.at[a.last];
  const struct gx_edge *y = &t->fn->edges.at[b.last];
  if (x->to != y->to || a.first == b.first || a.inside & b.inside)
    return;
  GX_FOR_PHIS (phi, t->fn, x->to)
    if (t->fn->insns.at[phi].operands[x->slot]
        != t->fn->insns.at[phi].operands[y->slot])
      t->expected.at[phi] |= axes;
}

static void
follow_all_paths (struct trial *t, int block)
{
  const struct gx_edge *edges = t->fn->edges.at;
  GX_VEC (struct path) paths = { 0 };
  for (gx_id e = 0; e < t->fn->edges.count; e++)
    if (edges[e].from == block)
      GX_PUSH (&t->unit.arena, paths, ((struct path){ e, e, 0 }));
  for (gx_id i = 0; i < paths.count; i++)
    {
      struct path path = paths.at[i];
      for (gx_id j = 0; j < i; j++)
        compare_paths (t, t->branches[block], path, paths.at[j]);
      gx_id end = edges[path.last].to;
      path.inside |= ONLY (end);
      for (path.last = 0; path.last < t->fn->edges.count; path.last++)
        if (edges[path.last].from == end)
          GX_PUSH (&t->unit.arena, paths, path);
    }
}

struct counts
{
  int uniform, varying, missed, spurious;
};

static void
run_trial (struct counts *counts, int seed)
{
  struct trial t = { 0 };
  struct dice dice = make_dice ((uint64_t) seed);
  make_graph (&t, &dice);
  t.expected.at = GX_NEW (&t.unit.arena, gx_axes, t.fn->insns.count);
  struct gx_uniformity *uniformity
      = gx_analyse_uniformity (&t.unit, (struct gx_uniformity_settings){ 0 });
  const struct gx_model *model = gx_model_of (uniformity, 0);
  GX_FOR_BLOCKS (block, gx_model_flow (model))
    if (t.branches[block])
      follow_all_paths (&t, block);

  GX_FOR_BLOCKS (block, gx_model_flow (model))
    GX_FOR_PHIS (phi, t.fn, block)
      {
        gx_axes axes = gx_value_variation (model, phi).axes;
        gx_axes expected = t.expected.at[phi];
        if (axes != expected && counts->missed + counts->spurious == 0)
          {
            printf ("seed %d: v%d has axes %d, not %d\n", seed, phi, axes,
                    expected);
            print_unit (stdout, &t.unit);
          }
        counts->missed += (expected & ~axes) != 0;
        counts->spurious += (axes & ~expected) != 0;
        ++*(expected ? &counts->varying : &counts->uniform);
      }
  gx_uniformity_release (uniformity);
  gx_unit_release (&t.unit);
}

int
main (void)
{
  struct counts counts = { 0 };
  for (int seed = 0; seed < N_GRAPHS; seed++)
    run_trial (&counts, seed);
  check (counts.missed == 0, "each PHI that disjoint paths reach varies");
  check (counts.spurious == 0, "no other PHI varies");
  check (counts.uniform > N_GRAPHS && counts.varying > N_GRAPHS,
         "there are many PHIs of both kinds");
  return check_status ();
}
