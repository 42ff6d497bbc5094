/* The nesting of a function's forks, and the scopes of its private variables.

   Forks and joins are properly nested and end their blocks, so one walk of the
   depth-first tree gives each block the innermost fork that it runs under.  A
   variable's scope is the nearest common ancestor of the forks of its blocks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates.h"

#include "core/flow.h"

/* Whether the instruction ID is an OP, on an axis whose threads have frames.
 */

static bool
counts_p (const struct gx_private_function *function, gx_id id, enum gx_op op)
{
  const struct gx_insn *insn = &function->fn->insns.at[id];
  return insn->op == op && (!function->serial || insn->imm == GX_AXIS_WORKER);
}

void
gx_find_nests (struct gx_private_function *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena *arena = &function->arena;
  struct gx_flow flow = gx_make_flow (arena, fn);
  gx_id *at_end = gx_new_ids (arena, fn->blocks.count);
  function->nests = gx_new_ids (arena, fn->blocks.count);
  function->joins = gx_new_ids (arena, fn->insns.count);
  GX_FOR_BLOCKS (block, &flow)
    {
      gx_id open = block == GX_ENTRY_BLOCK ? GX_NONE
                                           : at_end[flow.search.parent[block]];
      function->nests[block] = open;
      GX_FOR_INSNS (id, fn, block)
        if (counts_p (function, id, GX_OP_FORK) && block != GX_ENTRY_BLOCK)
          open = id;
        else if (counts_p (function, id, GX_OP_JOIN) && open != GX_NONE)
          {
            function->joins[open] = id;
            open = gx_outer_fork (function, open);
          }
      at_end[block] = open;
    }
}

bool
gx_under_fork_p (const struct gx_private_function *function, gx_id block,
                 gx_id fork)
{
  gx_id nest = function->nests[block];
  while (nest != fork && nest != GX_NONE)
    nest = gx_outer_fork (function, nest);
  return nest == fork;
}

void
gx_add_private (struct gx_private_function *function,
                struct gx_private variable, const gx_id *blocks, gx_id count)
{
  variable.scope = function->nests[blocks[0]];
  for (gx_id i = 1; i < count; i++)
    while (!gx_under_fork_p (function, blocks[i], variable.scope))
      variable.scope = gx_outer_fork (function, variable.scope);
  GX_PUSH (&function->arena, function->variables, variable);
}

void
gx_record_private (struct gx_function *fn, struct gx_private_record record)
{
  GX_PUSH (&fn->arena, fn->privates, record);
}
