/* Find the reconvergence point of each branch: its immediate post-dominator.

   A call of "abort" in a loop would leave the function's end as the only
   post-dominator, so that the lanes never reconverge.  So the ways out of a
   function are ranked: returning, then "exit", then "trap".  An edge is
   ignored if it gives up the best way out that was still reachable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "program.h"

#include "core/tree.h"

/* Instruction I has the edges 2 * I, to the next, and 2 * I + 1, elsewhere. */
struct edges
{
  gx_id count;
  gx_id *from, *to;
};

static void
set_edge (struct edges *edges, gx_id edge, gx_id to)
{
  edges->from[edge] = to == GX_NONE ? GX_NONE : edge / 2;
  edges->to[edge] = to;
}

static bool
unguarded_p (const struct sim_insn *insn, enum sim_op op)
{
  return insn->op == op && insn->guard == GX_NONE;
}

/* Return the edges, without those from "exit" and "trap" to the end.  */
static struct edges
list_edges (struct gx_arena *arena, const struct sim_function *function)
{
  gx_id count = 2 * function->insns.count;
  struct edges edges
      = { count, gx_new_ids (arena, count), gx_new_ids (arena, count) };
  for (gx_id i = 0; i < function->insns.count - 1; i++)
    {
      const struct sim_insn *insn = &function->insns.at[i];
      if (insn->op == SIM_BRANCH)
        set_edge (&edges, 2 * i + 1, insn->target);
      if (!unguarded_p (insn, SIM_BRANCH) && !unguarded_p (insn, SIM_EXIT)
          && !unguarded_p (insn, SIM_TRAP))
        set_edge (&edges, 2 * i, i + 1);
    }
  return edges;
}

static struct gx_graph
backward_graph (struct gx_arena *arena, const struct edges *edges)
{
  return gx_make_graph (arena, edges->count / 2, edges->count, edges->to,
                        edges->from);
}

/* Let the instructions WAY lead to the end.  Then drop the edges from what can
   reach the end to what cannot.  */
static void
open_way_out (struct gx_arena *arena, const struct sim_function *function,
              struct edges *edges, enum sim_op way)
{
  gx_id end = function->insns.count - 1;
  for (gx_id i = 0; i < end; i++)
    if (unguarded_p (&function->insns.at[i], way))
      set_edge (edges, 2 * i + 1, end);
  struct gx_graph graph = backward_graph (arena, edges);
  struct gx_search search = gx_depth_first (arena, &graph, end);
  for (gx_id edge = 0; edge < edges->count; edge++)
    if (edges->to[edge] != GX_NONE && search.number[edge / 2] != GX_NONE
        && search.number[edges->to[edge]] == GX_NONE)
      set_edge (edges, edge, GX_NONE);
}

void
sim_find_reconvergence (struct sim_function *function)
{
  struct gx_arena arena = { 0 };
  gx_id end = function->insns.count - 1;
  struct edges edges = list_edges (&arena, function);
  open_way_out (&arena, function, &edges, SIM_LEAVE);
  open_way_out (&arena, function, &edges, SIM_EXIT);
  open_way_out (&arena, function, &edges, SIM_TRAP);

  struct gx_graph graph = backward_graph (&arena, &edges);
  struct gx_search search = gx_depth_first (&arena, &graph, end);
  struct gx_tree tree = gx_dominators (&arena, &graph, &search);
  for (gx_id i = 0; i < end; i++)
    function->insns.at[i].reconverge
        = search.number[i] == GX_NONE ? end : tree.nodes[i].parent;
  gx_arena_release (&arena);
}
