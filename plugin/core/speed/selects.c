/* Find the branches that the back end has turned into selects.

   The core IR is lifted before RTL's if-conversion, so it has a branch for

       y[i] = x[i] > 0 ? x[i] : 0.5f;        setp.gt.f32 %p, %x, 0;
                                             selp.f32 %y, %x, 0.5, %p;

   A jump can also lose its location, or have been that of inlined code.  So a
   branch is taken for a select only if its arms could be converted, too: they
   meet at once, and neither has a call or a store.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/selects.h"

#include <stdlib.h>

struct successors
{
  gx_id count, first, second;
};

static int
compare_locations (const void *left, const void *right)
{
  uint64_t a = *(const uint64_t *) left, b = *(const uint64_t *) right;
  return (a > b) - (a < b);
}

/* Return the successor of BLOCK if that is an arm which only computes values,
   and otherwise BLOCK.  NEXT has the successors of FN's blocks.  */

static gx_id
past_arm (const struct gx_function *fn, const struct successors *next,
          gx_id block)
{
  if (fn->blocks.at[block].n_edges_in != 1 || next[block].count != 1)
    return block;
  GX_FOR_INSNS (id, fn, block)
    if (fn->insns.at[id].op > GX_OP_LOAD)
      return block;
  return next[block].first;
}

void
gx_unlist_selects (struct gx_function *fn, uint64_t *jumps, size_t count)
{
  struct gx_arena arena = { 0 };
  struct successors *next
      = GX_NEW (&arena, struct successors, fn->blocks.count);
  for (gx_id e = 0; e < fn->edges.count; e++)
    {
      struct successors *own = &next[fn->edges.at[e].from];
      *(own->count++ ? &own->second : &own->first) = fn->edges.at[e].to;
    }
  if (count)
    qsort (jumps, count, sizeof *jumps, compare_locations);
  for (gx_id block = 0; block < fn->blocks.count; block++)
    {
      gx_id last = fn->blocks.at[block].last;
      if (next[block].count == 2 && last != GX_NONE
          && fn->insns.at[last].op == GX_OP_BRANCH
          && fn->insns.at[last].imm == GX_ORIGIN_USER
          && past_arm (fn, next, next[block].first)
                 == past_arm (fn, next, next[block].second)
          && !(count
               && bsearch (&gx_note_of (fn, last)->place.handle, jumps, count,
                           sizeof *jumps, compare_locations)))
        fn->insns.at[last].flags |= GX_INSN_UNLISTED;
    }
  gx_arena_release (&arena);
}
