/* Fence placement: the entry point, and the fate of each write.

   Each policy adds its fences to the function, so the second counts those of
   the first, and a second run finds nothing to do.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fences/planner.h"

#include <string.h>

static struct gx_event
event_of (const struct gx_planner *planner, enum gx_policy policy, gx_id id)
{
  return policy == GX_POLICY_ORDER ? gx_order_event (planner, id)
                                   : gx_exit_event (planner, id);
}

const gx_memory *
gx_pending_writes (struct gx_planner *planner, enum gx_policy policy,
                   gx_memory at_entry)
{
  const struct gx_function *fn = planner->fn;
  struct gx_transfer *steps
      = GX_NEW (&planner->scratch, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      struct gx_event event = event_of (planner, policy, id);
      steps[id] = (struct gx_transfer){ event.writes, event.ends };
    }
  return gx_solve_dataflow (&planner->scratch, fn, &planner->flow, GX_FORWARD,
                            steps, at_entry);
}

static struct gx_place
place_of (const struct gx_function *fn, gx_id note)
{
  return note == GX_NONE ? fn->place : fn->notes.at[note].place;
}

void
gx_add_fence (struct gx_planner *planner, struct gx_fence fence, gx_id after,
              gx_id where)
{
  struct gx_function *fn = planner->fn;
  if (!fence.text)
    fence.text = planner->plan->settings.text[fence.policy];
  fence.place = place_of (fn, where);
  fence.insn = gx_insert (fn, fence.block, after, GX_OP_PURE, 0, NULL);
  fn->insns.at[fence.insn].sync = planner->plan->settings.sync[fence.policy];
  GX_PUSH (planner->kept, planner->plan->fences, fence);
}

/* By instruction, what a write there would meet first.  */

static const gx_fate *
find_fates (struct gx_planner *planner, enum gx_policy policy)
{
  const struct gx_function *fn = planner->fn;
  struct gx_transfer *steps
      = GX_NEW (&planner->scratch, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      gx_fate ends = event_of (planner, policy, id).ends;
      steps[id] = (struct gx_transfer){ ends, ends };
    }
  for (gx_id i = 0; i < planner->plan->fences.count; i++)
    {
      struct gx_transfer *step = &steps[planner->plan->fences.at[i].insn];
      gx_id bit = i < GX_FATE_N_FENCES ? i : GX_FATE_N_FENCES - 1;
      if (step->clears)
        step->adds = UINT64_C (1) << (GX_FATE_FIRST_FENCE + bit);
    }
  return gx_solve_dataflow (&planner->scratch, fn, &planner->flow, GX_BACKWARD,
                            steps, GX_FATE_RETURN);
}

static const char *
keep (struct gx_planner *planner, const char *text)
{
  return text ? gx_copy_string (planner->kept, text, strlen (text)) : NULL;
}

static void
list_write (struct gx_planner *planner, gx_id id, const gx_fate *const *fates)
{
  const struct gx_function *fn = planner->fn;
  struct gx_summary effect = gx_effect_of (&planner->provenance, id);
  gx_id note = fn->insns.at[id].note;
  struct gx_write write = { .place = place_of (fn, note),
                            .memory = effect.writes,
                            .complete = !effect.pending };
  bool listed = effect.writes & ~(gx_memory) GX_MEMORY_PRIVATE;
  for (int policy = 0; policy < GX_N_POLICIES; policy++)
    if (fates[policy]
        && event_of (planner, (enum gx_policy) policy, id).writes)
      {
        listed = write.counts[policy] = true;
        write.fate[policy] = fates[policy][id];
      }
  if (!listed)
    return;
  write.text
      = note == GX_NONE ? NULL : keep (planner, fn->notes.at[note].text);
  GX_PUSH (planner->kept, planner->plan->writes, write);
}

static void
list_writes (struct gx_planner *planner)
{
  const gx_fate *fates[GX_N_POLICIES] = { 0 };
  for (int policy = 0; policy < GX_N_POLICIES; policy++)
    if (planner->plan->settings.text[policy])
      fates[policy] = find_fates (planner, (enum gx_policy) policy);
  GX_FOR_BLOCKS (block, &planner->flow)
    GX_FOR_INSNS (id, planner->fn, block)
      list_write (planner, id, fates);
}

struct gx_fence_plan *
gx_insert_fences (struct gx_arena *arena, struct gx_function *fn,
                  const struct gx_summaries *summaries,
                  struct gx_fence_settings settings, bool explain)
{
  struct gx_fence_plan *plan = GX_NEW (arena, struct gx_fence_plan, 1);
  struct gx_planner planner = { .kept = arena, .fn = fn, .plan = plan };
  plan->settings = settings;
  planner.flow = gx_make_whole_flow (&planner.scratch, fn);
  planner.post = gx_find_post_dominators (&planner.scratch, &planner.flow);
  planner.provenance = gx_find_provenance (&planner.scratch, fn, summaries);
  for (int i = 0; i < GX_MEMORY_N_VARIABLES; i++)
    if (planner.provenance.variables[i] != GX_NONE)
      plan->variables[i] = keep (
          &planner, fn->objects.at[planner.provenance.variables[i]].name);

  if (settings.text[GX_POLICY_ORDER])
    gx_place_order_fences (&planner);
  if (settings.text[GX_POLICY_EXIT] && fn->kind == GX_KERNEL)
    gx_place_exit_fence (&planner);
  if (explain)
    list_writes (&planner);
  gx_arena_release (&planner.scratch);
  return plan;
}
