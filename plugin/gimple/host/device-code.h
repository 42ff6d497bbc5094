/* Say so if the regions of this unit will not reach the device.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_DEVICE_CODE_H
#define GX_GIMPLE_HOST_DEVICE_CODE_H

#include "gimple/common/compat.h"

extern "C"
{
#include "results/commands.h"
}

/* Return the command that has started this compiler.  */
gx_command gx_current_command ();

/* Whether that builds code for the target whose name starts with NAME.  */
bool gx_offloads_to_p (const char *name);

#endif
