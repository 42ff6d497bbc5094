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
void gx_write_patch (FILE *out, const void *data);

/* Each of these writes what its dump says of FUNCTION, below the heading.  */
typedef void gx_dump_writer (FILE *out, const struct gx_results *results,
                             const struct gx_function_result *function);
gx_dump_writer gx_dump_uniformity, gx_dump_pressure, gx_dump_resource_loops,
    gx_dump_fences, gx_dump_webs;

/* Write a whole dump.  DATA is a struct gx_dump_request.  */
struct gx_dump_request
{
  const struct gx_results *results;
  gx_dump_writer *writer;
};
void gx_write_dump (FILE *out, const void *data);

struct gx_vector_function;
struct gx_web_plan;

/* Return the lines of the dump that show each vector of PLAN and its parts.
   LABEL, given DATA, names a value in memory that is to be freed.  */
const char *gx_list_web (struct gx_arena *arena,
                         const struct gx_vector_function *fn,
                         const struct gx_web_plan *plan,
                         char *(*label) (const void *, gx_id),
                         const void *data);

#endif
