/* The dump of fences and moved variables.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_FENCES_H
#define GX_REPORT_FENCES_H

#include <stdio.h>

/* DATA is a struct gx_results.  */
void gx_write_fences_dump (FILE *out, const void *data);

#endif
