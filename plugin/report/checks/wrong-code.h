/* The entry points of the checks for wrong code; see list.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_CHECKS_WRONG_CODE_H
#define GX_REPORT_CHECKS_WRONG_CODE_H

#include "report/results.h"

void gx_check_private_race (struct gx_results *results,
                            const struct gx_function_result *function);
bool gx_private_race_possible_p (const struct gx_function *fn,
                                 const struct gx_device *device);

void gx_check_lost_private (struct gx_results *results,
                            const struct gx_function_result *function);
bool gx_lost_private_possible_p (const struct gx_function *fn,
                                 const struct gx_device *device);

void gx_check_shared_race (struct gx_results *results,
                           const struct gx_function_result *function);
bool gx_shared_race_possible_p (const struct gx_function *fn,
                                const struct gx_device *device);

void gx_check_divergent_barrier (struct gx_results *results,
                                 const struct gx_function_result *function);
bool gx_divergent_barrier_possible_p (const struct gx_function *fn,
                                      const struct gx_device *device);

#endif
