/* OpenACC's repaired private variables, in the JSON report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"
#include "report/json-syntax.h"
#include "report/report.h"
#include "results/words.h"

void
gx_write_privates_json (FILE *out, const struct gx_function *fn)
{
  static const char *const harms[] = { [GX_HARM_LOOP] = "loop",
                                       [GX_HARM_ROUTINE] = "routine",
                                       [GX_HARM_CALLERS] = "caller",
                                       [GX_HARM_ATOMIC] = "atomic" };
  static const char *const memories[] = { [GX_IN_SHARED_MEMORY] = "shared",
                                          [GX_IN_POOL] = "global",
                                          [GX_IN_HEAP] = "heap" };
  static const char *const cures[] = { [GX_CURE_MERGE] = "merge",
                                       [GX_CURE_SERIAL] = "serial",
                                       [GX_CURE_FIRST] = "first" };
  gx_json_begin_records (out, "private_variables");
  for (gx_id i = 0; i < fn->privates.count; i++)
    {
      const struct gx_private_record *record = &fn->privates.at[i];
      bool moved = !record->refusal && record->cure == GX_CURE_MOVE;
      gx_json_begin_record (out, i, &record->place);
      gx_json_member (out, "name", record->name);
      gx_json_integer (out, "bytes", record->bytes);
      gx_json_member (out, "owner", gx_axis_name (record->owner));
      gx_json_member (out, "cause", harms[record->harm]);
      gx_json_member (out, "repair",
                      moved             ? memories[fn->storage->memory]
                      : record->refusal ? NULL
                                        : cures[record->cure]);
      gx_json_member (out, "reason",
                      moved ? fn->storage->reason : record->refusal);
      putc ('}', out);
    }
  putc (']', out);
}
