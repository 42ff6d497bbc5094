/* Collecting the results at the user's lines.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/lane-storage.h"
#include "results/results.h"

#include "results/collector.h"
#include "results/names.h"
#include "results/paths.h"

#include <stdlib.h>
#include <string.h>

static int
compare_items (const void *left, const void *right)
{
  const struct item *a = left, *b = right;
  int by_note = compare_notes (a->note, b->note);
  return by_note ? by_note : a->insn - b->insn;
}

static void
add_branch (struct collector *c, struct item item)
{
  struct gx_branch_result branch
      = { .place = item.note->place,
          .insn = item.insn,
          .origin = (enum gx_origin) insn_of (c, item)->imm,
          .axes = gx_use_variation (c->result->model, item.insn, 0).axes,
          .control = control_of (c, item),
          .reason = reason_of (c, item, NULL) };
  GX_PUSH (c->arena, c->result->branches, branch);
}

static void
predict_traffic (const struct collector *c, struct gx_access_result *access)
{
  struct gx_memory_system memory = gx_memory_system_of (c->target);
  if (access->slope.kind != GX_SLOPE_CONSTANT || !access->bytes
      || access->bytes > GX_WIDEST_ACCESS)
    return;
  if (access->space == GX_MEMORY_FOREIGN)
    access->bank_passes
        = gx_count_bank_passes (access->slope.step, (int) access->bytes);
  else if (access->space == GX_MEMORY_GLOBAL)
    access->sectors
        = gx_count_sectors (&memory, access->slope.step, (int) access->bytes);
}

static void
add_access (struct collector *c, struct item item)
{
  const struct gx_insn *insn = insn_of (c, item);
  struct gx_access_result access
      = { .place = item.note->place,
          .insn = item.insn,
          .kind = insn->op == GX_OP_LOAD    ? "load"
                  : insn->op == GX_OP_STORE ? "store"
                                            : "atomic",
          .bytes = insn->imm,
          .address = gx_use_variation (c->result->model, item.insn, 0),
          .space = gx_space_of (c->spaces, c->result->id, insn->operands[0]),
          .slope = gx_use_slope (&c->result->slopes, item.insn, 0),
          .control = control_of (c, item) };
  predict_traffic (c, &access);
  GX_PUSH (c->arena, c->result->accesses, access);
}

static bool
listed_p (const struct gx_insn *insn)
{
  return insn->note != GX_NONE && !(insn->flags & GX_INSN_UNLISTED)
         && (insn->op == GX_OP_PROBE || insn->op == GX_OP_BRANCH
             || insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE
             || insn->op == GX_OP_ATOMIC);
}

static void
collect_function (struct collector *c)
{
  struct gx_arena scratch = { 0 };
  const struct gx_function *fn = c->result->fn;
  GX_VEC (struct item) items = { 0 };
  GX_FOR_BLOCKS (block, gx_model_flow (c->result->model))
    GX_FOR_INSNS (id, fn, block)
      {
        const struct gx_insn *insn = &fn->insns.at[id];
        if (insn->note != GX_NONE)
          c->result->axes
              |= gx_active_axes (c->result->model, id) & ~insn->drops;
        if (listed_p (insn))
          GX_PUSH (&scratch, items,
                   ((struct item){ &fn->notes.at[insn->note], id }));
      }
  if (items.count)
    qsort (items.at, (size_t) items.count, sizeof *items.at, compare_items);

  for (gx_id i = 0, count; i < items.count; i += count)
    {
      unsigned op = insn_of (c, items.at[i])->op;
      count = 1;
      if (op == GX_OP_PROBE)
        count = gx_collect_probe (c, items.at + i, items.count - i);
      else if (op == GX_OP_BRANCH)
        add_branch (c, items.at[i]);
      else
        add_access (c, items.at[i]);
    }
  gx_arena_release (&scratch);
}

static int
compare_functions (const void *left, const void *right)
{
  const struct gx_function *a = ((const struct gx_function_result *) left)->fn;
  const struct gx_function *b
      = ((const struct gx_function_result *) right)->fn;
  int by_place = gx_compare_places (&a->place, &b->place);
  return by_place ? by_place : strcmp (a->name, b->name);
}

/* Nothing is known of code that only idle workers run.  */

static bool
varies_by_lane_p (const void *uniformity, gx_id function, gx_id insn)
{
  const struct gx_model *model = gx_model_of (uniformity, function);
  return gx_answered_p (model, insn)
         && gx_value_variation (model, insn).axes & GX_LANE;
}

static void
list_functions (struct gx_results *results)
{
  for (gx_id f = 0; f < results->unit->functions.count; f++)
    {
      struct gx_function_result result
          = { .fn = results->unit->functions.at[f],
              .id = f,
              .model = gx_model_of (results->uniformity, f) };
      if (!result.model)
        continue;
      result.selected
          = gx_only_matches_p (results->options, result.fn->name,
                               result.fn->place.file)
            || gx_only_matches_p (results->options, result.fn->source_name,
                                  NULL)
            || gx_only_matches_p (
                results->options,
                gx_short_name (&results->arena, result.fn->source_name), NULL);
      GX_PUSH (&results->arena, results->functions, result);
    }
  if (results->functions.count)
    qsort (results->functions.at, (size_t) results->functions.count,
           sizeof *results->functions.at, compare_functions);
  results->by_id = GX_NEW (&results->arena, struct gx_function_result *,
                           results->unit->functions.count);
  for (gx_id f = 0; f < results->functions.count; f++)
    results->by_id[results->functions.at[f].id] = &results->functions.at[f];
}

/* GCC's version of a flattened kernel stays in the image if its region is in a
   function that is declared for the device too.  The two have one name and one
   place.  Mark GCC's, and its parallel bodies, as replaced.  */

static void
mark_replaced (struct gx_results *results)
{
  struct gx_function_result *all = results->functions.at;
  for (gx_id f = 1; f < results->functions.count; f++)
    {
      struct gx_function_result *old = &all[all[f].fn->flat ? f - 1 : f];
      if (all[f].fn->flat == all[f - 1].fn->flat || old->fn->kind != GX_KERNEL
          || compare_functions (&all[f], &all[f - 1]) != 0)
        continue;
      old->replaced = true;
      for (gx_id id = 0; id < old->fn->insns.count; id++)
        if (old->fn->insns.at[id].op == GX_OP_SPAWN
            && results->by_id[old->fn->insns.at[id].imm])
          results->by_id[old->fn->insns.at[id].imm]->replaced = true;
    }
  for (gx_id f = 0; f < results->functions.count; f++)
    all[f].selected &= !all[f].replaced;
}

static void
collect_records (struct gx_results *results)
{
  const struct gx_device *device = &results->device;
  results->pressure = gx_analyse_pressure (
      results->unit, &device->target->allocator, device->language == GX_OPENMP,
      (struct gx_lane_oracle){ varies_by_lane_p, results->uniformity });
  gx_find_spaces (&results->spaces, results->unit, results->uniformity);
  const struct gx_slopes *slopes = gx_find_unit_slopes (
      &results->arena, results->unit, results->uniformity);
  const struct gx_function_work *work
      = gx_find_work (&results->arena, results->unit, results->uniformity);
  for (gx_id f = 0; f < results->functions.count; f++)
    {
      struct collector c
          = { results->unit,   device->target,    &results->spaces,
              &results->arena, &results->sources, &results->functions.at[f] };
      c.result->work = &work[c.result->id];
      c.result->slopes = slopes[c.result->id];
      collect_function (&c);
      c.result->registers = gx_collect_registers (
          c.arena, device, results->pressure, c.result->id);
      c.result->resources = gx_collect_resource_loops (
          c.arena, c.unit, c.result->fn, c.result->model);
    }
  gx_collect_usage (results);
  gx_mark_superseded (results);
}

struct gx_results *
gx_collect_results (const struct gx_unit *unit,
                    const struct gx_records *records, struct gx_device device,
                    const struct gx_options *options, struct gx_triage *triage,
                    unsigned checks, bool whole)
{
  struct gx_arena arena = { 0 };
  struct gx_results *results = GX_NEW (&arena, struct gx_results, 1);
  results->arena = arena;
  results->unit = unit;
  results->options = options;
  results->triage = triage;
  results->sources.arena = &results->arena;
  results->device = device;
  results->uniformity
      = gx_analyse_uniformity (unit, (struct gx_uniformity_settings){ 0 });
  list_functions (results);
  mark_replaced (results);
  if (whole)
    collect_records (results);
  gx_run_checks (results, records, checks);
  return results;
}

/* A kernel is the surest to be in the user's own files.  */

const char *
gx_top_of_sources (struct gx_arena *arena, const struct gx_results *results)
{
  const char *file
      = results->findings.count ? results->findings.at[0].place.file : NULL;
  for (gx_id f = results->functions.count; f-- > 0;)
    if (results->functions.at[f].fn->kind == GX_KERNEL
        && results->functions.at[f].fn->place.file)
      file = results->functions.at[f].fn->place.file;
  return gx_source_root (arena, results->options->source_root, file);
}

void
gx_results_release (struct gx_results *results)
{
  if (results->pressure)
    gx_pressure_release (results->pressure);
  if (results->stacks)
    gx_arena_release (&results->stacks->summaries.arena);
  gx_arena_release (&results->spaces.summaries.arena);
  gx_uniformity_release (results->uniformity);
  struct gx_arena arena = results->arena;
  gx_arena_release (&arena);
}
