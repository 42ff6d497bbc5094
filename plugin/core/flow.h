/* The shape of a function's control flow.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_FLOW_H
#define GX_CORE_FLOW_H

#include "core/cycles.h"
#include "core/ir.h"

/* Nodes and edges have the ids of the function's blocks and edges.  Idle edges
   and the edges of unreachable blocks are left out.  */
struct gx_flow
{
  struct gx_graph graph;
  struct gx_search search;
  struct gx_tree dominators;
  struct gx_cycles cycles;
};

struct gx_flow gx_make_flow (struct gx_arena *arena,
                             const struct gx_function *fn);

/* The same with the idle edges.  */
struct gx_flow gx_make_whole_flow (struct gx_arena *arena,
                                   const struct gx_function *fn);

/* Of the blocks from which the exit can be reached.  */
struct gx_post_dominators
{
  struct gx_search search;
  struct gx_tree tree;
};

struct gx_post_dominators gx_find_post_dominators (struct gx_arena *arena,
                                                   const struct gx_flow *flow);

static inline bool
gx_returns_p (const struct gx_post_dominators *post, gx_id block)
{
  return post->search.number[block] != GX_NONE;
}

/* A graph of FN's instructions, with an edge from each to its users.  */
struct gx_graph gx_make_use_graph (struct gx_arena *arena,
                                   const struct gx_function *fn);

static inline bool
gx_reachable_p (const struct gx_flow *flow, gx_id block)
{
  return flow->search.number[block] != GX_NONE;
}

/* The reachable blocks, each before those that it dominates.  */
#define GX_FOR_BLOCKS(block, flow)                                            \
  for (gx_id block##_at = 0, (block) = 0;                                     \
       block##_at < (flow)->search.n_reached                                  \
       && ((block) = (flow)->search.order[block##_at], true);                 \
       block##_at++)

#endif
