/* The text report: function by function, the user's divergent branches and
   then what pressure-text.c says.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/results.h"
#include "report/words.h"

#include <string.h>

struct totals
{
  int kernels, others, branches, divergent;
};

void
gx_write_place (FILE *out, const struct gx_place *place)
{
  fprintf (out, "%s:%d:%d: ", place->file ? place->file : "<unknown>",
           place->line, place->column);
}

static const char *
plural (int count, const char *ending)
{
  return count == 1 ? "" : ending;
}

static void
write_heading (FILE *out, const struct gx_function_result *function,
               const char *target)
{
  static const char *const kinds[]
      = { [GX_FUNCTION] = "function",
          [GX_KERNEL] = "kernel in",
          [GX_PARALLEL_BODY] = "parallel region in" };
  const struct gx_function *fn = function->fn;
  gx_write_place (out, &fn->place);
  fprintf (out, "%s %s (%s) ",
           fn->kind == GX_FUNCTION && strstr (fn->name, "._omp_fn.")
               ? "task in"
               : kinds[fn->kind],
           fn->source_name, target);
  if (function->axes)
    fprintf (out, "runs by %s\n", gx_axes_words (function->axes));
  else
    fputs ("runs on one thread\n", out);
}

/* The optimisers copy branches, so one line stands for all at a place.  Return
   the index of the first branch at a later place.  */

static gx_id
write_branches_at (FILE *out, const struct gx_function_result *function,
                   gx_id first, struct totals *totals)
{
  const struct gx_branch_result *all = function->branches.at, *worst = NULL;
  gx_id end = first;
  for (; end < function->branches.count
         && gx_compare_places (&all[end].place, &all[first].place) == 0;
       end++)
    if (all[end].origin == GX_ORIGIN_USER
        && (!worst || all[end].axes > worst->axes))
      worst = &all[end];

  totals->branches += worst != NULL;
  if (worst && worst->axes & GX_LANE)
    {
      totals->divergent++;
      fputs ("  ", out);
      gx_write_place (out, &worst->place);
      fprintf (out, "divergent branch: it %s\n", worst->reason);
    }
  return end;
}

/* A function that never runs is left out: its arguments are unknown, so all
   its branches would be listed.  */

void
gx_write_text (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  struct totals totals = { 0 };
  for (gx_id f = 0; f < results->functions.count; f++)
    {
      const struct gx_function_result *function = &results->functions.at[f];
      if (!function->selected || !gx_called_p (function->model))
        continue;
      ++*(function->fn->kind == GX_KERNEL ? &totals.kernels : &totals.others);
      write_heading (out, function, results->device.target->name);
      for (gx_id i = 0; i < function->branches.count;)
        i = write_branches_at (out, function, i, &totals);
      gx_write_pressure_text (out, results, function);
    }
  fprintf (out,
           "gpuxform: %s: %d kernel%s and %d other function%s analysed; "
           "lanes may diverge at %d of %d branch%s\n",
           results->device.target->name, totals.kernels,
           plural (totals.kernels, "s"), totals.others,
           plural (totals.others, "s"), totals.divergent, totals.branches,
           plural (totals.branches, "es"));
}
