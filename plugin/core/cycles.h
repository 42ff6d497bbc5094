/* The loop nesting forest of a graph, reducible or not.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CYCLES_H
#define GX_CORE_CYCLES_H

#include "core/tree.h"

/* A cycle is a loop that may have several entries: a maximal strongly
   connected set of nodes.  Its header is the node that the search reached
   first, and its children are the cycles that remain without the header.
   Cycle 0 stands for the whole graph.  Parents have lower ids than their
   children.  */
struct gx_cycles
{
  gx_id count;
  struct gx_tree nesting;
  gx_id *header;     /* By cycle.  */
  bool *irreducible; /* By cycle: it has an entry besides its header.  */
  gx_id *innermost;  /* By node; GX_NONE if unreachable.  */
};

struct gx_cycles gx_find_cycles (struct gx_arena *arena,
                                 const struct gx_graph *graph,
                                 const struct gx_search *search);

static inline bool
gx_cycle_contains_p (const struct gx_cycles *cycles, gx_id cycle, gx_id node)
{
  return gx_tree_contains_p (&cycles->nesting, cycle, cycles->innermost[node]);
}

static inline gx_id
gx_cycle_parent (const struct gx_cycles *cycles, gx_id cycle)
{
  return cycles->nesting.nodes[cycle].parent;
}

#endif
