/* What a kernel's launch allows the plugin to add to it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/launch.h"

#include "core/graph.h"

enum
{
  /* The registers that are left to a function's addresses and counters.  */
  OTHER_REGISTERS = 8,

  /* Warps are dealt out to four schedulers, and registers in eights.  */
  SCHEDULERS = 4,
  REGISTER_STEP = 8
};

/* The most registers that a thread of LAUNCH may have.  */

static int64_t
limit_of (const struct gx_allocator *allocator, struct gx_launch launch)
{
  int64_t most = allocator->kernel_limit[GX_MAIN_FILE];
  if (!launch.threads || !allocator->block_registers)
    return most;
  int64_t step = (int64_t) allocator->lanes * SCHEDULERS;
  int64_t threads = (launch.threads + step - 1) / step * step;
  int64_t fitting
      = allocator->block_registers / threads / REGISTER_STEP * REGISTER_STEP;
  return fitting < most ? fitting : most;
}

bool
gx_crowded_p (const struct gx_allocator *allocator, struct gx_launch launch)
{
  return limit_of (allocator, launch) < allocator->kernel_limit[GX_MAIN_FILE];
}

/* What ALLOCATOR would use if LIVE registers were live, also across any calls.
   Under a directive it is as thrifty in a routine as in a kernel.  */

static int64_t
estimate (const struct gx_allocator *allocator, struct gx_launch launch,
          int64_t live)
{
  struct gx_demand demand
      = { .kernel = true,
          .openmp = launch.openmp,
          .calls = launch.calls,
          .own = { live },
          .across = { launch.openmp && launch.calls ? live : 0 },
          .pinned = live };
  int64_t files[GX_N_FILES];
  allocator->estimate (&demand, files);
  return files[GX_MAIN_FILE];
}

gx_id
gx_add_chain_node (struct gx_chains *chains, bool routine)
{
  GX_PUSH (&chains->arena, chains->saved, routine ? OTHER_REGISTERS : 0);
  return chains->saved.count - 1;
}

void
gx_add_chain_call (struct gx_chains *chains, gx_id caller, gx_id callee)
{
  GX_PUSH (&chains->arena, chains->callers, caller);
  GX_PUSH (&chains->arena, chains->callees, callee);
}

/* The most that the nodes of CHAINS save on a path of GRAPH after START, or
   GX_ENDLESS if one leads to a cycle.  */

static int64_t
heaviest_path (struct gx_arena *arena, const struct gx_chains *chains,
               const struct gx_graph *graph, gx_id start)
{
  struct gx_search search = gx_depth_first (arena, graph, start);
  int64_t *after = GX_NEW (arena, int64_t, graph->n_nodes);
  for (gx_id rank = search.n_reached - 1; rank >= 0; rank--)
    {
      gx_id node = search.order[rank];
      GX_FOR_GROUP (edge, graph->out, node)
        {
          gx_id next = graph->to[edge];
          if (search.rank[next] <= rank)
            return GX_ENDLESS;
          int64_t weight = chains->saved.at[next] + after[next];
          after[node] = weight > after[node] ? weight : after[node];
        }
    }
  return after[start];
}

int64_t
gx_stacked_registers (const struct gx_chains *chains, gx_id node)
{
  struct gx_arena arena = { 0 };
  struct gx_graph down
      = gx_make_graph (&arena, chains->saved.count, chains->callers.count,
                       chains->callers.at, chains->callees.at);
  struct gx_graph up = gx_reverse_graph (&down);
  int64_t sum = heaviest_path (&arena, chains, &down, node)
                + heaviest_path (&arena, chains, &up, node);
  gx_arena_release (&arena);
  return sum < GX_ENDLESS ? sum : GX_ENDLESS;
}

struct gx_register_budget
gx_find_register_budget (const struct gx_allocator *allocator,
                         struct gx_launch launch)
{
  bool crowded = gx_crowded_p (allocator, launch);
  if (crowded && launch.unbounded)
    return (struct gx_register_budget){ 0, GX_REFUSED_UNBOUNDED };
  if (launch.stacked == GX_ENDLESS)
    return (struct gx_register_budget){ 0, GX_REFUSED_STACK };
  int64_t limit = limit_of (allocator, launch), live = limit;
  while (live > OTHER_REGISTERS && estimate (allocator, launch, live) > limit)
    live--;
  if (launch.openmp && launch.stacked)
    return (struct gx_register_budget){
      live - OTHER_REGISTERS - launch.stacked, GX_REFUSED_STACK
    };
  return (struct gx_register_budget){ live - OTHER_REGISTERS,
                                      crowded ? GX_REFUSED_LAUNCH
                                              : GX_REFUSED_SPILL };
}

/* Whether a change may have raised the registers of FN itself.  Fences take
   none, and a variable that has only lost its dead slot takes no more.  */

static bool
changed_p (const struct gx_function *fn)
{
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (!fn->webs.at[i].refusal)
      return true;
  return fn->storage;
}

bool
gx_grown_p (const struct gx_unit *unit, gx_id kernel)
{
  struct gx_arena arena = { 0 };
  bool *seen = GX_NEW (&arena, bool, unit->functions.count), grown = false;
  struct gx_queue queue = gx_make_queue (&arena, unit->functions.count);
  for (gx_enqueue (&queue, kernel); queue.count && !grown;)
    {
      const struct gx_function *fn = unit->functions.at[gx_dequeue (&queue)];
      grown = changed_p (fn);
      for (gx_id i = 0; i < fn->sites.count; i++)
        {
          gx_id callee = fn->sites.at[i].callee;
          if (callee != GX_NONE && !seen[callee])
            {
              seen[callee] = true;
              gx_enqueue (&queue, callee);
            }
        }
    }
  gx_arena_release (&arena);
  return grown;
}
