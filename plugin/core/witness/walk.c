/* Symbolic execution of a function for one thread at a time, along a single
   path, and the searches for witnesses that use it.

   The walk follows each branch whose condition it knows.  At any other it
   skips to the immediate post-dominator, and gives fresh symbols to the values
   set in between.  But if the block in question, the "goal", lies in between,
   it heads there, assuming that the user's code is reachable.

   A loop around the goal whose trip count is unknown is "opened": the walks
   start again, and pass through it once with fresh symbols for its PHIs.  So
   what they find holds in every iteration.

   No path conditions are kept, and a walk that runs out of steps finds no
   witness.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/witness/walker.h"

#include "core/flatten.h"
#include "core/speed/work.h"

#include <string.h>

enum
{
  MOST_TRIPS = 256, /* Of one loop, before it counts as unknown.  */
  MOST_CALLS = 4,   /* Inside each other.  */
  FIXED_STEPS = 4000000,
  STEPS_FOR_EACH_INSN = 256
};

/* A function, with the state of the walk through it.  */
struct frame
{
  const struct gx_function *fn;
  const struct gx_model *model;
  const struct gx_flow *flow;
  struct gx_post_dominators post;
  struct gx_known *values, *incoming; /* By instruction.  */
  int *visits;                        /* By block.  */
  bool *steered;                      /* By block.  */
  bool *open;                         /* By cycle.  */
  gx_id *via; /* By block, the first edge of a way to it; see find_region. */
  gx_id_vec region; /* The blocks that have one.  */
  bool busy;
  bool divergent; /* Only some workers may have made the call.  */
};

/* The result of one thread's walk.  */
struct outcome
{
  struct gx_known stored; /* By the target.  */
  uint64_t choices; /* A digest of where it chose to head for the goal.  */

  /* The barriers that it has passed, and the times that it has come to the one
     in question; and whether these may be too low.  */
  int barriers, passes;
  bool more_barriers, more_passes;

  bool any_size; /* It has met such a region on its way to the goal.  */
  int thread;    /* Its number.  */
  bool lost;     /* The walk could not go on.  */
  bool arrived;  /* At the goal.  */
  bool locked;   /* It may have taken a lock since it learnt its position.  */
};

struct gx_walker
{
  struct gx_arena *arena;
  const struct gx_unit *unit;
  const struct gx_uniformity *uniformity;
  gx_id function;
  int default_workers;
  struct gx_size_range teams; /* Zero until it is needed.  */
  struct frame **frames;      /* By function, likewise.  */
  int64_t steps_left;

  /* The question.  Barriers are counted if there is no TARGET instruction.  */
  gx_id goal, target;
  gx_id barrier; /* The one in question, if they are counted.  */
  enum gx_axis axis;
  bool any_size; /* The goal may be in a region of unknown size.  */
  bool opened;   /* A loop has been, so the walks must start again.  */

  struct gx_thread thread;
  struct outcome outcome;
  int depth;
};

static void walk (struct gx_walker *w, struct frame *f,
                  const struct gx_known *caller, const struct gx_insn *call);

struct gx_walker *
gx_make_walker (struct gx_arena *arena, const struct gx_unit *unit,
                const struct gx_uniformity *uniformity, gx_id function,
                int default_workers)
{
  struct gx_walker *w = GX_NEW (arena, struct gx_walker, 1);
  *w = (struct gx_walker){
    .arena = arena,
    .unit = unit,
    .uniformity = uniformity,
    .function = function,
    .default_workers = default_workers,
    .steps_left = FIXED_STEPS
                  + (int64_t) STEPS_FOR_EACH_INSN
                        * unit->functions.at[function]->insns.count
  };
  return w;
}

/* Null if FUNCTION has no body.  */

static struct frame *
frame_of (struct gx_walker *w, gx_id function)
{
  const struct gx_model *model = gx_model_of (w->uniformity, function);
  if (!model || w->frames[function])
    return w->frames[function];
  const struct gx_function *fn = w->unit->functions.at[function];
  const struct gx_flow *flow = gx_model_flow (model);
  struct frame *f = w->frames[function] = GX_NEW (w->arena, struct frame, 1);
  *f = (struct frame){ .fn = fn,
                       .model = model,
                       .flow = flow,
                       .post = gx_find_post_dominators (w->arena, flow),
                       .values
                       = GX_NEW (w->arena, struct gx_known, fn->insns.count),
                       .incoming
                       = GX_NEW (w->arena, struct gx_known, fn->insns.count),
                       .visits = GX_NEW (w->arena, int, fn->blocks.count),
                       .steered = GX_NEW (w->arena, bool, fn->blocks.count),
                       .open = GX_NEW (w->arena, bool, flow->cycles.count),
                       .via = gx_new_ids (w->arena, fn->blocks.count) };
  return f;
}

static bool
counting_p (const struct gx_walker *w)
{
  return w->target == GX_NONE;
}

/* Whether INSN is a barrier, or calls a function that has one.  */

static bool
barrier_p (const struct gx_walker *w, const struct gx_insn *insn)
{
  return insn->sync & GX_SYNC_WORKERS
         || (insn->op == GX_OP_CALL
             && w->unit->functions.at[insn->imm]->has_barrier);
}

/* Whether instruction ID of F is the barrier in question, or a copy of it.  */

static bool
in_question_p (const struct gx_walker *w, const struct frame *f, gx_id id)
{
  return counting_p (w) && !w->depth && barrier_p (w, &f->fn->insns.at[id])
         && gx_note_of (f->fn, id)->place.handle
                == gx_note_of (f->fn, w->barrier)->place.handle;
}

/* Whether INSN may take a lock.  A relaxed atomic whose result is used counts,
   since programs build locks from those too.  */

static bool
locks_p (const struct gx_insn *insn)
{
  return insn->flags & GX_INSN_ACQUIRES
         || (insn->op == GX_OP_ATOMIC && insn->flags & GX_INSN_COMPLETE);
}

/* Whether BLOCK of F is under divergent control among the workers.  */

static bool
divergent_p (const struct frame *f, gx_id block)
{
  return f->divergent || gx_control_axes (f->model, block) & GX_WORKER;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than MOST_CALLS.  */

/* Walk the callee of the instruction CALL of F.  */

static void
enter (struct gx_walker *w, const struct frame *f, const struct gx_insn *call)
{
  struct frame *callee = frame_of (w, (gx_id) call->imm);
  if (!callee || callee->busy || w->depth == MOST_CALLS)
    {
      w->outcome.more_barriers = true;
      w->outcome.locked = true;
      return;
    }
  callee->divergent = divergent_p (f, call->block);
  w->depth++;
  walk (w, callee, f->values, call);
  w->depth--;
}

/* Give the PHIs of BLOCK the values that EDGE brings, which may be GX_NONE. */

static void
run_phis (struct gx_walker *w, struct frame *f, gx_id block, gx_id edge)
{
  gx_id cycle = f->flow->cycles.innermost[block];
  bool known = edge != GX_NONE
               && !(f->open[cycle] && f->flow->cycles.header[cycle] == block);
  GX_FOR_PHIS (id, f->fn, block)
    f->incoming[id]
        = known ? f->values[f->fn->insns.at[id]
                                .operands[f->fn->edges.at[edge].slot]]
                : gx_new_symbol (&w->thread);
  GX_FOR_PHIS (id, f->fn, block)
    f->values[id] = f->incoming[id];
}

/* Run the rest of BLOCK.  CALLER and CALL are as for walk.  Return false on
   coming to the target.  */

static bool
run_block (struct gx_walker *w, struct frame *f, gx_id block,
           const struct gx_known *caller, const struct gx_insn *call)
{
  struct outcome *outcome = &w->outcome;
  outcome->arrived |= !call && block == w->goal;
  GX_FOR_INSNS (id, f->fn, block)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      w->steps_left--;
      if (!call && id == w->target)
        {
          outcome->stored = insn->op == GX_OP_STORE
                                ? f->values[insn->operands[1]]
                                : gx_new_symbol (&w->thread);
          return false;
        }
      if (insn->op == GX_OP_PARAM && call && insn->imm < call->n_operands)
        f->values[id] = caller[call->operands[insn->imm]];
      else if (insn->op != GX_OP_PHI)
        f->values[id] = gx_evaluate_insn (&w->thread, f->fn, id, f->values);
      if (!call && insn->op == GX_OP_POSITION && insn->adds >> w->axis & 1)
        outcome->locked = false;

      /* A region of unknown size is taken to have the thread.  */
      if (insn->code == GX_CODE_AMONG && !outcome->arrived)
        outcome->any_size |= f->values[insn->operands[0]].symbol != 0;
      outcome->locked |= locks_p (insn);
      outcome->passes += in_question_p (w, f, id);
      outcome->barriers += (insn->sync & GX_SYNC_WORKERS) != 0;
      if (insn->op == GX_OP_CALL && (!counting_p (w) || barrier_p (w, insn)))
        enter (w, f, insn);
    }
  return true;
}

/* The edge that leaves BLOCK if that is known, else GX_NONE.  A thread is not
   taken to trap unless it is known to.  */

static gx_id
known_edge (const struct frame *f, gx_id block)
{
  const struct gx_graph *graph = &f->flow->graph;
  if (gx_group_size (&graph->out, block) == 1)
    return graph->out.items[graph->out.start[block]];
  struct gx_known value
      = f->values[f->fn->insns.at[f->fn->blocks.at[block].last].operands[0]];
  gx_id otherwise = GX_NONE, returning = GX_NONE, n_returning = 0;
  bool known = !value.symbol && f->visits[block] <= MOST_TRIPS;
  GX_FOR_GROUP (id, graph->out, block)
    {
      const struct gx_edge *edge = &f->fn->edges.at[id];
      if (known && edge->when == GX_WHEN_EQUAL && edge->value == value.number)
        return id;
      known &= edge->when != GX_WHEN_UNKNOWN;
      otherwise = edge->when == GX_WHEN_OTHERWISE ? id : otherwise;
      if (gx_returns_p (&f->post, edge->to))
        returning = id, n_returning++;
    }
  return known ? otherwise : n_returning == 1 ? returning : GX_NONE;
}

/* Make the region of F the blocks between BLOCK and its post-dominator.  */

static void
find_region (struct gx_walker *w, struct frame *f, gx_id block)
{
  const struct gx_graph *graph = &f->flow->graph;
  gx_id end = f->post.tree.nodes[block].parent;
  while (f->region.count)
    f->via[f->region.at[--f->region.count]] = GX_NONE;
  for (gx_id i = -1; i < f->region.count; i++, w->steps_left--)
    GX_FOR_GROUP (edge, graph->out, i < 0 ? block : f->region.at[i])
      {
        gx_id to = graph->to[edge];
        if (to == end || f->via[to] != GX_NONE || !gx_returns_p (&f->post, to))
          continue;
        f->via[to] = i < 0 ? edge : f->via[f->region.at[i]];
        GX_PUSH (w->arena, f->region, to);
      }
}

/* Give fresh symbols to what the region of F sets.  Its barriers can be left
   uncounted only if the branch into it is UNIFORM.  */

static void
skip_region (struct gx_walker *w, struct frame *f, bool uniform)
{
  for (gx_id i = 0; i < f->region.count; i++)
    GX_FOR_INSNS (id, f->fn, f->region.at[i])
      {
        const struct gx_insn *insn = &f->fn->insns.at[id];
        w->steps_left--;
        f->values[id] = gx_new_symbol (&w->thread);
        w->outcome.locked |= locks_p (insn) || insn->op == GX_OP_CALL;
        w->outcome.more_passes |= !uniform && in_question_p (w, f, id);
        w->outcome.more_barriers |= !uniform && barrier_p (w, insn);
      }
}

/* Open the loop around the goal that BLOCK can leave, if there is one that is
   not open yet.  */

static void
open_loop (struct gx_walker *w, struct frame *f, gx_id block)
{
  const struct gx_cycles *cycles = &f->flow->cycles;
  gx_id cycle = cycles->innermost[block];
  if (f->open[cycle] || !gx_cycle_contains_p (cycles, cycle, w->goal))
    return;
  GX_FOR_GROUP (edge, f->flow->graph.out, block)
    if (!gx_cycle_contains_p (cycles, cycle, f->flow->graph.to[edge]))
      f->open[cycle] = w->opened = w->outcome.lost = true;
}

/* Pass the branch that ends BLOCK, whose condition is not known.  Return the
   edge to take, or GX_NONE to go on at the post-dominator.  */

static gx_id
pass_unknown (struct gx_walker *w, struct frame *f, gx_id block)
{
  gx_id branch = f->fn->blocks.at[block].last;
  bool uniform = !divergent_p (f, block)
                 && !(gx_use_variation (f->model, branch, 0).axes & GX_WORKER);
  find_region (w, f, block);
  if (!w->depth && (counting_p (w) || f->visits[block] > 1))
    open_loop (w, f, block);

  /* Of a block kernel's divergent branches, only a loop's test is taken to let
     several threads through.  Another may pick the one with the last
     iteration.
   */
  const struct gx_cycles *cycles = &f->flow->cycles;
  gx_id around = w->depth ? 0 : cycles->innermost[w->goal];
  bool crowd = !w->teams.lanes || uniform
               || !gx_cycle_contains_p (cycles, around, block)
               || (cycles->innermost[block] == around
                   && gx_leaves_cycle_p (f->flow, block));
  if (!w->depth && crowd && !w->outcome.arrived && !f->steered[block]
      && f->via[w->goal] != GX_NONE && (uniform || !counting_p (w)))
    {
      f->steered[block] = true;
      w->outcome.choices = w->outcome.choices * 31 + (uint64_t) block;
      return f->via[w->goal];
    }
  skip_region (w, f, uniform);
  return GX_NONE;
}

/* Walk F.  CALL is the instruction that calls it, among the values CALLER;
   both are null for the function in question.  */

static void
walk (struct gx_walker *w, struct frame *f, const struct gx_known *caller,
      const struct gx_insn *call)
{
  size_t n_blocks = (size_t) f->fn->blocks.count;
  memset (f->visits, 0, n_blocks * sizeof *f->visits);
  memset (f->steered, 0, n_blocks * sizeof *f->steered);
  w->steps_left -= f->fn->blocks.count / 8;
  f->busy = true;
  for (gx_id block = GX_ENTRY_BLOCK, edge = GX_NONE; !w->outcome.lost;)
    {
      f->visits[block]++;
      run_phis (w, f, block, edge);
      if (!run_block (w, f, block, caller, call) || block == GX_EXIT_BLOCK)
        break;
      if (--w->steps_left < 0 || !gx_returns_p (&f->post, block))
        {
          w->outcome.lost = true;
          break;
        }
      edge = known_edge (f, block);
      if (edge == GX_NONE)
        edge = pass_unknown (w, f, block);
      block = edge == GX_NONE ? f->post.tree.nodes[block].parent
                              : f->flow->graph.to[edge];
    }
  f->busy = false;
}

/* NOLINTEND(misc-no-recursion) */

/* Prepare W for a search among the threads of AXIS, for the instruction TARGET
   (or GX_NONE) in the block GOAL.  */

static void
begin_question (struct gx_walker *w, gx_id goal, gx_id target,
                enum gx_axis axis)
{
  if (!w->frames)
    {
      w->frames = GX_NEW (w->arena, struct frame *, w->unit->functions.count);
      w->teams = gx_find_team_sizes (w->unit, w->uniformity, w->function,
                                     w->default_workers);
    }
  w->goal = goal;
  w->target = target;
  w->axis = axis;
  w->any_size = false;
}

/* Return the number of the thread that is witness INDEX in a block kernel's
   team of THREADS.  Those of the first half are the first, and the rest are
   spread up to the last.  */

static int
sampled_thread (int index, int threads)
{
  const int half = GX_MOST_WITNESSES / 2;
  return index < half || threads <= GX_MOST_WITNESSES
             ? index
             : half - 1 + (index - half + 1) * (threads - half) / half;
}

/* Fill OUTCOMES for each thread of the axis in question, in a team of WORKERS.
   On the other axes it is the first.  Return their number.  */

static int
walk_threads (struct gx_walker *w, int workers, struct outcome *outcomes)
{
  struct frame *f = frame_of (w, w->function);
  int lanes = f->fn->launch[GX_AXIS_LANE];
  w->thread
      = (struct gx_thread){ .size = { 1, workers,
                                      lanes == 1 ? 1 : GX_MOST_WITNESSES } };
  memset (f->open, 0, (size_t) f->flow->cycles.count * sizeof *f->open);
  int count = !w->teams.lanes               ? w->thread.size[w->axis]
              : workers < GX_MOST_WITNESSES ? workers
                                            : GX_MOST_WITNESSES;
  for (int i = 0; i < count; i = w->opened ? 0 : i + 1)
    {
      w->thread.number = w->thread.position[w->axis] = i;
      if (w->teams.lanes)
        {
          w->thread.number = sampled_thread (i, workers);
          w->thread.position[GX_AXIS_WORKER] = w->thread.number / GX_FLAT_WARP;
          w->thread.position[GX_AXIS_LANE] = w->thread.number % GX_FLAT_WARP;
        }
      w->opened = false;
      w->outcome = (struct outcome){ .thread = w->thread.number,
                                     .lost = w->steps_left < 0 };
      walk (w, f, NULL, NULL);
      outcomes[i] = w->outcome;
      w->any_size |= w->outcome.any_size;
    }
  return count;
}

bool
gx_race_witness_p (struct gx_walker *walker, gx_id id, enum gx_axis axis,
                   bool same_place)
{
  const struct gx_function *fn = walker->unit->functions.at[walker->function];
  struct outcome outcomes[GX_MOST_WITNESSES];
  begin_question (walker, fn->insns.at[id].block, id, axis);
  int count = walk_threads (walker, walker->teams.most, outcomes);
  const struct gx_known *first = NULL;
  for (int i = 0; i < count; i++)
    {
      const struct outcome *thread = &outcomes[i];
      if (!thread->arrived || thread->lost || thread->locked)
        continue;
      if (first
          && (!same_place || first->symbol != thread->stored.symbol
              || first->number != thread->stored.number))
        return true;
      first = &thread->stored;
    }
  return false;
}

/* The answer of gx_find_barrier_witness for a team of WORKERS.  */

static struct gx_barrier_witness
compare_workers (struct gx_walker *w, int workers)
{
  struct outcome outcomes[GX_MOST_WITNESSES];
  int count = walk_threads (w, workers, outcomes);
  enum gx_agreement agreement = GX_THREADS_AGREE;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < count; k++)
      {
        const struct outcome *a = &outcomes[i], *b = &outcomes[k];
        bool comparable = !a->lost && !b->lost && a->choices == b->choices
                          && !b->more_passes;
        bool idle = w->teams.lanes && !(a->arrived && b->arrived);
        if (i == k || (comparable && (idle || a->passes <= b->passes)))
          continue;

        /* No optimiser has copied the barriers of a block kernel.  */
        if (!comparable || (b->more_barriers && !w->teams.lanes))
          agreement = GX_THREADS_MAY_DIFFER;
        else if (a->barriers > b->barriers || w->teams.lanes)
          return (struct gx_barrier_witness){ GX_THREADS_DIFFER, workers,
                                              a->thread, b->thread };
      }
  return (struct gx_barrier_witness){ .agreement = agreement };
}

struct gx_barrier_witness
gx_find_barrier_witness (struct gx_walker *walker, gx_id block, gx_id barrier)
{
  walker->barrier = barrier;
  begin_question (walker, block, GX_NONE, GX_AXIS_WORKER);
  struct gx_barrier_witness witness
      = compare_workers (walker, walker->teams.most);
  for (int size = walker->any_size ? 2 : walker->teams.least;
       size < walker->teams.most && witness.agreement != GX_THREADS_MAY_DIFFER;
       size += walker->teams.lanes ? size : 1)
    if (compare_workers (walker, size).agreement != witness.agreement)
      witness.agreement = GX_THREADS_MAY_DIFFER;
  return witness;
}
