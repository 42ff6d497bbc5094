/* External pressure: what a function's callers keep live while it runs.

   A kernel's is 0.  A function's is the greatest, over its call sites, of what
   is live across the site plus the caller's own external pressure.

   The strongly connected components of the call graph are solved callers
   first.  In a recursive one that sum has no bound, so it is taken along
   chains that repeat no function: the member with the greatest figure so far
   is finalised next, and passes its figure to those that are not.  So the
   pressure above a cycle still reaches every function in it and below it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/heap.h"
#include "core/pressure/calls.h"

struct reach
{
  int64_t amount;
  struct gx_link last; /* The last call of its chain.  */
  gx_id length;
  bool reached, settled, bounded;
};

struct solver
{
  struct gx_call_graph *calls;
  enum gx_measure file;
  struct reach *nodes;
  struct gx_heap pending;
};

/* Propagate the figure of the node FROM along the call EDGE.  A function that
   never runs adds nothing to one that does.  */

static void
pass_on (struct solver *s, gx_id from, gx_id edge)
{
  const struct gx_call_graph *calls = s->calls;
  gx_id to = calls->graph.to[edge], site = calls->sites[edge];
  struct reach offer = s->nodes[from], *target = &s->nodes[to];
  if (calls->runs[to] && !calls->runs[from])
    return;
  target->bounded &= offer.bounded;
  if (site != GX_NONE)
    {
      offer.amount += gx_site_load (&calls->pressure->functions[from], site)
                          ->of[s->file];
      offer.last = (struct gx_link){ from, site };
      offer.length++;
    }
  /* A signature is no function, so a later call may still improve on it.  */
  if ((target->settled && to < calls->n_functions)
      || (target->reached && offer.amount <= target->amount))
    return;
  *target = (struct reach){ offer.amount, offer.last, offer.length,
                            true,         false,      target->bounded };
  if (calls->component[to] == calls->component[from])
    gx_heap_push (&s->pending, to, offer.amount);
}

/* Finalise the members of COMPONENT, greatest figure first.  Those that no
   call has reached yet come last.  */

static void
settle_component (struct solver *s, gx_id component)
{
  const struct gx_call_graph *calls = s->calls;
  GX_FOR_GROUP (node, calls->members, component)
    {
      s->nodes[node].bounded &= !calls->cyclic[component];
      gx_heap_push (&s->pending, node,
                    s->nodes[node].reached ? s->nodes[node].amount : -1);
    }
  while (s->pending.entries.count)
    {
      gx_id node = gx_heap_pop (&s->pending);
      if (s->nodes[node].settled)
        continue;
      s->nodes[node].settled = true;
      GX_FOR_GROUP (edge, calls->graph.out, node)
        pass_on (s, node, edge);
    }
}

/* Whether a function whose address is taken fits no indirect call of the unit,
   so that it must be library code that calls it.  */

static bool
called_from_outside_p (const struct gx_call_graph *calls, gx_id f)
{
  if (!calls->pressure->unit->functions.at[f]->unknown_callers)
    return false;
  GX_FOR_GROUP (edge, calls->graph.in, f)
    if (calls->graph.from[edge] >= calls->n_functions
        && calls->graph.from[edge] != calls->root)
      return false;
  return true;
}

static void
solve_file (struct gx_call_graph *calls, enum gx_measure file)
{
  struct solver s
      = { .calls = calls, .file = file, .pending.arena = &calls->arena };
  s.nodes = GX_NEW (&calls->arena, struct reach, calls->root);
  for (gx_id node = 0; node < calls->root; node++)
    {
      s.nodes[node].last = (struct gx_link){ GX_NONE, GX_NONE };
      s.nodes[node].bounded
          = node >= calls->n_functions || !called_from_outside_p (calls, node);
    }
  for (gx_id component = 0; component < calls->n_components; component++)
    settle_component (&s, component);

  for (gx_id f = 0; f < calls->n_functions; f++)
    {
      struct gx_function_pressure *function = &calls->pressure->functions[f];
      function->external[file] = s.nodes[f].amount;
      if (file != GX_MAIN_FILE)
        continue;
      function->caller = s.nodes[f].last;
      function->chain_length = s.nodes[f].length;
      function->recursive = calls->cyclic[calls->component[f]];
      function->callers_unknown = !s.nodes[f].bounded;
    }
}

void
gx_find_external_pressure (struct gx_call_graph *calls)
{
  solve_file (calls, GX_MAIN_FILE);
  solve_file (calls, GX_SIDE_FILE);
}
