/* The policy "order": a write is ordered before another thread can use it.

   OpenACC promises that order at two kinds of synchronisation point at which
   GCC orders nothing: the join of a vector loop that is one warp wide, and a
   barrier that does not wait for stores.  A forward data-flow analysis finds
   the writes that are pending at each point, and a backward one the accesses
   that follow it.  A fence goes just before the point if they may overlap:

       fork                         fork
         tile[i] = a[i]               tile[i] = a[i]
       join                  =>       FENCE
       fork                         join
         a[i] = tile[31 - i]        ...

   So does one before the join of lanes that read memory which may be written
   after it.  A barrier needs none for reads: GCC waits for each load at once.

   Every thread reaches a join or a barrier, so the fence is never in divergent
   code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fences/planner.h"

/* Whether INSN is the fork or join OP of the lanes.  */

static bool
marker_p (const struct gx_insn *insn, enum gx_op op)
{
  return insn->op == op && insn->imm == GX_AXIS_LANE;
}

/* Whether INSN is a join or a barrier that does not order memory.  */

static bool
unordered_sync_p (const struct gx_insn *insn)
{
  return marker_p (insn, GX_OP_JOIN)
             ? !(insn->sync & GX_SYNC_LANES)
             : insn->sync & GX_SYNC_WORKERS && !(insn->sync & GX_SYNC_FENCE);
}

/* MEMORY without what no other thread can reach.  */

static gx_memory
visible (const struct gx_planner *planner, gx_memory memory)
{
  bool frames = planner->plan->settings.frames_visible
                && planner->provenance.escaped & GX_MEMORY_PRIVATE;
  return frames ? memory : memory & ~(gx_memory) GX_MEMORY_PRIVATE;
}

/* A write that is complete needs no wait, but still needs a warp barrier.  One
   lane's writes before a fork need nothing: GCC ends each piece of code that
   one lane runs alone with a warp barrier.  */

struct gx_event
gx_order_event (const struct gx_planner *planner, gx_id id)
{
  const struct gx_insn *insn = &planner->fn->insns.at[id];
  uint8_t needed = planner->plan->settings.sync[GX_POLICY_ORDER];
  struct gx_summary effect = gx_effect_of (&planner->provenance, id);
  struct gx_event event
      = { visible (planner,
                   needed & GX_SYNC_LANES ? effect.writes : effect.pending),
          0 };
  if (insn->sync & (needed | GX_SYNC_LANES)
      || (needed == GX_SYNC_FENCE && effect.fences))
    event.ends = GX_FATE_ORDERED;
  else if (unordered_sync_p (insn))
    event.ends = GX_FATE_UNREAD;
  else if (marker_p (insn, GX_OP_FORK))
    event.ends = GX_FATE_FORK;
  return event;
}

/* For each cycle that holds a vector loop and has one exit, mark the exit test
   in STEPS as a barrier: one lane evaluates it, and the others wait for the
   result at a warp barrier.  The same goes for other branches, but later
   passes might remove those.  */

static void
mark_loop_tests (struct gx_planner *planner, struct gx_transfer *steps)
{
  const struct gx_function *fn = planner->fn;
  const struct gx_flow *flow = &planner->flow;
  const struct gx_cycles *cycles = &flow->cycles;
  bool *forks = GX_NEW (&planner->scratch, bool, cycles->count);
  gx_id *exits = GX_NEW (&planner->scratch, gx_id, cycles->count);
  gx_id *test = gx_new_ids (&planner->scratch, cycles->count);
  GX_FOR_BLOCKS (block, flow)
    {
      gx_id home = cycles->innermost[block];
      GX_FOR_INSNS (id, fn, block)
        forks[home] |= marker_p (&fn->insns.at[id], GX_OP_FORK);
      GX_FOR_GROUP (edge, flow->graph.out, block)
        if (gx_returns_p (&planner->post, flow->graph.to[edge]))
          for (gx_id left = home;
               !gx_cycle_contains_p (cycles, left, flow->graph.to[edge]);
               left = gx_cycle_parent (cycles, left))
            exits[left]++, test[left] = fn->blocks.at[block].last;
    }
  for (gx_id cycle = cycles->count - 1; cycle > 0; cycle--)
    {
      forks[gx_cycle_parent (cycles, cycle)] |= forks[cycle];
      if (forks[cycle] && exits[cycle] == 1)
        steps[test[cycle]].clears = true;
    }
}

/* Return, by instruction, the memory that may be accessed between it and the
   next warp barrier; or if ONLY_WRITES, that may be written.  BY_CALLERS is
   what the callers may access.  */

static const gx_memory *
later_accesses (struct gx_planner *planner, gx_memory by_callers,
                bool only_writes)
{
  const struct gx_function *fn = planner->fn;
  struct gx_transfer *steps
      = GX_NEW (&planner->scratch, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      struct gx_summary effect = gx_effect_of (&planner->provenance, id);
      steps[id] = (struct gx_transfer){
        visible (planner, only_writes ? effect.writes : effect.touches),
        fn->insns.at[id].sync & GX_SYNC_LANES
      };
    }
  mark_loop_tests (planner, steps);
  return gx_solve_dataflow (&planner->scratch, fn, &planner->flow, GX_BACKWARD,
                            steps, by_callers);
}

/* Return the part of the memory DONE that may alias USED.  */

static gx_memory
overlap (gx_memory done, gx_memory used)
{
  if (used & GX_MEMORY_CALLERS)
    return done;
  return done & (used | (used ? GX_MEMORY_CALLERS : 0));
}

/* Return, by instruction, the memory that lanes have read before it and that
   may be written after it, with no warp barrier in between.  BY_CALLERS is
   what the callers may write.  */

static const gx_memory *
overwritten_reads (struct gx_planner *planner, gx_memory by_callers)
{
  const struct gx_function *fn = planner->fn;
  struct gx_transfer *steps
      = GX_NEW (&planner->scratch, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    steps[id] = (struct gx_transfer){
      visible (planner, gx_effect_of (&planner->provenance, id).touches),
      fn->insns.at[id].sync & GX_SYNC_LANES
          || marker_p (&fn->insns.at[id], GX_OP_FORK)
    };
  gx_memory *read = gx_solve_dataflow (&planner->scratch, fn, &planner->flow,
                                       GX_FORWARD, steps, 0);
  const gx_memory *later = later_accesses (planner, by_callers, true);
  for (gx_id id = 0; id < fn->insns.count; id++)
    read[id] = overlap (read[id], later[id]);
  return read;
}

void
gx_place_order_fences (struct gx_planner *planner)
{
  const struct gx_function *fn = planner->fn;
  if (planner->plan->settings.entry_barrier)
    gx_add_fence (
        planner,
        (struct gx_fence){ .policy = GX_POLICY_ORDER,
                           .reason = GX_AT_ENTRY,
                           .memory = GX_MEMORY_BUFFER,
                           .text = planner->plan->settings.entry_barrier,
                           .block = GX_ENTRY_BLOCK,
                           .note = GX_NONE },
        GX_NONE, GX_NONE);
  gx_memory callers = fn->kind == GX_KERNEL ? 0 : GX_MEMORY_ESCAPED;
  const gx_memory *pending
      = gx_pending_writes (planner, GX_POLICY_ORDER, callers);
  const gx_memory *later = later_accesses (planner, callers, false);
  const gx_memory *read = overwritten_reads (planner, callers);
  GX_FOR_BLOCKS (block, &planner->flow)
    {
      gx_id before = GX_NONE;
      GX_FOR_INSNS (id, fn, block)
        {
          const struct gx_insn insn = fn->insns.at[id];
          gx_memory conflict = overlap (pending[id], later[id]);
          enum gx_fence_reason reason = insn.op != GX_OP_JOIN
                                            ? GX_BEFORE_BARRIER
                                        : conflict ? GX_BEFORE_LANE_JOIN
                                                   : GX_AFTER_LANE_READS;
          if (reason == GX_AFTER_LANE_READS)
            conflict = read[id];
          if (conflict && unordered_sync_p (&insn))
            gx_add_fence (planner,
                          (struct gx_fence){ .policy = GX_POLICY_ORDER,
                                             .reason = reason,
                                             .memory = conflict,
                                             .block = block,
                                             .note = insn.note },
                          before, insn.note);
          before = id;
        }
    }
}
