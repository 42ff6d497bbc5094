/* The one model of the results, from which every output is written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_RESULTS_H
#define GX_RESULTS_RESULTS_H

#include "core/options.h"
#include "core/speed/slopes.h"
#include "core/speed/spaces.h"
#include "core/speed/work.h"
#include "core/transfers.h"
#include "results/excerpt.h"
#include "results/findings.h"
#include "results/places.h"
#include "results/registers.h"
#include "results/resource-loops.h"
#include "results/usage.h"

/* An annotation, with all the copies that the optimisers made of it.  */
struct gx_probe_result
{
  struct gx_place place;
  enum gx_probe kind;
  struct gx_variation variation;
  gx_axes control;
  const char *reason; /* Null if it is uniform.  */
  const char *message;
  bool superseded; /* In a function that never runs, but inlined into one that
                      does. */
};

struct gx_branch_result
{
  struct gx_place place;
  gx_id insn;
  enum gx_origin origin;
  gx_axes axes, control;
  const char *reason;
};

struct gx_access_result
{
  struct gx_place place;
  gx_id insn;
  const char *kind;
  int64_t bytes; /* Or 0 if unknown.  */
  struct gx_variation address;
  struct gx_slope slope; /* Of the address.  */
  gx_memory space;       /* See core/speed/spaces.h.  */

  /* For a full warp, in global and in shared memory.  Zero in the other, or if
     the slope is not constant.  */
  int sectors, bank_passes;
  gx_axes control;
};

/* The records are in source order.  */
struct gx_function_result
{
  const struct gx_function *fn;
  gx_id id; /* In the unit.  */
  const struct gx_model *model;
  bool selected; /* By the option "only".  */
  bool replaced; /* A flat version runs in its place, so it is not selected. */
  gx_axes axes;  /* All on which it runs anywhere.  */
  GX_VEC (struct gx_probe_result) probes;
  GX_VEC (struct gx_branch_result) branches;
  GX_VEC (struct gx_access_result) accesses;
  struct gx_register_result registers;
  struct gx_slopes slopes;
  const struct gx_function_work *work;
  struct gx_usage usage; /* Of a kernel or a parallel body.  */

  /* The kernel that runs it, or an instance of that.  Null for several.  */
  const struct gx_function_result *kernel;
  struct gx_resource_result resources;
  struct gx_source_loops *loops; /* See checks/advice.c; null until needed.  */
};

/* An access whose lanes run along a row of ARRAY.  */
struct gx_sweep
{
  const char *array;
  const struct gx_function *fn;
  const struct gx_access_result *access;
};

struct gx_triage;

struct gx_results
{
  struct gx_arena arena;
  const struct gx_unit *unit;
  const struct gx_options *options;
  struct gx_triage *triage;
  const char *program; /* The base name of the link's output.  */
  struct gx_sources sources;
  struct gx_device device;
  struct gx_uniformity *uniformity;
  struct gx_pressure *pressure;
  struct gx_spaces spaces;
  struct gx_stacks *stacks;                   /* Null until it is needed.  */
  const struct gx_frame_chains *frame_chains; /* Likewise.  */
  GX_VEC (struct gx_sweep) sweeps;            /* Likewise; by their arrays.  */
  GX_VEC (struct gx_function_result) functions; /* In source order.  */
  struct gx_function_result **by_id;  /* Null for those with no body.  */
  GX_VEC (struct gx_record) findings; /* By rank.  */
  GX_VEC (struct gx_record) remarks;  /* In source order.  */
  GX_VEC (struct gx_data_transfer) transfers; /* Likewise.  */
};

/* Run the analyses and the set CHECKS on UNIT, and add the passes' RECORDS.
   The results refer to these, to OPTIONS and to TRIAGE.  Unless WHOLE, they
   hold only what the checks for wrong code need.  */
struct gx_results *gx_collect_results (const struct gx_unit *unit,
                                       const struct gx_records *records,
                                       struct gx_device device,
                                       const struct gx_options *options,
                                       struct gx_triage *triage,
                                       unsigned checks, bool whole);
void gx_results_release (struct gx_results *results);

/* Return the top of the sources of RESULTS; see gx_source_root.  */
const char *gx_top_of_sources (struct gx_arena *arena,
                               const struct gx_results *results);

/* Whether "only" keeps FUNCTION, or the one kernel that runs it.  */
static inline bool
gx_wanted_p (const struct gx_function_result *function)
{
  return function->selected
         || (function->kernel && function->kernel->selected);
}

/* How often INSN runs in one run of a kernel; see core/speed/work.h.  */
static inline int64_t
gx_insn_runs (const struct gx_function_result *function, gx_id insn)
{
  return gx_block_runs (function->work, gx_model_flow (function->model),
                        function->fn->insns.at[insn].block);
}

static inline const struct gx_summaries *
gx_summaries_of (struct gx_results *results)
{
  gx_update_summaries (&results->spaces.summaries, results->unit);
  return &results->spaces.summaries;
}

#endif
