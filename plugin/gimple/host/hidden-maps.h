/* Map clauses that pass through the gimplifier as they are.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_HIDDEN_MAPS_H
#define GX_GIMPLE_HOST_HIDDEN_MAPS_H

#include "gimple/common/compat.h"

/* Return REF in a form that the gimplifier takes for no member.  */
tree gx_opaque_operand (tree ref);

/* Make CLAUSE look like a copy to the host until the pass member_maps.  The
   gimplifier drops that of an unused variable, unless it says "always", and
   moves one that may be present in part.  */
void gx_hide_map_kind (tree clause);

#endif
