/* Which memory each access is in, with the callers taken into account.

   Provenance stops at a function's parameters.  What each call passes is
   carried down to the callee until nothing changes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/spaces.h"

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

static void
pass_arguments (struct gx_spaces *spaces, struct gx_queue *queue, gx_id caller,
                const struct gx_insn *call)
{
  gx_memory *parameters = spaces->functions[call->imm].parameters;
  for (gx_id k = 0; k < call->n_operands; k++)
    {
      gx_memory *known = &parameters[k < GX_MEMORY_N_PARAMETERS
                                         ? k
                                         : GX_MEMORY_N_PARAMETERS - 1];
      gx_memory passed = gx_space_of (spaces, caller, call->operands[k]);
      if (passed & ~*known)
        gx_enqueue (queue, (gx_id) call->imm);
      *known |= passed;
    }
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
  struct gx_queue queue = gx_make_queue (arena, unit->functions.count);
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (gx_model_of (uniformity, f))
      {
        start_function (spaces, unit->functions.at[f], &spaces->functions[f]);
        gx_enqueue (&queue, f);
      }
  while (queue.count)
    {
      gx_id f = gx_dequeue (&queue);
      const struct gx_function *fn = unit->functions.at[f];
      const struct gx_model *model = gx_model_of (uniformity, f);
      for (gx_id id = 0; model && gx_called_p (model) && id < fn->insns.count;
           id++)
        if (fn->insns.at[id].op == GX_OP_CALL
            || fn->insns.at[id].op == GX_OP_SPAWN)
          pass_arguments (spaces, &queue, f, &fn->insns.at[id]);
    }
}
