/* The verifier of the core IR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_VERIFY_H
#define GX_CORE_VERIFY_H

#include "core/ir.h"

/* Return null if FN, whose callees are functions of UNIT, is well formed.
   Otherwise return the first fault, as a string in ARENA.  */
const char *gx_verify_function (struct gx_arena *arena,
                                const struct gx_function *fn,
                                const struct gx_unit *unit);

#endif
