/* Whether variables may leave the stack frame.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/moves.h"

#include "core/calls.h"

void
gx_add_move (struct gx_function *fn, struct gx_move move)
{
  GX_PUSH (&fn->arena, fn->moves, move);
}

/* Whether FN calls through a pointer, or has no body to tell.  */

static bool
opaque_p (const struct gx_function *fn)
{
  for (gx_id i = 0; i < fn->sites.count; i++)
    if (fn->sites.at[i].kind == GX_SITE_INDIRECT)
      return true;
  return !fn->blocks.count;
}

/* Whether the calls of the draft FN may lead back to it: through a pointer, or
   through a function of UNIT that has not been compiled, such as FN itself. */

static bool
may_recurse_p (const struct gx_unit *unit, const struct gx_function *fn)
{
  struct gx_arena scratch = { 0 };
  struct gx_call_graph calls
      = gx_unit_call_graph (&scratch, unit, GX_ALL_CALLS);
  bool found = opaque_p (fn);
  for (gx_id i = 0; i < fn->sites.count && !found; i++)
    if (fn->sites.at[i].callee != GX_NONE)
      {
        gx_id_vec reached = gx_follow_calls (
            &scratch, &calls, fn->sites.at[i].callee, GX_TO_CALLEES);
        for (gx_id k = 0; k < reached.count; k++)
          found |= opaque_p (unit->functions.at[reached.at[k]]);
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
