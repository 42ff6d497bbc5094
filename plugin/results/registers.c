/* Translate the results of core/pressure.h to source lines and variable names:
   the values live at the peak, the chains of calls, the variables in memory,
   and the occupancy.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/registers.h"

#include <stdlib.h>
#include <string.h>

struct collector
{
  struct gx_arena *arena;
  const struct gx_pressure *pressure;
  const struct gx_function *fn;
  struct gx_register_result result;
};

const char *
gx_limit_name (const struct gx_device *device, enum gx_limit limit)
{
  const char *const *files = device->target->allocator.file_names;
  const char *const names[] = { [GX_LIMIT_NONE] = NULL,
                                [GX_LIMIT_MAIN_FILE] = files[GX_MAIN_FILE],
                                [GX_LIMIT_SIDE_FILE] = files[GX_SIDE_FILE],
                                [GX_LIMIT_SHARED_MEMORY] = "shared memory",
                                [GX_LIMIT_BLOCK_SIZE] = "block size" };
  return names[limit];
}

static struct gx_place
place_of (const struct gx_function *fn, gx_id statement)
{
  gx_id note
      = statement == GX_NONE ? GX_NONE : fn->statements.at[statement].note;
  return note == GX_NONE ? fn->place : fn->notes.at[note].place;
}

/* What has no name comes last.  */

static int
compare_names (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) : !a - !b;
}

static int
by_name (const void *left, const void *right)
{
  const struct gx_live_variable *a = left, *b = right;
  return a->name || b->name ? compare_names (a->name, b->name)
                            : a->line - b->line;
}

static int
by_weight (const void *left, const void *right)
{
  const struct gx_live_variable *a = left, *b = right;
  for (int file = 0; file < GX_N_FILES; file++)
    if (a->load.of[file] != b->load.of[file])
      return a->load.of[file] > b->load.of[file] ? -1 : 1;
  return by_name (a, b);
}

/* List the values that are live at the statement PEAK, merged by variable or
   else by line, largest first.  */

static void
collect_live (struct collector *c, gx_id peak)
{
  struct gx_register_result *result = &c->result;
  const struct gx_liveness *liveness = &result->figures->liveness;
  gx_id_vec values = gx_live_at (c->arena, liveness, peak);
  struct gx_live_variable *all
      = GX_NEW (c->arena, struct gx_live_variable, values.count);
  for (gx_id i = 0; i < values.count; i++)
    {
      const struct gx_value *value = &c->fn->values.at[values.at[i]];
      all[i] = (struct gx_live_variable){
        value->name, value->name ? 0 : place_of (c->fn, value->statement).line,
        liveness->weights[values.at[i]]
      };
    }
  qsort (all, (size_t) values.count, sizeof *all, by_name);

  gx_id count = 0;
  for (gx_id i = 0; i < values.count; i++)
    {
      gx_add_load (&result->at_peak, &all[i].load, 1);
      if (count && by_name (&all[count - 1], &all[i]) == 0)
        gx_add_load (&all[count - 1].load, &all[i].load, 1);
      else
        all[count++] = all[i];
    }
  qsort (all, (size_t) count, sizeof *all, by_weight);
  result->live.at = all;
  result->live.count = result->live.capacity = count;
}

/* Describe the call site LINK.  CALLEE is its target if it is indirect, or
   GX_NONE.  */

static struct gx_call_result
call_at (const struct collector *c, struct gx_link link, gx_id callee)
{
  const struct gx_unit *unit = c->pressure->unit;
  const struct gx_function *caller = unit->functions.at[link.function];
  const struct gx_call_site *site = &caller->sites.at[link.site];
  callee = site->callee != GX_NONE ? site->callee : callee;
  const struct gx_function *target
      = callee == GX_NONE ? NULL : unit->functions.at[callee];
  return (struct gx_call_result){
    .caller = caller,
    .callee = !target                       ? site->name
              : site->kind == GX_SITE_SPAWN ? "parallel region"
              : site->kind == GX_SITE_TASK  ? "task"
                                            : target->source_name,
    .place = place_of (caller, site->statement),
    .across
    = *gx_site_load (&c->pressure->functions[link.function], link.site),
    .unknown
    = site->kind == GX_SITE_EXTERNAL || (target && !target->blocks.count)
  };
}

/* List the calls that give FUNCTION its external pressure, and those that lead
   from it to the callee that needs the most registers.  */

static void
collect_chains (struct collector *c, gx_id function)
{
  struct gx_register_result *result = &c->result;
  const struct gx_function_pressure *all = c->pressure->functions;
  gx_id length = all[function].chain_length;
  length = length < GX_LONGEST_LIST ? length : GX_LONGEST_LIST;
  result->from_callers.at = GX_NEW (c->arena, struct gx_call_result, length);
  result->from_callers.count = result->from_callers.capacity = length;
  for (gx_id f = function; length-- > 0; f = all[f].caller.function)
    result->from_callers.at[length] = call_at (c, all[f].caller, f);

  for (gx_id f = function; f != GX_NONE && all[f].heaviest.function != GX_NONE
                           && result->to_heaviest.count < GX_LONGEST_LIST;
       f = all[f].heaviest_callee)
    GX_PUSH (c->arena, result->to_heaviest,
             call_at (c, all[f].heaviest, all[f].heaviest_callee));
}

static int
by_size (const void *left, const void *right)
{
  const struct gx_variable *a = left, *b = right;
  return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes)
                              : compare_names (a->name, b->name);
}

static void
collect_variables (struct collector *c)
{
  struct gx_register_result *result = &c->result;
  size_t count = (size_t) c->fn->variables.count;
  struct gx_variable *all = GX_NEW (c->arena, struct gx_variable, count);
  for (size_t i = 0; i < count; i++)
    all[i] = c->fn->variables.at[i];
  qsort (all, count, sizeof *all, by_size);
  for (size_t i = 0; i < count; i++)
    if (all[i].storage == GX_STORAGE_SHARED)
      GX_PUSH (c->arena, result->shared, all[i]);
    else
      GX_PUSH (c->arena, result->frame, all[i]);
}

static void
collect_occupancy (struct collector *c, const struct gx_device *device)
{
  const struct gx_target *target = device->target;
  struct gx_register_result *result = &c->result;
  int workers = c->fn->launch[GX_AXIS_WORKER], lanes = target->allocator.lanes;
  int warps_each = (c->fn->launch[GX_AXIS_LANE] + lanes - 1) / lanes;
  int64_t least
      = c->fn->flat ? 0 : target->least_shared_bytes[device->language];
  if (result->shared_bytes < least)
    result->shared_bytes = least;
  result->occupancy = gx_find_occupancy (
      device->architecture, result->figures->registers, result->shared_bytes,
      workers
          ? workers * (warps_each ? warps_each : 1)
          : gx_default_workers (target, device->architecture, device->language,
                                c->fn->launch[GX_AXIS_GANG]),
      !workers);
}

struct gx_register_result
gx_collect_registers (struct gx_arena *arena, const struct gx_device *device,
                      const struct gx_pressure *pressure, gx_id function)
{
  const struct gx_function_pressure *figures = &pressure->functions[function];
  struct collector c
      = { arena,
          pressure,
          pressure->unit->functions.at[function],
          { .figures = figures, .shared_bytes = figures->shared_bytes } };
  gx_id peak = figures->peaks[GX_MAIN_FILE];
  c.result.peak = place_of (c.fn, peak);
  if (peak != GX_NONE)
    collect_live (&c, peak);
  for (gx_id site = 0; site < c.fn->sites.count; site++)
    GX_PUSH (arena, c.result.calls,
             call_at (&c, (struct gx_link){ function, site }, GX_NONE));
  collect_chains (&c, function);
  collect_variables (&c);
  if (c.fn->kind == GX_KERNEL)
    collect_occupancy (&c, device);
  return c.result;
}
