/* OpenACC's repaired private variables, in words.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_PRIVATES_H
#define GX_RESULTS_PRIVATES_H

#include "core/privates.h"

/* What has become of the variable of RECORD in FN, as a predicate.  */
const char *gx_private_fate (struct gx_arena *arena,
                             const struct gx_function *fn,
                             const struct gx_private_record *record);

#endif
