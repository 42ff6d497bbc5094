/* Find the dead steps, and the parts that are read but never written.

   Both are reachability in the def-use graph, whose nodes are the steps and
   then the variables of the parts.  Liveness flows backwards from stores and
   kept results, as in mark-and-sweep DCE, so a cycle of PHIs that only feeds
   itself is dead.  Definedness flows forwards from loads and given values.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

struct edges
{
  gx_id_vec from, to;
};

static void
add_edge (struct gx_arena *arena, struct edges *edges, gx_id from, gx_id to)
{
  GX_PUSH (arena, edges->from, from);
  GX_PUSH (arena, edges->to, to);
}

static struct gx_graph
graph_of_uses (struct gx_web_plan *plan)
{
  struct edges edges = { 0 };
  gx_id n_steps = plan->steps.count;
  for (gx_id id = 0; id < n_steps; id++)
    {
      const struct gx_web_step *step = &plan->steps.at[id];
      for (gx_id k = 0; k < step->n_operands; k++)
        add_edge (&plan->arena, &edges, step->operands[k], id);
      if (step->code == GX_STEP_GET)
        add_edge (&plan->arena, &edges, n_steps + step->part, id);
      else if (step->code == GX_STEP_SET && step->part != GX_NONE)
        add_edge (&plan->arena, &edges, id, n_steps + step->part);
    }
  return gx_make_graph (&plan->arena, n_steps + plan->parts.count,
                        edges.from.count, edges.from.at, edges.to.at);
}

/* By node: whether GRAPH leads to it from a step that satisfies SOURCE_P.  */

static const bool *
reach (struct gx_web_plan *plan, const struct gx_graph *graph,
       bool (*source_p) (const struct gx_web_step *))
{
  bool *reached = GX_NEW (&plan->arena, bool, graph->n_nodes);
  gx_id *stack = gx_spare_ids (&plan->arena, graph->n_nodes), depth = 0;
  for (gx_id id = 0; id < plan->steps.count; id++)
    if (source_p (&plan->steps.at[id]))
      reached[stack[depth++] = id] = true;
  while (depth)
    {
      gx_id node = stack[--depth];
      GX_FOR_GROUP (edge, graph->out, node)
        if (!reached[graph->to[edge]])
          reached[stack[depth++] = graph->to[edge]] = true;
    }
  return reached;
}

static bool
effect_p (const struct gx_web_step *step)
{
  return step->code == GX_STEP_STORE || step->code == GX_STEP_DELIVER;
}

static bool
content_p (const struct gx_web_step *step)
{
  return step->code == GX_STEP_LOAD
         || (gx_leaf_p (step) && step->code != GX_STEP_UNDEFINED);
}

/* Whether STEP is live and computes with its operands, rather than copying
   them.  */

static bool
reader_p (const struct gx_web_step *step)
{
  return step->needed
         && (effect_p (step) || step->code == GX_STEP_MAP
             || (step->code >= GX_STEP_AND && step->code <= GX_STEP_NOT));
}

static bool
read_p (const struct gx_planner *p, gx_id step)
{
  GX_FOR_GROUP (edge, p->uses.out, step)
    if (reader_p (gx_step_at (p, p->uses.to[edge])))
      return true;
  return false;
}

void
gx_find_needs (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  p->uses = graph_of_uses (plan);
  struct gx_graph operands = gx_reverse_graph (&p->uses);
  const bool *needed = reach (plan, &operands, effect_p);
  const bool *written = reach (plan, &p->uses, content_p);
  for (gx_id id = 0; id < plan->steps.count; id++)
    plan->steps.at[id].needed = needed[id];

  plan->record.reads_unwritten = false;
  for (gx_id i = 0; i < p->holdings.count; i++)
    {
      struct gx_part *part = &plan->parts.at[p->holdings.at[i].part];
      gx_id step = p->holdings.at[i].step;
      part->live |= needed[step];
      part->unwritten |= !written[step] && read_p (p, step);
      plan->record.reads_unwritten |= part->unwritten;
    }
}
