/* The PTX by which the threads of a block kernel's team work together.  All
   are templates of asm statements.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_NVPTX_TEAM_H
#define GX_TARGET_NVPTX_TEAM_H

#include "core/flatten.h"

/* End the threads from number %1 on, and set %0 to that.  */
extern const char gx_narrow_template[];

/* Set %0 to whether the thread number %1 is below %2.  Unlike a comparison, it
   tells the analyses that a branch is not the user's.  */
extern const char gx_among_template[];

/* No instruction.  */
extern const char gx_filler_template[];

/* A barrier for all threads of the block that have not ended.  */
extern const char gx_block_barrier_template[];

/* A barrier for the first %0 of the %1 threads, of which the others are
   waiting for the end of the parallel region.  %2 is the address of a 32-bit
   counter in shared memory, which starts as 0.  */
extern const char gx_team_barrier_template[];

/* Take and release the lock at the address %0, in global memory.  Only one
   lane of a warp may try.  */
extern const char gx_lock_template[], gx_unlock_template[];

/* Return the two steps that combine with OP the numbers of KIND, which is 's',
   'u' or 'f', and of BITS.  A barrier must stand between them.

     %0  out: after the SECOND, the total, in thread 0
     %1  the thread's number
     %2  how many threads take part
     %3  the address of a partial result for each warp, in shared memory  */
const char *gx_team_reduction_template (struct gx_arena *arena, bool second,
                                        enum gx_flat_operator op, char kind,
                                        int bits);

#endif
