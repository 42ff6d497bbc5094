/* The loop nesting forest of a graph, reducible or not.

   The algorithm is Havlak's, "Nesting of Reducible and Irreducible Loops"
   (TOPLAS 1997), with the change that makes it almost linear in Ramalingam,
   "Identifying Loops in Almost Linear Time" (TOPLAS 1999).  GCC's loop tree
   does not serve, as it has only natural loops.

   1. Try each node as a header, in reverse preorder.  Walk backwards from its
      back edges, and collapse the nodes reached into it with union-find.  An
      edge is admitted to these walks only once the header is an ancestor of
      both its ends, so no walk leaves the header's subtree.
   2. Number the cycles, parents first.
   3. Mark those that have an entry other than the header as irreducible.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/cycles.h"

struct finder
{
  const struct gx_graph *graph;
  const struct gx_search *search;
  gx_id *links;     /* Union-find: each cycle found is its header.  */
  gx_id *first_in;  /* By representative: the edges admitted into it...  */
  gx_id *next_in;   /* ...linked through this.  */
  gx_id *enclosing; /* By node: the header that absorbed it.  */
  bool *is_header;
  gx_id *stack;
  gx_id depth;
};

static bool
back_edge_p (const struct finder *f, gx_id edge)
{
  const gx_id *rank = f->search->rank;
  return rank[f->graph->to[edge]] <= rank[f->graph->from[edge]];
}

/* Group the edges other than back edges by the nearest common ancestor of
   their ends in the depth-first tree.  */

static struct gx_groups
edges_by_ancestor (struct gx_arena *arena, const struct finder *f)
{
  const struct gx_graph *graph = f->graph;
  const struct gx_search *search = f->search;
  struct gx_tree tree
      = gx_make_tree (arena, graph->n_nodes, search->preorder[0]);
  for (gx_id i = 1; i < search->n_reached; i++)
    gx_tree_add (&tree, search->preorder[i],
                 search->parent[search->preorder[i]]);

  gx_id *keys = gx_new_ids (arena, graph->n_edges);
  for (gx_id i = 0; i < search->n_reached; i++)
    {
      gx_id from = search->preorder[i];
      GX_FOR_GROUP (edge, graph->out, from)
        if (search->number[graph->to[edge]] > i)
          keys[edge] = from;
        else if (!back_edge_p (f, edge))
          keys[edge] = gx_tree_common (&tree, from, graph->to[edge]);
    }
  return gx_group_by (arena, graph->n_nodes, keys, graph->n_edges);
}

/* Collapse the set of NODE into HEADER, and queue it for the backward
   walk.  */

static void
absorb (struct finder *f, gx_id header, gx_id node)
{
  node = gx_find (f->links, node);
  if (node == header)
    return;
  f->links[node] = f->enclosing[node] = header;
  f->stack[f->depth++] = node;
}

/* If HEADER has a back edge, collapse the body of its cycle into it.  */

static void
collect_cycle (struct finder *f, gx_id header)
{
  GX_FOR_GROUP (edge, f->graph->in, header)
    if (back_edge_p (f, edge))
      {
        f->is_header[header] = true;
        absorb (f, header, f->graph->from[edge]);
      }
  while (f->depth > 0)
    for (gx_id edge = f->first_in[f->stack[--f->depth]]; edge != GX_NONE;
         edge = f->next_in[edge])
      absorb (f, header, f->graph->from[edge]);
}

/* Phase 1: set IS_HEADER and ENCLOSING in F.  */

static void
find_headers (struct gx_arena *arena, struct finder *f)
{
  struct gx_groups admitted = edges_by_ancestor (arena, f);
  f->links = gx_new_ids (arena, f->graph->n_nodes);
  f->first_in = gx_new_ids (arena, f->graph->n_nodes);
  f->next_in = gx_new_ids (arena, f->graph->n_edges);
  f->stack = gx_spare_ids (arena, f->graph->n_nodes);
  for (gx_id i = f->search->n_reached; i-- > 0;)
    {
      gx_id node = f->search->preorder[i];
      GX_FOR_GROUP (edge, admitted, node)
        {
          gx_id to = gx_find (f->links, f->graph->to[edge]);
          f->next_in[edge] = f->first_in[to];
          f->first_in[to] = edge;
        }
      collect_cycle (f, node);
    }
}

/* Phase 2: return the forest that F has found.  */

static struct gx_cycles
number_cycles (struct gx_arena *arena, const struct finder *f)
{
  gx_id bound = 1;
  for (gx_id node = 0; node < f->graph->n_nodes; node++)
    bound += f->is_header[node];

  struct gx_cycles cycles = { .count = 1 };
  cycles.nesting = gx_make_tree (arena, bound, 0);
  cycles.header = gx_new_ids (arena, bound);
  cycles.irreducible = GX_NEW (arena, bool, bound);
  cycles.innermost = gx_new_ids (arena, f->graph->n_nodes);
  for (gx_id i = 0; i < f->search->n_reached; i++)
    {
      gx_id node = f->search->preorder[i], outer = f->enclosing[node];
      gx_id cycle = outer == GX_NONE ? 0 : cycles.innermost[outer];
      if (f->is_header[node])
        {
          gx_tree_add (&cycles.nesting, cycles.count, cycle);
          cycle = cycles.count++;
          cycles.header[cycle] = node;
        }
      cycles.innermost[node] = cycle;
    }
  gx_tree_finish (&cycles.nesting);
  return cycles;
}

/* Mark the irreducible CYCLES of GRAPH.  An edge enters every cycle that holds
   its target and not its source; it makes each of them irreducible unless the
   target is that cycle's header.  */

static void
mark_irreducible (struct gx_arena *arena, struct gx_cycles *cycles,
                  const struct gx_graph *graph)
{
  gx_id *skip = gx_new_ids (arena, cycles->count);
  for (gx_id edge = 0; edge < graph->n_edges; edge++)
    {
      gx_id from = graph->from[edge], to = graph->to[edge];
      if (from == GX_NONE || cycles->innermost[from] == GX_NONE)
        continue;
      gx_id cycle = cycles->innermost[to];
      if (cycles->header[cycle] == to)
        cycle = gx_cycle_parent (cycles, cycle);
      while (cycle = gx_find (skip, cycle),
             !gx_cycle_contains_p (cycles, cycle, from))
        {
          cycles->irreducible[cycle] = true;
          skip[cycle] = gx_cycle_parent (cycles, cycle);
        }
    }
}

static bool
cyclic_p (const struct finder *f)
{
  for (gx_id i = 0; i < f->search->n_reached; i++)
    GX_FOR_GROUP (edge, f->graph->out, f->search->preorder[i])
      if (back_edge_p (f, edge))
        return true;
  return false;
}

struct gx_cycles
gx_find_cycles (struct gx_arena *arena, const struct gx_graph *graph,
                const struct gx_search *search)
{
  struct gx_arena scratch = { 0 };
  struct finder f = { .graph = graph, .search = search };
  f.enclosing = gx_new_ids (&scratch, graph->n_nodes);
  f.is_header = GX_NEW (&scratch, bool, graph->n_nodes);
  if (cyclic_p (&f))
    find_headers (&scratch, &f);
  struct gx_cycles cycles = number_cycles (arena, &f);
  if (cycles.count > 1)
    mark_irreducible (&scratch, &cycles, graph);
  gx_arena_release (&scratch);
  return cycles;
}
