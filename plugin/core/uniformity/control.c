/* Find the blocks under divergent control, which only some threads of an axis
   may be running.

   These are the blocks that are transitively control dependent on a divergent
   branch, and all blocks of a loop with a divergent exit.  Control dependence
   is read off the post-dominator tree, as in Ferrante, Ottenstein and Warren,
   "The Program Dependence Graph and Its Use in Optimization" (TOPLAS 1987).
   Union-find skips the blocks that are already marked.

   A trap ends the whole kernel, so an edge that leads only to traps is
   ignored: the code after "if (bad) abort ();" is not divergent.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

struct controller
{
  struct gx_model *model;
  struct gx_arena scratch;
  gx_id end;            /* A node that can be added to the flow graph.  */
  struct gx_graph back; /* The flow graph, reversed.  */
  struct gx_search search;
  struct gx_tree post; /* Post-dominators.  */

  /* For the current axis.  */
  gx_axes axis;
  gx_id *links; /* From each marked block to its post-dominator.  */
  struct gx_queue worklist;
};

static bool
reaches_exit_p (const struct controller *c, gx_id block)
{
  return c->search.number[block] != GX_NONE;
}

/* Add fake edges to END from the exit, and from each cycle that cannot reach
   the exit.  */

static void
connect_infinite_loops (struct controller *c)
{
  const struct gx_flow *flow = &c->model->flow;
  gx_id count = flow->graph.n_edges, bound = count + flow->cycles.count;
  gx_id *from = gx_new_ids (&c->scratch, bound);
  gx_id *to = gx_new_ids (&c->scratch, bound);
  for (gx_id e = 0; e < count; e++)
    from[e] = flow->graph.from[e], to[e] = flow->graph.to[e];
  from[count] = GX_EXIT_BLOCK, to[count++] = c->end;
  for (gx_id cycle = 1; cycle < flow->cycles.count; cycle++)
    if (!reaches_exit_p (c, flow->cycles.header[cycle]))
      from[count] = flow->cycles.header[cycle], to[count++] = c->end;
  c->back = gx_make_graph (&c->scratch, c->end + 1, count, to, from);
  c->search = gx_depth_first (&c->scratch, &c->back, c->end);
}

static void
find_post_dominators (struct controller *c)
{
  const struct gx_flow *flow = &c->model->flow;
  c->back = gx_reverse_graph (&flow->graph);
  c->search = gx_depth_first (&c->scratch, &c->back, GX_EXIT_BLOCK);
  bool endless = false;
  for (gx_id cycle = 1; cycle < flow->cycles.count; cycle++)
    endless |= !reaches_exit_p (c, flow->cycles.header[cycle]);
  if (endless)
    connect_infinite_loops (c);
  c->post = gx_dominators (&c->scratch, &c->back, &c->search);
}

static void
mark (struct controller *c, gx_id block)
{
  c->model->control[block] |= c->axis;
  c->links[block] = c->post.nodes[block].parent;
  gx_enqueue (&c->worklist, block);
}

/* Mark the blocks that are control dependent on BLOCK.  */

static void
mark_dependents (struct controller *c, gx_id block)
{
  const struct gx_graph *graph = &c->model->flow.graph;
  gx_id depth = c->post.nodes[block].depth;
  GX_FOR_GROUP (edge, graph->out, block)
    if (reaches_exit_p (c, graph->to[edge]))
      for (gx_id at = gx_find (c->links, graph->to[edge]);
           c->post.nodes[at].depth >= depth; at = gx_find (c->links, at))
        mark (c, at);
}

/* Return, by cycle, whether some threads can be in it while others have left
   it or are in another iteration.  */

static const bool *
find_divergent_cycles (struct controller *c)
{
  const struct gx_model *model = c->model;
  const struct gx_cycles *cycles = &model->flow.cycles;
  bool *divergent = GX_NEW (&c->scratch, bool, cycles->count);
  if (!gx_rule_p (model, GX_RULE_LOOP_CONTROL))
    return divergent;
  for (gx_id edge = 0; edge < model->fn.edges.count; edge++)
    if (gx_exit_axes (model, edge) & c->axis
        && reaches_exit_p (c, model->fn.edges.at[edge].to))
      divergent[model->gates.exited[edge]] = true;
  for (gx_id cycle = 1; cycle < cycles->count; cycle++)
    divergent[cycle]
        |= divergent[gx_cycle_parent (cycles, cycle)]
           || (cycles->irreducible[cycle]
               && model->gate_axes[model->gates.irreducible[cycle]] & c->axis);
  return divergent;
}

/* Mark the blocks under divergent control on the axis of C.  A block that can
   only trap has no post-dominator, and inherits from its predecessors.  */

static void
find_on_axis (struct controller *c)
{
  struct gx_model *model = c->model;
  const struct gx_flow *flow = &model->flow;
  const bool *divergent = find_divergent_cycles (c);
  c->links = gx_new_ids (&c->scratch, c->end + 1);
  GX_FOR_BLOCKS (block, flow)
    if (divergent[flow->cycles.innermost[block]])
      mark (c, block);
    else if (model->gate_axes[block] & c->axis && reaches_exit_p (c, block))
      gx_enqueue (&c->worklist, block);
  while (c->worklist.count)
    mark_dependents (c, gx_dequeue (&c->worklist));

  GX_FOR_BLOCKS (block, flow)
    if (!reaches_exit_p (c, block))
      GX_FOR_GROUP (edge, flow->graph.in, block)
        {
          gx_id from = flow->graph.from[edge];
          model->control[block]
              |= (model->control[from] | model->gate_axes[from]) & c->axis;
        }
}

void
gx_find_control (struct gx_model *model)
{
  gx_axes divergent = 0;
  for (gx_id block = 0; block < model->fn.blocks.count; block++)
    {
      model->control[block] = 0;
      divergent |= model->gate_axes[block];
    }
  if (!divergent)
    return;

  struct controller c = { .model = model, .end = model->fn.blocks.count };
  find_post_dominators (&c);
  c.worklist = gx_make_queue (&c.scratch, c.end);
  for (c.axis = GX_GANG; c.axis <= GX_LANE; c.axis = (gx_axes) (c.axis << 1))
    if (divergent & c.axis)
      find_on_axis (&c);
  gx_arena_release (&c.scratch);
}
