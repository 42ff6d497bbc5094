/* Races and redundant execution, on the host's model of a function.

   A directive gives its iterations to the units of some level: teams, threads
   and simd lanes, or gangs, workers and vector lanes.  Two accesses race if
   different units make them to one object, one is a write, and nothing orders
   them.  Four ways to get there are found:

       loop gang                          iterations of one loop
         a[i] = a[i - 1];

       loop gang  a[i] = ...              two loops, with no barrier between
       loop gang  ... = a[n - 1 - i];

       teams                              code that no directive shares out
         a[0] += 1;

       parallel async(1)  a[i] = ...      a queue that nobody waits for
       update self(a)

   Each race has a witness.  For the first three that is two iterations from
   core/carried.h, in which both accesses are sure to be made.  A loop whose
   count is not known is taken to have a few iterations, and no more.  So an
   access under a condition, through a subscript that is loaded, or in a callee
   is not found.  Nor is a race in which all units store the same value.

   races/finder.h lists the parts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_RACES_H
#define GX_CORE_RACES_H

#include "core/carried.h"
#include "core/region/unit.h"

enum gx_race_level
{
  GX_RACE_GANGS,   /* Or teams.  */
  GX_RACE_WORKERS, /* Or threads.  */
  GX_RACE_LANES,
  GX_N_RACE_LEVELS
};

enum gx_race_kind
{
  GX_RACE_ITERATIONS, /* Of LOOP.  */
  GX_RACE_LOOPS,      /* WRITE is in LOOP, and OTHER is not.  */

  /* Each unit runs WRITE, which changes what OTHER has read.  LOOP is the loop
     that each runs whole, or GX_NONE.  */
  GX_RACE_REDUNDANT,

  /* Likewise, but they all store the same values, so only time is lost.  */
  GX_RACE_WASTED,

  /* WRITE is the directive CREATOR, which is asynchronous, or an access in it.
     OTHER is a later directive, an access in one, or an access of the host's.
     It may also be a data construct around CREATOR, whose end is meant.  */
  GX_RACE_QUEUE
};

/* What would end a race between iterations.  */
enum gx_race_cure
{
  GX_CURE_ORDER, /* Only running them in order.  */
  GX_CURE_REDUCTION,
  GX_CURE_SOME_REDUCTION, /* One may, but its operator is not plain.  */
  GX_CURE_COUNTER, /* Computing from the index what each iteration adds to.  */
  GX_CURE_PRIVATE,
  GX_CURE_ATOMIC,
  GX_CURE_COLLAPSE /* Leaving LOOP out of the collapse.  */
};

struct gx_race
{
  enum gx_race_kind kind;
  enum gx_race_level level;
  gx_id write, other, loop;
  gx_id creator; /* The construct that starts the units.  */
  const struct gx_symbol *variable;
  const struct gx_iteration_pair *witness; /* Null for a queue.  */
  enum gx_race_cure cure;
  bool cure_is_safe; /* It is known to keep the result of the serial loop.  */
  bool locked;       /* A lock orders the accesses, but only within a team.  */
  bool conditional;  /* It takes two iterations that meet a condition.  */
  bool maybe_serial; /* A clause may leave one unit at run time.  */
  int64_t queue;     /* Its number, which is negative for the default one.  */
};

typedef GX_VEC (struct gx_race) gx_race_vec;

/* Return the races within REGION, which is a compute construct of the function
   that USES indexes, or item 0 of an offloadable one.  There is at most one
   for each variable.  The work has a fixed limit, besides sorting accesses. */
gx_race_vec gx_find_races (struct gx_arena *arena, const struct gx_uses *uses,
                           gx_id region);

/* Return the races of the asynchronous directives of FUNCTION, which USES
   indexes.  There is at most one for each directive.  */
gx_race_vec gx_find_queue_races (struct gx_arena *arena,
                                 const struct gx_host_function *function,
                                 const struct gx_uses *uses);

#endif
