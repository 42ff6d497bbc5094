/* The HTML report: one page that needs no other file.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/html/page.h"

#include "results/names.h"
#include "results/pressure-words.h"
#include "results/triage.h"
#include "results/unicode.h"
#include "results/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char style[] = {
#include "page.css.inc"
};
static const unsigned char script[] = {
#include "page.js.inc"
};

void
gx_html_text (struct gx_page *page, const char *text)
{
  for (const char *at = gx_printable (page->arena, text); *at; at++)
    if (strchr ("<>&\"'", *at))
      fputs (*at == '<'   ? "&lt;"
             : *at == '>' ? "&gt;"
             : *at == '&' ? "&amp;"
             : *at == '"' ? "&quot;"
                          : "&#39;",
             page->out);
    else
      putc (*at, page->out);
}

void
gx_html_line_id (struct gx_page *page, const char *file, int line)
{
  fprintf (page->out, "f%d-%d", gx_source_number (&page->sources, file), line);
}

static void
write_element (struct gx_page *page, const char *tag, const char *text)
{
  if (!text)
    return;
  fprintf (page->out, "<%s>", tag);
  gx_html_text (page, text);
  fprintf (page->out, "</%s>\n", tag);
}

/* Write PLACE, as a link to its row if its file could be read.  */

static void
write_link (struct gx_page *page, const struct gx_place *place)
{
  bool listed
      = place->file && place->line > 0
        && place->line <= gx_source_length (&page->sources, place->file);
  if (listed)
    {
      fputs ("<a href=\"#", page->out);
      gx_html_line_id (page, place->file, place->line);
      fputs ("\">", page->out);
    }
  gx_html_text (page, gx_base_name (place->file));
  fprintf (page->out, ":%d%s", place->line, listed ? "</a>" : "");
}

/* Write links to the later records of GROUP.  Many are folded away.  */

static void
write_others (struct gx_page *page, gx_record_list group)
{
  const gx_id few = 6;
  bool folded = group.count > few;
  fprintf (page->out,
           folded ? "<details><summary>and %d more like it</summary>"
                  : "<div>and %d more like it:",
           group.count - 1);
  for (gx_id i = 1; i < group.count; i++)
    {
      const struct gx_record *record = group.at[i];
      fputs (i > 1 ? ", " : " ", page->out);
      write_link (page, &record->place);
      if (record->subject && record->check == GX_CHECK_UNCOALESCED_ACCESS)
        gx_html_text (page, gx_format (page->arena, " (%s)", record->subject));
    }
  fputs (folded ? "</details>" : "</div>", page->out);
}

void
gx_html_group (struct gx_page *page, gx_record_list group)
{
  const struct gx_record *finding = group.at[0];
  fprintf (page->out, "<span class=\"check %s\">",
           finding->pass       ? (finding->done ? "repaired" : "declined")
           : finding->repaired ? "repaired"
           : gx_wrong_code_p (finding) ? "wrong"
                                       : "slow");
  gx_html_text (page, gx_record_name (finding));
  fputs ("</span> ", page->out);
  gx_html_text (page, gx_record_prefix (finding));
  gx_html_text (page, finding->cause);
  if (finding->related_text)
    {
      fputs ("<div>", page->out);
      write_link (page, &finding->related);
      fputs (": ", page->out);
      gx_html_text (page, finding->related_text);
      fputs ("</div>", page->out);
    }
  if (group.count > 1)
    write_others (page, group);
  if (finding->pass)
    return;
  fputs ("<div class=\"fix\">Fix: ", page->out);
  gx_html_text (page, finding->remedy.text);
  fputs ("</div>", page->out);
}

/* Write a cell with VALUE and UNIT, which sorts by VALUE.  */

static void
write_number (struct gx_page *page, int64_t value, const char *unit)
{
  fprintf (page->out, "<td data-key=\"%" PRId64 "\">%" PRId64 "%s</td>", value,
           value, unit);
}

static void
write_kernel (struct gx_page *page, const struct gx_region *region)
{
  const struct gx_function_result *kernel = region->lead;
  const struct gx_function_pressure *figures = kernel->registers.figures;
  int64_t cost = 0;
  for (gx_id i = 0; i < region->findings.count; i++)
    cost += region->findings.at[i]->cost;
  const char *changes = gx_changes_words (page->arena, region);
  fputs ("<tr><td>", page->out);
  gx_html_text (page, gx_short_name (page->arena, kernel->fn->source_name));
  if (region->instances > 1)
    fprintf (page->out, " <small>&times;%d</small>", region->instances);
  fputs ("</td><td>", page->out);
  write_link (page, &kernel->fn->place);
  fputs ("</td>", page->out);
  write_number (page, kernel->usage.lanes, "");
  if (kernel->usage.workers)
    write_number (page, kernel->usage.workers, "");
  else
    fprintf (page->out, "<td data-key=\"%d\">all</td>", GX_MAX_LANES);
  write_number (page, figures->registers[GX_MAIN_FILE],
                region->followers ? " <small>(sets the count)</small>" : "");
  write_number (page, gx_occupancy_percent (page->results, kernel), "%");
  write_number (page, figures->stack_bytes, "");
  write_number (page, kernel->registers.shared_bytes, "");
  write_number (page, region->findings.count, "");
  write_number (page, cost, "");
  if (page->results->triage->profile)
    write_number (page, gx_profile_percent (page->results, region), "%");
  fputs ("<td>", page->out);
  gx_html_text (page, changes ? changes : "");
  fputs ("</td></tr>\n", page->out);
}

static void
write_kernels (struct gx_page *page)
{
  const char *const columns[]
      = { "kernel in",
          "place",
          "lanes",
          "workers",
          page->results->device.target->allocator.file_names[GX_MAIN_FILE],
          "occupancy",
          "stack bytes",
          "shared bytes",
          "findings",
          "cost",
          page->results->triage->profile ? "share" : NULL,
          "changed by" };
  fputs ("<h2>Kernels</h2>\n<div class=\"pane\"><table "
         "id=\"kernels\"><thead><tr>",
         page->out);
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
    if (columns[i])
      fprintf (page->out, "<th><button>%s</button></th>", columns[i]);
  fputs ("</tr></thead>\n<tbody>\n", page->out);
  for (gx_id i = 0; i < page->regions.all.count; i++)
    if (page->regions.all.at[i].lead->fn->kind == GX_KERNEL)
      write_kernel (page, &page->regions.all.at[i]);
  fputs ("</tbody></table></div>\n", page->out);
}

/* List GROUPS, if there are any, under TITLE and with the given ID.  */

static void
write_groups (struct gx_page *page, const char *title, const char *id,
              gx_record_groups groups)
{
  if (!groups.count)
    return;
  fprintf (page->out, "<h2>%s</h2>\n<ol id=\"%s\" class=\"pane\">\n", title,
           id);
  for (gx_id i = 0; i < groups.count; i++)
    {
      fputs ("<li>", page->out);
      write_link (page, &groups.at[i].at[0]->place);
      putc (' ', page->out);
      gx_html_group (page, groups.at[i]);
      fputs ("</li>\n", page->out);
    }
  fputs ("</ol>\n", page->out);
}

static void
write_remarks (struct gx_page *page)
{
  gx_record_list listed = { 0 };
  for (gx_id i = 0; i < page->results->remarks.count; i++)
    if (gx_listed_p (&page->results->remarks.at[i]))
      GX_PUSH (page->arena, listed, &page->results->remarks.at[i]);
  write_groups (page, "What was changed or declined", "remarks",
                gx_group_records (page->arena, listed, GX_SAME_WORDS));
}

static void
write_transfers (struct gx_page *page)
{
  if (!page->results->transfers.count)
    return;
  fputs ("<h2>What the directives copy</h2>\n<div class=\"pane\"><table "
         "id=\"transfers\"><thead><tr><th>variable</th><th>place</th>"
         "<th>direction</th><th>asked for "
         "by</th><th>bytes</th></tr></thead>\n<tbody>\n",
         page->out);
  for (gx_id i = 0; i < page->results->transfers.count; i++)
    {
      const struct gx_data_transfer *transfer
          = &page->results->transfers.at[i];
      fputs ("<tr>", page->out);
      write_element (page, "td", transfer->variable);
      fputs ("<td>", page->out);
      write_link (page, &transfer->place);
      fputs ("</td>", page->out);
      write_element (page, "td", transfer->direction);
      write_element (page, "td", transfer->implicit ? "default" : "a clause");
      write_element (page, "td",
                     transfer->bytes < 0 ? "not constant"
                                         : gx_format (page->arena, "%" PRId64,
                                                      transfer->bytes));
      fputs ("</tr>\n", page->out);
    }
  fputs ("</tbody></table></div>\n", page->out);
}

static int
by_rank (const void *left, const void *right)
{
  const struct gx_record *a = *(const struct gx_record *const *) left;
  const struct gx_record *b = *(const struct gx_record *const *) right;
  return (a > b) - (a < b);
}

/* List the findings.  Those with one cause in a region make a group, and
   groups whose first findings read the same are joined.  */

static void
write_findings (struct gx_page *page)
{
  struct gx_arena *arena = page->arena;
  const struct gx_record *all = page->results->findings.at;
  gx_record_list *led
      = GX_NEW (arena, gx_record_list, page->results->findings.count + 1);
  gx_record_list firsts = { 0 };
  for (const struct gx_region *region = page->regions.all.at;
       region <= page->regions.host; region++)
    {
      gx_record_groups own
          = gx_group_records (arena, region->findings, GX_SAME_CAUSE);
      for (gx_id i = 0; i < own.count; i++)
        {
          GX_PUSH (arena, firsts, own.at[i].at[0]);
          led[own.at[i].at[0] - all] = own.at[i];
        }
    }
  if (firsts.count)
    qsort (firsts.at, (size_t) firsts.count, sizeof (const struct gx_record *),
           by_rank);
  gx_record_groups groups = gx_group_records (arena, firsts, GX_SAME_WORDS);
  for (gx_id g = 0; g < groups.count; g++)
    {
      gx_record_list whole = { 0 };
      for (gx_id i = 0; i < groups.at[g].count; i++)
        {
          gx_record_list part = led[groups.at[g].at[i] - all];
          for (gx_id k = 0; k < part.count; k++)
            GX_PUSH (arena, whole, part.at[k]);
        }
      groups.at[g] = whole;
    }
  write_groups (page, "Findings, the costliest first", "findings", groups);
}

static void
write_member (struct gx_page *page, const struct gx_function_result *function)
{
  struct gx_arena *arena = page->arena;
  const struct gx_results *results = page->results;
  const struct gx_region alone = { .lead = function, .instances = 1 };
  fputs ("<dt>", page->out);
  gx_html_text (page, gx_region_title (arena, &alone, true));
  fputs (", peak at ", page->out);
  write_link (page, &function->registers.peak);
  fputs ("</dt>\n", page->out);
  if (function->fn->kind == GX_KERNEL)
    {
      write_element (page, "dd", gx_estimate_words (arena, results, function));
      write_element (page, "dd",
                     gx_register_source_words (arena, results, function));
    }
  write_element (page, "dd", gx_peak_words (arena, results, function));
  write_element (page, "dd", gx_external_words (arena, function));
  write_element (page, "dd", gx_stack_words (arena, function));
  write_element (page, "dd", gx_shared_words (arena, function));
}

static void
write_chains (struct gx_page *page)
{
  fputs ("<h2>Registers and call chains</h2>\n<div id=\"chains\">\n",
         page->out);
  for (gx_id i = 0; i < page->regions.all.count; i++)
    {
      const struct gx_region *region = &page->regions.all.at[i];
      fprintf (page->out, "<details%s><summary>", i ? "" : " open");
      gx_html_text (page, gx_region_title (page->arena, region, false));
      fprintf (page->out, ", line %d</summary><dl>\n",
               region->lead->fn->place.line);
      for (gx_id k = 0; k < region->members.count; k++)
        write_member (page, region->members.at[k]);
      fputs ("</dl></details>\n", page->out);
    }
  fputs ("</div>\n", page->out);
}

void
gx_write_html (FILE *out, const void *data)
{
  struct gx_arena arena = { 0 };
  struct gx_page page = {
    out, &arena, data, gx_group_regions (&arena, data), { .arena = &arena }
  };
  const struct gx_device *device = &page.results->device;
  fprintf (
      out,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>gpuxform: %s</title>\n<style>\n%s</style></head><body>\n"
      "<h1>gpuxform <small>%s, %s</small></h1>\n",
      device->target->name, style, device->target->name,
      device->architecture->name);
  write_element (&page, "p",
                 gx_format (&arena, "%s; %s.",
                            gx_done_words (&arena, &page.regions),
                            gx_found_words (&arena, &page.regions.totals)));
  write_kernels (&page);
  write_findings (&page);
  write_remarks (&page);
  write_transfers (&page);
  gx_html_listings (&page);
  write_chains (&page);
  fprintf (out, "<script>\n%s</script></body></html>\n", script);
  gx_arena_release (&arena);
}
