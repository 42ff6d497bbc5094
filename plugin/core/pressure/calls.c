/* The call graph, as register pressure sees it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/pressure/calls.h"

#include "core/cycles.h"

#include <stdlib.h>

struct builder
{
  struct gx_call_graph *calls;
  const struct gx_unit *unit;
  GX_VEC (uint32_t) signatures; /* Those of the indirect calls, sorted.  */
  gx_id_vec from, to, sites;
};

static int
compare_signatures (const void *left, const void *right)
{
  uint32_t a = *(const uint32_t *) left, b = *(const uint32_t *) right;
  return (a > b) - (a < b);
}

static void
list_signatures (struct builder *b)
{
  for (gx_id f = 0; f < b->unit->functions.count; f++)
    {
      const struct gx_function *fn = b->unit->functions.at[f];
      for (gx_id i = 0; i < fn->sites.count; i++)
        if (fn->sites.at[i].kind == GX_SITE_INDIRECT)
          GX_PUSH (&b->calls->arena, b->signatures, fn->sites.at[i].signature);
    }
  if (!b->signatures.count)
    return;
  uint32_t *all = b->signatures.at;
  qsort (all, (size_t) b->signatures.count, sizeof *all, compare_signatures);
  gx_id last = 0;
  for (gx_id i = 1; i < b->signatures.count; i++)
    if (all[i] != all[last])
      all[++last] = all[i];
  b->signatures.count = last + 1;
}

static gx_id
signature_node (const struct builder *b, uint32_t signature)
{
  const uint32_t *found = b->signatures.count
                              ? bsearch (&signature, b->signatures.at,
                                         (size_t) b->signatures.count,
                                         sizeof signature, compare_signatures)
                              : NULL;
  return found ? b->calls->n_functions + (gx_id) (found - b->signatures.at)
               : GX_NONE;
}

static void
add_edge (struct builder *b, gx_id from, gx_id to, gx_id site)
{
  GX_PUSH (&b->calls->arena, b->from, from);
  GX_PUSH (&b->calls->arena, b->to, to);
  GX_PUSH (&b->calls->arena, b->sites, site);
}

static void
add_edges (struct builder *b, gx_id f)
{
  const struct gx_function *fn = b->unit->functions.at[f];
  gx_id fitting = signature_node (b, fn->signature);
  if (fn->unknown_callers && fn->blocks.count && fitting != GX_NONE)
    add_edge (b, fitting, f, GX_NONE);
  for (gx_id i = 0; i < fn->sites.count; i++)
    {
      const struct gx_call_site *site = &fn->sites.at[i];
      if (site->kind == GX_SITE_INDIRECT)
        add_edge (b, f, signature_node (b, site->signature), i);
      else if (site->kind != GX_SITE_EXTERNAL)
        add_edge (b, f, site->callee, i);
    }
}

/* The components are the outermost cycles.  A cycle's header comes first of it
   in reverse postorder, and that is a topological order of them.  */

static void
find_components (struct gx_call_graph *calls)
{
  struct gx_arena *arena = &calls->arena;
  struct gx_search search = gx_depth_first (arena, &calls->graph, calls->root);
  struct gx_cycles cycles = gx_find_cycles (arena, &calls->graph, &search);
  calls->component = gx_new_ids (arena, calls->root);
  calls->cyclic = GX_NEW (arena, bool, calls->root);
  for (gx_id i = 1; i < search.n_reached; i++)
    {
      gx_id node = search.order[i], cycle = cycles.innermost[node];
      gx_id first
          = cycle ? cycles.header[gx_tree_toward (&cycles.nesting, 0, cycle)]
                  : node;
      calls->component[node]
          = first == node ? calls->n_components++ : calls->component[first];
      calls->cyclic[calls->component[node]] = cycle != 0;
    }
  calls->members = gx_group_by (arena, calls->n_components, calls->component,
                                calls->root);
}

static void
find_running (struct gx_call_graph *calls, const struct gx_unit *unit)
{
  struct gx_queue queue = gx_make_queue (&calls->arena, calls->root);
  calls->runs = GX_NEW (&calls->arena, bool, calls->root);
  for (gx_id f = 0; f < calls->n_functions; f++)
    if (unit->functions.at[f]->kind == GX_KERNEL
        || unit->functions.at[f]->unknown_callers)
      gx_enqueue (&queue, f);
  while (queue.count)
    {
      gx_id node = gx_dequeue (&queue);
      calls->runs[node] = true;
      GX_FOR_GROUP (edge, calls->graph.out, node)
        if (!calls->runs[calls->graph.to[edge]])
          gx_enqueue (&queue, calls->graph.to[edge]);
    }
}

void
gx_make_call_graph (struct gx_call_graph *calls, struct gx_pressure *pressure)
{
  const struct gx_unit *unit = pressure->unit;
  *calls = (struct gx_call_graph){ .pressure = pressure,
                                   .n_functions = unit->functions.count };
  struct builder b = { .calls = calls, .unit = unit };
  list_signatures (&b);
  calls->root = calls->n_functions + b.signatures.count;
  for (gx_id f = 0; f < calls->n_functions; f++)
    add_edges (&b, f);
  for (gx_id node = 0; node < calls->root; node++)
    add_edge (&b, calls->root, node, GX_NONE);

  calls->graph = gx_make_graph (&calls->arena, calls->root + 1, b.from.count,
                                b.from.at, b.to.at);
  calls->sites = b.sites.at;
  find_components (calls);
  find_running (calls, unit);
}
