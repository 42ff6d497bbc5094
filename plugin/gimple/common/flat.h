/* What the two compilers agree on for flat kernels.

   The host compiler outlines a region twice.  GCC's version stays as it is,
   and is the kernel that the offload table names.  The flat version is an
   ordinary function with the same parameter and the same DECL_NAME, to which
   the kernel holds a reference.  The link keeps one of the two.

   The flat version asks for what only the device can give through markers,

     .UNIQUE (UNSPEC, MARKER, ...)

   which every target can expand, so that a link without the plugin's module
   merely compiles a function that nothing calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_FLAT_H
#define GX_GIMPLE_COMMON_FLAT_H

#include "gimple/common/stored.h"

/* A kernel has no word if it has a flat version, and otherwise one: why not.
   The version also covers the markers.  */
constexpr gx_stored_format gx_flat_offer_format = { "gpuxform flatten", "1" };

/* The attribute of a flat version, and at the link of the copies of its
   callees.  */
constexpr char gx_flat_attribute[] = "gpuxform flat";

enum gx_flat_marker
{
  GX_FLAT_LANE,  /* Returns the lane's index in the grid.  */
  GX_FLAT_LANES, /* Returns their number, which is less than 2^31.  */

  /* Takes a gx_flat_operator, its identity, and a number of 32 or 64 bits. All
     lanes of the grid reach it.  It returns a complex number, whose imaginary
     part is nonzero in one lane, after all have reached it.  The real part
     there combines the numbers of all lanes.  */
  GX_FLAT_REDUCE
};

/* The asm that makes a lane's index in the grid of its warp's, and of its own
   in the warp.  Unlike a sum, it tells the analyses that no warp's indices
   wrap.  */
constexpr char gx_flat_lane_template[] = "mad.lo.u32 %0, %1, 32, %2;";

/* Whether DECL is a flat version, or a copy of a function for one to call.  */
inline bool
gx_flat_p (const_tree decl)
{
  return lookup_attribute (gx_flat_attribute, DECL_ATTRIBUTES (decl));
}

#endif
