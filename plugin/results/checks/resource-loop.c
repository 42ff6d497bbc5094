/* The check resource-loop: accesses and calls whose base address or target
   differs between lanes.  Each run of core/resources.h is one finding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/results.h"
#include "results/words.h"

static void
add_loop (struct gx_results *results,
          const struct gx_function_result *function,
          const struct gx_resource_loop_result *loop)
{
  const struct gx_run *run = &function->resources.marked.runs.at[loop->run];
  bool call = run->kind == GX_ACCESS_CALL;
  int64_t runs
      = gx_block_runs (function->work, gx_model_flow (function->model),
                       function->fn->statements.at[run->first].block);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = loop->place,
          .subject = loop->resource,
          .cause
          = gx_format (&results->arena, "%s differs by lane, so %s: it %s",
                       loop->resource,
                       call ? "the calls are serialised"
                            : "the accesses through it are scattered",
                       loop->reason),
          .remedy = call ? GX_FIX (&results->arena, LOOP_FOR_EACH_CALLEE, NULL)
                         : GX_FIX (&results->arena, ONE_ARRAY, NULL),
          .cost
          = runs * loop->accesses * results->device.target->allocator.lanes,
          .figures = { { "accesses", loop->accesses } } });
}

static void
check_resource_loop (struct gx_results *results,
                     const struct gx_function_result *function)
{
  for (gx_id i = 0; i < function->resources.loops.count; i++)
    add_loop (results, function, &function->resources.loops.at[i]);
}

GX_DEFINE_CHECKER (RESOURCE_LOOP) = { .run = check_resource_loop };
