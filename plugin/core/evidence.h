/* Evidence that threads differ, for the checks that warn of wrong code.

   "Varies" means only that the uniformity analysis could not prove a value
   uniform, which is too weak for a warning.  These queries err in the other
   direction: they ask for a positive reason to expect different values.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_EVIDENCE_H
#define GX_CORE_EVIDENCE_H

#include "core/uniformity.h"

struct gx_evidence
{
  const struct gx_function *fn;
  const struct gx_model *model; /* Or null, to judge by the IR alone.  */
  struct gx_flow flow;
  struct gx_post_dominators post;
  gx_axes *derived; /* By instruction; see gx_evident_axes.  */
};

struct gx_evidence gx_gather_evidence (struct gx_arena *arena,
                                       const struct gx_function *fn,
                                       const struct gx_model *model);

/* The axes on which operand number OPERAND of ID is computed from the thread's
   own index in this function, and is not known to be uniform.  */
gx_axes gx_evident_axes (const struct gx_evidence *evidence, gx_id id,
                         gx_id operand);

/* Return, by instruction, the fork on AXIS whose region holds it, or
   GX_NONE.  */
gx_id *gx_open_forks (struct gx_arena *arena,
                      const struct gx_evidence *evidence, enum gx_axis axis);

/* Return, by block, whether it is control dependent on a branch that diverges
   on AXIS, apart from those that distribute iterations.  EVIDENCE must have a
   model.  */
bool *gx_guarded_blocks (struct gx_arena *arena,
                         const struct gx_evidence *evidence,
                         enum gx_axis axis);

/* Whether ID is a store of a thread-dependent value to a uniform address,
   which all threads of AXIS run.  GUARDED is from gx_guarded_blocks.  */
bool gx_same_place_race_p (const struct gx_evidence *evidence,
                           const bool *guarded, gx_id id, enum gx_axis axis);

/* Whether FN has an instruction OP whose IMM is AXIS.  */
bool gx_has_marker_p (const struct gx_function *fn, enum gx_op op,
                      enum gx_axis axis);

#endif
