/* OpenACC's repaired private variables, in words.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/privates.h"

#include "results/words.h"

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
  if (record->repair == GX_REPAIR_SERIAL)
    return "is now written by one worker, which runs the whole loop";
  if (record->repair == GX_REPAIR_FIRST)
    return "now has one copy for each gang, in its first worker's frame";
  if (record->repair == GX_REPAIR_MERGE)
    return "now takes any thread's new value at the end of the loop";
  const char *reason = fn->storage->reason;
  return gx_format (arena, "now has one copy for each %s, %s%s%s",
                    gx_axis_name (record->owner),
                    memories[fn->storage->memory], reason ? ", as " : "",
                    reason ? reason : "");
}
