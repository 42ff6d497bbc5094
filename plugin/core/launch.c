/* Find the register budget of a function: what a transformation may add to it
   without making its kernel fail to launch.  core/launch.h has the limits.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/launch.h"

enum
{
  /* Warps are dealt out to four schedulers, and registers in eights.  */
  SCHEDULERS = 4,
  REGISTER_STEP = 8
};

int64_t
gx_register_limit (const struct gx_allocator *allocator, int threads)
{
  int64_t most = allocator->kernel_limit[GX_MAIN_FILE];
  if (!threads || !allocator->block_registers)
    return most;
  int64_t step = (int64_t) allocator->lanes * SCHEDULERS;
  int64_t rounded = (threads + step - 1) / step * step;
  int64_t fitting
      = allocator->block_registers / rounded / REGISTER_STEP * REGISTER_STEP;
  return fitting < most ? fitting : most;
}

bool
gx_crowded_p (const struct gx_allocator *allocator, struct gx_launch launch)
{
  return gx_register_limit (allocator, launch.threads)
         < allocator->kernel_limit[GX_MAIN_FILE];
}

/* What ALLOCATOR would use if LIVE registers were live, also across any calls.
   Under a directive it is as thrifty in a routine as in a kernel.  */

static int64_t
estimate (const struct gx_allocator *allocator, struct gx_launch launch,
          int64_t live)
{
  struct gx_demand demand
      = { .kernel = true,
          .openmp = launch.openmp,
          .calls = launch.calls,
          .own = { live },
          .across = { launch.openmp && launch.calls ? live : 0 },
          .pinned = live };
  int64_t files[GX_N_FILES];
  allocator->estimate (&demand, files);
  return files[GX_MAIN_FILE];
}

int64_t
gx_stacked_registers (const struct gx_call_graph *calls, const int64_t *saved,
                      gx_id function)
{
  struct gx_arena arena = { 0 };
  int64_t sum
      = gx_heaviest_chains (&arena, calls, saved, GX_TO_CALLEES)[function]
        + gx_heaviest_chains (&arena, calls, saved, GX_TO_CALLERS)[function];
  gx_arena_release (&arena);
  return sum < GX_ENDLESS ? sum : GX_ENDLESS;
}

struct gx_register_budget
gx_find_register_budget (const struct gx_allocator *allocator,
                         struct gx_launch launch)
{
  bool crowded = gx_crowded_p (allocator, launch);
  if (crowded && launch.unbounded)
    return (struct gx_register_budget){ 0, GX_REFUSED_UNBOUNDED };
  if (launch.stacked == GX_ENDLESS)
    return (struct gx_register_budget){ 0, GX_REFUSED_STACK };
  int64_t limit = gx_register_limit (allocator, launch.threads), live = limit;
  while (live > GX_OTHER_REGISTERS
         && estimate (allocator, launch, live) > limit)
    live--;
  if (launch.openmp && launch.stacked)
    return (struct gx_register_budget){
      live - GX_OTHER_REGISTERS - launch.stacked, GX_REFUSED_STACK
    };
  return (struct gx_register_budget){ live - GX_OTHER_REGISTERS,
                                      crowded ? GX_REFUSED_LAUNCH
                                              : GX_REFUSED_SPILL };
}

/* Whether a change may have raised the registers of FN itself.  Fences take
   none, and a variable that has only lost its dead slot takes no more.  */

static bool
changed_p (const struct gx_function *fn)
{
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (!fn->webs.at[i].refusal)
      return true;
  return fn->storage;
}

bool
gx_grown_p (const struct gx_unit *unit, gx_id kernel)
{
  struct gx_arena arena = { 0 };
  struct gx_call_graph calls
      = gx_unit_call_graph (&arena, unit, GX_DIRECT_CALLS);
  gx_id_vec reached = gx_follow_calls (&arena, &calls, kernel, GX_TO_CALLEES);
  bool grown = false;
  for (gx_id i = 0; i < reached.count; i++)
    grown |= changed_p (unit->functions.at[reached.at[i]]);
  gx_arena_release (&arena);
  return grown;
}
