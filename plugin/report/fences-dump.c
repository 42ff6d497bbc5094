/* The dump of fences: each moved variable, each write with what orders it, and
   each fence with its reason.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/lane-storage.h"
#include "core/moves.h"
#include "report/report.h"
#include "results/fences.h"

#include <inttypes.h>

static void
write_move (FILE *out, const struct gx_move *move)
{
  static const char *const done[]
      = { [GX_MOVE_TO_SHARED] = "has lost its dead frame slot",
          [GX_MOVE_TO_LANES] = "has moved to storage for each lane" };
  gx_write_place (out, &move->place);
  fprintf (out, "variable %s, %" PRId64 " bytes, ",
           move->name ? move->name : "<temporary>", move->bytes);
  if (move->refusal)
    fprintf (out, "stays in the frame: %s\n", move->refusal);
  else
    fprintf (out, "%s\n", done[move->kind]);
}

static void
write_serial_loop (FILE *out, const struct gx_serial_loop *loop)
{
  struct gx_arena arena = { 0 };
  gx_write_place (out, &loop->place);
  fprintf (out, "the simd loop runs without lanes, because %s\n",
           gx_lane_cause_words (&arena, &loop->verdict));
  gx_arena_release (&arena);
}

static const char *
end_words (const struct gx_function *fn, enum gx_policy policy)
{
  if (policy == GX_POLICY_ORDER)
    return "none needed, no join or barrier follows";
  return fn->kind == GX_KERNEL ? "not fenced"
                               : "left pending, for the caller to fence";
}

/* Write FATE, which says what follows a write of FN on each path under POLICY.
 */

static void
write_fate (FILE *out, const struct gx_function *fn, enum gx_policy policy,
            gx_fate fate)
{
  const struct
  {
    gx_fate bit;
    const char *words;
  } ends[]
      = { { GX_FATE_ORDERED, "none needed, a fence or barrier follows" },
          { GX_FATE_UNREAD, "none needed, no other thread uses it unordered" },
          { GX_FATE_FORK, "none needed, GCC orders it before the fork" },
          { GX_FATE_RETURN, end_words (fn, policy) } };
  const char *separator = "";
  for (int i = 0; i < GX_FATE_N_FENCES; i++)
    if (fate >> (GX_FATE_FIRST_FENCE + i) & 1)
      {
        fprintf (out, "%sfence %d%s", separator, i + 1,
                 i == GX_FATE_N_FENCES - 1 ? " or a later one" : "");
        separator = "; on another path, ";
      }
  for (size_t i = 0; i < sizeof ends / sizeof *ends; i++)
    if (fate & ends[i].bit)
      {
        fprintf (out, "%s%s", separator, ends[i].words);
        separator = "; on another path, ";
      }
  if (!fate)
    fputs ("none needed, every path traps or loops for ever", out);
}

static void
write_write (FILE *out, struct gx_arena *arena, const struct gx_function *fn,
             const struct gx_write *write)
{
  static const char *const sharing[] = { [GX_NOT_SHARED] = "not shared",
                                         [GX_MAY_BE_SHARED] = "may be shared",
                                         [GX_MUST_BE_SHARED] = "shared" };
  gx_write_place (out, &write->place);
  fprintf (out, "write to %s (%s): %s\n",
           gx_memory_words (arena, fn->fences, write->memory),
           sharing[gx_sharing_of (write->memory)],
           write->text ? write->text : "");
  for (enum gx_policy policy = 0; policy < GX_N_POLICIES; policy++)
    if (fn->fences->settings.text[policy])
      {
        fprintf (out, "  %s: ", gx_policy_name (policy));
        if (write->counts[policy])
          write_fate (out, fn, policy, write->fate[policy]);
        else
          fputs (write->complete ? "none needed, the thread waits for it"
                                 : "none needed, no shared write is pending",
                 out);
        putc ('\n', out);
      }
}

static void
write_plan (FILE *out, const struct gx_function *fn)
{
  struct gx_arena arena = { 0 };
  const struct gx_fence_plan *plan = fn->fences;
  for (gx_id i = 0; i < plan->writes.count; i++)
    write_write (out, &arena, fn, &plan->writes.at[i]);
  for (gx_id i = 0; i < plan->fences.count; i++)
    {
      const struct gx_fence *fence = &plan->fences.at[i];
      gx_write_place (out, &fence->place);
      fprintf (out, "fence %d (%s) in <bb %d>, \"%s\", %s\n", i + 1,
               gx_policy_name (fence->policy), fence->block, fence->text,
               gx_fence_words (&arena, plan, fence));
    }
  if (!plan->settings.text[GX_POLICY_ORDER]
      && !plan->settings.text[GX_POLICY_EXIT])
    fputs ("no fences: no policy is on\n", out);
  else if (!plan->fences.count)
    fputs ("no fences are needed\n", out);
  gx_arena_release (&arena);
}

void
gx_dump_fences (FILE *out, const struct gx_results *results,
                const struct gx_function_result *function)
{
  (void) results;
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->moves.count; i++)
    write_move (out, &fn->moves.at[i]);
  for (gx_id i = 0; i < fn->serial_loops.count; i++)
    write_serial_loop (out, &fn->serial_loops.at[i]);
  if (fn->stack.lane_bytes)
    fprintf (out, "%" PRId64 " bytes are set aside for each lane\n",
             fn->stack.lane_bytes);
  if (fn->fences)
    write_plan (out, fn);
}
