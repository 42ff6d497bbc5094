/* What the parts of fence placement share.

     order.c   fences before joins and barriers
     exit.c    the fence before a kernel ends
     plan.c    the entry point, and the fate of each write

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_FENCES_PLANNER_H
#define GX_CORE_FENCES_PLANNER_H

#include "core/dataflow.h"
#include "core/fences.h"

struct gx_planner
{
  struct gx_arena *kept; /* The plan's.  */
  struct gx_arena scratch;
  struct gx_function *fn;
  struct gx_fence_plan *plan;
  struct gx_flow flow;
  struct gx_post_dominators post;
  struct gx_provenance provenance;
};

/* What the instruction ID means to a policy.  */
struct gx_event
{
  gx_memory writes; /* What it leaves to be ordered.  */
  gx_fate ends;     /* If not 0, what it does with earlier writes.  */
};

struct gx_event gx_order_event (const struct gx_planner *planner, gx_id id);
struct gx_event gx_exit_event (const struct gx_planner *planner, gx_id id);

void gx_place_order_fences (struct gx_planner *planner);
void gx_place_exit_fence (struct gx_planner *planner);

/* Return, by instruction, the writes that POLICY has not ordered before it.
   AT_ENTRY are the callers'.  */
const gx_memory *gx_pending_writes (struct gx_planner *planner,
                                    enum gx_policy policy, gx_memory at_entry);

/* Add FENCE to the plan and to its block, after the instruction AFTER, or
   first if that is GX_NONE.  Its place is that of the note WHERE.  */
void gx_add_fence (struct gx_planner *planner, struct gx_fence fence,
                   gx_id after, gx_id where);

#endif
