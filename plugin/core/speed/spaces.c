/* Find which memory each access is in, for the checks on speed.

   Provenance stops at a function's parameters.  Here what each direct call or
   spawn passes is propagated to its callee, up to a fixed point.  A function
   with unknown callers is taken to get global memory, so this is an estimate.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/spaces.h"

#include "core/calls.h"

struct solver
{
  struct gx_spaces *spaces;
  const struct gx_unit *unit;
  const struct gx_uniformity *uniformity;
};

gx_memory
gx_space_of (const struct gx_spaces *spaces, gx_id function, gx_id value)
{
  const struct gx_function_spaces *own = &spaces->functions[function];
  gx_memory memory = gx_points_into (&own->provenance, value);
  gx_memory space = memory
                    & (GX_MEMORY_GLOBAL | GX_MEMORY_PRIVATE | GX_MEMORY_BUFFER
                       | GX_MEMORY_FOREIGN);
  space |= memory & GX_MEMORY_VARIABLES ? GX_MEMORY_FOREIGN : 0;
  space |= memory & GX_MEMORY_ESCAPED ? GX_MEMORY_GLOBAL : 0;
  for (int i = 0; i < GX_MEMORY_N_PARAMETERS; i++)
    if (memory >> (GX_MEMORY_FIRST_PARAMETER + i) & 1)
      space |= own->parameters[i];
  return space;
}

/* Pass the arguments of each call in CALLER on to its callee in
   SOLVER.  Return whether a parameter gained a space.  */

static bool
pass_arguments (void *solver, gx_id caller)
{
  struct solver *s = solver;
  const struct gx_model *model = gx_model_of (s->uniformity, caller);
  const struct gx_function *fn = s->unit->functions.at[caller];
  gx_memory gained = 0;
  for (gx_id id = 0; model && gx_called_p (model) && id < fn->insns.count;
       id++)
    {
      const struct gx_insn *call = &fn->insns.at[id];
      if (call->op != GX_OP_CALL && call->op != GX_OP_SPAWN)
        continue;
      for (gx_id k = 0; k < call->n_operands; k++)
        {
          gx_id last = GX_MEMORY_N_PARAMETERS - 1;
          gx_memory *known = &s->spaces->functions[call->imm]
                                  .parameters[k < last ? k : last];
          gx_memory passed
              = gx_space_of (s->spaces, caller, call->operands[k]);
          gained |= passed & ~*known;
          *known |= passed;
        }
    }
  return gained;
}

static void
start_function (struct gx_spaces *spaces, const struct gx_function *fn,
                struct gx_function_spaces *own)
{
  own->provenance
      = gx_find_provenance (&spaces->summaries.arena, fn, &spaces->summaries);
  if (fn->kind == GX_KERNEL || fn->unknown_callers)
    for (int i = 0; i < GX_MEMORY_N_PARAMETERS; i++)
      own->parameters[i] = GX_MEMORY_GLOBAL;
}

void
gx_find_spaces (struct gx_spaces *spaces, const struct gx_unit *unit,
                const struct gx_uniformity *uniformity)
{
  struct gx_arena *arena = &spaces->summaries.arena;
  gx_update_summaries (&spaces->summaries, unit);
  spaces->functions
      = GX_NEW (arena, struct gx_function_spaces, unit->functions.count);
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (gx_model_of (uniformity, f))
      start_function (spaces, unit->functions.at[f], &spaces->functions[f]);
  struct gx_call_graph calls
      = gx_unit_call_graph (arena, unit, GX_DIRECT_CALLS | 1 << GX_SITE_SPAWN);
  gx_propagate_over_calls (&calls, GX_TO_CALLEES, pass_arguments,
                           &(struct solver){ spaces, unit, uniformity });
}
