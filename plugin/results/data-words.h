/* What the checks on data share: the words for a fault, its clauses and its
   directives.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_DATA_WORDS_H
#define GX_RESULTS_DATA_WORDS_H

#include "core/mapping.h"
#include "core/region/bounds.h"
#include "results/host-checks.h"

/* Call DESCRIBE on each fault of CHECKS whose kind lies from FIRST to LAST. It
   gets a FINDING at the fault's place, to complete; which is added unless it
   is left without a cause.  */
void gx_report_faults (struct gx_host_checks *checks, enum gx_fault_kind first,
                       enum gx_fault_kind last,
                       void (*describe) (struct gx_host_checks *checks,
                                         const struct gx_data_fault *fault,
                                         struct gx_record *finding));

/* Return the name of the data of FAULT: as its access has it, if that can be
   spelt.  */
const char *gx_data_name (struct gx_host_checks *checks,
                          const struct gx_data_fault *fault);

/* Return the access at SITE, as in "a[i]", or else OTHERWISE.  */
const char *gx_access_text (struct gx_host_checks *checks,
                            const struct gx_data_site *site,
                            const char *otherwise);

/* Return the directive at SITE.  */
static inline struct gx_directive_ref
gx_directive_at (const struct gx_data_site *site)
{
  return (struct gx_directive_ref){ &site->function->body, site->item };
}

/* Return "line 7" for SITE, with its file if that is not FROM's.  */
const char *gx_line_words (struct gx_host_checks *checks,
                           const struct gx_data_site *site,
                           struct gx_place from);

/* Return how a data clause with MAP starts on the directive at SITE, as in
   "copyin(" or "map(to: ".  */
const char *gx_clause_opening (const struct gx_data_site *site, unsigned map);

/* Return the item of USE as it is written, with any section; or its name.  */
const char *gx_item_text (struct gx_host_checks *checks,
                          const struct gx_data_use *use);

/* Return what the construct at SCOPE does with ARRAY; see gx_use_of_array.  */
struct gx_array_use gx_array_use_at (struct gx_host_checks *checks,
                                     const struct gx_data_site *scope,
                                     const struct gx_expr *array,
                                     bool from_start);

/* Make it the fix of FINDING to add the clause that starts with OPENING, for
   ITEM, to the directive at SITE.  */
void gx_advise_clause (struct gx_host_checks *checks,
                       struct gx_record *finding,
                       const struct gx_data_site *site, const char *opening,
                       const char *item);

/* Likewise, to give the item of USE the directions MAP.  */
void gx_advise_direction (struct gx_host_checks *checks,
                          struct gx_record *finding,
                          const struct gx_data_use *use, unsigned map);

#endif
