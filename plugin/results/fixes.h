/* Build the fix of a finding.  Its text comes only from the rows of fixes.def,
   so that the tests can try every fix that a user may be given.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FIXES_H
#define GX_RESULTS_FIXES_H

#include "core/remarks.h"

enum gx_fix_row
{
#define GX_DEFINE_FIX(name, id, text) GX_FIX_##name,
#include "results/fixes.def"
#undef GX_DEFINE_FIX
};

/* Return the fix of ROW, with the strings ARGUMENTS for $1, $2 and $3.  */
struct gx_fix gx_make_fix (struct gx_arena *arena, enum gx_fix_row row,
                           const char *const *arguments);

/* The same for the row NAME, with at least one argument, which may be null. */
#define GX_FIX(arena, name, ...)                                              \
  gx_make_fix (arena, GX_FIX_##name, (const char *const[3]){ __VA_ARGS__ })

/* Whether FIX only says why there is none.  */
bool gx_none_p (const struct gx_fix *fix);

/* Return FIRST, GLUE and SECOND in one, or either fix if the other is empty.
 */
struct gx_fix gx_join_fixes (struct gx_arena *arena, struct gx_fix first,
                             const char *glue, struct gx_fix second);

/* Return FIX with CONDITION, which the user must confirm, before it.  */
struct gx_fix gx_add_condition (struct gx_arena *arena, struct gx_fix fix,
                                struct gx_fix condition);

#endif
