/* The call graph: its nodes for signatures, its order, its strongly connected
   components, and the walks over it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/calls.h"

#include "core/assertions.h"
#include "core/cycles.h"

#include <stdlib.h>

typedef GX_VEC (uint32_t) signature_vec;

static int
compare_signatures (const void *left, const void *right)
{
  uint32_t a = *(const uint32_t *) left, b = *(const uint32_t *) right;
  return (a > b) - (a < b);
}

/* Return the signatures of the calls through pointers among the N_CALLS CALLS,
   sorted and each once.  */

static signature_vec
list_signatures (struct gx_arena *arena, const struct gx_call *calls,
                 gx_id n_calls)
{
  signature_vec all = { 0 }, distinct = { 0 };
  for (gx_id e = 0; e < n_calls; e++)
    if (calls[e].callee == GX_NONE)
      GX_PUSH (arena, all, calls[e].signature);
  if (all.count)
    qsort (all.at, (size_t) all.count, sizeof *all.at, compare_signatures);
  for (gx_id i = 0; i < all.count; i++)
    if (i == 0 || all.at[i] != all.at[i - 1])
      GX_PUSH (arena, distinct, all.at[i]);
  return distinct;
}

/* Return the node for the end END of CALL, or GX_NONE if that is a signature
   which is not among SIGNATURES.  Their nodes follow the N_FUNCTIONS.  */

static gx_id
node_of (const struct gx_call *call, gx_id end, gx_id n_functions,
         signature_vec signatures)
{
  GX_ASSERT (end == GX_NONE ? call->kind == GX_SITE_INDIRECT
                            : end >= 0 && end < n_functions);
  if (end != GX_NONE || !signatures.count)
    return end;
  const uint32_t *found
      = bsearch (&call->signature, signatures.at, (size_t) signatures.count,
                 sizeof *signatures.at, compare_signatures);
  return found ? n_functions + (gx_id) (found - signatures.at) : GX_NONE;
}

/* Find the order and the components of CALLS.  ROOTED is its graph with one
   more node, which has an edge to each of the others.  The components are the
   outermost cycles.  A cycle's header comes first of it in reverse postorder,
   and that is a topological order of them.  */

static void
find_components (struct gx_arena *arena, struct gx_call_graph *calls,
                 const struct gx_graph *rooted)
{
  gx_id n_nodes = calls->graph.n_nodes;
  struct gx_search search = gx_depth_first (arena, rooted, n_nodes);
  struct gx_cycles cycles = gx_find_cycles (arena, rooted, &search);
  calls->order = search.order + 1;
  calls->rank = gx_spare_ids (arena, n_nodes);
  calls->component = gx_new_ids (arena, n_nodes);
  calls->cyclic = GX_NEW (arena, bool, n_nodes);
  for (gx_id i = 0; i < n_nodes; i++)
    {
      gx_id node = calls->order[i], cycle = cycles.innermost[node];
      gx_id first
          = cycle ? cycles.header[gx_tree_toward (&cycles.nesting, 0, cycle)]
                  : node;
      calls->rank[node] = i;
      calls->component[node]
          = first == node ? calls->n_components++ : calls->component[first];
      GX_ASSERT (calls->component[node] != GX_NONE);
      calls->cyclic[calls->component[node]] = cycle != 0;
    }
  calls->members
      = gx_group_by (arena, calls->n_components, calls->component, n_nodes);
}

struct gx_call_graph
gx_build_call_graph (struct gx_arena *arena, gx_id n_functions,
                     const struct gx_call *calls, gx_id n_calls,
                     unsigned kinds)
{
  signature_vec signatures = list_signatures (
      arena, calls, kinds >> GX_SITE_INDIRECT & 1 ? n_calls : 0);
  gx_id n_nodes = n_functions + signatures.count;
  gx_id *from = gx_new_ids (arena, n_calls + n_nodes);
  gx_id *to = gx_new_ids (arena, n_calls + n_nodes);
  for (gx_id e = 0; e < n_calls; e++)
    {
      const struct gx_call *call = &calls[e];
      gx_id caller = node_of (call, call->caller, n_functions, signatures);
      if (kinds >> call->kind & 1 && caller != GX_NONE)
        {
          from[e] = caller;
          to[e] = node_of (call, call->callee, n_functions, signatures);
        }
    }
  for (gx_id node = 0; node < n_nodes; node++)
    {
      from[n_calls + node] = n_nodes;
      to[n_calls + node] = node;
    }

  struct gx_call_graph result = { .n_functions = n_functions, .calls = calls };
  result.graph = gx_make_graph (arena, n_nodes, n_calls, from, to);
  struct gx_graph rooted
      = gx_make_graph (arena, n_nodes + 1, n_calls + n_nodes, from, to);
  find_components (arena, &result, &rooted);
  return result;
}

/* Only libgomp is given the address of a region's body.  */

struct gx_call_graph
gx_unit_call_graph (struct gx_arena *arena, const struct gx_unit *unit,
                    unsigned kinds)
{
  GX_VEC (struct gx_call) calls = { 0 };
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      const struct gx_function *fn = unit->functions.at[f];
      if (fn->unknown_callers && fn->blocks.count && !fn->outlined)
        GX_PUSH (arena, calls,
                 ((struct gx_call){ GX_NONE, f, GX_SITE_INDIRECT, GX_NONE,
                                    fn->signature }));
      for (gx_id i = 0; i < fn->sites.count; i++)
        {
          const struct gx_call_site *site = &fn->sites.at[i];
          if (site->kind != GX_SITE_EXTERNAL)
            GX_PUSH (arena, calls,
                     ((struct gx_call){ f, site->callee, site->kind, i,
                                        site->signature }));
        }
    }
  return gx_build_call_graph (arena, unit->functions.count, calls.at,
                              calls.count, kinds);
}

static struct gx_graph
oriented (const struct gx_call_graph *calls, enum gx_way way)
{
  return way == GX_TO_CALLEES ? calls->graph
                              : gx_reverse_graph (&calls->graph);
}

gx_id_vec
gx_follow_calls (struct gx_arena *arena, const struct gx_call_graph *calls,
                 gx_id function, enum gx_way way)
{
  GX_ASSERT (function >= 0 && function < calls->n_functions);
  struct gx_arena scratch = { 0 };
  struct gx_graph graph = oriented (calls, way);
  bool *seen = GX_NEW (&scratch, bool, graph.n_nodes);
  gx_id_vec nodes = { 0 }, functions = { 0 };
  seen[function] = true;
  GX_PUSH (&scratch, nodes, function);
  for (gx_id i = 0; i < nodes.count; i++)
    {
      gx_id node = nodes.at[i];
      if (node < calls->n_functions)
        GX_PUSH (arena, functions, node);
      GX_FOR_GROUP (edge, graph.out, node)
        if (!seen[graph.to[edge]])
          {
            seen[graph.to[edge]] = true;
            GX_PUSH (&scratch, nodes, graph.to[edge]);
          }
    }
  gx_arena_release (&scratch);
  return functions;
}

void
gx_propagate_over_calls (const struct gx_call_graph *calls, enum gx_way way,
                         bool (*visit) (void *data, gx_id node), void *data)
{
  struct gx_arena scratch = { 0 };
  struct gx_graph graph = oriented (calls, way);
  struct gx_queue queue = gx_make_queue (&scratch, graph.n_nodes);
  for (gx_id i = 0; i < graph.n_nodes; i++)
    gx_enqueue (
        &queue,
        calls->order[way == GX_TO_CALLEES ? i : graph.n_nodes - 1 - i]);
  while (queue.count)
    {
      gx_id node = gx_dequeue (&queue);
      if (visit (data, node))
        GX_FOR_GROUP (edge, graph.out, node)
          gx_enqueue (&queue, graph.to[edge]);
    }
  gx_arena_release (&scratch);
}

int64_t *
gx_heaviest_chains (struct gx_arena *arena, const struct gx_call_graph *calls,
                    const int64_t *weights, enum gx_way way)
{
  struct gx_graph graph = oriented (calls, way);
  int64_t *sums = GX_NEW (arena, int64_t, graph.n_nodes);
  for (gx_id i = 0; i < graph.n_nodes; i++)
    {
      gx_id node
          = calls->order[way == GX_TO_CALLEES ? graph.n_nodes - 1 - i : i];
      GX_FOR_GROUP (edge, graph.out, node)
        {
          gx_id next = graph.to[edge];
          int64_t sum
              = sums[next] + (next < calls->n_functions ? weights[next] : 0);
          if (sum > GX_ENDLESS || gx_recursive_p (calls, next))
            sum = GX_ENDLESS;
          sums[node] = sum > sums[node] ? sum : sums[node];
        }
    }
  return sums;
}
