/* What each function needs together with its callees: registers, stack and
   shared memory.

   The strongly connected components of the call graph are solved callees
   first.  A callee saves the registers that it uses, so a chain of calls needs
   only the maximum over its functions.  Frames add up along a chain, and a
   recursive component counts each of its frames once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/pressure/unit.h"

/* The figures of a component.  OWNER is the member that needs the main file's:
   for itself, or through its call SITE to CALLEE.  */
struct total
{
  int64_t registers[GX_N_FILES];
  int64_t frames, deepest, shared, most_shared;
  gx_id owner, site, callee;
  bool unknown;
};

static int64_t
greater (int64_t a, int64_t b)
{
  return a > b ? a : b;
}

/* Raise the main file's figure in TOTAL to REGISTERS, if that is more, and
   record OWNER, SITE and CALLEE as its cause.  */

static void
offer (struct total *total, int64_t registers, gx_id owner, gx_id site,
       gx_id callee)
{
  if (registers <= total->registers[GX_MAIN_FILE])
    return;
  total->registers[GX_MAIN_FILE] = registers;
  total->owner = owner;
  total->site = site;
  total->callee = callee;
}

/* Add to TOTAL what the function F needs apart from callees in the unit.  */

static void
add_own (const struct gx_pressure *pressure, struct total *total, gx_id f)
{
  const struct gx_allocator *allocator = pressure->allocator;
  const struct gx_function *fn = pressure->unit->functions.at[f];
  struct gx_function_pressure *function = &pressure->functions[f];
  const int64_t *limit = fn->kind == GX_KERNEL ? allocator->kernel_limit
                                               : allocator->callee_limit;
  int64_t wanted[GX_N_FILES];
  allocator->estimate (&function->demand, wanted);
  for (int file = 0; file < GX_N_FILES; file++)
    wanted[file] = wanted[file] < limit[file] ? wanted[file] : limit[file];
  function->limit = limit[GX_MAIN_FILE];
  function->spills = function->demand.own[GX_MAIN_FILE] > function->limit;
  offer (total, wanted[GX_MAIN_FILE], f, GX_NONE, GX_NONE);
  total->registers[GX_SIDE_FILE]
      = greater (total->registers[GX_SIDE_FILE], wanted[GX_SIDE_FILE]);

  total->frames += fn->frame_bytes;
  total->unknown |= fn->frame_grows;
  for (gx_id i = 0; i < fn->variables.count; i++)
    if (fn->variables.at[i].storage == GX_STORAGE_SHARED)
      total->shared += fn->variables.at[i].bytes;
  for (gx_id i = 0; i < fn->sites.count; i++)
    if (fn->sites.at[i].kind == GX_SITE_EXTERNAL)
      {
        offer (total, allocator->library_registers, f, i, GX_NONE);
        total->unknown = true;
      }
    else if (fn->sites.at[i].kind == GX_SITE_TASK)
      total->unknown = true; /* libgomp copies its data to the stack.  */
}

static void
add_callee (const struct gx_call_graph *calls, struct total *totals,
            struct total *total, gx_id edge)
{
  gx_id to = calls->graph.to[edge];
  const struct total *callee = &totals[calls->component[to]];
  if (callee == total)
    return;
  offer (total, callee->registers[GX_MAIN_FILE], calls->graph.from[edge],
         calls->calls[edge].site,
         to < calls->n_functions               ? to
         : callee->owner >= calls->n_functions ? callee->callee
                                               : callee->owner);
  total->registers[GX_SIDE_FILE] = greater (total->registers[GX_SIDE_FILE],
                                            callee->registers[GX_SIDE_FILE]);
  total->deepest = greater (total->deepest, callee->frames + callee->deepest);
  total->most_shared
      = greater (total->most_shared, callee->shared + callee->most_shared);
  total->unknown |= callee->unknown;
}

/* A node with no body, or a signature that no function fits, is unknown.  */

static void
add_node (const struct gx_pressure *pressure,
          const struct gx_call_graph *calls, struct total *totals,
          struct total *total, gx_id node)
{
  if (node >= calls->n_functions)
    total->unknown |= gx_group_size (&calls->graph.out, node) == 0;
  else if (pressure->unit->functions.at[node]->blocks.count)
    add_own (pressure, total, node);
  else
    total->unknown = true;
  GX_FOR_GROUP (edge, calls->graph.out, node)
    add_callee (calls, totals, total, edge);
}

static void
store_total (const struct gx_pressure *pressure,
             const struct gx_call_graph *calls, const struct total *total,
             gx_id f)
{
  struct gx_function_pressure *function = &pressure->functions[f];
  bool through_call = total->owner == f && total->site != GX_NONE;
  for (int file = 0; file < GX_N_FILES; file++)
    function->registers[file] = total->registers[file];
  function->heaviest
      = (struct gx_link){ through_call ? f : GX_NONE, total->site };
  function->heaviest_callee
      = total->owner == f || total->owner >= calls->n_functions ? total->callee
                                                                : total->owner;
  function->raised_by = GX_NONE;
  function->stack_bytes = total->frames + total->deepest;
  function->shared_bytes = total->shared + total->most_shared;
  function->callees_unknown = total->unknown;
}

/* Give each kernel the registers of the most demanding function that OpenMP's
   run-time library can reach through a pointer.  A flat kernel neither enters
   that library nor is called by it.  */

static void
raise_kernels (const struct gx_pressure *pressure)
{
  int64_t most = pressure->allocator->openmp_floor;
  gx_id heaviest = GX_NONE;
  for (gx_id f = 0; f < pressure->unit->functions.count; f++)
    {
      const struct gx_function *fn = pressure->unit->functions.at[f];
      if ((fn->kind != GX_FUNCTION || fn->unknown_callers) && !fn->flat
          && pressure->functions[f].registers[GX_MAIN_FILE] > most)
        most = pressure->functions[heaviest = f].registers[GX_MAIN_FILE];
    }
  for (gx_id f = 0; f < pressure->unit->functions.count; f++)
    {
      struct gx_function_pressure *function = &pressure->functions[f];
      if (!function->demand.kernel || !function->demand.openmp
          || function->registers[GX_MAIN_FILE] >= most)
        continue;
      function->registers[GX_MAIN_FILE] = most;
      function->raised_by = heaviest;
      function->raised_by_library = heaviest == GX_NONE;
    }
}

void
gx_find_totals (struct gx_pressure *pressure,
                const struct gx_call_graph *calls)
{
  struct gx_arena scratch = { 0 };
  struct total *totals = GX_NEW (&scratch, struct total, calls->n_components);
  for (gx_id component = calls->n_components; component-- > 0;)
    {
      struct total *total = &totals[component];
      total->owner = total->site = total->callee = GX_NONE;
      total->unknown = calls->cyclic[component];
      GX_FOR_GROUP (node, calls->members, component)
        add_node (pressure, calls, totals, total, node);
      GX_FOR_GROUP (node, calls->members, component)
        if (node < calls->n_functions)
          store_total (pressure, calls, total, node);
    }
  if (pressure->openmp && pressure->allocator->openmp_floor)
    raise_kernels (pressure);
  gx_arena_release (&scratch);
}
