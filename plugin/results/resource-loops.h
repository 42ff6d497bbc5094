/* Resource loops at the user's lines, and in the user's names.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_RESOURCE_LOOPS_H
#define GX_RESULTS_RESOURCE_LOOPS_H

#include "core/resources.h"

/* A run of accesses that could share one loop over the lanes' resources.  No
   string is null.  */
struct gx_resource_loop_result
{
  struct gx_place place; /* Of its first access.  */
  gx_id accesses;
  const char *kind;     /* "load", "store", "atomic" or "call".  */
  const char *resource; /* As in "rows[k[i]]".  */
  const char *reason;   /* Why that varies, as in "depends on k[i] at ...".  */
  const char *end;      /* Why the run ends, as in "result-used".  */

  /* Whether it needs no loop of its own once independent loads are reordered.
   */
  bool saved_by_reordering;
  gx_id run; /* Its number among the runs that the core has marked.  */
};

/* Those of one function.  */
struct gx_resource_result
{
  GX_VEC (struct gx_resource_loop_result) loops; /* In source order.  */
  struct gx_resource_loops marked;
};

/* The results are kept in the arena of SOURCES.  */
struct gx_resource_result
gx_collect_resource_loops (struct gx_arena *arena, const struct gx_unit *unit,
                           const struct gx_function *fn,
                           const struct gx_model *model);

/* As in "a result is used".  */
const char *gx_run_end_words (enum gx_run_end end);

#endif
