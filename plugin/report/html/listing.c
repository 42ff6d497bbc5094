/* Write the source listings of the HTML report.  The lines that
   results/lines.h has marked are shown with some context, and with their marks
   beside them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/html/page.h"
#include "results/lines.h"

#include <inttypes.h>

enum
{
  CONTEXT_LINES = 2,
  LONGEST_GAP = 8, /* Of lines without marks, that is still shown.  */
  MOST_STRIDES = 4
};

struct lister
{
  struct gx_page *page;
  struct gx_lines lines;
};

/* Return the last mark of KIND from FIRST up to END, or null.  */

static const struct gx_line_mark *
last_of (const struct gx_line_mark *first, const struct gx_line_mark *end,
         enum gx_line_fact kind)
{
  while (end-- > first)
    if (end->kind == kind)
      return end;
  return NULL;
}

static void
write_strides (FILE *out, const struct gx_line_mark *first,
               const struct gx_line_mark *end)
{
  int written = 0;
  for (const struct gx_line_mark *mark = first; mark < end; mark++)
    if (mark->kind >= GX_LINE_STRIDE && mark->kind <= GX_LINE_NO_STRIDE
        && written++ <= MOST_STRIDES)
      {
        fputs (written > 1 ? ", " : "", out);
        if (written > MOST_STRIDES)
          fputs ("&hellip;", out);
        else if (mark->kind == GX_LINE_STRIDE)
          fprintf (out, "%" PRId64, mark->value);
        else
          fputs (mark->kind == GX_LINE_NO_STRIDE ? "irregular" : "symbolic",
                 out);
      }
}

/* Write the cells for one line's marks, which run from FIRST up to END.  */

static void
write_gutter (struct lister *l, const struct gx_line_mark *first,
              const struct gx_line_mark *end)
{
  FILE *out = l->page->out;
  const struct gx_line_mark *branch = last_of (first, end, GX_LINE_BRANCH);
  const struct gx_line_mark *pressure = last_of (first, end, GX_LINE_PRESSURE);
  fputs (!branch         ? "<td></td>"
         : branch->value ? "<td class=\"divergent\">divergent</td>"
                         : "<td class=\"uniform\">uniform</td>",
         out);
  fputs ("<td class=\"stride\">", out);
  write_strides (out, first, end);
  fputs ("</td><td class=\"pressure\">", out);
  if (pressure && pressure->value)
    fprintf (out, "<span style=\"width:%" PRId64 "%%\">%" PRId64 "</span>",
             100 * pressure->value / l->lines.highest_pressure,
             pressure->value);
  fputs ("</td>", out);
}

static void
write_row (struct lister *l, const char *file, int line,
           const struct gx_line_mark *first, const struct gx_line_mark *end)
{
  struct gx_page *page = l->page;
  fputs ("<tr id=\"", page->out);
  gx_html_line_id (page, file, line);
  fprintf (page->out, "\"><td class=\"number\">%d</td>", line);
  write_gutter (l, first, end);
  fputs ("<td class=\"code\">", page->out);
  gx_html_text (page, gx_source_line (&page->sources, file, line));
  fputs ("</td></tr>\n", page->out);
  gx_record_list records = { 0 };
  for (const struct gx_line_mark *mark = first; mark < end; mark++)
    if (mark->kind >= GX_LINE_FINDING)
      GX_PUSH (page->arena, records,
               mark->value
                   + (mark->kind == GX_LINE_FINDING
                          ? page->results->findings.at
                          : page->results->remarks.at));
  gx_record_groups groups
      = gx_group_records (page->arena, records, GX_SAME_CAUSE);
  for (gx_id i = 0; i < groups.count; i++)
    {
      fputs ("<tr><td colspan=\"4\"></td><td class=\"finding\">", page->out);
      gx_html_group (page, groups.at[i]);
      fputs ("</td></tr>\n", page->out);
    }
}

/* Write the rows for one file's marks, which run from NEXT up to END.  */

static void
write_rows (struct lister *l, const struct gx_line_mark *next,
            const struct gx_line_mark *end)
{
  const char *file = next->place.file;
  int length = gx_source_length (&l->page->sources, file), marked = 0;
  for (int line = 1; line <= length; line++)
    {
      const struct gx_line_mark *first = next;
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
write_file (struct lister *l, const struct gx_line_mark *first,
            const struct gx_line_mark *end)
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
  struct lister l
      = { page, gx_mark_lines (page->arena, page->results, &page->regions) };
  for (gx_id first = 0, end = 0; first < l.lines.marks.count; first = end)
    {
      while (end < l.lines.marks.count
             && gx_compare_files (&l.lines.marks.at[first].place,
                                  &l.lines.marks.at[end].place)
                    == 0)
        end++;
      write_file (&l, l.lines.marks.at + first, l.lines.marks.at + end);
    }
}
