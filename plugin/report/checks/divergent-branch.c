/* The check divergent-branch: the user's branches that split most warps.

   A bound on the loop index, or a test of an outer index of a collapsed loop,
   splits a warp only here and there, and is let pass.  The cost is that of the
   code which the lanes run in turns.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/checks/list.h"
#include "report/words.h"

/* The work that depends on the branch that ends BLOCK.  */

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

static void
add_branch (struct gx_results *results,
            const struct gx_function_result *function,
            const struct gx_branch_result *branch, bool leaves)
{
  gx_id block = function->fn->insns.at[branch->insn].block;
  gx_add_finding (
      results,
      (struct gx_finding){
          .check = GX_CHECK_DIVERGENT_BRANCH,
          .place = branch->place,
          .fn = function->fn,
          .cause = gx_format (
              &results->arena, "%s: the condition %s",
              leaves
                  ? "lanes may leave this loop at different times, and wait "
                    "for the last"
                  : "lanes may part here, and wait for each other",
              branch->reason),
          .remedy = leaves ? "give all lanes one trip count, or give the "
                             "lanes to this loop and not to the one around it"
                           : "compute both values and choose one with "
                             "arithmetic, or give neighbouring iterations the "
                             "same outcome",
          .cost = work_under (function, block) / 2 });
}

static bool
leaves_p (const struct gx_function_result *function,
          const struct gx_branch_result *branch)
{
  return gx_leaves_cycle_p (gx_model_flow (function->model),
                            function->fn->insns.at[branch->insn].block);
}

/* GCC copies a loop's test to before the loop.  So if any of the branches from
   FIRST up to END, which share a place, leaves a loop, only such count.  */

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

void
gx_check_divergent_branch (struct gx_results *results,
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
