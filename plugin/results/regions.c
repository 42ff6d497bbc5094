/* Group the results by source region, for the text report and the HTML page.

   GCC makes several functions of one directive: a kernel, its parallel bodies,
   and a copy of each for every template instance.  These become one region,
   together with the functions that only they call.  But an instance whose
   usage or findings differ is a region of its own.  Regions are sorted by
   their highest-ranked finding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/regions.h"

#include "results/triage.h"

#include <stdlib.h>
#include <string.h>

struct grouper
{
  struct gx_arena *arena;
  const struct gx_results *results;
  struct gx_regions regions;
  gx_id *region_of;     /* By function.  */
  uint64_t *signatures; /* By function: a hash of what it would show.  */
};

/* The optimisers copy branches, so all at one place count as one.  */

static void
count_branches (const struct gx_function_result *function,
                struct gx_totals *totals)
{
  const struct gx_place *last = NULL, *last_divergent = NULL;
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      if (branch->origin != GX_ORIGIN_USER)
        continue;
      totals->branches += !last || gx_compare_places (last, &branch->place);
      last = &branch->place;
      if (!(branch->axes & GX_LANE))
        continue;
      totals->divergent
          += !last_divergent || gx_compare_places (last_divergent, last);
      last_divergent = last;
    }
}

static bool
shown_p (const struct gx_function_result *function)
{
  return gx_called_p (function->model) && gx_wanted_p (function);
}

static int64_t
registers_of (const struct gx_function_result *function)
{
  return function->registers.figures->registers[GX_MAIN_FILE];
}

/* Return the function that heads the region of FUNCTION: its kernel, if that
   is shown, and else itself.  */

static const struct gx_function_result *
lead_of (const struct gx_function_result *function)
{
  return function->kernel && shown_p (function->kernel) ? function->kernel
                                                        : function;
}

/* Fill in the signatures.  Their findings count in any order.  */

static void
sign_regions (struct grouper *g)
{
  const struct gx_results *results = g->results;
  for (gx_id f = 0; f < results->functions.count; f++)
    if (results->functions.at[f].fn->kind == GX_KERNEL)
      {
        const struct gx_function_result *kernel = &results->functions.at[f];
        const char *words = gx_usage_words (g->arena, results, kernel);
        g->signatures[kernel->id] = gx_hash_text (0, words, strlen (words));
      }
  for (gx_id i = 0; i < results->findings.count; i++)
    {
      const struct gx_record *finding = &results->findings.at[i];
      if (finding->owner != GX_NONE && finding->level != GX_LEVEL_SILENCED)
        g->signatures[lead_of (results->by_id[finding->owner])->id]
            += gx_hash_text ((uint64_t) finding->place.line, finding->cause,
                             strlen (finding->cause));
    }
}

/* Functions come in source order, so the instances of one are neighbours. Only
   the last few of their regions are tried.  */

static void
open_region (struct grouper *g, const struct gx_function_result *lead)
{
  const gx_id furthest = 64;
  for (gx_id i = g->regions.all.count;
       i-- > 0 && i + furthest >= g->regions.all.count
       && gx_instances_p (g->regions.all.at[i].lead->fn, lead->fn);)
    {
      struct gx_region *region = &g->regions.all.at[i];
      if (g->signatures[region->lead->id] != g->signatures[lead->id])
        continue;
      region->instances++;
      if (registers_of (lead) > registers_of (region->lead))
        region->lead = lead;
      g->region_of[lead->id] = i;
      return;
    }
  g->region_of[lead->id]
      = GX_PUSH (g->arena, g->regions.all,
                 ((struct gx_region){ .lead = lead, .instances = 1 }));
}

/* Count KERNEL for the region that sets its register count, if another does.
 */

static void
add_follower (struct grouper *g, const struct gx_function_result *kernel)
{
  gx_id raiser = kernel->registers.figures->raised_by;
  if (raiser != GX_NONE && g->region_of[raiser] != GX_NONE
      && g->region_of[raiser] != g->region_of[kernel->id])
    g->regions.all.at[g->region_of[raiser]].followers++;
}

static int64_t
external_pressure (const struct gx_function_result *function)
{
  return function ? function->registers.figures->external[GX_MAIN_FILE] : 0;
}

static void
add_member (struct grouper *g, const struct gx_function_result *function)
{
  struct gx_totals *totals = &g->regions.totals;
  gx_id region = g->region_of[lead_of (function)->id];
  g->region_of[function->id] = region;
  GX_PUSH (g->arena, g->regions.all.at[region].members, function);
  if (g->results->triage->profile)
    g->regions.all.at[region].instructions += gx_profiled_instructions (
        g->results->triage->profile, function->fn->name);
  const struct gx_function_result **deepest
      = &g->regions.all.at[region].deepest;
  if (function->fn->kind == GX_FUNCTION
      && external_pressure (function) > external_pressure (*deepest))
    *deepest = function;
  ++*(function->fn->kind == GX_KERNEL ? &totals->kernels : &totals->others);
  count_branches (function, totals);
}

/* Return the region that shows RECORD, or null if none does.  */

static struct gx_region *
region_for (struct grouper *g, const struct gx_record *record)
{
  gx_id index
      = record->owner == GX_NONE ? GX_NONE : g->region_of[record->owner];
  if (record->level == GX_LEVEL_SILENCED)
    return NULL;
  return index != GX_NONE   ? &g->regions.all.at[index]
         : record->selected ? g->regions.host
                            : NULL;
}

/* Add REMARK to its region, merged with any earlier one that says the same. */

static void
add_remark (struct grouper *g, const struct gx_record *remark)
{
  struct gx_region *region = region_for (g, remark);
  if (!region)
    return;
  for (gx_id i = region->remarks.count; i-- > 0;)
    {
      struct gx_merged_remark *merged = &region->remarks.at[i];
      if (gx_compare_remarks (merged->first, remark) == 0)
        {
          merged->places
              += gx_compare_places (&merged->last->place, &remark->place) != 0;
          merged->last = remark;
          return;
        }
    }
  GX_PUSH (g->arena, region->remarks,
           ((struct gx_merged_remark){ remark, remark, 1 }));
}

static void
add_finding (struct grouper *g, const struct gx_record *finding)
{
  struct gx_region *region = region_for (g, finding);
  if (finding->excuse && finding->selected && !finding->repeated)
    ++*(finding->excuse == GX_EXCUSE_COMMENT ? &g->regions.totals.by_comment
                                             : &g->regions.totals.by_baseline);
  if (!region)
    return;
  for (gx_id i = 0; finding->repeated && i < region->findings.count; i++)
    if (gx_compare_subjects (region->findings.at[i], finding) == 0)
      return;
  GX_PUSH (g->arena, region->findings, finding);
  g->regions.totals.findings[finding->check]++;
}

static int
by_first_finding (const void *left, const void *right)
{
  const struct gx_region *a = left, *b = right;
  if (a->findings.count && b->findings.count)
    return a->findings.at[0] < b->findings.at[0] ? -1 : 1;
  if (a->findings.count || b->findings.count)
    return a->findings.count ? -1 : 1;
  if (a->instructions != b->instructions)
    return a->instructions > b->instructions ? -1 : 1;
  return a->lead < b->lead ? -1 : 1;
}

struct gx_regions
gx_group_regions (struct gx_arena *arena, const struct gx_results *results)
{
  struct grouper g
      = { .arena = arena,
          .results = results,
          .region_of = gx_new_ids (arena, results->unit->functions.count),
          .signatures
          = GX_NEW (arena, uint64_t, results->unit->functions.count + 1) };
  const struct gx_function_result *functions = results->functions.at;
  GX_RESERVE (arena, g.regions.all, results->functions.count + 1);
  sign_regions (&g);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (shown_p (&functions[f]) && lead_of (&functions[f]) == &functions[f])
      open_region (&g, &functions[f]);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (shown_p (&functions[f]))
      add_member (&g, &functions[f]);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (functions[f].fn->kind == GX_KERNEL)
      add_follower (&g, &functions[f]);
  g.regions.host = &g.regions.all.at[g.regions.all.count];
  *g.regions.host = (struct gx_region){ 0 };
  for (gx_id i = 0; i < results->remarks.count; i++)
    add_remark (&g, &results->remarks.at[i]);
  for (gx_id i = 0; i < results->findings.count; i++)
    add_finding (&g, &results->findings.at[i]);
  if (g.regions.all.count)
    qsort (g.regions.all.at, (size_t) g.regions.all.count,
           sizeof *g.regions.all.at, by_first_finding);
  return g.regions;
}

int
gx_profile_percent (const struct gx_results *results,
                    const struct gx_region *region)
{
  int64_t all = gx_profiled_instructions (results->triage->profile, NULL);
  return all ? (int) ((200 * region->instructions + all) / (2 * all)) : 0;
}
