/* Whether an OpenMP region can become a flat kernel on nvptx.

   GCC makes a whole warp of each OpenMP thread.  A flat kernel makes a thread
   of each lane, enters no run-time library, and shares out the iterations of
   one loop nest over the whole grid.  That is a valid way to run the region as
   long as the program cannot tell how its iterations are mapped to threads.

   The host compiler judges the directives, and the link judges all that the
   region calls.  doc/flat-kernels.md has the rules for users.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_FLATTEN_H
#define GX_CORE_FLATTEN_H

#include "core/lane-storage.h"
#include "core/traits.h"

/* The lanes of a warp.  */
#define GX_FLAT_WARP 32

/* A simd loop of fewer iterations leaves most of them idle.  */
#define GX_USEFUL_SIMD_TRIPS (GX_FLAT_WARP / 2)

/* The constructs of a nest, from the outside in.  */
enum gx_flat_level
{
  GX_FLAT_TEAMS,
  GX_FLAT_DISTRIBUTE,
  GX_FLAT_PARALLEL,
  GX_FLAT_FOR,
  GX_FLAT_SIMD,
  GX_N_FLAT_LEVELS
};

/* What is known at compile time of whether a number is 1.  The order makes the
   maximum an "or", and the minimum an "and".  */
enum gx_unity
{
  GX_NOT_ONE,
  GX_MAYBE_ONE,
  GX_IS_ONE
};

/* What the directives of a region say, but for the sharing of data.  */
struct gx_flat_nest
{
  unsigned levels;            /* A bit for each gx_flat_level that it has.  */
  enum gx_unity teams;        /* The number of teams.  */
  enum gx_unity threads;      /* That of the threads in a team.  */
  enum gx_unity team_chunk;   /* The chunk of dist_schedule; one if none.  */
  enum gx_unity thread_chunk; /* Likewise of schedule.  */

  /* The levels whose loops have an explicit static schedule, and those that a
     clause gives a number of teams or threads.  */
  unsigned static_levels, counted_levels;

  /* The levels among STATIC_LEVELS whose schedule has no chunk.  */
  unsigned block_levels;

  /* A variable that has a value before a thread's first iteration, and that
     the loop may change; or null.  */
  const char *carried;

  int reductions; /* How many variables it reduces.  */

  /* The most iterations of a simd loop in the body; INT64_MAX if unknown.  */
  int64_t inner_simd_trips;

  /* A variable that code before the parallel construct sets from memory, or
     null.  */
  const char *loaded_early;
};

/* Return why NEST keeps GCC's version, or null if nothing in it is against a
   flat kernel.  This and the other reasons are clauses in ARENA.  */
const char *gx_judge_flat_nest (struct gx_arena *arena,
                                const struct gx_flat_nest *nest);

/* The data-sharing clauses that make a copy of a variable.  */
enum gx_flat_clause
{
  GX_FLAT_PRIVATE = 1 << 0,
  GX_FLAT_FIRSTPRIVATE = 1 << 1,
  GX_FLAT_LASTPRIVATE = 1 << 2,
  GX_FLAT_REDUCTION = 1 << 3
};

/* A lane has one copy of a variable where the nest has one at each level.
   INNER are the clauses of the innermost level that copies it, and OUTER those
   of the others.  Return the one clause that has their effect, or 0 if there
   is none.  */
unsigned gx_flat_sharing (unsigned inner, unsigned outer);

/* The operators that the lanes combine a reduction with.  Objects store these
   numbers.  */
enum gx_flat_operator
{
  GX_FLAT_PLUS,
  GX_FLAT_MULT,
  GX_FLAT_MIN,
  GX_FLAT_MAX,
  GX_FLAT_AND,
  GX_FLAT_IOR,
  GX_FLAT_XOR
};

/* Return why a flat kernel cannot have the summary TRAITS, or null if it can.
   NAMES gives, for each trait that it has, the function at fault; null stands
   for the region itself.  */
const char *gx_judge_flat_traits (struct gx_arena *arena,
                                  struct gx_traits traits,
                                  const char *const names[GX_N_TRAITS]);

/* Return why a flat kernel cannot call the function SYMBOL, which the program
   does not define, or null if it can.  The user calls it NAME.  BUILT_IN says
   that GCC knows it, and LIBRARY is the device's.  */
const char *gx_judge_flat_call (struct gx_arena *arena,
                                const struct gx_library *library,
                                const char *symbol, const char *name,
                                bool built_in);

#endif
