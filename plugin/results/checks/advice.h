/* What the checks need to advise that a loop's iterations run side by side.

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

/* As gx_judge_loop, but a loop that would not keep its lanes has an obstacle
 * too.  */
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

/* FIX, which gives LOOP to lanes or threads, with the clauses and conditions
   in VERDICT; or why there is no fix.  */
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

/* How to move the lanes to LOOP from a loop around it, or why that cannot be
   done.  Empty if there is no such loop, or no LOOP.  INDEX names LOOP.  */
struct gx_fix gx_move_lanes_fix (struct gx_results *results,
                                 struct gx_source_loop loop,
                                 const char *index);

#endif
