/* Webs of vector values, in the JSON report and in their dump.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_WEBS_H
#define GX_REPORT_WEBS_H

#include "core/decompose.h"

#include <stdio.h>

/* Return the lines of the dump that show each vector of PLAN and its parts.
   LABEL, given DATA, names a value in memory that is to be freed.  */
const char *gx_list_web (struct gx_arena *arena,
                         const struct gx_vector_function *fn,
                         const struct gx_web_plan *plan,
                         char *(*label) (const void *, gx_id),
                         const void *data);

/* DATA is a struct gx_results.  */
void gx_write_decompose_dump (FILE *out, const void *data);

#endif
