/* Sync dependence: link PHIs and loop exits to the branches that can make them
   divergent.

   A join of a branch is a node that two disjoint paths from the branch reach.
   Joins are found by label propagation, as in section 5 of the paper that
   model.h cites.  Each successor of the branch labels itself, and labels flow
   forward in topological order; a node that gets two is a join, and passes on
   its own.  The walk ends when one label is left.  Everything that a node
   dominates has that node's label, so the walk steps from a node straight to
   its dominance frontier, and on structured code takes only a few steps.

   A PHI at a join depends on the branch only if it has different arguments on
   the edges by which the walk arrived:

          u                  The branch d is divergent and u is not.  The PHI
         / \                 at j is uniform if d's two edges bring one value,
        d   |                whatever u's edge brings.
       / \  |
        \ \ |
          j

   In a loop the last label is that of the next iteration, so every exit that
   the walk passes is divergent: some threads take it while others stay.  An
   exit after the threads have reconverged is not.

   A collapsed loop is a branch too, on its parent's level.  Once one exit is
   divergent, the threads that stay may leave by any other.  So that exit feeds
   those of the loop's joins that it can reach, and it makes the exits of the
   parent that the walk passes divergent as well:

        +-> a                The exit c -> e is divergent, and b -> out is
        |   |                not, as far as the inner loop goes.  But threads
        |   b <-+ --> out    that took c -> e go round the outer loop while
        |   |   |            others take b -> out, so there a's counter
        |   c --+            varies.
        |   |
        +-- e

   An irreducible cycle has no single header by which to count iterations.  It
   is a divergent cycle if threads enter it at different blocks, or diverge in
   it and reconverge at a block that their branch does not dominate.  Then each
   of its blocks is a join, and each of its edges may be an exit; see
   temporal.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/heap.h"
#include "core/uniformity/frontiers.h"

/* What the current walk knows of a node.  */
struct visit
{
  gx_id branch; /* The rest is stale unless this is the walk's.  */
  gx_id label;
  gx_id gate;            /* The divergence with which threads arrive.  */
  gx_id ranges, n_edges; /* The edges by which the walk came.  */
  gx_id n_labelled;      /* The pending nodes that have this as label.  */
  bool join;
};

struct walker
{
  struct gx_levels *levels;
  struct gx_model *model;
  struct gx_frontiers frontiers;
  struct visit *visits;
  gx_range_vec ranges;
  struct gx_heap pending; /* The least rank comes first.  */
  gx_id n_labels;
  gx_id branch, level;
  gx_id flood; /* The first of the gates of flood_gates.  */
};

/* Whether the branch of the current walk is a collapsed cycle.  */

static bool
from_cycle_p (const struct walker *w)
{
  return w->branch >= w->levels->n_blocks;
}

static gx_id
pop_pending (struct walker *w)
{
  gx_id first = gx_heap_pop (&w->pending);
  w->n_labels -= --w->visits[w->visits[first].label].n_labelled == 0;
  return first;
}

static void
set_label (struct walker *w, gx_id node, gx_id label)
{
  w->visits[node].label = label;
  w->n_labels += w->visits[label].n_labelled++ == 0;
}

/* Propagate LABEL, and the divergence of GATE, along the edges of RANGE.  */

static void
arrive (struct walker *w, struct gx_range range, gx_id label, gx_id gate)
{
  gx_id node = range.node;
  struct visit *visit = &w->visits[node];
  if (visit->branch != w->branch)
    {
      *visit = (struct visit){ .branch = w->branch, .ranges = GX_NONE };
      visit->gate = from_cycle_p (w) ? gx_add_gate (w->model) : w->branch;
      set_label (w, node, label);
      gx_heap_push (&w->pending, node, -w->levels->search.rank[node]);
    }
  else if (visit->label != label || label == node)
    {
      w->n_labels -= --w->visits[visit->label].n_labelled == 0;
      set_label (w, node, node);
      visit->join = true;
    }
  range.next = visit->ranges;
  visit->ranges = GX_PUSH (w->levels->scratch, w->ranges, range);
  visit->n_edges += range.end - range.first;
  if (from_cycle_p (w))
    gx_link_gate (w->model, gate, visit->gate);
}

/* NODE has its final label.  If it is a join, link its PHIs to the branch.  */

static void
link_join (struct walker *w, gx_id node)
{
  struct gx_levels *levels = w->levels;
  const struct visit *visit = &w->visits[node];
  if (from_cycle_p (w) && levels->dominators.nodes[node].parent == w->branch)
    levels->reached[node] = visit->gate;
  if (!visit->join)
    return;

  bool next = node == gx_next_node (levels, w->level);
  if (levels->cycles->irreducible[w->level]
      && (next || !gx_tree_contains_p (&levels->dominators, w->branch, node))
      && gx_rule_p (w->model, GX_RULE_CYCLE_JOIN))
    gx_link_gate (w->model, visit->gate,
                  w->model->gates.irreducible[w->level]);
  if (!gx_rule_p (w->model, from_cycle_p (w) ? GX_RULE_EXIT_JOIN
                            : next           ? GX_RULE_LATCH_JOIN
                                             : GX_RULE_JOIN))
    return;
  if (visit->n_edges == gx_group_size (&w->frontiers.edges_in, node))
    gx_link_gate (w->model, visit->gate, gx_phi_gate (&w->frontiers, node));
  else
    gx_link_phis (&w->frontiers, visit->gate, w->ranges.at, visit->ranges);
}

/* Return the first of a row of gates, one for each block, that treat all
   blocks reachable from there as joins.  They are the conservative answer once
   the work limit has run out.  */

static gx_id
flood_gates (struct walker *w)
{
  struct gx_model *model = w->model;
  if (w->flood != GX_NONE)
    return w->flood;
  w->flood = model->gates.count;
  model->gates.count += w->levels->n_blocks;
  GX_FOR_BLOCKS (block, &model->flow)
    {
      gx_id gate = w->flood + block;
      gx_link_block_phis (model, gate, block);
      gx_link_gate (
          model, gate,
          model->gates.irreducible[w->levels->cycles->innermost[block]]);
      GX_FOR_GROUP (edge, model->flow.graph.out, block)
        {
          gx_link_gate (model, gate, w->flood + model->flow.graph.to[edge]);
          gx_link_gate (model, gate, model->gates.exit[edge]);
        }
    }
  return w->flood;
}

static gx_id
gate_of_edge (const struct walker *w, gx_id edge)
{
  return from_cycle_p (w) ? w->model->gates.exit[edge] : w->branch;
}

/* Find the joins of BRANCH, a node on the level of the cycle LEVEL.  SPLIT is
   the gate that makes the exits on the way divergent.  */

static void
walk (struct walker *w, gx_id branch, gx_id level, gx_id split)
{
  struct gx_levels *levels = w->levels;
  const struct gx_frontiers *f = &w->frontiers;
  w->branch = branch;
  w->level = level;
  w->ranges.count = 0;
  GX_FOR_GROUP (edge, levels->graph.out, branch)
    {
      gx_id to = levels->graph.to[edge], number = f->number[edge];
      arrive (w, (struct gx_range){ to, number, number + 1, GX_NONE }, to,
              gate_of_edge (w, edge));
    }

  while (w->n_labels > 1 && gx_afford_p (w->model, 1))
    {
      gx_id node = pop_pending (w);
      link_join (w, node);
      if (level != 0 && gx_rule_p (w->model, GX_RULE_LATER_EXIT))
        gx_link_gate (w->model, split, levels->exits_below[node]);
      for (gx_id i = f->first[node]; i != GX_NONE && gx_afford_p (w->model, 1);
           i = f->ranges.at[i].next)
        arrive (w, f->ranges.at[i], w->visits[node].label,
                w->visits[node].gate);
    }
  while (w->pending.entries.count > 0)
    link_join (w, pop_pending (w));

  if (w->model->work_left < 0)
    GX_FOR_GROUP (edge, levels->graph.out, branch)
      gx_link_gate (w->model, gate_of_edge (w, edge),
                    flood_gates (w) + w->model->flow.graph.to[edge]);
}

static void
walk_from_block (struct walker *w, gx_id block)
{
  struct gx_model *model = w->model;
  if (gx_group_size (&model->flow.graph.out, block) < 2)
    return;
  if (gx_rule_p (model, GX_RULE_DIRECT_EXIT))
    GX_FOR_GROUP (edge, model->flow.graph.out, block)
      gx_link_gate (model, block, model->gates.exit[edge]);
  walk (w, block, w->levels->cycles->innermost[block], block);
}

static void
walk_from_cycle (struct walker *w, gx_id cycle)
{
  struct gx_model *model = w->model;
  const struct gx_cycles *cycles = w->levels->cycles;
  gx_id node = gx_cycle_node (w->levels, cycle);
  gx_id parent = gx_cycle_parent (cycles, cycle), split = gx_add_gate (model);
  if (parent != 0)
    GX_FOR_GROUP (edge, w->levels->graph.out, node)
      gx_link_gate (model, model->gates.exit[edge], split);
  if (gx_rule_p (model, GX_RULE_OUTER_EXIT))
    gx_link_gate (model, split, w->levels->own_exits[cycle]);
  if (cycles->irreducible[cycle])
    gx_link_gate (model, split, model->gates.irreducible[parent]);
  walk (w, node, parent, split);
}

/* Link the gate of each irreducible cycle to the PHIs on its level.  Threads
   stay converged within a reducible child, but they enter it, and so leave it,
   at different times.  */

static void
link_divergent_cycles (struct walker *w)
{
  struct gx_model *model = w->model;
  const gx_id *irreducible = model->gates.irreducible;
  const struct gx_cycles *cycles = w->levels->cycles;
  GX_FOR_BLOCKS (block, &model->flow)
    {
      gx_id gate = irreducible[cycles->innermost[block]];
      if (gate != GX_NONE)
        gx_link_block_phis (model, gate, block);
    }

  for (gx_id cycle = 1; cycle < cycles->count; cycle++)
    {
      gx_id own = irreducible[cycle],
            outer = irreducible[gx_cycle_parent (cycles, cycle)];
      if (own != GX_NONE)
        {
          gx_link_gate (model, own, w->levels->all_exits[cycle]);
          gx_link_gate (model, own, outer);
        }
      if (outer == GX_NONE)
        continue;
      gx_link_gate (model, outer, w->levels->all_exits[cycle]);
      if (own != GX_NONE)
        gx_link_gate (model, outer, own);
      else
        gx_link_entry_phis (model, outer, cycle);
    }
}

void
gx_find_joins (struct gx_levels *levels)
{
  struct gx_model *model = levels->model;
  const struct gx_cycles *cycles = levels->cycles;
  gx_id n_nodes = levels->graph.n_nodes;
  struct walker w = { .levels = levels, .model = model, .flood = GX_NONE };
  w.frontiers = gx_find_frontiers (levels);
  w.pending.arena = levels->scratch;
  GX_RESERVE (levels->scratch, w.ranges, levels->graph.n_edges);
  w.visits = GX_NEW (levels->scratch, struct visit, n_nodes);
  for (gx_id node = 0; node < n_nodes; node++)
    w.visits[node].branch = GX_NONE;

  model->gates.irreducible = gx_new_ids (&model->fn.arena, cycles->count);
  for (gx_id cycle = 1; cycle < cycles->count; cycle++)
    if (cycles->irreducible[cycle])
      model->gates.irreducible[cycle] = gx_add_gate (model);
  link_divergent_cycles (&w);
  GX_FOR_BLOCKS (block, &model->flow)
    walk_from_block (&w, block);
  for (gx_id cycle = 1; cycle < cycles->count; cycle++)
    walk_from_cycle (&w, cycle);
}
