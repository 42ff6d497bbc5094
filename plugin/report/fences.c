/* Fences and moved variables, in words and in JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/fences.h"

#include "report/json-syntax.h"
#include "results/words.h"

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

static void
write_moves (FILE *out, const struct gx_function *fn)
{
  gx_json_begin_records (out, "moved_variables");
  for (gx_id i = 0; i < fn->moves.count; i++)
    {
      const struct gx_move *move = &fn->moves.at[i];
      gx_json_begin_record (out, i, &move->place);
      gx_json_member (out, "name", move->name);
      gx_json_member (out, "to",
                      move->kind == GX_MOVE_TO_SHARED ? "shared" : "lanes");
      gx_json_integer (out, "bytes", move->bytes);
      gx_json_truth (out, "moved", !move->refusal);
      gx_json_member (out, "reason", move->refusal);
      putc ('}', out);
    }
  putc (']', out);
}

void
gx_write_fences_json (FILE *out, const struct gx_function *fn)
{
  struct gx_arena arena = { 0 };
  const struct gx_fence_plan *plan = fn->fences;
  gx_json_begin_records (out, "fences");
  for (gx_id i = 0; plan && i < plan->fences.count; i++)
    {
      const struct gx_fence *fence = &plan->fences.at[i];
      gx_json_begin_record (out, i, &fence->place);
      gx_json_member (out, "policy", gx_policy_name (fence->policy));
      gx_json_member (out, "instruction", fence->text);
      gx_json_member (out, "reason", gx_fence_words (&arena, plan, fence));
      putc ('}', out);
    }
  putc (']', out);
  write_moves (out, fn);
  gx_arena_release (&arena);
}
