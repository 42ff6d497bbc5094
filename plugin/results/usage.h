/* How many lanes and workers each kernel and parallel body uses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_USAGE_H
#define GX_RESULTS_USAGE_H

#include "core/ir.h"

/* A device is taken to need this many gangs or teams, at least.  */
enum
{
  GX_MANY_GANGS = 32
};

struct gx_usage
{
  gx_id_vec reached; /* Itself, and all the functions that it may call.  */
  gx_axes shared;    /* The axes on which any of them is partitioned.  */
  int lanes;         /* Of each worker, that have iterations.  */
  int offered_lanes; /* Those that its loops are partitioned across.  */
  int gangs;    /* Of a kernel that is not flat; 0 if chosen at run time.  */
  int workers;  /* Of each gang; 0 if chosen at run time.  */
  bool loops;   /* It has a loop that could be partitioned.  */
  int64_t work; /* The statements that it runs; see core/speed/work.h. */

  /* The directives whose trips limit the lanes and the gangs, or null.  */
  const struct gx_source_fact *short_loop, *short_gang_loop;
  struct gx_intent intent; /* Its own, with the simd loops of all.  */
};

struct gx_results;

/* Fill in the usage of each kernel and parallel body, and each function's
   kernel.  */
void gx_collect_usage (struct gx_results *results);

#endif
