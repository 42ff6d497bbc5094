/* The check shared-race: lanes or workers store different values to one
   address in the memory that their gang shares.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/evidence.h"
#include "core/provenance.h"
#include "report/checks/wrong-code.h"
#include "report/words.h"

bool
gx_shared_race_possible_p (const struct gx_function *fn,
                           const struct gx_device *device)
{
  for (gx_id i = 0; i < fn->objects.count; i++)
    if (fn->objects.at[i].space == GX_SPACE_SHARED)
      return device->language == GX_OPENACC;
  return false;
}

static void
report (struct gx_results *results, const struct gx_function *fn, gx_id store,
        const char *name, enum gx_axis axis)
{
  name = name ? name : "a gang-private variable";
  gx_add_finding (
      results,
      (struct gx_finding){
          .check = GX_CHECK_SHARED_RACE,
          .place = gx_note_of (fn, store)->place,
          .fn = fn,
          .cause = gx_format (&results->arena,
                              "%ss store different values to one place in %s,"
                              " which their gang shares",
                              gx_axis_name (axis), name),
          .remedy
          = gx_format (&results->arena,
                       "name %s in a private clause of the %s loop, or"
                       " combine the values with a reduction or an"
                       " atomic directive",
                       name, axis == GX_AXIS_LANE ? "vector" : "worker") });
}

void
gx_check_shared_race (struct gx_results *results,
                      const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena arena = { 0 };
  struct gx_evidence evidence
      = gx_gather_evidence (&arena, fn, function->model);
  struct gx_provenance provenance
      = gx_find_provenance (&arena, fn, gx_summaries_of (results));
  for (enum gx_axis axis = GX_AXIS_WORKER; axis <= GX_AXIS_LANE; axis++)
    {
      const bool *guarded = gx_guarded_blocks (&arena, &evidence, axis);
      GX_FOR_BLOCKS (block, &evidence.flow)
        GX_FOR_INSNS (id, fn, block)
          if (gx_same_place_race_p (&evidence, guarded, id, axis))
            {
              gx_id object = gx_only_variable (
                  &provenance, gx_effect_of (&provenance, id).writes);
              if (object != GX_NONE)
                report (results, fn, id, fn->objects.at[object].name, axis);
            }
    }
  gx_arena_release (&arena);
}
