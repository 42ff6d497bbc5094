/* The check lost-private: data written in one partitioned loop is gone after
   it.

   In OpenACC on nvptx each lane has its own frame, and only the first thread's
   lives on after a join: the next fork copies it over the others.  So if
   threads fill different elements of an array in the frame, and it is read
   after their loop before anything else is stored in it, their work is lost.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/evidence.h"
#include "core/provenance.h"
#include "report/checks/wrong-code.h"
#include "report/words.h"

struct search
{
  struct gx_arena arena;
  const struct gx_function *fn;
  struct gx_evidence evidence;
  struct gx_provenance provenance;
  const gx_id *forks;

  /* The loop and the array in hand.  */
  gx_id fork;
  gx_memory array;
};

/* How a path from the loop has treated the array.  */
enum state
{
  UNTOUCHED,
  REWRITTEN,
  N_STATES
};

bool
gx_lost_private_possible_p (const struct gx_function *fn,
                            const struct gx_device *device)
{
  if (device->language == GX_OPENACC && !device->target->neuters_workers)
    for (gx_id i = 0; i < fn->objects.count; i++)
      if (fn->objects.at[i].space == GX_SPACE_FRAME)
        return gx_has_marker_p (fn, GX_OP_FORK, GX_AXIS_LANE)
               || gx_has_marker_p (fn, GX_OP_FORK, GX_AXIS_WORKER);
  return false;
}

/* Whether an operand of INSN surely points into the array.  */

static bool
handed_p (const struct search *s, const struct gx_insn *insn)
{
  for (gx_id k = 0; k < insn->n_operands; k++)
    if (gx_points_into (&s->provenance, insn->operands[k]) == s->array)
      return true;
  return false;
}

/* Follow a path in STATE through BLOCK, up to the first read of the array, its
   death, or the loop's next run.  Note in READS the state in which each read
   is reached.  Return the state at the end, or N_STATES if the path stops.  */

static enum state
follow (const struct search *s, gx_id from, enum state state, uint8_t *reads)
{
  for (gx_id id = from; id != GX_NONE; id = s->fn->insns.at[id].next)
    {
      const struct gx_insn *insn = &s->fn->insns.at[id];
      struct gx_summary effect = gx_effect_of (&s->provenance, id);
      if (id == s->fork
          || (insn->flags & GX_INSN_DEATH
              && gx_points_into (&s->provenance, insn->operands[0])
                     & s->array))
        return N_STATES;
      if (s->forks[id] == s->fork)
        continue;
      if (effect.writes & s->array)
        state = REWRITTEN;
      else if (effect.touches & s->array && handed_p (s, insn))
        {
          reads[id] |= (uint8_t) (1 << state);
          return N_STATES;
        }
    }
  return state;
}

/* A read that comes after STORE's loop, and after no other store to the array.
 */

static gx_id
find_read (struct search *s, gx_id store)
{
  const struct gx_graph *graph = &s->evidence.flow.graph;
  struct gx_arena arena = { 0 };
  uint8_t *reads = GX_NEW (&arena, uint8_t, s->fn->insns.count);
  uint8_t *seen = GX_NEW (&arena, uint8_t, graph->n_nodes);
  struct gx_queue queue = gx_make_queue (&arena, graph->n_nodes * N_STATES);
  gx_id block = s->fn->insns.at[store].block;
  enum state state = follow (s, store, UNTOUCHED, reads);
  for (;;)
    {
      GX_FOR_GROUP (edge, graph->out, block)
        if (state != N_STATES && !(seen[graph->to[edge]] >> state & 1))
          {
            seen[graph->to[edge]] |= (uint8_t) (1 << state);
            gx_enqueue (&queue, graph->to[edge] * N_STATES + (gx_id) state);
          }
      if (!queue.count)
        break;
      gx_id next = gx_dequeue (&queue);
      block = next / N_STATES;
      state = follow (s, s->fn->blocks.at[block].first,
                      (enum state) (next % N_STATES), reads);
    }
  gx_id read = 0;
  while (read < s->fn->insns.count && reads[read] != 1 << UNTOUCHED)
    read++;
  gx_arena_release (&arena);
  return read < s->fn->insns.count ? read : GX_NONE;
}

static void
report (struct gx_results *results, const struct gx_function *fn, gx_id store,
        gx_id read, const char *name, enum gx_axis axis)
{
  struct gx_arena *arena = &results->arena;
  const char *thread = gx_axis_name (axis);
  gx_add_finding (
      results,
      (struct gx_finding){
          .check = GX_CHECK_LOST_PRIVATE,
          .place = gx_note_of (fn, store)->place,
          .fn = fn,
          .cause = gx_format (arena,
                              "GCC gives each %s its own copy of %s, and keeps"
                              " only the first %s's after this loop",
                              thread, name, thread),
          .remedy = GX_FIX (arena, GANG_PRIVATE, name),
          .related = gx_note_of (fn, read)->place,
          .related_text = gx_format (arena, "%s is read here", name) });
}

/* Each array is followed once from each loop.  That takes a pass over the
   function, so only so many are.  */

static void
check_axis (struct gx_results *results, struct search *s, enum gx_axis axis)
{
  const struct gx_function *fn = s->fn;
  int searches_left = 256;
  gx_memory *followed = GX_NEW (&s->arena, gx_memory, fn->insns.count);
  s->forks = gx_open_forks (&s->arena, &s->evidence, axis);
  for (gx_id id = 0; id < fn->insns.count && searches_left; id++)
    {
      s->fork = s->forks[id];
      if (s->fork == GX_NONE || fn->insns.at[id].op != GX_OP_STORE
          || !(gx_evident_axes (&s->evidence, id, 0) >> axis & 1))
        continue;
      s->array = gx_effect_of (&s->provenance, id).writes;
      gx_id object = gx_only_variable (&s->provenance, s->array);
      if (object == GX_NONE || followed[s->fork] & s->array
          || !fn->objects.at[object].name)
        continue;
      followed[s->fork] |= s->array;
      searches_left--;
      gx_id read = find_read (s, id);
      if (read != GX_NONE)
        report (results, fn, id, read, fn->objects.at[object].name, axis);
    }
}

void
gx_check_lost_private (struct gx_results *results,
                       const struct gx_function_result *function)
{
  struct search s = { .fn = function->fn };
  s.evidence = gx_gather_evidence (&s.arena, s.fn, function->model);
  s.provenance
      = gx_find_frame_provenance (&s.arena, s.fn, gx_summaries_of (results));
  check_axis (results, &s, GX_AXIS_WORKER);
  check_axis (results, &s, GX_AXIS_LANE);
  gx_arena_release (&s.arena);
}
