/* What each function that has been compiled does to memory, for its callers.

   Functions are summed up in the order in which GCC compiled them, which is
   mostly callees first.  A callee that comes later, as in recursion, counts as
   unknown, so one pass is enough.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/dataflow.h"
#include "core/provenance.h"

/* No memory has this bit.  It flows from the entry until a fence stops it.  */
enum
{
  UNFENCED = 1 << 7
};

/* To a caller, the function's own shared variables are foreign, and its frame
   is gone.  */

static gx_memory
for_callers (gx_memory memory)
{
  return (memory & ~(GX_MEMORY_VARIABLES | GX_MEMORY_PRIVATE))
         | (memory & GX_MEMORY_VARIABLES ? GX_MEMORY_FOREIGN : 0);
}

static struct gx_summary
summarise (const struct gx_function *fn, const struct gx_summaries *summaries)
{
  struct gx_arena arena = { 0 };
  struct gx_provenance provenance = gx_find_provenance (&arena, fn, summaries);
  struct gx_summary summary
      = { .known = true, .escapes = for_callers (provenance.escaped) };
  struct gx_transfer *steps
      = GX_NEW (&arena, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      struct gx_summary effect = gx_effect_of (&provenance, id);
      summary.touches |= for_callers (effect.touches);
      summary.writes |= for_callers (effect.writes);
      summary.atomics |= for_callers (effect.atomics);
      steps[id] = (struct gx_transfer){ effect.pending, effect.fences };
    }

  struct gx_flow flow = gx_make_whole_flow (&arena, fn);
  gx_id end = fn->blocks.at[GX_EXIT_BLOCK].last;
  uint64_t left = gx_solve_dataflow (&arena, fn, &flow, GX_FORWARD, steps,
                                     UNFENCED)[end];
  summary.fences = !(left & UNFENCED);
  summary.pending = for_callers (left & ~(gx_memory) UNFENCED);
  if (fn->insns.at[end].n_operands)
    summary.result
        = for_callers (provenance.of[fn->insns.at[end].operands[0]]);
  gx_arena_release (&arena);
  return summary;
}

void
gx_update_summaries (struct gx_summaries *summaries,
                     const struct gx_unit *unit)
{
  summaries->unit = unit;
  while (summaries->of.count < unit->functions.count)
    GX_PUSH (&summaries->arena, summaries->of, (struct gx_summary){ 0 });
  for (; summaries->n_seen < unit->compiled.count; summaries->n_seen++)
    {
      gx_id id = unit->compiled.at[summaries->n_seen];
      if (unit->functions.at[id]->kind != GX_KERNEL)
        summaries->of.at[id] = summarise (unit->functions.at[id], summaries);
    }
}
