/* Pruned SSA form: a PHI goes where its variable is live, at the iterated
   dominance frontier of the assignments.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "ssa.h"

#include <string.h>

struct converter
{
  struct gx_function *fn;
  const struct shape *shape;
  const gx_id *assigns;
  block_set frontier[MAX_BLOCKS];
  int dominator[MAX_BLOCKS];

  /* By variable.  */
  block_set assigned[MAX_VARIABLES], live[MAX_VARIABLES];
  gx_id phi[MAX_VARIABLES][MAX_BLOCKS], last[MAX_VARIABLES][MAX_BLOCKS];
};

/* Unreachable blocks see the values of the entry block.  */

static void
find_frontiers (struct converter *c)
{
  block_set dominated[MAX_BLOCKS];
  find_dominated (c->shape, dominated);
  for (int block = 0; block < c->shape->n_blocks; block++)
    {
      c->dominator[block]
          = dominated[block] ? nearest_dominator (c->shape, dominated, block)
                             : GX_ENTRY_BLOCK;
      for (gx_id e = 0; e < c->fn->edges.count; e++)
        if (member_p (dominated[block], c->fn->edges.at[e].from))
          c->frontier[block] |= ONLY (c->fn->edges.at[e].to)
                                & (~dominated[block] | ONLY (block));
    }
}

static void
scan_block (struct converter *c, int block)
{
  GX_FOR_INSNS (id, c->fn, block)
    {
      const struct gx_insn *insn = &c->fn->insns.at[id];
      for (gx_id i = 0; i < insn->n_operands; i++)
        if (insn->operands[i] < GX_NONE)
          c->live[READ (insn->operands[i])]
              |= ONLY (block) & ~c->assigned[READ (insn->operands[i])];
      if (c->assigns[id] != GX_NONE)
        {
          c->assigned[c->assigns[id]] |= ONLY (block);
          c->last[c->assigns[id]][block] = id;
        }
    }
}

static void
spread_liveness (struct converter *c, int variable)
{
  for (block_set old = 0; old != c->live[variable];)
    {
      old = c->live[variable];
      for (gx_id e = c->fn->edges.count; e-- > 0;)
        if (member_p (c->live[variable], c->fn->edges.at[e].to))
          c->live[variable]
              |= ONLY (c->fn->edges.at[e].from) & ~c->assigned[variable];
    }
}

static void
place_phis (struct converter *c, int variable, block_set phis)
{
  for (block_set done = 0, left;
       (left = (c->assigned[variable] | phis) & ~done); done |= left & -left)
    phis |= c->frontier[__builtin_ctzll (left)];

  for (phis &= c->live[variable]; phis; phis &= phis - 1)
    {
      int block = __builtin_ctzll (phis);
      gx_id phi = gx_insert (c->fn, block, GX_NONE, GX_OP_PHI,
                             c->fn->blocks.at[block].n_edges_in, NULL);
      const struct gx_insn *like
          = &c->fn->insns.at[c->last[variable][GX_ENTRY_BLOCK]];
      c->fn->insns.at[phi].bits = like->bits;
      c->fn->insns.at[phi].flags
          = like->flags & (GX_INSN_WIDE | GX_INSN_POINTER);
      c->phi[variable][block] = phi;
      if (c->last[variable][block] == GX_NONE)
        c->last[variable][block] = phi;
    }
}

static gx_id
value_at_end (const struct converter *c, int variable, int block)
{
  while (c->last[variable][block] == GX_NONE)
    block = c->dominator[block];
  return c->last[variable][block];
}

static void
rename_block (const struct converter *c, int block)
{
  gx_id current[MAX_VARIABLES];
  for (int variable = 0; variable < MAX_VARIABLES; variable++)
    current[variable] = c->phi[variable][block];
  GX_FOR_INSNS (id, c->fn, block)
    {
      struct gx_insn *insn = &c->fn->insns.at[id];
      for (gx_id i = 0; i < insn->n_operands; i++)
        if (insn->operands[i] < GX_NONE)
          {
            int variable = READ (insn->operands[i]);
            insn->operands[i]
                = current[variable] != GX_NONE
                      ? current[variable]
                      : value_at_end (c, variable, c->dominator[block]);
          }
      if (insn->op != GX_OP_PHI && c->assigns[id] != GX_NONE)
        current[c->assigns[id]] = id;
    }
}

static void
fill_phis (const struct converter *c, const struct gx_edge *edge)
{
  for (int variable = 0; variable < MAX_VARIABLES; variable++)
    if (c->phi[variable][edge->to] != GX_NONE)
      c->fn->insns.at[c->phi[variable][edge->to]].operands[edge->slot]
          = value_at_end (c, variable, edge->from);
}

void
make_ssa (struct gx_function *fn, const struct shape *shape,
          const gx_id *assigns, block_set spare_phis)
{
  struct converter c = { .fn = fn, .shape = shape, .assigns = assigns };
  memset (c.phi, 0xff, sizeof c.phi);
  memset (c.last, 0xff, sizeof c.last);
  find_frontiers (&c);
  for (int block = 0; block < shape->n_blocks; block++)
    scan_block (&c, block);

  spare_phis &= reach (shape, GX_ENTRY_BLOCK, ~UINT64_C (0));
  for (int variable = 0; variable < MAX_VARIABLES; variable++)
    {
      spread_liveness (&c, variable);
      place_phis (&c, variable, spare_phis);
    }
  for (int block = 0; block < shape->n_blocks; block++)
    rename_block (&c, block);
  for (gx_id e = 0; e < fn->edges.count; e++)
    fill_phis (&c, &fn->edges.at[e]);
}
