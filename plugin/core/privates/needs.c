/* Which private variables need a repair.

   Forks nest at most two deep.  A variable's home is the innermost fork that
   holds its whole scope, and the threads of any fork inside that should share
   it.  Their stores are lost if a path leads from their join to a read:

       fork worker                  the home of ROW
         fork vector
           row[i] = ...
         join vector
         ... = row[k]               misses all but the first lane's stores
         row dies

   Provenance says which instructions may reach a variable.  It has only so
   many bits, so the variables are taken in batches.

   An aggregate that is harmed leaves the frame.  A scalar stays if it can, and
   is merged at the join: many programs use one as each lane's temporary
   without a private clause, and would race if the lanes shared it.  But one
   whose bytes are stored apart counts as an aggregate.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"

#include "core/evidence.h"

enum
{
  BATCH = GX_MEMORY_N_VARIABLES - 1,

  /* Each search is a pass over the function.  After this many, whatever a loop
     stores is taken to be read.  */
  MOST_SEARCHES = 1024
};

struct finder
{
  struct gx_private_function *function;
  const struct gx_function *fn;
  struct gx_arena arena;
  struct gx_evidence evidence;
  gx_id_vec forks;
  int searches_left;

  /* For the batch in hand.  */
  struct gx_provenance provenance;
  struct gx_summary *effects; /* By instruction.  */
  gx_id_vec accesses;         /* Those that may reach one of its variables. */

  /* The variable in hand.  */
  struct gx_private *variable;
  gx_memory bit;
};

/* The instructions that may reach the variable in hand.  */
#define FOR_ACCESSES(id, f)                                                   \
  for (gx_id id##_at = 0, (id) = 0;                                           \
       id##_at < (f)->accesses.count                                          \
       && ((id) = (f)->accesses.at[id##_at], true);                           \
       id##_at++)                                                             \
    if ((f)->effects[id].touches & (f)->bit)

/* What a path from a join has passed.  */
enum state
{
  UNTOUCHED,
  REWRITTEN, /* Another store.  */
  REPEATED,  /* The same fork again.  */
  N_STATES
};

/* Whether the instruction ID is an OP, on an axis whose threads have frames.
 */

static bool
counts_p (const struct gx_private_function *function, gx_id id, enum gx_op op)
{
  const struct gx_insn *insn = &function->fn->insns.at[id];
  return insn->op == op && (!function->serial || insn->imm == GX_AXIS_WORKER);
}

void
gx_find_nests (struct gx_private_function *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena *arena = &function->arena;
  struct gx_flow flow = gx_make_flow (arena, fn);
  gx_id *at_end = gx_new_ids (arena, fn->blocks.count);
  function->nests = gx_new_ids (arena, fn->blocks.count);
  function->joins = gx_new_ids (arena, fn->insns.count);
  GX_FOR_BLOCKS (block, &flow)
    {
      gx_id open = block == GX_ENTRY_BLOCK ? GX_NONE
                                           : at_end[flow.search.parent[block]];
      function->nests[block] = open;
      GX_FOR_INSNS (id, fn, block)
        if (counts_p (function, id, GX_OP_FORK) && block != GX_ENTRY_BLOCK)
          open = id;
        else if (counts_p (function, id, GX_OP_JOIN) && open != GX_NONE)
          {
            function->joins[open] = id;
            open = gx_outer_fork (function, open);
          }
      at_end[block] = open;
    }
}

bool
gx_under_fork_p (const struct gx_private_function *function, gx_id block,
                 gx_id fork)
{
  gx_id nest = function->nests[block];
  while (nest != fork && nest != GX_NONE)
    nest = gx_outer_fork (function, nest);
  return nest == fork;
}

void
gx_add_private (struct gx_private_function *function,
                struct gx_private variable, const gx_id *blocks, gx_id count)
{
  variable.home = function->nests[blocks[0]];
  for (gx_id i = 1; i < count; i++)
    while (!gx_under_fork_p (function, blocks[i], variable.home))
      variable.home = gx_outer_fork (function, variable.home);
  GX_PUSH (&function->arena, function->variables, variable);
}

void
gx_record_private (struct gx_function *fn, struct gx_private_record record)
{
  GX_PUSH (&fn->arena, fn->privates, record);
}

/* Whether the instruction ID runs under FORK.  */

static bool
under_p (const struct finder *f, gx_id id, gx_id fork)
{
  return gx_under_fork_p (f->function, f->fn->insns.at[id].block, fork);
}

/* Whether FORK is inside the home of the variable in hand.  */

static bool
inner_fork_p (const struct finder *f, gx_id fork)
{
  return under_p (f, fork, f->variable->home);
}

static bool
writes_p (const struct finder *f, gx_id id)
{
  return f->effects[id].writes & f->bit;
}

static bool
reads_p (const struct finder *f, gx_id id)
{
  return f->effects[id].touches & f->bit
         && f->fn->insns.at[id].op != GX_OP_STORE;
}

/* The bytes of the variable in hand that the instruction ID may reach.  */

static struct gx_byte_range
extent_of (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  if (insn->note != GX_NONE
      && (insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE))
    {
      const struct gx_statement_facts *facts
          = &f->function->statements[insn->note];
      struct gx_byte_range named
          = insn->op == GX_OP_LOAD ? facts->read : facts->written;
      if (named.object == f->variable->object)
        return named;
    }
  return (struct gx_byte_range){ GX_NONE, 0, f->variable->record.bytes,
                                 false };
}

static bool
overlap_p (struct gx_byte_range a, struct gx_byte_range b)
{
  return a.begin < b.end && b.begin < a.end;
}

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
  if (!gx_under_fork_p (f->function, block, f->variable->home))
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

/* The iterations of the loop of FORK, or 0 if they are not known.  */

static int64_t
iterations_of (const struct finder *f, gx_id fork)
{
  GX_FOR_BLOCKS (block, &f->evidence.flow)
    if (f->function->iterations[block]
        && gx_under_fork_p (f->function, block, fork))
      return f->function->iterations[block];
  return 0;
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

/* Whether the instruction ID surely reaches the variable in hand.  */

static bool
certain_p (const struct finder *f, gx_id id)
{
  return f->effects[id].touches == f->bit;
}

/* Whether READ surely misses what other threads than the first put down at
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

static void
note_harm (const struct finder *f, enum gx_harm harm, gx_id cause)
{
  f->variable->record.harm = harm;
  f->variable->record.cause = gx_note_of (f->fn, cause)->place;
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
        note_harm (f, GX_HARM_LOOP, store);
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
  if (!f->searches_left)
    return true;
  f->searches_left--;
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

/* Find whether the join of FORK loses stores to the variable in hand.  */

static void
examine_fork (struct finder *f, gx_id fork)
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
  if (!f->variable->record.harm)
    note_harm (f, GX_HARM_LOOP, store);
  GX_PUSH (&f->function->arena, f->variable->losing, fork);
}

/* Whether the instruction ID may apply an atomic operation to the variable in
   hand.  */

static bool
atomic_p (const struct finder *f, gx_id id)
{
  return f->effects[id].atomics & f->bit
         && (f->fn->insns.at[id].op != GX_OP_CALL
             || f->function->atomics_in_calls);
}

static bool
forking_call_p (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  return insn->op == GX_OP_CALL && f->function->statements[insn->note].forks;
}

/* Find any harm that only leaving the frame can mend.  */

static void
examine_accesses (const struct finder *f)
{
  gx_id store = GX_NONE;
  bool forked = false;
  FOR_ACCESSES (id, f)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      bool forks = forking_call_p (f, id);
      if (!under_p (f, id, f->variable->home))
        continue;
      if (atomic_p (f, id))
        note_harm (f, GX_HARM_ATOMIC, id);
      else if (forks && writes_p (f, id) && !f->variable->record.harm)
        note_harm (f, GX_HARM_ROUTINE, id);
      if (writes_p (f, id))
        store = id;
      forked |= forks || f->function->nests[insn->block] != GX_NONE;
    }
  if (f->variable->in_callers_frame && forked && store != GX_NONE
      && !f->variable->record.harm)
    note_harm (f, GX_HARM_CALLERS, store);
}

/* Where only workers have frames, find whether a routine's workers store in
   the variable in hand.  */

static void
examine_routines (const struct finder *f)
{
  FOR_ACCESSES (id, f)
    if (forking_call_p (f, id) && writes_p (f, id)
        && f->variable->home == GX_NONE)
      note_harm (f, GX_HARM_ROUTINE, id);
}

/* Whether the instruction ID may store in less than a grain of the scalar in
   hand.  Through an unknown pointer, only a character type may.  */

static bool
stores_part_p (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  if (!writes_p (f, id) || f->variable->grain == 1)
    return false;
  if (insn->op != GX_OP_STORE)
    return insn->note != GX_NONE
           && f->function->statements[insn->note].bytewise;
  return insn->imm < f->variable->grain
         && (insn->imm <= 1
             || !(f->effects[id].touches & ~GX_MEMORY_VARIABLES));
}

static void
examine_variable (struct finder *f)
{
  struct gx_private *variable = f->variable;
  (f->function->serial ? examine_routines : examine_accesses) (f);
  bool must_share = variable->record.harm;
  for (gx_id i = 0; i < f->forks.count; i++)
    if (inner_fork_p (f, f->forks.at[i]))
      examine_fork (f, f->forks.at[i]);
  for (gx_id i = 0; i < variable->losing.count && variable->scalar; i++)
    FOR_ACCESSES (id, f)
      if (under_p (f, id, variable->losing.at[i]) && stores_part_p (f, id))
        variable->scalar = false;
  if (f->function->serial)
    variable->record.cure = must_share ? GX_CURE_FIRST : GX_CURE_SERIAL;
  else
    variable->record.cure
        = must_share || !variable->scalar ? GX_CURE_MOVE : GX_CURE_MERGE;
}

/* The uniformity of the draft alone, as if the harmed aggregates among the
   COUNT VARIABLES were shared.  Its function is the last.  */

static struct gx_uniformity *
analyse_shared (struct finder *f, const struct gx_private *variables,
                gx_id count)
{
  struct gx_function *fn = f->function->fn, unknown = { 0 };
  struct gx_unit unit = { 0 };
  for (gx_id i = 0; i < count; i++)
    if (variables[i].record.harm && !variables[i].scalar)
      {
        fn->objects.at[variables[i].object].copies = GX_GANG;
        fn->objects.at[variables[i].object].traceable = false;
      }
  while (unit.functions.count < f->function->summaries->unit->functions.count)
    GX_PUSH (&f->arena, unit.functions, &unknown);
  GX_PUSH (&f->arena, unit.functions, fn);
  return gx_analyse_uniformity (&unit, (struct gx_uniformity_settings){ 0 });
}

/* Whether all threads of FORK store their own values in one place of the
   variable in hand, and read it.  GUARDED is for the axis of FORK.  */

static bool
scratch_p (const struct finder *f, const struct gx_evidence *evidence,
           const bool *guarded, gx_id fork)
{
  enum gx_axis axis = (enum gx_axis) f->fn->insns.at[fork].imm;
  FOR_ACCESSES (store, f)
    if (certain_p (f, store) && under_p (f, store, fork)
        && gx_same_place_race_p (evidence, guarded, store, axis))
      FOR_ACCESSES (read, f)
        if (reads_p (f, read) && under_p (f, read, fork)
            && overlap_p (extent_of (f, read), extent_of (f, store)))
          return iterations_of (f, fork) != 1;
  return false;
}

/* Whether each store under FORK in the variable in hand is made by all its
   threads in one place.  Then the first thread's copy is right, unless they
   race.  GUARDED is for the axis of FORK.  */

static bool
stores_alike_p (const struct finder *f, const struct gx_evidence *evidence,
                const bool *guarded, gx_id fork)
{
  FOR_ACCESSES (id, f)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      if (writes_p (f, id) && under_p (f, id, fork)
          && (insn->op != GX_OP_STORE || guarded[insn->block]
              || gx_use_variation (evidence->model, id, 0).axes
                         >> f->fn->insns.at[fork].imm
                     & 1))
        return false;
    }
  return true;
}

static void
take_in_hand (struct finder *f, struct gx_private *variable)
{
  f->variable = variable;
  for (int i = 0; i < BATCH; i++)
    if (f->provenance.variables[i] == variable->object)
      f->bit = UINT64_C (1) << (GX_MEMORY_FIRST_VARIABLE + i);
}

/* A program that lacks a private clause for an array breaks OpenACC's rules,
   but works as long as each thread has a copy.  Refuse to move any such among
   the COUNT VARIABLES, provided that a right program loses nothing by that. */

static void
spare_scratch (struct finder *f, struct gx_private *variables, gx_id count)
{
  struct gx_uniformity *uniformity = analyse_shared (f, variables, count);
  struct gx_evidence evidence = f->evidence;
  evidence.model = gx_model_of (uniformity,
                                f->function->summaries->unit->functions.count);
  const bool *guarded[GX_N_AXES] = { 0 };
  for (enum gx_axis axis = GX_AXIS_WORKER; axis <= GX_AXIS_LANE; axis++)
    guarded[axis] = gx_guarded_blocks (&f->arena, &evidence, axis);
  for (gx_id i = 0; i < count; i++)
    if (variables[i].record.harm == GX_HARM_LOOP && !variables[i].scalar)
      {
        take_in_hand (f, &variables[i]);
        bool scratch = false, loses = false;
        for (gx_id k = 0; k < f->forks.count; k++)
          {
            gx_id fork = f->forks.at[k];
            scratch |= inner_fork_p (f, fork)
                       && scratch_p (f, &evidence,
                                     guarded[f->fn->insns.at[fork].imm], fork);
          }
        for (gx_id k = 0; k < variables[i].losing.count; k++)
          {
            gx_id fork = variables[i].losing.at[k];
            loses |= !stores_alike_p (
                f, &evidence, guarded[f->fn->insns.at[fork].imm], fork);
          }
        if (scratch && !loses)
          variables[i].record.refusal
              = "each thread of a loop uses it as its own, though no"
                " private clause says so";
      }
  gx_uniformity_release (uniformity);
}

/* Examine the COUNT VARIABLES.  Provenance gives its bits to those in shared
   memory.  */

static void
examine_batch (struct finder *f, struct gx_private *variables, gx_id count)
{
  struct gx_function *fn = f->function->fn;
  struct gx_arena arena = { 0 };
  for (gx_id object = 0; object < fn->objects.count; object++)
    if (fn->objects.at[object].space == GX_SPACE_SHARED)
      fn->objects.at[object].space = GX_SPACE_BUFFER;
  for (gx_id i = 0; i < count; i++)
    fn->objects.at[variables[i].object].space = GX_SPACE_SHARED;
  f->provenance = gx_find_provenance (&arena, fn, f->function->summaries);
  f->effects = GX_NEW (&arena, struct gx_summary, fn->insns.count);
  f->accesses = (gx_id_vec){ 0 };
  GX_FOR_BLOCKS (block, &f->evidence.flow)
    GX_FOR_INSNS (id, fn, block)
      {
        f->effects[id] = gx_effect_of (&f->provenance, id);
        if (f->effects[id].touches & GX_MEMORY_VARIABLES)
          GX_PUSH (&arena, f->accesses, id);
      }

  bool shares = false;
  for (gx_id i = 0; i < count; i++)
    {
      take_in_hand (f, &variables[i]);
      examine_variable (f);
      shares
          |= variables[i].record.harm == GX_HARM_LOOP && !variables[i].scalar;
    }
  if (shares && !f->function->serial)
    spare_scratch (f, variables, count);
  gx_arena_release (&arena);
}

void
gx_find_harm (struct gx_private_function *function)
{
  struct finder f = { .function = function,
                      .fn = function->fn,
                      .searches_left = MOST_SEARCHES };
  f.evidence = gx_gather_evidence (&f.arena, f.fn, NULL);
  for (gx_id id = 0; id < f.fn->insns.count; id++)
    if (function->joins[id] != GX_NONE)
      GX_PUSH (&f.arena, f.forks, id);
  for (gx_id first = 0; first < function->variables.count; first += BATCH)
    {
      gx_id left = function->variables.count - first;
      examine_batch (&f, function->variables.at + first,
                     left < BATCH ? left : BATCH);
    }
  gx_arena_release (&f.arena);
}
