/* Evidence that threads differ, for the checks that warn of wrong code.

   This is a taint analysis.  A value is derived from a thread's index if a
   chain of SSA uses leads from the index to the value, through addresses of
   loads too.  A value that depends on a shuffle does not count as derived from
   the lane, since shuffles are how a reduction makes the lanes equal.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/evidence.h"

/* A taint bit above those of the axes: the value depends on a shuffle.  */
enum
{
  EXCHANGED = 1 << GX_N_AXES
};

/* Return the taint that INSN introduces.  */

static gx_axes
source_of (const struct gx_insn *insn)
{
  if (insn->op == GX_OP_POSITION)
    return insn->adds;
  return insn->op == GX_OP_PURE && insn->n_operands && insn->adds == GX_LANE
             ? EXCHANGED
             : 0;
}

struct gx_evidence
gx_gather_evidence (struct gx_arena *arena, const struct gx_function *fn,
                    const struct gx_model *model)
{
  struct gx_evidence evidence
      = { .fn = fn,
          .model = model,
          .flow = gx_make_flow (arena, fn),
          .derived = GX_NEW (arena, gx_axes, fn->insns.count) };
  evidence.post = gx_find_post_dominators (arena, &evidence.flow);
  gx_axes *derived = evidence.derived;
  struct gx_graph uses = gx_make_use_graph (arena, fn);
  struct gx_queue queue = gx_make_queue (arena, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      derived[id] = source_of (&fn->insns.at[id]);
      if (derived[id])
        gx_enqueue (&queue, id);
    }
  while (queue.count)
    {
      gx_id id = gx_dequeue (&queue);
      GX_FOR_GROUP (use, uses.out, id)
        {
          gx_id user = uses.to[use];
          gx_axes more = derived[id] & ~fn->insns.at[user].drops;
          if (more & ~derived[user] && fn->insns.at[user].op != GX_OP_ATOMIC)
            {
              derived[user] |= more;
              gx_enqueue (&queue, user);
            }
        }
    }
  return evidence;
}

gx_axes
gx_evident_axes (const struct gx_evidence *evidence, gx_id id, gx_id operand)
{
  gx_axes axes
      = evidence->derived[evidence->fn->insns.at[id].operands[operand]];
  if (axes & EXCHANGED)
    axes &= GX_GANG | GX_WORKER;
  if (axes && evidence->model)
    axes &= gx_use_variation (evidence->model, id, operand).axes
            & gx_active_axes (evidence->model, id);
  return axes;
}

/* Whether INSN ends a partitioned region on AXIS.  A simd loop whose lanes
   keep different values has no join, but ends with a lane synchronisation.  */

static bool
closes_p (const struct gx_insn *insn, enum gx_axis axis)
{
  return (insn->op == GX_OP_JOIN && insn->imm == axis)
         || (axis == GX_AXIS_LANE && insn->sync & GX_SYNC_LANES);
}

gx_id *
gx_open_forks (struct gx_arena *arena, const struct gx_evidence *evidence,
               enum gx_axis axis)
{
  const struct gx_function *fn = evidence->fn;
  gx_id *forks = gx_new_ids (arena, fn->insns.count);
  gx_id *at_end = gx_new_ids (arena, fn->blocks.count);
  GX_FOR_BLOCKS (block, &evidence->flow)
    {
      gx_id from = evidence->flow.search.parent[block];
      gx_id open = block == GX_ENTRY_BLOCK ? GX_NONE : at_end[from];
      GX_FOR_INSNS (id, fn, block)
        {
          const struct gx_insn *insn = &fn->insns.at[id];
          if (insn->op == GX_OP_FORK && insn->imm == axis)
            open = id;
          forks[id] = open;
          if (closes_p (insn, axis))
            open = GX_NONE;
        }
      at_end[block] = open;
    }
  return forks;
}

/* Whether a loop lies between the end of BRANCH and its immediate
   post-dominator.  SEEN says by block which search has last been there.  */

static bool
controls_loop_p (struct gx_arena *arena, const struct gx_evidence *evidence,
                 gx_id branch, gx_id *seen)
{
  const struct gx_graph *graph = &evidence->flow.graph;
  const gx_id *rank = evidence->flow.search.rank;
  gx_id_vec pending = { 0 };
  GX_PUSH (arena, pending, branch);
  for (gx_id i = 0; i < pending.count; i++)
    GX_FOR_GROUP (edge, graph->out, pending.at[i])
      {
        gx_id next = graph->to[edge];
        if (rank[next] <= rank[pending.at[i]])
          return true;
        if (next != evidence->post.tree.nodes[branch].parent
            && seen[next] != branch)
          {
            seen[next] = branch;
            GX_PUSH (arena, pending, next);
          }
      }
  return false;
}

/* Whether BLOCK ends in a guard: a branch that diverges on AXIS, other than
   one that distributes iterations.  The test by which GCC serialises "ordered
   simd" is a guard, and is known by its shuffle.  So is a block kernel's test
   for "lastprivate", which controls no loop.  SEEN is as above.  */

static bool
guard_p (struct gx_arena *arena, const struct gx_evidence *evidence,
         gx_id block, enum gx_axis axis, gx_id *seen)
{
  gx_id last = evidence->fn->blocks.at[block].last;
  if (last == GX_NONE || !gx_returns_p (&evidence->post, block))
    return false;
  const struct gx_insn *insn = &evidence->fn->insns.at[last];
  return insn->op == GX_OP_BRANCH
         && gx_use_variation (evidence->model, last, 0).axes >> axis & 1
         && (insn->imm != GX_ORIGIN_SCHEDULING
             || evidence->derived[insn->operands[0]] & EXCHANGED
             || (evidence->fn->flat
                 && !controls_loop_p (arena, evidence, block, seen)));
}

/* Mark the blocks between each guard and its immediate post-dominator.  A
   guard that is already marked adds none.  */

bool *
gx_guarded_blocks (struct gx_arena *arena, const struct gx_evidence *evidence,
                   enum gx_axis axis)
{
  const struct gx_graph *graph = &evidence->flow.graph;
  bool *guarded = GX_NEW (arena, bool, graph->n_nodes);
  struct gx_queue queue = gx_make_queue (arena, graph->n_nodes);
  gx_id *seen = gx_new_ids (arena, graph->n_nodes);
  GX_FOR_BLOCKS (guard, &evidence->flow)
    if (!guarded[guard] && guard_p (arena, evidence, guard, axis, seen))
      for (gx_enqueue (&queue, guard); queue.count;)
        {
          gx_id block = gx_dequeue (&queue);
          GX_FOR_GROUP (edge, graph->out, block)
            {
              gx_id next = graph->to[edge];
              if (next != evidence->post.tree.nodes[guard].parent
                  && !guarded[next])
                {
                  guarded[next] = true;
                  gx_enqueue (&queue, next);
                }
            }
        }
  return guarded;
}

bool
gx_same_place_race_p (const struct gx_evidence *evidence, const bool *guarded,
                      gx_id id, enum gx_axis axis)
{
  const struct gx_insn *insn = &evidence->fn->insns.at[id];
  return insn->op == GX_OP_STORE && !guarded[insn->block]
         && gx_evident_axes (evidence, id, 1) >> axis & 1
         && !(gx_use_variation (evidence->model, id, 0).axes >> axis & 1);
}

bool
gx_has_marker_p (const struct gx_function *fn, enum gx_op op,
                 enum gx_axis axis)
{
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (fn->insns.at[id].op == op && fn->insns.at[id].imm == axis)
      return true;
  return false;
}
