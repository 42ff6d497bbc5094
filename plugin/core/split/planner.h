/* The state of the planner for kernels regions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPLIT_PLANNER_H
#define GX_CORE_SPLIT_PLANNER_H

#include "core/split.h"

/* What is known of a loop, wherever it is to run.  */
struct gx_loop_verdict
{
  const char *obstacle; /* Null if its iterations may run in parallel.  */
  struct gx_loop_shape shape;
  int contiguity;
  int levels; /* The most that a routine in it takes.  */

  /* As in gx_band.  The loop needs gangs if SHARES is set: it stores to a
     scalar that must not be a copy.  */
  struct gx_band band;
  bool shares;
};

struct gx_split_planner
{
  struct gx_arena *arena;
  struct gx_split *split;
  const struct gx_uses *uses;
  const struct gx_item *items;
  struct gx_split_statement *statements;
  struct gx_loop_verdict *verdicts; /* By statement.  */
  bool asynchronous;
};

/* A loop with fewer iterations leaves most of the lanes idle.  */
#define GX_SHORT_LOOP 16

static inline bool
gx_short_loop_p (const struct gx_loop_verdict *verdict)
{
  return verdict->shape.trips >= 0 && verdict->shape.trips < GX_SHORT_LOOP;
}

/* loops.c.  */

/* Fill in the verdict on the loop STATEMENT.  */
void gx_judge_split_loop (struct gx_split_planner *p, gx_id statement);

/* Whether the value that SYMBOL has after the items from FIRST up to END may
   be used.  */
bool gx_live_after_p (const struct gx_split_planner *p,
                      const struct gx_symbol *symbol, gx_id first, gx_id end);

/* bands.c.  */

/* Return the band that would start at the parallel loop STATEMENT, without its
   levels.  */
struct gx_band gx_collapse_loops (struct gx_split_planner *p, gx_id statement);

/* Give gangs to that band, and the lanes to it or to loops within it.  */
void gx_plan_gang_band (struct gx_split_planner *p, gx_id statement);

/* Give the lanes to the loops, among the statements from FIRST up to END, that
   gain by them and are more contiguous than FLOOR.  Return whether there is
   one.  */
bool gx_plan_vector_bands (struct gx_split_planner *p, gx_id first, gx_id end,
                           int floor);

#endif
