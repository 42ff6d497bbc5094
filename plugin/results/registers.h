/* Register pressure at the user's lines, and in the user's names.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_REGISTERS_H
#define GX_RESULTS_REGISTERS_H

#include "target/target.h"

/* Lists are cut to this many: a chain for each of N functions in a row would
   otherwise take N * N lines.  */
#define GX_LONGEST_LIST 8

/* All the live values of one variable, or if NAME is null, all the nameless
   ones that LINE computes.  */
struct gx_live_variable
{
  const char *name;
  int line;
  struct gx_load load;
};

struct gx_call_result
{
  const struct gx_function *caller;
  const char *callee; /* Null for an indirect call.  */
  struct gx_place place;
  struct gx_load across;
  bool unknown; /* The callee has no body here.  */
};

struct gx_register_result
{
  const struct gx_function_pressure *figures;
  struct gx_place peak;
  struct gx_load at_peak;
  GX_VEC (struct gx_live_variable) live; /* At the peak, largest first.  */
  GX_VEC (struct gx_call_result) calls;

  /* The nearest calls of the chain that gives the external pressure, and of
     the one down to the function that needs the most registers; outermost
     first. */
  GX_VEC (struct gx_call_result) from_callers, to_heaviest;

  GX_VEC (struct gx_variable) frame, shared; /* Largest first.  */
  int64_t shared_bytes;
  struct gx_occupancy occupancy; /* Of a kernel.  */
};

/* What all functions of a link have in common.  */
struct gx_device
{
  const struct gx_target *target;
  const struct gx_architecture *architecture;
  enum gx_language language;
};

struct gx_register_result
gx_collect_registers (struct gx_arena *arena, const struct gx_device *device,
                      const struct gx_pressure *pressure, gx_id function);

/* As in "registers" or "shared memory"; null for GX_LIMIT_NONE.  */
const char *gx_limit_name (const struct gx_device *device,
                           enum gx_limit limit);

#endif
