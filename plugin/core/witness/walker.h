/* The state that the files of the search for witnesses share.

     sizes.c   the team sizes to try
     values.c  symbolic evaluation of one instruction
     walk.c    symbolic execution of a function, and the searches

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_WITNESS_WALKER_H
#define GX_CORE_WITNESS_WALKER_H

#include "core/witness.h"

/* No more threads of an axis are tried.  */
#define GX_MOST_WITNESSES 32

struct gx_size_range
{
  int least, most;
  bool lanes; /* They are those of block kernels, whose threads are lanes.  */
};

/* The sizes of the teams that run FUNCTION of UNIT.  A size that is chosen at
   run time counts as any from 2 to DEFAULT_WORKERS.  */
struct gx_size_range
gx_find_team_sizes (const struct gx_unit *unit,
                    const struct gx_uniformity *uniformity, gx_id function,
                    int default_workers);

/* NUMBER, plus the unknown value that has the serial number SYMBOL unless that
   is 0.  */
struct gx_known
{
  int64_t symbol, number;
};

struct gx_thread
{
  int position[GX_N_AXES], size[GX_N_AXES];
  int number; /* In its team, in a block kernel; else on the axis in hand.  */
  int64_t symbols; /* The last serial number given out.  */
};

static inline struct gx_known
gx_new_symbol (struct gx_thread *thread)
{
  return (struct gx_known){ ++thread->symbols, 0 };
}

/* What THREAD gets from instruction ID of FN, which is no PHI or parameter,
   given the VALUES of the other instructions.  */
struct gx_known gx_evaluate_insn (struct gx_thread *thread,
                                  const struct gx_function *fn, gx_id id,
                                  const struct gx_known *values);

#endif
