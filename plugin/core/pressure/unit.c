/* Register pressure for a whole unit.

   1. Find each function's own: its live values, and their peaks.
   2. Propagate from callers to callees what is live across calls (external.c).
   3. Propagate from callees to callers the registers and the stack that a call
      needs (totals.c).

   The figures are for GIMPLE's SSA names.  The device's allocator is only
   modelled, by an estimate from them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/pressure/unit.h"

#include "core/queries.h"

/* Return, by value of FN, what it weighs for ALLOCATOR.  FN is function number
   F to ORACLE.  */

static const struct gx_load *
weigh_values (struct gx_arena *arena, const struct gx_allocator *allocator,
              const struct gx_function *fn, gx_id f,
              struct gx_lane_oracle oracle)
{
  struct gx_load *weights = GX_NEW (arena, struct gx_load, fn->values.count);
  for (gx_id i = 0; i < fn->values.count; i++)
    {
      const struct gx_value *value = &fn->values.at[i];
      bool varies = oracle.varies_p (oracle.data, f, value->insn);
      allocator->weigh (value, weights[i].of);
      weights[i].of[varies ? GX_VARYING_BYTES : GX_UNIFORM_BYTES]
          = value->bytes;
      if (varies || value->kind == GX_VALUE_FLOAT)
        weights[i].of[GX_PINNED] = weights[i].of[GX_MAIN_FILE];
    }
  return weights;
}

/* Find the peaks of FUNCTION in FILE.  Of equal ones the first counts.  What
   an entry point keeps across a direct call within the unit costs no more than
   it does elsewhere, so such a call is left out.  */

static void
find_peaks (struct gx_function_pressure *function, enum gx_measure file)
{
  const struct gx_liveness *liveness = &function->liveness;
  struct gx_demand *demand = &function->demand;
  bool entry_p = demand->kernel && !demand->openmp;
  function->peaks[file] = GX_NONE;
  for (gx_id statement = 0; statement < liveness->fn->statements.count;
       statement++)
    if (function->peaks[file] == GX_NONE
        || liveness->at[statement].of[file] > demand->own[file])
      {
        function->peaks[file] = statement;
        demand->own[file] = liveness->at[statement].of[file];
      }
  for (gx_id site = 0; site < liveness->fn->sites.count; site++)
    if (gx_site_load (function, site)->of[file] > demand->across[file]
        && !(entry_p && liveness->fn->sites.at[site].kind == GX_SITE_DIRECT))
      demand->across[file] = gx_site_load (function, site)->of[file];
}

/* Fill in the liveness and the demand of FUNCTION, from FN and the WEIGHTS of
   its values.  OPENMP says that the unit is OpenMP's.  */

static void
measure_function (struct gx_arena *arena,
                  struct gx_function_pressure *function,
                  const struct gx_function *fn, const struct gx_load *weights,
                  bool openmp)
{
  function->liveness = gx_find_liveness (arena, fn, weights);
  function->demand.kernel = fn->kind == GX_KERNEL;
  function->demand.openmp = openmp && !fn->flat;
  function->demand.calls = fn->sites.count > 0;
  find_peaks (function, GX_MAIN_FILE);
  find_peaks (function, GX_SIDE_FILE);
  for (gx_id statement = 0; statement < fn->statements.count; statement++)
    {
      struct gx_demand *demand = &function->demand;
      int64_t pinned = function->liveness.at[statement].of[GX_PINNED];
      if (pinned > demand->pinned)
        demand->pinned = pinned;
      if (pinned > demand->at_routine
          && fn->statements.at[statement].kind == GX_STATEMENT_ROUTINE)
        demand->at_routine = pinned;
    }
}

/* The oracle for one function, whose model is MODEL or null.  */

static bool
varies_in_model_p (const void *model, gx_id function, gx_id insn)
{
  (void) function;
  return !model
         || (gx_answered_p (model, insn)
             && gx_value_variation (model, insn).axes & GX_LANE);
}

struct gx_demand
gx_find_demand (const struct gx_allocator *allocator,
                const struct gx_function *fn, bool openmp,
                const struct gx_model *model)
{
  struct gx_arena arena = { 0 };
  struct gx_function_pressure function = { 0 };
  struct gx_lane_oracle oracle = { varies_in_model_p, model };
  measure_function (&arena, &function, fn,
                    weigh_values (&arena, allocator, fn, 0, oracle), openmp);
  gx_arena_release (&arena);
  return function.demand;
}

struct gx_pressure *
gx_analyse_pressure (const struct gx_unit *unit,
                     const struct gx_allocator *allocator, bool openmp,
                     struct gx_lane_oracle oracle)
{
  struct gx_arena arena = { 0 };
  struct gx_pressure *pressure = GX_NEW (&arena, struct gx_pressure, 1);
  *pressure = (struct gx_pressure){ arena, unit, allocator, openmp, NULL };
  pressure->functions = GX_NEW (&pressure->arena, struct gx_function_pressure,
                                unit->functions.count);
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (unit->functions.at[f]->blocks.count)
      measure_function (&pressure->arena, &pressure->functions[f],
                        unit->functions.at[f],
                        weigh_values (&pressure->arena, allocator,
                                      unit->functions.at[f], f, oracle),
                        openmp);

  struct gx_arena scratch = { 0 };
  struct gx_call_graph calls
      = gx_unit_call_graph (&scratch, unit, GX_ALL_CALLS);
  gx_find_external_pressure (pressure, &calls);
  gx_find_totals (pressure, &calls);
  gx_arena_release (&scratch);
  return pressure;
}

void
gx_pressure_release (struct gx_pressure *pressure)
{
  struct gx_arena arena = pressure->arena;
  gx_arena_release (&arena);
}
