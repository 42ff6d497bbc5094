/* The results by source region, as the text and the page show them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_REGIONS_H
#define GX_RESULTS_REGIONS_H

#include "results/groups.h"
#include "results/results.h"

/* A remark, and the number of places in its region at which it was made.  */
struct gx_merged_remark
{
  const struct gx_record *first, *last;
  int places;
};

/* One directive of the user's: its kernel in all template instances that run
   alike and have the same findings, with the functions that only it runs.  Or
   a function that several regions run.  */
struct gx_region
{
  /* The instance with the most registers.  */
  const struct gx_function_result *lead;
  int instances;
  int64_t instructions; /* Those that its kernels ran in the profile.  */
  int followers;        /* The other kernels whose register count it sets.  */

  /* The user's function with the highest external pressure; null if none has
     any.  */
  const struct gx_function_result *deepest;
  GX_VEC (const struct gx_function_result *) members; /* In source order.  */
  gx_record_list findings;                            /* By rank.  */
  GX_VEC (struct gx_merged_remark) remarks;           /* In source order.  */
};

struct gx_totals
{
  int kernels, others;
  int branches, divergent; /* Places of the user's.  */
  int findings[GX_N_CHECKS];
  int by_comment, by_baseline; /* Findings that are silenced so.  */
};

struct gx_regions
{
  /* Those that "only" keeps: by their first findings, then by the profile,
     then in source order. */
  GX_VEC (struct gx_region) all;

  /* The records that belong to no device function, in a region with no lead.
     It is the element that follows those of ALL.  */
  struct gx_region *host;
  struct gx_totals totals;
};

/* Silenced findings are left out, and so are functions that never run.  */
struct gx_regions gx_group_regions (struct gx_arena *arena,
                                    const struct gx_results *results);

/* Return the share of the profile's instructions that the kernels of REGION
   ran, rounded.  RESULTS must have a profile.  */
int gx_profile_percent (const struct gx_results *results,
                        const struct gx_region *region);

/* region-words.c.  As in "kernel in copy<float> and 1 other instance".
   Unless FULL, a C++ function has no signature.  */
const char *gx_region_title (struct gx_arena *arena,
                             const struct gx_region *region, bool full);

/* As in "runs on one thread", for USAGE in which nothing is partitioned.  */
const char *gx_one_thread_words (struct gx_arena *arena,
                                 const struct gx_results *results,
                                 const struct gx_usage *usage);

/* Return the transformations that have changed REGION, as in "flatten,
   repair"; or null.  */
const char *gx_changes_words (struct gx_arena *arena,
                              const struct gx_region *region);

/* As in "uses 32 of 32 lanes, and 1 worker in each gang".  */
const char *gx_usage_words (struct gx_arena *arena,
                            const struct gx_results *results,
                            const struct gx_function_result *kernel);

/* Count the remarks of the COUNT REGIONS, as in
   "3 changes (2 fences, 1 repair); 1 declined (1 flatten)".  */
const char *gx_remark_counts (struct gx_arena *arena,
                              const struct gx_region *regions, gx_id count);

/* The two sentences that sum up a report.  */
const char *gx_found_words (struct gx_arena *arena,
                            const struct gx_totals *totals);
const char *gx_done_words (struct gx_arena *arena,
                           const struct gx_regions *regions);

#endif
