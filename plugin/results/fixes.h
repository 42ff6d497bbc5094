/* The words of a fix, which come only from the rows of fixes.def.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_FIXES_H
#define GX_RESULTS_FIXES_H

#include "core/arena.h"

enum gx_fix_row
{
#define GX_DEFINE_FIX(name, id, text) GX_FIX_##name,
#include "results/fixes.def"
#undef GX_DEFINE_FIX
  GX_N_FIXES
};

/* A zeroed one is empty.  */
struct gx_fix
{
  const char *text;
  bool rows[GX_N_FIXES]; /* Those that it is made of.  */
};

const char *gx_fix_id (enum gx_fix_row row);

/* The text of ROW, with the strings ARGUMENTS for $1, $2 and $3.  */
struct gx_fix gx_make_fix (struct gx_arena *arena, enum gx_fix_row row,
                           const char *const *arguments);

/* The same for the row NAME, with at least one argument, which may be null. */
#define GX_FIX(arena, name, ...)                                              \
  gx_make_fix (arena, GX_FIX_##name, (const char *const[3]){ __VA_ARGS__ })

/* Whether FIX only says why there is none.  */
bool gx_none_p (const struct gx_fix *fix);

/* FIRST, GLUE and SECOND; or just one of the two if the other is empty.  */
struct gx_fix gx_join_fixes (struct gx_arena *arena, struct gx_fix first,
                             const char *glue, struct gx_fix second);

#endif
