/* Registers and memory in words.  The strings are made in ARENA.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_PRESSURE_WORDS_H
#define GX_RESULTS_PRESSURE_WORDS_H

#include "results/results.h"

/* The function with the highest peak of those that KERNEL runs.  */
const struct gx_function_result *
gx_heaviest_function (const struct gx_results *results,
                      const struct gx_function_result *kernel);

int gx_occupancy_percent (const struct gx_results *results,
                          const struct gx_function_result *kernel);

/* As in "an estimated 24 registers; occupancy on sm_80 50%".  */
const char *gx_estimate_words (struct gx_arena *arena,
                               const struct gx_results *results,
                               const struct gx_function_result *kernel);

/* What sets that count, or null if the kernel's own body does.  */
const char *gx_register_source_words (struct gx_arena *arena,
                                      const struct gx_results *results,
                                      const struct gx_function_result *kernel);

/* As in "peak of live registers: 15 (9 in x, 6 more)".  */
const char *gx_peak_words (struct gx_arena *arena,
                           const struct gx_results *results,
                           const struct gx_function_result *function);

/* What the callers keep live, the stack, and the shared memory.  Each is null
   if there is none.  */
const char *gx_external_words (struct gx_arena *arena,
                               const struct gx_function_result *function);
const char *gx_stack_words (struct gx_arena *arena,
                            const struct gx_function_result *function);
const char *gx_shared_words (struct gx_arena *arena,
                             const struct gx_function_result *function);

#endif
