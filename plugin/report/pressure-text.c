/* The lines of the text report on registers and memory.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/results.h"

#include <inttypes.h>

enum
{
  MOST_NAMES = 4
};

static void
write_chain (FILE *out, const struct gx_call_result *calls, gx_id count,
             bool amounts)
{
  fputs (calls->caller->source_name, out);
  for (gx_id i = 0; i < count; i++)
    {
      fprintf (out, " -> %s (line %d",
               calls[i].callee ? calls[i].callee : "an indirect call",
               calls[i].place.line);
      if (amounts)
        fprintf (out, ": %" PRId64, calls[i].across.of[GX_MAIN_FILE]);
      putc (')', out);
    }
}

static void
write_estimate (FILE *out, const struct gx_results *results,
                const struct gx_register_result *result)
{
  const struct gx_device *device = &results->device;
  const struct gx_function_pressure *figures = result->figures;
  const char *limit = gx_limit_name (device, result->occupancy.limit);
  fprintf (out, "  an estimated %" PRId64 " %s%s; occupancy on %s %d%%%s%s\n",
           figures->registers[GX_MAIN_FILE],
           device->target->allocator.file_names[GX_MAIN_FILE],
           figures->callees_unknown ? ", with calls of unknown cost" : "",
           device->architecture->name,
           100 * result->occupancy.warps / device->architecture->warps,
           limit ? ", limited by " : "", limit ? limit : "");
  if (figures->raised_by != GX_NONE)
    {
      const struct gx_function *other
          = results->pressure->unit->functions.at[figures->raised_by];
      fputs ("  ", out);
      gx_write_place (out, &other->place);
      fputs ("this other region sets the count, as OpenMP kernels share one\n",
             out);
    }
  else if (figures->raised_by_library)
    fputs ("  OpenMP's run-time library sets the count\n", out);
  else if (result->to_heaviest.count)
    {
      fputs ("  the most are needed in ", out);
      write_chain (out, result->to_heaviest.at, result->to_heaviest.count,
                   false);
      putc ('\n', out);
    }
}

static void
write_peak (FILE *out, const struct gx_allocator *allocator,
            const struct gx_register_result *result)
{
  int64_t own = result->figures->demand.own[GX_MAIN_FILE], rest = own;
  fputs ("  ", out);
  gx_write_place (out, &result->peak);
  fprintf (out, "peak of live %s: %" PRId64,
           allocator->file_names[GX_MAIN_FILE], own);
  for (gx_id i = 0; i < result->live.count && i < MOST_NAMES; i++)
    {
      const struct gx_live_variable *variable = &result->live.at[i];
      int64_t count = variable->load.of[GX_MAIN_FILE];
      if (!count)
        break;
      fprintf (out, "%s%" PRId64 " ", i ? ", " : " (", count);
      if (variable->name)
        fprintf (out, "in %s", variable->name);
      else
        fprintf (out, "from line %d", variable->line);
      rest -= count;
    }
  if (rest < own && rest > 0)
    fprintf (out, ", %" PRId64 " more", rest);
  fputs (rest < own ? ")" : "", out);
  if (result->figures->demand.own[GX_SIDE_FILE] > own)
    fprintf (out, "; of %s: %" PRId64, allocator->file_names[GX_SIDE_FILE],
             result->figures->demand.own[GX_SIDE_FILE]);
  if (result->figures->spills)
    fprintf (out, "; more than the %" PRId64 " that it may have, so it spills",
             (result->figures->demand.kernel
                  ? allocator->kernel_limit
                  : allocator->callee_limit)[GX_MAIN_FILE]);
  putc ('\n', out);
}

static void
write_external (FILE *out, const struct gx_register_result *result)
{
  const struct gx_function_pressure *figures = result->figures;
  if (!figures->external[GX_MAIN_FILE])
    return;
  fprintf (out, "  its callers keep %s%" PRId64 " more live%s: %s",
           figures->callers_unknown ? "at least " : "",
           figures->external[GX_MAIN_FILE],
           figures->recursive ? ", as it is recursive" : "",
           figures->chain_length > result->from_callers.count ? "... " : "");
  write_chain (out, result->from_callers.at, result->from_callers.count, true);
  putc ('\n', out);
}

static void
write_variables (FILE *out, const struct gx_variable *variables, gx_id count)
{
  int written = 0;
  for (gx_id i = 0; i < count && written < MOST_NAMES; i++)
    if (variables[i].name)
      fprintf (out, "%s%" PRId64 " in %s", written++ ? ", " : " (",
               variables[i].bytes, variables[i].name);
  fputs (written ? ")" : "", out);
}

static void
write_memory (FILE *out, const struct gx_function_result *function)
{
  const struct gx_register_result *result = &function->registers;
  int64_t total = result->figures->stack_bytes;
  if (function->fn->frame_bytes || (total && function->fn->kind == GX_KERNEL))
    {
      fprintf (out, "  %" PRId64 " bytes of stack", function->fn->frame_bytes);
      write_variables (out, result->frame.at, result->frame.count);
      if (total > function->fn->frame_bytes)
        fprintf (out, "; %" PRId64 " with its callees", total);
      putc ('\n', out);
    }
  if (result->shared.count)
    {
      fprintf (out, "  %" PRId64 " bytes of shared memory",
               result->shared_bytes);
      write_variables (out, result->shared.at, result->shared.count);
      putc ('\n', out);
    }
}

void
gx_write_pressure_text (FILE *out, const struct gx_results *results,
                        const struct gx_function_result *function)
{
  if (function->fn->kind == GX_KERNEL)
    write_estimate (out, results, &function->registers);
  write_peak (out, &results->device.target->allocator, &function->registers);
  write_external (out, &function->registers);
  write_memory (out, function);
}
