/* Fences and moved variables, in the reports and in their dump.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_FENCES_H
#define GX_REPORT_FENCES_H

#include "core/fences.h"
#include "core/moves.h"

#include <stdio.h>

const char *gx_policy_name (enum gx_policy policy);

/* As in "tile or global memory".  */
const char *gx_memory_words (struct gx_arena *arena,
                             const struct gx_fence_plan *plan,
                             gx_memory memory);

/* Why FENCE stands where it does.  */
const char *gx_fence_words (struct gx_arena *arena,
                            const struct gx_fence_plan *plan,
                            const struct gx_fence *fence);

/* The members "fences" and "moved_variables".  */
void gx_write_fences_json (FILE *out, const struct gx_function *fn);

/* DATA is a struct gx_results.  */
void gx_write_fences_dump (FILE *out, const void *data);

#endif
