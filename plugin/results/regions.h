/* The results by source region, as the text and the page show them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_REGIONS_H
#define GX_RESULTS_REGIONS_H

#include "results/results.h"

/* One directive of the user's: its kernel in every template instance, with the
   functions that only it runs.  Or a function that several regions run.  */
struct gx_region
{
  const struct gx_function_result
      *lead; /* The instance with most registers. */
  int instances;
  GX_VEC (const struct gx_function_result *) members; /* In source order.  */
  GX_VEC (const struct gx_finding *) findings;        /* By rank.  */
};

/* What the plugin has done to the code.  */
enum gx_change
{
  GX_CHANGE_REPAIR,
  GX_CHANGE_PRIVATE,
  GX_CHANGE_FENCE,
  GX_CHANGE_PROMOTION,
  GX_CHANGE_WEB,
  GX_CHANGE_BOUND,
  GX_N_CHANGES
};

struct gx_totals
{
  int kernels, others;
  int branches, divergent; /* Places of the user's.  */
  int findings[GX_N_CHECKS];
  int changes[GX_N_CHANGES];
};

struct gx_regions
{
  /* Those that "only" keeps: by their first findings, then in source order. */
  GX_VEC (struct gx_region) all;
  struct gx_totals totals;
};

/* Silenced findings are left out, and so are functions that never run.  */
struct gx_regions gx_group_regions (struct gx_arena *arena,
                                    const struct gx_results *results);

/* region-words.c.  As in "kernel in copy<float> and 1 other instance".  */
const char *gx_region_title (struct gx_arena *arena,
                             const struct gx_region *region);

/* As in "uses 32 of 32 lanes, and 1 worker in each gang".  */
const char *gx_usage_words (struct gx_arena *arena,
                            const struct gx_results *results,
                            const struct gx_function_result *kernel);

/* Add to CHANGES, which is indexed by gx_change.  */
void gx_count_changes (const struct gx_function_result *function,
                       int *changes);

/* As in "2 fences inserted"; null if there are none.  */
const char *gx_change_words (struct gx_arena *arena, const int *changes);

/* The two sentences that sum up a report.  */
const char *gx_found_words (struct gx_arena *arena,
                            const struct gx_totals *totals);
const char *gx_done_words (struct gx_arena *arena,
                           const struct gx_totals *totals);

#endif
