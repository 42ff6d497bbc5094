/* The check register-pressure: kernels whose estimate is above the threshold,
   and functions that want more registers than they may have.

   All OpenMP kernels for nvptx share one count, so the finding goes only to
   those that would exceed the threshold on their own.

   The estimate is a guess.  So the default threshold must be exceeded by the
   allocator's margin, and no finding goes to a kernel that a directive keeps
   within its threshold.  The user's own max-registers has no margin.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/launch.h"
#include "results/pressure-words.h"
#include "results/results.h"
#include "results/words.h"

#include <inttypes.h>

/* What KERNEL would need if it were alone in the program.  */

static int64_t
own_need (const struct gx_results *results,
          const struct gx_function_result *kernel)
{
  const struct gx_function_pressure *figures = kernel->registers.figures;
  if (figures->raised_by == GX_NONE)
    return figures->registers[GX_MAIN_FILE];
  int64_t most = 0, wanted[GX_N_FILES];
  for (gx_id i = 0; i < kernel->usage.reached.count; i++)
    {
      results->device.target->allocator.estimate (
          &results->pressure->functions[kernel->usage.reached.at[i]].demand,
          wanted);
      most = wanted[GX_MAIN_FILE] > most ? wanted[GX_MAIN_FILE] : most;
    }
  return most;
}

/* Whether the kernel that raises KERNEL's count gets a finding of its own.  */

static bool
blamed_elsewhere_p (const struct gx_results *results,
                    const struct gx_function_result *kernel)
{
  gx_id raiser = kernel->registers.figures->raised_by;
  return raiser != GX_NONE && results->by_id[raiser]->kernel
         && results->by_id[raiser]->kernel->selected;
}

static struct gx_fix
remedy_for (struct gx_arena *arena, const struct gx_function_pressure *figures,
            bool own)
{
  if (figures->raised_by_library)
    return GX_FIX (
        arena, RAISE_THRESHOLD,
        gx_format (arena, "%" PRId64, figures->registers[GX_MAIN_FILE]));
  return own ? GX_FIX (arena, SHORTEN_LIVES, NULL)
             : GX_FIX (arena, LIGHTEN_OTHER, NULL);
}

/* Whether the allocator may well give KERNEL no more than MOST registers.  */

static bool
may_fit_p (const struct gx_results *results,
           const struct gx_function_result *kernel, int64_t most)
{
  const struct gx_allocator *allocator = &results->device.target->allocator;
  const struct gx_function_pressure *figures = kernel->registers.figures;
  int margin = results->options->max_registers.given ? 0 : allocator->margin;
  return figures->registers[GX_MAIN_FILE] * (100 - margin) / 100 <= most
         || gx_register_limit (allocator, kernel->fn->thread_bound) <= most;
}

static void
check_kernel (struct gx_results *results,
              const struct gx_function_result *kernel)
{
  const struct gx_function_pressure *figures = kernel->registers.figures;
  const struct gx_number *option = &results->options->max_registers;
  int64_t most = option->given ? (int) option->value
                               : results->device.target->register_threshold;
  int64_t count = figures->registers[GX_MAIN_FILE];
  bool own = own_need (results, kernel) > most;
  if (may_fit_p (results, kernel, most)
      || (!own && blamed_elsewhere_p (results, kernel)))
    return;

  struct gx_arena *arena = &results->arena;
  const struct gx_function_result *heaviest
      = gx_heaviest_function (results, kernel);
  const char *source = gx_register_source_words (arena, results, kernel);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = kernel->fn->place,
          .cause
          = gx_format (arena, "above the threshold of %" PRId64 ": %s%s%s",
                       most, gx_estimate_words (arena, results, kernel),
                       source ? "; " : "", source ? source : ""),
          .remedy = remedy_for (arena, figures, own),
          .cost = kernel->usage.work * (count - most) / count,
          .related = heaviest->registers.peak,
          .related_text = gx_peak_words (arena, results, heaviest),
          .figures = { { "registers", count }, { "threshold", most } } });
}

/* Report that FUNCTION has more values live than it may have registers.  */

static void
check_spills (struct gx_results *results,
              const struct gx_function_result *function)
{
  const struct gx_demand *demand = &function->registers.figures->demand;
  int64_t own = demand->own[GX_MAIN_FILE];
  int64_t limit = function->registers.figures->limit;
  gx_add_finding (
      results,
      (struct gx_record){
          .place = function->registers.peak,
          .subject = "spills",
          .cause = gx_peak_words (&results->arena, results, function),
          .remedy = GX_FIX (&results->arena, SHORTEN_LIVES, NULL),
          .cost
          = function->work->below[GX_ENTRY_BLOCK] * (own - limit) / limit,
          .figures = { { "registers", own }, { "threshold", limit } } });
}

static void
check_register_pressure (struct gx_results *results,
                         const struct gx_function_result *function)
{
  gx_id before = results->findings.count;
  if (function->fn->kind == GX_KERNEL)
    check_kernel (results, function);
  if (function->registers.figures->spills && results->findings.count == before)
    check_spills (results, function);
}

GX_DEFINE_CHECKER (REGISTER_PRESSURE) = { .run = check_register_pressure };
