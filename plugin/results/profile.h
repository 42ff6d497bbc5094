/* Rank findings by what gpuxform-sim has counted.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_PROFILE_H
#define GX_RESULTS_PROFILE_H

#include "core/remarks.h"

struct gx_profile;
struct gx_results;

/* Read the profile in the file PATH.  On failure return null, and set *ERROR
   to a clause with the cause.  */
struct gx_profile *gx_read_profile (struct gx_arena *arena, const char *path,
                                    const char **error);

/* Whether PROFILE has none of the kernels of UNIT, which has some.  */
bool gx_foreign_profile_p (const struct gx_profile *profile,
                           const struct gx_unit *unit);

/* Return the instructions that the kernel NAME ran, or all kernels if that is
   null.  */
int64_t gx_profiled_instructions (const struct gx_profile *profile,
                                  const char *name);

/* Return the cost of FINDING, a finding on speed of RESULTS, by PROFILE.  */
int64_t gx_profiled_cost (const struct gx_profile *profile,
                          const struct gx_results *results,
                          const struct gx_record *finding);

#endif
