/* SSA construction for the variables that stand for memory.

   1. Place PHIs at the iterated dominance frontier of each variable's writes,
      by Sreedhar and Gao, "A Linear Time Algorithm for Placing Phi-Nodes"
      (POPL 1995).  Their "piggy bank" holds blocks by dominator depth.
   2. Rename all variables in one walk of the dominator tree, as in Cytron et
      al., "Efficiently Computing Static Single Assignment Form and the Control
      Dependence Graph" (TOPLAS 1991).

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

struct gx_variables
gx_make_variables (struct gx_arena *scratch, struct gx_model *model)
{
  struct gx_variables variables = { .scratch = scratch, .model = model };
  GX_RESERVE (scratch, variables.reads, model->fn.insns.capacity);
  GX_RESERVE (scratch, variables.writes, model->fn.insns.capacity);
  return variables;
}

gx_id
gx_add_variable (struct gx_variables *variables, gx_id initial)
{
  return GX_PUSH (variables->scratch, variables->initial, initial);
}

static void
cover_insns (struct gx_variables *variables)
{
  while (variables->reads.count < variables->model->fn.insns.count)
    {
      GX_PUSH (variables->scratch, variables->reads, GX_NONE);
      GX_PUSH (variables->scratch, variables->writes, GX_NONE);
    }
}

void
gx_read_variable (struct gx_variables *variables, gx_id variable, gx_id insn)
{
  cover_insns (variables);
  variables->reads.at[insn] = variable;
  gx_add_operand (&variables->model->fn, insn, GX_NONE);
}

void
gx_write_variable (struct gx_variables *variables, gx_id variable, gx_id insn)
{
  cover_insns (variables);
  variables->writes.at[insn] = variable;
}

/* BANKED, WALKED and HAS_PHI hold, by block, the last variable for which that
   was true, so they need no clearing.  */
struct placer
{
  struct gx_variables *variables;
  const struct gx_flow *flow;
  gx_id variable;
  gx_id *banked, *walked, *has_phi;
  gx_id *first_at_depth, *next_at_depth;
  gx_id deepest;
};

static void
bank (struct placer *p, gx_id block)
{
  if (p->banked[block] == p->variable)
    return;
  gx_id depth = p->flow->dominators.nodes[block].depth;
  p->banked[block] = p->variable;
  p->next_at_depth[block] = p->first_at_depth[depth];
  p->first_at_depth[depth] = block;
  p->deepest = depth > p->deepest ? depth : p->deepest;
}

static void
add_phi (struct placer *p, gx_id block)
{
  struct gx_model *model = p->variables->model;
  gx_id start = GX_NONE, initial = p->variables->initial.at[p->variable];
  gx_id phi = gx_derive (model, block, &start, GX_OP_PHI,
                         model->fn.blocks.at[block].n_edges_in, NULL);
  gx_insn (model, phi)->flags
      |= gx_insn (model, initial)->flags & GX_INSN_STATE;
  gx_write_variable (p->variables, p->variable, phi);
  p->has_phi[block] = p->variable;
  bank (p, block);
}

/* Add PHIs at the dominance frontier of ROOT.  Subtrees that were walked from
   a deeper root are skipped.  */

static void
walk_below (struct placer *p, gx_id root)
{
  const struct gx_tree *tree = &p->flow->dominators;
  for (gx_id at = tree->nodes[root].enter; at < tree->nodes[root].leave;)
    {
      gx_id block = tree->preorder[at];
      if (p->walked[block] == p->variable)
        {
          at = tree->nodes[block].leave;
          continue;
        }
      p->walked[block] = p->variable;
      GX_FOR_GROUP (edge, p->flow->graph.out, block)
        {
          gx_id to = p->flow->graph.to[edge];
          if (tree->nodes[to].depth <= tree->nodes[root].depth
              && p->has_phi[to] != p->variable)
            add_phi (p, to);
        }
      at++;
    }
}

static void
place_phis (struct gx_variables *variables)
{
  struct gx_arena *scratch = variables->scratch;
  const struct gx_model *model = variables->model;
  gx_id n = model->fn.blocks.count;
  struct placer p = { .variables = variables, .flow = &model->flow };
  p.banked = gx_new_ids (scratch, n);
  p.walked = gx_new_ids (scratch, n);
  p.has_phi = gx_new_ids (scratch, n);
  p.first_at_depth = gx_new_ids (scratch, n);
  p.next_at_depth = gx_new_ids (scratch, n);

  struct gx_groups writes
      = gx_group_by (scratch, variables->initial.count, variables->writes.at,
                     variables->writes.count);
  for (; p.variable < variables->initial.count; p.variable++)
    {
      GX_FOR_GROUP (insn, writes, p.variable)
        bank (&p, gx_insn (model, insn)->block);
      for (; p.deepest > 0; p.deepest--)
        for (gx_id root; (root = p.first_at_depth[p.deepest]) != GX_NONE;)
          {
            p.first_at_depth[p.deepest] = p.next_at_depth[root];
            walk_below (&p, root);
          }
    }
}

/* Return the reaching definition of VARIABLE in BLOCK.  TOP and BELOW link the
   stacks of definitions.  One that does not dominate BLOCK will not dominate a
   later block either, so it is popped.  */

static gx_id
current_value (const struct gx_variables *variables, gx_id *top,
               const gx_id *below, gx_id variable, gx_id block)
{
  const struct gx_model *model = variables->model;
  while (top[variable] != GX_NONE
         && !gx_tree_contains_p (&model->flow.dominators,
                                 gx_insn (model, top[variable])->block, block))
    top[variable] = below[top[variable]];
  return top[variable] != GX_NONE ? top[variable]
                                  : variables->initial.at[variable];
}

static void
rename_block (const struct gx_variables *variables, gx_id *top, gx_id *below,
              gx_id block)
{
  const struct gx_model *model = variables->model;
  GX_FOR_INSNS (id, &model->fn, block)
    {
      struct gx_insn *insn = gx_insn (model, id);
      gx_id read = variables->reads.at[id], written = variables->writes.at[id];
      if (read != GX_NONE)
        insn->operands[insn->n_operands - 1]
            = current_value (variables, top, below, read, block);
      if (written != GX_NONE)
        {
          below[id] = top[written];
          top[written] = id;
        }
    }

  GX_FOR_GROUP (e, model->flow.graph.out, block)
    {
      const struct gx_edge *edge = &model->fn.edges.at[e];
      GX_FOR_PHIS (phi, &model->fn, edge->to)
        if (variables->writes.at[phi] != GX_NONE)
          gx_insn (model, phi)->operands[edge->slot] = current_value (
              variables, top, below, variables->writes.at[phi], block);
    }
}

void
gx_rename_variables (struct gx_variables *variables)
{
  const struct gx_model *model = variables->model;
  cover_insns (variables);
  place_phis (variables);

  gx_id *top = gx_new_ids (variables->scratch, variables->initial.count);
  gx_id *below = gx_new_ids (variables->scratch, model->fn.insns.count);
  for (gx_id i = 0; i < model->flow.dominators.size; i++)
    rename_block (variables, top, below, model->flow.dominators.preorder[i]);
}
