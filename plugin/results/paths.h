/* The names of source files, as seen from different folders.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_PATHS_H
#define GX_RESULTS_PATHS_H

#include "core/remarks.h"

/* Return the absolute path of FILE, with no "." or "..".  Links in its folders
   are resolved as far as those exist.  */
const char *gx_absolute_path (struct gx_arena *arena, const char *file);

/* Return the way from the folder FROM to TO, both absolute, as in "../b/c". It
   is empty if they are the same.  */
const char *gx_relative_path (struct gx_arena *arena, const char *from,
                              const char *to);

/* Return the absolute PATH relative to FOLDER, or null if it is not in it.  */
const char *gx_path_within (const char *folder, const char *path);

/* Return the folder that names should be relative to for code review, in a
   link that has the source FILE: GIVEN, unless that is null; else the top of
   FILE's Git work tree; else the nearest folder that holds FILE and the
   current one.  */
const char *gx_source_root (struct gx_arena *arena, const char *given,
                            const char *file);

/* Make the relative names in RECORD, which are from its FOLDER, relative to
   CURRENT.  They are spelt as GCC spells those of the statements.  */
void gx_respell_record (struct gx_arena *arena, struct gx_record *record,
                        const char *current);

#endif
