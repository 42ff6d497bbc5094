/* Whether variables may leave the stack frame.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/moves.h"

void
gx_add_move (struct gx_function *fn, struct gx_move move)
{
  GX_PUSH (&fn->arena, fn->moves, move);
}

/* Whether FN's calls go through a pointer, or lead to a function that has not
   been compiled, such as FN itself.  */

static bool
may_recurse_p (const struct gx_unit *unit, const struct gx_function *fn)
{
  struct gx_arena scratch = { 0 };
  bool *seen = GX_NEW (&scratch, bool, unit->functions.count), found = false;
  GX_VEC (const struct gx_function *) open = { 0 };
  GX_PUSH (&scratch, open, fn);
  while (open.count && !found)
    {
      const struct gx_function *caller = open.at[--open.count];
      found = !caller->blocks.count;
      for (gx_id i = 0; i < caller->sites.count; i++)
        {
          const struct gx_call_site *site = &caller->sites.at[i];
          found |= site->kind == GX_SITE_INDIRECT;
          if (site->callee != GX_NONE && !seen[site->callee])
            {
              seen[site->callee] = true;
              GX_PUSH (&scratch, open, unit->functions.at[site->callee]);
            }
        }
    }
  gx_arena_release (&scratch);
  return found;
}

const char *
gx_promotion_refusal (const struct gx_unit *unit,
                      const struct gx_function *routine, int64_t bytes,
                      int64_t most_bytes)
{
  if (bytes > most_bytes)
    return "the function's shared variables exceed the device's limit";
  if (routine && may_recurse_p (unit, routine))
    return "the function may be recursive";
  return NULL;
}

/* A temporary with no scope carries nothing between iterations, but it might
   between two loops.  */

bool
gx_wants_lanes_p (const struct gx_lane_facts *facts)
{
  return facts->used_inside && facts->varies
         && (facts->dies_inside
             || (facts->temporary && !facts->used_outside
                 && !facts->several_regions));
}

/* A device sets a thread's local memory aside for every thread that it can
   hold, which can be a quarter of a million.  */

const char *
gx_lane_refusal (const struct gx_lane_facts *facts)
{
  const int64_t most_bytes = INT64_C (16) * 1024;
  if (facts->used_outside || (facts->hoisted && facts->several_regions))
    return "the optimisers have moved a use of it out of the loop";
  if (facts->atomic)
    return "atomic operations do not work on a lane's own memory";
  if (facts->bytes <= 0 || facts->bytes > most_bytes)
    return "it would take more than 16 KiB of local memory for each lane";
  return NULL;
}

const char *
gx_address_refusal (bool repairing, bool inside)
{
  if (!repairing)
    return "analyze-only is on";
  return inside ? NULL : "its address is taken outside the loop";
}
