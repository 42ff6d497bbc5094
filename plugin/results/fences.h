/* Describe fences and the memory that they order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FENCES_H
#define GX_RESULTS_FENCES_H

#include "core/fences.h"

const char *gx_policy_name (enum gx_policy policy);

/* Name the MEMORY of PLAN, as in "tile or global memory".  */
const char *gx_memory_words (struct gx_arena *arena,
                             const struct gx_fence_plan *plan,
                             gx_memory memory);

/* Say where FENCE, which is in PLAN, stands and why.  */
const char *gx_fence_words (struct gx_arena *arena,
                            const struct gx_fence_plan *plan,
                            const struct gx_fence *fence);

#endif
