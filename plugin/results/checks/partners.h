/* Keep the fixes from parting two loops that count on each other's schedule.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_PARTNERS_H
#define GX_RESULTS_CHECKS_PARTNERS_H

#include "results/trips.h"

/* FIX changes which threads get the iterations of LOOP.  Return it, with a
   condition if one is needed; or the reason against it.  */
struct gx_fix gx_keep_partner (struct gx_results *results,
                               struct gx_source_loop loop, struct gx_fix fix);

/* The same for the loops of DIRECTIVE, which may be null, in the region that
   runs FUNCTION.  */
struct gx_fix gx_keep_directive_partner (
    struct gx_results *results, const struct gx_function_result *function,
    const struct gx_source_fact *directive, struct gx_fix fix);

#endif
