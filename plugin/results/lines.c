/* Gather what the results say of each source line.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/lines.h"

#include <stdlib.h>

static void
add_mark (struct gx_lines *l, struct gx_place place, enum gx_line_fact kind,
          int64_t value)
{
  place.column = 0;
  if (place.file && place.line > 0)
    GX_PUSH (l->arena, l->marks,
             ((struct gx_line_mark){ place, kind, value }));
}

static void
mark_pressure (struct gx_lines *l, const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  const struct gx_load *at = function->registers.figures->liveness.at;
  add_mark (l, fn->place, GX_LINE_PRESSURE, 0);
  for (gx_id i = 0; i < fn->statements.count; i++)
    if (fn->statements.at[i].note != GX_NONE)
      {
        int64_t live = at[i].of[GX_MAIN_FILE];
        add_mark (l, fn->notes.at[fn->statements.at[i].note].place,
                  GX_LINE_PRESSURE, live);
        if (live > l->highest_pressure)
          l->highest_pressure = live;
      }
}

static void
mark_function (struct gx_lines *l, const struct gx_function_result *function)
{
  mark_pressure (l, function);
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      if (branch->origin == GX_ORIGIN_USER)
        add_mark (l, branch->place, GX_LINE_BRANCH, branch->axes & GX_LANE);
    }
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *access = &function->accesses.at[i];
      struct gx_slope slope = access->slope;
      if (slope.kind != GX_SLOPE_CONSTANT)
        add_mark (l, access->place,
                  slope.kind == GX_SLOPE_SYMBOLIC ? GX_LINE_SYMBOLIC_STRIDE
                                                  : GX_LINE_NO_STRIDE,
                  0);
      else if (slope.step)
        add_mark (l, access->place, GX_LINE_STRIDE, slope.step);
    }
}

static int
compare_marks (const void *left, const void *right)
{
  const struct gx_line_mark *a = left, *b = right;
  int order = gx_compare_places (&a->place, &b->place);
  order = order ? order : (int) a->kind - (int) b->kind;
  return order ? order : (a->value > b->value) - (a->value < b->value);
}

struct gx_lines
gx_mark_lines (struct gx_arena *arena, const struct gx_results *results,
               const struct gx_regions *regions)
{
  struct gx_lines lines = { .arena = arena }, *l = &lines;
  for (gx_id i = 0; i < regions->all.count; i++)
    for (gx_id k = 0; k < regions->all.at[i].members.count; k++)
      mark_function (l, regions->all.at[i].members.at[k]);
  for (gx_id i = 0; i < results->findings.count; i++)
    if (gx_listed_p (&results->findings.at[i]))
      add_mark (l, results->findings.at[i].place, GX_LINE_FINDING, i);
  for (gx_id i = 0; i < results->remarks.count; i++)
    if (gx_listed_p (&results->remarks.at[i]))
      add_mark (l, results->remarks.at[i].place, GX_LINE_REMARK, i);
  if (l->marks.count)
    qsort (l->marks.at, (size_t) l->marks.count, sizeof *l->marks.at,
           compare_marks);

  gx_id kept = 0;
  for (gx_id i = 0; i < l->marks.count; i++)
    if (!kept || compare_marks (&l->marks.at[kept - 1], &l->marks.at[i]) != 0)
      l->marks.at[kept++] = l->marks.at[i];
  l->marks.count = kept;
  return lines;
}
