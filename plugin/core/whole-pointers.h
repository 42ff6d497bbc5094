/* Which values are pointers that have never been taken apart.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_WHOLE_POINTERS_H
#define GX_CORE_WHOLE_POINTERS_H

#include "core/ir.h"

/* Return, by instruction of FN, whether it is an address, a wide parameter or
   a wide load, or one of those plus an offset.  */
const bool *gx_find_whole_pointers (struct gx_arena *arena,
                                    const struct gx_function *fn);

#endif
