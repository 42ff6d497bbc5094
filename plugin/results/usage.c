/* Find how many lanes and workers each kernel and parallel body uses.

   The axes that the uniformity analysis gives a function are those of all its
   callers together, which is too coarse here.  So each region is examined on
   its own: it uses an axis if code that it reaches reads the thread's position
   on that axis.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/usage.h"

#include "core/calls.h"
#include "results/trips.h"

/* What a function does, apart from its callees.  */
struct summary
{
  gx_axes shared;
  bool loops;
  bool claimed; /* Some kernel has reached it.  */
};

/* Whether VALUE of FN comes, through a few operations, from the result of a
   library call or an atomic operation.  */

static bool
answer_p (const struct gx_function *fn, gx_id value)
{
  const int furthest = 4;
  for (int steps = 0; steps < furthest; steps++)
    {
      const struct gx_insn *insn = &fn->insns.at[value];
      if (insn->op == GX_OP_EXTERN || insn->op == GX_OP_ATOMIC)
        return true;
      if (insn->op == GX_OP_PHI || insn->op == GX_OP_LOAD || !insn->n_operands)
        break;
      value = insn->operands[0];
    }
  return false;
}

/* Whether BRANCH of FN is the test of a loop that could be partitioned.  The
   loops that GCC makes of "teams" and "atomic" are not, and are known by
   answer_p.  A parallel loop that has become a memset is no cycle any more,
   but keeps the test of its bounds.  */

static bool
loop_test_p (const struct gx_function *fn, const struct gx_flow *flow,
             const struct gx_insn *branch)
{
  const struct gx_insn *test = &fn->insns.at[branch->operands[0]];
  if (!gx_leaves_cycle_p (flow, branch->block))
    return branch->imm == GX_ORIGIN_SCHEDULING && test->op == GX_OP_ORDER;
  for (gx_id k = 0; test->op == GX_OP_EQUAL && k < test->n_operands; k++)
    if (answer_p (fn, test->operands[k]))
      return false;
  return true;
}

static struct summary
summarise (const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  const struct gx_flow *flow = gx_model_flow (function->model);
  struct summary summary = { 0 };
  for (gx_id i = 0; i < fn->values.count; i++)
    summary.shared
        |= fn->values.at[i].lanes && fn->intent.simd_lanes ? GX_LANE : 0;
  GX_FOR_BLOCKS (block, flow)
    GX_FOR_INSNS (id, fn, block)
      {
        const struct gx_insn *insn = &fn->insns.at[id];
        if (insn->op == GX_OP_POSITION)
          summary.shared |= insn->adds;
        else if (insn->op == GX_OP_SPAWN)
          summary.shared |= GX_WORKER;
        else if (insn->op == GX_OP_BRANCH)
          summary.loops |= loop_test_p (fn, flow, insn);
      }
  return summary;
}

static void
add_intent (struct gx_intent *all, const struct gx_intent *one)
{
  all->simt |= one->simt;
  if (one->safelen > all->safelen)
    all->safelen = one->safelen;
  if (one->simd_lanes > all->simd_lanes)
    all->simd_lanes = one->simd_lanes;
}

/* Set the lanes and workers in USAGE, for the region FN on TARGET.  */

static void
count_threads (struct gx_usage *usage, const struct gx_function *fn,
               const struct gx_target *target)
{
  int warp = target->allocator.lanes, asked = fn->launch[GX_AXIS_LANE];
  if (fn->kind == GX_PARALLEL_BODY)
    usage->shared |= GX_WORKER;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (fn->launch[axis] == 1
        && !(axis == GX_AXIS_LANE && target->vector_lanes))
      usage->shared &= (gx_axes) ~(1 << axis);
  usage->lanes = !(usage->shared & GX_LANE) ? 1
                 : usage->intent.simd_lanes ? usage->intent.simd_lanes
                 : asked                    ? asked
                                            : warp;
  if (usage->lanes > warp && !asked)
    usage->lanes = warp;
  usage->workers = usage->shared & GX_WORKER ? fn->launch[GX_AXIS_WORKER] : 1;
}

/* Fill in the usage of REGION from the SUMMARIES of all that it reaches in
   CALLS.  */

static void
collect_region (struct gx_results *results, const struct gx_call_graph *calls,
                struct summary *summaries, struct gx_function_result *region)
{
  struct gx_usage *usage = &region->usage;
  usage->intent = region->fn->intent;
  gx_id_vec reached
      = gx_follow_calls (&results->arena, calls, region->id, GX_TO_CALLEES);
  for (gx_id i = 0; i < reached.count; i++)
    {
      const struct gx_function_result *function
          = results->by_id[reached.at[i]];
      if (!function)
        continue;
      GX_PUSH (&results->arena, usage->reached, function->id);
      usage->shared |= summaries[function->id].shared;
      usage->loops |= summaries[function->id].loops;
      usage->work += function->work->below[GX_ENTRY_BLOCK];
      add_intent (&usage->intent, &function->fn->intent);
    }
  count_threads (usage, region->fn, results->device.target);
  gx_count_trips (results, region);
}

/* Make KERNEL the kernel of each function that it reaches, unless another
   directive's reaches that too.  */

static void
claim_functions (struct gx_results *results, struct summary *summaries,
                 const struct gx_function_result *kernel)
{
  for (gx_id i = 0; i < kernel->usage.reached.count; i++)
    {
      struct gx_function_result *function
          = results->by_id[kernel->usage.reached.at[i]];
      if (!summaries[function->id].claimed)
        function->kernel = kernel;
      else if (function->kernel
               && !gx_instances_p (function->kernel->fn, kernel->fn))
        function->kernel = NULL;
      summaries[function->id].claimed = true;
    }
}

void
gx_collect_usage (struct gx_results *results)
{
  struct gx_function_result *functions = results->functions.at;
  struct gx_call_graph calls
      = gx_unit_call_graph (&results->arena, results->unit, GX_ALL_CALLS);
  struct summary *summaries = GX_NEW (&results->arena, struct summary,
                                      results->unit->functions.count);
  for (gx_id f = 0; f < results->functions.count; f++)
    summaries[functions[f].id] = summarise (&functions[f]);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (functions[f].fn->kind != GX_FUNCTION)
      collect_region (results, &calls, summaries, &functions[f]);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (functions[f].fn->kind == GX_KERNEL && !functions[f].replaced)
      claim_functions (results, summaries, &functions[f]);
}
