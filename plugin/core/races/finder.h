/* The parts of the search for races.

   1. units.c finds the levels among which each directive shares its loop, and
      the constructs that start more than one unit.
   2. accesses.c says which units share the object of an access, and what
      orders it; and origins.c, whether it depends on the iteration.
   3. iterations.c compares the accesses in each shared loop.
   4. redundant.c compares those of different loops, and those in none.
   5. queues.c follows the host's code from each asynchronous directive.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_RACES_FINDER_H
#define GX_CORE_RACES_FINDER_H

#include "core/carried/tester.h"
#include "core/races.h"

struct gx_race_finder
{
  struct gx_arena *arena;  /* Of the races.  */
  struct gx_arena scratch; /* For the length of the search.  */
  const struct gx_uses *uses;
  const struct gx_item *items;
  gx_id region;

  /* By item, from REGION on: a bit for each level among which the directive
     shares its iterations.  */
  unsigned char *levels;

  struct gx_origins *
      *origins; /* Likewise, for each loop that has needed it. */

  long budget; /* The work that may still be done, in pairs of accesses.  */
  gx_race_vec races;
};

/* What a search for a witness takes of the budget.  */
#define GX_WITNESS_COST 50

/* units.c.  */

/* Fill in the LEVELS of F.  */
void gx_assign_levels (struct gx_race_finder *f);

/* Return the levels among which the iterations of LOOP are shared.  */
unsigned gx_loop_levels (const struct gx_race_finder *f, gx_id loop);

/* Return the construct that starts the units of LEVEL among which LOOP is
   shared.  */
gx_id gx_creator_of (const struct gx_race_finder *f, gx_id loop,
                     enum gx_race_level level);

enum gx_unit_count
{
  GX_ONE_UNIT,
  GX_SOME_UNITS, /* A clause gives their number at run time.  */
  GX_SEVERAL_UNITS
};

/* Return how many units of LEVEL the clauses let CREATOR start.  */
enum gx_unit_count gx_count_units (const struct gx_race_finder *f,
                                   gx_id creator, enum gx_race_level level);

/* Whether EXPR is known to be a constant at the item AT of the function that
   USES indexes.  If so, set *VALUE.  */
bool gx_known_constant_p (const struct gx_uses *uses,
                          const struct gx_expr *expr, gx_id at,
                          int64_t *value);

/* accesses.c.  */

/* Start a tester on the items that ITEM holds.  */
void gx_start_race_tester (const struct gx_race_finder *f, struct gx_tester *t,
                           gx_id item);

/* The accesses that start from one of the user's variables, in order.  */
struct gx_access_group
{
  const struct gx_symbol *variable;
  const gx_id *at;
  gx_id count;
};

typedef GX_VEC (struct gx_access_group) gx_access_groups;

/* Return the groups of the accesses that ITEM holds, but for those that have
   no write, or whose variable has a race already.  */
gx_access_groups gx_group_accesses (struct gx_race_finder *f, gx_id item);

/* Return the innermost item that has its own copy of the object of ACCESS, or
   GX_NONE.  The units that start within that item share the object.  */
gx_id gx_copy_owner (const struct gx_race_finder *f, gx_id access);

/* What orders an access with those of other units.  */
enum gx_ordering
{
  GX_UNORDERED,
  GX_ORDERED_IN_TEAM, /* A critical section or a lock.  */
  GX_ORDERED_ATOMIC,
  GX_ORDERED_UNKNOWN /* Anything may.  */
};

/* Return that for ACCESS, among the items that AROUND holds.  */
enum gx_ordering gx_ordering_of (struct gx_race_finder *f, gx_id access,
                                 gx_id around);

/* Whether accesses with the orderings A and B may race at LEVEL.  */
bool gx_unordered_p (enum gx_ordering a, enum gx_ordering b,
                     enum gx_race_level level);

/* Whether ITEM may wait for another unit, or let one go on.  */
bool gx_may_synchronize_p (const struct gx_item *item);

/* Whether the update ITEM changes its object each time that it is run.  */
bool gx_accumulates_p (const struct gx_item *item);

/* Return a witness that WRITE and OTHER, which the item of T holds, access one
   object; or null.  MEETING is as for gx_find_meeting.  */
const struct gx_iteration_pair *gx_race_witness (struct gx_race_finder *f,
                                                 struct gx_tester *t,
                                                 gx_id write, gx_id other,
                                                 struct gx_meeting meeting);

/* origins.c.  */

/* Whether the address of ACCESS, or the value that WRITE stores, is computed
   from the index of LOOP, which holds it.  */
bool gx_address_varies_p (struct gx_race_finder *f, gx_id access, gx_id loop);
bool gx_value_varies_p (struct gx_race_finder *f, gx_id write, gx_id loop);

/* iterations.c.  */

/* Add the races between the iterations of LOOP.  */
void gx_race_iterations (struct gx_race_finder *f, gx_id loop);

/* redundant.c.  */

/* Add the other races among the units of LEVEL that CREATOR starts.  */
void gx_race_units (struct gx_race_finder *f, gx_id creator,
                    enum gx_race_level level);

#endif
