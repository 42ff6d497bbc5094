/* Build a function's control-flow graph, with its dominators, post-dominators
   and cycles, and the graph of its def-use chains.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/flow.h"

/* Return the control flow of FN, with its idle edges if WHOLE.  */

static struct gx_flow
make_flow (struct gx_arena *arena, const struct gx_function *fn, bool whole)
{
  gx_id n_blocks = fn->blocks.count, n_edges = fn->edges.count;
  gx_id *from = gx_new_ids (arena, n_edges), *to = gx_new_ids (arena, n_edges);
  for (gx_id e = 0; e < n_edges; e++)
    if (whole || !fn->edges.at[e].idle)
      {
        from[e] = fn->edges.at[e].from;
        to[e] = fn->edges.at[e].to;
      }

  struct gx_flow flow;
  flow.graph = gx_make_graph (arena, n_blocks, n_edges, from, to);
  flow.search = gx_depth_first (arena, &flow.graph, GX_ENTRY_BLOCK);
  if (flow.search.n_reached < n_blocks)
    {
      for (gx_id e = 0; e < n_edges; e++)
        if (!gx_reachable_p (&flow, fn->edges.at[e].from))
          from[e] = to[e] = GX_NONE;
      flow.graph = gx_make_graph (arena, n_blocks, n_edges, from, to);
    }
  flow.dominators = gx_dominators (arena, &flow.graph, &flow.search);
  flow.cycles = gx_find_cycles (arena, &flow.graph, &flow.search);
  return flow;
}

struct gx_flow
gx_make_flow (struct gx_arena *arena, const struct gx_function *fn)
{
  return make_flow (arena, fn, false);
}

struct gx_flow
gx_make_whole_flow (struct gx_arena *arena, const struct gx_function *fn)
{
  return make_flow (arena, fn, true);
}

struct gx_post_dominators
gx_find_post_dominators (struct gx_arena *arena, const struct gx_flow *flow)
{
  struct gx_graph back = gx_reverse_graph (&flow->graph);
  struct gx_post_dominators post;
  post.search = gx_depth_first (arena, &back, GX_EXIT_BLOCK);
  post.tree = gx_dominators (arena, &back, &post.search);
  return post;
}

struct gx_graph
gx_make_use_graph (struct gx_arena *arena, const struct gx_function *fn)
{
  gx_id count = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    count += fn->insns.at[id].n_operands;
  gx_id *from = gx_spare_ids (arena, count), *to = gx_spare_ids (arena, count);
  count = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    for (gx_id k = 0; k < fn->insns.at[id].n_operands; k++)
      if (fn->insns.at[id].operands[k] != GX_NONE)
        from[count] = fn->insns.at[id].operands[k], to[count++] = id;
  return gx_make_graph (arena, fn->insns.count, count, from, to);
}
