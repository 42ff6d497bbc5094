/* The part of the check idle-lanes that is about loops with few iterations.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_SHORT_LOOPS_H
#define GX_RESULTS_CHECKS_SHORT_LOOPS_H

#include "results/results.h"

/* Report KERNEL if its loops have too few iterations for its lanes or gangs,
   and another of its loops has more to offer.  */
void gx_check_short_loops (struct gx_results *results,
                           const struct gx_function_result *kernel);

#endif
