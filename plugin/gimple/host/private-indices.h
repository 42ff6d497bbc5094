/* Keep "private" from hiding the index of an outer loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_PRIVATE_INDICES_H
#define GX_GIMPLE_HOST_PRIVATE_INDICES_H

#include "gimple/common/compat.h"

/* Make that repair in FUNCTION, which is still GENERIC, if the options ask for
   it.  A second call changes nothing.  */
void gx_repair_private_indices (tree function);

#endif
