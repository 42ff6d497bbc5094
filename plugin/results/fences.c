/* Describe fences and the memory that they order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/fences.h"

const char *
gx_policy_name (enum gx_policy policy)
{
  return policy == GX_POLICY_ORDER ? "order" : "exit";
}

static const char *
or_else (struct gx_arena *arena, const char *words, const char *more)
{
  return words ? gx_format (arena, "%s or %s", words, more) : more;
}

const char *
gx_memory_words (struct gx_arena *arena, const struct gx_fence_plan *plan,
                 gx_memory memory)
{
  static const struct
  {
    gx_memory bits;
    const char *words;
  } parts[] = { { GX_MEMORY_FOREIGN, "a callee's shared variable" },
                { GX_MEMORY_BUFFER, "a buffer of GCC's" },
                { GX_MEMORY_CALLERS, "a caller's memory" },
                { GX_MEMORY_GLOBAL, "global memory" },
                { GX_MEMORY_PRIVATE, "the frame" } };
  const char *words = NULL;
  for (int i = 0; i < GX_MEMORY_N_VARIABLES; i++)
    if (memory >> (GX_MEMORY_FIRST_VARIABLE + i) & 1)
      words = or_else (arena, words,
                       plan->variables[i] ? plan->variables[i]
                                          : "a shared variable");
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    if (memory & parts[i].bits)
      words = or_else (arena, words, parts[i].words);
  return words;
}

const char *
gx_fence_words (struct gx_arena *arena, const struct gx_fence_plan *plan,
                const struct gx_fence *fence)
{
  static const char *const words[][2] = {
    [GX_BEFORE_LANE_JOIN]
    = { "before the lanes join: they write", ", which may be used after it" },
    [GX_AFTER_LANE_READS] = { "before the lanes join: they read",
                              ", which may be written after it" },
    [GX_BEFORE_BARRIER] = { "before the barrier: a write to",
                            " may be pending, and used after it" },
    [GX_AT_ENTRY] = { "at the entry: other workers may still be reading", "" },
    [GX_AFTER_WRITES] = { "where all paths from the last writes to", " meet" },
    [GX_AFTER_LOOP] = { "after the loop that holds the last writes to", "" },
    [GX_AT_RETURN] = { "at the return: the paths from the last writes to",
                       " do not meet earlier" }
  };
  return gx_format (arena, "%s %s%s", words[fence->reason][0],
                    gx_memory_words (arena, plan, fence->memory),
                    words[fence->reason][1]);
}
