/* The names of source files, as seen from different folders.

   A compiler knows a file by the name that it was given, which is often
   relative to a build folder.  The link may run in another, and code review
   and patch(1) want names from the top of the sources.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Return the folder that holds the absolute PATH.  The root is empty.  */

static const char *
parent_of (struct gx_arena *arena, const char *path)
{
  const char *slash = strrchr (path, '/');
  return gx_copy_string (arena, path, slash ? (size_t) (slash - path) : 0);
}

/* Return the real path of the FOLDER, or null.  The root is empty.  */

static const char *
resolve (struct gx_arena *arena, const char *folder)
{
  char *real = realpath (folder, NULL);
  const char *copy
      = !real ? NULL : gx_format (arena, "%s", real[1] ? real : "");
  free (real);
  return copy;
}

/* A link as the last part is kept, since that is what a work tree holds.  */

const char *
gx_absolute_path (struct gx_arena *arena, const char *file)
{
  const char *path = *file == '/' ? "" : resolve (arena, ".");
  path = path ? path : "";
  for (const char *at = file; *(at += strspn (at, "/"));)
    {
      int length = (int) strcspn (at, "/");
      if (length == 2 && strncmp (at, "..", 2) == 0)
        path = parent_of (arena, path);
      else if (length != 1 || *at != '.')
        path = gx_format (arena, "%s/%.*s", path, length, at);
      at += length;
      const char *real = *at ? resolve (arena, path) : NULL;
      path = real ? real : path;
    }
  return path;
}

const char *
gx_path_within (const char *folder, const char *path)
{
  size_t length = strlen (folder);
  length -= length && folder[length - 1] == '/';
  if (strncmp (path, folder, length) != 0
      || (path[length] && path[length] != '/'))
    return NULL;
  return path + length + (path[length] == '/');
}

const char *
gx_relative_path (struct gx_arena *arena, const char *from, const char *to)
{
  const char *up = "";
  for (; *from && !gx_path_within (from, to); from = parent_of (arena, from))
    up = gx_format (arena, "%s..", *up ? gx_format (arena, "%s/", up) : "");
  const char *down = gx_path_within (from, to);
  down = down ? down : to;
  return gx_format (arena, "%s%s%s", up, *up && *down ? "/" : "", down);
}

static bool
holds_p (struct gx_arena *arena, const char *folder, const char *name)
{
  return access (gx_format (arena, "%s/%s", folder, name), F_OK) == 0;
}

/* A work tree around a build folder does not have the files in that.  */

const char *
gx_source_root (struct gx_arena *arena, const char *given, const char *file)
{
  if (given)
    return gx_absolute_path (arena, gx_format (arena, "%s/", given));
  const char *path = gx_absolute_path (arena, file ? file : ".");
  for (const char *folder = parent_of (arena, path); *folder;
       folder = parent_of (arena, folder))
    if (holds_p (arena, folder, ".git"))
      return folder;
    else if (holds_p (arena, folder, "config.status")
             || holds_p (arena, folder, "CMakeCache.txt"))
      break;
  const char *root = gx_absolute_path (arena, ".");
  while (*root && !gx_path_within (root, path))
    root = parent_of (arena, root);
  return root;
}

static void
respell (struct gx_arena *arena, struct gx_place *place, const char *prefix)
{
  if (place->file && *place->file != '/' && *prefix)
    place->file = gx_format (arena, "%s/%s", prefix, place->file);
}

void
gx_respell_record (struct gx_arena *arena, struct gx_record *record,
                   const char *current)
{
  if (!record->folder || strcmp (record->folder, current) == 0)
    return;
  const char *prefix = gx_relative_path (arena, current, record->folder);
  respell (arena, &record->place, prefix);
  respell (arena, &record->related, prefix);
  for (int i = 0; i < GX_MAX_EDITS; i++)
    respell (arena, &record->edits.at[i].place, prefix);
}
