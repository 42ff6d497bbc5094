/* The sentences on registers, stack and shared memory, which the text report,
   the HTML page and the check register-pressure share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/pressure-words.h"

#include "results/names.h"
#include "results/words.h"

#include <inttypes.h>

enum
{
  MOST_NAMES = 4
};

const struct gx_function_result *
gx_heaviest_function (const struct gx_results *results,
                      const struct gx_function_result *kernel)
{
  const struct gx_function_result *heaviest = kernel;
  for (gx_id i = 0; i < kernel->usage.reached.count; i++)
    {
      const struct gx_function_result *function
          = results->by_id[kernel->usage.reached.at[i]];
      if (function->registers.figures->demand.own[GX_MAIN_FILE]
          > heaviest->registers.figures->demand.own[GX_MAIN_FILE])
        heaviest = function;
    }
  return heaviest;
}

int
gx_occupancy_percent (const struct gx_results *results,
                      const struct gx_function_result *kernel)
{
  return 100 * kernel->registers.occupancy.warps
         / results->device.architecture->warps;
}

/* Word the chain of COUNT CALLS, as in "f -> g (line 4)".  If AMOUNTS, add the
   registers that are live across each.  */

static const char *
chain_words (struct gx_arena *arena, const struct gx_call_result *calls,
             gx_id count, bool amounts)
{
  const char *text = gx_short_name (arena, calls->caller->source_name);
  for (gx_id i = 0; i < count; i++)
    text = gx_format (arena, "%s -> %s (line %d%s)", text,
                      calls[i].callee ? gx_short_name (arena, calls[i].callee)
                                      : "an indirect call",
                      calls[i].place.line,
                      amounts ? gx_format (arena, ": %" PRId64,
                                           calls[i].across.of[GX_MAIN_FILE])
                              : "");
  return text;
}

const char *
gx_estimate_words (struct gx_arena *arena, const struct gx_results *results,
                   const struct gx_function_result *kernel)
{
  const struct gx_device *device = &results->device;
  const struct gx_function_pressure *figures = kernel->registers.figures;
  const char *limit
      = gx_limit_name (device, kernel->registers.occupancy.limit);
  return gx_format (
      arena, "an estimated %" PRId64 " %s%s; occupancy on %s %d%%%s%s",
      figures->registers[GX_MAIN_FILE],
      device->target->allocator.file_names[GX_MAIN_FILE],
      figures->callees_unknown ? ", with calls of unknown cost" : "",
      device->architecture->name, gx_occupancy_percent (results, kernel),
      limit ? ", limited by " : "", limit ? limit : "");
}

const char *
gx_register_source_words (struct gx_arena *arena,
                          const struct gx_results *results,
                          const struct gx_function_result *kernel)
{
  const struct gx_register_result *result = &kernel->registers;
  if (result->figures->raised_by != GX_NONE)
    {
      const struct gx_function_result *other
          = results->by_id[result->figures->raised_by];
      const struct gx_place *place
          = &(other->kernel ? other->kernel : other)->fn->place;
      return gx_format (
          arena,
          "the region at %s:%d sets the count, as OpenMP kernels "
          "share one",
          gx_base_name (place->file), place->line);
    }
  if (result->figures->raised_by_library)
    return "OpenMP's run-time library sets the count";
  if (!result->to_heaviest.count)
    return NULL;
  return gx_format (arena, "the most are needed in %s",
                    chain_words (arena, result->to_heaviest.at,
                                 result->to_heaviest.count, false));
}

/* As in " (9 in x, 6 more)".  */

static const char *
live_words (struct gx_arena *arena, const struct gx_register_result *result)
{
  int64_t own = result->figures->demand.own[GX_MAIN_FILE], rest = own;
  const char *text = "";
  for (gx_id i = 0; i < result->live.count && i < MOST_NAMES; i++)
    {
      const struct gx_live_variable *variable = &result->live.at[i];
      int64_t count = variable->load.of[GX_MAIN_FILE];
      if (!count)
        break;
      text = gx_format (
          arena, "%s%s%" PRId64 " %s", text, i ? ", " : " (", count,
          variable->name ? gx_format (arena, "in %s", variable->name)
                         : gx_format (arena, "from line %d", variable->line));
      rest -= count;
    }
  if (rest == own)
    return "";
  return rest > 0 ? gx_format (arena, "%s, %" PRId64 " more)", text, rest)
                  : gx_format (arena, "%s)", text);
}

const char *
gx_peak_words (struct gx_arena *arena, const struct gx_results *results,
               const struct gx_function_result *function)
{
  const struct gx_allocator *allocator = &results->device.target->allocator;
  const struct gx_demand *demand = &function->registers.figures->demand;
  const char *text = gx_format (arena, "peak of live %s: %" PRId64 "%s",
                                allocator->file_names[GX_MAIN_FILE],
                                demand->own[GX_MAIN_FILE],
                                live_words (arena, &function->registers));
  if (demand->own[GX_SIDE_FILE] > demand->own[GX_MAIN_FILE])
    text = gx_format (arena, "%s; of %s: %" PRId64, text,
                      allocator->file_names[GX_SIDE_FILE],
                      demand->own[GX_SIDE_FILE]);
  if (function->registers.figures->spills)
    text = gx_format (
        arena, "%s; more than the %" PRId64 " that it may have, so it spills",
        text, function->registers.figures->limit);
  return text;
}

const char *
gx_external_words (struct gx_arena *arena,
                   const struct gx_function_result *function)
{
  const struct gx_register_result *result = &function->registers;
  const struct gx_function_pressure *figures = result->figures;
  if (!figures->external[GX_MAIN_FILE])
    return NULL;
  return gx_format (arena, "its callers keep %s%" PRId64 " more live%s: %s%s",
                    figures->callers_unknown ? "at least " : "",
                    figures->external[GX_MAIN_FILE],
                    figures->recursive ? ", as it is recursive" : "",
                    figures->chain_length > result->from_callers.count ? "... "
                                                                       : "",
                    chain_words (arena, result->from_callers.at,
                                 result->from_callers.count, true));
}

static const char *
variables_words (struct gx_arena *arena, const struct gx_variable *variables,
                 gx_id count)
{
  const char *text = "";
  for (gx_id i = 0, written = 0; i < count && written < MOST_NAMES; i++)
    if (variables[i].name)
      text = gx_format (arena, "%s%s%" PRId64 " in %s", text,
                        written++ ? ", " : " (", variables[i].bytes,
                        variables[i].name);
  return *text ? gx_format (arena, "%s)", text) : "";
}

const char *
gx_stack_words (struct gx_arena *arena,
                const struct gx_function_result *function)
{
  const struct gx_register_result *result = &function->registers;
  int64_t own = function->fn->frame_bytes;
  int64_t total = result->figures->stack_bytes;
  if (!own && !(total && function->fn->kind == GX_KERNEL))
    return NULL;
  return gx_format (
      arena, "%" PRId64 " bytes of stack%s%s", own,
      variables_words (arena, result->frame.at, result->frame.count),
      total > own ? gx_format (arena, "; %" PRId64 " with its callees", total)
                  : "");
}

const char *
gx_shared_words (struct gx_arena *arena,
                 const struct gx_function_result *function)
{
  const struct gx_register_result *result = &function->registers;
  if (!result->shared.count)
    return NULL;
  return gx_format (
      arena, "%" PRId64 " bytes of shared memory%s", result->shared_bytes,
      variables_words (arena, result->shared.at, result->shared.count));
}
