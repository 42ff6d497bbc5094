/* Dominance frontiers on the graph of levels, and the PHIs at them.

   Frontiers are found as in GCC's compute_dominance_frontiers, and in Cooper,
   Harvey and Kennedy, "A Simple, Fast Dominance Algorithm": from each
   predecessor of a node, climb to the node's immediate dominator.

   An entry of a frontier also records which edges lead to it from the
   dominated subtree, as one range.  joins.c can then ask in constant time for
   each range whether a PHI has the same argument on all those edges.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/frontiers.h"

/* Order the edges into each node by the dominator preorder of their
   sources.  */

static void
sort_edges (struct gx_frontiers *f)
{
  const struct gx_levels *levels = f->levels;
  const struct gx_graph *graph = &levels->graph;
  gx_id n_edges = levels->model->fn.edges.count;
  gx_id *filled = GX_NEW (levels->scratch, gx_id, graph->n_nodes);
  f->edges_in
      = gx_group_by (levels->scratch, graph->n_nodes, graph->to, n_edges);
  f->number = gx_spare_ids (levels->scratch, n_edges);
  for (gx_id i = levels->root != GX_NONE; i < levels->dominators.size; i++)
    GX_FOR_GROUP (edge, graph->out, levels->dominators.preorder[i])
      {
        gx_id to = graph->to[edge];
        f->number[edge] = filled[to]++;
        f->edges_in.items[f->edges_in.start[to] + f->number[edge]] = edge;
      }
}

static gx_id
edge_into (const struct gx_frontiers *f, gx_id node, gx_id number)
{
  return f->edges_in.items[f->edges_in.start[node] + number];
}

/* The end of the range of edges into NODE that begins at FIRST and comes from
   the subtree of SOURCE.  Most ranges are short, so the search gallops.  */

static gx_id
range_end (const struct gx_frontiers *f, gx_id node, gx_id first, gx_id source)
{
  const struct gx_levels *levels = f->levels;
  gx_id low = first + 1, high = gx_group_size (&f->edges_in, node);
  while (low < high)
    {
      gx_id half = (high - low) / 2, covered = low - first - 1;
      gx_id middle = low + (half < covered ? half : covered);
      if (gx_tree_contains_p (&levels->dominators, source,
                              levels->graph.from[edge_into (f, node, middle)]))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Add NODE to the frontier of each node that dominates one of its predecessors
   but does not strictly dominate it.  */

static void
add_to_frontiers (struct gx_frontiers *f, gx_id node)
{
  const struct gx_levels *levels = f->levels;
  const struct gx_tree_node *tree = levels->dominators.nodes;
  for (gx_id i = 0; i < gx_group_size (&f->edges_in, node); i++)
    for (gx_id runner = levels->graph.from[edge_into (f, node, i)];
         runner != tree[node].parent; runner = tree[runner].parent)
      {
        gx_id head = f->first[runner];
        if ((head != GX_NONE && f->ranges.at[head].node == node)
            || !gx_afford_p (levels->model, 4))
          break;
        struct gx_range range
            = { node, i, range_end (f, node, i, runner), head };
        f->first[runner] = GX_PUSH (levels->scratch, f->ranges, range);
      }
}

struct gx_frontiers
gx_find_frontiers (struct gx_levels *levels)
{
  gx_id n_nodes = levels->graph.n_nodes;
  struct gx_frontiers f = { .levels = levels };
  sort_edges (&f);
  GX_RESERVE (levels->scratch, f.ranges, levels->graph.n_edges);
  f.first = gx_new_ids (levels->scratch, n_nodes);
  f.runs = GX_NEW (levels->scratch, gx_id *, n_nodes);
  f.all_phis = gx_new_ids (levels->scratch, n_nodes);
  for (gx_id node = 0; node < n_nodes; node++)
    add_to_frontiers (&f, node);
  return f;
}

/* Whether PHI has the same argument on edges A and B.  If PHI is GX_NONE,
   whether they lead to the same block.  */

static bool
alike_p (const struct gx_model *model, gx_id phi, gx_id a, gx_id b)
{
  const struct gx_edge *edges = model->fn.edges.at;
  if (phi == GX_NONE)
    return edges[a].to == edges[b].to;
  const gx_id *operands = gx_insn (model, phi)->operands;
  const struct gx_insn *x
      = gx_insn (model, gx_original (model, operands[edges[a].slot]));
  const struct gx_insn *y
      = gx_insn (model, gx_original (model, operands[edges[b].slot]));
  return x == y
         || (x->op == GX_OP_CONST && y->op == GX_OP_CONST && x->imm == y->imm);
}

/* Whether PHI can be sync dependent.  The state of memory is not, as it does
   not depend on the path that one thread took.  */

static bool
path_dependent_p (const struct gx_model *model, gx_id phi)
{
  return !(gx_insn (model, phi)->flags & GX_INSN_STATE);
}

/* Whether the edges into BLOCK bring PHI different values.  Those from within
   LOOP do not count, unless that is GX_NONE.  */

static bool
several_values_p (const struct gx_model *model, gx_id phi, gx_id block,
                  gx_id loop)
{
  const struct gx_flow *flow = &model->flow;
  gx_id last = GX_NONE;
  GX_FOR_GROUP (edge, flow->graph.in, block)
    if (loop == GX_NONE
        || !gx_cycle_contains_p (&flow->cycles, loop, flow->graph.from[edge]))
      {
        if (last != GX_NONE && !alike_p (model, phi, last, edge))
          return true;
        last = edge;
      }
  return false;
}

static void
link_several (struct gx_model *model, gx_id gate, gx_id block, gx_id loop)
{
  GX_FOR_PHIS (phi, &model->fn, block)
    if (path_dependent_p (model, phi)
        && several_values_p (model, phi, block, loop))
      gx_link_value (model, gate, phi);
}

void
gx_link_block_phis (struct gx_model *model, gx_id gate, gx_id block)
{
  link_several (model, gate, block, GX_NONE);
}

void
gx_link_entry_phis (struct gx_model *model, gx_id gate, gx_id loop)
{
  link_several (model, gate, model->flow.cycles.header[loop], loop);
}

/* The irreducible cycle that NODE stands for, or GX_NONE.  */

static gx_id
irreducible_at (const struct gx_levels *levels, gx_id node)
{
  gx_id cycle = node - levels->n_blocks;
  return cycle > 0 && cycle < levels->cycles->count
                 && levels->cycles->irreducible[cycle]
             ? cycle
             : GX_NONE;
}

static void
fill_runs (const struct gx_frontiers *f, gx_id node, gx_id phi, gx_id *runs)
{
  const struct gx_model *model = f->levels->model;
  runs[0] = 0;
  for (gx_id i = 1; i < gx_group_size (&f->edges_in, node); i++)
    runs[i] = alike_p (model, phi, edge_into (f, node, i),
                       edge_into (f, node, i - 1))
                  ? runs[i - 1]
                  : i;
}

/* A row for each PHI of BLOCK, which says for each edge into NODE where the
   run of edges that bring the same value began.  An irreducible cycle has one
   row, for the blocks entered.  */

static const gx_id *
runs_of (struct gx_frontiers *f, gx_id node, gx_id block)
{
  const struct gx_function *fn = &f->levels->model->fn;
  if (f->runs[node])
    return f->runs[node];
  gx_id width = gx_group_size (&f->edges_in, node), size = width;
  GX_FOR_PHIS (phi, fn, block)
    size += width;
  gx_id *row = f->runs[node] = gx_new_ids (f->levels->scratch, size);
  if (irreducible_at (f->levels, node) != GX_NONE)
    fill_runs (f, node, GX_NONE, row);
  else
    GX_FOR_PHIS (phi, fn, block)
      {
        fill_runs (f, node, phi, row);
        row += width;
      }
  return f->runs[node];
}

/* Whether PHI, whose row of runs_of is RUNS, has different arguments on the
   edges of the list at RANGES[LIST].  True if the work limit runs out.  */

static bool
differs_p (const struct gx_frontiers *f, gx_id phi, const gx_id *runs,
           const struct gx_range *ranges, gx_id list)
{
  struct gx_model *model = f->levels->model;
  gx_id node = ranges[list].node;
  gx_id first = edge_into (f, node, ranges[list].first);
  for (; list != GX_NONE && gx_afford_p (model, 1); list = ranges[list].next)
    if (runs[ranges[list].end - 1] > ranges[list].first
        || !alike_p (model, phi, first,
                     edge_into (f, node, ranges[list].first)))
      return true;
  return list != GX_NONE;
}

void
gx_link_phis (struct gx_frontiers *f, gx_id gate,
              const struct gx_range *ranges, gx_id list)
{
  struct gx_model *model = f->levels->model;
  gx_id node = ranges[list].node, cycle = irreducible_at (f->levels, node);
  gx_id block = model->fn.edges.at[edge_into (f, node, ranges[list].first)].to;
  const gx_id *row = runs_of (f, node, block);
  if (cycle == GX_NONE)
    GX_FOR_PHIS (phi, &model->fn, block)
      {
        if (path_dependent_p (model, phi)
            && differs_p (f, phi, row, ranges, list))
          gx_link_value (model, gate, phi);
        row += gx_group_size (&f->edges_in, node);
      }
  else if (!differs_p (f, GX_NONE, row, ranges, list))
    gx_link_block_phis (model, gate, block);
  else if (gx_rule_p (model, GX_RULE_CYCLE_ENTRY))
    gx_link_gate (model, gate, model->gates.irreducible[cycle]);
}

gx_id
gx_phi_gate (struct gx_frontiers *f, gx_id node)
{
  struct gx_range all
      = { node, 0, gx_group_size (&f->edges_in, node), GX_NONE };
  if (f->all_phis[node] == GX_NONE && all.end > 1)
    {
      f->all_phis[node] = gx_add_gate (f->levels->model);
      gx_link_phis (f, f->all_phis[node], &all, 0);
    }
  return f->all_phis[node];
}
