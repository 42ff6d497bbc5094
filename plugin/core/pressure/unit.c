/* Register pressure for a whole unit: each function's own, and then the call
   graph from the top down and from the bottom up.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/pressure/calls.h"

static const struct gx_load *
weigh_values (struct gx_pressure *pressure, gx_id f,
              struct gx_lane_oracle oracle)
{
  const struct gx_function *fn = pressure->unit->functions.at[f];
  struct gx_load *weights
      = GX_NEW (&pressure->arena, struct gx_load, fn->values.count);
  for (gx_id i = 0; i < fn->values.count; i++)
    {
      const struct gx_value *value = &fn->values.at[i];
      bool varies = oracle.varies_p (oracle.data, f, value->insn);
      pressure->allocator->weigh (value, weights[i].of);
      weights[i].of[varies ? GX_VARYING_BYTES : GX_UNIFORM_BYTES]
          = value->bytes;
      if (varies || value->kind == GX_VALUE_FLOAT)
        weights[i].of[GX_PINNED] = weights[i].of[GX_MAIN_FILE];
    }
  return weights;
}

/* Of equal peaks the first counts.  */

static void
find_peaks (struct gx_function_pressure *function, enum gx_measure file)
{
  const struct gx_liveness *liveness = &function->liveness;
  struct gx_demand *demand = &function->demand;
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
    if (gx_site_load (function, site)->of[file] > demand->across[file])
      demand->across[file] = gx_site_load (function, site)->of[file];
}

static void
measure_function (struct gx_pressure *pressure, gx_id f,
                  struct gx_lane_oracle oracle)
{
  const struct gx_function *fn = pressure->unit->functions.at[f];
  struct gx_function_pressure *function = &pressure->functions[f];
  function->liveness = gx_find_liveness (&pressure->arena, fn,
                                         weigh_values (pressure, f, oracle));
  function->demand.kernel = fn->kind == GX_KERNEL;
  function->demand.openmp = pressure->openmp;
  function->demand.calls = fn->sites.count > 0;
  find_peaks (function, GX_MAIN_FILE);
  find_peaks (function, GX_SIDE_FILE);
  for (gx_id statement = 0; statement < fn->statements.count; statement++)
    if (function->liveness.at[statement].of[GX_PINNED]
        > function->demand.pinned)
      function->demand.pinned = function->liveness.at[statement].of[GX_PINNED];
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
      measure_function (pressure, f, oracle);

  struct gx_call_graph calls;
  gx_make_call_graph (&calls, pressure);
  gx_find_external_pressure (&calls);
  gx_find_totals (&calls);
  gx_arena_release (&calls.arena);
  return pressure;
}

void
gx_pressure_release (struct gx_pressure *pressure)
{
  struct gx_arena arena = pressure->arena;
  gx_arena_release (&arena);
}
