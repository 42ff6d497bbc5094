/* Estimate how often each block runs, to rank the findings on speed.

   Every loop is taken to make eight trips, and the loops around a call count
   for all that it may lead to.  Depths are capped, which ends the propagation
   around a recursion and keeps the sums in range.  Branch probabilities and
   known trip counts are not used.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/work.h"

#include "core/calls.h"

enum
{
  LOG2_TRIPS = 3,
  DEEPEST = 8
};

struct estimator
{
  const struct gx_unit *unit;
  const struct gx_uniformity *uniformity;
  struct gx_call_graph calls;
  struct gx_function_work *all; /* By node.  */
};

/* Return the loop depth of BLOCK in FLOW, with that of its function's WORK. */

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

/* Pass the depths of the calls of NODE on to its callees in ESTIMATOR.  Return
   whether one rose.  */

static bool
deepen_callees (void *estimator, gx_id node)
{
  struct estimator *e = estimator;
  bool function = node < e->calls.n_functions, rose = false;
  const struct gx_model *model
      = function ? gx_model_of (e->uniformity, node) : NULL;
  if (function && !(model && gx_called_p (model)))
    return false;
  GX_FOR_GROUP (edge, e->calls.graph.out, node)
    {
      int depth = e->all[node].depth;
      if (function)
        {
          const struct gx_function *fn = e->unit->functions.at[node];
          gx_id statement = fn->sites.at[e->calls.calls[edge].site].statement;
          gx_id block = fn->statements.at[statement].block;
          if (!gx_reachable_p (gx_model_flow (model), block))
            continue;
          depth = depth_of (&e->all[node], gx_model_flow (model), block);
        }
      int *known = &e->all[e->calls.graph.to[edge]].depth;
      rose |= depth > *known;
      *known = depth > *known ? depth : *known;
    }
  return rose;
}

/* Fill in WORK->BELOW for FN, whose control flow is FLOW.  */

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
  struct gx_call_graph calls = gx_unit_call_graph (arena, unit, GX_ALL_CALLS);
  struct gx_function_work *all
      = GX_NEW (arena, struct gx_function_work, calls.graph.n_nodes);
  gx_propagate_over_calls (
      &calls, GX_TO_CALLEES, deepen_callees,
      &(struct estimator){ unit, uniformity, calls, all });
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (gx_model_of (uniformity, f))
      add_up (arena, &all[f], unit->functions.at[f],
              gx_model_flow (gx_model_of (uniformity, f)));
  return all;
}
