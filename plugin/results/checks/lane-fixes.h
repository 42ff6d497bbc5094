/* The fixes of idle-lanes that partition a loop across lanes or workers.  Each
   is for REGION, a kernel or a parallel body, and may say that there is none.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_LANE_FIXES_H
#define GX_RESULTS_CHECKS_LANE_FIXES_H

#include "results/results.h"

typedef struct gx_fix gx_region_fix (struct gx_results *results,
                                     const struct gx_function_result *region);

/* For OpenMP with no simd loop, with a collapsed one, with one that has a
   short safelen, with one that another clause limits to one lane, and with one
   but no parallel construct.  */
gx_region_fix gx_no_simd_fix, gx_collapsed_simd_fix, gx_safelen_fix,
    gx_simd_clause_fix, gx_no_parallel_fix;

/* For OpenACC with no vector loop, with no worker loop, and for kernels.  */
gx_region_fix gx_no_vector_fix, gx_no_worker_fix, gx_kernels_fix;

#endif
