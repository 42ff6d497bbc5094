/* The entry points of the checks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_LIST_H
#define GX_RESULTS_CHECKS_LIST_H

#include "results/results.h"

/* The wrong-code checks run in every build, where speed matters.  Of RESULTS
   they may use only the unit, the device, the sources, the uniformity,
   gx_summaries_of, and
   each function's FN, ID and MODEL.  */
struct gx_checker
{
  enum gx_check check;

  /* What it finds is never a warning, so it is of use only to a report.  */
  bool notes_only;

  /* Call gx_add_finding for what is wrong with FUNCTION.  It is called for
     each function that a kernel can reach.  */
  void (*run) (struct gx_results *results,
               const struct gx_function_result *function);

  /* False if RUN would surely find nothing in FN, judging by its IR alone, in
     which places have no lines yet.  If that is so of all functions, a build
     that asks for no report runs no analysis.  Null means always true.  */
  bool (*possible_p) (const struct gx_function *fn,
                      const struct gx_device *device);
};

/* A null RUN ends the list.  */
extern const struct gx_checker gx_checkers[];

typedef void gx_check_function (struct gx_results *results,
                                const struct gx_function_result *function);
gx_check_function gx_check_idle_lanes, gx_check_uncoalesced_access,
    gx_check_divergent_branch, gx_check_register_pressure,
    gx_check_local_memory, gx_check_bank_conflict, gx_check_resource_loop;

#endif
