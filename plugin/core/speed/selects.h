/* Branches that the back end has turned into selects.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_SELECTS_H
#define GX_CORE_SPEED_SELECTS_H

#include "core/ir.h"

/* Keep out of the reports each branch of FN that only chooses between values,
   and whose location is not among the COUNT in JUMPS.  Those are the locations
   of the conditional jumps in FN's final code, and are sorted by this.  */
void gx_unlist_selects (struct gx_function *fn, uint64_t *jumps, size_t count);

#endif
