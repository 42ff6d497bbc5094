/* Places in the source.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_PLACES_H
#define GX_REPORT_PLACES_H

#include "core/ir.h"

/* Order by file, line and column.  */
int gx_compare_places (const struct gx_place *a, const struct gx_place *b);

/* Move each parallel region that stands at its closing brace to its start.  */
void gx_settle_places (struct gx_unit *unit);

#endif
