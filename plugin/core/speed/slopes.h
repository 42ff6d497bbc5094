/* Slopes: estimates of the stride between neighbouring lanes.

   The uniformity analysis gives a stride only where it holds for every warp.
   Advice needs the one that holds for most: an unsigned counter seldom wraps,
   and a warp of a collapsed loop seldom spans two rows.  A slope is such an
   estimate.  Nothing that changes code may rely on it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_SLOPES_H
#define GX_CORE_SPEED_SLOPES_H

#include "core/uniformity.h"

enum gx_slope_kind
{
  GX_SLOPE_UNSEEN,
  GX_SLOPE_CONSTANT, /* STEP.  */
  GX_SLOPE_SYMBOLIC, /* STEP times FACTOR; some multiple of FACTOR if STEP is
                        0; anything, if FACTOR is GX_NONE.  */
  GX_SLOPE_LOADED,   /* It follows the data that each lane loads at FACTOR.  */
  GX_SLOPE_UNKNOWN
};

struct gx_slope
{
  enum gx_slope_kind kind;
  gx_id factor; /* An instruction.  */
  int64_t step;
};

struct gx_slopes
{
  const struct gx_function *fn;
  const struct gx_model *model;
  const struct gx_slope *parameters; /* Or null.  */
  struct gx_slope *values;           /* By instruction.  */
};

struct gx_slopes gx_find_slopes (struct gx_arena *arena,
                                 const struct gx_function *fn,
                                 const struct gx_model *model,
                                 const struct gx_slope *parameters);

/* arguments.c.  By function; zeroed for those with no body.  */
struct gx_slopes *gx_find_unit_slopes (struct gx_arena *arena,
                                       const struct gx_unit *unit,
                                       const struct gx_uniformity *uniformity);

/* Of operand number OPERAND as INSN sees it.  */
struct gx_slope gx_use_slope (const struct gx_slopes *slopes, gx_id insn,
                              gx_id operand);

static inline bool
gx_flat_p (struct gx_slope slope)
{
  return slope.kind == GX_SLOPE_CONSTANT && slope.step == 0;
}

/* Whether BRANCH is a divergent loop exit in most warps.  */
bool gx_uneven_exit_p (const struct gx_slopes *slopes, gx_id branch);

/* indices.c.  The index along which the address of ACCESS moves least, if
   that is by at most MOST_BYTES: the counter of a loop around it, which is a
   PHI, or an outer index of a collapsed loop.  Else GX_NONE.  */
gx_id gx_contiguous_index (const struct gx_function *fn,
                           const struct gx_flow *flow, gx_id access,
                           int64_t most_bytes);

/* An address as the sum of a constant and the rest.  VARIABLE is a hash, which
   is the same for equal sums of the same values.  */
struct gx_split_address
{
  uint64_t variable, constant;
};

struct gx_split_address gx_split_address (const struct gx_function *fn,
                                          const struct gx_flow *flow,
                                          gx_id access);

/* VALUE without the copies and changes of width around it.  */
gx_id gx_strip_conversions (const struct gx_function *fn, gx_id value);

static inline bool
gx_conversion_p (const struct gx_insn *insn)
{
  return insn->op == GX_OP_COPY || insn->op == GX_OP_SIGN_EXTEND
         || insn->op == GX_OP_ZERO_EXTEND || insn->op == GX_OP_TRUNCATE
         || insn->op == GX_OP_UNWRAPPED;
}

/* The value that PHI gets from inside its cycle if INSIDE, else from outside.
   GX_NONE unless there is just one.  */
gx_id gx_value_brought (const struct gx_function *fn,
                        const struct gx_flow *flow, gx_id phi, bool inside);

/* The constant by which the header PHI grows on each trip, or 0.  */
int64_t gx_counter_step (const struct gx_function *fn,
                         const struct gx_flow *flow, gx_id phi);

#endif
