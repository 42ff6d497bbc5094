/* A function's control flow as one acyclic graph for each cycle.

   The "level" of a cycle is the graph of one iteration.  Its nodes are the
   cycle's own blocks, each child cycle collapsed to one node, and a node NEXT
   that replaces the header as the target of the back edges:

        a                   level 0:  a -> [K] -> d
        |
        b <--+              level K:  b -> c -> NEXT
        |    |
        c ---+              Each edge of the function lies on one level, that
        |                   of the innermost cycle that holds both its ends.
        d                   So c -> d is [K] -> d, and K's level lacks it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_LEVELS_H
#define GX_CORE_UNIFORMITY_LEVELS_H

#include "core/uniformity/model.h"

/* Blocks keep their ids as nodes, and edges keep theirs.  A root node has
   further edges, to each node at which a level can be entered.  A function
   without cycles is its own only level, with no root and no sets of exits.  */
struct gx_levels
{
  struct gx_arena *scratch;
  struct gx_model *model;
  const struct gx_cycles *cycles;
  gx_id n_blocks, root;
  struct gx_graph graph;
  struct gx_tree dominators;
  struct gx_search search; /* Its ranks are a topological order.  */

  /* Gates, or GX_NONE for the empty set.  */
  gx_id
      *exits_below; /* By node: to the exits of its level that it dominates. */
  gx_id *own_exits; /* By cycle: to those that also leave its parent.  */
  gx_id *all_exits; /* By cycle: to all its exits.  */

  /* Set by joins.c for a node whose immediate dominator is a collapsed cycle:
     the gate that is fed by each of that cycle's exits that can reach it.  */
  gx_id *reached;
};

struct gx_levels gx_make_levels (struct gx_arena *scratch,
                                 struct gx_model *model);

static inline gx_id
gx_cycle_node (const struct gx_levels *levels, gx_id cycle)
{
  return levels->n_blocks + cycle;
}

static inline gx_id
gx_next_node (const struct gx_levels *levels, gx_id cycle)
{
  return levels->n_blocks + levels->cycles->count + cycle;
}

/* The node that holds BLOCK on the level of CYCLE, which must contain it.  */
gx_id gx_node_on_level (const struct gx_levels *levels, gx_id cycle,
                        gx_id block);

gx_id gx_add_gate (struct gx_model *model);

/* Let gate FROM feed gate TO, or a value.  Nothing feeds GX_NONE.  */
void gx_link_gate (struct gx_model *model, gx_id from, gx_id to);
void gx_link_value (struct gx_model *model, gx_id from, gx_id value);

/* exits.c, joins.c, temporal.c.  */
void gx_collect_exits (struct gx_levels *levels);
void gx_find_joins (struct gx_levels *levels);
void gx_find_temporal_divergence (const struct gx_levels *levels);

#endif
