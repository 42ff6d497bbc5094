/* The fix of divergent-branch that brings like iterations together.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_REGROUP_H
#define GX_RESULTS_CHECKS_REGROUP_H

#include "results/results.h"

/* Return the fix that makes neighbouring lanes agree at BRANCH of FUNCTION,
   which is a loop exit if LEAVES; or why there is none.  It would save COST.
 */
struct gx_fix gx_regroup_fix (struct gx_results *results,
                              const struct gx_function_result *function,
                              gx_id branch, bool leaves, int64_t cost);

#endif
