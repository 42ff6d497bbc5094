/* Places in the source.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_PLACES_H
#define GX_RESULTS_PLACES_H

#include "core/ir.h"

#include <stdio.h>

/* Order by file, line and column.  */
int gx_compare_places (const struct gx_place *a, const struct gx_place *b);
int gx_compare_files (const struct gx_place *a, const struct gx_place *b);

/* As in "k.c:4:9: ".  */
void gx_write_place (FILE *out, const struct gx_place *place);

/* FILE, which may be null, without its folders.  */
const char *gx_base_name (const char *file);

/* Whether A and B come from the same source, as a template's instances do.  */
bool gx_instances_p (const struct gx_function *a, const struct gx_function *b);

/* Move each parallel region that stands at its closing brace to its start,
   and the later kernels of a region that was split to their own lines.  */
void gx_settle_places (struct gx_unit *unit);

#endif
