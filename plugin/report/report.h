/* The writers of the reports and dumps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_REPORT_REPORT_H
#define GX_REPORT_REPORT_H

#include "results/results.h"

#include <stdio.h>

/* DATA is a struct gx_results.  */
void gx_write_text (FILE *out, const void *data);
void gx_write_json (FILE *out, const void *data);
void gx_write_sarif (FILE *out, const void *data);
void gx_write_html (FILE *out, const void *data);
void gx_write_uniformity_dump (FILE *out, const void *data);
void gx_write_pressure_dump (FILE *out, const void *data);
void gx_write_resource_dump (FILE *out, const void *data);

#endif
