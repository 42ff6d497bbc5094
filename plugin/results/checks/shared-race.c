/* The check shared-race: lanes or workers store different values to one
   address in the shared memory of their gang.

   A warning needs both evidence (core/evidence.h) and a witness
   (core/witness.h).  Races between a read and a write, and races on global
   memory, are not looked for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/evidence.h"
#include "results/checks/races.h"
#include "results/results.h"
#include "results/words.h"

static bool
possible_p (const struct gx_function *fn, const struct gx_device *device)
{
  for (gx_id i = 0; i < fn->objects.count; i++)
    if (fn->objects.at[i].space == GX_SPACE_SHARED)
      return device->language == GX_OPENACC || fn->flat;
  return false;
}

/* STORE races on OBJECT.  The other arguments are as for gx_race_fix.  */

static void
report (struct gx_results *results, const struct gx_provenance *provenance,
        const gx_id *forks, gx_id store, gx_id object, enum gx_axis axis)
{
  const struct gx_function *fn = provenance->fn;
  const char *name = fn->objects.at[object].name;
  name = name ? name : fn->flat ? "a variable" : "a gang-private variable";
  gx_add_finding (results,
                  (struct gx_record){
                      .place = gx_note_of (fn, store)->place,
                      .cause = gx_format (
                          &results->arena,
                          "%ss store different values to one address in %s,"
                          " which their %s shares",
                          fn->flat ? "thread" : gx_axis_name (axis), name,
                          fn->flat ? "team" : "gang"),
                      .remedy = gx_race_fix (results, provenance, forks, store,
                                             axis, name) });
}

static void
check_shared_race (struct gx_results *results,
                   const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena arena = { 0 };
  struct gx_evidence evidence
      = gx_gather_evidence (&arena, fn, function->model);
  struct gx_provenance provenance
      = gx_find_provenance (&arena, fn, gx_summaries_of (results));
  struct gx_walker *walker = gx_walker_for (&arena, results, function);

  /* The threads of a block kernel differ on both axes.  */
  for (enum gx_axis axis = fn->flat ? GX_AXIS_LANE : GX_AXIS_WORKER;
       axis <= GX_AXIS_LANE; axis++)
    {
      const bool *guarded = gx_guarded_blocks (&arena, &evidence, axis);
      const gx_id *forks = gx_open_forks (&arena, &evidence, axis);
      GX_FOR_BLOCKS (block, &evidence.flow)
        GX_FOR_INSNS (id, fn, block)
          if (gx_same_place_race_p (&evidence, guarded, id, axis))
            {
              gx_id object = gx_only_variable (
                  &provenance, gx_effect_of (&provenance, id).writes);
              if (object != GX_NONE
                  && gx_race_witness_p (walker, id, axis, true))
                report (results, &provenance, forks, id, object, axis);
            }
    }
  gx_arena_release (&arena);
}

GX_DEFINE_CHECKER (SHARED_RACE)
    = { .run = check_shared_race, .possible_p = possible_p };
