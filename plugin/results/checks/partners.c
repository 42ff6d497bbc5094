/* Keep the fixes from parting two loops that count on each other's schedule.

       #pragma acc loop gang
       for (i = 0; i < n; i++)  a[i] = i;
       #pragma acc loop gang
       for (i = 0; i < n; i++)  b[i] = a[i];

   Nothing makes the gangs wait between these *partners*.  They are right only
   because a gang gets the same iterations of both, which "vector" on one of
   them would end.  The same holds for OpenMP's teams, and for its threads
   after "nowait".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/partners.h"

#include <string.h>

/* Whether the threads on AXIS can get from the loop FROM of NEST to the loop
   TO without waiting for each other.  */

static bool
unordered_p (const struct gx_nest *nest, gx_id from, gx_id to, gx_axes axis)
{
  const struct gx_flow *flow = &nest->flow;
  struct gx_arena arena = { 0 };
  bool *seen = GX_NEW (&arena, bool, nest->fn->blocks.count);
  gx_id_vec open = { 0 };
  GX_PUSH (&arena, open, flow->cycles.header[from]);
  while (open.count)
    {
      gx_id block = open.at[--open.count];
      bool waits = false;
      GX_FOR_INSNS (id, nest->fn, block)
        waits |= axis == GX_WORKER
                 && nest->fn->insns.at[id].sync & GX_SYNC_WORKERS;
      GX_FOR_GROUP (edge, flow->graph.out, block)
        if (!waits && !seen[flow->graph.to[edge]])
          {
            seen[flow->graph.to[edge]] = true;
            GX_PUSH (&arena, open, flow->graph.to[edge]);
          }
    }
  bool reached = seen[flow->cycles.header[to]];
  gx_arena_release (&arena);
  return reached;
}

static int
line_of (const struct gx_nest *nest, gx_id cycle)
{
  return gx_note_of (nest->fn, nest->loops[cycle].test)->place.line;
}

/* Whether the loops A and B of NEST are partners on AXIS.  GCC's copies of one
   loop are not.  */

static bool
partners_p (const struct gx_nest *nest, gx_id a, gx_id b, gx_axes axis)
{
  const struct gx_tree *nesting = &nest->flow.cycles.nesting;
  return nest->loops[b].shared & axis && !nest->loops[b].chunks
         && !gx_tree_contains_p (nesting, a, b)
         && !gx_tree_contains_p (nesting, b, a)
         && (line_of (nest, a) != line_of (nest, b)
             || nest->loops[a].first_line != nest->loops[b].first_line)
         && (unordered_p (nest, a, b, axis) || unordered_p (nest, b, a, axis));
}

/* Return the calls and the accesses to elements in the loop CYCLE of NEST.  */

static gx_id_vec
effects_in (struct gx_arena *arena, const struct gx_nest *nest, gx_id cycle)
{
  gx_id_vec found = { 0 };
  for (gx_id id = 0; id < nest->fn->insns.count; id++)
    {
      unsigned op = nest->fn->insns.at[id].op;
      if ((op == GX_OP_CALL || op == GX_OP_SPAWN
           || (op >= GX_OP_LOAD && op <= GX_OP_ATOMIC
               && gx_note_of (nest->fn, id)->reach != GX_REACH_SCALAR))
          && gx_in_loop_p (nest, cycle, id))
        GX_PUSH (arena, found, id);
    }
  return found;
}

/* Return an array that one of the loops A and B of NEST stores and the other
   uses, or null.  Set *DOUBT if they may have one under different names.  */

static const char *
common_array (const struct gx_nest *nest, gx_id a, gx_id b, bool *doubt)
{
  const struct gx_function *fn = nest->fn;
  struct gx_arena arena = { 0 };
  gx_id_vec first = effects_in (&arena, nest, a);
  gx_id_vec second = effects_in (&arena, nest, b);
  const char *array = NULL;
  for (gx_id i = 0; !array && i < first.count; i++)
    for (gx_id k = 0; !array && k < second.count; k++)
      {
        unsigned op = fn->insns.at[first.at[i]].op;
        const struct gx_note *x = gx_note_of (fn, first.at[i]);
        const struct gx_note *y = gx_note_of (fn, second.at[k]);
        if (op == fn->insns.at[second.at[k]].op
            && (op == GX_OP_LOAD || op == GX_OP_ATOMIC))
          continue;
        if (x->base && y->base && strcmp (x->base, y->base) == 0)
          array = x->base;
        *doubt |= !x->base || !y->base
                  || (!fn->fortran
                      && (x->reach != GX_REACH_ARRAY
                          || y->reach != GX_REACH_ARRAY));
      }
  gx_arena_release (&arena);
  return array;
}

struct gx_fix
gx_keep_partner (struct gx_results *results, struct gx_source_loop loop,
                 struct gx_fix fix)
{
  struct gx_arena *arena = &results->arena;
  if (!fix.text || gx_none_p (&fix) || !loop.nest)
    return fix;
  const struct gx_nest *nest = loop.nest;
  const struct gx_function_result *kernel
      = results->by_id[loop.function]->kernel;
  gx_axes shared = gx_loop_of (loop)->shared;
  gx_axes axis = shared & GX_GANG && !(kernel && kernel->usage.gangs == 1)
                     ? GX_GANG
                 : nest->openacc ? 0
                                 : shared & GX_WORKER;
  const char *doubtful = NULL;
  for (gx_id other = 1; axis && other < nest->flow.cycles.count; other++)
    if (partners_p (nest, loop.cycle, other, axis))
      {
        bool doubt = false;
        const char *array = common_array (nest, loop.cycle, other, &doubt);
        const char *line = gx_format (arena, "%d", line_of (nest, other));
        if (array)
          return GX_FIX (arena, NONE_PARTNER, line,
                         nest->openacc     ? "gang"
                         : axis == GX_GANG ? "team"
                                           : "thread",
                         array);
        doubtful = doubt && !doubtful ? line : doubtful;
      }
  return doubtful ? gx_add_condition (arena, fix,
                                      GX_FIX (arena, IF_UNPAIRED, doubtful))
                  : fix;
}

struct gx_fix
gx_keep_directive_partner (struct gx_results *results,
                           const struct gx_function_result *function,
                           const struct gx_source_fact *directive,
                           struct gx_fix fix)
{
  const struct gx_function_result *region
      = function->kernel ? function->kernel : function;
  for (gx_id i = 0; directive && i < region->usage.reached.count; i++)
    {
      struct gx_source_loop loop = { region->usage.reached.at[i], NULL, 1 };
      loop.nest = gx_nest_of (results, loop.function);
      for (; loop.nest && loop.cycle < loop.nest->flow.cycles.count;
           loop.cycle++)
        {
          const struct gx_source_fact *its
              = gx_loop_of (loop)->shared
                    ? gx_directive_at_loop (results, loop)
                    : NULL;
          struct gx_fix kept = its && its->line == directive->line
                                   ? gx_keep_partner (results, loop, fix)
                                   : fix;
          if (kept.text != fix.text)
            return kept;
        }
    }
  return fix;
}
