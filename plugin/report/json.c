/* The JSON report.  doc/reports.md lists its keys.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/results.h"
#include "report/words.h"

#include <inttypes.h>

/* The length of the well-formed UTF-8 sequence at TEXT, or 0.  */

static int
sequence_length (const unsigned char *text)
{
  static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
  int length = *text < 0x80   ? 1
               : *text < 0xc0 ? 0
               : *text < 0xe0 ? 2
               : *text < 0xf0 ? 3
               : *text < 0xf8 ? 4
                              : 0;
  uint32_t code = *text & (0x7fU >> length);
  for (int i = 1; i < length; i++)
    {
      if ((text[i] & 0xc0) != 0x80)
        return 0;
      code = code << 6 | (text[i] & 0x3fU);
    }
  bool surrogate = code >= 0xd800 && code < 0xe000;
  return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

/* File names are bytes, and JSON is Unicode: a stray byte becomes U+FFFD.  */

static void
write_string (FILE *out, const char *text)
{
  if (!text)
    {
      fputs ("null", out);
      return;
    }
  putc ('"', out);
  for (const unsigned char *at = (const unsigned char *) text; *at;)
    {
      int length = sequence_length (at);
      if (length == 0 || *at < ' ')
        fprintf (out, "\\u%04x", length ? *at : 0xfffdU);
      else if (*at == '"' || *at == '\\')
        fprintf (out, "\\%c", *at);
      else
        fwrite (at, 1, (size_t) length, out);
      at += length ? length : 1;
    }
  putc ('"', out);
}

static void
write_member (FILE *out, const char *key, const char *text)
{
  fprintf (out, ", \"%s\": ", key);
  write_string (out, text);
}

static void
write_place (FILE *out, const struct gx_place *place)
{
  fputs ("\"file\": ", out);
  write_string (out, place->file ? place->file : "");
  fprintf (out, ", \"line\": %d, \"column\": %d", place->line, place->column);
}

static void
write_axes (FILE *out, const char *key, gx_axes axes)
{
  fprintf (out, ", \"%s\": [", key);
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (axes >> axis & 1)
      fprintf (out, "%s\"%s\"", axes & ((1 << axis) - 1) ? ", " : "",
               gx_axis_name ((enum gx_axis) axis));
  putc (']', out);
}

static void
write_variation (FILE *out, struct gx_variation variation)
{
  write_axes (out, "varies", variation.axes);
  if (variation.stride == GX_STRIDE_CONSTANT)
    fprintf (out, ", \"lane_stride\": %" PRId64, variation.step);
  else
    write_member (out, "lane_stride",
                  variation.stride == GX_STRIDE_SYMBOLIC ? "symbolic" : NULL);
}

static void
begin_record (FILE *out, gx_id index, const struct gx_place *place)
{
  fputs (index ? ",\n      {" : "\n      {", out);
  write_place (out, place);
}

static void
end_record (FILE *out, gx_axes control)
{
  write_axes (out, "control", control);
  putc ('}', out);
}

static void
write_probes (FILE *out, const struct gx_function_result *function)
{
  fputs (",\n     \"probes\": [", out);
  for (gx_id i = 0, written = 0; i < function->probes.count; i++)
    {
      const struct gx_probe_result *probe = &function->probes.at[i];
      if (probe->superseded)
        continue;
      begin_record (out, written++, &probe->place);
      write_member (out, "kind",
                    probe->kind == GX_PROBE_SHOW ? "show" : "expect-uniform");
      write_variation (out, probe->variation);
      write_member (out, "reason", probe->reason);
      end_record (out, probe->control);
    }
  putc (']', out);
}

static void
write_branches (FILE *out, const struct gx_function_result *function)
{
  fputs (",\n     \"branches\": [", out);
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      begin_record (out, i, &branch->place);
      write_member (out, "origin", gx_origin_name (branch->origin));
      write_axes (out, "varies", branch->axes);
      write_member (out, "reason", branch->reason);
      end_record (out, branch->control);
    }
  putc (']', out);
}

static void
write_accesses (FILE *out, const struct gx_function_result *function)
{
  fputs (",\n     \"accesses\": [", out);
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *access = &function->accesses.at[i];
      begin_record (out, i, &access->place);
      write_member (out, "kind", access->kind);
      if (access->bytes)
        fprintf (out, ", \"bytes\": %" PRId64, access->bytes);
      else
        write_member (out, "bytes", NULL);
      write_variation (out, access->address);
      end_record (out, access->control);
    }
  putc (']', out);
}

static void
write_integer (FILE *out, const char *key, int64_t value)
{
  fprintf (out, ", \"%s\": %" PRId64, key, value);
}

static void
write_truth (FILE *out, const char *key, bool value)
{
  fprintf (out, ", \"%s\": %s", key, value ? "true" : "false");
}

static void
write_calls (FILE *out, const char *key, const struct gx_call_result *calls,
             gx_id count)
{
  fprintf (out, ",\n      \"%s\": [", key);
  for (gx_id i = 0; i < count; i++)
    {
      begin_record (out, i, &calls[i].place);
      write_member (out, "caller", calls[i].caller->name);
      write_member (out, "callee", calls[i].callee);
      write_integer (out, "across", calls[i].across.of[GX_MAIN_FILE]);
      write_truth (out, "unknown", calls[i].unknown);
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
  write_place (out, &result->peak);
  write_integer (out, "uniform_bytes", load[GX_UNIFORM_BYTES]);
  write_integer (out, "varying_bytes", load[GX_VARYING_BYTES]);
  write_integer (out, "warp_bytes",
                 load[GX_UNIFORM_BYTES]
                     + load[GX_VARYING_BYTES]
                           * device->target->allocator.lanes);
  fputs (", \"values\": [", out);
  for (gx_id i = 0; i < result->live.count; i++)
    {
      const struct gx_live_variable *variable = &result->live.at[i];
      fputs (i ? ", {\"name\": " : "{\"name\": ", out);
      write_string (out, variable->name);
      if (!variable->name)
        write_integer (out, "line", variable->line);
      write_integer (out, "registers", variable->load.of[GX_MAIN_FILE]);
      write_integer (out, "uniform_bytes",
                     variable->load.of[GX_UNIFORM_BYTES]);
      write_integer (out, "varying_bytes",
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
      write_string (out, variables[i].name);
      write_integer (out, "bytes", variables[i].bytes);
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
  write_integer (out, "own", function->fn->frame_bytes);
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
  write_integer (out, "external", figures->external[GX_MAIN_FILE]);
  write_integer (out, "registers", figures->registers[GX_MAIN_FILE]);
  write_truth (out, "recursive", figures->recursive);
  write_truth (out, "incomplete",
               figures->callers_unknown || figures->callees_unknown);
  write_truth (out, "spills", figures->spills);
  write_member (
      out, "raised_by",
      figures->raised_by != GX_NONE
          ? results->pressure->unit->functions.at[figures->raised_by]->name
      : figures->raised_by_library ? "libgomp"
                                   : NULL);
  fprintf (out, ",\n      \"%s\": {\"own\": %" PRId64,
           results->device.target->side_file_key,
           figures->demand.own[GX_SIDE_FILE]);
  write_integer (out, "external", figures->external[GX_SIDE_FILE]);
  write_integer (out, "registers", figures->registers[GX_SIDE_FILE]);
  putc ('}', out);
  write_peak (out, &results->device, result);
  write_calls (out, "calls", result->calls.at, result->calls.count);
  write_calls (out, "heaviest", result->to_heaviest.at,
               result->to_heaviest.count);
  write_calls (out, "chain", result->from_callers.at,
               result->from_callers.count);
  write_integer (out, "chain_length", figures->chain_length);
  putc ('}', out);
}

static void
write_occupancy (FILE *out, const struct gx_device *device,
                 struct gx_occupancy occupancy)
{
  fputs (",\n     \"occupancy\": {\"arch\": ", out);
  write_string (out, device->architecture->name);
  write_integer (out, "block_warps", occupancy.block_warps);
  write_integer (out, "warps", occupancy.warps);
  write_integer (out, "max_warps", device->architecture->warps);
  write_member (out, "limit", gx_limit_name (device, occupancy.limit));
  putc ('}', out);
}

static void
write_function (FILE *out, const struct gx_results *results,
                const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  fputs ("\n    {\"name\": ", out);
  write_string (out, fn->name);
  write_member (out, "source_name", fn->source_name);
  write_member (out, "kind", gx_function_kind_name (fn->kind));
  fputs (",\n     ", out);
  write_place (out, &fn->place);
  write_axes (out, "axes", function->axes);
  write_truth (out, "called", gx_called_p (function->model));
  write_truth (out, "coarse", gx_coarse_p (function->model));
  write_probes (out, function);
  write_branches (out, function);
  write_accesses (out, function);
  write_pressure (out, results, &function->registers);
  write_memory (out, function);
  if (fn->kind == GX_KERNEL)
    write_occupancy (out, &results->device, function->registers.occupancy);
  putc ('}', out);
}

void
gx_write_json (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  fputs ("{\"format\": 1", out);
  write_member (out, "target", results->device.target->name);
  fputs (",\n \"functions\": [", out);
  for (gx_id f = 0, written = 0; f < results->functions.count; f++)
    if (results->functions.at[f].selected)
      {
        if (written++)
          putc (',', out);
        write_function (out, results, &results->functions.at[f]);
      }
  fputs ("]}\n", out);
}
