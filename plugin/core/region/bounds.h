/* Find the section of an array that a construct uses, in the user's names.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_BOUNDS_H
#define GX_CORE_REGION_BOUNDS_H

#include "core/region/uses.h"

struct gx_array_use
{
  /* As in "[1:n - 1]" or "(:, 2:n)", in variables that keep their values
     throughout the construct.  Null if it cannot be written so.  */
  const char *section;
  bool written; /* It is, or may be.  */
};

/* Return what the compute constructs within the item SCOPE of USES, which may
   be one itself, do with the elements of ARRAY.  If FROM_START, the section
   begins at C's element 0 or before.  */
struct gx_array_use gx_use_of_array (struct gx_arena *arena,
                                     const struct gx_uses *uses, gx_id scope,
                                     const struct gx_expr *array,
                                     bool from_start);

/* Return the array or pointer to which the reference EXPR applies its last
   subscripts, or null.  Those that only choose within a row are skipped.  */
const struct gx_expr *gx_array_of (const struct gx_expr *expr);

#endif
