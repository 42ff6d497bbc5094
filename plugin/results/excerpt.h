/* The user's own words for a load or an annotated value.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_EXCERPT_H
#define GX_RESULTS_EXCERPT_H

#include "core/ir.h"
#include "results/sources.h"

/* Whether C can be part of a name.  */
bool gx_word_p (char c);

/* The C or C++ access, such as a[j] or p->x, whose operator is at PLACE.  Null
   if there is none or the file cannot be read.  */
const char *gx_excerpt_access (struct gx_sources *sources,
                               struct gx_place place);

/* Likewise what the assignment at PLACE stores to.  */
const char *gx_excerpt_assigned (struct gx_sources *sources,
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
const char *gx_assigned_in_line (struct gx_arena *arena, const char *line,
                                 int column);
const char *gx_annotated_in_line (struct gx_arena *arena, const char *line,
                                  int column);
const char *gx_components_in_line (struct gx_arena *arena, const char *line,
                                   const char *name);

/* The element of ARRAY, as in a[i][j], if LINE names just one.  */
const char *gx_element_in_line (struct gx_arena *arena, const char *line,
                                const char *array);

/* What comes before the first subscript of ACCESS.  Null if ACCESS is, or has
   none.  */
const char *gx_array_of (struct gx_arena *arena, const char *access);

/* The column of an OpenMP or OpenACC directive in LINE, or 0 if that is none.
 */
int gx_directive_column (const char *line);

/* Move PLACE up to the directive that the source has a little above it, and
   return whether there is one.  */
bool gx_climb_to_directive (struct gx_sources *sources,
                            struct gx_place *place);

#endif
