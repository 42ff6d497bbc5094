/* Findings: what the checks say of a program, for every output to show.

   A check is a file under results/checks/ and a row in results/checks/list.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FINDINGS_H
#define GX_RESULTS_FINDINGS_H

#include "core/checks.h"
#include "core/ir.h"
#include "results/fixes.h"

/* What becomes of a finding.  */
enum gx_level
{
  GX_LEVEL_SILENCED, /* By the option "no-warn".  */
  GX_LEVEL_NOTE,     /* It is only in the reports.  */
  GX_LEVEL_WARNING,
  GX_LEVEL_ERROR
};

/* A number behind a finding, and its key in the JSON report.  */
struct gx_figure
{
  const char *key;
  int64_t value;
};

#define GX_MAX_FIGURES 4

/* The texts are clauses in the user's names, with no capital and no full stop.
   They must last as long as the results.  */
struct gx_finding
{
  enum gx_check check;
  struct gx_place place;
  const struct gx_function *fn;
  const char *subject; /* Tells apart those at one place; may be null.  */
  const char *cause;
  struct gx_fix remedy;
  int64_t cost;  /* Ranks the findings on speed; see doc/checks.md.  */
  bool repaired; /* The plugin has mended the code, so there is no warning.  */
  bool unproven; /* It depends on values at run time, so there is none either.
                  */

  /* A second place that matters, unless RELATED_TEXT is null.  */
  struct gx_place related;
  const char *related_text;

  struct gx_figure figures[GX_MAX_FIGURES]; /* A null key ends them.  */

  /* Set by gx_run_checks.  */
  gx_id function; /* The one being checked.  */
  enum gx_level level;
  bool selected; /* By the option "only".  */
  bool repeated; /* A finding ranked higher has the same subject.  */
};

struct gx_results;
struct gx_device;
struct gx_options;

/* Of several findings on one subject in a function, the one ranked highest is
   kept, with the sum of their costs.  */
void gx_add_finding (struct gx_results *results, struct gx_finding finding);

/* The set of checks that OPTIONS ask for and that may find something in UNIT.
   This runs no analysis.  */
unsigned gx_checks_to_run (const struct gx_unit *unit,
                           const struct gx_device *device,
                           const struct gx_options *options);

/* Run the set CHECKS, and rank their findings: wrong code, then by cost.  */
void gx_run_checks (struct gx_results *results, unsigned checks);

/* Zero if A and B have the same check, SUBJECT and place.  For speed, a place
   is a line.  */
int gx_compare_subjects (const struct gx_finding *a,
                         const struct gx_finding *b);

/* Whether a list for people has FINDING.  */
static inline bool
gx_listed_p (const struct gx_finding *finding)
{
  return finding->selected && !finding->repeated
         && finding->level != GX_LEVEL_SILENCED;
}

const char *gx_level_name (enum gx_level level);

/* "wrong code: ", "repaired: ", "possibly wrong: " or nothing.  */
const char *gx_finding_prefix (const struct gx_finding *finding);

#endif
