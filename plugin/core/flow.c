/* The shape of a function's control flow.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/flow.h"

struct gx_flow
gx_make_flow (struct gx_arena *arena, const struct gx_function *fn)
{
  gx_id n_blocks = fn->blocks.count, n_edges = fn->edges.count;
  gx_id *from = gx_new_ids (arena, n_edges), *to = gx_new_ids (arena, n_edges);
  for (gx_id e = 0; e < n_edges; e++)
    if (!fn->edges.at[e].idle)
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
