/* Run the checks, and put their findings and the remarks in order.

   1. The records that the passes of either compiler have made are added, each
      under the device function that it belongs to.
   2. Each check runs on each function that a kernel can reach.
   3. Copies are merged: the optimisers duplicate statements within a function,
      and inlining and templates duplicate them across functions.
   4. Comments and the baseline silence findings, and a profile gives them new
      costs.
   5. Findings are ranked, with wrong code first and the rest by cost.  Remarks
      are put in source order.

   Every report is written from the two lists that result.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/findings.h"

#include "results/results.h"
#include "results/triage.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define GX_DEFINE_CHECK(id, ...) extern GX_DEFINE_CHECKER (id);
#include "core/checks.def"
#undef GX_DEFINE_CHECK

const struct gx_checker *const gx_checkers[GX_N_CHECKS] = {
#define GX_DEFINE_CHECK(id, ...) &gx_checker_##id,
#include "core/checks.def"
#undef GX_DEFINE_CHECK
};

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
gx_record_prefix (const struct gx_record *record)
{
  if (record->pass)
    return record->done ? "changed: " : "declined: ";
  return record->repaired           ? "repaired: "
         : record->unproven         ? "possibly wrong: "
         : gx_wrong_code_p (record) ? "wrong code: "
                                    : "";
}

void
gx_add_finding (struct gx_results *results, struct gx_record finding)
{
  GX_PUSH (&results->arena, results->findings, finding);
}

/* Whether CHECKER may find something in FN.  */

static bool
applies_p (const struct gx_checker *checker, const struct gx_function *fn,
           const struct gx_device *device)
{
  return checker->run && fn->blocks.count
         && (!checker->possible_p || checker->possible_p (fn, device));
}

unsigned
gx_checks_to_run (const struct gx_unit *unit, const struct gx_records *records,
                  const struct gx_device *device,
                  const struct gx_options *options)
{
  if (options->report)
    return GX_ALL_CHECKS;
  unsigned wanted
      = (GX_WRONG_CODE_CHECKS | options->error) & ~options->no_warn;
  unsigned checks = 0;
  for (int check = 0; check < GX_N_CHECKS; check++)
    for (gx_id f = 0;
         f < unit->functions.count && (wanted & ~checks) >> check & 1; f++)
      if (applies_p (gx_checkers[check], unit->functions.at[f], device))
        checks |= 1U << check;
  for (gx_id i = 0; i < records->all.count; i++)
    if (!records->all.at[i].pass)
      checks |= options->error & 1U << records->all.at[i].check;
  return checks;
}

bool
gx_only_matches_p (const struct gx_options *options, const char *name,
                   const char *file)
{
  return !options->only || fnmatch (options->only, name, 0) == 0
         || (file
             && (fnmatch (options->only, file, 0) == 0
                 || fnmatch (options->only, gx_base_name (file), 0) == 0));
}

/* The option "only" never hides wrong code.  */

enum gx_level
gx_level_of (const struct gx_record *finding, const struct gx_options *options)
{
  bool wrong_code = gx_wrong_code_p (finding);
  if (options->no_warn >> finding->check & 1)
    return GX_LEVEL_SILENCED;
  if (finding->repaired || finding->unproven)
    return GX_LEVEL_NOTE;
  if (options->error >> finding->check & 1
      && (wrong_code || finding->selected))
    return GX_LEVEL_ERROR;
  return wrong_code ? GX_LEVEL_WARNING : GX_LEVEL_NOTE;
}

bool
gx_applicable_p (struct gx_sources *sources, const struct gx_record *finding)
{
  return finding->edits.at[0].text && !finding->repaired && !finding->unproven
         && finding->edited_lines
                == gx_hash_edited_lines (sources, &finding->edits);
}

/* Return the class of FINDING in the ranking, in which higher comes first.  */

static int
urgency (const struct gx_record *finding)
{
  return finding->repaired ? 0 : gx_wrong_code_p (finding) ? 2 : 1;
}

int
gx_compare_subjects (const struct gx_record *a, const struct gx_record *b)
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

int
gx_compare_remarks (const struct gx_record *a, const struct gx_record *b)
{
  int order = strcmp (a->pass, b->pass);
  order = order ? order : b->done - a->done;
  return order ? order : strcmp (a->cause, b->cause);
}

/* Comparison functions for qsort.  */

static int
by_rank (const void *left, const void *right)
{
  const struct gx_record *a = left, *b = right;
  int order = urgency (b) - urgency (a);
  order = order ? order : a->unproven - b->unproven;
  order = order ? order : (a->cost < b->cost) - (a->cost > b->cost);
  order = order ? order : gx_compare_subjects (a, b);
  order = order ? order : strcmp (a->function, b->function);
  order = order ? order : a->place.column - b->place.column;
  return order ? order : strcmp (a->cause, b->cause);
}

static int
by_subject_and_function (const void *left, const void *right)
{
  const struct gx_record *a = left, *b = right;
  int order = gx_compare_subjects (a, b);
  order = order ? order : strcmp (a->function, b->function);
  return order ? order : by_rank (a, b);
}

static int
by_subject (const void *left, const void *right)
{
  const struct gx_record *a = left, *b = right;
  int order = gx_compare_subjects (a, b);
  order = order ? order : b->selected - a->selected;
  return order ? order : by_rank (a, b);
}

static int
by_place (const void *left, const void *right)
{
  const struct gx_record *a = left, *b = right;
  int order = gx_compare_places (&a->place, &b->place);
  order = order ? order : gx_compare_remarks (a, b);
  order = order ? order : gx_listed_p (b) - gx_listed_p (a);
  return order ? order : strcmp (a->function, b->function);
}

static int
by_name (const void *left, const void *right)
{
  return strcmp (
      ((const struct gx_function_result *const *) left)[0]->fn->name,
      ((const struct gx_function_result *const *) right)[0]->fn->name);
}

static void
sort (struct gx_record *records, gx_id count,
      int (*compare) (const void *, const void *))
{
  if (count)
    qsort (records, (size_t) count, sizeof *records, compare);
}

/* Of the findings on one subject, keep one in each function, and mark all but
   the first of those as repeated.  */

static void
merge_findings (struct gx_results *results)
{
  struct gx_record *all = results->findings.at;
  gx_id kept = 0;
  sort (all, results->findings.count, by_subject_and_function);
  for (gx_id i = 0; i < results->findings.count; i++)
    if (!kept || all[i].owner != all[kept - 1].owner
        || gx_compare_subjects (&all[i], &all[kept - 1]) != 0)
      all[kept++] = all[i];
    else
      all[kept - 1].cost += all[i].cost;
  results->findings.count = kept;

  for (gx_id i = 0; results->triage->profile && i < kept; i++)
    if (!gx_wrong_code_p (&all[i]))
      all[i].cost
          = gx_profiled_cost (results->triage->profile, results, &all[i]);
  sort (all, kept, by_subject);
  gx_triage_findings (results->triage, results);
  for (gx_id i = 1; i < kept; i++)
    all[i].repeated = gx_compare_subjects (&all[i], &all[i - 1]) == 0
                      && all[i].level <= all[i - 1].level;
  sort (all, kept, by_rank);
}

/* Likewise for the remarks that say the same at one place.  */

static void
merge_remarks (struct gx_results *results)
{
  struct gx_record *all = results->remarks.at;
  gx_id kept = 0;
  sort (all, results->remarks.count, by_place);
  for (gx_id i = 0; i < results->remarks.count; i++)
    {
      const struct gx_record *last = kept ? &all[kept - 1] : NULL;
      all[i].repeated = last
                        && !gx_compare_places (&all[i].place, &last->place)
                        && !gx_compare_remarks (&all[i], last);
      if (!all[i].repeated || strcmp (all[i].function, last->function) != 0)
        all[kept++] = all[i];
    }
  results->remarks.count = kept;
}

/* Return the function that RECORD is shown under, or null.  That is the one
   that it names.  If it names a host function, it is the last kernel of that
   function which starts no later than RECORD's line.  NAMED has the COUNT
   functions, sorted by name.  */

static const struct gx_function_result *
find_owner (const struct gx_function_result **named, gx_id count,
            const struct gx_record *record)
{
  gx_id low = 0;
  for (gx_id high = count; low < high;)
    if (strcmp (named[(low + high) / 2]->fn->name, record->function) < 0)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  const struct gx_function_result *found = NULL;
  int latest = -1;
  size_t length = strlen (record->function);
  for (; low < count
         && !strncmp (named[low]->fn->name, record->function, length);
       low++)
    {
      /* Static functions and overloads share names, so the line decides.  */
      const struct gx_function *fn = named[low]->fn;
      bool exact = !fn->name[length];
      bool precedes = gx_compare_files (&fn->place, &record->place) == 0
                      && fn->place.line <= record->place.line;
      int line = precedes ? fn->place.line : exact ? 0 : -1;
      if (line > latest && !named[low]->replaced
          && (exact || (fn->name[length] == '.' && fn->kind == GX_KERNEL)))
        {
          found = named[low];
          latest = line;
        }
    }
  return found;
}

/* Add the passes' RECORDS to the findings and remarks of RESULTS.  People are
   not shown the remarks on a function that never runs.  */

static void
add_records (struct gx_results *results, const struct gx_records *records)
{
  gx_id count = results->functions.count;
  const struct gx_function_result **named
      = GX_NEW (&results->arena, const struct gx_function_result *, count + 1);
  for (gx_id f = 0; f < count; f++)
    named[f] = &results->functions.at[f];
  qsort (named, (size_t) count, sizeof (const struct gx_function_result *),
         by_name);

  for (gx_id i = 0; i < records->all.count; i++)
    {
      struct gx_record record = records->all.at[i];
      const struct gx_function_result *owner
          = find_owner (named, count, &record);
      record.owner = owner ? owner->id : GX_NONE;
      record.selected
          = (owner && gx_wanted_p (owner))
            || gx_only_matches_p (results->options, record.function,
                                  record.place.file);
      record.level = !record.pass ? gx_level_of (&record, results->options)
                     : !owner || gx_called_p (owner->model)
                         ? GX_LEVEL_NOTE
                         : GX_LEVEL_SILENCED;
      if (record.pass)
        GX_PUSH (&results->arena, results->remarks, record);
      else
        gx_add_finding (results, record);
    }
}

/* Run CHECK on FUNCTION, and complete what it adds to RESULTS.  */

static void
run_check (struct gx_results *results, enum gx_check check,
           const struct gx_function_result *function)
{
  const struct gx_checker *checker = gx_checkers[check];
  gx_id first = results->findings.count;
  if (applies_p (checker, function->fn, &results->device))
    checker->run (results, function);
  if (checker->note_repairs && results->options->report)
    checker->note_repairs (results, function);
  for (gx_id i = first; i < results->findings.count; i++)
    {
      struct gx_record *finding = &results->findings.at[i];
      finding->check = check;
      finding->function = function->fn->name;
      finding->owner = function->id;
      finding->selected = gx_wanted_p (function);
      finding->level = gx_level_of (finding, results->options);
    }
}

/* A function that never runs is not checked: its arguments are unknown, so
   every check would suspect it.  */

void
gx_run_checks (struct gx_results *results, const struct gx_records *records,
               unsigned checks)
{
  add_records (results, records);
  for (gx_id f = 0; f < results->functions.count; f++)
    for (enum gx_check check = 0; check < GX_N_CHECKS; check++)
      if (checks >> check & 1 && !results->functions.at[f].replaced
          && gx_called_p (results->functions.at[f].model))
        run_check (results, check, &results->functions.at[f]);
  merge_findings (results);
  merge_remarks (results);
}
