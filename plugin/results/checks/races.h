/* What private-race and shared-race have in common.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_RACES_H
#define GX_RESULTS_CHECKS_RACES_H

#include "core/provenance.h"
#include "core/witness.h"
#include "results/results.h"

/* A search for witnesses in FUNCTION, in ARENA.  */
struct gx_walker *gx_walker_for (struct gx_arena *arena,
                                 const struct gx_results *results,
                                 const struct gx_function_result *function);

/* The fix for STORE, by which the threads of AXIS race on the variable NAME.
   PROVENANCE has a bit for that, and FORKS is from gx_open_forks.  */
struct gx_fix gx_race_fix (struct gx_results *results,
                           const struct gx_provenance *provenance,
                           const gx_id *forks, gx_id store, enum gx_axis axis,
                           const char *name);

#endif
