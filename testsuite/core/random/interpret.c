/* Control flow in the interpreter: edges, calls, forks and spawns.

   Each thread runs to its end alone.  Two threads ran an instruction together
   if they came to it with one key, which hashes the calls on the way and the
   iteration of each loop around it and around them.

   At a fork or a spawn the thread is copied for each other index on the axis.
   The copies run first, and end at the join.  The original goes on from there
   only if all of them came.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "thread.h"

#include <stdlib.h>
#include <string.h>

struct machine
{
  struct trace *trace;
  const struct program *program;
  struct gx_arena arena;
  struct loops loops[MAX_FUNCTIONS];
  gx_id first_edge[MAX_FUNCTIONS][MAX_BLOCKS];
  size_t thread_size;
  GX_VEC (struct thread *) waiting;
};

enum outcome
{
  GOES_ON,
  WAITS,
  FINISHED,
  STOPPED
};

static struct frame *
top (struct thread *thread)
{
  return &thread->frames[thread->depth];
}

/* An entry of the table is in use if the meeting that it names is of this run
   and says so, by the low bits of its key.  So no run has to clear it.  */

static struct meeting *
meeting_for (struct trace *trace, uint64_t key)
{
  const uint64_t mask = LENGTH (trace->table) - 1;
  for (;; key++)
    {
      int *entry = &trace->table[key & mask];
      struct meeting *meeting = &trace->meetings[*entry];
      if (*entry >= trace->n_meetings || (meeting->key ^ key) & mask)
        {
          *entry = trace->n_meetings++;
          trace->meetings[*entry]
              = (struct meeting){ .key = key, .first = -1 };
          return &trace->meetings[*entry];
        }
      if (meeting->key == key)
        return meeting;
    }
}

static void
record (struct machine *m, struct thread *thread, gx_id id, struct event event)
{
  struct trace *trace = m->trace;
  thread->broken |= trace->n_events == MAX_EVENTS;
  if (thread->broken)
    return;
  struct meeting *meeting
      = meeting_for (trace, hash (top (thread)->key, (uint64_t) id));
  meeting->function = top (thread)->function;
  meeting->insn = id;
  meeting->running = thread->running;
  event.thread = thread->id;
  event.next = meeting->first;
  meeting->first = trace->n_events;
  trace->events[trace->n_events++] = event;
}

static void
count_iterations (struct frame *frame, const struct loops *loops, int from,
                  int to)
{
  bool restart = false;
  frame->key = frame->call_key;
  for (int i = 0; i < loops->count; i++)
    if (member_p (loops->at[i].blocks, to))
      {
        if (restart || !member_p (loops->at[i].blocks, from))
          frame->iterations[i] = 0;
        else if (loops->at[i].header == to
                 && member_p (loops->at[i].latches, from))
          {
            frame->iterations[i]++;
            restart = true;
          }
        frame->key = hash (frame->key, frame->iterations[i]);
      }
}

static void
take_edge (struct machine *m, struct thread *thread, int number)
{
  struct frame *frame = top (thread);
  const struct gx_function *fn = function_of (thread, frame);
  const struct gx_edge *edge
      = &fn->edges.at[m->first_edge[frame->function][frame->block] + number];
  count_iterations (frame, &m->loops[frame->function], edge->from, edge->to);
  frame->block = edge->to;
  frame->insn = fn->blocks.at[edge->to].first;

  int64_t *values = thread->values + frame->first_value, brought[MAX_BLOCKS];
  int count = 0;
  GX_FOR_PHIS (phi, fn, edge->to)
    brought[count++] = values[fn->insns.at[phi].operands[edge->slot]];
  for (int i = 0; i < count; i++)
    {
      values[frame->insn] = brought[i];
      record (m, thread, frame->insn,
              (struct event){ .value = brought[i], .slot = edge->slot });
      frame->insn = fn->insns.at[frame->insn].next;
    }
}

/* In half the runs, all copies of an object have one address.  */

static void
start_frame (struct thread *thread, gx_id function, uint64_t key,
             const int64_t *args, int first_value)
{
  struct frame *frame = top (thread);
  const struct gx_function *fn = thread->program->unit.functions.at[function];
  *frame = (struct frame){ .function = function,
                           .insn = fn->blocks.at[GX_ENTRY_BLOCK].first,
                           .first_value = first_value,
                           .call_key = key,
                           .key = key };
  memcpy (frame->arguments, args, sizeof frame->arguments);
  for (gx_id i = 0; i < fn->objects.count; i++)
    {
      gx_axes apart = thread->launch->seed & 1 ? fn->objects.at[i].copies : 0;
      frame->addresses[i] = hash (hash (key, (uint64_t) i),
                                  (uint64_t) project (thread, apart));
    }
}

static void
call (struct thread *thread, gx_id callee, const int64_t *args)
{
  const struct frame *caller = top (thread);
  thread->depth++;
  start_frame (
      thread, callee, hash (caller->key, ~(uint64_t) caller->insn), args,
      caller->first_value + function_of (thread, caller)->insns.count);
}

/* Start the other threads of AXIS as copies of THREAD, which must wait.  */

static void
multiply (struct machine *m, struct thread *thread, int axis)
{
  const struct launch *launch = thread->launch;
  thread->running |= (gx_axes) (1 << axis);
  GX_PUSH (&m->arena, m->waiting, thread);
  for (int index = 1; index < launch->sizes[axis]; index++)
    {
      struct thread *copy = malloc (m->thread_size);
      if (!copy)
        abort ();
      memcpy (copy, thread, m->thread_size);
      copy->id += index * spacing (launch, axis);
      GX_PUSH (&m->arena, m->waiting, copy);
    }
}

static void
spawn (struct machine *m, struct thread *thread, gx_id body,
       const int64_t *args)
{
  for (int depth = 0; depth <= thread->depth; depth++)
    thread->frames[depth].shared = GX_WORKER;
  gx_id first = m->waiting.count;
  multiply (m, thread, GX_AXIS_WORKER);
  for (gx_id i = first; i < m->waiting.count; i++)
    call (m->waiting.at[i], body, args);
}

static enum outcome
join (const struct machine *m, struct thread *thread, int axis)
{
  const struct launch *launch = thread->launch;
  thread->running &= (gx_axes) ~(1 << axis);
  if (index_on (launch, thread->id, axis))
    return FINISHED;
  for (int index = 1; index < launch->sizes[axis]; index++)
    if (m->trace->stopped >> (thread->id + index * spacing (launch, axis)) & 1)
      return STOPPED;
  return GOES_ON;
}

static struct event
read_operands (struct thread *thread, const struct gx_insn *insn)
{
  struct event event = { 0 };
  for (gx_id i = 0; i < insn->n_operands; i++)
    event.operands[i]
        = thread->values[top (thread)->first_value + insn->operands[i]];
  return event;
}

/* A call is recorded when it returns, as only then it has a value.  */

static enum outcome
return_from (struct machine *m, struct thread *thread, int64_t result)
{
  if (thread->depth-- == 0)
    return FINISHED;
  struct frame *frame = top (thread);
  const struct gx_insn *insn
      = &function_of (thread, frame)->insns.at[frame->insn];
  if (insn->op == GX_OP_SPAWN)
    {
      enum outcome outcome = join (m, thread, GX_AXIS_WORKER);
      if (outcome != GOES_ON)
        return outcome;
      for (int depth = 0; depth <= thread->depth; depth++)
        thread->frames[depth].shared = 0;
    }
  struct event event = read_operands (thread, insn);
  thread->values[frame->first_value + frame->insn] = event.value = result;
  record (m, thread, frame->insn, event);
  frame->insn = insn->next;
  return GOES_ON;
}

static enum outcome
leave_block (struct machine *m, struct thread *thread, int64_t condition)
{
  const struct frame *frame = top (thread);
  int n_edges
      = m->program->shapes[frame->function].blocks[frame->block].n_successors;
  if (n_edges == 0)
    return STOPPED;
  take_edge (m, thread, (int) ((uint64_t) condition % (uint64_t) n_edges));
  return GOES_ON;
}

static enum outcome
start_call (struct machine *m, struct thread *thread,
            const struct gx_insn *insn, const int64_t *args)
{
  if (thread->depth + 1 == MAX_DEPTH)
    return STOPPED;
  if (insn->op == GX_OP_SPAWN)
    spawn (m, thread, (gx_id) insn->imm, args);
  else
    call (thread, (gx_id) insn->imm, args);
  return insn->op == GX_OP_SPAWN ? WAITS : GOES_ON;
}

static enum outcome
step (struct machine *m, struct thread *thread)
{
  struct frame *frame = top (thread);
  gx_id id = frame->insn;
  if (id == GX_NONE)
    return leave_block (m, thread, 0);
  const struct gx_insn *insn = &function_of (thread, frame)->insns.at[id];
  struct event event = read_operands (thread, insn);
  if (insn->op == GX_OP_CALL || insn->op == GX_OP_SPAWN)
    return start_call (m, thread, insn, event.operands);

  event.value = evaluate (thread, id, event.operands);
  thread->values[frame->first_value + id] = event.value;
  record (m, thread, id, event);
  frame->insn = insn->next;
  switch (insn->op)
    {
    case GX_OP_BRANCH:
      return leave_block (m, thread, event.operands[0]);
    case GX_OP_RETURN:
      return return_from (m, thread, event.operands[0]);
    case GX_OP_FORK:
      multiply (m, thread, (int) insn->imm);
      return WAITS;
    case GX_OP_JOIN:
      return join (m, thread, (int) insn->imm);
    default:
      return GOES_ON;
    }
}

/* A thread that stops will not start its copies at later forks either.  */

static void
note_stop (struct machine *m, struct thread *thread)
{
  gx_axes fixed = function_of (thread, thread->frames)->entry_axes;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (index_on (thread->launch, thread->id, axis))
      fixed |= (gx_axes) (1 << axis);
  int stopped = thread->id;
  for (thread->id = 0; thread->id < n_threads (thread->launch); thread->id++)
    if (project (thread, fixed) == stopped)
      m->trace->stopped |= UINT32_C (1) << thread->id;
}

static void
run_thread (struct machine *m, struct thread *thread)
{
  enum outcome outcome = GOES_ON;
  while (outcome == GOES_ON && !thread->broken && thread->fuel-- > 0)
    outcome = step (m, thread);
  if (outcome == WAITS)
    return;
  if (outcome != FINISHED || thread->broken)
    note_stop (m, thread);
  free (thread);
}

static void
prepare (struct machine *m, struct dice *dice)
{
  const struct gx_unit *unit = &m->program->unit;
  gx_id most = 0;
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      const struct gx_function *fn = unit->functions.at[f];
      most = fn->insns.count > most ? fn->insns.count : most;
      choose_loops (&m->loops[f], &m->program->shapes[f], dice);
      for (gx_id e = fn->edges.count; e-- > 0;)
        m->first_edge[f][fn->edges.at[e].from] = e;
    }
  size_t depth = unit->functions.count > 1 ? MAX_DEPTH : 1;
  m->thread_size
      = sizeof (struct thread) + depth * (size_t) most * sizeof (int64_t);
}

static void
start_kernel (struct machine *m, struct dice *dice)
{
  const struct launch *launch = &m->trace->launch;
  int64_t args[MAX_OPERANDS];
  for (int i = 0; i < MAX_OPERANDS; i++)
    args[i] = roll (dice, chance (dice, 85) ? 8 : 128);

  for (int id = 0; id < n_threads (launch); id++)
    {
      struct thread start = { .program = m->program,
                              .launch = launch,
                              .id = id,
                              .fuel = launch->fuel,
                              .mailbox = 8192 };
      start.running = function_of (&start, start.frames)->entry_axes;
      if (project (&start, start.running) != id)
        continue;
      start_frame (&start, 0, launch->seed, args, 0);
      struct thread *thread = calloc (1, m->thread_size);
      if (!thread)
        abort ();
      *thread = start;
      GX_PUSH (&m->arena, m->waiting, thread);
    }
}

void
run_program (struct trace *trace, const struct program *program,
             const struct launch *launch)
{
  struct machine m = { .trace = trace, .program = program };
  struct dice dice = make_dice (launch->seed);
  trace->launch = *launch;
  trace->stopped = 0;
  trace->n_events = trace->n_meetings = 0;
  prepare (&m, &dice);
  start_kernel (&m, &dice);
  while (m.waiting.count)
    run_thread (&m, m.waiting.at[--m.waiting.count]);
  gx_arena_release (&m.arena);
}
