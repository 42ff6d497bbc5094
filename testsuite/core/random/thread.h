/* The state of one thread in the interpreter.

   A thread has all its memory to itself.  That is faithful because it stops
   before it would write to an object that it shares with a running thread.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_THREAD_H
#define GX_TESTSUITE_THREAD_H

#include "trace.h"

enum
{
  MAX_DEPTH = 5
};

struct frame
{
  gx_id function, insn, block;
  int first_value;   /* In the thread's VALUES.  */
  uint64_t call_key; /* Hashes the calls, and the iterations they were in.  */
  uint64_t key;      /* Hashes that and ITERATIONS.  */
  gx_axes shared;    /* Threads that were spawned on these use this frame.  */
  uint16_t iterations[MAX_LOOPS];
  int64_t arguments[MAX_OPERANDS];
  uint64_t addresses[MAX_OBJECTS];
  uint8_t objects[MAX_OBJECTS][OBJECT_SIZE];
};

struct thread
{
  const struct program *program;
  const struct launch *launch;
  int id, fuel;
  gx_axes running;
  bool broken;    /* It did something undefined.  */
  uint64_t epoch; /* Its view of global memory, since it last took a lock.  */
  int64_t mailbox;
  int depth;
  struct frame frames[MAX_DEPTH];
  int64_t values[]; /* Those of each frame's instructions.  */
};

static inline const struct gx_function *
function_of (const struct thread *thread, const struct frame *frame)
{
  return thread->program->unit.functions.at[frame->function];
}

/* evaluate.c.  Carry out instruction ID, which is not one of control, on the
   operands ARGS.  */
int64_t evaluate (struct thread *thread, gx_id id, const int64_t *args);

/* The number of the thread that has THREAD's indices on AXES, and else 0.  */
int project (const struct thread *thread, gx_axes axes);

#endif
