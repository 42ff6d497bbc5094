/* Dominance frontiers on the graph of levels, and the PHIs at them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_FRONTIERS_H
#define GX_CORE_UNIFORMITY_FRONTIERS_H

#include "core/uniformity/levels.h"

/* The edges into each node are sorted by the preorder of their sources in the
   dominator tree, so those from one subtree are a range: numbers FIRST up to
   END among the edges into NODE.  Ranges form lists through NEXT.  */
struct gx_range
{
  gx_id node, first, end, next;
};

typedef GX_VEC (struct gx_range) gx_range_vec;

struct gx_frontiers
{
  struct gx_levels *levels;
  struct gx_groups edges_in; /* Sorted, and without the root's edges.  */
  gx_id *number;             /* By edge: its place among those.  */
  gx_id *first;              /* By node: its frontier, a list in RANGES.  */
  gx_range_vec ranges;
  gx_id **runs;    /* By node: see runs_of.  */
  gx_id *all_phis; /* By node: the gate of gx_phi_gate.  */
};

/* Compute the frontiers of LEVELS.  They are incomplete if the model's work
   limit runs out.  */
struct gx_frontiers gx_find_frontiers (struct gx_levels *levels);

/* Let GATE feed each PHI of NODE that has different values on the edges of the
   list that starts at RANGES[LIST].  If the edges enter an irreducible cycle
   at different blocks, let GATE make that cycle divergent.  */
void gx_link_phis (struct gx_frontiers *frontiers, gx_id gate,
                   const struct gx_range *ranges, gx_id list);

/* Return a shared gate that does the same for all edges into NODE.  */
gx_id gx_phi_gate (struct gx_frontiers *frontiers, gx_id node);

/* Let GATE feed each PHI of BLOCK that has different values at all.  */
void gx_link_block_phis (struct gx_model *model, gx_id gate, gx_id block);

/* The same for the header of LOOP, and the edges that enter LOOP from any
   level.  */
void gx_link_entry_phis (struct gx_model *model, gx_id gate, gx_id loop);

#endif
