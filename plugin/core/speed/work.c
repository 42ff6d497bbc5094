/* How often code runs, on the guess that every loop makes the same few trips.

   The loops around a call count for the callee.  Depths are capped, which ends
   the propagation round a recursion and keeps the sums in range.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/work.h"

enum
{
  LOG2_TRIPS = 3,
  DEEPEST = 8
};

static int
depth_of (const struct gx_function_work *work, const struct gx_flow *flow,
          gx_id block)
{
  gx_id cycle = flow->cycles.innermost[block];
  int depth = work->depth + flow->cycles.nesting.nodes[cycle].depth;
  return depth < DEEPEST ? depth : DEEPEST;
}

int64_t
gx_block_runs (const struct gx_function_work *work, const struct gx_flow *flow,
               gx_id block)
{
  return INT64_C (1) << LOG2_TRIPS * depth_of (work, flow, block);
}

bool
gx_leaves_cycle_p (const struct gx_flow *flow, gx_id block)
{
  GX_FOR_GROUP (edge, flow->graph.out, block)
    if (!gx_cycle_contains_p (&flow->cycles, flow->cycles.innermost[block],
                              flow->graph.to[edge]))
      return true;
  return false;
}

static void
deepen_callees (struct gx_function_work *all, struct gx_queue *queue, gx_id f,
                const struct gx_function *fn, const struct gx_flow *flow)
{
  for (gx_id i = 0; i < fn->sites.count; i++)
    {
      const struct gx_call_site *site = &fn->sites.at[i];
      gx_id block = fn->statements.at[site->statement].block;
      if (site->callee == GX_NONE || !gx_reachable_p (flow, block)
          || depth_of (&all[f], flow, block) <= all[site->callee].depth)
        continue;
      all[site->callee].depth = depth_of (&all[f], flow, block);
      gx_enqueue (queue, site->callee);
    }
}

static void
add_up (struct gx_arena *arena, struct gx_function_work *work,
        const struct gx_function *fn, const struct gx_flow *flow)
{
  work->below = GX_NEW (arena, int64_t, fn->blocks.count);
  for (gx_id i = 0; i < fn->statements.count; i++)
    {
      gx_id block = fn->statements.at[i].block;
      if (gx_reachable_p (flow, block))
        work->below[block] += gx_block_runs (work, flow, block);
    }
  for (gx_id i = flow->search.n_reached; i-- > 1;)
    {
      gx_id block = flow->search.order[i];
      work->below[flow->dominators.nodes[block].parent] += work->below[block];
    }
}

struct gx_function_work *
gx_find_work (struct gx_arena *arena, const struct gx_unit *unit,
              const struct gx_uniformity *uniformity)
{
  gx_id count = unit->functions.count;
  struct gx_function_work *all
      = GX_NEW (arena, struct gx_function_work, count);
  struct gx_queue queue = gx_make_queue (arena, count);
  for (gx_id f = 0; f < count; f++)
    gx_enqueue (&queue, f);
  while (queue.count)
    {
      gx_id f = gx_dequeue (&queue);
      const struct gx_model *model = gx_model_of (uniformity, f);
      if (model && gx_called_p (model))
        deepen_callees (all, &queue, f, unit->functions.at[f],
                        gx_model_flow (model));
    }
  for (gx_id f = 0; f < count; f++)
    if (gx_model_of (uniformity, f))
      add_up (arena, &all[f], unit->functions.at[f],
              gx_model_flow (gx_model_of (uniformity, f)));
  return all;
}
