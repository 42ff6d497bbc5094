/* How many lanes and gangs the loops of a region have iterations for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_TRIPS_H
#define GX_RESULTS_TRIPS_H

#include "core/region/facts.h"
#include "results/checks/advice.h"

/* Lower the lanes and set the gangs in the usage of REGION, a kernel or a
   parallel body, as far as its loops have constant bounds.  */
void gx_count_trips (struct gx_results *results,
                     struct gx_function_result *region);

/* Return the directive of LOOP, which is partitioned; or null if that is not
   sure.  */
const struct gx_source_fact *gx_directive_at_loop (struct gx_results *results,
                                                   struct gx_source_loop loop);

#endif
