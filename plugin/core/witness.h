/* Witnesses: two concrete threads that confirm a warning.

   That a condition is computed from the thread's index does not show that
   threads differ on it:

       if (omp_get_thread_num () < omp_get_num_threads ())
       for (i = omp_get_thread_num (); i < 64; i += omp_get_num_threads ())

   So before a check warns, the function is interpreted for each thread of a
   team, on the values that are constant in the program.  witness/walk.c says
   how unknown values are treated.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_WITNESS_H
#define GX_CORE_WITNESS_H

#include "core/uniformity.h"

/* A search for witnesses in one function.  It makes only so many steps, and
   from then on finds none.  */
struct gx_walker;

/* FUNCTION is a number in UNIT.  A team has DEFAULT_WORKERS unless the program
   says otherwise.  */
struct gx_walker *gx_make_walker (struct gx_arena *arena,
                                  const struct gx_unit *unit,
                                  const struct gx_uniformity *uniformity,
                                  gx_id function, int default_workers);

/* Whether two threads of AXIS run the instruction ID without having taken a
   lock.  If SAME_PLACE, it is a store, and they must not be known to store one
   value.  Bounds that are known only at run time are taken to leave work for
   both.  */
bool gx_race_witness_p (struct gx_walker *walker, gx_id id, enum gx_axis axis,
                        bool same_place);

enum gx_agreement
{
  GX_THREADS_AGREE,
  GX_THREADS_MAY_DIFFER, /* It depends on values that are not known.  */
  GX_THREADS_DIFFER
};

/* If threads differ: in a team of TEAM, thread AHEAD waits for thread BEHIND.
 */
struct gx_barrier_witness
{
  enum gx_agreement agreement;
  int team, ahead, behind;
};

/* Whether some worker passes the instruction BARRIER, which the branch at
   the end of BLOCK leads to, more often than another, and passes more barriers
   in all.  */
struct gx_barrier_witness gx_find_barrier_witness (struct gx_walker *walker,
                                                   gx_id block, gx_id barrier);

#endif
