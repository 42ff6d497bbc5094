/* OpenACC's repaired private variables, in the JSON report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"
#include "report/json-syntax.h"
#include "report/report.h"
#include "results/words.h"

void
gx_write_privates_json (FILE *out, const struct gx_function *fn)
{
  static const char *const hazards[] = { [GX_HAZARD_LOOP] = "loop",
                                         [GX_HAZARD_ROUTINE] = "routine",
                                         [GX_HAZARD_CALLERS] = "caller",
                                         [GX_HAZARD_ATOMIC] = "atomic" };
  static const char *const memories[] = { [GX_IN_SHARED_MEMORY] = "shared",
                                          [GX_IN_POOL] = "global",
                                          [GX_IN_HEAP] = "heap" };
  static const char *const repairs[] = { [GX_REPAIR_MERGE] = "merge",
                                         [GX_REPAIR_SERIAL] = "serial",
                                         [GX_REPAIR_FIRST] = "first" };
  gx_json_begin_records (out, "private_variables");
  for (gx_id i = 0; i < fn->privates.count; i++)
    {
      const struct gx_private_record *record = &fn->privates.at[i];
      bool moved = !record->refusal && record->repair == GX_REPAIR_MOVE;
      gx_json_begin_record (out, i, &record->place);
      gx_json_member (out, "name", record->name);
      gx_json_integer (out, "bytes", record->bytes);
      gx_json_member (out, "owner", gx_axis_name (record->owner));
      gx_json_member (out, "cause", hazards[record->hazard]);
      gx_json_member (out, "repair",
                      moved             ? memories[fn->storage->memory]
                      : record->refusal ? NULL
                                        : repairs[record->repair]);
      gx_json_member (out, "reason",
                      moved ? fn->storage->reason : record->refusal);
      putc ('}', out);
    }
  putc (']', out);
}
