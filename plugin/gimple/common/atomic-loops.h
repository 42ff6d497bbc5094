/* Atomic additions that GCC has expanded into loops on compare-and-swap.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_ATOMIC_LOOPS_H
#define GX_GIMPLE_COMMON_ATOMIC_LOOPS_H

#include "gimple/common/compat.h"

/* A loop of one block that adds ADDEND at ADDRESS, or subtracts it.  Both are
   defined outside the loop, unless ADDRESS is set there to a variable's.  */
struct gx_addition_loop
{
  gphi *expected; /* The bits that the swap expects to find.  */
  edge exit;
  tree address, addend;
  bool subtracts_p;
  bool relaxed_p; /* It orders no other access.  */
};

/* If SWAP is the compare-and-swap of such a loop, on a number of 4 or 8 bytes,
   fill in *LOOP and return true.  */
bool gx_match_addition_loop (gcall *swap, gx_addition_loop *loop);

#endif
