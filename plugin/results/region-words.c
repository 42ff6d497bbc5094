/* Regions, and the sum of a report, in words.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/regions.h"

#include "results/names.h"
#include "results/words.h"

#include <string.h>

const char *
gx_region_title (struct gx_arena *arena, const struct gx_region *region,
                 bool full)
{
  static const char *const kinds[]
      = { [GX_FUNCTION] = "function",
          [GX_KERNEL] = "kernel in",
          [GX_PARALLEL_BODY] = "parallel region in" };
  const struct gx_function *fn = region->lead->fn;
  const char *title = gx_format (
      arena, "%s %s",
      fn->kind == GX_FUNCTION && fn->outlined ? "task in" : kinds[fn->kind],
      full ? fn->source_name : gx_short_name (arena, fn->source_name));
  if (region->instances == 1)
    return title;
  return gx_format (arena, "%s and %s", title,
                    gx_count_words (arena, region->instances - 1,
                                    "other instance", "other instances"));
}

/* Return the gangs of USAGE, as in "each gang" or "each of 3 gangs".  */

static const char *
gang_words (struct gx_arena *arena, const struct gx_results *results,
            const struct gx_usage *usage)
{
  const char *gang = results->device.language == GX_OPENMP ? "team" : "gang";
  if (usage->gangs > 1)
    return gx_format (arena, "each of %d %ss", usage->gangs, gang);
  return gx_format (arena, "%s %s", usage->gangs ? "one" : "each", gang);
}

const char *
gx_one_thread_words (struct gx_arena *arena, const struct gx_results *results,
                     const struct gx_usage *usage)
{
  return usage->gangs == 1
             ? "runs on one thread"
             : gx_format (arena, "runs whole on one thread of %s",
                          gang_words (arena, results, usage));
}

const char *
gx_changes_words (struct gx_arena *arena, const struct gx_region *region)
{
  const char *list = NULL;
  for (gx_id i = 0; i < region->remarks.count; i++)
    {
      const struct gx_record *remark = region->remarks.at[i].first;
      if (remark->done && !(list && strstr (list, remark->pass)))
        list = gx_append_words (arena, list, remark->pass);
    }
  return list;
}

const char *
gx_usage_words (struct gx_arena *arena, const struct gx_results *results,
                const struct gx_function_result *kernel)
{
  const struct gx_usage *usage = &kernel->usage;
  int warp = results->device.target->allocator.lanes;
  bool openmp = results->device.language == GX_OPENMP;
  if (kernel->fn->team_threads)
    return gx_format (arena,
                      "is a block kernel, with up to %d threads in each team "
                      "and a lane for each",
                      kernel->fn->team_threads);
  if (kernel->fn->flat && usage->short_loop)
    return gx_format (arena, "is a flat kernel, and uses %d of %d lanes",
                      usage->lanes, warp);
  if (kernel->fn->flat)
    return gx_format (arena, "is a flat kernel, and uses all %d lanes", warp);
  if (!usage->shared)
    return gx_one_thread_words (arena, results, usage);
  return gx_format (
      arena, "uses %d of %d lanes, and %s in %s", usage->lanes,
      usage->offered_lanes > warp ? usage->offered_lanes : warp,
      !usage->workers ? (openmp ? "all threads" : "all workers")
      : openmp        ? "1 thread"
               : gx_count_words (arena, usage->workers, "worker", "workers"),
      gang_words (arena, results, usage));
}

/* Count by pass the remarks of the COUNT REGIONS that were DONE, or else were
   not.  Return null if there are none.  */

static const char *
count_remarks (struct gx_arena *arena, const struct gx_region *regions,
               gx_id count, bool done)
{
  GX_VEC (struct gx_figure) passes = { 0 };
  int total = 0;
  for (const struct gx_region *r = regions; r < regions + count; r++)
    for (gx_id i = 0; i < r->remarks.count; i++)
      {
        const struct gx_record *remark = r->remarks.at[i].first;
        gx_id k = 0;
        if (remark->done != done)
          continue;
        while (k < passes.count
               && strcmp (passes.at[k].key, remark->pass) != 0)
          k++;
        if (k == passes.count)
          GX_PUSH (arena, passes, ((struct gx_figure){ remark->pass, 0 }));
        passes.at[k].value += r->remarks.at[i].places;
        total += r->remarks.at[i].places;
      }

  const char *list = NULL;
  for (gx_id k = 0; k < passes.count; k++)
    list
        = gx_append_words (arena, list,
                           gx_format (arena, "%d %s", (int) passes.at[k].value,
                                      passes.at[k].key));
  return list ? gx_format (arena, "%d %s (%s)", total,
                           !done        ? "declined"
                           : total == 1 ? "change"
                                        : "changes",
                           list)
              : NULL;
}

const char *
gx_remark_counts (struct gx_arena *arena, const struct gx_region *regions,
                  gx_id count)
{
  const char *done = count_remarks (arena, regions, count, true);
  const char *declined = count_remarks (arena, regions, count, false);
  return gx_format (arena, "%s%s%s", done ? done : "no code changed",
                    declined ? "; " : "", declined ? declined : "");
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
  const char *found
      = list ? gx_format (arena, "%s (%s)",
                          gx_count_words (arena, count, "finding", "findings"),
                          list)
             : "no findings";
  if (totals->by_comment)
    found = gx_format (arena, "%s; comments silence %d", found,
                       totals->by_comment);
  if (totals->by_baseline)
    found = gx_format (arena, "%s; the baseline silences %d", found,
                       totals->by_baseline);
  return gx_format (
      arena, "%s; lanes may diverge at %d of %s", found, totals->divergent,
      gx_count_words (arena, totals->branches, "branch", "branches"));
}

const char *
gx_done_words (struct gx_arena *arena, const struct gx_regions *regions)
{
  const struct gx_totals *totals = &regions->totals;
  return gx_format (
      arena, "%s and %s analysed; %s",
      gx_count_words (arena, totals->kernels, "kernel", "kernels"),
      gx_count_words (arena, totals->others, "other function",
                      "other functions"),
      gx_remark_counts (arena, regions->all.at, regions->all.count + 1));
}
