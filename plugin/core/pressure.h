/* Register pressure, within each function and through the call graph.

   1. pressure/liveness.c finds the pressure at each statement.
   2. pressure/external.c adds, top-down, what the callers keep live.
   3. pressure/totals.c estimates, bottom-up, the registers, stack and shared
      memory of each function with its callees.

   Liveness is exact for the GIMPLE, but register counts are estimates: no
   allocation is done.  doc/pressure.md defines the figures.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PRESSURE_H
#define GX_CORE_PRESSURE_H

#include "core/graph.h"
#include "core/ir.h"

/* Each device has two register files.  The main one holds what lanes compute,
   and limits occupancy; the other is nvptx's predicates, or amdgcn's SGPRs. */
enum gx_measure
{
  GX_MAIN_FILE,
  GX_SIDE_FILE,
  GX_UNIFORM_BYTES, /* Needed once for a whole warp.  */
  GX_VARYING_BYTES, /* Needed once for each lane.  */
  GX_PINNED, /* The part of the main file that varies or is floating-point.  */
  GX_N_MEASURES
};

#define GX_N_FILES 2

/* The register pressure of a value or of a set of values, in each measure.  */
struct gx_load
{
  int64_t of[GX_N_MEASURES];
};

static inline void
gx_add_load (struct gx_load *load, const struct gx_load *more, int64_t times)
{
  for (int m = 0; m < GX_N_MEASURES; m++)
    load->of[m] += more->of[m] * times;
}

/* liveness.c.  */
struct gx_liveness
{
  const struct gx_function *fn;
  const struct gx_load *weights; /* By value.  */
  struct gx_graph graph;
  const gx_id *rank;              /* By block, in reverse postorder.  */
  struct gx_groups statements;    /* By block.  */
  struct gx_groups defined, used; /* Values and uses, by statement.  */

  /* By statement.  ACROSS is what is live after it, but for its own results.
     AT is the greater of what is live before it, and of what is live after it
     together with its results, measure by measure.  */
  struct gx_load *across, *at;
};

struct gx_liveness gx_find_liveness (struct gx_arena *arena,
                                     const struct gx_function *fn,
                                     const struct gx_load *weights);

/* The values that are live into and out of each block, in no special order.
   A PHI's result is not live into its block.  */
struct gx_live_sets
{
  gx_id_vec *in, *out;
};

/* Return the live sets of the block ONLY, or of all blocks if that is GX_NONE,
   which can take quadratic space.  */
struct gx_live_sets gx_live_sets (struct gx_arena *arena,
                                  const struct gx_liveness *liveness,
                                  gx_id only);

/* The values that make up the main file's pressure at STATEMENT.  */
gx_id_vec gx_live_at (struct gx_arena *arena,
                      const struct gx_liveness *liveness, gx_id statement);

/* What a function asks of the allocator, leaving its callees aside.  */
struct gx_demand
{
  bool kernel, openmp, calls;
  int64_t own[GX_N_FILES];
  int64_t across[GX_N_FILES]; /* The most that is live across a call.  */
  int64_t pinned;             /* The peak of GX_PINNED.  */
  int64_t at_routine;         /* Its peak at a GX_STATEMENT_ROUTINE, or 0.  */
};

/* A device's allocator, as far as the analysis models it.  */
struct gx_allocator
{
  const char *file_names[GX_N_FILES];
  int lanes;

  /* The registers that VALUE takes in each file.  */
  void (*weigh) (const struct gx_value *value, int64_t *files);

  /* The registers that it will use, if it has no limit.  */
  void (*estimate) (const struct gx_demand *demand, int64_t *files);

  /* By how many percent the real count may be below that estimate.  */
  int margin;

  /* The main-file registers that a function with no body is taken to need.  */
  int64_t library_registers;

  int64_t kernel_limit[GX_N_FILES], callee_limit[GX_N_FILES];

  /* If not zero: the registers of a block, where a launch fails for want of
     them.  */
  int64_t block_registers;

  /* If not zero: what OpenMP's run-time library needs.  It reaches every
     region through a pointer, so each kernel also gets what any other needs.
   */
  int64_t openmp_floor;
};

/* A call site, named by its function and its place among that one's sites.  */
struct gx_link
{
  gx_id function, site;
};

struct gx_function_pressure
{
  struct gx_liveness liveness;
  struct gx_demand demand;
  gx_id peaks[GX_N_FILES]; /* Statements, or GX_NONE if there is none.  */

  /* Top-down: what the callers keep live, and the last call of the chain that
     gives the main file's figure.  */
  int64_t external[GX_N_FILES];
  struct gx_link caller;
  gx_id chain_length;

  /* Bottom-up.  HEAVIEST is the call through which the main file's figure
     comes, with no function if that is this one's own.  */
  int64_t registers[GX_N_FILES];
  struct gx_link heaviest;
  gx_id heaviest_callee; /* Or GX_NONE for a library function.  */
  gx_id raised_by; /* Another kernel whose need this one gets, or GX_NONE.  */
  bool raised_by_library;
  int64_t limit; /* What it may have of the main file.  */
  bool spills;   /* It wants more than it may have.  */
  int64_t stack_bytes, shared_bytes;

  bool recursive;
  bool callers_unknown; /* EXTERNAL is a lower bound.  */
  bool callees_unknown; /* So are REGISTERS and STACK_BYTES.  */
};

struct gx_pressure
{
  struct gx_arena arena;
  const struct gx_unit *unit;
  const struct gx_allocator *allocator;
  bool openmp;
  struct gx_function_pressure *functions; /* Zeroed for those with no body.  */
};

/* VARIES_P says whether instruction INSN of function FUNCTION varies by lane.
 */
struct gx_lane_oracle
{
  bool (*varies_p) (const void *data, gx_id function, gx_id insn);
  const void *data;
};

struct gx_pressure *gx_analyse_pressure (const struct gx_unit *unit,
                                         const struct gx_allocator *allocator,
                                         bool openmp,
                                         struct gx_lane_oracle oracle);
void gx_pressure_release (struct gx_pressure *pressure);

/* What is live across call site SITE of FUNCTION.  */
static inline const struct gx_load *
gx_site_load (const struct gx_function_pressure *function, gx_id site)
{
  const struct gx_liveness *liveness = &function->liveness;
  return &liveness->across[liveness->fn->sites.at[site].statement];
}

#endif
