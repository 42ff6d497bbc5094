/* Write the fixes that are certain as a unified diff.

   1. Findings are taken by rank, so wrong code comes first.  The edits of one
      are accepted all together, unless they clash with an accepted one, or the
      lines have changed since they were compiled.  The next build offers what
      has clashed.
   2. Each file's edits are applied to its bytes, so that line ends, tabs and a
      byte order mark stay as they are.
   3. The changed lines are written with their context.

   GCC's edit_context also writes diffs, but it refuses an edit that breaks a
   line, as Fortran's need.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/report.h"
#include "results/paths.h"
#include "results/unicode.h"

#include <stdlib.h>
#include <string.h>

enum
{
  CONTEXT = 3
};

/* An accepted edit.  Those of a line are a list, by column.  */
struct change
{
  const struct gx_edit *edit;
  const char *text; /* Its own, or that on a continuation line.  */
  struct change *next;
};

struct line
{
  const char *text; /* With its line end, if it has one.  */
  int length;
  int start; /* Where column 1 is: after any byte order mark.  */
  struct change *changes;
};

struct file
{
  const char *path; /* Absolute.  */
  GX_VEC (struct line) lines;
  bool changed;
};

struct patch
{
  FILE *out;
  struct gx_sources sources;
  GX_VEC (struct file *) files;
  GX_VEC (const struct gx_record *) accepted;
  int n_clashes;
};

static struct file *
find_file (struct patch *p, const char *name)
{
  struct gx_arena *arena = p->sources.arena;
  const char *path = gx_absolute_path (arena, name);
  for (gx_id i = p->files.count; i-- > 0;)
    if (strcmp (p->files.at[i]->path, path) == 0)
      return p->files.at[i];
  struct file *file = GX_NEW (arena, struct file, 1);
  file->path = path;
  GX_PUSH (arena, p->files, file);

  FILE *in = fopen (path, "r");
  char *text = NULL;
  size_t capacity = 0;
  for (ssize_t length; in && (length = getline (&text, &capacity, in)) > 0;)
    {
      bool marked = !file->lines.count && !strncmp (text, "\xef\xbb\xbf", 3);
      struct line line = { gx_copy_string (arena, text, (size_t) length),
                           (int) length, marked ? 3 : 0, NULL };
      GX_PUSH (arena, file->lines, line);
    }
  free (text);
  if (in)
    fclose (in);
  return file;
}

/* Return the line that EDIT changes, or null unless its bytes are those that
   the compiler reads.  */

static struct line *
line_of (struct patch *p, const struct gx_edit *edit)
{
  const struct gx_place *place = &edit->place;
  struct file *file = find_file (p, place->file);
  if (place->line < 1 || place->line > file->lines.count)
    return NULL;
  struct line *line = &file->lines.at[place->line - 1];
  const char *text = gx_source_line (&p->sources, place->file, place->line);
  size_t length = strlen (text);
  bool same = strcspn (line->text + line->start, "\r\n") == length
              && memcmp (line->text + line->start, text, length) == 0;
  return same && place->column >= 1 && place->column <= edit->end_column
                 && (size_t) edit->end_column <= length + 1
             ? line
             : NULL;
}

static bool
same_edit_p (const struct gx_edit *a, const struct gx_edit *b)
{
  return a->place.column == b->place.column && a->end_column == b->end_column
         && strcmp (a->text, b->text) == 0;
}

static int
growth (const struct gx_edit *edit)
{
  return (int) strlen (edit->text) - (edit->end_column - edit->place.column);
}

/* Return the text that makes EDIT, which adds to the end of a directive in
   LINE, a continuation line in the form of FINDING's file; or null if it does
   not add to the end.  */

static const char *
continuation (struct patch *p, const struct line *line,
              const struct gx_edit *edit, const struct gx_record *finding)
{
  const char *rest = line->text + line->start + edit->end_column - 1;
  const char *sentinel = strchr (line->text, '$');
  if (edit->place.column != edit->end_column || strchr (edit->text, '\n')
      || !sentinel || !strchr ("!\r\n", rest[strspn (rest, " \t")]))
    return NULL;
  return gx_format (p->sources.arena, "%s\n!%.4s&%s",
                    finding->fixed_form ? "" : "&", sentinel, edit->text);
}

/* Return the text with which EDIT, of FINDING, can join the changes of LINE,
   or null if it clashes.  Each edit is known to fit a Fortran line alone.
   Several may not, unless they only add lines above it.  */

static const char *
fit_edit (struct patch *p, const struct line *line, const struct gx_edit *edit,
          const struct gx_record *finding)
{
  int grown = 0;
  bool shared = false, folded = false;
  for (const struct change *c = line->changes; c; c = c->next)
    {
      if (same_edit_p (c->edit, edit))
        return c->text;
      if (c->edit->place.column < edit->end_column
          && edit->place.column < c->edit->end_column)
        return NULL;
      if (c->edit->end_column == 1 || edit->end_column == 1)
        continue;
      shared = true;
      folded |= strchr (c->text, '\n') != NULL;
      grown += strchr (c->text, '\n') ? 1 : growth (c->edit);
    }
  int limit = finding->line_limit;
  if (!shared || !limit
      || (!folded && !strchr (edit->text, '\n')
          && (int) strcspn (line->text, "\r\n") + grown + growth (edit)
                 <= limit))
    return edit->text;
  return edit->end_column + grown <= limit + finding->fixed_form
             ? continuation (p, line, edit, finding)
             : NULL;
}

/* Add EDIT to LINE, with TEXT in place of its own.  */

static void
add_change (struct patch *p, struct line *line, const struct gx_edit *edit,
            const char *text)
{
  struct change **link = &line->changes;
  for (; *link && (*link)->edit->end_column <= edit->end_column
         && (*link)->edit->place.column <= edit->place.column;
       link = &(*link)->next)
    if (same_edit_p ((*link)->edit, edit))
      return;
  struct change *change = GX_NEW (p->sources.arena, struct change, 1);
  *change = (struct change){ edit, text, *link };
  *link = change;
  find_file (p, edit->place.file)->changed = true;
}

/* Accept all edits of FINDING, or none.  */

static void
offer (struct patch *p, const struct gx_record *finding)
{
  const struct gx_edit *edits = finding->edits.at;
  struct line *lines[GX_MAX_EDITS];
  const char *texts[GX_MAX_EDITS];
  int count = 0;
  for (; count < GX_MAX_EDITS && edits[count].text; count++)
    {
      lines[count] = line_of (p, &edits[count]);
      if (!lines[count])
        return;
      texts[count] = fit_edit (p, lines[count], &edits[count], finding);
      if (!texts[count])
        {
          p->n_clashes++;
          return;
        }
    }
  for (int i = 0; i < count; i++)
    add_change (p, lines[i], &edits[i], texts[i]);
  GX_PUSH (p->sources.arena, p->accepted, finding);
}

/* Write the LENGTH bytes at TEXT, which are whole lines, each after MARK.  */

static void
write_lines (FILE *out, char mark, const char *text, int length)
{
  for (int i = 0; i < length; i++)
    {
      if (!i || text[i - 1] == '\n')
        putc (mark, out);
      putc (text[i], out);
    }
  if (length && text[length - 1] != '\n')
    fputs ("\n\\ No newline at end of file\n", out);
}

/* Write LINE of FILE as its changes make it.  */

static void
write_changed (struct patch *p, const struct file *file,
               const struct line *line)
{
  const struct line *model = strchr (line->text, '\n') ? line : file->lines.at;
  bool crlf = strstr (model->text, "\r\n");
  GX_VEC (char) text = { 0 };
  int done = 0;
  for (const struct change *c = line->changes; c; c = c->next)
    {
      while (done < line->start + c->edit->place.column - 1)
        GX_PUSH (p->sources.arena, text, line->text[done++]);
      for (const char *at = c->text; *at; at++)
        {
          if (*at == '\n' && crlf)
            GX_PUSH (p->sources.arena, text, '\r');
          GX_PUSH (p->sources.arena, text, *at);
        }
      done = line->start + c->edit->end_column - 1;
    }
  while (done < line->length)
    GX_PUSH (p->sources.arena, text, line->text[done++]);
  write_lines (p->out, '+', text.at, text.count);
}

static int
added_lines (const struct line *line)
{
  int count = 0;
  for (const struct change *c = line->changes; c; c = c->next)
    for (const char *at = c->text; *at; at++)
      count += *at == '\n';
  return count;
}

/* Write the hunk of FILE whose first change is in the line with the index
   CHANGED.  *SHIFT counts the lines added so far.  Return the index after it.
 */

static gx_id
write_hunk (struct patch *p, const struct file *file, gx_id changed,
            int *shift)
{
  const struct line *lines = file->lines.at;
  gx_id first = changed > CONTEXT ? changed - CONTEXT : 0, last = changed;
  int added = 0;
  for (gx_id i = changed; i < file->lines.count && i <= last + 2 * CONTEXT;
       i++)
    if (lines[i].changes)
      {
        last = i;
        added += added_lines (&lines[i]);
      }
  gx_id end = last + CONTEXT < file->lines.count ? last + CONTEXT + 1
                                                 : file->lines.count;
  fprintf (p->out, "@@ -%d,%d +%d,%d @@\n", first + 1, end - first,
           first + 1 + *shift, end - first + added);
  for (gx_id i = first; i < end; i++)
    {
      write_lines (p->out, lines[i].changes ? '-' : ' ', lines[i].text,
                   lines[i].length);
      if (lines[i].changes)
        write_changed (p, file, &lines[i]);
    }
  *shift += added;
  return end;
}

/* Write NAME after MARK, in C's quotes if patch(1) would misread it.  */

static void
write_name (FILE *out, const char *mark, const char *name)
{
  bool plain = true;
  for (const char *at = name; *at; at++)
    plain &= (unsigned char) *at > ' ' && !strchr ("\"\\", *at);
  fprintf (out, plain ? "%s " : "%s \"", mark);
  for (const unsigned char *at = (const unsigned char *) name; *at; at++)
    fprintf (out, *at < ' ' || strchr ("\"\\", *at) ? "\\%03o" : "%c", *at);
  fputs (plain ? "\n" : "\"\n", out);
}

static bool
holds_all_p (const struct patch *p, const char *folder)
{
  for (gx_id i = 0; i < p->files.count; i++)
    if (p->files.at[i]->changed
        && !gx_path_within (folder, p->files.at[i]->path))
      return false;
  return true;
}

/* Return the folder in which to apply the patch of RESULTS.  That is the one
   of the compilation if it can be: patch(1) refuses a name that leads out.  */

static const char *
choose_folder (struct patch *p, const struct gx_results *results)
{
  struct gx_arena *arena = p->sources.arena;
  const char *own = p->accepted.at[0]->folder;
  const char *folders[]
      = { gx_absolute_path (arena, gx_format (arena, "%s/", own ? own : ".")),
          gx_absolute_path (arena, "."), gx_top_of_sources (arena, results) };
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
    if (holds_all_p (p, folders[i]))
      return folders[i];
  return "";
}

/* patch(1) skips the text before the first file's name.  */

static void
write_preface (struct patch *p, const char *folder)
{
  struct gx_arena *arena = p->sources.arena;
  fprintf (p->out,
           "Fixes from gpuxform.  Apply them with \"patch -p0\" in %s/\n\n",
           gx_printable (arena, folder));
  for (gx_id i = 0; i < p->accepted.count; i++)
    {
      const struct gx_record *finding = p->accepted.at[i];
      fputs ("* ", p->out);
      gx_write_place (p->out, &finding->place);
      fprintf (p->out, "%s [%s]\n", gx_printable (arena, finding->remedy.text),
               gx_checks[finding->check].name);
    }
  if (p->n_clashes)
    fputs ("\nOther fixes change the same text.  Build again to get them.\n",
           p->out);
  putc ('\n', p->out);
}

void
gx_write_patch (FILE *out, const void *data)
{
  const struct gx_results *results = data;
  struct gx_arena arena = { 0 };
  struct patch p = { .out = out, .sources = { .arena = &arena } };
  for (gx_id i = 0; i < results->findings.count; i++)
    if (gx_listed_p (&results->findings.at[i])
        && gx_applicable_p (&p.sources, &results->findings.at[i]))
      offer (&p, &results->findings.at[i]);
  const char *folder = p.accepted.count ? choose_folder (&p, results) : NULL;
  if (folder)
    write_preface (&p, folder);
  for (gx_id f = 0; folder && f < p.files.count; f++)
    if (p.files.at[f]->changed)
      {
        const struct file *file = p.files.at[f];
        write_name (out, "---", gx_path_within (folder, file->path));
        write_name (out, "+++", gx_path_within (folder, file->path));
        int shift = 0;
        for (gx_id i = 0; i < file->lines.count;)
          i = file->lines.at[i].changes ? write_hunk (&p, file, i, &shift)
                                        : i + 1;
      }
  gx_arena_release (&arena);
}
