/* The check lost-private: OpenACC data that one partitioned loop writes is
   lost after it, because GCC gives each thread its own copy.

   The repair pass leaves a record of each such variable; see core/privates.h.
   This file only words the records.  A variable that was not repaired draws a
   warning if there is evidence that a store is lost.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/privates.h"
#include "results/results.h"
#include "results/words.h"

static bool
lost_p (const struct gx_private_record *record)
{
  return record->refusal && record->evident && record->name;
}

static bool
possible_p (const struct gx_function *fn, const struct gx_device *device)
{
  (void) device;
  for (gx_id i = 0; i < fn->privates.count; i++)
    if (lost_p (&fn->privates.at[i]))
      return true;
  return false;
}

/* What is wrong with the variable of RECORD, which is called NAME.  */

static const char *
cause_of (struct gx_arena *arena, const struct gx_private_record *record,
          const char *name)
{
  static const char *const hazards[]
      = { [GX_HAZARD_LOOP] = "keeps only the first thread's after this loop",
          [GX_HAZARD_ROUTINE] = "the threads of this routine do not share one",
          [GX_HAZARD_CALLERS] = "does not broadcast this store to the others",
          [GX_HAZARD_ATOMIC] = "atomic operations do not work on such a copy",
          [GX_HAZARD_BROADCAST] = "only the first worker makes this store" };
  const char *thread = gx_axis_name (record->axis);
  if (!record->evident)
    return gx_format (arena,
                      "GCC gives each thread its own copy of %s, and %s", name,
                      hazards[record->hazard]);
  return gx_format (arena,
                    "GCC gives each %s its own copy of %s, and keeps only the"
                    " first %s's after this loop",
                    thread, name, thread);
}

static void
report (struct gx_results *results, const struct gx_function *fn,
        const struct gx_private_record *record)
{
  struct gx_arena *arena = &results->arena;
  const char *name = record->name ? record->name : "a temporary";
  struct gx_record finding
      = { .place = record->cause,
          .subject = name,
          .cause
          = gx_format (arena, "%s; it %s", cause_of (arena, record, name),
                       gx_private_fate (arena, fn, record)),
          .remedy = GX_FIX (arena, GANG_PRIVATE, name),
          .repaired = !record->refusal };
  if (record->evident)
    {
      finding.related = record->read;
      finding.related_text = gx_format (arena, "%s is read here", name);
    }
  gx_add_finding (results, finding);
}

static void
check_lost_private (struct gx_results *results,
                    const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->privates.count; i++)
    if (lost_p (&fn->privates.at[i]))
      report (results, fn, &fn->privates.at[i]);
}

static void
note_repairs (struct gx_results *results,
              const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->privates.count; i++)
    if (!fn->privates.at[i].refusal)
      report (results, fn, &fn->privates.at[i]);
}

GX_DEFINE_CHECKER (LOST_PRIVATE) = { .run = check_lost_private,
                                     .possible_p = possible_p,
                                     .note_repairs = note_repairs };
