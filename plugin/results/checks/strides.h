/* What the checks on strided accesses have in common.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_CHECKS_STRIDES_H
#define GX_RESULTS_CHECKS_STRIDES_H

#include "results/results.h"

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

/* Whether any loop in the link of RESULTS runs along the fastest
   subscript of an array that is called ARRAY.  */
bool gx_swept_p (struct gx_results *results, const char *array);

/* The fix for an access with no contiguous index.  */
struct gx_fix gx_layout_remedy (struct gx_arena *arena,
                                const struct gx_access_words *words);

#endif
