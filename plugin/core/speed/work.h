/* How often code runs, on the guess that every loop makes the same few trips.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_WORK_H
#define GX_CORE_SPEED_WORK_H

#include "core/uniformity.h"

struct gx_function_work
{
  int depth;      /* The most loops that are around any call of it.  */
  int64_t *below; /* By block: the statements run in all that it dominates. */
};

/* By function; zeroed for those with no body.  */
struct gx_function_work *gx_find_work (struct gx_arena *arena,
                                       const struct gx_unit *unit,
                                       const struct gx_uniformity *uniformity);

/* How often BLOCK runs in one run of a kernel.  */
int64_t gx_block_runs (const struct gx_function_work *work,
                       const struct gx_flow *flow, gx_id block);

/* Whether an edge leads from BLOCK out of the innermost cycle around it.  */
bool gx_leaves_cycle_p (const struct gx_flow *flow, gx_id block);

#endif
