/* An iterative solver for gen/kill data-flow problems on sets of 64 bits.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DATAFLOW_H
#define GX_CORE_DATAFLOW_H

#include "core/flow.h"

/* A transfer function: OUT = (CLEARS ?  0 : IN) | ADDS.  */
struct gx_transfer
{
  uint64_t adds;
  bool clears;
};

enum gx_direction
{
  GX_FORWARD,
  GX_BACKWARD
};

/* Return, by instruction of FN, the union over all paths in DIRECTION of the
   set that reaches it.  STEPS has the transfer function of each instruction,
   and START is the set at the function's entry or exit.  */
uint64_t *gx_solve_dataflow (struct gx_arena *arena,
                             const struct gx_function *fn,
                             const struct gx_flow *flow,
                             enum gx_direction direction,
                             const struct gx_transfer *steps, uint64_t start);

#endif
