/* OpenACC's private variables on a device where each lane has its own frame.

   A variable that is private to a gang or a worker is one variable for all
   the threads of the loops inside its scope.  But GCC leaves it in the frame,
   and only the first thread's frame lives on after a join.  Nor do atomic
   operations work on a frame.

     privates/nests.c    finds the nesting of forks, and each variable's scope
     privates/finder.h   finds the variables for which this is a hazard
     privates/storage.c  chooses the memory to which they move

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PRIVATES_H
#define GX_CORE_PRIVATES_H

#include "core/provenance.h"

/* Why a variable cannot stay as it is.  */
enum gx_hazard
{
  GX_NO_HAZARD,
  GX_HAZARD_LOOP,    /* A partitioned loop stores what is read after it.  */
  GX_HAZARD_ROUTINE, /* A partitioned routine may store in it.  */
  GX_HAZARD_CALLERS, /* It lies in the caller's frame, which no fork copies. */
  GX_HAZARD_ATOMIC,
  GX_HAZARD_BROADCAST /* Workers read what only the first one has stored.  */
};

/* What is done about that.  */
enum gx_private_repair
{
  GX_REPAIR_MOVE,   /* It leaves the frame.  */
  GX_REPAIR_MERGE,  /* The threads keep their copies, and merge them.  */
  GX_REPAIR_SERIAL, /* One worker runs the loop.  */
  GX_REPAIR_FIRST   /* All workers use the first one's copy.  */
};

/* What the reports say of such a variable.  */
struct gx_private_record
{
  struct gx_place place;
  const char *name; /* Null if the compiler made it.  */
  int64_t bytes;
  enum gx_axis owner; /* Each thread on this axis should have one.  */
  enum gx_hazard hazard;
  enum gx_private_repair repair;
  const char *refusal;   /* Why it is not repaired, or null.  */
  struct gx_place cause; /* The statement that has the hazard.  */

  /* Whether READ surely misses what the threads of AXIS store at CAUSE.  */
  bool evident;
  struct gx_place read;
  enum gx_axis axis;
};

/* Add RECORD to those of FN.  */
void gx_record_private (struct gx_function *fn,
                        struct gx_private_record record);

/* The bytes of a variable that an access may reach.  */
struct gx_byte_range
{
  gx_id object; /* GX_NONE if the access does not name a variable.  */
  int64_t begin, end;
  bool exact; /* It reaches them all.  */
};

/* What the core IR does not tell of a statement.  */
struct gx_statement_facts
{
  struct gx_byte_range read, written;
  bool forks;    /* It calls a routine that forks on an axis with frames.  */
  bool bytewise; /* It passes a pointer through which bytes may be stored.  */

  /* Where only workers have frames: outside their loops, each of them makes
     this store in its own.  */
  bool replicated;
};

/* A variable in the frame.  */
struct gx_private
{
  gx_id object;
  bool scalar;
  int64_t grain; /* If so: the bytes that are merged as one.  */
  bool in_callers_frame;

  /* Where only workers have frames: the others name their own copies, and the
     first does not send them its values.  */
  bool stale_copies;

  gx_id scope; /* The innermost fork that holds all of it, or GX_NONE.  */

  /* The results.  LOSING has the forks whose joins lose stores to it.  */
  gx_id_vec losing;
  struct gx_private_record record; /* But for PLACE, NAME and OWNER.  */
};

/* A function, and what is known of its private variables.  */
struct gx_private_function
{
  struct gx_arena arena;
  struct gx_function *fn; /* A draft, in which forks and joins end blocks.  */
  const struct gx_summaries *summaries;
  GX_VEC (struct gx_private) variables;
  struct gx_statement_facts *statements; /* By note.  */

  /* By block: the iterations of a partitioned loop that starts there, if they
     are constant; else 0.  */
  int64_t *iterations;

  bool atomics_in_calls; /* False if no callee can have an atomic.  */

  /* Only workers have frames, as on amdgcn, where those are ordinary memory.
     The repair for a loop is then to do without workers.  */
  bool serial;

  /* From gx_find_nests.  By block, the innermost fork that it runs under; and
     by fork, its join.  Either can be GX_NONE.  */
  gx_id *nests, *joins;
};

/* Fill in the NESTS and JOINS of FUNCTION.  */
void gx_find_nests (struct gx_private_function *function);

/* The fork that the fork FORK runs under, or GX_NONE.  */
static inline gx_id
gx_outer_fork (const struct gx_private_function *function, gx_id fork)
{
  return function->nests[function->fn->insns.at[fork].block];
}

/* Whether BLOCK runs under FORK.  Every block does if that is GX_NONE.  */
bool gx_under_fork_p (const struct gx_private_function *function, gx_id block,
                      gx_id fork);

/* Add VARIABLE, whose scope is known to hold the COUNT BLOCKS, and so find the
   fork of its scope.  */
void gx_add_private (struct gx_private_function *function,
                     struct gx_private variable, const gx_id *blocks,
                     gx_id count);

/* Fill in the results for each variable.  This changes the draft's objects. */
void gx_find_hazards (struct gx_private_function *function);

/* Where the variables that have left a function's frame are.  */
enum gx_private_memory
{
  GX_IN_SHARED_MEMORY,
  GX_IN_POOL, /* Slots in global memory, each with a lock.  */
  GX_IN_HEAP
};

/* A function takes its storage on entry, and gives it back on return.  */
struct gx_private_storage
{
  const char *take, *give; /* The symbols of the functions that do so.  */
  enum gx_axis taker;      /* Each thread on this axis takes its own...  */
  int64_t bytes;           /* ...of this size, a multiple of ALIGNMENT.  */
  int64_t alignment;

  /* From gx_place_storage.  */
  enum gx_private_memory memory;
  int64_t slots;      /* Of BYTES each, in shared memory or the pool.  */
  const char *reason; /* Why it is not in shared memory, or null.  */
};

/* Choose the memory for the storage of each function of UNIT.  A kernel has
   ROOM bytes of shared memory for its variables and those of its callees.  */
void gx_place_storage (const struct gx_unit *unit, int64_t room);

/* The most workers that a gang with LAUNCH can have.  */
int gx_most_workers (const int *launch);

#endif
