/* The JSON report.  doc/reports.md lists its keys.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/fences.h"
#include "report/json-syntax.h"
#include "report/report.h"
#include "report/webs.h"
#include "results/words.h"

#include <inttypes.h>
#include <string.h>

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
    gx_json_member (out, "lane_stride",
                    variation.stride == GX_STRIDE_SYMBOLIC ? "symbolic"
                                                           : NULL);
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
  gx_json_begin_records (out, "probes");
  for (gx_id i = 0, written = 0; i < function->probes.count; i++)
    {
      const struct gx_probe_result *probe = &function->probes.at[i];
      if (probe->superseded)
        continue;
      gx_json_begin_record (out, written++, &probe->place);
      gx_json_member (out, "kind",
                      probe->kind == GX_PROBE_SHOW ? "show"
                                                   : "expect-uniform");
      write_variation (out, probe->variation);
      gx_json_member (out, "reason", probe->reason);
      end_record (out, probe->control);
    }
  putc (']', out);
}

static void
write_branches (FILE *out, const struct gx_function_result *function)
{
  gx_json_begin_records (out, "branches");
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      gx_json_begin_record (out, i, &branch->place);
      gx_json_member (out, "origin", gx_origin_name (branch->origin));
      write_axes (out, "varies", branch->axes);
      gx_json_member (out, "reason", branch->reason);
      end_record (out, branch->control);
    }
  putc (']', out);
}

static void
write_accesses (FILE *out, const struct gx_function_result *function)
{
  gx_json_begin_records (out, "accesses");
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *access = &function->accesses.at[i];
      gx_json_begin_record (out, i, &access->place);
      gx_json_member (out, "kind", access->kind);
      if (access->bytes)
        fprintf (out, ", \"bytes\": %" PRId64, access->bytes);
      else
        gx_json_member (out, "bytes", NULL);
      write_variation (out, access->address);
      if (access->sectors && access->address.axes & GX_LANE)
        gx_json_integer (out, "sectors", access->sectors);
      if (access->bank_passes && access->address.axes & GX_LANE)
        gx_json_integer (out, "bank_passes", access->bank_passes);
      end_record (out, access->control);
    }
  putc (']', out);
}

static void
write_usage (FILE *out, const struct gx_usage *usage)
{
  gx_json_integer (out, "lanes", usage->lanes);
  if (usage->workers)
    gx_json_integer (out, "workers", usage->workers);
  else
    gx_json_member (out, "workers", NULL);
}

static void
write_function (FILE *out, const struct gx_results *results,
                const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  fputs ("\n    {\"name\": ", out);
  gx_json_string (out, fn->name);
  gx_json_member (out, "source_name", fn->source_name);
  gx_json_member (out, "kind", gx_function_kind_name (fn->kind));
  fputs (",\n     ", out);
  gx_json_place (out, &fn->place);
  write_axes (out, "axes", function->axes);
  gx_json_truth (out, "called", gx_called_p (function->model));
  gx_json_truth (out, "coarse", gx_coarse_p (function->model));
  if (fn->kind == GX_KERNEL)
    write_usage (out, &function->usage);
  write_probes (out, function);
  write_branches (out, function);
  write_accesses (out, function);
  gx_write_resource_json (out, function);
  gx_write_pressure_json (out, results, function);
  gx_write_fences_json (out, fn);
  gx_write_privates_json (out, fn);
  if (fn->thread_bound)
    gx_json_integer (out, "thread_bound", fn->thread_bound);
  gx_write_webs_json (out, fn);
  putc ('}', out);
}

static void
write_finding (FILE *out, gx_id index, const struct gx_record *finding)
{
  gx_json_begin_record (out, index, &finding->place);
  gx_json_member (out, "check", gx_checks[finding->check].name);
  gx_json_member (out, "level", gx_level_name (finding->level));
  gx_json_member (out, "function", finding->function);
  gx_json_member (out, "cause", finding->cause);
  gx_json_member (out, "remedy", finding->remedy.text);
  fputs (", \"remedy_ids\": [", out);
  for (const char *ids = finding->remedy.ids, *id = ids; id && *id;
       id = strchr (id + 1, ' '))
    {
      fputs (id == ids ? "" : ", ", out);
      gx_json_text (out, id + 1, strcspn (id + 1, " "));
    }
  putc (']', out);
  gx_json_integer (out, "cost", finding->cost);
  gx_json_truth (out, "repaired", finding->repaired);
  for (int i = 0; i < GX_MAX_FIGURES && finding->figures[i].key; i++)
    gx_json_integer (out, finding->figures[i].key, finding->figures[i].value);
  if (finding->related_text)
    {
      fputs (", \"related\": {", out);
      gx_json_place (out, &finding->related);
      gx_json_member (out, "text", finding->related_text);
      putc ('}', out);
    }
  putc ('}', out);
}

static void
write_remark (FILE *out, gx_id index, const struct gx_record *remark)
{
  gx_json_begin_record (out, index, &remark->place);
  gx_json_member (out, "pass", remark->pass);
  gx_json_truth (out, "done", remark->done);
  gx_json_member (out, "reason", remark->cause);
  gx_json_member (out, "function", remark->function);
  putc ('}', out);
}

void
gx_write_json (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  fputs ("{\"format\": 1", out);
  gx_json_member (out, "target", results->device.target->name);
  fputs (",\n \"functions\": [", out);
  for (gx_id f = 0, written = 0; f < results->functions.count; f++)
    if (results->functions.at[f].selected)
      {
        if (written++)
          putc (',', out);
        write_function (out, results, &results->functions.at[f]);
      }
  fputs ("],\n \"findings\": [", out);
  for (gx_id i = 0, written = 0; i < results->findings.count; i++)
    if (results->findings.at[i].selected)
      write_finding (out, written++, &results->findings.at[i]);
  fputs ("],\n \"remarks\": [", out);
  for (gx_id i = 0, written = 0; i < results->remarks.count; i++)
    if (results->remarks.at[i].selected)
      write_remark (out, written++, &results->remarks.at[i]);
  fputs ("]}\n", out);
}
