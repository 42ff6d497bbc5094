/* Build one acyclic graph for each cycle of a function; see levels.h.

   All levels go into a single graph under an artificial root, so that one
   depth-first search and one dominator tree serve them all.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/levels.h"

gx_id
gx_add_gate (struct gx_model *model)
{
  return model->gates.count++;
}

static void
add_link (struct gx_model *model, gx_id from, gx_id to)
{
  GX_PUSH (&model->fn.arena, model->gates.from, from);
  GX_PUSH (&model->fn.arena, model->gates.to, to);
}

void
gx_link_gate (struct gx_model *model, gx_id from, gx_id to)
{
  if (to != GX_NONE)
    add_link (model, from, to);
}

void
gx_link_value (struct gx_model *model, gx_id from, gx_id value)
{
  add_link (model, from, ~value);
}

gx_id
gx_node_on_level (const struct gx_levels *levels, gx_id cycle, gx_id block)
{
  gx_id innermost = levels->cycles->innermost[block];
  if (innermost == cycle)
    return block;
  return gx_cycle_node (
      levels, gx_tree_toward (&levels->cycles->nesting, cycle, innermost));
}

struct builder
{
  struct gx_levels *levels;
  gx_id *from, *to;
  gx_id n_edges;
  gx_id *entered_from; /* By node: the least depth of an edge into it.  */
};

static gx_id
depth_of (const struct builder *b, gx_id cycle)
{
  return b->levels->cycles->nesting.nodes[cycle].depth;
}

/* Put EDGE, between the blocks FROM and TO, on the level of the innermost
   cycle that holds both.  */

static void
place_edge (struct builder *b, gx_id edge, gx_id from, gx_id to)
{
  const struct gx_cycles *cycles = b->levels->cycles;
  gx_id level = gx_tree_common (&cycles->nesting, cycles->innermost[from],
                                cycles->innermost[to]);
  b->from[edge] = gx_node_on_level (b->levels, level, from);
  b->to[edge] = cycles->header[level] == to
                    ? gx_next_node (b->levels, level)
                    : gx_node_on_level (b->levels, level, to);
  if (depth_of (b, level) < b->entered_from[to])
    b->entered_from[to] = depth_of (b, level);
}

/* NODE is on the level of CYCLE.  If it can be entered from outside CYCLE,
   give it an edge from the root.  */

static void
note_entries (struct builder *b, gx_id node, gx_id cycle)
{
  gx_id *outer = &b->entered_from[gx_cycle_node (b->levels, cycle)];
  if (b->entered_from[node] < *outer)
    *outer = b->entered_from[node];
  if (b->entered_from[node] < depth_of (b, cycle))
    {
      b->from[b->n_edges] = b->levels->root;
      b->to[b->n_edges++] = node;
    }
}

static struct gx_graph
make_graph (struct gx_levels *levels)
{
  const struct gx_flow *flow = &levels->model->flow;
  gx_id n_nodes = levels->root + 1, n_edges = flow->graph.n_edges;
  struct builder b = { .levels = levels, .n_edges = n_edges };
  b.from = gx_new_ids (levels->scratch, n_edges + n_nodes);
  b.to = gx_new_ids (levels->scratch, n_edges + n_nodes);
  b.entered_from = gx_new_ids (levels->scratch, n_nodes);
  for (gx_id node = GX_ENTRY_BLOCK + 1; node < n_nodes; node++)
    b.entered_from[node] = INT32_MAX;

  for (gx_id e = 0; e < n_edges; e++)
    if (flow->graph.from[e] != GX_NONE)
      place_edge (&b, e, flow->graph.from[e], flow->graph.to[e]);
  GX_FOR_BLOCKS (block, flow)
    note_entries (&b, block, flow->cycles.innermost[block]);
  for (gx_id cycle = flow->cycles.count; cycle-- > 1;)
    note_entries (&b, gx_cycle_node (levels, cycle),
                  gx_cycle_parent (&flow->cycles, cycle));
  return gx_make_graph (levels->scratch, n_nodes, b.n_edges, b.from, b.to);
}

static void
separate_cycles (struct gx_levels *levels)
{
  struct gx_arena *scratch = levels->scratch;
  levels->root = levels->n_blocks + 2 * levels->cycles->count;
  levels->graph = make_graph (levels);
  levels->search = gx_depth_first (scratch, &levels->graph, levels->root);
  levels->dominators
      = gx_dominators (scratch, &levels->graph, &levels->search);
  levels->reached = gx_new_ids (scratch, levels->graph.n_nodes);
  gx_collect_exits (levels);
}

struct gx_levels
gx_make_levels (struct gx_arena *scratch, struct gx_model *model)
{
  const struct gx_flow *flow = &model->flow;
  struct gx_levels levels = { .scratch = scratch,
                              .model = model,
                              .cycles = &flow->cycles,
                              .n_blocks = model->fn.blocks.count,
                              .root = GX_NONE,
                              .graph = flow->graph,
                              .dominators = flow->dominators,
                              .search = flow->search };
  model->gates.count = levels.n_blocks;
  model->gates.exit = gx_new_ids (&model->fn.arena, model->fn.edges.count);
  if (flow->cycles.count > 1)
    separate_cycles (&levels);
  return levels;
}
