/* Random functions on vectors, and their results with and without the plans
   that decompose them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_WEBS_H
#define GX_TESTSUITE_WEBS_H

#include "core/decompose.h"

/* Every function has these blocks.  The loop is its own successor.  */
enum
{
  BEFORE_LOOP,
  LOOP,
  AFTER_LOOP,
  N_BLOCKS
};

enum
{
  MOST_VECTOR_BITS = 1024
};

/* Fill in FN, which is zeroed.  */
void make_vector_function (struct gx_vector_function *fn, uint64_t seed);

/* A hash of what FN stores and keeps, when it follows those of the N_PLANS
   PLANS that are no refusals.  */
uint64_t run_vector_function (const struct gx_vector_function *fn,
                              const struct gx_web_plan *plans, gx_id n_plans);

#endif
