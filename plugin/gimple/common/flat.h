/* What the two compilers agree on for flat kernels and block kernels.

   The host compiler outlines a region twice.  GCC's version stays as it is,
   and is the kernel that the offload table names.  The flat version is an
   ordinary function with the same parameter and the same DECL_NAME, to which
   the kernel holds a reference.  The link keeps one of the two.

   A block version is a flat version in all of that.  A region that calls a
   function can have one of each, as only the link sees whether that function
   has a parallel construct.

   The flat version asks for what only the device can give through markers,

     .UNIQUE (UNSPEC, MARKER, ...)

   which every target can expand, so that a link without the plugin's module
   merely compiles a function that nothing calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_FLAT_H
#define GX_GIMPLE_COMMON_FLAT_H

#include "gimple/common/stored.h"

extern "C"
{
#include "core/blocks.h"
}

/* A kernel has no word if it has a flat version, and otherwise one: why not.
   The version also covers the markers.  */
constexpr gx_stored_format gx_flat_offer_format = { "gpuxform flatten", "1" };

/* The attribute of a flat version, and at the link of the copies of its
   callees.  */
constexpr char gx_flat_attribute[] = "gpuxform flat";

/* A block version has the three numbers of its gx_team_request, and then the
   threads that it asks for if a callee has a parallel construct.  */
constexpr gx_stored_format gx_block_format = { "gpuxform block", "1" };

/* The attribute of the body of a parallel construct in a block version.  */
constexpr char gx_body_attribute[] = "gpuxform parallel";

enum gx_flat_marker
{
  GX_FLAT_LANE,  /* Returns the lane's index in the grid.  */
  GX_FLAT_LANES, /* Returns their number, which is less than 2^31.  */

  /* Takes a gx_flat_operator, its identity, and a number of 32 or 64 bits. All
     lanes of the grid reach it.  It returns a complex number, whose imaginary
     part is nonzero in one lane, after all have reached it.  The real part
     there combines the numbers of all lanes.  */
  GX_FLAT_REDUCE,

  /* The same for the threads of a block kernel's parallel region.  */
  GX_BLOCK_REDUCE,

  /* These enclose such a region.  The first takes the value of num_threads, or
     0, and returns whether the thread is to run the region.  */
  GX_BLOCK_FORK,
  GX_BLOCK_JOIN
};

gcall *gx_build_marker (gx_flat_marker kind, const vec<tree> &arguments);

/* Whether STMT, which may be null, is a marker of KIND.  */
inline bool
gx_marker_p (const gimple *stmt, gx_flat_marker kind)
{
  return stmt && gimple_call_internal_p (stmt, IFN_UNIQUE)
         && gimple_call_num_args (stmt) >= 2
         && wi::to_widest (gimple_call_arg (stmt, 1)) == int (kind);
}

/* Replace SPAWN, a call of GOMP_parallel in the current function, by a call of
   BODY with ARGUMENTS between those markers.  */
void gx_open_parallel (gcall *spawn, tree body, const vec<tree> &arguments);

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

inline bool
gx_block_version_p (tree decl)
{
  auto_vec<const char *> words;
  return gx_load (decl, gx_block_format, &words);
}

inline bool
gx_parallel_body_p (const_tree decl)
{
  return lookup_attribute (gx_body_attribute, DECL_ATTRIBUTES (decl));
}

/* At the link, the attribute of a function that can reach a parallel construct
   from its serial code.  All threads of a team call it.  That of a block
   kernel has the most threads of its teams.  */
constexpr char gx_team_attribute[] = "gpuxform team";

inline bool
gx_team_function_p (const_tree decl)
{
  return lookup_attribute (gx_team_attribute, DECL_ATTRIBUTES (decl));
}

/* Return the most threads in a team of DECL, or 0 if it is no block kernel. */
inline int
gx_block_threads (const_tree decl)
{
  tree found = lookup_attribute (gx_team_attribute, DECL_ATTRIBUTES (decl));
  return found && TREE_VALUE (found)
             ? tree_to_shwi (TREE_VALUE (TREE_VALUE (found)))
             : 0;
}

inline void
gx_add_attribute (tree decl, const char *name, tree arguments = NULL_TREE)
{
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (name), arguments, DECL_ATTRIBUTES (decl));
}

#endif
