/* What the checks data-race and redundant-work share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_RACE_WORDS_H
#define GX_RESULTS_RACE_WORDS_H

#include "core/races.h"
#include "results/host-checks.h"

/* Return the races of FUNCTION: those of its regions, and of its queues.  They
   are found once.  */
gx_race_vec gx_races_of (struct gx_host_checks *checks,
                         const struct gx_host_function *function);

/* Return the name of one of the units that make RACE in BODY, as in "team". */
const char *gx_unit_word (const struct gx_host_region *body,
                          const struct gx_race *race);

/* Whether RACE is one for the check redundant-work.  */
static inline bool
gx_redundant_loop_p (const struct gx_race *race)
{
  return (race->kind == GX_RACE_REDUNDANT || race->kind == GX_RACE_WASTED)
         && race->loop != GX_NONE;
}

#endif
