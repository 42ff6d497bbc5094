/* The state that the files of the dependence test share.

     loops.c      induction variables, partitioning, reductions, value numbers
     addresses.c  addresses as polynomials, and the test on two of them
     verdict.c    the scalars, accesses and calls of one loop

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DEPENDENCE_TESTER_H
#define GX_CORE_DEPENDENCE_TESTER_H

#include "core/dependence.h"

struct gx_nest_value
{
  /* The value number.  Loads from one address get the same, whatever is stored
     in between.  */
  uint64_t number;

  gx_id object; /* That it points into, or GX_NONE.  */
  gx_id root;   /* The pointer that it is an offset from, or GX_NONE.  */

  /* The axes on which it depends on the thread's position, other than through
     the counter of a partitioned loop.  */
  gx_axes own;

  bool moves;     /* It depends on a PHI in some loop.  */
  bool index;     /* It is a PHI for one of the indices of collapsed loops.  */
  bool simd_lane; /* It points into one of GCC's arrays for a simd loop.  */

  /* For a header PHI, its value on entry if it has just one, and what each
     trip adds or subtracts if that is all it does.  Else GX_NONE.  */
  gx_id start, step;
  bool descends;

  gx_id counter; /* That it is a load of, or GX_NONE.  */
};

/* Whether anything reads or writes OBJECT of NEST's function outside CYCLE. */
bool gx_used_outside_p (const struct gx_nest *nest, gx_id object, gx_id cycle);

/* One loop under test.  */
struct gx_tester
{
  const struct gx_nest *nest;
  gx_id cycle;
  bool *varies; /* By instruction: from one iteration to the next.  If null,
                   all that MOVES does.  */
};

/* How an iteration's access relates to those of the others.  */
enum gx_overlap
{
  GX_DISJOINT,
  GX_FIXED,     /* All use the one address.  */
  GX_SCATTERED, /* They use one expression, whose values are not known.  */
  GX_UNDECIDED,
  GX_OVERLAPPING
};

/* For the addresses A and B, which have one root.  */
enum gx_overlap gx_test_addresses (const struct gx_tester *t, gx_id a,
                                   gx_id b);

#endif
