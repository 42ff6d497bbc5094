/* Run the checks of the host compiler.

   They all run on every unit with offload code, whatever the options: the
   link may ask for a report, or for an error, and sees only what the object
   carries.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/host-checks.h"

#include "results/places.h"

#include <stdlib.h>

void
gx_add_host_finding (struct gx_host_checks *checks,
                     const struct gx_host_function *function,
                     struct gx_record finding)
{
  finding.check = checks->check;
  finding.owner = function->id;
  GX_PUSH (checks->arena, checks->findings, finding);
}

/* Run CHECKER on each compute construct of FUNCTION, or on the whole of it if
   it is offloadable.  */

static void
check_regions (struct gx_host_checks *checks, const struct gx_checker *checker,
               const struct gx_host_function *function)
{
  const struct gx_host_region *body = &function->body;
  for (gx_id id = 0; id < body->items.count; id++)
    if (id ? gx_compute_construct_p (&body->items.at[id])
           : function->offloadable && !function->has_directives)
      {
        checker->run_on_region (checks, function, id);
        id = body->items.at[id].end - 1;
      }
}

/* Order pointers into one array of findings by subject, function and age.  */

static int
by_subject_and_age (const void *left, const void *right)
{
  const struct gx_record *a = *(const struct gx_record *const *) left;
  const struct gx_record *b = *(const struct gx_record *const *) right;
  int order = gx_compare_subjects (a, b);
  order = order ? order : a->owner - b->owner;
  return order ? order : (a > b) - (a < b);
}

/* Each instance of a template keeps its own, for its kernel's report.  */

static void
drop_repeated_findings (struct gx_host_checks *checks)
{
  gx_id count = checks->findings.count;
  const struct gx_record **sorted
      = GX_NEW (checks->arena, const struct gx_record *, count + 1);
  for (gx_id i = 0; i < count; i++)
    sorted[i] = &checks->findings.at[i];
  qsort (sorted, (size_t) count, sizeof (const struct gx_record *),
         by_subject_and_age);
  checks->findings.count = checks->findings.capacity = 0;
  for (gx_id i = 0; i < count; i++)
    if (!i || gx_compare_subjects (sorted[i - 1], sorted[i]) != 0
        || sorted[i - 1]->owner != sorted[i]->owner)
      GX_PUSH (checks->arena, checks->findings, *sorted[i]);
}

void
gx_run_host_checks (struct gx_host_checks *checks)
{
  if (!checks->unit->beyond_model)
    checks->mapping = gx_follow_data (checks->unit);
  for (checks->check = 0; checks->check < GX_N_CHECKS; checks->check++)
    {
      const struct gx_checker *checker = gx_checkers[checks->check];
      if (checks->unit->beyond_model
          && checks->check != GX_CHECK_NO_DEVICE_CODE)
        continue;
      if (checker->run_on_unit)
        checker->run_on_unit (checks);
      for (gx_id f = 0;
           checker->run_on_region && f < checks->unit->functions.count; f++)
        if (checks->unit->functions.at[f]->offloadable
            || checks->unit->functions.at[f]->has_directives)
          check_regions (checks, checker, checks->unit->functions.at[f]);
    }
  drop_repeated_findings (checks);
}
