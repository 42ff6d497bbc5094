/* Rooted trees with fast ancestor queries, and dominator trees.

   Each node has one skew-binary jump pointer, after Myers, "An Applicative
   Random-Access Stack" (IPL 1983).  Ancestor queries thus take logarithmic
   time, even while the tree is still growing.

   Dominators come from the Semi-NCA algorithm in Georgiadis, "Linear-Time
   Algorithms for Dominators and Related Problems" (thesis, 2005).  It finds
   semidominators as Lengauer and Tarjan do.  The immediate dominator of a node
   is then the nearest common ancestor of its semidominator and its parent.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/tree.h"

struct gx_tree
gx_make_tree (struct gx_arena *arena, gx_id bound, gx_id root)
{
  struct gx_tree tree = { .size = 1 };
  tree.nodes = GX_NEW (arena, struct gx_tree_node, bound);
  tree.preorder = gx_new_ids (arena, bound);
  tree.nodes[root] = (struct gx_tree_node){ .parent = GX_NONE, .jump = root };
  tree.preorder[0] = root;
  return tree;
}

void
gx_tree_add (struct gx_tree *tree, gx_id node, gx_id parent)
{
  const struct gx_tree_node *up = &tree->nodes[parent];
  const struct gx_tree_node *jump = &tree->nodes[up->jump];
  bool merge
      = up->depth - jump->depth == jump->depth - tree->nodes[jump->jump].depth;
  tree->nodes[node]
      = (struct gx_tree_node){ .parent = parent,
                               .depth = up->depth + 1,
                               .jump = merge ? jump->jump : parent };
  tree->preorder[tree->size++] = node;
}

/* Number the nodes of TREE in preorder.  On entry PREORDER lists them as they
   were added.  LEAVE first counts a node's descendants, and then serves as the
   next free number for its children.  */

void
gx_tree_finish (struct gx_tree *tree)
{
  struct gx_tree_node *nodes = tree->nodes;
  for (gx_id i = tree->size; i-- > 1;)
    {
      const struct gx_tree_node *node = &nodes[tree->preorder[i]];
      nodes[node->parent].leave += node->leave + 1;
    }
  nodes[tree->preorder[0]].leave = 1;
  for (gx_id i = 1; i < tree->size; i++)
    {
      struct gx_tree_node *node = &nodes[tree->preorder[i]];
      node->enter = nodes[node->parent].leave;
      nodes[node->parent].leave += node->leave + 1;
      node->leave = node->enter + 1;
    }

  for (gx_id i = 0; i < tree->size; i++)
    while (nodes[tree->preorder[i]].enter != i)
      {
        gx_id node = tree->preorder[i];
        tree->preorder[i] = tree->preorder[nodes[node].enter];
        tree->preorder[nodes[node].enter] = node;
      }
}

static gx_id
climb_to_depth (const struct gx_tree_node *nodes, gx_id node, gx_id depth)
{
  while (nodes[node].depth > depth)
    node = nodes[nodes[node].jump].depth >= depth ? nodes[node].jump
                                                  : nodes[node].parent;
  return node;
}

gx_id
gx_tree_common (const struct gx_tree *tree, gx_id a, gx_id b)
{
  const struct gx_tree_node *nodes = tree->nodes;
  a = climb_to_depth (nodes, a, nodes[b].depth);
  b = climb_to_depth (nodes, b, nodes[a].depth);
  while (a != b)
    {
      bool far = nodes[a].jump != nodes[b].jump;
      a = far ? nodes[a].jump : nodes[a].parent;
      b = far ? nodes[b].jump : nodes[b].parent;
    }
  return a;
}

gx_id
gx_tree_toward (const struct gx_tree *tree, gx_id ancestor, gx_id node)
{
  return climb_to_depth (tree->nodes, node, tree->nodes[ancestor].depth + 1);
}

/* The forest of the nodes already handled, all named by preorder number.  */
struct linked
{
  gx_id *ancestor;
  gx_id *least; /* The least semidominator on the way to ANCESTOR.  */
  gx_id *path;
};

/* Lengauer and Tarjan's EVAL, with path compression.  Return the least
   semidominator on the path in FOREST to V, among the nodes after W.  */

static gx_id
least_above (const struct linked *forest, gx_id v, gx_id w)
{
  gx_id length = 0;
  for (gx_id u = v; forest->ancestor[u] > w; u = forest->ancestor[u])
    forest->path[length++] = u;
  while (length-- > 0)
    {
      gx_id u = forest->path[length], up = forest->ancestor[u];
      if (forest->least[up] < forest->least[u])
        forest->least[u] = forest->least[up];
      forest->ancestor[u] = forest->ancestor[up];
    }
  return forest->least[v];
}

/* Return the semidominators of GRAPH, as and by preorder numbers of
   SEARCH.  */

static gx_id *
semidominators (struct gx_arena *arena, const struct gx_graph *graph,
                const struct gx_search *search)
{
  gx_id n = search->n_reached;
  gx_id *semi = gx_new_ids (arena, n);
  struct linked forest = { gx_new_ids (arena, n), gx_new_ids (arena, n),
                           gx_spare_ids (arena, n) };
  for (gx_id w = n; w-- > 1;)
    {
      gx_id node = search->preorder[w];
      semi[w] = forest.ancestor[w] = search->number[search->parent[node]];
      GX_FOR_GROUP (edge, graph->in, node)
        {
          gx_id v = search->number[graph->from[edge]];
          gx_id candidate = v > w ? least_above (&forest, v, w) : v;
          if (candidate != GX_NONE && candidate < semi[w])
            semi[w] = candidate;
        }
      forest.least[w] = semi[w];
    }
  return semi;
}

struct gx_tree
gx_dominators (struct gx_arena *arena, const struct gx_graph *graph,
               const struct gx_search *search)
{
  struct gx_arena scratch = { 0 };
  const gx_id *semi = semidominators (&scratch, graph, search);
  struct gx_tree tree
      = gx_make_tree (arena, graph->n_nodes, search->preorder[0]);
  for (gx_id w = 1; w < search->n_reached; w++)
    {
      gx_id node = search->preorder[w];
      gx_tree_add (&tree, node,
                   gx_tree_common (&tree, search->parent[node],
                                   search->preorder[semi[w]]));
    }
  gx_tree_finish (&tree);
  gx_arena_release (&scratch);
  return tree;
}
