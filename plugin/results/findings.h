/* Run the checks, and put their findings and the remarks in order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FINDINGS_H
#define GX_RESULTS_FINDINGS_H

#include "results/fixes.h"

struct gx_results;
struct gx_device;
struct gx_options;

/* Add FINDING for the function that is being checked.  Its strings must last
   as long as RESULTS.  Of several findings on one subject in a function, the
   one ranked highest is kept, with the sum of their costs.  */
void gx_add_finding (struct gx_results *results, struct gx_finding finding);

/* Return the set of checks that OPTIONS ask for and that may find something in
   UNIT, or have done so among RECORDS.  This runs no analysis.  */
unsigned gx_checks_to_run (const struct gx_unit *unit,
                           const struct gx_records *records,
                           const struct gx_device *device,
                           const struct gx_options *options);

/* Fill in the findings and remarks of RESULTS, from RECORDS and by running the
   set CHECKS.  */
void gx_run_checks (struct gx_results *results,
                    const struct gx_records *records, unsigned checks);

/* Return zero if the findings A and B have the same check, subject and place.
   For a check on speed, the column is ignored.  */
int gx_compare_subjects (const struct gx_finding *a,
                         const struct gx_finding *b);

/* Return zero if the remarks A and B say the same, wherever they stand.  */
int gx_compare_remarks (const struct gx_finding *a,
                        const struct gx_finding *b);

/* Whether the option "only" keeps the function NAME in FILE, which may be
   null.  */
bool gx_only_matches_p (const struct gx_options *options, const char *name,
                        const char *file);

/* Return the level that OPTIONS give FINDING.  */
enum gx_level gx_level_of (const struct gx_finding *finding,
                           const struct gx_options *options);
const char *gx_level_name (enum gx_level level);

/* Whether a list for people has RECORD.  */
static inline bool
gx_listed_p (const struct gx_finding *record)
{
  return record->selected && !record->repeated
         && record->level != GX_LEVEL_SILENCED;
}

/* Return what stands before the cause of RECORD, as in "wrong code: ".  */
const char *gx_finding_prefix (const struct gx_finding *record);

#endif
