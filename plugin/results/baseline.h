/* Recognise the findings of an earlier report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_BASELINE_H
#define GX_RESULTS_BASELINE_H

#include "core/remarks.h"
#include "results/sources.h"

/* Return what identifies FINDING while lines move: a hash of its check, its
   subject, the base name of its file and the code on its line.  */
const char *gx_fingerprint (struct gx_sources *sources,
                            const struct gx_record *finding);

/* Return HASH with the LENGTH bytes at TEXT added to what it stands for.  */
uint64_t gx_hash_text (uint64_t hash, const char *text, size_t length);

struct gx_baseline;

/* Read the JSON reports in the file PATH.  On failure return null, and set
 *ERROR to a clause with the cause.  */
struct gx_baseline *gx_read_baseline (struct gx_arena *arena, const char *path,
                                      const char **error);

/* The ways to match a finding, from the surest to the loosest.  */
enum
{
  GX_MATCH_CODE_AND_FUNCTION,
  GX_MATCH_CAUSE,
  GX_MATCH_CODE,
  GX_MATCH_LINE,
  GX_MATCH_FUNCTION,
  GX_N_MATCHES
};

/* If BASELINE has a finding that matches FINDING in the way MATCH and has not
   been used, use it and return true.  */
bool gx_take_from_baseline (struct gx_baseline *baseline,
                            const struct gx_record *finding, int match);

/* Whether BASELINE has functions or findings, and neither a function nor a
   file in common with UNIT and RECORDS.  */
bool gx_foreign_baseline_p (struct gx_baseline *baseline,
                            const struct gx_unit *unit,
                            const struct gx_records *records);

#endif
