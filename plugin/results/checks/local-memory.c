/* The check local-memory: the user's local variables that a loop accesses in
   the stack frame.

   core/speed/locals.h finds what keeps each out of registers: a loop counter
   as a subscript, a call that takes its address, or another variable
   subscript.  Each of the three has its own fix.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/facts.h"
#include "core/speed/locals.h"
#include "results/names.h"
#include "results/results.h"
#include "results/words.h"

#include <inttypes.h>

/* The cost of an access to the frame, in statements.  */
enum
{
  ACCESS_COST = 4
};

/* Above 64 registers, moving a variable there costs more than it saves.  */
enum
{
  MOST_BYTES = 256
};

/* A variable in a private clause of a simd loop has lost its name, and without
   the repair all are fields of one OBJECT.  The facts may have the name of
   one at PLACE.  */

static struct gx_variable
lane_variable (struct gx_results *results, const struct gx_function *fn,
               const struct gx_object *object, struct gx_place place)
{
  const struct gx_source_fact *access
      = gx_access_at (fn->facts, GX_FACT_LOAD, place);
  access = access ? access : gx_access_at (fn->facts, GX_FACT_STORE, place);
  const char *name = access ? access->array : NULL;
  return (struct gx_variable){
    gx_format (&results->arena, "the simd loop's private data%s%s",
               name ? " with " : "", name ? name : ""),
    GX_STORAGE_FRAME, object->bytes ? object->bytes : fn->lane_storage_bytes
  };
}

/* Set *WHY to what keeps LOCAL of FN in memory, and return the fix.  It is
   called NAME, and has BYTES.  */

static struct gx_fix
explain (struct gx_results *results, const struct gx_function *fn,
         const struct gx_local *local, const char *name, int64_t bytes,
         const char **why)
{
  struct gx_arena *arena = &results->arena;
  const struct gx_insn *insn = &fn->insns.at[local->insn];
  struct gx_fix fix;
  const char *constant = fn->fortran ? "a parameter" : "static const";
  if (local->table)
    {
      *why = "each thread fills in a table of its own";
      return GX_FIX (arena, MAKE_CONSTANT, name, constant);
    }
  if (local->pin == GX_PIN_DATA)
    {
      *why = "its subscript is not a constant";
      return GX_FIX (arena, CONSTANT_TABLE, name, constant);
    }
  if (local->pin == GX_PIN_CALL)
    {
      const char *callee = results->unit->functions.at[insn->imm]->source_name;
      callee = callee ? gx_short_name (arena, callee) : "a callee";
      *why = gx_format (arena, "its address is passed to %s", callee);
      fix = GX_FIX (arena, INLINE, callee);
    }
  else
    {
      *why = "a loop counter indexes it";
      fix = GX_FIX (arena, UNROLL, name, fn->fortran ? "!GCC$" : "#pragma GCC",
                    gx_format (arena, "%" PRId64,
                               insn->imm ? bytes / insn->imm : bytes));
    }
  return bytes > MOST_BYTES ? GX_FIX (arena, NONE_LARGE, name) : fix;
}

/* Report OBJECT of FUNCTION, which stays in memory for the reason in LOCAL,
   unless the compiler made it or its size is unknown.  */

static void
check_object (struct gx_results *results,
              const struct gx_function_result *function,
              const struct gx_object *object, const struct gx_local *local)
{
  const struct gx_function *fn = function->fn;
  struct gx_place place = gx_note_of (fn, local->insn)->place;
  struct gx_variable variable
      = { object->name, GX_STORAGE_FRAME, object->bytes };
  if (!object->name && object->traceable && object->copies & GX_LANE
      && fn->lane_storage_bytes)
    variable = lane_variable (results, fn, object, place);
  if (!variable.name || !variable.bytes)
    return;

  const char *why;
  struct gx_fix remedy
      = explain (results, fn, local, object->name ? object->name : "the array",
                 variable.bytes, &why);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = place,
          .subject = variable.name,
          .cause = gx_format (&results->arena,
                              "%s (%" PRId64 " bytes) lives in memory, as %s",
                              variable.name, variable.bytes, why),
          .remedy = remedy,
          .cost = local->uses * ACCESS_COST,
          .figures = { { "bytes", variable.bytes } } });
}

static void
check_local_memory (struct gx_results *results,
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

GX_DEFINE_CHECKER (LOCAL_MEMORY) = { .run = check_local_memory };
