/* Temporal divergence: a value that is uniform inside a loop may diverge at
   its uses after a divergent exit.

   A counter is the same for all threads in each iteration, but after the loop
   each thread has the value of the iteration in which it left.  As in
   loop-closed SSA, each such use reads the value through a new instruction, a
   LEAVE.  The exits that can reach the use feed the LEAVE:

        +-> i = PHI          The use at y stays uniform: all threads that come
        |   |                there left in one iteration.
        |   divergent --> x = use (i)
        |   |
        +-- uniform ----> y = use (i)

   Only the loops in which the value can change count, so a loop invariant
   stays uniform.

   The loops inside an irreducible cycle depend on which entry is taken as its
   header, and any edge may leave one of them.  So in a divergent cycle (see
   joins.c), a value that changes is uniform only in its own block.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/levels.h"

/* The charge for following one use out of one loop, which climbs three trees
   and adds a link.  */
enum
{
  STEPS_PER_LOOP = 8
};

struct finder
{
  const struct gx_levels *levels;
  struct gx_model *model;
  const struct gx_cycles *cycles;
  gx_id *home;     /* By value: the innermost cycle in which it changes.  */
  gx_id any_exit;  /* The gate that stands in when the work limit is spent.  */
  bool incomplete; /* joins.c spent it.  */
};

/* Return the innermost cycle in which INSN is not invariant, or 0.  */

static gx_id
home_of (const struct finder *l, const struct gx_insn *insn)
{
  const struct gx_tree *nesting = &l->cycles->nesting;
  gx_id own = l->cycles->innermost[insn->block], home = 0;
  if (insn->flags & GX_INSN_STATE || own == 0)
    return 0;
  if (insn->op == GX_OP_PHI && insn->imm)
    return gx_tree_common (nesting, own, l->home[insn->imm - 1]);
  if (insn->op == GX_OP_PHI || gx_changeable_p (insn))
    return own;
  for (gx_id i = 0; i < insn->n_operands; i++)
    if (gx_depends_p (l->model, insn, i))
      {
        gx_id cycle
            = gx_tree_common (nesting, own, l->home[insn->operands[i]]);
        if (nesting->nodes[cycle].depth > nesting->nodes[home].depth)
          home = cycle;
      }
  return home;
}

/* Return a gate that every loop exit of the function feeds.  */

static gx_id
any_exit (struct finder *l)
{
  struct gx_model *model = l->model;
  if (l->any_exit == GX_NONE)
    {
      l->any_exit = gx_add_gate (model);
      for (gx_id edge = 0; edge < model->fn.edges.count; edge++)
        if (model->gates.exit[edge] != GX_NONE)
          gx_link_gate (model, model->gates.exit[edge], l->any_exit);
    }
  return l->any_exit;
}

/* Feed LEAVE from the exits between the cycle HOME and BLOCK, outermost loop
   first.  All paths from that loop to BLOCK pass one node that the collapsed
   loop immediately dominates.  The search continues from that node's dominator
   in the CFG, which is inside the loop.  */

static void
link_exits (struct finder *l, gx_id leave, gx_id home, gx_id block)
{
  const struct gx_levels *levels = l->levels;
  const struct gx_tree *nesting = &l->cycles->nesting;
  while (!gx_cycle_contains_p (l->cycles, home, block))
    {
      if (l->incomplete || !gx_afford_p (l->model, STEPS_PER_LOOP))
        {
          gx_link_value (l->model, any_exit (l), leave);
          return;
        }
      gx_id level
          = gx_tree_common (nesting, home, l->cycles->innermost[block]);
      gx_id loop
          = gx_cycle_node (levels, gx_tree_toward (nesting, level, home));
      gx_id node = gx_tree_toward (&levels->dominators, loop,
                                   gx_node_on_level (levels, level, block));
      gx_link_value (l->model, levels->reached[node], leave);
      if (!gx_rule_p (l->model, GX_RULE_USE_AFTER_INNER_EXIT))
        return;
      block = node < levels->n_blocks
                  ? node
                  : l->cycles->header[node - levels->n_blocks];
      block = l->model->flow.dominators.nodes[block].parent;
    }
}

/* Insert a LEAVE for operand number OPERAND of USER, if it needs one.  The use
   is in BLOCK; for a PHI it is on EDGE, which is otherwise GX_NONE.  */

static void
check_use (struct finder *l, gx_id user, gx_id operand, gx_id block,
           gx_id edge)
{
  struct gx_model *model = l->model;
  gx_id value = gx_insn (model, user)->operands[operand],
        home = l->home[value];
  gx_id exited = edge == GX_NONE ? GX_NONE : model->gates.exited[edge];
  bool on_exit = exited != GX_NONE
                 && gx_tree_contains_p (&l->cycles->nesting, exited, home);
  bool in_irreducible
      = l->cycles->irreducible[home]
        && (edge != GX_NONE || block != gx_insn (model, value)->block);
  if (!on_exit && !in_irreducible
      && gx_cycle_contains_p (l->cycles, home, block))
    return;

  struct gx_insn leave = { .op = GX_OP_LEAVE,
                           .block = gx_insn (model, value)->block,
                           .bits = gx_insn (model, value)->bits,
                           .flags = GX_INSN_WIDE,
                           .next = GX_NONE,
                           .note = GX_NONE };
  gx_id id = GX_PUSH (&model->fn.arena, model->fn.insns, leave);
  gx_set_operands (&model->fn, id, 1, &value);
  gx_insn (model, user)->operands[operand] = id;
  if (in_irreducible && gx_rule_p (model, GX_RULE_USE_IN_CYCLE))
    gx_link_value (model, model->gates.irreducible[home], id);
  if (on_exit && gx_rule_p (model, GX_RULE_USE_ON_EXIT))
    gx_link_value (model, model->gates.exit[edge], id);
  if (gx_rule_p (model, GX_RULE_USE_AFTER_EXIT))
    link_exits (l, id, home, block);
}

static void
check_block (struct finder *l, gx_id block)
{
  struct gx_model *model = l->model;
  GX_FOR_INSNS (id, &model->fn, block)
    if (gx_insn (model, id)->op != GX_OP_PHI)
      for (gx_id i = 0; i < gx_insn (model, id)->n_operands; i++)
        check_use (l, id, i, block, GX_NONE);
  GX_FOR_GROUP (edge, model->flow.graph.out, block)
    GX_FOR_PHIS (phi, &model->fn, model->flow.graph.to[edge])
      check_use (l, phi, model->fn.edges.at[edge].slot, block, edge);
}

void
gx_find_temporal_divergence (const struct gx_levels *levels)
{
  struct gx_model *model = levels->model;
  struct finder l = { .levels = levels,
                      .model = model,
                      .cycles = levels->cycles,
                      .any_exit = GX_NONE,
                      .incomplete = model->work_left < 0 };
  if (l.cycles->count == 1)
    return;
  l.home = gx_new_ids (levels->scratch, model->fn.insns.count);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      l.home[id] = home_of (&l, gx_insn (model, id));
  GX_FOR_BLOCKS (block, &model->flow)
    check_block (&l, block);
}
