/* What the checks need in order to advise making a loop parallel.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_ADVICE_H
#define GX_RESULTS_CHECKS_ADVICE_H

#include "core/dependence.h"
#include "results/results.h"

/* A loop as the user wrote it.  There is none if NEST is null.  */
struct gx_source_loop
{
  gx_id function;
  const struct gx_nest *nest;
  gx_id cycle;
};

static inline const struct gx_loop *
gx_loop_of (struct gx_source_loop loop)
{
  return &loop.nest->loops[loop.cycle];
}

/* The loops of the function numbered FUNCTION, or null if its source was not
   kept.  */
const struct gx_nest *gx_nest_of (struct gx_results *results, gx_id function);

/* Return the verdict of gx_judge_loop on LOOP, cached.  It is also an obstacle
   if the plugin would run LOOP without lanes.  */
const struct gx_verdict *gx_verdict_on (struct gx_results *results,
                                        struct gx_source_loop loop,
                                        bool vouched);

/* Whether VERDICT has no obstacle and assumes nothing.  */
bool gx_proved_p (const struct gx_verdict *verdict);

/* As in "the loop over i".  */
const char *gx_loop_words (struct gx_results *results,
                           struct gx_source_loop loop);

/* As in "+" or "max", in the language of FN.  */
const char *gx_operator_words (const struct gx_function *fn,
                               enum gx_code code);

/* Return FIX, which makes LOOP parallel, with the clauses and conditions in
   VERDICT; or the reason why there is no fix.  */
struct gx_fix gx_qualify_fix (struct gx_results *results,
                              struct gx_source_loop loop,
                              const struct gx_verdict *verdict,
                              struct gx_fix fix);

/* The loop of FUNCTION whose test is at PLACE.  */
struct gx_source_loop gx_loop_tested_at (struct gx_results *results,
                                         gx_id function,
                                         struct gx_place place);

/* The loop along which ACCESS of FUNCTION is contiguous; its index is called
   INDEX.  */
struct gx_source_loop gx_loop_along (struct gx_results *results,
                                     const struct gx_function_result *function,
                                     const struct gx_access_result *access,
                                     const char *index);

/* Return the fix that makes LOOP, whose index is INDEX, the vector loop in
   place of one around it; or why that cannot be done.  It is empty if there is
   no LOOP, or no vector loop around it.  */
struct gx_fix gx_move_lanes_fix (struct gx_results *results,
                                 struct gx_source_loop loop,
                                 const char *index);

/* Return the fix that makes LOOP, in a flat kernel, the innermost parallel
   one; or why not; or an empty fix.  */
struct gx_fix gx_collapse_fix (struct gx_results *results,
                               struct gx_source_loop loop);

#endif
