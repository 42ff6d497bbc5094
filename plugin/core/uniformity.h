/* Uniformity (divergence) analysis: on which axes each value, use and branch
   of a unit may vary, and with what stride between lanes.

   "Uniform" is proved.  "Varies" means that the analysis could not prove the
   value uniform.  doc/uniformity.md defines the answers, and
   uniformity/model.h describes the method.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_H
#define GX_CORE_UNIFORMITY_H

#include "core/flow.h"

/* How a value differs between neighbouring lanes.  */
enum gx_stride
{
  GX_STRIDE_CONSTANT, /* By a known number, which is 0 if it is uniform.  */
  GX_STRIDE_SYMBOLIC, /* By an unknown number, the same for all lanes.  */
  GX_STRIDE_UNKNOWN
};

struct gx_variation
{
  gx_axes axes;
  enum gx_stride stride;
  int64_t step; /* If the stride is constant.  */
};

/* The rules that make the analysis sound.  Tests switch each off, to show that
   they would notice a fault in it.  */
enum gx_rule
{
  GX_RULE_JOIN,
  GX_RULE_LATCH_JOIN,
  GX_RULE_EXIT_JOIN,
  GX_RULE_DIRECT_EXIT,
  GX_RULE_LATER_EXIT,
  GX_RULE_OUTER_EXIT,
  GX_RULE_USE_AFTER_EXIT,
  GX_RULE_USE_ON_EXIT,
  GX_RULE_USE_AFTER_INNER_EXIT,
  GX_RULE_CYCLE_ENTRY,
  GX_RULE_CYCLE_JOIN,
  GX_RULE_USE_IN_CYCLE,
  GX_RULE_WRAP,
  GX_RULE_OWN_MEMORY,
  GX_RULE_ESCAPE,
  GX_RULE_ARGUMENTS,
  GX_RULE_RESULT,
  GX_RULE_LOOP_CONTROL,
  GX_RULE_TWO_CONSTANTS,
  GX_RULE_ALIGNMENT,
  GX_RULE_LEAF,
  GX_RULE_FIELD,
  GX_N_RULES
};

/* Zero gives the defaults.  */
struct gx_uniformity_settings
{
  uint32_t rules_off; /* A bit for each gx_rule.  */
  int64_t work_limit; /* Steps per function; see gx_coarse_p. */
};

/* The answers for a unit, and for one of its functions.  */
struct gx_uniformity;
struct gx_model;

struct gx_uniformity *
gx_analyse_uniformity (const struct gx_unit *unit,
                       struct gx_uniformity_settings settings);
void gx_uniformity_release (struct gx_uniformity *uniformity);

/* Null if FUNCTION has no body.  */
const struct gx_model *gx_model_of (const struct gx_uniformity *uniformity,
                                    gx_id function);

/* Blocks that this leaves unreachable have no answers.  */
const struct gx_flow *gx_model_flow (const struct gx_model *model);

/* Whether a kernel can reach the function.  */
bool gx_called_p (const struct gx_model *model);

/* Whether the work limit cost the function some precision.  */
bool gx_coarse_p (const struct gx_model *model);

/* Whether INSN is in a reachable block.  */
bool gx_answered_p (const struct gx_model *model, gx_id insn);

/* The axes on which several threads can be running INSN.  */
gx_axes gx_active_axes (const struct gx_model *model, gx_id insn);

/* The value that INSN defines, and operand number OPERAND as ID sees it.
   Strides hold without wrapping if the value is read as signed, or as unsigned
   for a probe of an unsigned value; at 64 bits they hold modulo 2^64.  */
struct gx_variation gx_value_variation (const struct gx_model *model,
                                        gx_id insn);
struct gx_variation gx_use_variation (const struct gx_model *model, gx_id id,
                                      gx_id operand);

/* The axes on which that use varies only by temporal divergence: threads left
   a loop in different iterations.  */
gx_axes gx_use_exit_axes (const struct gx_model *model, gx_id id,
                          gx_id operand);

/* The axes on which EDGE is a divergent loop exit.  */
gx_axes gx_exit_axes (const struct gx_model *model, gx_id edge);

/* The axes on which BLOCK is under divergent control.  */
gx_axes gx_control_axes (const struct gx_model *model, gx_id block);

/* The axes on which threads may be split between blocks A and B, which hold
   two copies of one statement.  */
gx_axes gx_split_axes (const struct gx_model *model, gx_id a, gx_id b);

/* Return, by PHI, a lane-divergent branch on which it is sync dependent, or
   GX_NONE.  */
const gx_id *gx_deciding_branches (struct gx_arena *arena,
                                   const struct gx_model *model);

/* One link of the chain from a varying value back to where that began.  */
enum gx_step_kind
{
  GX_STEP_VALUE, /* It depends on this value.  */
  GX_STEP_JOIN,  /* This branch chose it.  */
  GX_STEP_EXIT,  /* This branch let threads leave a loop at different times. */
  GX_STEP_ARGUMENT, /* This call passed it.  */

  /* The ends of a chain.  */
  GX_STEP_SOURCE,  /* This varies by its nature.  */
  GX_STEP_OWN,     /* This reads or names storage that each thread has.  */
  GX_STEP_LOCK,    /* Memory may differ after this synchronisation.  */
  GX_STEP_CALLERS, /* The function's callers are unknown.  */
  GX_STEP_GAP      /* Not an end: links were left out here.  */
};

struct gx_step
{
  enum gx_step_kind kind;
  gx_id function;
  gx_id note; /* Or GX_NONE.  */
};

#define GX_MAX_STEPS 8

struct gx_reason
{
  enum gx_axis axis; /* The innermost on which the use varies.  */
  int count;         /* Zero if it is uniform.  */
  struct gx_step steps[GX_MAX_STEPS];
};

struct gx_reason gx_explain_use (const struct gx_model *model, gx_id insn,
                                 gx_id operand);

#endif
