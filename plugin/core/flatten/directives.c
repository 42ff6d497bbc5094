/* Judge the directives of a region for a flat kernel.

   The iterations of a loop that several teams or threads share are unordered,
   so any mapping to lanes is valid.  Directives do order iterations in two
   ways: by leaving one thread in all, and by a chunk, whose iterations one
   thread runs in turn.  Where either is certain, the region is declined. Where
   it depends on a value at run time, the kernel tests that, and lets one lane
   run the whole loop.

   A static schedule also promises which iterations share a thread.  A program
   can count on that if it gives the number of threads too, or if it keeps a
   value from one iteration of a thread's block to the next.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/flatten.h"

#include <stddef.h>

enum
{
  /* Each takes up to 512 of the 49,152 bytes of shared memory.  */
  MOST_REDUCTIONS = 64
};

static bool
has_p (const struct gx_flat_nest *nest, enum gx_flat_level level)
{
  return nest->levels & 1U << level;
}

const char *
gx_judge_flat_nest (struct gx_arena *arena, const struct gx_flat_nest *nest)
{
  if (has_p (nest, GX_FLAT_TEAMS) && !has_p (nest, GX_FLAT_DISTRIBUTE))
    return "its teams do not share out a loop";
  if (has_p (nest, GX_FLAT_PARALLEL) && !has_p (nest, GX_FLAT_FOR))
    return "its threads do not share out a loop";
  if (nest->teams == GX_IS_ONE && nest->threads == GX_IS_ONE)
    return "its clauses leave it one thread";
  if (nest->thread_chunk != GX_IS_ONE
      || (nest->team_chunk != GX_IS_ONE && nest->threads == GX_IS_ONE))
    return "one thread must run each chunk of its schedule in order";

  /* The innermost loop that is shared out, and what shares it.  */
  bool threads_p = has_p (nest, GX_FLAT_FOR);
  unsigned loop = 1U << (threads_p ? GX_FLAT_FOR : GX_FLAT_DISTRIBUTE);
  unsigned sharer = 1U << (threads_p ? GX_FLAT_PARALLEL : GX_FLAT_TEAMS);
  if ((nest->static_levels & loop) && (nest->counted_levels & sharer)
      && (!threads_p || nest->teams != GX_NOT_ONE
          || nest->team_chunk != GX_IS_ONE))
    return "its clauses say which thread runs each iteration";
  if ((nest->block_levels & loop) && nest->carried)
    return gx_format (
        arena, "'%s' may carry a value through a block of its static schedule",
        nest->carried);
  if (nest->reductions > MOST_REDUCTIONS)
    return gx_format (arena, "it has more than %d reductions",
                      MOST_REDUCTIONS);

  /* Lanes along the inner loop usually access neighbouring elements, and lanes
     along the outer one do not.  */
  if (nest->inner_simd_trips >= GX_USEFUL_SIMD_TRIPS
      && !has_p (nest, GX_FLAT_SIMD))
    return "its inner simd loop is the one that asks for the lanes";

  /* Each lane would repeat the load, while others already run the loop.  With
     several teams the program has that race itself.  */
  if (nest->loaded_early && nest->teams != GX_NOT_ONE)
    return gx_format (arena, "'%s' is loaded before its threads start",
                      nest->loaded_early);
  return NULL;
}

unsigned
gx_flat_sharing (unsigned inner, unsigned outer)
{
  switch (inner)
    {
    case GX_FLAT_PRIVATE:
      return outer & GX_FLAT_LASTPRIVATE ? 0 : inner;
    case GX_FLAT_LASTPRIVATE:
      if (outer == GX_FLAT_PRIVATE)
        return GX_FLAT_PRIVATE;
      __attribute__ ((fallthrough));
    case GX_FLAT_FIRSTPRIVATE:
    case GX_FLAT_REDUCTION:
      return outer & ~inner ? 0 : inner;
    default:
      /* With firstprivate and lastprivate, all lanes would have to read the
         original before one writes it, and a grid has no barrier.  */
      return 0;
    }
}
