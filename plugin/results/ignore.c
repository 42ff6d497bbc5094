/* Find the lines that the comments "gpuxform: ignore CHECK,..." cover.

   A comment covers its own line and the next, each with its continuation
   lines, since gfortran locates a statement at its last.  If a directive is
   among those, it covers the whole construct:

       // gpuxform: ignore data-race       covered
       #pragma omp target parallel for     covered
       for (i = 0; i < n; i++)             covered, as the host compiler knows
         a[b[i]]++;                        where the construct ends

   The preprocessor drops comments, so they are read from the file.  An object
   carries the covered lines to the link, which reads any other file itself.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/ignore.h"

#include "core/checks.h"
#include "core/options.h"
#include "results/paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A bound on the lines that an object can make a link keep.  */
enum
{
  LAST_LINE = 1 << 24
};

struct gx_ignored_file
{
  const char *name;        /* As it was last asked for.  */
  const char *path;        /* Absolute.  */
  GX_VEC (unsigned) lines; /* Sets of checks, up to the last that has one.  */
};

static void
cover (struct gx_ignores *ignores, struct gx_ignored_file *file, int first,
       int last, unsigned checks)
{
  while (checks && file->lines.count <= last)
    GX_PUSH (ignores->sources.arena, file->lines, 0);
  for (int line = first; line <= last && line < file->lines.count; line++)
    file->lines.at[line] |= checks;
}

static unsigned
checks_on (const struct gx_ignored_file *file, int line)
{
  return line > 0 && line < file->lines.count ? file->lines.at[line] : 0;
}

/* Return the set of checks that the LENGTH bytes at NAME stand for, or 0.  */

static unsigned
checks_named (struct gx_arena *arena, const char *name, int length)
{
  struct gx_options options = { 0 };
  struct gx_option_error error;
  const char *word = gx_format (arena, "no-warn=%.*s", length, name);
  char *lower = gx_copy_string (arena, word, strlen (word));
  for (char *at = lower; *at; at++)
    *at = (char) tolower ((unsigned char) *at);
  return gx_options_apply (&options, lower, &error) ? options.no_warn : 0;
}

/* Whether MARK, which is in LINE, stands in a string and not in a comment.  */

static bool
quoted_p (const char *line, const char *mark, bool fortran)
{
  char quote = 0;
  for (const char *at = line; at < mark; at++)
    if (quote && *at == '\\' && !fortran)
      at++;
    else if (quote)
      quote = *at == quote ? 0 : quote;
    else if (*at == '"' || *at == '\'')
      quote = strchr (mark, *at) ? *at : 0;
    else if (fortran ? *at == '!' : *at == '/' && strchr ("/*", at[1]))
      return false;
  return quote;
}

/* Return the checks that a comment in TEXT, the line at PLACE, names.  */

static unsigned
read_comment (struct gx_ignores *ignores, const char *text,
              struct gx_place place, bool fortran)
{
  static const char tool[] = "gpuxform:", verb[] = "ignore";
  const char *mark = strcasestr (text, tool);
  const char *at = mark ? gx_skip_blanks (mark + strlen (tool)) : "";
  if (strncasecmp (at, verb, strlen (verb)) != 0
      || isalpha ((unsigned char) at[strlen (verb)])
      || quoted_p (text, mark, fortran))
    return 0;
  unsigned all = 0;
  for (at += strlen (verb);; at++)
    {
      int length = 0;
      for (at = gx_skip_blanks (at); isalnum ((unsigned char) at[length])
                                     || at[length] == '-'
                                     || at[length] == '_';)
        length++;
      unsigned checks = checks_named (ignores->sources.arena, at, length);
      place.column = (int) (at - text) + 1;
      if (!checks)
        GX_PUSH (ignores->sources.arena, ignores->mistakes,
                 ((struct gx_bad_comment){
                     place, gx_copy_string (ignores->sources.arena, at,
                                            (size_t) length) }));
      all |= checks;
      at = gx_skip_blanks (at + length);
      if (*at != ',')
        return all;
    }
}

/* Whether the line NEXT continues the line TEXT.  */

static bool
continued_p (const char *text, const char *next, bool fortran)
{
  const size_t mark_column = 5;
  size_t length = strlen (text);
  if (!fortran)
    return length && text[length - 1] == '\\';
  const char *ampersand = strrchr (text, '&');
  if (ampersand && strchr ("!", *gx_skip_blanks (ampersand + 1)))
    return true;
  return strlen (next) > mark_column && !strchr (" \t0", next[mark_column])
         && !isalpha ((unsigned char) next[mark_column])
         && (strspn (next, " ") == mark_column ? next[mark_column] != '!'
                                               : next[1] == '$');
}

static bool
fortran_name_p (const char *name)
{
  const char *suffix = strrchr (name, '.');
  return suffix && tolower ((unsigned char) suffix[1]) == 'f';
}

/* Read the comments of FILE.  One that stands alone passes on what the line
   above it names, so that they can be stacked.  */

static void
read_file (struct gx_ignores *ignores, struct gx_ignored_file *file)
{
  struct gx_sources *sources = &ignores->sources;
  const char *name = file->name, *previous = "";
  bool fortran = fortran_name_p (name);
  unsigned current = 0, coming = 0;
  for (int line = 1, length = gx_source_length (sources, name); line <= length;
       line++)
    {
      const char *text = gx_source_line (sources, name, line);
      unsigned own = read_comment (
          ignores, text, (struct gx_place){ name, line, 0, 0 }, fortran);
      if (!continued_p (previous, text, fortran))
        {
          current = coming;
          coming = 0;
        }
      current |= own;
      bool alone = own && strchr ("/!*", *gx_skip_blanks (text));
      coming |= alone ? current : own;
      cover (ignores, file, line, line, current);
      previous = text;
    }
}

/* Return the entry of IGNORES for the file NAME.  If it is new, READ says
   whether to look for comments.  */

static struct gx_ignored_file *
find_file (struct gx_ignores *ignores, const char *name, bool read)
{
  struct gx_arena *arena = ignores->sources.arena;
  for (gx_id i = ignores->files.count; i-- > 0;)
    if (strcmp (ignores->files.at[i]->name, name) == 0)
      return ignores->files.at[i];
  const char *path = gx_absolute_path (arena, name);
  for (gx_id i = ignores->files.count; i-- > 0;)
    if (strcmp (ignores->files.at[i]->path, path) == 0)
      {
        ignores->files.at[i]->name = name;
        return ignores->files.at[i];
      }
  struct gx_ignored_file *file = GX_NEW (arena, struct gx_ignored_file, 1);
  *file = (struct gx_ignored_file){ .name = name, .path = path };
  GX_PUSH (arena, ignores->files, file);
  if (read)
    read_file (ignores, file);
  return file;
}

unsigned
gx_ignored_at (struct gx_ignores *ignores, struct gx_place place)
{
  return place.file
             ? checks_on (find_file (ignores, place.file, true), place.line)
             : 0;
}

/* Cover the lines of the construct ID of ITEMS as its directive is covered. */

static void
cover_construct (struct gx_ignores *ignores, const struct gx_item *items,
                 gx_id id)
{
  struct gx_place start = items[id].place;
  unsigned checks = gx_ignored_at (ignores, start);
  int last = start.line;
  for (gx_id i = id + 1; checks && i < items[id].end; i++)
    if (items[i].place.line > last && items[i].place.file
        && strcmp (items[i].place.file, start.file) == 0)
      last = items[i].place.line;
  if (checks)
    cover (ignores, find_file (ignores, start.file, true), start.line, last,
           checks);
}

/* GCC may locate a later part of a combined construct in its body.  */

void
gx_ignore_constructs (struct gx_ignores *ignores,
                      const struct gx_host_unit *unit)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      const struct gx_host_region *body = &unit->functions.at[f]->body;
      for (gx_id id = body->items.count; id-- > 0;)
        if (body->items.at[id].kind == GX_ITEM_CONSTRUCT
            && !body->items.at[id].combined)
          cover_construct (ignores, body->items.at, id);
    }
}

gx_word_vec
gx_encode_ignores (struct gx_ignores *ignores)
{
  struct gx_arena *arena = ignores->sources.arena;
  gx_word_vec words = { 0 };
  for (gx_id i = 0; i < ignores->files.count; i++)
    {
      const struct gx_ignored_file *file = ignores->files.at[i];
      for (int first = 1, last = 1; first < file->lines.count; first = ++last)
        {
          unsigned checks = checks_on (file, first);
          while (checks && checks_on (file, last + 1) == checks)
            last++;
          for (int check = 0; check < GX_N_CHECKS; check++)
            if (checks >> check & 1)
              GX_PUSH (arena, words,
                       gx_format (arena, "%d %d %s %s", first, last,
                                  gx_checks[check].name, file->path));
        }
    }
  return words;
}

void
gx_decode_ignores (struct gx_ignores *ignores, const char *const *words,
                   gx_id count)
{
  struct gx_arena *arena = ignores->sources.arena;
  for (gx_id i = 0; i < count; i++)
    {
      char *at;
      long first = strtol (words[i], &at, 10), last = strtol (at, &at, 10);
      const char *name = gx_skip_blanks (at), *path = strchr (name, ' ');
      if (path && first > 0 && first <= last && last <= LAST_LINE)
        cover (ignores,
               find_file (ignores, gx_format (arena, "%s", path + 1), false),
               (int) first, (int) last,
               checks_named (arena, name, (int) (path - name)));
    }
}
