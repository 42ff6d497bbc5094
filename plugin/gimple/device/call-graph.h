/* The call graph of the whole link, and the summaries of its functions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_CALL_GRAPH_H
#define GX_GIMPLE_DEVICE_CALL_GRAPH_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/traits.h"
}

/* GCC's call graph at one moment.  An alias counts as its target.  An inlined
   copy is a node, as it is for GCC, but its summary is also merged into that
   of the function that it is in.  External functions are nodes too, with no
   calls and no traits.

   GCC removes nodes in its IPA passes, and as it compiles each function.  They
   stay in this graph, and only their cgraph_node becomes null.  */
class gx_link_graph
{
public:
  gx_link_graph ();
  ~gx_link_graph ();

  /* Return the id of the function DECL or NODE, or GX_NONE if it is newer.  */
  gx_id id_of (tree decl);
  gx_id id_of (cgraph_node *node);

  /* Return the summary of NODE, which must not be newer: OWN for itself, and
     ALL for it and everything that it can reach.  */
  const gx_reached_traits &summary (cgraph_node *node);

  /* Return the nearest function from NODE that has TRAIT, or null.  */
  cgraph_node *culprit (cgraph_node *node, gx_trait trait);

  /* Return NODE and all the functions that it can reach, the nearest first.
     Those without "definition" are external.  */
  auto_vec<cgraph_node *> reached (cgraph_node *node);

  /* Return the ids that direct calls lead to from ID in the direction WAY.  ID
     is the first.  */
  auto_vec<gx_id> follow_direct_calls (gx_id id, gx_way way);

  auto_vec<cgraph_node *> nodes; /* By id.  */
  auto_vec<gx_call> edges;
  gx_call_graph calls;        /* With edges of all kinds...  */
  gx_call_graph direct_calls; /* ...and with the direct ones only.  */

private:
  gx_id add_node (cgraph_node *node);
  void add_calls (cgraph_node *node);
  static void forget (cgraph_node *node, void *self);
  void dump (FILE *out) const;

  gx_arena m_arena = {};
  hash_map<int_hash<unsigned, -1U, -2U>, gx_id> m_ids; /* By cgraph uid.  */
  cgraph_node_hook_list *m_removal_hook;
  const gx_reached_traits *m_summaries;
};

/* Return the graph as it was before GCC's IPA passes or, once they have run,
   after them.  */
gx_link_graph &gx_link_calls ();

#endif
