/* The check local-memory: the user's local variables that a loop uses in
   memory, with what keeps each out of registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/locals.h"
#include "report/checks/list.h"
#include "report/words.h"

#include <inttypes.h>

/* About as many statements take the time of an access to the frame.  */
enum
{
  ACCESS_COST = 4
};

/* The private variables of a simd loop have become nameless fields of one
   object.  The source may show the name of one at PLACE.  */

static struct gx_variable
lane_variable (struct gx_results *results, const struct gx_function *fn,
               struct gx_place place)
{
  const char *name = gx_array_of (
      &results->arena, gx_excerpt_access (&results->sources, place));
  name = name ? name
              : gx_array_of (&results->arena,
                             gx_excerpt_assigned (&results->sources, place));
  return (struct gx_variable){
    gx_format (&results->arena, "the simd loop's private data%s%s",
               name ? " with " : "", name ? name : ""),
    GX_STORAGE_FRAME, fn->lane_storage_bytes
  };
}

static void
explain (struct gx_results *results, const struct gx_function *fn,
         const struct gx_local *local, const char **why, const char **remedy)
{
  if (local->pin == GX_PIN_CALL)
    {
      const struct gx_function *callee
          = results->unit->functions.at[fn->insns.at[local->insn].imm];
      const char *name
          = callee->source_name ? callee->source_name : "a callee";
      *why = gx_format (&results->arena, "its address is passed to %s", name);
      *remedy = gx_format (&results->arena,
                           "have %s inlined, or pass and return values", name);
    }
  else if (local->pin == GX_PIN_COUNTER)
    {
      *why = "a loop counter indexes it";
      *remedy = fn->fortran
                    ? "unroll the loops over it, with -O3 or \"!GCC$ unroll\""
                    : "unroll the loops over it, with -O3 or \"#pragma GCC "
                      "unroll\"";
    }
  else
    {
      *why = "its subscript is not a constant";
      *remedy = fn->fortran
                    ? "choose among scalars, or make a constant table a "
                      "parameter"
                    : "choose among scalars, or make a constant table static "
                      "const";
    }
}

static void
check_object (struct gx_results *results,
              const struct gx_function_result *function,
              const struct gx_object *object, const struct gx_local *local)
{
  const struct gx_function *fn = function->fn;
  struct gx_place place = gx_note_of (fn, local->insn)->place;
  struct gx_variable variable
      = { object->name, GX_STORAGE_FRAME, object->bytes };
  if (!object->name && !object->bytes && object->traceable)
    variable = lane_variable (results, fn, place);
  if (!variable.name || !variable.bytes)
    return;

  const char *why, *remedy;
  explain (results, fn, local, &why, &remedy);
  gx_add_finding (
      results,
      (struct gx_finding){
          .check = GX_CHECK_LOCAL_MEMORY,
          .place = place,
          .fn = fn,
          .subject = variable.name,
          .cause = gx_format (&results->arena,
                              "%s (%" PRId64 " bytes) lives in memory, as %s",
                              variable.name, variable.bytes, why),
          .remedy = remedy,
          .cost = local->uses * ACCESS_COST,
          .figures = { { "bytes", variable.bytes } } });
}

void
gx_check_local_memory (struct gx_results *results,
                       const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena scratch = { 0 };
  const struct gx_local *locals = gx_find_locals (
      &scratch, fn, gx_model_flow (function->model), function->work);
  for (gx_id i = 0; i < fn->objects.count; i++)
    if (locals[i].pin && gx_insn_runs (function, locals[i].insn) > 1)
      check_object (results, function, &fn->objects.at[i], &locals[i]);
  gx_arena_release (&scratch);
}
