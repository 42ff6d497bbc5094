/* Whether a function may spin until another thread has written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_WAITS_H
#define GX_GIMPLE_HOST_WAITS_H

#include "gimple/common/compat.h"

/* Whether FUN, or a caller, may repeat READ until its result changes.  READ is
   an atomic operation or a volatile load.  */
bool gx_may_wait_p (function *fun, gimple *read);

#endif
