/* Exact edits for the fixes of idle-lanes that are certain.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_LANE_EDITS_H
#define GX_RESULTS_CHECKS_LANE_EDITS_H

#include "results/results.h"

/* The columns that any Fortran source has, unless a flag says otherwise.  */
enum
{
  GX_FIXED_FORM_LIMIT = 72
};

/* Return the edits that carry out FIX in FN, or none.  */
struct gx_edits gx_lane_edits (struct gx_results *results,
                               const struct gx_function *fn,
                               const struct gx_fix *fix);

#endif
