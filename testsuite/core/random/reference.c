/* Dominators and cycles, straight from their definitions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "shape.h"

static const block_set everywhere = ~UINT64_C (0);

static block_set
successors_of (const struct shape *shape, int block)
{
  block_set set = 0;
  for (int i = 0; i < shape->blocks[block].n_successors; i++)
    set |= ONLY (shape->blocks[block].successors[i]);
  return set;
}

block_set
reach (const struct shape *shape, int from, block_set within)
{
  block_set seen = 0, fresh = ONLY (from) & within;
  while (fresh)
    {
      int block = __builtin_ctzll (fresh);
      seen |= ONLY (block);
      fresh = (fresh | successors_of (shape, block)) & within & ~seen;
    }
  return seen;
}

void
find_dominated (const struct shape *shape, block_set *dominated)
{
  block_set all = reach (shape, GX_ENTRY_BLOCK, everywhere);
  for (int block = 0; block < shape->n_blocks; block++)
    dominated[block] = all & ~reach (shape, GX_ENTRY_BLOCK, ~ONLY (block));
}

int
nearest_dominator (const struct shape *shape, const block_set *dominated,
                   int block)
{
  int nearest = -1;
  for (int other = 0; other < shape->n_blocks; other++)
    if (other != block && member_p (dominated[other], block)
        && (nearest < 0 || member_p (dominated[nearest], other)))
      nearest = other;
  return nearest;
}

block_set
cycle_around (const struct shape *shape, int block, block_set within)
{
  block_set ahead = reach (shape, block, within), cycle = 0, old;
  do
    {
      old = cycle;
      for (block_set left = ahead & ~cycle; left; left &= left - 1)
        if (successors_of (shape, __builtin_ctzll (left))
            & (cycle | ONLY (block)))
          cycle |= left & -left;
    }
  while (cycle != old);
  return cycle;
}

block_set
entries_of (const struct shape *shape, block_set set)
{
  block_set outside = reach (shape, GX_ENTRY_BLOCK, everywhere) & ~set;
  block_set entries = 0;
  for (int block = 0; block < shape->n_blocks; block++)
    if (member_p (outside, block))
      entries |= successors_of (shape, block) & set;
  return entries;
}

/* Remove the edges from the blocks FROM to TO.  */

static void
cut_edges (struct shape *shape, block_set from, int to)
{
  for (; from; from &= from - 1)
    {
      struct shape_block *block = &shape->blocks[__builtin_ctzll (from)];
      int kept = 0;
      for (int i = 0; i < block->n_successors; i++)
        if (block->successors[i] != to)
          block->successors[kept++] = block->successors[i];
      block->n_successors = kept;
    }
}

bool
reducible_p (const struct shape *shape)
{
  block_set dominated[MAX_BLOCKS];
  find_dominated (shape, dominated);
  struct shape forward = *shape;
  for (int block = 0; block < shape->n_blocks; block++)
    cut_edges (&forward, dominated[block], block);
  for (int block = 0; block < shape->n_blocks; block++)
    if (dominated[block] && cycle_around (&forward, block, everywhere))
      return false;
  return true;
}

static int
random_member (struct dice *dice, block_set set)
{
  for (int skip = roll (dice, __builtin_popcountll (set)); skip > 0; skip--)
    set &= set - 1;
  return __builtin_ctzll (set);
}

static block_set
predecessors_of (const struct shape *shape, int block)
{
  block_set set = 0;
  for (int other = 0; other < shape->n_blocks; other++)
    if (member_p (successors_of (shape, other), block))
      set |= ONLY (other);
  return set;
}

/* Each loop found loses its back edges, until no cycle is left.  A header that
   also heads a smaller natural loop keeps that one's for a later round.  */

void
choose_loops (struct loops *loops, const struct shape *shape,
              struct dice *dice)
{
  block_set dominated[MAX_BLOCKS], cycle;
  find_dominated (shape, dominated);
  struct shape rest = *shape;
  loops->count = 0;
  for (int block = 0; block < shape->n_blocks; block++)
    while (dominated[block]
           && (cycle = cycle_around (&rest, block, everywhere)))
      {
        int header = random_member (dice, entries_of (shape, cycle));
        block_set latches = predecessors_of (&rest, header) & cycle;
        if (latches & ~dominated[header])
          latches &= ~dominated[header];
        cut_edges (&rest, latches, header);
        loops->at[loops->count].blocks = cycle;
        loops->at[loops->count].latches = latches;
        loops->at[loops->count++].header = header;
      }
}
