/* Depth-first orders, dominators, cycles and tree queries on random graphs,
   each against its definition.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "core/flow.h"
#include "random/shape.h"

enum
{
  N_GRAPHS = 4000,
  N_TREES = 200,
  LARGEST_TREE = 600
};

/* Edges lead anywhere, so most of these have irreducible cycles.  */

static void
make_irregular (struct shape *shape, struct dice *dice)
{
  shape->n_blocks = 2 + roll (dice, MAX_BLOCKS - 1);
  int most = 2 + roll (dice, MAX_SUCCESSORS - 1);
  for (int id = 0; id < shape->n_blocks; id++)
    {
      struct shape_block *block = &shape->blocks[id];
      block->n_successors = id == GX_EXIT_BLOCK ? 0 : 1 + roll (dice, most);
      for (int i = 0; i < block->n_successors; i++)
        block->successors[i] = 1 + roll (dice, shape->n_blocks - 1);
    }
}

static bool
found_through_p (const struct gx_search *search, gx_id ancestor, gx_id node)
{
  while (node != GX_NONE && node != ancestor)
    node = search->parent[node];
  return node == ancestor;
}

/* In reverse postorder, an edge goes back just if it leads to an ancestor.  */

static bool
search_right_p (const struct shape *shape, const struct gx_flow *flow)
{
  const struct gx_search *search = &flow->search;
  block_set reached = reach (shape, GX_ENTRY_BLOCK, ~UINT64_C (0));
  bool right = search->n_reached == __builtin_popcountll (reached);
  for (int from = 0; right && from < shape->n_blocks; from++)
    {
      right = gx_reachable_p (flow, from) == member_p (reached, from);
      if (!right || !member_p (reached, from))
        continue;
      right = search->order[search->rank[from]] == from
              && search->preorder[search->number[from]] == from;
      for (int i = 0; i < shape->blocks[from].n_successors; i++)
        {
          int to = shape->blocks[from].successors[i];
          right &= (search->rank[to] <= search->rank[from])
                   == found_through_p (search, to, from);
        }
    }
  return right;
}

static bool
dominators_right_p (const struct shape *shape, const struct gx_flow *flow)
{
  block_set dominated[MAX_BLOCKS];
  find_dominated (shape, dominated);
  bool right = true;
  GX_FOR_BLOCKS (block, flow)
    {
      right &= flow->dominators.nodes[block].parent
               == nearest_dominator (shape, dominated, block);
      GX_FOR_BLOCKS (other, flow)
        right &= gx_tree_contains_p (&flow->dominators, block, other)
                 == member_p (dominated[block], other);
    }
  return right;
}

static block_set
blocks_of (const struct gx_flow *flow, gx_id cycle)
{
  block_set set = 0;
  GX_FOR_BLOCKS (block, flow)
    if (gx_cycle_contains_p (&flow->cycles, cycle, block))
      set |= ONLY (block);
  return set;
}

/* A block heads the cycle that it is on when the blocks found before it are
   taken away.  The sets of blocks settle the nesting.  */

static bool
cycles_right_p (const struct shape *shape, const struct gx_flow *flow)
{
  const struct gx_cycles *cycles = &flow->cycles;
  block_set left = ~UINT64_C (0);
  gx_id count = 1;
  bool right = true;
  for (gx_id i = 0; i < flow->search.n_reached; i++)
    {
      gx_id block = flow->search.preorder[i], cycle = cycles->innermost[block];
      block_set set = cycle_around (shape, block, left);
      left &= ~ONLY (block);
      if (!set)
        continue;
      count++;
      right &= cycles->header[cycle] == block && blocks_of (flow, cycle) == set
               && gx_cycle_parent (cycles, cycle) < cycle
               && cycles->irreducible[cycle]
                      == (entries_of (shape, set) != ONLY (block));
    }
  return right && count == cycles->count;
}

/* Return how many of the graphs were irreducible.  */

static int
check_graphs (const char *name,
              bool (*right_p) (const struct shape *, const struct gx_flow *))
{
  int wrong = 0, irreducible = 0;
  for (int seed = 0; seed < N_GRAPHS; seed++)
    {
      struct dice dice = make_dice ((uint64_t) seed);
      struct shape shape;
      if (seed % (N_STYLES + 1) == N_STYLES)
        make_irregular (&shape, &dice);
      else
        make_shape (&shape, &dice, (enum style) (seed % (N_STYLES + 1)),
                    2 + roll (&dice, MAX_BLOCKS), GX_ALL_AXES, 0);
      struct gx_function fn = { 0 };
      copy_shape (&fn, &shape);
      struct gx_flow flow = gx_make_flow (&fn.arena, &fn);
      if (!right_p (&shape, &flow) && wrong++ == 0)
        printf ("seed %d: wrong %s\n", seed, name);
      irreducible += !reducible_p (&shape);
      gx_arena_release (&fn.arena);
    }
  check (wrong == 0, "%s of random graphs", name);
  return irreducible;
}

/* The child of ANCESTOR on the way to NODE, or GX_NONE.  */

static gx_id
climb (const gx_id *parents, gx_id ancestor, gx_id node)
{
  while (node != GX_NONE && parents[node] != ancestor)
    node = parents[node];
  return node;
}

static bool
queries_right_p (const struct gx_tree *tree, const gx_id *parents, gx_id a,
                 gx_id b)
{
  gx_id common = a, child = climb (parents, a, b);
  while (common != b && climb (parents, common, b) == GX_NONE)
    common = parents[common];
  return gx_tree_common (tree, a, b) == common
         && gx_tree_contains_p (tree, a, b) == (common == a)
         && (child == GX_NONE || gx_tree_toward (tree, a, b) == child)
         && tree->preorder[tree->nodes[a].enter] == a;
}

/* Each parent is one of the last few nodes, so the trees run from bushes to
   paths.  The root has the highest id.  */

static bool
tree_right_p (struct dice *dice)
{
  struct gx_arena arena = { 0 };
  gx_id size = 1 + roll (dice, LARGEST_TREE), parents[LARGEST_TREE];
  int window = 1 << roll (dice, 8);
  struct gx_tree tree = gx_make_tree (&arena, size, size - 1);
  parents[size - 1] = GX_NONE;
  for (gx_id node = size - 1; node-- > 0;)
    {
      int above = size - 1 - node;
      parents[node] = node + 1 + roll (dice, window < above ? window : above);
      gx_tree_add (&tree, node, parents[node]);
    }
  gx_tree_finish (&tree);

  bool right = true;
  for (int i = 0; i < 50; i++)
    {
      gx_id a = roll (dice, size), b = roll (dice, size);
      right &= queries_right_p (&tree, parents, a, b);
    }
  gx_arena_release (&arena);
  return right;
}

int
main (void)
{
  check_graphs ("depth-first orders", search_right_p);
  check_graphs ("dominators", dominators_right_p);
  int irreducible = check_graphs ("cycles", cycles_right_p);
  check (irreducible > N_GRAPHS / 4 && irreducible < N_GRAPHS * 3 / 4,
         "the graphs are both reducible and irreducible");

  int wrong = 0;
  for (int seed = 0; seed < N_TREES; seed++)
    {
      struct dice dice = make_dice ((uint64_t) seed);
      if (!tree_right_p (&dice) && wrong++ == 0)
        printf ("seed %d: wrong answer on a tree\n", seed);
    }
  check (wrong == 0, "ancestors in random trees");
  return check_status ();
}
