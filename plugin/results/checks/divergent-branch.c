/* The check divergent-branch: the user's branches that diverge in most warps.

   A bound on the loop index, or a test of an outer index of a collapsed loop,
   diverges in few warps and is not reported; core/speed/slopes.h tells these
   apart.  The cost is that of the code which divergence serialises.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/advice.h"
#include "results/checks/regroup.h"
#include "results/results.h"
#include "results/words.h"

/* Estimate the work of FUNCTION that is control dependent on the branch at the
   end of BLOCK.  */

static int64_t
work_under (const struct gx_function_result *function, gx_id block)
{
  const struct gx_flow *flow = gx_model_flow (function->model);
  gx_id cycle = flow->cycles.innermost[block];
  bool leaves = gx_leaves_cycle_p (flow, block);
  int64_t work = leaves ? function->work->below[flow->cycles.header[cycle]]
                        : gx_block_runs (function->work, flow, block);
  GX_FOR_GROUP (edge, flow->graph.out, block)
    {
      gx_id to = flow->graph.to[edge];
      if (!leaves && gx_group_size (&flow->graph.in, to) == 1)
        work += function->work->below[to];
      else if (leaves && !gx_cycle_contains_p (&flow->cycles, cycle, to)
               && gx_tree_contains_p (&flow->dominators, block, to))
        work -= function->work->below[to];
    }
  return work;
}

/* Return the fix for BRANCH of FUNCTION, which is a loop exit if LEAVES, and
   has COST.  If-conversion is not advised: the condition may guard a load or a
   division.  */

static struct gx_fix
remedy_for (struct gx_results *results,
            const struct gx_function_result *function,
            const struct gx_branch_result *branch, bool leaves, int64_t cost)
{
  struct gx_fix order
      = gx_regroup_fix (results, function, branch->insn, leaves, cost);
  if (!leaves)
    return order;
  struct gx_source_loop loop
      = gx_loop_tested_at (results, function->id, branch->place);
  const char *index = loop.nest ? gx_loop_of (loop)->index : NULL;
  struct gx_fix fix
      = gx_move_lanes_fix (results, loop, index ? index : "this");
  if (!fix.text || gx_none_p (&fix))
    return order;
  return gx_none_p (&order)
             ? fix
             : gx_join_fixes (&results->arena, fix, "; or ", order);
}

static void
add_branch (struct gx_results *results,
            const struct gx_function_result *function,
            const struct gx_branch_result *branch, bool leaves)
{
  gx_id block = function->fn->insns.at[branch->insn].block;
  int64_t cost = work_under (function, block) / 2;
  gx_add_finding (
      results,
      (struct gx_record){
          .place = branch->place,
          .cause = gx_format (&results->arena, "%s: the condition %s",
                              leaves ? "this loop exit may diverge, so all "
                                       "lanes wait for the last to leave"
                                     : "this branch may diverge",
                              branch->reason),
          .remedy = remedy_for (results, function, branch, leaves, cost),
          .cost = cost });
}

static bool
leaves_p (const struct gx_function_result *function,
          const struct gx_branch_result *branch)
{
  return gx_leaves_cycle_p (gx_model_flow (function->model),
                            function->fn->insns.at[branch->insn].block);
}

/* Check the branches from FIRST up to END, which share a location.  Loop
   header copying duplicates an exit test in front of its loop, so if any of
   them is a loop exit, the others are ignored.  */

static void
check_place (struct gx_results *results,
             const struct gx_function_result *function,
             const struct gx_branch_result *first,
             const struct gx_branch_result *end)
{
  const struct gx_slopes *slopes = &function->slopes;
  bool loop = false;
  for (const struct gx_branch_result *branch = first; branch < end; branch++)
    loop |= leaves_p (function, branch);
  for (const struct gx_branch_result *branch = first; branch < end; branch++)
    if (branch->origin == GX_ORIGIN_USER && branch->axes & GX_LANE
        && leaves_p (function, branch) == loop
        && (loop ? gx_uneven_exit_p (slopes, branch->insn)
                 : !gx_flat_p (gx_use_slope (slopes, branch->insn, 0))))
      add_branch (results, function, branch, loop);
}

static void
check_divergent_branch (struct gx_results *results,
                        const struct gx_function_result *function)
{
  const struct gx_branch_result *all = function->branches.at;
  for (gx_id first = 0, end = 0; first < function->branches.count; first = end)
    {
      while (end < function->branches.count
             && gx_compare_places (&all[first].place, &all[end].place) == 0)
        end++;
      check_place (results, function, all + first, all + end);
    }
}

GX_DEFINE_CHECKER (DIVERGENT_BRANCH) = { .run = check_divergent_branch };
