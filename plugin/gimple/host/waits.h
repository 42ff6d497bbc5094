/* Whether a function may spin until another thread has written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_WAITS_H
#define GX_GIMPLE_HOST_WAITS_H

#include "gimple/common/compat.h"

/* Whether FUN, or a caller, may repeat READ until its result changes.  READ is
   an atomic operation or a volatile load.  */
bool gx_may_wait_p (function *fun, gimple *read);

/* Whether ADDRESS, in FUN, is most likely the same for all threads: a
   constant, or computed only from a flat version's data.  */
bool gx_fixed_address_p (function *fun, tree address);

#endif
