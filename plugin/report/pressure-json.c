/* The keys of the JSON report on registers and memory; see doc/pressure.md.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"
#include "report/report.h"

#include <inttypes.h>

static void
write_calls (FILE *out, const char *key, const struct gx_call_result *calls,
             gx_id count)
{
  fprintf (out, ",\n      \"%s\": [", key);
  for (gx_id i = 0; i < count; i++)
    {
      gx_json_begin_record (out, i, &calls[i].place);
      gx_json_member (out, "caller", calls[i].caller->name);
      gx_json_member (out, "callee", calls[i].callee);
      gx_json_integer (out, "across", calls[i].across.of[GX_MAIN_FILE]);
      gx_json_truth (out, "unknown", calls[i].unknown);
      putc ('}', out);
    }
  putc (']', out);
}

static void
write_peak (FILE *out, const struct gx_device *device,
            const struct gx_register_result *result)
{
  const int64_t *load = result->at_peak.of;
  fputs (",\n      \"peak\": {", out);
  gx_json_place (out, &result->peak);
  gx_json_integer (out, "uniform_bytes", load[GX_UNIFORM_BYTES]);
  gx_json_integer (out, "varying_bytes", load[GX_VARYING_BYTES]);
  gx_json_integer (out, "warp_bytes",
                   load[GX_UNIFORM_BYTES]
                       + load[GX_VARYING_BYTES]
                             * device->target->allocator.lanes);
  fputs (", \"values\": [", out);
  for (gx_id i = 0; i < result->live.count; i++)
    {
      const struct gx_live_variable *variable = &result->live.at[i];
      fputs (i ? ", {\"name\": " : "{\"name\": ", out);
      gx_json_string (out, variable->name);
      if (!variable->name)
        gx_json_integer (out, "line", variable->line);
      gx_json_integer (out, "registers", variable->load.of[GX_MAIN_FILE]);
      gx_json_integer (out, "uniform_bytes",
                       variable->load.of[GX_UNIFORM_BYTES]);
      gx_json_integer (out, "varying_bytes",
                       variable->load.of[GX_VARYING_BYTES]);
      putc ('}', out);
    }
  fputs ("]}", out);
}

static void
write_variables (FILE *out, const struct gx_variable *variables, gx_id count)
{
  fputs (", \"variables\": [", out);
  for (gx_id i = 0; i < count; i++)
    {
      fputs (i ? ", {\"name\": " : "{\"name\": ", out);
      gx_json_string (out, variables[i].name);
      gx_json_integer (out, "bytes", variables[i].bytes);
      putc ('}', out);
    }
  fputs ("]}", out);
}

static void
write_memory (FILE *out, const struct gx_function_result *function)
{
  const struct gx_register_result *result = &function->registers;
  fprintf (out, ",\n     \"stack\": {\"bytes\": %" PRId64,
           result->figures->stack_bytes);
  gx_json_integer (out, "own", function->fn->frame_bytes);
  write_variables (out, result->frame.at, result->frame.count);
  fprintf (out, ",\n     \"shared\": {\"bytes\": %" PRId64,
           result->shared_bytes);
  write_variables (out, result->shared.at, result->shared.count);
}

static void
write_pressure (FILE *out, const struct gx_results *results,
                const struct gx_register_result *result)
{
  const struct gx_function_pressure *figures = result->figures;
  fprintf (out, ",\n     \"pressure\": {\"own\": %" PRId64,
           figures->demand.own[GX_MAIN_FILE]);
  gx_json_integer (out, "external", figures->external[GX_MAIN_FILE]);
  gx_json_integer (out, "registers", figures->registers[GX_MAIN_FILE]);
  gx_json_truth (out, "recursive", figures->recursive);
  gx_json_truth (out, "incomplete",
                 figures->callers_unknown || figures->callees_unknown);
  gx_json_truth (out, "spills", figures->spills);
  gx_json_member (
      out, "raised_by",
      figures->raised_by != GX_NONE
          ? results->pressure->unit->functions.at[figures->raised_by]->name
      : figures->raised_by_library ? "libgomp"
                                   : NULL);
  fprintf (out, ",\n      \"%s\": {\"own\": %" PRId64,
           results->device.target->side_file_key,
           figures->demand.own[GX_SIDE_FILE]);
  gx_json_integer (out, "external", figures->external[GX_SIDE_FILE]);
  gx_json_integer (out, "registers", figures->registers[GX_SIDE_FILE]);
  putc ('}', out);
  write_peak (out, &results->device, result);
  write_calls (out, "calls", result->calls.at, result->calls.count);
  write_calls (out, "heaviest", result->to_heaviest.at,
               result->to_heaviest.count);
  write_calls (out, "chain", result->from_callers.at,
               result->from_callers.count);
  gx_json_integer (out, "chain_length", figures->chain_length);
  putc ('}', out);
}

static void
write_occupancy (FILE *out, const struct gx_device *device,
                 struct gx_occupancy occupancy)
{
  fputs (",\n     \"occupancy\": {\"arch\": ", out);
  gx_json_string (out, device->architecture->name);
  gx_json_integer (out, "block_warps", occupancy.block_warps);
  gx_json_integer (out, "warps", occupancy.warps);
  gx_json_integer (out, "max_warps", device->architecture->warps);
  gx_json_member (out, "limit", gx_limit_name (device, occupancy.limit));
  putc ('}', out);
}

void
gx_write_pressure_json (FILE *out, const struct gx_results *results,
                        const struct gx_function_result *function)
{
  write_pressure (out, results, &function->registers);
  write_memory (out, function);
  if (function->fn->kind == GX_KERNEL)
    write_occupancy (out, &results->device, function->registers.occupancy);
}
