/* Run the checks, and put their findings and the remarks in order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FINDINGS_H
#define GX_RESULTS_FINDINGS_H

#include "results/fixes.h"

struct gx_results;
struct gx_device;
struct gx_options;
struct gx_sources;
struct gx_function_result;
struct gx_host_checks;
struct gx_host_function;

/* The entry points of a check.  Those for wrong code run in every link, where
   time matters.  Of the results they may use only the unit, the device, the
   uniformity, gx_summaries_of, and each function's FN, ID and MODEL.  */
struct gx_checker
{
  /* Call gx_add_finding for what is wrong with FUNCTION, which a kernel can
     reach.  Null if only the host compiler makes the check.  */
  void (*run) (struct gx_results *results,
               const struct gx_function_result *function);

  /* False if RUN would surely find nothing in FN, judging by its IR alone, in
     which places have no lines yet.  If that is so of all functions, a link
     that asks for no report runs no analysis.  Null means always true.  */
  bool (*possible_p) (const struct gx_function *fn,
                      const struct gx_device *device);

  /* Like RUN, for what the plugin has repaired.  It is called only for a
     report, and may be null.  */
  void (*note_repairs) (struct gx_results *results,
                        const struct gx_function_result *function);

  /* In the host compiler: call gx_add_host_finding for what is wrong with the
     compute construct REGION of FUNCTION's body, which is item 0 for an
     offloadable function; or with the whole unit.  Either may be null.  See
     results/host-checks.h.  */
  void (*run_on_region) (struct gx_host_checks *checks,
                         const struct gx_host_function *function,
                         gx_id region);
  void (*run_on_unit) (struct gx_host_checks *checks);
};

extern const struct gx_checker *const gx_checkers[GX_N_CHECKS];

/* This begins the definition that a line of core/checks.def names:

     GX_DEFINE_CHECKER (BANK_CONFLICT) = { .run = check_bank_conflict };  */
#define GX_DEFINE_CHECKER(ID) const struct gx_checker gx_checker_##ID

/* Add FINDING for the current check and function.  Its strings must last
   as long as RESULTS.  Of several findings on one subject in a function, the
   one ranked highest is kept, with the sum of their costs.  */
void gx_add_finding (struct gx_results *results, struct gx_record finding);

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
int gx_compare_subjects (const struct gx_record *a, const struct gx_record *b);

/* Return zero if the remarks A and B say the same, wherever they stand.  */
int gx_compare_remarks (const struct gx_record *a, const struct gx_record *b);

/* Whether the option "only" keeps the function NAME in FILE, which may be
   null.  */
bool gx_only_matches_p (const struct gx_options *options, const char *name,
                        const char *file);

/* Return the level that OPTIONS give FINDING.  */
enum gx_level gx_level_of (const struct gx_record *finding,
                           const struct gx_options *options);
const char *gx_level_name (enum gx_level level);

/* Whether a list for people has RECORD.  */
static inline bool
gx_listed_p (const struct gx_record *record)
{
  return record->selected && !record->repeated
         && record->level != GX_LEVEL_SILENCED;
}

/* Whether FINDING is certain, and has edits whose lines are in SOURCES as they
   were compiled.  */
bool gx_applicable_p (struct gx_sources *sources,
                      const struct gx_record *finding);

/* Return what stands before the cause of RECORD, as in "wrong code: ".  */
const char *gx_record_prefix (const struct gx_record *record);

#endif
