/* Predict whether a loop would keep its lanes if it were made a simd loop.

   On nvptx the plugin runs a simd loop without lanes if its private data and
   callees do not fit a lane's stack, so the advice to add simd would not help.
   This asks core/lane-storage.h, on a copy of the optimised function.  The
   loop's statements are identified there by their locations, and the variables
   that only they write are taken to be lane-private.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/lane-room.h"

#include "target/nvptx-library.h"

#include <stdlib.h>
#include <string.h>

static int
compare_handles (const void *left, const void *right)
{
  uint64_t a = *(const uint64_t *) left, b = *(const uint64_t *) right;
  return (a > b) - (a < b);
}

/* Return, by note of FN, whether its statement is in LOOP.  Calls of libgomp
   may have a location in the loop but are really around it: the dependence
   test has rejected any loop that holds one.  */

static const uint8_t *
find_roles (struct gx_arena *arena, const struct gx_function *fn,
            struct gx_source_loop loop)
{
  const struct gx_function *source = loop.nest->fn;
  uint64_t *handles = GX_NEW (arena, uint64_t, source->insns.count);
  size_t count = 0;
  for (gx_id id = 0; id < source->insns.count; id++)
    if (gx_in_loop_p (loop.nest, loop.cycle, id))
      handles[count++] = gx_note_of (source, id)->place.handle;
  qsort (handles, count, sizeof *handles, compare_handles);
  uint8_t *roles = GX_NEW (arena, uint8_t, fn->notes.count);
  for (gx_id note = 0; note < fn->notes.count; note++)
    if (bsearch (&fn->notes.at[note].place.handle, handles, count,
                 sizeof *handles, compare_handles))
      roles[note] = GX_ROLE_INSIDE;
  for (gx_id i = 0; i < fn->sites.count; i++)
    {
      const struct gx_call_site *site = &fn->sites.at[i];
      if (site->kind == GX_SITE_SPAWN
          || (site->name && strcasestr (site->name, "omp_")))
        roles[fn->statements.at[site->statement].note] = 0;
    }
  return roles;
}

/* Make lane-private the variables of FN that only the statements with ROLES
   write, and return their size.  FN is a copy, and gets its own objects.  */

static int64_t
give_to_lanes (struct gx_arena *arena, struct gx_results *results,
               struct gx_function *fn, const uint8_t *roles)
{
  struct gx_provenance provenance
      = gx_find_frame_provenance (arena, fn, gx_summaries_of (results));
  gx_memory inside = 0, outside = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      if (insn->note != GX_NONE && !(insn->flags & GX_INSN_CLOBBER))
        *(roles[insn->note] ? &inside : &outside)
            |= gx_effect_of (&provenance, id).writes;
    }
  struct gx_object *objects
      = GX_NEW (arena, struct gx_object, fn->objects.count);
  for (gx_id i = 0; i < fn->objects.count; i++)
    objects[i] = fn->objects.at[i];
  fn->objects.at = objects;
  int64_t bytes = 0;
  for (int i = 0; i < GX_MEMORY_N_VARIABLES; i++)
    if ((inside & ~outside) >> (GX_MEMORY_FIRST_VARIABLE + i) & 1
        && provenance.variables[i] != GX_NONE)
      {
        objects[provenance.variables[i]].copies |= GX_LANE;
        bytes += objects[provenance.variables[i]].bytes;
      }
  return bytes;
}

const char *
gx_why_no_lanes (struct gx_results *results, struct gx_source_loop loop)
{
  struct gx_function fn = *results->by_id[loop.function]->fn;
  if (results->device.target != &gx_nvptx
      || results->device.language != GX_OPENMP || fn.flat
      || fn.stack.has_lanes)
    return NULL;
  if (!results->stacks)
    {
      results->stacks = GX_NEW (&results->arena, struct gx_stacks, 1);
      *results->stacks = (struct gx_stacks){ .unit = results->unit,
                                             .allocator = &gx_nvptx.allocator,
                                             .library = &gx_nvptx_library };
    }
  struct gx_arena arena = { 0 };
  struct gx_lane_code code
      = { .fn = &fn, .roles = find_roles (&arena, &fn, loop) };
  code.frame_bytes = give_to_lanes (&arena, results, &fn, code.roles);
  struct gx_stack_use calls;
  struct gx_lane_verdict verdict
      = gx_judge_lanes (results->stacks, &code, &calls);
  gx_arena_release (&arena);
  return verdict.cause ? gx_lane_cause_words (&results->arena, &verdict)
                       : NULL;
}
