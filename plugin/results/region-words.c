/* Regions, and the sum of a report, in words.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/record.h"
#include "core/fences.h"
#include "core/moves.h"
#include "core/privates.h"
#include "results/regions.h"
#include "results/words.h"

#include <string.h>

const char *
gx_region_title (struct gx_arena *arena, const struct gx_region *region)
{
  static const char *const kinds[]
      = { [GX_FUNCTION] = "function",
          [GX_KERNEL] = "kernel in",
          [GX_PARALLEL_BODY] = "parallel region in" };
  const struct gx_function *fn = region->lead->fn;
  const char *title = gx_format (
      arena, "%s %s",
      fn->kind == GX_FUNCTION && fn->outlined ? "task in" : kinds[fn->kind],
      fn->source_name);
  if (region->instances == 1)
    return title;
  return gx_format (arena, "%s and %s", title,
                    gx_count_words (arena, region->instances - 1,
                                    "other instance", "other instances"));
}

const char *
gx_usage_words (struct gx_arena *arena, const struct gx_results *results,
                const struct gx_function_result *kernel)
{
  const struct gx_usage *usage = &kernel->usage;
  int warp = results->device.target->allocator.lanes;
  bool openmp = results->device.language == GX_OPENMP;
  if (!usage->shared)
    return "runs on one thread";
  return gx_format (
      arena, "uses %d of %d lanes, and %s in %s %s", usage->lanes,
      usage->lanes > warp ? usage->lanes : warp,
      !usage->workers ? (openmp ? "all threads" : "all workers")
      : openmp        ? "1 thread"
               : gx_count_words (arena, usage->workers, "worker", "workers"),
      usage->shared & GX_GANG ? "each" : "one", openmp ? "team" : "gang");
}

void
gx_count_changes (const struct gx_function_result *function, int *changes)
{
  const struct gx_function *fn = function->fn;
  changes[GX_CHANGE_FENCE] += fn->fences ? fn->fences->fences.count : 0;
  for (gx_id i = 0; i < fn->moves.count; i++)
    changes[fn->moves.at[i].kind != GX_MOVE_TO_SHARED ? GX_CHANGE_REPAIR
                                                      : GX_CHANGE_PROMOTION]
        += !fn->moves.at[i].refusal;
  changes[GX_CHANGE_BOUND] += fn->thread_bound != 0;
  for (gx_id i = 0; i < fn->privates.count; i++)
    changes[GX_CHANGE_PRIVATE] += !fn->privates.at[i].refusal;
  for (gx_id i = 0; i < fn->webs.count; i++)
    changes[GX_CHANGE_WEB] += fn->webs.at[i].refusal == GX_NOT_REFUSED;
}

const char *
gx_change_words (struct gx_arena *arena, const int *changes)
{
  static const char *const words[GX_N_CHANGES][2] = {
    [GX_CHANGE_WEB] = { "vector web decomposed", "vector webs decomposed" },
    [GX_CHANGE_REPAIR]
    = { "variable given to each lane", "variables given to each lane" },
    [GX_CHANGE_PRIVATE]
    = { "private variable repaired", "private variables repaired" },
    [GX_CHANGE_BOUND]
    = { "kernel fitted to its block", "kernels fitted to their blocks" },
    [GX_CHANGE_FENCE] = { "fence inserted", "fences inserted" },
    [GX_CHANGE_PROMOTION]
    = { "dead frame slot dropped", "dead frame slots dropped" },
  };
  const char *text = NULL;
  for (int change = 0; change < GX_N_CHANGES; change++)
    if (changes[change])
      text = gx_append_words (arena, text,
                              gx_count_words (arena, changes[change],
                                              words[change][0],
                                              words[change][1]));
  return text;
}

const char *
gx_found_words (struct gx_arena *arena, const struct gx_totals *totals)
{
  const char *list = NULL;
  int count = 0;
  for (int check = 0; check < GX_N_CHECKS; check++)
    if (totals->findings[check])
      {
        count += totals->findings[check];
        list = gx_append_words (arena, list,
                                gx_format (arena, "%d %s",
                                           totals->findings[check],
                                           gx_checks[check].name));
      }
  return gx_format (
      arena, "%s; lanes may diverge at %d of %s",
      list ? gx_format (arena, "%s (%s)",
                        gx_count_words (arena, count, "finding", "findings"),
                        list)
           : "no findings",
      totals->divergent,
      gx_count_words (arena, totals->branches, "branch", "branches"));
}

const char *
gx_done_words (struct gx_arena *arena, const struct gx_totals *totals)
{
  const char *changes = gx_change_words (arena, totals->changes);
  return gx_format (
      arena, "%s and %s analysed; %s",
      gx_count_words (arena, totals->kernels, "kernel", "kernels"),
      gx_count_words (arena, totals->others, "other function",
                      "other functions"),
      changes ? changes : "no code changed");
}
