/* Find the stores to a private variable that the join of a loop loses.

   The threads of any fork inside a variable's scope should share it.  Their
   stores are lost if the variable is live after their join, that is, if a path
   within the scope leads from there to a read, and passes no store that kills
   all the bytes:

       fork worker                  the scope of ROW
         fork vector
           row[i] = ...
         join vector
         ... = row[k]               misses all but the first lane's stores
         row = {CLOBBER}

   A repair needs only that this may happen.  A warning needs evidence that it
   does: a store indexed by the thread, and no other store before the read.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates/finder.h"

/* Each search is a pass over the function.  After this many, whatever a loop
   stores is taken to be read.  */
enum
{
  MOST_SEARCHES = 1024
};

/* What a path from a join has passed.  */
enum state
{
  UNTOUCHED,
  REWRITTEN, /* Another store.  */
  REPEATED,  /* The same fork again.  */
  N_STATES
};

/* Whether nothing of STORED is left after the instruction ID.  */

static bool
kills_p (const struct finder *f, gx_id id, struct gx_byte_range stored)
{
  struct gx_byte_range extent = extent_of (f, id);
  return f->fn->insns.at[id].op == GX_OP_STORE && extent.exact
         && extent.begin <= stored.begin && stored.end <= extent.end;
}

/* Follow a path in STATE through BLOCK, up to the first read of what the
   threads of FORK have STORED.  Note in READS the state in which that is
   reached.  Return the state at the end, or N_STATES if the path stops.  */

static enum state
follow (const struct finder *f, gx_id fork, struct gx_byte_range stored,
        gx_id block, enum state state, uint8_t *reads)
{
  if (!gx_under_fork_p (f->function, block, f->variable->scope))
    return N_STATES;
  GX_FOR_INSNS (id, f->fn, block)
    if (id == fork)
      state = REPEATED;
    else if (kills_p (f, id, stored))
      return N_STATES;
    else if (reads_p (f, id) && overlap_p (extent_of (f, id), stored))
      {
        reads[id] |= (uint8_t) (1 << state);
        return N_STATES;
      }
    else if (state == UNTOUCHED && writes_p (f, id)
             && overlap_p (extent_of (f, id), stored))
      state = REWRITTEN;
  return state;
}

/* By instruction, the states in which paths from the join of FORK reach it, if
   it is their first read of STORED.  */

static const uint8_t *
find_reads (struct gx_arena *arena, const struct finder *f, gx_id fork,
            struct gx_byte_range stored)
{
  const struct gx_graph *graph = &f->evidence.flow.graph;
  uint8_t *reads = GX_NEW (arena, uint8_t, f->fn->insns.count);
  uint8_t *seen = GX_NEW (arena, uint8_t, graph->n_nodes);
  struct gx_queue queue = gx_make_queue (arena, graph->n_nodes * N_STATES);
  gx_id block = f->fn->insns.at[f->function->joins[fork]].block;
  for (enum state state = UNTOUCHED;;)
    {
      GX_FOR_GROUP (edge, graph->out, block)
        if (state != N_STATES && !(seen[graph->to[edge]] >> state & 1))
          {
            seen[graph->to[edge]] |= (uint8_t) (1 << state);
            gx_enqueue (&queue, graph->to[edge] * N_STATES + (gx_id) state);
          }
      if (!queue.count)
        return reads;
      gx_id next = gx_dequeue (&queue);
      block = next / N_STATES;
      state = follow (f, fork, stored, block, (enum state) (next % N_STATES),
                      reads);
    }
}

/* Whether the loop of FORK may leave elements of the extent of STORE to some
   store elsewhere.  */

static bool
partly_stored_p (const struct finder *f, gx_id fork, gx_id store)
{
  struct gx_byte_range extent = extent_of (f, store);
  int64_t iterations = iterations_of (f, fork);
  if (!iterations
      || iterations * f->fn->insns.at[store].imm >= extent.end - extent.begin)
    return false;
  FOR_ACCESSES (id, f)
    if (writes_p (f, id) && !under_p (f, id, fork)
        && overlap_p (extent_of (f, id), extent))
      return true;
  return false;
}

/* Whether READ surely misses what other threads than the first write at
   STORE, under FORK.  The first thread is taken to have the first element.  */

static bool
evident_p (const struct finder *f, gx_id fork, gx_id store, gx_id read)
{
  struct gx_byte_range stored = extent_of (f, store),
                       used = extent_of (f, read);
  const struct gx_insn *insn = &f->fn->insns.at[store];
  int64_t axis = f->fn->insns.at[fork].imm;
  return insn->op == GX_OP_STORE && certain_p (f, store) && certain_p (f, read)
         && gx_evident_axes (&f->evidence, store, 0) >> axis & 1
         && overlap_p (stored, used) && used.end > stored.begin + insn->imm
         && iterations_of (f, fork) != 1 && !partly_stored_p (f, fork, store);
}

/* If READ is evidence against a store under FORK, record that.  */

static void
weigh_read (const struct finder *f, gx_id fork, gx_id read)
{
  struct gx_private_record *record = &f->variable->record;
  FOR_ACCESSES (store, f)
    if (!record->evident && under_p (f, store, fork)
        && evident_p (f, fork, store, read))
      {
        note_hazard (f, GX_HAZARD_LOOP, store);
        record->evident = true;
        record->read = gx_note_of (f->fn, read)->place;
        record->axis = (enum gx_axis) f->fn->insns.at[fork].imm;
      }
}

/* Whether what the threads of FORK have STORED may be read after their join.
 */

static bool
read_later_p (struct finder *f, gx_id fork, struct gx_byte_range stored)
{
  if (f->searches == MOST_SEARCHES)
    return true;
  f->searches++;
  struct gx_arena arena = { 0 };
  const uint8_t *reads = find_reads (&arena, f, fork, stored);
  bool found = false;
  FOR_ACCESSES (id, f)
    {
      found |= reads[id] != 0;
      if ((reads[id] & ~(1 << REPEATED)) == 1 << UNTOUCHED)
        weigh_read (f, fork, id);
    }
  gx_arena_release (&arena);
  return found;
}

void
gx_find_lost_stores (struct finder *f, gx_id fork)
{
  struct gx_byte_range stored = { GX_NONE, INT64_MAX, 0, false };
  gx_id store = GX_NONE;
  FOR_ACCESSES (id, f)
    if (writes_p (f, id) && under_p (f, id, fork))
      {
        struct gx_byte_range extent = extent_of (f, id);
        stored.begin
            = extent.begin < stored.begin ? extent.begin : stored.begin;
        stored.end = extent.end > stored.end ? extent.end : stored.end;
        store = store == GX_NONE ? id : store;
      }
  if (store == GX_NONE || !read_later_p (f, fork, stored))
    return;
  if (!f->variable->record.hazard)
    note_hazard (f, GX_HAZARD_LOOP, store);
  GX_PUSH (&f->function->arena, f->variable->losing, fork);
}
