/* The call graph.

   Every analysis that follows calls uses this one type.  It says which kinds
   of edge it follows, and enum gx_site_kind defines them.  The edges come from
   the core IR of the functions that have been compiled or, before any has
   been, from GCC's own call graph: see gimple/device/call-graph.h.

   A call through a pointer may lead to any function whose address is taken and
   whose signature fits.  A node for each signature stands between the two, so
   that the graph stays linear in size:

       f --indirect--\               /--indirect--> h
                      (int -> int) --
       g --indirect--/               \--indirect--> k

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CALLS_H
#define GX_CORE_CALLS_H

#include "core/graph.h"
#include "core/ir.h"

/* One edge.  An indirect one names only one of its ends: the CALLER that calls
   through a pointer, or the CALLEE that a pointer may lead to.  The other is
   GX_NONE, and SIGNATURE matches the two.  */
struct gx_call
{
  gx_id caller, callee;
  enum gx_site_kind kind;
  gx_id site; /* Among the caller's in the core IR, or GX_NONE.  */
  uint32_t signature;
};

/* Sets of kinds.  */
enum
{
  GX_DIRECT_CALLS = 1 << GX_SITE_DIRECT,
  GX_ALL_CALLS = (2 << GX_SITE_ADDRESS) - 1
};

enum gx_way
{
  GX_TO_CALLEES,
  GX_TO_CALLERS
};

struct gx_call_graph
{
  /* The nodes are the functions, and then the signatures.  Edge E is CALLS[E],
     and is left out unless it is of a kind that was asked for.  */
  gx_id n_functions;
  struct gx_graph graph;
  const struct gx_call *calls;

  /* The nodes in reverse postorder, and each one's index in that.  So callers
     come first, except around recursion.  */
  const gx_id *order;
  gx_id *rank;

  /* The strongly connected components, callers first.  */
  gx_id n_components;
  gx_id *component; /* By node.  */
  struct gx_groups members;
  bool *cyclic; /* By component.  */
};

/* Return the graph of N_FUNCTIONS functions, with those of the N_CALLS CALLS
   that are in the set KINDS.  CALLS must last as long as the graph.  */
struct gx_call_graph gx_build_call_graph (struct gx_arena *arena,
                                          gx_id n_functions,
                                          const struct gx_call *calls,
                                          gx_id n_calls, unsigned kinds);

/* Return the graph of the functions of UNIT so far, with the calls that are in
   the set KINDS.  External functions are not nodes of it.  */
struct gx_call_graph gx_unit_call_graph (struct gx_arena *arena,
                                         const struct gx_unit *unit,
                                         unsigned kinds);

/* Whether NODE is on a cycle.  */
static inline bool
gx_recursive_p (const struct gx_call_graph *calls, gx_id node)
{
  return calls->cyclic[calls->component[node]];
}

/* Return FUNCTION and all the functions that WAY leads to from it, each once,
   and the nearest first.  */
gx_id_vec gx_follow_calls (struct gx_arena *arena,
                           const struct gx_call_graph *calls, gx_id function,
                           enum gx_way way);

/* Solve a data-flow problem over CALLS, in which facts flow in the direction
   WAY.  Call VISIT with DATA on each node, before those that WAY leads to if
   recursion allows.  If it returns true, those are visited again.  */
void gx_propagate_over_calls (const struct gx_call_graph *calls,
                              enum gx_way way,
                              bool (*visit) (void *data, gx_id node),
                              void *data);

/* The weight of a chain of calls that can recurse.  Sums stop here.  */
enum
{
  GX_ENDLESS = INT32_MAX
};

/* Return, by node, the greatest sum of WEIGHTS on a chain that WAY leads along
   from it, without the node's own.  WEIGHTS is by function.  */
int64_t *gx_heaviest_chains (struct gx_arena *arena,
                             const struct gx_call_graph *calls,
                             const int64_t *weights, enum gx_way way);

#endif
