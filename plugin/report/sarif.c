/* The findings in SARIF 2.1.0, for code review and editors.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"
#include "report/report.h"
#include "results/unicode.h"
#include "results/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

struct writer
{
  FILE *out;
  const struct gx_results *results;
  struct gx_sources sources;
};

static void
write_uri (FILE *out, const char *file)
{
  fputs (*file == '/' ? "\"file://" : "\"", out);
  for (const unsigned char *at = (const unsigned char *) file; *at; at++)
    if (*at < 0x80 && (isalnum (*at) || strchr ("/-._~", *at)))
      putc (*at, out);
    else
      fprintf (out, "%%%02X", *at);
  putc ('"', out);
}

/* Write the member "message" with TEXT.  A brace would begin a placeholder, so
   each is doubled.  */

static void
write_message (struct writer *w, const char *text)
{
  char *doubled = gx_alloc (w->sources.arena, strlen (text) + 1, 2);
  for (char *out = doubled; *text; *out++ = *text++)
    if (*text == '{' || *text == '}')
      *out++ = *text;
  fputs ("\"message\": {\"text\": ", w->out);
  gx_json_string (w->out, doubled);
  putc ('}', w->out);
}

/* Write the member "physicalLocation" for PLACE, if its file is known.  */

static void
write_place (struct writer *w, const struct gx_place *place)
{
  if (!place->file)
    return;
  fputs (",\n      \"physicalLocation\": {\"artifactLocation\": {\"uri\": ",
         w->out);
  write_uri (w->out, place->file);
  putc ('}', w->out);
  if (place->line > 0)
    fprintf (w->out, ", \"region\": {\"startLine\": %d, \"startColumn\": %d}",
             place->line,
             gx_character_column (
                 gx_source_line (&w->sources, place->file, place->line),
                 place->column));
  putc ('}', w->out);
}

static void
write_locations (struct writer *w, const struct gx_record *finding)
{
  fputs (",\n     \"locations\": [{\"logicalLocations\": [{\"kind\": "
         "\"function\"",
         w->out);
  gx_json_member (w->out, "name",
                  finding->owner == GX_NONE
                      ? finding->function
                      : w->results->by_id[finding->owner]->fn->source_name);
  gx_json_member (w->out, "decoratedName", finding->function);
  fputs ("}]", w->out);
  write_place (w, &finding->place);
  fputs ("}]", w->out);
  if (!finding->related_text)
    return;
  fputs (",\n     \"relatedLocations\": [{", w->out);
  write_message (w, finding->related_text);
  write_place (w, &finding->related);
  fputs ("}]", w->out);
}

static void
write_result (struct writer *w, const struct gx_record *finding)
{
  FILE *out = w->out;
  bool silenced = finding->level == GX_LEVEL_SILENCED;
  fprintf (out,
           "\n    {\"ruleId\": \"%s\", \"ruleIndex\": %d, \"level\": \"%s\",\n"
           "     ",
           gx_checks[finding->check].name, (int) finding->check,
           gx_level_name (silenced ? GX_LEVEL_NOTE : finding->level));
  write_message (w, gx_format (w->sources.arena, "%s%s. Fix: %s.",
                               gx_record_prefix (finding), finding->cause,
                               finding->remedy.text));
  write_locations (w, finding);
  if (silenced)
    fputs (",\n     \"suppressions\": [{\"kind\": \"external\"}]", out);
  fprintf (out, ",\n     \"properties\": {\"cost\": %" PRId64, finding->cost);
  gx_json_truth (out, "repaired", finding->repaired);
  fputs ("}}", out);
}

static void
write_tool (FILE *out)
{
  fputs ("\"tool\": {\"driver\": {\"name\": \"gpuxform\", \"version\": "
         "\"" GX_VERSION "\", \"rules\": [",
         out);
  for (int check = 0; check < GX_N_CHECKS; check++)
    fprintf (out,
             "%s\n    {\"id\": \"%s\", \"shortDescription\": {\"text\": "
             "\"%s.\"},\n     \"defaultConfiguration\": {\"level\": \"%s\"}}",
             check ? "," : "", gx_checks[check].name, gx_checks[check].summary,
             gx_checks[check].wrong_code ? "warning" : "note");
  fputs ("]}}", out);
}

/* The id of the run keeps the two targets' results apart in one upload.  */

void
gx_write_sarif (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  struct gx_arena arena = { 0 };
  struct writer w = { out, results, { .arena = &arena } };
  fputs ("{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
         "errata01/os/schemas/sarif-schema-2.1.0.json\",\n"
         " \"version\": \"2.1.0\",\n \"runs\": [{\n  ",
         out);
  write_tool (out);
  fprintf (out,
           ",\n  \"automationDetails\": {\"id\": \"gpuxform/%s/\"},\n"
           "  \"columnKind\": \"unicodeCodePoints\",\n  \"results\": [",
           results->device.target->name);
  for (gx_id i = 0, written = 0; i < results->findings.count; i++)
    if (results->findings.at[i].selected && !results->findings.at[i].repeated)
      {
        if (written++)
          putc (',', out);
        write_result (&w, &results->findings.at[i]);
      }
  fputs ("]}]}\n", out);
  gx_arena_release (&arena);
}
