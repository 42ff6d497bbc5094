/* Resource loops in the JSON report.  doc/resource-loops.md lists the keys.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"
#include "report/report.h"

void
gx_write_resource_json (FILE *out, const struct gx_function_result *function)
{
  const struct gx_resource_result *result = &function->resources;
  gx_json_begin_records (out, "resource_loops");
  for (gx_id i = 0; i < result->loops.count; i++)
    {
      const struct gx_resource_loop_result *loop = &result->loops.at[i];
      gx_json_begin_record (out, i, &loop->place);
      gx_json_integer (out, "accesses", loop->accesses);
      gx_json_member (out, "kind", loop->kind);
      gx_json_member (out, "resource", loop->resource);
      gx_json_member (out, "reason", loop->reason);
      gx_json_member (out, "end", loop->end);
      gx_json_truth (out, "saved_by_reordering", loop->saved_by_reordering);
      putc ('}', out);
    }
  putc (']', out);
  gx_json_integer (out, "resource_loops_reordered",
                   result->marked.after_reordering);
}
