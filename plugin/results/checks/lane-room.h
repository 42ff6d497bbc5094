/* Whether a loop would keep its lanes if it were made a simd loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_LANE_ROOM_H
#define GX_RESULTS_CHECKS_LANE_ROOM_H

#include "results/checks/advice.h"

/* Why the plugin would run LOOP without lanes, as a clause that can follow
   "because"; or null.  */
const char *gx_why_no_lanes (struct gx_results *results,
                             struct gx_source_loop loop);

#endif
