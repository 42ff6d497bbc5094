/* Running the checks, and ranking what they find.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/findings.h"

#include "results/checks/list.h"

#include <stdlib.h>
#include <string.h>

const char *
gx_level_name (enum gx_level level)
{
  static const char *const names[] = { [GX_LEVEL_SILENCED] = "silenced",
                                       [GX_LEVEL_NOTE] = "note",
                                       [GX_LEVEL_WARNING] = "warning",
                                       [GX_LEVEL_ERROR] = "error" };
  return names[level];
}

const char *
gx_finding_prefix (const struct gx_finding *finding)
{
  return finding->repaired                      ? "repaired: "
         : finding->unproven                    ? "possibly wrong: "
         : gx_checks[finding->check].wrong_code ? "wrong code: "
                                                : "";
}

void
gx_add_finding (struct gx_results *results, struct gx_finding finding)
{
  GX_PUSH (&results->arena, results->findings, finding);
}

static bool
possible_p (const struct gx_checker *checker, const struct gx_unit *unit,
            const struct gx_device *device)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (unit->functions.at[f]->blocks.count
        && (!checker->possible_p
            || checker->possible_p (unit->functions.at[f], device)))
      return true;
  return false;
}

unsigned
gx_checks_to_run (const struct gx_unit *unit, const struct gx_device *device,
                  const struct gx_options *options)
{
  unsigned wanted = options->report ? GX_ALL_CHECKS
                                    : (GX_WRONG_CODE_CHECKS | options->error)
                                          & ~options->no_warn;
  unsigned checks = 0;
  for (const struct gx_checker *checker = gx_checkers; checker->run; checker++)
    if (wanted >> checker->check & 1
        && (options->report || !checker->notes_only)
        && possible_p (checker, unit, device))
      checks |= 1U << checker->check;
  return checks;
}

/* The option "only" never hides wrong code.  */

static enum gx_level
level_of (const struct gx_finding *finding, const struct gx_options *options)
{
  bool wrong_code = gx_checks[finding->check].wrong_code;
  if (options->no_warn >> finding->check & 1)
    return GX_LEVEL_SILENCED;
  if (finding->repaired || finding->unproven)
    return GX_LEVEL_NOTE;
  if (options->error >> finding->check & 1
      && (wrong_code || finding->selected))
    return GX_LEVEL_ERROR;
  return wrong_code ? GX_LEVEL_WARNING : GX_LEVEL_NOTE;
}

static int
urgency (const struct gx_finding *finding)
{
  return finding->repaired ? 0 : gx_checks[finding->check].wrong_code ? 2 : 1;
}

int
gx_compare_subjects (const struct gx_finding *a, const struct gx_finding *b)
{
  int order = gx_compare_files (&a->place, &b->place);
  order = order ? order : a->place.line - b->place.line;
  order = order ? order : (int) a->check - (int) b->check;
  if (!order && gx_checks[a->check].wrong_code)
    order = a->place.column - b->place.column;
  return order ? order
               : strcmp (a->subject ? a->subject : "",
                         b->subject ? b->subject : "");
}

static int
by_rank (const void *left, const void *right)
{
  const struct gx_finding *a = left, *b = right;
  int order = urgency (b) - urgency (a);
  order = order ? order : a->unproven - b->unproven;
  order = order ? order : (a->cost < b->cost) - (a->cost > b->cost);
  order = order ? order : gx_compare_subjects (a, b);
  order = order ? order : strcmp (a->fn->name, b->fn->name);
  order = order ? order : a->place.column - b->place.column;
  return order ? order : strcmp (a->cause, b->cause);
}

static int
by_subject_and_function (const void *left, const void *right)
{
  const struct gx_finding *a = left, *b = right;
  int order = gx_compare_subjects (a, b);
  order = order ? order : strcmp (a->fn->name, b->fn->name);
  return order ? order : by_rank (a, b);
}

static int
by_subject (const void *left, const void *right)
{
  const struct gx_finding *a = left, *b = right;
  int order = gx_compare_subjects (a, b);
  order = order ? order : b->selected - a->selected;
  return order ? order : by_rank (a, b);
}

static void
sort (struct gx_results *results, int (*compare) (const void *, const void *))
{
  if (results->findings.count)
    qsort (results->findings.at, (size_t) results->findings.count,
           sizeof *results->findings.at, compare);
}

/* The optimisers copy statements within a function, and inlining and templates
   copy them into others.  */

static void
merge_copies (struct gx_results *results)
{
  struct gx_finding *all = results->findings.at;
  gx_id kept = 0;
  sort (results, by_subject_and_function);
  for (gx_id i = 0; i < results->findings.count; i++)
    if (!kept || all[i].fn != all[kept - 1].fn
        || gx_compare_subjects (&all[i], &all[kept - 1]) != 0)
      all[kept++] = all[i];
    else
      all[kept - 1].cost += all[i].cost;
  results->findings.count = kept;

  sort (results, by_subject);
  for (gx_id i = 1; i < kept; i++)
    all[i].repeated = gx_compare_subjects (&all[i], &all[i - 1]) == 0
                      && all[i].level <= all[i - 1].level;
}

static void
check_function (struct gx_results *results,
                const struct gx_function_result *function, unsigned checks)
{
  gx_id first = results->findings.count;
  for (const struct gx_checker *checker = gx_checkers; checker->run; checker++)
    if (checks >> checker->check & 1
        && (!checker->possible_p
            || checker->possible_p (function->fn, &results->device)))
      checker->run (results, function);
  for (gx_id i = first; i < results->findings.count; i++)
    {
      struct gx_finding *finding = &results->findings.at[i];
      finding->function = function->id;
      finding->selected = gx_wanted_p (function);
      finding->level = level_of (finding, results->options);
    }
}

/* A function that never runs is left out: its arguments are unknown, so every
   check would suspect it.  */

void
gx_run_checks (struct gx_results *results, unsigned checks)
{
  for (gx_id f = 0; f < results->functions.count; f++)
    if (gx_called_p (results->functions.at[f].model))
      check_function (results, &results->functions.at[f], checks);
  merge_copies (results);
  sort (results, by_rank);
}
