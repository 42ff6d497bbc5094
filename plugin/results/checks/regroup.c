/* The fix of divergent-branch that brings like iterations together.

   Where each iteration has an item of its own, the items can be sorted at no
   cost to the kernel.  The cells of a mesh cannot, as a stencil finds its
   neighbours by their places.  And a condition that is computed from the index
   has no data to sort.  Then the indices themselves must be, which scatters
   every access that was contiguous.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/regroup.h"

#include "core/region/facts.h"
#include "results/checks/strides.h"

/* Whether an address with SLOPE is that of the iteration's own item.  */

static bool
itemised_p (struct gx_slope slope)
{
  return slope.kind == GX_SLOPE_SYMBOLIC
         || (slope.kind == GX_SLOPE_CONSTANT && slope.step);
}

/* What the iterations of a kernel do with their own items.  */
struct items
{
  bool loaded;
  int64_t runs;         /* Of the access to one that runs least; or 0.  */
  int64_t scatter_cost; /* Of taking them in another order.  */
};

static struct items
survey_items (struct gx_results *results,
              const struct gx_function_result *kernel)
{
  struct gx_memory_system memory
      = gx_memory_system_of (results->device.target);
  int index_sectors = gx_count_sectors (&memory, sizeof (int), sizeof (int));
  struct items items = { 0 };
  for (gx_id f = 0; f < kernel->usage.reached.count; f++)
    {
      const struct gx_function_result *function
          = results->by_id[kernel->usage.reached.at[f]];
      for (gx_id i = 0; i < function->accesses.count; i++)
        {
          const struct gx_access_result *access = &function->accesses.at[i];
          if (!(access->space & GX_MEMORY_GLOBAL)
              || !itemised_p (access->slope))
            continue;
          int64_t runs = gx_insn_runs (function, access->insn);
          items.loaded
              |= function->fn->insns.at[access->insn].op == GX_OP_LOAD;
          items.scatter_cost += runs * (memory.lanes - access->sectors);
          items.runs = items.runs && items.runs < runs ? items.runs : runs;
        }
    }
  items.scatter_cost
      = (items.scatter_cost + items.runs * index_sectors) * GX_SECTOR_COST;
  return items;
}

/* Whether the condition of BRANCH in FUNCTION is plain arithmetic on the index
   and on what all lanes share.  */

static bool
from_index_p (const struct gx_function_result *function, gx_id branch)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena arena = { 0 };
  bool *seen = GX_NEW (&arena, bool, fn->insns.count);
  gx_id_vec open = { 0 };
  bool plain = true;
  GX_PUSH (&arena, open, branch);
  while (open.count && plain)
    {
      gx_id id = open.at[--open.count];
      const struct gx_insn *insn = &fn->insns.at[id];
      plain = id == branch || (insn->op > GX_OP_PHI && insn->op <= GX_OP_PURE);
      for (gx_id k = 0; k < insn->n_operands; k++)
        if (!seen[insn->operands[k]]
            && gx_use_slope (&function->slopes, id, k).kind
                   > GX_SLOPE_SYMBOLIC)
          {
            seen[insn->operands[k]] = true;
            GX_PUSH (&arena, open, insn->operands[k]);
          }
    }
  gx_arena_release (&arena);
  return plain;
}

/* Whether the loop exit BRANCH of FUNCTION tests a counter.  */

static bool
counted_p (const struct gx_function_result *function, gx_id branch)
{
  const struct gx_function *fn = function->fn;
  const struct gx_insn *test = &fn->insns.at[fn->insns.at[branch].operands[0]];
  for (gx_id k = 0; (test->op == GX_OP_EQUAL || test->op == GX_OP_ORDER)
                    && k < test->n_operands;
       k++)
    {
      gx_id value = gx_strip_conversions (fn, test->operands[k]);
      if (fn->insns.at[value].op == GX_OP_ADD)
        value = gx_strip_conversions (fn, fn->insns.at[value].operands[0]);
      if (fn->insns.at[value].op == GX_OP_PHI
          && gx_counter_step (fn, gx_model_flow (function->model), value))
        return true;
    }
  return false;
}

struct gx_fix
gx_regroup_fix (struct gx_results *results,
                const struct gx_function_result *function, gx_id branch,
                bool leaves, int64_t cost)
{
  struct gx_arena *arena = &results->arena;
  const char *stencil = gx_stencil_along (
      function->fn->facts, gx_lane_index (results, function, branch));
  if (stencil)
    return GX_FIX (arena, NONE_STENCIL, stencil);
  struct items items = function->kernel
                           ? survey_items (results, function->kernel)
                           : (struct items){ .loaded = true };
  if (items.loaded && !from_index_p (function, branch))
    return leaves ? GX_FIX (arena, GROUP_TRIPS, NULL)
                  : GX_FIX (arena, GROUP_OUTCOMES, NULL);
  if (leaves && !counted_p (function, branch))
    return GX_FIX (arena, NONE_UNCOUNTED, "this loop");

  /* A branch must be met once in an iteration, and guard as much as a loop
     does.  Its cost assumes that every warp diverges, and a bound on the index
     splits few.  */
  const int margin = 8;
  bool once = !items.runs || gx_insn_runs (function, branch) <= items.runs;
  if (leaves ? cost <= items.scatter_cost
             : !once || cost <= margin * items.scatter_cost)
    return GX_FIX (arena, NONE_FROM_INDEX, NULL);
  return GX_FIX (arena, SORT_INDICES,
                 leaves ? "have similar trip counts" : "take the same branch");
}
