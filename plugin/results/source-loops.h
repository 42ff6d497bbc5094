/* The user's own words for loop indices, and for Fortran's array elements.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_SOURCE_LOOPS_H
#define GX_RESULTS_SOURCE_LOOPS_H

#include "results/excerpt.h"

/* The index of the "for" or "do" loop that LINE begins, or null.  */
const char *gx_loop_index_in_line (struct gx_arena *arena, const char *line);

/* The index of the loop at PLACE.  If a directive is there, that of the
   innermost loop that it shares out.  Null if it cannot be read.  */
const char *gx_excerpt_loop_index (struct gx_sources *sources,
                                   struct gx_place place);

/* Whether the directive at PLACE, with its continuation lines, has WORD.  */
bool gx_directive_has_p (struct gx_sources *sources, struct gx_place place,
                         const char *word);

struct gx_element
{
  const char *text;  /* As in "a(j, i)"; null if there is none.  */
  const char *first; /* Its first subscript.  */
};

/* The first element of ARRAY in the Fortran LINE that has INDEX in a later
   subscript, and not in its first.  */
struct gx_element gx_element_across (struct gx_arena *arena, const char *line,
                                     const char *array, const char *index);

#endif
