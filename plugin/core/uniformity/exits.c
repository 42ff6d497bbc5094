/* Gates for loop exits, and for the sets of exits that joins.c needs.

   Each exit edge gets one gate, however many loops it leaves: threads that
   stay in the innermost of those stay in the outermost too.

   For each node, joins.c needs the exits of its level that it dominates.
   Explicit lists would take quadratic space for a loop with many exits, or a
   deep nest with exits from its innermost loop.  So the sets are persistent
   leftist heaps, which share their subtrees, with the exit whose target is
   deepest in the nest on top.  Each heap node is a gate that feeds its exit
   and its two subheaps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/levels.h"

struct heap
{
  gx_id edge;
  gx_id depth; /* Of the outermost cycle that it leaves.  */
  gx_id left, right;
  gx_id spine; /* The length of the path of right children.  */
  gx_id gate;
};

struct collector
{
  struct gx_levels *levels;
  GX_VEC (struct heap) heaps;
  gx_id *below;  /* By node.  */
  gx_id *inside; /* By cycle.  */
};

/* A right spine has at most 31 nodes, and a meld walks two.  */
enum
{
  MAX_MELD_PATH = 64
};

static gx_id
spine_of (const struct collector *c, gx_id heap)
{
  return heap == GX_NONE ? 0 : c->heaps.at[heap].spine;
}

static gx_id
gate_of (const struct collector *c, gx_id heap)
{
  return heap == GX_NONE ? GX_NONE : c->heaps.at[heap].gate;
}

/* Return a new heap with the exit EDGE on top of the heaps A and B.  */

static gx_id
make_heap (struct collector *c, gx_id edge, gx_id a, gx_id b)
{
  struct gx_model *model = c->levels->model;
  bool swap = spine_of (c, a) < spine_of (c, b);
  struct heap heap
      = { .edge = edge, .left = swap ? b : a, .right = swap ? a : b };
  heap.depth
      = c->levels->cycles->nesting.nodes[model->gates.exited[edge]].depth;
  heap.spine = spine_of (c, heap.right) + 1;
  heap.gate = model->gates.exit[edge];
  if (heap.left != GX_NONE)
    {
      heap.gate = gx_add_gate (model);
      gx_link_gate (model, heap.gate, model->gates.exit[edge]);
      gx_link_gate (model, heap.gate, gate_of (c, a));
      gx_link_gate (model, heap.gate, gate_of (c, b));
    }
  return GX_PUSH (c->levels->scratch, c->heaps, heap);
}

/* Return the union of the heaps A and B, and leave both intact.  */

static gx_id
meld (struct collector *c, gx_id a, gx_id b)
{
  gx_id path[MAX_MELD_PATH];
  int length = 0;
  while (a != GX_NONE && b != GX_NONE)
    {
      gx_id *top = c->heaps.at[a].depth >= c->heaps.at[b].depth ? &a : &b;
      path[length++] = *top;
      *top = c->heaps.at[*top].right;
    }
  gx_id result = a != GX_NONE ? a : b;
  while (length-- > 0)
    result = make_heap (c, c->heaps.at[path[length]].edge,
                        c->heaps.at[path[length]].left, result);
  return result;
}

/* HEAP without the exits for which the outermost cycle left is at DEPTH.  */

static gx_id
drop_exits_at (struct collector *c, gx_id heap, gx_id depth)
{
  while (heap != GX_NONE && c->heaps.at[heap].depth == depth)
    heap = meld (c, c->heaps.at[heap].left, c->heaps.at[heap].right);
  return heap;
}

/* Add OWN to the finished set below NODE, which is on the level of CYCLE, and
   hand that to its dominator.  */

static void
finish_node (struct collector *c, gx_id node, gx_id cycle, gx_id own)
{
  struct gx_levels *levels = c->levels;
  gx_id heap = meld (c, own, c->below[node]);
  levels->exits_below[node] = gate_of (c, heap);
  gx_id parent = levels->dominators.nodes[node].parent;
  gx_id *outer
      = parent == levels->root ? &c->inside[cycle] : &c->below[parent];
  *outer = meld (c, heap, *outer);
}

/* Give a gate to each loop exit from BLOCK, and return their heap.  */

static gx_id
exits_of_block (struct collector *c, gx_id block)
{
  struct gx_model *model = c->levels->model;
  gx_id heap = GX_NONE;
  GX_FOR_GROUP (edge, model->flow.graph.out, block)
    if (c->levels->graph.from[edge] != block)
      {
        model->gates.exit[edge] = gx_add_gate (model);
        model->gates.exited[edge]
            = c->levels->graph.from[edge] - c->levels->n_blocks;
        heap = meld (c, make_heap (c, edge, GX_NONE, GX_NONE), heap);
      }
  return heap;
}

/* Record the exits of CYCLE, and pass to its parent's level those that leave
   the parent too.  */

static void
finish_cycle (struct collector *c, gx_id cycle)
{
  struct gx_levels *levels = c->levels;
  gx_id depth = levels->cycles->nesting.nodes[cycle].depth;
  gx_id own = depth > 1 ? drop_exits_at (c, c->inside[cycle], depth) : GX_NONE;
  levels->all_exits[cycle] = gate_of (c, c->inside[cycle]);
  levels->own_exits[cycle] = gate_of (c, own);
  finish_node (c, gx_cycle_node (levels, cycle),
               gx_cycle_parent (levels->cycles, cycle), own);
}

void
gx_collect_exits (struct gx_levels *levels)
{
  struct gx_model *model = levels->model;
  struct gx_arena *scratch = levels->scratch;
  const struct gx_cycles *cycles = levels->cycles;
  model->gates.exited = gx_new_ids (&model->fn.arena, model->fn.edges.count);
  levels->exits_below = gx_new_ids (scratch, levels->graph.n_nodes);
  levels->own_exits = gx_new_ids (scratch, cycles->count);
  levels->all_exits = gx_new_ids (scratch, cycles->count);

  struct collector c = { .levels = levels };
  GX_RESERVE (scratch, c.heaps, model->fn.edges.count);
  c.below = gx_new_ids (scratch, levels->graph.n_nodes);
  c.inside = gx_new_ids (scratch, cycles->count);
  for (gx_id i = model->flow.search.n_reached; i-- > 0;)
    {
      gx_id block = model->flow.search.order[i];
      gx_id cycle = cycles->innermost[block];
      finish_node (&c, block, cycle, exits_of_block (&c, block));
      if (cycles->header[cycle] == block)
        finish_cycle (&c, cycle);
    }
}
