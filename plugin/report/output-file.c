/* Name the output files, and write them whole or not at all.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/output-file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Return where "xTARGET.mkoffload" first stands in NAME, or null.  The link
   appends that to the name of its output, and random text may follow.  */

static const char *
find_link_suffix (const char *name, const char *target)
{
  static const char tool[] = ".mkoffload";
  size_t length = strlen (target);
  for (const char *x = strchr (name, 'x'); x; x = strchr (x + 1, 'x'))
    if (strncmp (x + 1, target, length) == 0
        && strncmp (x + 1 + length, tool, sizeof tool - 1) == 0)
      return x;
  return NULL;
}

char *
gx_output_path (const char *dump_base, const char *out_dir, const char *target,
                const char *kind)
{
  const char *slash = strrchr (dump_base, '/');
  const char *name = slash ? slash + 1 : dump_base;
  const char *start = out_dir ? name : dump_base;
  /* What comes before the suffix ends in a separator of its own.  */
  const char *suffix = find_link_suffix (name, target);
  size_t length = suffix ? (size_t) (suffix - start) : strlen (start);

  char *path = NULL;
  if (asprintf (&path, "%s%s%.*s%s%s.gpuxform.%s", out_dir ? out_dir : "",
                out_dir ? "/" : "", (int) length, start, suffix ? "" : ".",
                target, kind)
      < 0)
    return NULL;
  return path;
}

/* Return the permissions that fopen would give a new file.  */

static mode_t
new_file_mode (void)
{
  mode_t mask = umask (0);
  umask (mask);
  return DEFFILEMODE & ~mask;
}

/* Let WRITER print to DESCRIPTOR, and close it.  Return 0 or an errno
   value.  */

static int
fill (int descriptor, void (*writer) (FILE *, const void *), const void *data)
{
  FILE *out = fdopen (descriptor, "w");
  if (!out)
    {
      int failure = errno;
      close (descriptor);
      return failure;
    }

  /* A file system without permissions may refuse this, and is none the
     worse.  */
  fchmod (descriptor, new_file_mode ());
  errno = 0;
  writer (out, data);
  int failure = 0;
  if (ferror (out))
    failure = errno ? errno : EIO;
  if (fclose (out) != 0 && !failure)
    failure = errno;
  return failure;
}

/* Write the file that the template TEMPORARY names, and rename it to PATH.  */

static int
write_through (char *temporary, const char *path,
               void (*writer) (FILE *, const void *), const void *data)
{
  int descriptor = mkstemp (temporary);
  if (descriptor < 0)
    return errno;
  int failure = fill (descriptor, writer, data);
  if (!failure && rename (temporary, path) != 0)
    failure = errno;
  if (failure)
    unlink (temporary);
  return failure;
}

int
gx_output_write (const char *path, void (*writer) (FILE *, const void *),
                 const void *data)
{
  char *temporary = NULL;
  if (asprintf (&temporary, "%s.XXXXXX", path) < 0)
    return ENOMEM;
  int failure = write_through (temporary, path, writer, data);
  free (temporary);
  return failure;
}
