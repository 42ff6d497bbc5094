/* The lines of the source files.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/sources.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct gx_source_file
{
  const char *name;
  GX_VEC (const char *) lines;
};

/* Split TEXT as the preprocessor does: after a byte order mark, at each LF, CR
   or CR LF.  */

static void
split_lines (struct gx_arena *arena, struct gx_source_file *file, char *text)
{
  text += strncmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  while (*text)
    {
      GX_PUSH (arena, file->lines, text);
      char *end = text + strcspn (text, "\r\n");
      text = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
      *end = 0;
    }
}

/* Only a regular file is read: the name may be that of a pipe.  A null byte is
   a space, as it is to the preprocessor.  */

static void
read_lines (struct gx_arena *arena, struct gx_source_file *file)
{
  struct stat status;
  FILE *in = stat (file->name, &status) == 0 && S_ISREG (status.st_mode)
                 ? fopen (file->name, "r")
                 : NULL;
  if (!in)
    return;
  char *text = gx_alloc (arena, (size_t) status.st_size + 1, 1);
  size_t size = fread (text, 1, (size_t) status.st_size, in);
  for (size_t i = 0; i < size; i++)
    if (!text[i])
      text[i] = ' ';
  split_lines (arena, file, text);
  fclose (in);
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
