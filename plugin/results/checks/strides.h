/* What the checks on strided accesses have in common.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_STRIDES_H
#define GX_RESULTS_CHECKS_STRIDES_H

#include "results/results.h"

/* The cost of one more sector, in statements.  */
enum
{
  GX_SECTOR_COST = 2
};

/* An access in the user's words.  */
struct gx_access_words
{
  const char *array; /* Or null.  */
  const char *text;  /* As in "a[i][j]", or "an access to a".  */

  /* The index along which it is contiguous, as in "j".  It is empty, and not
     NAMED, if its name is not known; and null if there is none.  */
  const char *contiguous;
  bool named;
  bool across;    /* The lanes run along a later subscript, in Fortran.  */
  bool collapsed; /* That is an outer index of the lanes' own loop.  */
};

struct gx_access_words
gx_describe_access (struct gx_results *results,
                    const struct gx_function_result *function,
                    const struct gx_access_result *access);

/* The index of the loop whose lanes make the first operand of INSN vary, or
   null.  */
const char *gx_lane_index (struct gx_results *results,
                           const struct gx_function_result *function,
                           gx_id insn);

/* Whether neighbouring lanes have neighbouring elements in ACCESS.  */
bool gx_contiguous_p (struct gx_results *results,
                      const struct gx_function_result *function,
                      const struct gx_access_result *access);

/* Return the fix that transposes the array of ACCESS in FUNCTION, which has
   WORDS; or the reason against it, that another access is contiguous.  */
struct gx_fix gx_transpose_fix (struct gx_results *results,
                                const struct gx_function_result *function,
                                const struct gx_access_result *access,
                                const struct gx_access_words *words);

/* The fix for an access with no contiguous index.  */
struct gx_fix gx_layout_remedy (struct gx_arena *arena,
                                const struct gx_access_words *words);

#endif
