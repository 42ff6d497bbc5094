/* Write the JSON report, which doc/report.schema.json defines and
   doc/reports.md explains.  A key that has been released must stay.

   A function write_X writes one member or a few, each with the comma that
   precedes it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/record.h"
#include "core/moves.h"
#include "core/privates.h"
#include "report/json-syntax.h"
#include "report/report.h"
#include "results/fences.h"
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
  if (usage->gangs)
    gx_json_integer (out, "gangs", usage->gangs);
  if (usage->workers)
    gx_json_integer (out, "workers", usage->workers);
  else
    gx_json_member (out, "workers", NULL);
}

static void
write_resource_loops (FILE *out, const struct gx_function_result *function)
{
  const struct gx_resource_result *result = &function->resources;
  gx_json_begin_records (out, "resource_loops");
  for (gx_id i = 0; i < result->loops.count; i++)
    {
      const struct gx_resource_loop_result *loop = &result->loops.at[i];
      gx_json_begin_record (out, i, &loop->place);
      gx_json_integer (out, "accesses", loop->accesses);
      gx_json_member (out, "kind", loop->kind);
      gx_json_member (out, "resource", loop->resource);
      gx_json_member (out, "reason", loop->reason);
      gx_json_member (out, "end", loop->end);
      gx_json_truth (out, "saved_by_reordering", loop->saved_by_reordering);
      putc ('}', out);
    }
  putc (']', out);
  gx_json_integer (out, "resource_loops_reordered",
                   result->marked.after_reordering);
}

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

static void
write_registers (FILE *out, const struct gx_results *results,
                 const struct gx_function_result *function)
{
  write_pressure (out, results, &function->registers);
  write_memory (out, function);
  if (function->fn->kind == GX_KERNEL)
    write_occupancy (out, &results->device, function->registers.occupancy);
}

static void
write_moves (FILE *out, const struct gx_function *fn)
{
  gx_json_begin_records (out, "moved_variables");
  for (gx_id i = 0; i < fn->moves.count; i++)
    {
      const struct gx_move *move = &fn->moves.at[i];
      gx_json_begin_record (out, i, &move->place);
      gx_json_member (out, "name", move->name);
      gx_json_member (out, "to",
                      move->kind == GX_MOVE_TO_SHARED ? "shared" : "lanes");
      gx_json_integer (out, "bytes", move->bytes);
      gx_json_truth (out, "moved", !move->refusal);
      gx_json_member (out, "reason", move->refusal);
      putc ('}', out);
    }
  putc (']', out);
}

static void
write_fences (FILE *out, const struct gx_function *fn)
{
  struct gx_arena arena = { 0 };
  const struct gx_fence_plan *plan = fn->fences;
  gx_json_begin_records (out, "fences");
  for (gx_id i = 0; plan && i < plan->fences.count; i++)
    {
      const struct gx_fence *fence = &plan->fences.at[i];
      gx_json_begin_record (out, i, &fence->place);
      gx_json_member (out, "policy", gx_policy_name (fence->policy));
      gx_json_member (out, "instruction", fence->text);
      gx_json_member (out, "reason", gx_fence_words (&arena, plan, fence));
      putc ('}', out);
    }
  putc (']', out);
  write_moves (out, fn);
  gx_arena_release (&arena);
}

static void
write_privates (FILE *out, const struct gx_function *fn)
{
  static const char *const hazards[] = { [GX_HAZARD_LOOP] = "loop",
                                         [GX_HAZARD_ROUTINE] = "routine",
                                         [GX_HAZARD_BROADCAST] = "broadcast",
                                         [GX_HAZARD_CALLERS] = "caller",
                                         [GX_HAZARD_ATOMIC] = "atomic" };
  static const char *const memories[] = { [GX_IN_SHARED_MEMORY] = "shared",
                                          [GX_IN_POOL] = "global",
                                          [GX_IN_HEAP] = "heap" };
  static const char *const repairs[] = { [GX_REPAIR_MERGE] = "merge",
                                         [GX_REPAIR_SERIAL] = "serial",
                                         [GX_REPAIR_FIRST] = "first" };
  gx_json_begin_records (out, "private_variables");
  for (gx_id i = 0; i < fn->privates.count; i++)
    {
      const struct gx_private_record *record = &fn->privates.at[i];
      bool moved = !record->refusal && record->repair == GX_REPAIR_MOVE;
      gx_json_begin_record (out, i, &record->place);
      gx_json_member (out, "name", record->name);
      gx_json_integer (out, "bytes", record->bytes);
      gx_json_member (out, "owner", gx_axis_name (record->owner));
      gx_json_member (out, "cause", hazards[record->hazard]);
      gx_json_member (out, "repair",
                      moved             ? memories[fn->storage->memory]
                      : record->refusal ? NULL
                                        : repairs[record->repair]);
      gx_json_member (out, "reason",
                      moved ? fn->storage->reason : record->refusal);
      putc ('}', out);
    }
  putc (']', out);
}

static void
write_web_cost (FILE *out, const char *key, struct gx_web_cost cost)
{
  fprintf (out, ", \"%s\": {\"frame_bytes\": %" PRId64, key, cost.frame_bytes);
  gx_json_integer (out, "register_bytes", cost.register_bytes);
  gx_json_integer (out, "predicates", cost.predicates);
  putc ('}', out);
}

static void
write_webs (FILE *out, const struct gx_function *fn)
{
  gx_json_begin_records (out, "vector_webs");
  for (gx_id i = 0; i < fn->webs.count; i++)
    {
      const struct gx_web_record *web = &fn->webs.at[i];
      gx_json_begin_record (out, i, &web->place);
      gx_json_member (out, "name", web->name);
      gx_json_truth (out, "decomposed", !web->refusal);
      gx_json_member (out, "refusal", gx_refusal_name (web->refusal));
      gx_json_integer (out, "elements", web->elements);
      gx_json_integer (out, "parts", web->parts);
      gx_json_integer (out, "dead_parts", web->dead_parts);
      gx_json_integer (out, "selects", web->selects);
      gx_json_integer (out, "rebuilds", web->rebuilds);
      gx_json_truth (out, "reads_unwritten", web->reads_unwritten);
      gx_json_truth (out, "races", web->races);
      write_web_cost (out, "before", web->before);
      write_web_cost (out, "after", web->after);
      putc ('}', out);
    }
  putc (']', out);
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
  write_resource_loops (out, function);
  write_registers (out, results, function);
  write_fences (out, fn);
  write_privates (out, fn);
  if (fn->thread_bound)
    gx_json_integer (out, "thread_bound", fn->thread_bound);
  write_webs (out, fn);
  putc ('}', out);
}

static void
write_edits (FILE *out, const struct gx_edits *edits)
{
  if (!edits->at[0].text)
    return;
  gx_json_begin_records (out, "edits");
  for (int i = 0; i < GX_MAX_EDITS && edits->at[i].text; i++)
    {
      gx_json_begin_record (out, i, &edits->at[i].place);
      gx_json_integer (out, "end_column", edits->at[i].end_column);
      gx_json_member (out, "text", edits->at[i].text);
      putc ('}', out);
    }
  putc (']', out);
}

static void
write_finding (FILE *out, gx_id index, const struct gx_record *finding)
{
  gx_json_begin_record (out, index, &finding->place);
  gx_json_member (out, "check", gx_checks[finding->check].name);
  gx_json_member (out, "level", gx_level_name (finding->level));
  if (finding->excuse)
    gx_json_member (out, "silenced_by",
                    finding->excuse == GX_EXCUSE_COMMENT ? "comment"
                                                         : "baseline");
  gx_json_member (out, "fingerprint", finding->fingerprint);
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
  write_edits (out, &finding->edits);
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

static void
write_transfer (FILE *out, gx_id index,
                const struct gx_data_transfer *transfer)
{
  gx_json_begin_record (out, index, &transfer->place);
  gx_json_member (out, "variable", transfer->variable);
  gx_json_member (out, "direction", transfer->direction);
  gx_json_truth (out, "implicit", transfer->implicit);
  if (transfer->bytes >= 0)
    gx_json_integer (out, "bytes", transfer->bytes);
  else
    gx_json_member (out, "bytes", NULL);
  gx_json_member (out, "function", transfer->function);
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
  fputs ("],\n \"transfers\": [", out);
  for (gx_id i = 0; i < results->transfers.count; i++)
    write_transfer (out, i, &results->transfers.at[i]);
  fputs ("]}\n", out);
}
