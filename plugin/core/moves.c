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
