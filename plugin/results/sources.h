/* The lines of the source files, for the outputs that show them.  No finding
   may depend on their text: core/region/facts.h tells what the source says.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_SOURCES_H
#define GX_RESULTS_SOURCES_H

#include "core/arena.h"

/* Return LINE of FILE without its newline, and set *LENGTH; or return null if
   there is none.  The text is good until the next call.  The name FILE lasts
   as long as the process.  */
typedef const char *gx_line_reader (const char *file, int line,
                                    size_t *length);

/* The compiler's reader.  While this is null, all files are empty.  */
extern gx_line_reader *gx_read_source_line;

/* The source files read so far.  Start with only ARENA set.  */
struct gx_sources
{
  struct gx_arena *arena;
  GX_VEC (struct gx_source_file) files;
};

/* The file NAME's number among SOURCES, and how many lines it has: none, if it
   cannot be read.  */
gx_id gx_source_number (struct gx_sources *sources, const char *name);
int gx_source_length (struct gx_sources *sources, const char *name);

/* Without its line end; empty if there is no such line.  */
const char *gx_source_line (struct gx_sources *sources, const char *name,
                            int line);

/* Return the length of LINE without what looks like a last comment of C or
   Fortran, blanks and a backslash.  */
int gx_code_length (const char *line);

const char *gx_skip_blanks (const char *text);

#endif
