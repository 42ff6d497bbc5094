/* The findings in SARIF 2.1.0, for code review and editors.

   This has what GitHub's "SARIF support for code scanning" asks for: a
   category for each program and target, names from the top of the sources,
   regions with both ends, a help text for each rule, and a fingerprint for
   each result.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"
#include "report/report.h"
#include "results/help.h"
#include "results/paths.h"
#include "results/unicode.h"
#include "results/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct writer
{
  FILE *out;
  const struct gx_results *results;
  struct gx_sources sources;
  const char *root;
};

/* Write the member "uri" for PATH, with SUFFIX after it.  */

static void
write_uri (FILE *out, const char *path, const char *suffix)
{
  fputs (*path == '/' || !*path ? "\"uri\": \"file://" : "\"uri\": \"", out);
  for (const unsigned char *at = (const unsigned char *) path; *at; at++)
    if (*at < 0x80 && (isalnum (*at) || strchr ("/-._~", *at)))
      putc (*at, out);
    else
      fprintf (out, "%%%02X", *at);
  fprintf (out, "%s\"", suffix);
}

static void
write_artifact (struct writer *w, const char *file)
{
  const char *path = gx_absolute_path (w->sources.arena, file);
  const char *relative = gx_path_within (w->root, path);
  fputs ("\"artifactLocation\": {", w->out);
  write_uri (w->out, relative ? relative : path, "");
  fputs (relative ? ", \"uriBaseId\": \"%SRCROOT%\"}" : "}", w->out);
}

/* Write the member KEY, a message with TEXT.  A brace would begin a
   placeholder, so each is doubled.  */

static void
write_message (struct writer *w, const char *key, const char *text)
{
  char *doubled = gx_alloc (w->sources.arena, strlen (text) + 1, 2);
  for (char *out = doubled; *text; *out++ = *text++)
    if (*text == '{' || *text == '}')
      *out++ = *text;
  fprintf (w->out, "\"%s\": {\"text\": ", key);
  gx_json_string (w->out, doubled);
  putc ('}', w->out);
}

/* Write the member KEY, the region from PLACE up to the byte column END.  */

static void
write_region (struct writer *w, const char *key, struct gx_place place,
              int end)
{
  const char *text = gx_source_line (&w->sources, place.file, place.line);
  fprintf (w->out,
           "\"%s\": {\"startLine\": %d, \"startColumn\": %d, \"endLine\": %d, "
           "\"endColumn\": %d}",
           key, place.line, gx_character_column (text, place.column),
           place.line, gx_character_column (text, end));
}

/* Write the member "physicalLocation" for PLACE, if its file is known.  The
   region runs to the end of the line's code.  It is the whole line if PLACE is
   at that end, as gfortran's are.  */

static void
write_place (struct writer *w, struct gx_place place)
{
  if (!place.file)
    return;
  fputs (",\n      \"physicalLocation\": {", w->out);
  write_artifact (w, place.file);
  if (place.line > 0)
    {
      const char *text = gx_source_line (&w->sources, place.file, place.line);
      int length = gx_code_length (text);
      if (place.column < 1 || (length && place.column >= length))
        place.column = length ? (int) strspn (text, " \t") + 1 : 1;
      fputs (", ", w->out);
      write_region (w, "region", place, (length ? length : place.column) + 1);
    }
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
  write_place (w, finding->place);
  fputs ("}]", w->out);
  if (!finding->related_text)
    return;
  fputs (",\n     \"relatedLocations\": [{\"id\": 1, ", w->out);
  write_message (w, "message", finding->related_text);
  write_place (w, finding->related);
  fputs ("}]", w->out);
}

/* Return the text of EDIT, with the line ends of its file.  */

static const char *
inserted_text (struct writer *w, const struct gx_edit *edit)
{
  size_t length = 0;
  const char *line
      = gx_read_source_line (edit->place.file, edit->place.line, &length);
  bool crlf = line && length && line[length - 1] == '\r';
  char *text = gx_alloc (w->sources.arena, strlen (edit->text) + 1, 2);
  char *out = text;
  for (const char *at = edit->text; *at; *out++ = *at++)
    if (*at == '\n' && crlf)
      *out++ = '\r';
  return text;
}

static void
write_fix (struct writer *w, const struct gx_record *finding)
{
  const struct gx_edit *edits = finding->edits.at;
  if (!gx_applicable_p (&w->sources, finding))
    return;
  fputs (",\n     \"fixes\": [{", w->out);
  write_message (w, "description", finding->remedy.text);
  fputs (", \"artifactChanges\": [", w->out);
  for (int i = 0; i < GX_MAX_EDITS && edits[i].text; i++)
    {
      if (i && gx_compare_files (&edits[i].place, &edits[i - 1].place) == 0)
        fputs (",\n       {", w->out);
      else
        {
          fputs (i ? "]},\n      {" : "\n      {", w->out);
          write_artifact (w, edits[i].place.file);
          fputs (", \"replacements\": [\n       {", w->out);
        }
      write_region (w, "deletedRegion", edits[i].place, edits[i].end_column);
      fputs (", \"insertedContent\": {\"text\": ", w->out);
      gx_json_string (w->out, inserted_text (w, &edits[i]));
      fputs ("}}", w->out);
    }
  fputs ("]}]}]", w->out);
}

/* Write FINDING, which is number OCCURRENCE of those with its fingerprint.  */

static void
write_result (struct writer *w, const struct gx_record *finding,
              int occurrence)
{
  FILE *out = w->out;
  bool silenced = finding->level == GX_LEVEL_SILENCED;
  fprintf (out,
           "\n    {\"ruleId\": \"%s\", \"ruleIndex\": %d, \"level\": \"%s\",\n"
           "     ",
           gx_checks[finding->check].name, (int) finding->check,
           gx_level_name (silenced ? GX_LEVEL_NOTE : finding->level));
  write_message (w, "message",
                 gx_format (w->sources.arena, "%s%s. Fix: %s.",
                            gx_record_prefix (finding), finding->cause,
                            finding->remedy.text));
  write_locations (w, finding);
  fputs (",\n     \"partialFingerprints\": {\"primaryLocationLineHash\": ",
         out);
  gx_json_string (out, gx_format (w->sources.arena, "%s:%d",
                                  finding->fingerprint, occurrence));
  putc ('}', out);
  write_fix (w, finding);
  if (silenced)
    fprintf (out, ",\n     \"suppressions\": [{\"kind\": \"%s\"}]",
             finding->excuse == GX_EXCUSE_COMMENT ? "inSource" : "external");
  fprintf (out, ",\n     \"properties\": {\"cost\": %" PRId64, finding->cost);
  gx_json_truth (out, "repaired", finding->repaired);
  fputs ("}}", out);
}

static void
write_rule (struct writer *w, enum gx_check check)
{
  const struct gx_check_info *info = &gx_checks[check];
  struct gx_arena *arena = w->sources.arena;
  const char *summary = gx_format (arena, "%s.", info->summary);
  const char *help = gx_check_help (check);
  const char *full
      = help ? gx_format (arena, "%s %s", summary, help) : summary;
  fprintf (w->out, "\n    {\"id\": \"%s\", \"name\": \"%s\",\n     ",
           info->name, info->name);
  write_message (w, "shortDescription", summary);
  fputs (",\n     ", w->out);
  write_message (w, "fullDescription", full);
  fputs (",\n     ", w->out);
  write_message (w, "help",
                 gx_format (arena,
                            "%s To silence a finding, put the comment "
                            "\"gpuxform: ignore %s\" on its line or above it.",
                            full, info->name));
  fprintf (w->out,
           ",\n     \"defaultConfiguration\": {\"level\": \"%s\"},\n"
           "     \"properties\": {\"tags\": [\"%s\"], \"precision\": \"%s\", "
           "\"problem.severity\": \"%s\"}}",
           info->wrong_code ? "warning" : "note",
           info->wrong_code ? "correctness" : "performance",
           info->wrong_code ? "high" : "medium",
           info->wrong_code ? "warning" : "recommendation");
}

static bool
written_p (const struct gx_record *finding)
{
  return finding->selected && !finding->repeated;
}

static int
by_fingerprint (const void *left, const void *right)
{
  const struct gx_record *a = *(const struct gx_record *const *) left;
  const struct gx_record *b = *(const struct gx_record *const *) right;
  int order = strcmp (a->fingerprint, b->fingerprint);
  return order ? order : gx_compare_subjects (a, b);
}

/* Return, by finding, its number from 1 among those with its fingerprint, in
   the order of the source.  */

static const int *
number_occurrences (struct writer *w)
{
  const struct gx_record *all = w->results->findings.at;
  gx_id count = w->results->findings.count;
  int *numbers = GX_NEW (w->sources.arena, int, count + 1);
  const struct gx_record **sorted
      = GX_NEW (w->sources.arena, const struct gx_record *, count + 1);
  size_t n = 0;
  for (gx_id i = 0; i < count; i++)
    if (written_p (&all[i]))
      sorted[n++] = &all[i];
  qsort (sorted, n, sizeof (const struct gx_record *), by_fingerprint);
  for (size_t i = 0; i < n; i++)
    numbers[sorted[i] - all]
        = i && !strcmp (sorted[i]->fingerprint, sorted[i - 1]->fingerprint)
              ? numbers[sorted[i - 1] - all] + 1
              : 1;
  return numbers;
}

/* All of the run's id before its last slash is the category.  An upload
   replaces the earlier results of its category.  */

void
gx_write_sarif (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  struct gx_arena arena = { 0 };
  struct writer w = {
    out, results, { .arena = &arena }, gx_top_of_sources (&arena, results)
  };
  fputs ("{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
         "errata01/os/schemas/sarif-schema-2.1.0.json\",\n"
         " \"version\": \"2.1.0\",\n \"runs\": [{\n"
         "  \"tool\": {\"driver\": {\"name\": \"gpuxform\", \"version\": "
         "\"" GX_VERSION "\", \"rules\": [",
         out);
  for (enum gx_check check = 0; check < GX_N_CHECKS; check++)
    {
      fputs (check ? "," : "", out);
      write_rule (&w, check);
    }
  fputs ("]}},\n  \"automationDetails\": {\"id\": ", out);
  gx_json_string (out, gx_format (&arena, "gpuxform/%s/%s/", results->program,
                                  results->device.target->name));
  fputs ("},\n  \"originalUriBaseIds\": {\"%SRCROOT%\": {", out);
  write_uri (out, w.root, "/");
  fputs ("}},\n  \"columnKind\": \"unicodeCodePoints\",\n  \"results\": [",
         out);
  const int *occurrences = number_occurrences (&w);
  for (gx_id i = 0, written = 0; i < results->findings.count; i++)
    if (written_p (&results->findings.at[i]))
      {
        if (written++)
          putc (',', out);
        write_result (&w, &results->findings.at[i], occurrences[i]);
      }
  fputs ("]}]}\n", out);
  gx_arena_release (&arena);
}
