/* Decide which findings the user has already dealt with.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_TRIAGE_H
#define GX_RESULTS_TRIAGE_H

#include "results/baseline.h"
#include "results/ignore.h"
#include "results/profile.h"

/* What the user has said of the findings, besides the options.  Start with
   only the arena of the sources in IGNORES set.  */
struct gx_triage
{
  struct gx_ignores ignores;
  struct gx_baseline *baseline; /* Or null.  */
  struct gx_profile *profile;   /* Or null.  */
};

/* In a host compiler: give FINDING its fingerprint and the hash of the lines
   that it edits, and silence it if TRIAGE says so.  */
void gx_triage_host_finding (struct gx_triage *triage,
                             struct gx_record *finding);

/* At the link, the same for the findings of RESULTS, in which those on one
   subject are neighbours.  */
void gx_triage_findings (struct gx_triage *triage, struct gx_results *results);

/* Return the EDITED_LINES of a finding with EDITS, for the files as SOURCES
   has them.  */
int64_t gx_hash_edited_lines (struct gx_sources *sources,
                              const struct gx_edits *edits);

#endif
