/* The limits of each function's launch; see core/launch.h.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_LAUNCH_H
#define GX_GIMPLE_DEVICE_LAUNCH_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/launch.h"
}

/* How FUN is run.  GCC must have lowered its OpenACC loops.  */
gx_launch gx_launch_of (function *fun);

/* Note that a change has given COUNT more registers to FUN.  */
void gx_note_held_registers (function *fun, int64_t count);

/* Return, by id in the link's call graph, whether the function must not get
   more registers: a kernel that reaches it asks for a crowded block, and no
   directive can bound that kernel.  */
auto_vec<bool> gx_find_unbounded_blocks ();

/* The same for the function DECL, once GCC has inlined.  */
bool gx_in_unbounded_block_p (tree decl);

/* Note that FUN has got inline code, which ptxas may interleave and so give
   more registers than the calls took.  */
void gx_note_inline_code (function *fun);

#endif
