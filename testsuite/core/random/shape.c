/* Random control-flow graphs.

   A graph grows as blocks with one successor are replaced by statements.  Then
   jumps are added, and blocks that nothing reaches.  No edge enters or leaves
   the code between a fork and its join.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "shape.h"

/* Where a block stands in the nest of statements.  */
struct scope
{
  int loop;                  /* The header of the innermost loop, or -1.  */
  int region_in, region_out; /* The innermost fork, at its start and end.  */
};

struct grower
{
  struct shape *shape;
  struct dice *dice;
  gx_axes forks;
  struct scope scopes[MAX_BLOCKS];
  struct
  {
    int outer, latch, after;
  } loops[MAX_BLOCKS]; /* By header.  */
};

/* No statement adds more blocks than this.  */
enum
{
  MOST_NEW_BLOCKS = 5
};

/* Add an edge if that is allowed, and say whether it was.  */

static bool
link_blocks (struct grower *g, int from, int to)
{
  struct shape_block *block = &g->shape->blocks[from];
  if (block->n_successors == MAX_SUCCESSORS || from == GX_EXIT_BLOCK
      || to == GX_ENTRY_BLOCK
      || g->scopes[from].region_out != g->scopes[to].region_in)
    return false;
  block->successors[block->n_successors++] = to;
  return true;
}

/* A new successor of FROM, which has no edges out.  */

static int
branch_off (struct grower *g, int from)
{
  int id = g->shape->n_blocks++;
  gx_axes axes = g->shape->blocks[from].axes_out;
  g->shape->blocks[id]
      = (struct shape_block){ .axes_in = axes, .axes_out = axes };
  g->scopes[id] = g->scopes[from];
  g->scopes[id].region_in = g->scopes[from].region_out;
  link_blocks (g, from, id);
  return id;
}

/* The statements below go after BLOCK, and return their last block.  */

static int
add_choice (struct grower *g, int block, int n_arms, bool may_skip)
{
  int first = g->shape->n_blocks;
  for (int i = 0; i < n_arms; i++)
    branch_off (g, block);
  int end = branch_off (g, first);
  for (int arm = first + 1; arm < end; arm++)
    link_blocks (g, arm, n_arms > 2 && chance (g->dice, 30) ? arm - 1 : end);
  if (may_skip)
    link_blocks (g, block, end);
  return end;
}

static int
add_loop (struct grower *g, int block)
{
  int header = branch_off (g, block), outer = g->scopes[block].loop;
  g->scopes[header].loop = header;
  int body = branch_off (g, header), latch = branch_off (g, body);
  int after = branch_off (g, chance (g->dice, 50) ? header : latch);
  link_blocks (g, latch, header);
  g->scopes[after].loop = outer;
  g->loops[header].outer = outer;
  g->loops[header].latch = chance (g->dice, 50) ? header : latch;
  g->loops[header].after = after;
  return after;
}

/* A break or a continue of any loop around, or a return.  */

static int
add_escape (struct grower *g, int block)
{
  int loop = g->scopes[block].loop, target = GX_EXIT_BLOCK;
  while (loop >= 0 && g->loops[loop].outer >= 0 && chance (g->dice, 40))
    loop = g->loops[loop].outer;
  if (loop >= 0 && chance (g->dice, 90))
    target
        = chance (g->dice, 65) ? g->loops[loop].after : g->loops[loop].latch;
  if (g->scopes[block].region_out == g->scopes[target].region_in)
    link_blocks (g, chance (g->dice, 50) ? branch_off (g, block) : block,
                 target);
  return branch_off (g, block);
}

/* A trap, or an endless loop.  */

static int
add_dead_end (struct grower *g, int block)
{
  int end = branch_off (g, block);
  if (chance (g->dice, 40))
    link_blocks (g, branch_off (g, end), end);
  return branch_off (g, block);
}

static int
add_fork (struct grower *g, int block)
{
  gx_axes running = g->shape->blocks[block].axes_out;
  gx_axes axis = chance (g->dice, 50) ? GX_WORKER : GX_LANE;
  if (!(g->forks & axis) || running & (axis | GX_LANE))
    return branch_off (g, block);
  int fork = branch_off (g, block);
  g->shape->blocks[fork].axes_out |= axis;
  g->scopes[fork].region_out = fork;
  int join = branch_off (g, branch_off (g, fork));
  g->shape->blocks[join].axes_out = running;
  g->scopes[join].region_out = g->scopes[block].region_out;
  return join;
}

static int
add_statement (struct grower *g, int block, enum style style)
{
  if (g->forks && chance (g->dice, g->shape->n_blocks < 8 ? 70 : 10))
    return add_fork (g, block);
  if (style != STYLE_STRUCTURED && chance (g->dice, 80))
    return branch_off (g, block);
  int kind = roll (g->dice, 100);
  if (kind < 2)
    return add_dead_end (g, block);
  if (kind < (g->scopes[block].loop < 0 ? 6 : 40))
    return add_escape (g, block);
  if (kind < 60)
    return add_loop (g, block);
  int n_arms = kind < 77 ? 1 : kind < 94 ? 2 : 3;
  return add_choice (g, block, n_arms, n_arms != 2);
}

static void
grow (struct grower *g, enum style style, int size)
{
  struct shape *shape = g->shape;
  for (int tries = 0; shape->n_blocks < size && tries < 4 * size; tries++)
    {
      int block = roll (g->dice, shape->n_blocks);
      if (shape->blocks[block].n_successors != 1)
        continue;
      int next = shape->blocks[block].successors[0];
      shape->blocks[block].n_successors = 0;
      link_blocks (g, add_statement (g, block, style), next);
    }
}

/* A block a few random steps on from BLOCK.  */

static int
wander (struct grower *g, int block)
{
  for (int steps = 1 + roll (g->dice, 5); steps > 0; steps--)
    {
      const struct shape_block *at = &g->shape->blocks[block];
      if (at->n_successors)
        block = at->successors[roll (g->dice, at->n_successors)];
    }
  return block;
}

static void
add_jump (struct grower *g, enum style style)
{
  struct shape *shape = g->shape;
  int a = roll (g->dice, shape->n_blocks);
  int b
      = chance (g->dice, 75) ? wander (g, a) : roll (g->dice, shape->n_blocks);
  bool back = chance (g->dice, 45);
  int from = back ? b : a, to = back ? a : b;
  if (shape->blocks[from].n_successors > 1 && chance (g->dice, 70))
    return;
  if (link_blocks (g, from, to) && style == STYLE_GOTO && !reducible_p (shape))
    shape->blocks[from].n_successors--;
}

static void
add_unreachable (struct grower *g)
{
  int to = 1 + roll (g->dice, g->shape->n_blocks - 1);
  int block = g->shape->n_blocks++, region = g->scopes[to].region_in;
  gx_axes axes = g->shape->blocks[to].axes_in;
  g->shape->blocks[block]
      = (struct shape_block){ .axes_in = axes, .axes_out = axes };
  g->scopes[block] = (struct scope){ -1, region, region };
  link_blocks (g, block, to);
  link_blocks (g, block, roll (g->dice, block + 1));
}

void
make_shape (struct shape *shape, struct dice *dice, enum style style, int size,
            gx_axes running, gx_axes forks)
{
  const int largest = MAX_BLOCKS - MOST_NEW_BLOCKS - 1;
  struct grower g = { .shape = shape, .dice = dice, .forks = forks };
  shape->n_blocks = 2;
  for (int block = 0; block < 2; block++)
    {
      shape->blocks[block]
          = (struct shape_block){ .axes_in = running, .axes_out = running };
      g.scopes[block] = (struct scope){ -1, -1, -1 };
    }
  link_blocks (&g, GX_ENTRY_BLOCK, GX_EXIT_BLOCK);
  grow (&g, style, size < largest ? size : largest);

  if (style != STYLE_STRUCTURED)
    for (int n = size / 3 + roll (dice, size / 2 + 1); n > 0; n--)
      add_jump (&g, style);
  if (chance (dice, 10))
    add_unreachable (&g);
}

void
copy_shape (struct gx_function *fn, const struct shape *shape)
{
  for (int block = 0; block < shape->n_blocks; block++)
    gx_add_block (fn);
  for (int block = 0; block < shape->n_blocks; block++)
    for (int i = 0; i < shape->blocks[block].n_successors; i++)
      gx_add_edge (fn, block, shape->blocks[block].successors[i]);
}
