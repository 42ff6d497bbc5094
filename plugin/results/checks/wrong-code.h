/* The entry points of the checks for wrong code; see list.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_WRONG_CODE_H
#define GX_RESULTS_CHECKS_WRONG_CODE_H

#include "results/results.h"

void gx_check_private_race (struct gx_results *results,
                            const struct gx_function_result *function);
bool gx_private_race_possible_p (const struct gx_function *fn,
                                 const struct gx_device *device);

/* That the lanes share the local NAME, which is null for a temporary.  */
struct gx_finding gx_local_race_finding (struct gx_results *results,
                                         const struct gx_function *fn,
                                         struct gx_place place,
                                         const char *name);

void gx_check_unrepaired (struct gx_results *results,
                          const struct gx_function_result *function);
bool gx_unrepaired_possible_p (const struct gx_function *fn,
                               const struct gx_device *device);
void gx_note_repairs (struct gx_results *results,
                      const struct gx_function_result *function);

void gx_check_lost_private (struct gx_results *results,
                            const struct gx_function_result *function);
bool gx_lost_private_possible_p (const struct gx_function *fn,
                                 const struct gx_device *device);
void gx_note_private_repairs (struct gx_results *results,
                              const struct gx_function_result *function);

void gx_check_shared_race (struct gx_results *results,
                           const struct gx_function_result *function);
bool gx_shared_race_possible_p (const struct gx_function *fn,
                                const struct gx_device *device);

void gx_check_divergent_barrier (struct gx_results *results,
                                 const struct gx_function_result *function);
bool gx_divergent_barrier_possible_p (const struct gx_function *fn,
                                      const struct gx_device *device);

#endif
