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

#endif
