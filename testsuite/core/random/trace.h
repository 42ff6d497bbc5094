/* Run a random program one thread at a time, and record what each thread saw.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_TRACE_H
#define GX_TESTSUITE_TRACE_H

#include "core/uniformity.h"
#include "program.h"

enum
{
  MAX_THREADS = 32,
  MAX_EVENTS = 1 << 15
};

/* Threads are numbered with the lane running fastest.  */
struct launch
{
  int sizes[GX_N_AXES];
  int lanes[MAX_THREADS]; /* The position of each lane, ascending.  */
  int fuel;               /* How many instructions a thread may run.  */
  uint64_t seed;          /* For arguments, memory and loop headers.  */
};

/* One thread ran one instruction.  Values are sign-extended.  */
struct event
{
  int64_t value;
  int64_t operands[MAX_OPERANDS]; /* In a PHI, see VALUE and SLOT.  */
  int next;                       /* In the meeting, or -1.  */
  int slot;
  int thread;
};

/* The threads that ran an instruction together.  */
struct meeting
{
  uint64_t key;
  gx_id function, insn;
  int first;       /* An event.  */
  gx_axes running; /* The axes that were forked, or had entered the kernel.  */
};

struct trace
{
  struct launch launch;
  uint32_t stopped; /* The threads that did not run all that they would.  */
  int n_events, n_meetings;
  struct event events[MAX_EVENTS];
  struct meeting meetings[MAX_EVENTS];
  int table[2 * MAX_EVENTS]; /* Hashes the meetings; see meeting_for.  */
};

static inline int
n_threads (const struct launch *launch)
{
  return launch->sizes[0] * launch->sizes[1] * launch->sizes[2];
}

/* The difference between the numbers of two neighbours on AXIS.  */
static inline int
spacing (const struct launch *launch, int axis)
{
  int product = 1;
  while (++axis < GX_N_AXES)
    product *= launch->sizes[axis];
  return product;
}

static inline int
index_on (const struct launch *launch, int thread, int axis)
{
  return thread / spacing (launch, axis) % launch->sizes[axis];
}

/* interpret.c.  TRACE is zeroed, or holds an earlier run.  */
void run_program (struct trace *trace, const struct program *program,
                  const struct launch *launch);

/* verify.c.  A claim that a trace refutes.  */
struct refutation
{
  const char *claim; /* Null if there is none.  */
  gx_id function, insn;
  gx_id operand; /* Or GX_NONE, for the instruction itself.  */
  int meeting;
};

/* How many claims were put to two or more threads.  */
struct tally
{
  int64_t uniform, constant_strides, symbolic_strides, control;
};

struct refutation verify (const struct trace *trace,
                          const struct program *program,
                          const struct gx_uniformity *uniformity,
                          struct tally *tally);

void print_refutation (FILE *stream, const struct trace *trace,
                       struct refutation refutation);

#endif
