/* The policy "exit": no path leaves a kernel with an unfenced shared write.

   1. Walk back from the exit, up to fences and writes, to find the last
      writes.
   2. Take their nearest common post-dominator, and go on up the tree while the
      block lies on a cycle, reducible or not.
   3. Put one fence there.  The exit block holds no code, so there each return
      that a write reaches gets its own.

   Blocks that cannot reach the exit are not in the tree, so traps and endless
   loops need no fence and do not move it.  Only kernels get one: another
   function's summary tells its callers what it leaves pending.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fences/planner.h"

struct gx_event
gx_exit_event (const struct gx_planner *planner, gx_id id)
{
  struct gx_summary effect = gx_effect_of (&planner->provenance, id);
  return (struct gx_event){ effect.pending
                                & (GX_MEMORY_SHARED | GX_MEMORY_CALLERS),
                            effect.fences ? GX_FATE_ORDERED : 0 };
}

/* By instruction, whether the exit can be reached from just after it without
   passing a write or a fence.  */

static const uint64_t *
find_clear_ways (struct gx_planner *planner)
{
  const struct gx_function *fn = planner->fn;
  struct gx_transfer *steps
      = GX_NEW (&planner->scratch, struct gx_transfer, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      struct gx_event event = gx_exit_event (planner, id);
      steps[id].clears = event.writes || event.ends;
    }
  return gx_solve_dataflow (&planner->scratch, fn, &planner->flow, GX_BACKWARD,
                            steps, true);
}

/* Put FENCE after the statement of WRITE.  */

static void
fence_after (struct gx_planner *planner, struct gx_fence fence, gx_id write)
{
  const struct gx_insn *insns = planner->fn->insns.at;
  fence.note = insns[write].note;
  fence.after = true;
  gx_add_fence (planner, fence, write, fence.note);
}

/* Put FENCE after the PHIs of its block.  Its place is that of the first
   statement there, or else that of the note WHERE.  */

static void
fence_at_start (struct gx_planner *planner, struct gx_fence fence, gx_id where)
{
  const struct gx_function *fn = planner->fn;
  gx_id after = GX_NONE;
  GX_FOR_PHIS (phi, fn, fence.block)
    after = phi;
  gx_id first = after == GX_NONE ? fn->blocks.at[fence.block].first
                                 : fn->insns.at[after].next;
  fence.note = GX_NONE;
  gx_add_fence (planner, fence, after,
                first == GX_NONE ? where : fn->insns.at[first].note);
}

/* LAST has, by block, its last unfenced write.  */

static void
fence_in_block (struct gx_planner *planner, struct gx_fence fence,
                const gx_id *last, gx_id where)
{
  if (last[fence.block] != GX_NONE)
    fence_after (planner, fence, last[fence.block]);
  else
    fence_at_start (planner, fence, where);
}

/* A block that returns has no other way out, so it is on no cycle.  */

static void
fence_returns (struct gx_planner *planner, struct gx_fence fence,
               const gx_id *last, gx_id where)
{
  const struct gx_graph *graph = &planner->flow.graph;
  const gx_memory *pending = gx_pending_writes (planner, GX_POLICY_EXIT, 0);
  fence.reason = GX_AT_RETURN;
  GX_FOR_GROUP (edge, graph->in, GX_EXIT_BLOCK)
    {
      fence.block = graph->from[edge];
      gx_id end = planner->fn->blocks.at[fence.block].last;
      if (last[fence.block] != GX_NONE
          || (pending[end] && !gx_exit_event (planner, end).ends))
        fence_in_block (planner, fence, last, where);
    }
}

void
gx_place_exit_fence (struct gx_planner *planner)
{
  const struct gx_function *fn = planner->fn;
  const struct gx_tree *post = &planner->post.tree;
  const uint64_t *clear = find_clear_ways (planner);
  gx_id *last = gx_new_ids (&planner->scratch, fn->blocks.count);
  gx_id where = GX_NONE;
  struct gx_fence fence = { .policy = GX_POLICY_EXIT,
                            .reason = GX_AFTER_WRITES,
                            .block = GX_NONE };
  GX_FOR_BLOCKS (block, &planner->flow)
    GX_FOR_INSNS (id, fn, block)
      if (clear[id] && gx_exit_event (planner, id).writes)
        {
          last[block] = id;
          where = fn->insns.at[id].note;
          fence.memory |= gx_exit_event (planner, id).writes;
          fence.block = fence.block == GX_NONE
                            ? block
                            : gx_tree_common (post, fence.block, block);
        }
  if (fence.block == GX_NONE)
    return;

  while (planner->flow.cycles.innermost[fence.block])
    {
      fence.block = post->nodes[fence.block].parent;
      fence.reason = GX_AFTER_LOOP;
    }
  if (fence.block == GX_EXIT_BLOCK)
    fence_returns (planner, fence, last, where);
  else
    fence_in_block (planner, fence, last, where);
}
