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
#include "core/pressure/unit.h"

struct reach
{
  int64_t amount;
  struct gx_link last; /* The last call of its chain.  */
  gx_id length;
  bool reached, settled, bounded;
};

struct solver
{
  struct gx_pressure *pressure;
  const struct gx_call_graph *calls;
  bool *runs; /* By node: a kernel, or code outside the unit, can reach it.  */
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
  gx_id to = calls->graph.to[edge], site = calls->calls[edge].site;
  struct reach offer = s->nodes[from], *target = &s->nodes[to];
  if (s->runs[to] && !s->runs[from])
    return;
  target->bounded &= offer.bounded;
  if (site != GX_NONE)
    {
      offer.amount
          += gx_site_load (&s->pressure->functions[from], site)->of[s->file];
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

/* Whether the function F has unknown callers and fits no indirect call of the
   unit, so that it must be library code that calls it.  So it is with a task,
   which libgomp may run from any barrier.  */

static bool
called_from_outside_p (const struct solver *s, gx_id f)
{
  GX_FOR_GROUP (edge, s->calls->graph.in, f)
    if (s->calls->calls[edge].kind == GX_SITE_INDIRECT)
      return false;
  return s->pressure->unit->functions.at[f]->unknown_callers;
}

/* Find whether NODE runs, for SOLVER.  Return whether that is news.  */

static bool
find_running (void *solver, gx_id node)
{
  struct solver *s = solver;
  if (s->runs[node])
    return false;
  if (node < s->calls->n_functions)
    s->runs[node] = s->pressure->unit->functions.at[node]->kind == GX_KERNEL
                    || s->pressure->unit->functions.at[node]->unknown_callers;
  GX_FOR_GROUP (edge, s->calls->graph.in, node)
    s->runs[node] |= s->runs[s->calls->graph.from[edge]];
  return s->runs[node];
}

/* Find the figures for the register file FILE.  S has no nodes yet.  */

static void
solve_file (struct solver s, enum gx_measure file)
{
  const struct gx_call_graph *calls = s.calls;
  s.file = file;
  s.nodes = GX_NEW (s.pending.arena, struct reach, calls->graph.n_nodes);
  for (gx_id node = 0; node < calls->graph.n_nodes; node++)
    {
      s.nodes[node].last = (struct gx_link){ GX_NONE, GX_NONE };
      s.nodes[node].bounded
          = node >= calls->n_functions || !called_from_outside_p (&s, node);
    }
  for (gx_id component = 0; component < calls->n_components; component++)
    settle_component (&s, component);

  for (gx_id f = 0; f < calls->n_functions; f++)
    {
      struct gx_function_pressure *function = &s.pressure->functions[f];
      function->external[file] = s.nodes[f].amount;
      if (file != GX_MAIN_FILE)
        continue;
      function->caller = s.nodes[f].last;
      function->chain_length = s.nodes[f].length;
      function->recursive = gx_recursive_p (calls, f);
      function->callers_unknown = !s.nodes[f].bounded;
    }
}

void
gx_find_external_pressure (struct gx_pressure *pressure,
                           const struct gx_call_graph *calls)
{
  struct gx_arena scratch = { 0 };
  struct solver s = { .pressure = pressure,
                      .calls = calls,
                      .runs = GX_NEW (&scratch, bool, calls->graph.n_nodes),
                      .pending.arena = &scratch };
  gx_propagate_over_calls (calls, GX_TO_CALLEES, find_running, &s);
  solve_file (s, GX_MAIN_FILE);
  solve_file (s, GX_SIDE_FILE);
  gx_arena_release (&scratch);
}
