/* Rooted trees with fast ancestor queries, and dominator trees.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_TREE_H
#define GX_CORE_TREE_H

#include "core/graph.h"

struct gx_tree_node
{
  gx_id parent;
  gx_id depth;
  gx_id jump;         /* A higher ancestor, for logarithmic climbs.  */
  gx_id enter, leave; /* The subtree is PREORDER[ENTER] up to [LEAVE].  */
};

struct gx_tree
{
  struct gx_tree_node *nodes;
  gx_id *preorder;
  gx_id size;
};

/* Start a tree on the ids below BOUND.  Add its nodes, parents first, and
   finish it.  Only gx_tree_common and gx_tree_toward work before that.  */
struct gx_tree gx_make_tree (struct gx_arena *arena, gx_id bound, gx_id root);
void gx_tree_add (struct gx_tree *tree, gx_id node, gx_id parent);
void gx_tree_finish (struct gx_tree *tree);

/* The nearest common ancestor of A and B.  */
gx_id gx_tree_common (const struct gx_tree *tree, gx_id a, gx_id b);

/* The child of ANCESTOR whose subtree holds NODE.  */
gx_id gx_tree_toward (const struct gx_tree *tree, gx_id ancestor, gx_id node);

/* Whether NODE is ANCESTOR or lies below it.  */
static inline bool
gx_tree_contains_p (const struct gx_tree *tree, gx_id ancestor, gx_id node)
{
  return tree->nodes[ancestor].enter <= tree->nodes[node].enter
         && tree->nodes[node].enter < tree->nodes[ancestor].leave;
}

/* The dominator tree of the nodes that SEARCH reached.  */
struct gx_tree gx_dominators (struct gx_arena *arena,
                              const struct gx_graph *graph,
                              const struct gx_search *search);

#endif
