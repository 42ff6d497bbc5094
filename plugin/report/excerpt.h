/* The user's own words for a load or an annotated value.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_EXCERPT_H
#define GX_REPORT_EXCERPT_H

#include "core/ir.h"

/* The source files read so far.  Start with only ARENA set.  */
struct gx_sources
{
  struct gx_arena *arena;
  GX_VEC (struct gx_source_file) files;
};

/* The C or C++ access, such as a[j] or p->x, whose operator is at PLACE.  Null
   if there is none or the file cannot be read.  */
const char *gx_excerpt_access (struct gx_sources *sources,
                               struct gx_place place);

/* Likewise the argument of the annotation at PLACE.  */
const char *gx_excerpt_annotated (struct gx_sources *sources,
                                  struct gx_place place);

/* The components of the Fortran variable NAME in the statement at PLACE, as in
   "a(i)%v or a(i)%w": gfortran's places do not tell them apart.  Null if there
   are none or too many, or if the statement has several lines.  */
const char *gx_excerpt_components (struct gx_sources *sources,
                                   struct gx_place place, const char *name);

/* The same, within the text LINE.  COLUMN counts bytes from 1.  */
const char *gx_access_in_line (struct gx_arena *arena, const char *line,
                               int column);
const char *gx_annotated_in_line (struct gx_arena *arena, const char *line,
                                  int column);
const char *gx_components_in_line (struct gx_arena *arena, const char *line,
                                   const char *name);

/* The column of an OpenMP or OpenACC directive in the LENGTH bytes of LINE, or
   0 if that is none.  */
int gx_directive_column (const char *line, size_t length);

#endif
