/* Directed graphs in compressed adjacency arrays, depth-first search,
   union-find with path compression, and a work list.  Nothing here recurses,
   so the size of a graph is not limited by the stack.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/graph.h"

#include "core/assertions.h"

struct gx_groups
gx_group_by (struct gx_arena *arena, gx_id n_groups, const gx_id *keys,
             gx_id n_items)
{
  gx_id *start = GX_NEW (arena, gx_id, n_groups + 1);
  for (gx_id i = 0; i < n_items; i++)
    if (keys[i] != GX_NONE)
      {
        GX_ASSERT (keys[i] >= 0 && keys[i] < n_groups);
        start[keys[i]]++;
      }
  for (gx_id g = 0; g < n_groups; g++)
    start[g + 1] += start[g];

  gx_id *items = gx_spare_ids (arena, start[n_groups]);
  for (gx_id i = n_items; i-- > 0;)
    if (keys[i] != GX_NONE)
      items[--start[keys[i]]] = i;
  return (struct gx_groups){ start, items };
}

struct gx_graph
gx_make_graph (struct gx_arena *arena, gx_id n_nodes, gx_id n_edges,
               const gx_id *from, const gx_id *to)
{
  struct gx_graph graph
      = { .n_nodes = n_nodes, .n_edges = n_edges, .from = from, .to = to };
  graph.out = gx_group_by (arena, n_nodes, from, n_edges);
  graph.in = gx_group_by (arena, n_nodes, to, n_edges);
  return graph;
}

struct gx_graph
gx_reverse_graph (const struct gx_graph *graph)
{
  struct gx_graph reverse = *graph;
  reverse.from = graph->to, reverse.to = graph->from;
  reverse.out = graph->in, reverse.in = graph->out;
  return reverse;
}

/* Note in SEARCH that NODE has first been reached, from PARENT.  */

static void
discover (struct gx_search *search, gx_id node, gx_id parent)
{
  search->parent[node] = parent;
  search->number[node] = search->n_reached;
  search->preorder[search->n_reached++] = node;
}

struct gx_search
gx_depth_first (struct gx_arena *arena, const struct gx_graph *graph,
                gx_id root)
{
  gx_id n = graph->n_nodes;
  struct gx_search search = { 0 };
  search.preorder = gx_new_ids (arena, n);
  search.number = gx_new_ids (arena, n);
  search.rank = gx_new_ids (arena, n);
  search.parent = gx_new_ids (arena, n);

  /* Until a node is finished, its rank counts the edges followed from it.  */
  gx_id *finished = gx_new_ids (arena, n) + n;
  discover (&search, root, GX_NONE);
  for (gx_id node = root; node != GX_NONE;)
    {
      gx_id at = graph->out.start[node] + ++search.rank[node];
      if (at == graph->out.start[node + 1])
        {
          *--finished = node;
          node = search.parent[node];
          continue;
        }
      gx_id next = graph->to[graph->out.items[at]];
      if (search.number[next] == GX_NONE)
        {
          discover (&search, next, node);
          node = next;
        }
    }

  search.order = finished;
  for (gx_id i = 0; i < search.n_reached; i++)
    search.rank[search.order[i]] = i;
  return search;
}

gx_id
gx_find (gx_id *links, gx_id node)
{
  gx_id root = node;
  while (links[root] != GX_NONE)
    root = links[root];
  while (node != root)
    {
      gx_id next = links[node];
      links[node] = root;
      node = next;
    }
  return root;
}

struct gx_queue
gx_make_queue (struct gx_arena *arena, gx_id bound)
{
  return (struct gx_queue){ .ring = gx_spare_ids (arena, bound),
                            .queued = GX_NEW (arena, bool, bound),
                            .bound = bound };
}

void
gx_enqueue (struct gx_queue *queue, gx_id id)
{
  GX_ASSERT (id >= 0 && id < queue->bound);
  if (queue->queued[id])
    return;
  gx_id tail = queue->head + queue->count++;
  queue->ring[tail < queue->bound ? tail : tail - queue->bound] = id;
  queue->queued[id] = true;
}

gx_id
gx_dequeue (struct gx_queue *queue)
{
  GX_ASSERT (queue->count > 0);
  gx_id id = queue->ring[queue->head];
  queue->head = queue->head + 1 < queue->bound ? queue->head + 1 : 0;
  queue->count--;
  queue->queued[id] = false;
  return id;
}
