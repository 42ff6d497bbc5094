/* The wording of the uniformity analysis's answers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_WORDS_H
#define GX_RESULTS_WORDS_H

#include "core/uniformity.h"

const char *gx_axis_name (enum gx_axis axis);
const char *gx_function_kind_name (enum gx_function_kind kind);
const char *gx_origin_name (enum gx_origin origin);

/* As in "1 branch" or "2 branches".  */
const char *gx_count_words (struct gx_arena *arena, int count, const char *one,
                            const char *many);

/* LIST, which is null if empty, a comma and ITEM.  */
const char *gx_append_words (struct gx_arena *arena, const char *list,
                             const char *item);

/* As in "varies by gang and lane, with lane stride 4".  */
const char *gx_variation_words (struct gx_arena *arena,
                                struct gx_variation variation);

/* As in "depends on a[j] at k.c:7, which depends on the vector loop at k.c:5".
   Null if the use is uniform.  For an annotation, NAME and PLACE are those
   of its argument, which the words then leave out; either may be null.  */
const char *gx_reason_words (struct gx_arena *arena,
                             const struct gx_unit *unit,
                             const struct gx_reason *reason, const char *name,
                             const struct gx_place *place);

#endif
