/* Whether an OpenMP region can become a block kernel on nvptx, and which of
   its threads run the code outside its parallel constructs.

   GCC makes a whole warp of each OpenMP thread, so a team has at most 32.  A
   block kernel makes a block of each team, and a thread of each lane, as CUDA
   does.  It enters no run-time library: all threads start together, and the
   first one, the leader, stands for the team in its serial code.

   The host compiler judges the directives, and the link judges all that the
   region calls.  doc/block-kernels.md has the rules for users.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_BLOCKS_H
#define GX_CORE_BLOCKS_H

#include "core/flatten.h"
#include "core/graph.h"

enum
{
  /* What stands for the value of a clause, where that is no constant.  */
  GX_NO_CLAUSE = 0,
  GX_AT_RUN_TIME = -1,

  /* The lanes that libgomp launches where no thread_limit asks for more.  A
     block of this size leaves each thread all the registers that it can use.
   */
  GX_USUAL_BLOCK = 256,

  /* What libgomp allocates for each warp.  Team variables go there if they do
     not fit shared memory.  */
  GX_TEAM_STACK_BYTES = 128 * 1024
};

/* What the directives of a region say.  */
struct gx_block_region
{
  const char *construct; /* One that needs libgomp, or null.  */
  const char *clause;    /* Likewise.  */
  bool nested;           /* A parallel construct is inside another.  */
  bool wide_reduction;   /* Threads cannot combine one in registers.  */
  bool counts;           /* It asks for a thread's number, or theirs.  */
  bool narrow_loop;      /* gx_counter_fits_p fails for one.  */
  bool contends;         /* A loop updates a real that all teams share.  */

  int64_t teams_limit, target_limit; /* The thread_limit of each.  */
  int64_t most_threads;              /* The greatest num_threads.  */
  int parallels, sized_parallels;    /* All, and those with that clause.  */

  /* The most iterations of a simd loop that is not combined with a worksharing
     loop; INT64_MAX if unknown.  */
  int64_t inner_simd_trips;
};

/* What the link needs to know of that.  */
struct gx_team_request
{
  int64_t threads; /* The most that the clauses ask for.  */
  bool counts;     /* The program may count on getting them.  */
  bool contends;   /* As in its gx_block_region.  */
};

/* Return the request of REGION.  IN_CALLEE says that a function which it calls
   has a parallel construct too.  */
struct gx_team_request gx_request_team (const struct gx_block_region *region,
                                        bool in_callee);

/* Whether a large team can share a loop of TRIPS iterations, which is
   INT64_MAX if unknown, by a static schedule with CHUNK, which is a clause's
   value.  GCC computes each thread's bounds in the type of the counter, which
   has BITS.  */
bool gx_counter_fits_p (int bits, int64_t trips, int64_t chunk);

/* Return the most threads that a team gets for REQUEST.  */
int gx_team_threads (struct gx_team_request request);

/* Return why REGION keeps GCC's version, or null if nothing in it is against a
   block kernel.  This and the other reasons are clauses in ARENA.  */
const char *gx_judge_block_region (struct gx_arena *arena,
                                   const struct gx_block_region *region);

/* Likewise for its REQUEST, and for the BYTES of its team's variables.  */
const char *gx_judge_team (struct gx_arena *arena,
                           struct gx_team_request request, int64_t bytes);

/* Return which of a function's own TRAITS matter to a block kernel that calls
   it, and has REQUEST.  TEAM says that all threads call it from the serial
   code, so that its variables are the team's, and KERNEL that it is the
   kernel.  */
unsigned gx_lane_traits (unsigned traits, struct gx_team_request request,
                         bool team, bool kernel);

/* The functions of libgomp that a block kernel does without.  */
enum gx_team_routine
{
  GX_NO_ROUTINE,

  /* These are for a parallel region to ask about its threads.  */
  GX_ROUTINE_THREAD_NUM,
  GX_ROUTINE_NUM_THREADS,
  GX_ROUTINE_THREAD_LIMIT,

  GX_ROUTINE_IN_PARALLEL,
  GX_ROUTINE_TEAM_NUM,
  GX_ROUTINE_NUM_TEAMS,
  GX_ROUTINE_TEAMS,
  GX_ROUTINE_PARALLEL,
  GX_ROUTINE_BARRIER,
  GX_ROUTINE_SINGLE,
  GX_ROUTINE_LOCK,
  GX_ROUTINE_UNLOCK
};

/* Return which of those SYMBOL is, in its C or its Fortran form.  */
enum gx_team_routine gx_team_routine_of (const char *symbol);

/* Return why a block kernel cannot call ROUTINE in a parallel region, or null
   if it can.  Its serial code can call any.  */
const char *gx_judge_parallel_call (enum gx_team_routine routine);

/* The serial code of a function is described by its dependence graph, whose
   nodes are basic blocks, statements and PHIs.  */
enum gx_serial_node
{
  GX_SERIAL_REPEATABLE, /* It gives all threads the same, if its inputs do.  */
  GX_SERIAL_EFFECT,     /* It must happen once, or reads what may change.  */
  GX_SERIAL_COLLECTIVE  /* All threads must reach it.  */
};

struct gx_serial_code
{
  const uint8_t *kinds; /* By node, a gx_serial_node.  */

  /* An edge leads to the node that depends on the other.  CONTROL has those
     from a block to its statements, and from a branch to the blocks that are
     control dependent on it.  ALL also has those from a definition to its
     uses, and from the predecessors of a block to its PHIs.  */
  struct gx_graph control, all;
};

/* Return, by node, whether all threads run it; otherwise the leader does.  An
   input that the leader computes for all must be broadcast.  */
bool *gx_plan_serial_code (struct gx_arena *arena,
                           const struct gx_serial_code *code);

/* FLOW is a flow graph, and TOUCHES says by block whether the leader accesses
   memory there.  Extend that to the blocks which such an access can reach
   without passing the end of a block that FORKS.  */
void gx_find_unordered (struct gx_arena *arena, const struct gx_graph *flow,
                        const bool *forks, bool *touches);

/* Return, by block of FLOW, whether paths from it lead to different ones of
   the blocks that end in BARRIERS.  */
bool *gx_find_undecided (struct gx_arena *arena, const struct gx_graph *flow,
                         const bool *barriers);

#endif
