/* OpenACC's repaired private variables, in words and in JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_PRIVATES_H
#define GX_REPORT_PRIVATES_H

#include "core/privates.h"

#include <stdio.h>

/* What has become of the variable of RECORD in FN, as a predicate.  */
const char *gx_private_fate (struct gx_arena *arena,
                             const struct gx_function *fn,
                             const struct gx_private_record *record);

/* The member "private_variables".  */
void gx_write_privates_json (FILE *out, const struct gx_function *fn);

#endif
