/* OpenACC's repaired private variables, in words and in JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/privates.h"

#include "report/json-syntax.h"
#include "report/words.h"

const char *
gx_private_fate (struct gx_arena *arena, const struct gx_function *fn,
                 const struct gx_private_record *record)
{
  static const char *const memories[]
      = { [GX_IN_SHARED_MEMORY] = "in shared memory",
          [GX_IN_POOL] = "in global memory",
          [GX_IN_HEAP] = "on the heap" };
  if (record->refusal)
    return gx_format (arena, "is not repaired, as %s", record->refusal);
  if (record->cure == GX_CURE_SERIAL)
    return "is now stored in by one worker, which runs the whole loop";
  if (record->cure == GX_CURE_FIRST)
    return "now has one copy for each gang, in its first worker's frame";
  if (record->cure == GX_CURE_MERGE)
    return "now takes any thread's new value at the end of the loop";
  const char *reason = fn->storage->reason;
  return gx_format (arena, "now has one copy for each %s, %s%s%s",
                    gx_axis_name (record->owner),
                    memories[fn->storage->memory], reason ? ", as " : "",
                    reason ? reason : "");
}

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
