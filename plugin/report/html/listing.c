/* The source in the HTML report, with what is known of each line.

   Every fact becomes a mark at a line.  Sorted, the marks say which lines to
   show, and what stands beside each.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/html/page.h"

#include <inttypes.h>
#include <stdlib.h>

enum
{
  CONTEXT_LINES = 2,
  LONGEST_GAP = 8, /* Of lines without marks, that is still shown.  */
  MOST_STRIDES = 4
};

enum kind
{
  PRESSURE, /* VALUE is the registers live.  */
  BRANCH,   /* VALUE says whether it varies by lane.  */
  STRIDE,   /* VALUE is in bytes.  */
  SYMBOLIC_STRIDE,
  NO_STRIDE,
  FINDING, /* VALUE is its index.  */
  REMARK   /* Likewise.  */
};

struct mark
{
  struct gx_place place; /* With no column.  */
  enum kind kind;
  int64_t value;
};

struct lister
{
  struct gx_page *page;
  GX_VEC (struct mark) marks;
  int64_t highest_pressure;
};

static void
add_mark (struct lister *l, struct gx_place place, enum kind kind,
          int64_t value)
{
  place.column = 0;
  if (place.file && place.line > 0)
    GX_PUSH (l->page->arena, l->marks, ((struct mark){ place, kind, value }));
}

static void
mark_pressure (struct lister *l, const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  const struct gx_load *at = function->registers.figures->liveness.at;
  add_mark (l, fn->place, PRESSURE, 0);
  for (gx_id i = 0; i < fn->statements.count; i++)
    if (fn->statements.at[i].note != GX_NONE)
      {
        int64_t live = at[i].of[GX_MAIN_FILE];
        add_mark (l, fn->notes.at[fn->statements.at[i].note].place, PRESSURE,
                  live);
        if (live > l->highest_pressure)
          l->highest_pressure = live;
      }
}

static void
mark_function (struct lister *l, const struct gx_function_result *function)
{
  mark_pressure (l, function);
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      if (branch->origin == GX_ORIGIN_USER)
        add_mark (l, branch->place, BRANCH, branch->axes & GX_LANE);
    }
  for (gx_id i = 0; i < function->accesses.count; i++)
    {
      const struct gx_access_result *access = &function->accesses.at[i];
      struct gx_slope slope = access->slope;
      if (slope.kind != GX_SLOPE_CONSTANT)
        add_mark (
            l, access->place,
            slope.kind == GX_SLOPE_SYMBOLIC ? SYMBOLIC_STRIDE : NO_STRIDE, 0);
      else if (slope.step)
        add_mark (l, access->place, STRIDE, slope.step);
    }
}

static int
compare_marks (const void *left, const void *right)
{
  const struct mark *a = left, *b = right;
  int order = gx_compare_places (&a->place, &b->place);
  order = order ? order : (int) a->kind - (int) b->kind;
  return order ? order : (a->value > b->value) - (a->value < b->value);
}

static void
collect_marks (struct lister *l)
{
  const struct gx_regions *regions = &l->page->regions;
  const struct gx_results *results = l->page->results;
  for (gx_id i = 0; i < regions->all.count; i++)
    for (gx_id k = 0; k < regions->all.at[i].members.count; k++)
      mark_function (l, regions->all.at[i].members.at[k]);
  for (gx_id i = 0; i < results->findings.count; i++)
    if (gx_listed_p (&results->findings.at[i]))
      add_mark (l, results->findings.at[i].place, FINDING, i);
  for (gx_id i = 0; i < results->remarks.count; i++)
    if (gx_listed_p (&results->remarks.at[i]))
      add_mark (l, results->remarks.at[i].place, REMARK, i);
  if (l->marks.count)
    qsort (l->marks.at, (size_t) l->marks.count, sizeof *l->marks.at,
           compare_marks);
}

/* The marks of one line run from FIRST up to END.  */

static const struct mark *
last_of (const struct mark *first, const struct mark *end, enum kind kind)
{
  while (end-- > first)
    if (end->kind == kind)
      return end;
  return NULL;
}

static void
write_strides (FILE *out, const struct mark *first, const struct mark *end)
{
  int written = 0;
  for (const struct mark *mark = first; mark < end; mark++)
    if (mark->kind >= STRIDE && mark->kind <= NO_STRIDE
        && (mark == first || compare_marks (mark - 1, mark) != 0)
        && written++ <= MOST_STRIDES)
      {
        fputs (written > 1 ? ", " : "", out);
        if (written > MOST_STRIDES)
          fputs ("&hellip;", out);
        else if (mark->kind == STRIDE)
          fprintf (out, "%" PRId64, mark->value);
        else
          fputs (mark->kind == NO_STRIDE ? "irregular" : "symbolic", out);
      }
}

static void
write_gutter (struct lister *l, const struct mark *first,
              const struct mark *end)
{
  FILE *out = l->page->out;
  const struct mark *branch = last_of (first, end, BRANCH);
  const struct mark *pressure = last_of (first, end, PRESSURE);
  fputs (!branch         ? "<td></td>"
         : branch->value ? "<td class=\"divergent\">divergent</td>"
                         : "<td class=\"uniform\">uniform</td>",
         out);
  fputs ("<td class=\"stride\">", out);
  write_strides (out, first, end);
  fputs ("</td><td class=\"pressure\">", out);
  if (pressure && pressure->value)
    fprintf (out, "<span style=\"width:%" PRId64 "%%\">%" PRId64 "</span>",
             100 * pressure->value / l->highest_pressure, pressure->value);
  fputs ("</td>", out);
}

static void
write_row (struct lister *l, const char *file, int line,
           const struct mark *first, const struct mark *end)
{
  struct gx_page *page = l->page;
  fputs ("<tr id=\"", page->out);
  gx_html_line_id (page, file, line);
  fprintf (page->out, "\"><td class=\"number\">%d</td>", line);
  write_gutter (l, first, end);
  fputs ("<td class=\"code\">", page->out);
  gx_html_text (page, gx_source_line (&page->sources, file, line));
  fputs ("</td></tr>\n", page->out);
  for (const struct mark *mark = first; mark < end; mark++)
    if (mark->kind >= FINDING)
      {
        fputs ("<tr><td colspan=\"4\"></td><td class=\"finding\">", page->out);
        gx_html_record (page, mark->value
                                  + (mark->kind == FINDING
                                         ? page->results->findings.at
                                         : page->results->remarks.at));
        fputs ("</td></tr>\n", page->out);
      }
}

/* The marks of one file run from NEXT up to END.  */

static void
write_rows (struct lister *l, const struct mark *next, const struct mark *end)
{
  const char *file = next->place.file;
  int length = gx_source_length (&l->page->sources, file), marked = 0;
  for (int line = 1; line <= length; line++)
    {
      const struct mark *first = next;
      while (next < end && next->place.line == line)
        next++;
      marked = next > first ? line : marked;
      int coming = next < end ? next->place.line : INT32_MAX;
      if ((marked && line - marked <= CONTEXT_LINES)
          || coming - line <= CONTEXT_LINES
          || (marked && coming - marked <= LONGEST_GAP))
        write_row (l, file, line, first, next);
      else if (marked && line - marked == CONTEXT_LINES + 1 && next < end)
        fputs ("<tr class=\"gap\"><td colspan=\"5\"></td></tr>\n",
               l->page->out);
    }
}

static void
write_file (struct lister *l, const struct mark *first, const struct mark *end)
{
  struct gx_page *page = l->page;
  fputs ("<h2>", page->out);
  gx_html_text (page, first->place.file);
  fputs ("</h2>\n", page->out);
  if (!gx_source_length (&page->sources, first->place.file))
    {
      fputs ("<p>This file could not be read at link time.</p>\n", page->out);
      return;
    }
  fprintf (page->out,
           "<table class=\"listing\"><thead><tr><th>line</th><th>branch</th>"
           "<th>lane stride</th><th>live %s</th><th></th></tr></thead>\n",
           page->results->device.target->allocator.file_names[GX_MAIN_FILE]);
  write_rows (l, first, end);
  fputs ("</table>\n", page->out);
}

void
gx_html_listings (struct gx_page *page)
{
  struct lister l = { .page = page };
  collect_marks (&l);
  for (gx_id first = 0, end = 0; first < l.marks.count; first = end)
    {
      while (end < l.marks.count
             && gx_compare_files (&l.marks.at[first].place,
                                  &l.marks.at[end].place)
                    == 0)
        end++;
      write_file (&l, l.marks.at + first, l.marks.at + end);
    }
}
