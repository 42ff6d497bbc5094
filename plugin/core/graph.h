/* Directed graphs and their depth-first orders.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_GRAPH_H
#define GX_CORE_GRAPH_H

#include "core/arena.h"

/* Items sorted into groups: those of group G are ITEMS[START[G]] up to
   ITEMS[START[G + 1]], in ascending order.  */
struct gx_groups
{
  gx_id *start;
  gx_id *items;
};

/* Put each item I into group KEYS[I], or into none if that is GX_NONE.  */
struct gx_groups gx_group_by (struct gx_arena *arena, gx_id n_groups,
                              const gx_id *keys, gx_id n_items);

static inline gx_id
gx_group_size (const struct gx_groups *groups, gx_id group)
{
  return groups->start[group + 1] - groups->start[group];
}

#define GX_FOR_GROUP(item, groups, group)                                     \
  for (gx_id item##_at = (groups).start[group],                               \
             item##_end = (groups).start[(group) + 1], (item) = 0;            \
       item##_at < item##_end && ((item) = (groups).items[item##_at], true);  \
       item##_at++)

/* Edge E leads from FROM[E] to TO[E]; both are GX_NONE if it is left out.  */
struct gx_graph
{
  gx_id n_nodes, n_edges;
  const gx_id *from, *to;
  struct gx_groups out, in;
};

struct gx_graph gx_make_graph (struct gx_arena *arena, gx_id n_nodes,
                               gx_id n_edges, const gx_id *from,
                               const gx_id *to);

/* GRAPH with each edge turned round.  The two share their arrays.  */
struct gx_graph gx_reverse_graph (const struct gx_graph *graph);

/* A depth-first search.  Nodes that it does not reach have GX_NONE in the
   arrays indexed by node.  */
struct gx_search
{
  gx_id n_reached;
  gx_id *preorder; /* The nodes reached, in preorder.  */
  gx_id *order;    /* The same in reverse postorder.  */
  gx_id *number;   /* By node: its index in PREORDER.  */
  gx_id *rank;     /* By node: its index in ORDER.  */
  gx_id *parent;   /* By node: the node that it was reached from.  */
};

struct gx_search gx_depth_first (struct gx_arena *arena,
                                 const struct gx_graph *graph, gx_id root);

/* Union-find.  LINKS[N] is GX_NONE if N represents its set, and another member
   otherwise.  Return the representative of NODE.  */
gx_id gx_find (gx_id *links, gx_id node);

/* A first-in, first-out set of the ids below a bound.  */
struct gx_queue
{
  gx_id *ring;
  bool *queued;
  gx_id bound, head, count;
};

struct gx_queue gx_make_queue (struct gx_arena *arena, gx_id bound);
void gx_enqueue (struct gx_queue *queue, gx_id id);
gx_id gx_dequeue (struct gx_queue *queue);

#endif
