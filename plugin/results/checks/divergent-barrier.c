/* The check divergent-barrier: a barrier that only some threads reach.

   The optimisers copy barriers into both arms of a branch, which is harmless,
   so control dependence alone is not enough.

   1. Find a branch on the thread number with one successor that must pass a
      barrier before the immediate post-dominator, and another that cannot.
   2. Search for a witness (core/witness.h): two threads that pass different
      numbers of barriers.

   A witness gives a warning.  If the answer depends on run-time values, the
   finding is only a note in the report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/evidence.h"
#include "core/speed/work.h"
#include "results/checks/races.h"
#include "results/results.h"
#include "results/words.h"

struct search
{
  struct gx_arena arena;
  struct gx_evidence evidence;
  struct gx_walker *walker;
  gx_id *barriers; /* By block, its first.  */
  bool *uneven;    /* By cycle: an exit depends on the thread number.  */
  gx_id *seen;     /* By block, the last edge from which it was reached.  */
  struct gx_queue queue;
  int64_t visits_left; /* Of blocks, to keep the check linear.  */
};

static bool
barrier_p (const struct gx_insn *insn)
{
  return insn->sync & GX_SYNC_WORKERS || insn->flags & GX_INSN_BARRIER;
}

/* Return a barrier that is reachable from the edge FIRST before the block END,
   or GX_NONE.  Set *AVOIDED if END is reachable without passing one.  */

static gx_id
barrier_beyond (struct search *s, gx_id first, gx_id end, bool *avoided)
{
  const struct gx_graph *graph = &s->evidence.flow.graph;
  gx_id found = GX_NONE;
  for (gx_enqueue (&s->queue, graph->to[first]); s->queue.count;)
    {
      gx_id block = gx_dequeue (&s->queue);
      *avoided |= block == end;
      if (block == end || s->seen[block] == first)
        continue;
      s->seen[block] = first;
      s->visits_left--;
      if (s->barriers[block] == GX_NONE)
        GX_FOR_GROUP (edge, graph->out, block)
          gx_enqueue (&s->queue, graph->to[edge]);
      else if (found == GX_NONE)
        found = s->barriers[block];
    }
  return found;
}

/* Return a barrier that the branch at the end of BLOCK lets some threads skip,
   or GX_NONE.  Paths that trap do not count, as they end the kernel.  */

static gx_id
missed_barrier (struct search *s, gx_id block)
{
  const struct gx_evidence *evidence = &s->evidence;
  const struct gx_graph *graph = &evidence->flow.graph;
  gx_id branch = evidence->fn->blocks.at[block].last, barrier = GX_NONE;
  if (s->visits_left < 0 || gx_group_size (&graph->out, block) < 2
      || !gx_returns_p (&evidence->post, block)
      || !(gx_evident_axes (evidence, branch, 0) & GX_WORKER))
    return GX_NONE;
  bool missed = false;
  GX_FOR_GROUP (edge, graph->out, block)
    if (gx_returns_p (&evidence->post, graph->to[edge]))
      {
        bool avoided = false;
        gx_id found = barrier_beyond (
            s, edge, evidence->post.tree.nodes[block].parent, &avoided);
        missed |= found == GX_NONE;
        barrier = barrier == GX_NONE && !avoided ? found : barrier;
      }
  return missed ? barrier : GX_NONE;
}

/* Report BARRIER, which the branch at the end of BLOCK may let some threads
   skip, unless the search for a witness shows that none does.  */

static void
report (struct gx_results *results, struct search *s, gx_id block,
        gx_id barrier)
{
  const struct gx_function *fn = s->evidence.fn;
  struct gx_barrier_witness witness
      = gx_find_barrier_witness (s->walker, block, barrier);
  if (witness.agreement == GX_THREADS_AGREE)
    return;
  struct gx_arena *arena = &results->arena;
  const struct gx_flow *flow = &s->evidence.flow;
  bool proven = witness.agreement == GX_THREADS_DIFFER;
  bool direct = fn->insns.at[barrier].sync;
  gx_id cycle = flow->cycles.innermost[fn->insns.at[barrier].block];
  bool loop = cycle && s->uneven[cycle];
  const char *counts
      = gx_format (arena, ": in a team of %d, thread %d waits for thread %d",
                   witness.team, witness.ahead, witness.behind);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = gx_note_of (fn, barrier)->place,
          .cause = gx_format (
              arena, "only some threads %sreach %s", proven ? "" : "may ",
              direct ? "this barrier" : "the barrier in this call"),
          .remedy = loop ? GX_FIX (arena, EQUAL_TRIPS, NULL)
                         : GX_FIX (arena, BARRIER_OUT_OF_BRANCH,
                                   direct ? "" : "the callee and "),
          .unproven = !proven,
          .related = gx_note_of (fn, fn->blocks.at[block].last)->place,
          .related_text
          = gx_format (arena, "this condition depends on the thread number%s",
                       proven ? counts : "") });
}

/* Return whether FN has such a barrier.  Unless RESULTS is null, FUNCTION is
   the result for FN, and each is reported.  */

static bool
examine (struct gx_results *results, const struct gx_function *fn,
         const struct gx_function_result *function)
{
  const int64_t visits_each = 256;
  struct search s = { .visits_left = visits_each * fn->blocks.count };
  s.evidence
      = gx_gather_evidence (&s.arena, fn, results ? function->model : NULL);
  s.walker = results ? gx_walker_for (&s.arena, results, function) : NULL;
  s.barriers = gx_new_ids (&s.arena, fn->blocks.count);
  s.seen = gx_new_ids (&s.arena, fn->blocks.count);
  s.queue = gx_make_queue (&s.arena, fn->blocks.count);
  for (gx_id id = fn->insns.count - 1; id >= 0; id--)
    if (barrier_p (&fn->insns.at[id]))
      s.barriers[fn->insns.at[id].block] = id;
  const struct gx_flow *flow = &s.evidence.flow;
  s.uneven = GX_NEW (&s.arena, bool, flow->cycles.count);
  GX_FOR_BLOCKS (block, flow)
    if (gx_leaves_cycle_p (flow, block)
        && gx_evident_axes (&s.evidence, fn->blocks.at[block].last, 0)
               & GX_WORKER)
      s.uneven[flow->cycles.innermost[block]] = true;
  bool found = false;
  GX_FOR_BLOCKS (block, &s.evidence.flow)
    {
      gx_id barrier = missed_barrier (&s, block);
      found |= barrier != GX_NONE;
      if (barrier != GX_NONE && results)
        report (results, &s, block, barrier);
    }
  gx_arena_release (&s.arena);
  return found;
}

/* In OpenACC all barriers are GCC's own.  */

static bool
possible_p (const struct gx_function *fn, const struct gx_device *device)
{
  return device->language == GX_OPENMP && fn->has_barrier
         && examine (NULL, fn, NULL);
}

static void
check_divergent_barrier (struct gx_results *results,
                         const struct gx_function_result *function)
{
  examine (results, function->fn, function);
}

GX_DEFINE_CHECKER (DIVERGENT_BARRIER)
    = { .run = check_divergent_barrier, .possible_p = possible_p };
