/* The call graph of the whole link, and the summaries of its functions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_CALL_GRAPH_H
#define GX_GIMPLE_DEVICE_CALL_GRAPH_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/traits.h"
}

/* GCC's call graph at one moment.  An alias counts as its target, and an
   inlined copy as a part of the function that it is in.  External functions
   are there too, with no calls and no traits.

   The ids last for the whole link.  A cgraph_node lasts only until GCC removes
   it, which its IPA passes do, and so does the compilation of any function. */
class gx_link_graph
{
public:
  gx_link_graph ();
  ~gx_link_graph () { gx_arena_release (&m_arena); }

  /* Return the id of the function DECL, or GX_NONE if it is newer.  */
  gx_id id_of (tree decl);

  /* Return the summary of NODE, which must not be newer: OWN for itself, and
     ALL for it and everything that it can reach.  */
  const gx_reached_traits &summary (cgraph_node *node);

  /* Return the nearest function from NODE that has TRAIT, or null.  */
  cgraph_node *culprit (cgraph_node *node, gx_trait trait);

  /* Return NODE and all the functions that it can reach, the nearest first.
     Those without "definition" are external.  */
  auto_vec<cgraph_node *> reached (cgraph_node *node);

  auto_vec<cgraph_node *> nodes; /* By id.  */
  gx_call_graph calls;           /* With edges of all kinds...  */
  gx_call_graph direct_calls;    /* ...and with the direct ones only.  */

private:
  gx_id add_node (cgraph_node *node);
  void add_calls (cgraph_node *node, gx_id id);
  void dump (FILE *out) const;

  gx_arena m_arena = {};
  hash_map<int_hash<unsigned, -1U, -2U>, gx_id> m_ids; /* By DECL_UID.  */
  auto_vec<gx_call> m_edges;
  const gx_reached_traits *m_summaries;
};

/* Return the graph as it was before GCC's IPA passes or, once they have run,
   after them.  */
gx_link_graph &gx_link_calls ();

#endif
