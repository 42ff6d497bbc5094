/* The HTML report: one page that needs no other file.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/html/page.h"

#include "results/pressure-words.h"
#include "results/unicode.h"
#include "results/words.h"

#include <inttypes.h>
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

void
gx_html_record (struct gx_page *page, const struct gx_record *finding)
{
  fprintf (page->out, "<span class=\"check %s\">",
           finding->pass       ? (finding->done ? "repaired" : "declined")
           : finding->repaired ? "repaired"
           : gx_checks[finding->check].wrong_code ? "wrong"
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
  fputs ("<tr><td>", page->out);
  gx_html_text (page, kernel->fn->source_name);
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
  write_number (page, figures->registers[GX_MAIN_FILE], "");
  write_number (page, gx_occupancy_percent (page->results, kernel), "%");
  write_number (page, figures->stack_bytes, "");
  write_number (page, kernel->registers.shared_bytes, "");
  write_number (page, region->findings.count, "");
  write_number (page, cost, "");
  fputs ("</tr>\n", page->out);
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
          "cost" };
  fputs ("<h2>Kernels</h2>\n<table id=\"kernels\"><thead><tr>", page->out);
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
    fprintf (page->out, "<th><button>%s</button></th>", columns[i]);
  fputs ("</tr></thead>\n<tbody>\n", page->out);
  for (gx_id i = 0; i < page->regions.all.count; i++)
    if (page->regions.all.at[i].lead->fn->kind == GX_KERNEL)
      write_kernel (page, &page->regions.all.at[i]);
  fputs ("</tbody></table>\n", page->out);
}

/* List those of the COUNT RECORDS that people are shown, if any, under TITLE
   and with the given ID.  */

static void
write_records (struct gx_page *page, const char *title, const char *id,
               const struct gx_record *records, gx_id count)
{
  int written = 0;
  for (gx_id i = 0; i < count; i++)
    if (gx_listed_p (&records[i]))
      {
        if (!written++)
          fprintf (page->out, "<h2>%s</h2>\n<ol id=\"%s\">\n", title, id);
        fputs ("<li>", page->out);
        write_link (page, &records[i].place);
        putc (' ', page->out);
        gx_html_record (page, &records[i]);
        fputs ("</li>\n", page->out);
      }
  fputs (written ? "</ol>\n" : "", page->out);
}

static void
write_member (struct gx_page *page, const struct gx_function_result *function)
{
  struct gx_arena *arena = page->arena;
  const struct gx_results *results = page->results;
  const struct gx_region alone = { .lead = function, .instances = 1 };
  fputs ("<dt>", page->out);
  gx_html_text (page, gx_region_title (arena, &alone));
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
      gx_html_text (page, gx_region_title (page->arena, region));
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
  write_records (&page, "Findings, the costliest first", "findings",
                 page.results->findings.at, page.results->findings.count);
  write_records (&page, "What was changed or declined", "remarks",
                 page.results->remarks.at, page.results->remarks.count);
  gx_html_listings (&page);
  write_chains (&page);
  fprintf (out, "<script>\n%s</script></body></html>\n", script);
  gx_arena_release (&arena);
}
