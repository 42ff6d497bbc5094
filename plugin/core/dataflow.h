/* Data flow in which an instruction adds bits to a set, or clears it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DATAFLOW_H
#define GX_CORE_DATAFLOW_H

#include "core/flow.h"

/* The set is cleared first.  */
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

/* Return, by instruction, the union over all paths of what arrives there:
   before it in the function's order, or after it if the direction is backward.
   STEPS has an entry for each instruction, and START enters at the function's
   entry or exit.  */
uint64_t *gx_solve_dataflow (struct gx_arena *arena,
                             const struct gx_function *fn,
                             const struct gx_flow *flow,
                             enum gx_direction direction,
                             const struct gx_transfer *steps, uint64_t start);

#endif
