/* The lines of the source files.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/sources.h"

#include <string.h>

struct gx_source_file
{
  const char *name;
  GX_VEC (const char *) lines;
};

gx_line_reader *gx_read_source_line;

/* Copy the lines of FILE into ARENA.  A null byte is a space, as it is to the
   preprocessor, and GCC 12 leaves the CR of a CR LF.  */

static void
read_lines (struct gx_arena *arena, struct gx_source_file *file)
{
  size_t length;
  const char *text;
  while (gx_read_source_line
         && (text = gx_read_source_line (file->name, file->lines.count + 1,
                                         &length)))
    {
      length -= length && text[length - 1] == '\r';
      char *line = gx_copy_string (arena, text, length);
      for (char *at = line; (at += strlen (at)) < line + length;)
        *at = ' ';
      GX_PUSH (arena, file->lines, line);
    }
}

gx_id
gx_source_number (struct gx_sources *sources, const char *name)
{
  for (gx_id i = sources->files.count; i-- > 0;)
    if (strcmp (sources->files.at[i].name, name) == 0)
      return i;
  struct gx_source_file file = { .name = name };
  read_lines (sources->arena, &file);
  return GX_PUSH (sources->arena, sources->files, file);
}

int
gx_source_length (struct gx_sources *sources, const char *name)
{
  gx_id number = gx_source_number (sources, name);
  return sources->files.at[number].lines.count;
}

const char *
gx_source_line (struct gx_sources *sources, const char *name, int line)
{
  if (!name || line < 1 || line > gx_source_length (sources, name))
    return "";
  return sources->files.at[gx_source_number (sources, name)]
      .lines.at[line - 1];
}

const char *
gx_skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

int
gx_code_length (const char *line)
{
  const char *end = line;
  for (const char *at = line; *at; at++)
    {
      bool block = at[0] == '/' && at[1] == '*';
      const char *close = block ? strstr (at + 2, "*/") : NULL;
      if (close)
        at = close + 1;
      else if (block || (at[0] == '/' && at[1] == '/')
               || (end > line && at[0] == '!' && at[1] == ' '))
        break;
      else if (!strchr (" \t\\", *at))
        end = at + 1;
    }
  return (int) (end - line);
}
