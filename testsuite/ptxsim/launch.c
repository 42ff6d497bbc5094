/* Run the blocks of a kernel, and notice when one can never end.

   A block is stuck if all its warps wait at barriers.  It is also stuck if it
   comes back to a state that it had before, as when warps spin on a lock that
   nobody will release, since the schedule is fixed.  That is found by keeping
   the state of each round whose number is a power of two.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include <stdlib.h>

enum
{
  /* Shorter blocks are spared the cost of keeping a state.  */
  FIRST_KEPT_ROUND = 1024
};

/* The state of a block, hashed.  The registers cost the most to hash, so they
   are looked at again only if the rest is the same, and less often each time
   that they differ.  */
struct watch
{
  uint64_t round;
  uint64_t outline, registers;
  uint64_t matches;
};

static uint64_t
hash_outline (const struct sim_launch *launch)
{
  uint64_t hash = launch->memory_hash;
  for (gx_id i = 0; i < launch->n_warps; i++)
    hash = sim_mix (hash, (uintptr_t) launch->warps[i].insn);
  return hash;
}

static uint64_t
hash_frame (uint64_t hash, const struct sim_frame *frame)
{
  for (struct sim_operand reg = { 0, 0 };
       reg.reg < frame->function->n_registers; reg.reg++)
    {
      struct sim_values values = sim_read (frame, &reg);
      SIM_FOR_LANES (lane, values.spread ? frame->lanes : 1)
        hash = sim_mix (hash, values.at[lane]);
    }
  return hash;
}

static uint64_t
hash_registers (const struct sim_launch *launch)
{
  uint64_t hash = 0;
  for (gx_id i = 0; i < launch->n_warps; i++)
    {
      const struct sim_warp *warp = &launch->warps[i];
      hash = sim_mix (hash, warp->waiting);
      for (gx_id j = 0; j < warp->paths.count; j++)
        hash = sim_mix (sim_mix (hash, (uintptr_t) warp->paths.at[j].next),
                        warp->paths.at[j].lanes);
      for (gx_id depth = 0; depth < warp->depth; depth++)
        hash = hash_frame (hash, &warp->frames.at[depth]);
    }
  return hash;
}

/* Look at LAUNCH after a round.  Return true if its state is an old one.  */
static bool
repeats_p (const struct sim_launch *launch, struct watch *watch)
{
  uint64_t round = ++watch->round;
  if (round < FIRST_KEPT_ROUND)
    return false;
  if ((round & (round - 1)) == 0)
    {
      *watch = (struct watch){ round, hash_outline (launch),
                               hash_registers (launch), 0 };
      return false;
    }
  return hash_outline (launch) == watch->outline
         && ++watch->matches <= round / 64
         && hash_registers (launch) == watch->registers;
}

/* Give each warp a turn.  Return false if all have ended.  */
static bool
run_round (struct sim_launch *launch)
{
  bool alive = false, moved = false;
  for (gx_id i = 0; i < launch->n_warps && !launch->trapped; i++)
    {
      struct sim_warp *warp = &launch->warps[i];
      if (warp->alive && !warp->waiting)
        {
          moved = true;
          sim_take_turn (warp);
          if (!warp->alive)
            sim_open_barriers (launch);
        }
      alive |= warp->alive != 0;
    }
  if (alive && !moved)
    sim_deadlock (launch, "every warp waits at a barrier");
  return alive && !launch->trapped;
}

static void
run_block (struct sim_launch *launch, unsigned n_threads)
{
  memset (launch->barriers, 0, sizeof launch->barriers);
  memset (launch->shared, 0, sim_shared_size (launch));
  for (gx_id i = 0; i < launch->n_warps; i++)
    {
      unsigned left = n_threads - (unsigned) i * SIM_LANES;
      launch->warps[i].launch = launch;
      launch->warps[i].index = i;
      sim_start_warp (&launch->warps[i], left < SIM_LANES
                                             ? (UINT32_C (1) << left) - 1
                                             : UINT32_MAX);
    }
  if (launch->checking_races)
    sim_races_start_block (launch);

  struct watch watch = { 0 };
  while (run_round (launch))
    if (repeats_p (launch, &watch))
      sim_deadlock (launch, "the warps spin, and nothing changes");
}

/* GCC gives an OpenMP kernel its data, its stacks and the size of each.  */
static uint64_t
find_stacks (const struct sim_launch *launch)
{
  const struct sim_function *kernel = launch->kernel;
  struct sim_text table = sim_text_of ("__nvptx_stacks");
  if (kernel->parameters.count != 3
      || !sim_find_symbol (kernel->module, kernel->object, table))
    return 0;
  return launch->arguments[1];
}

static const char *
setting (const char *name)
{
  const char *value = getenv (name);
  return value && *value && strcmp (value, "0") != 0 ? value : NULL;
}

bool
sim_run_kernel (struct sim_launch *launch)
{
  static struct sim_warp warps[SIM_MAX_WARPS];
  struct gx_arena arena = { 0 };
  const char *counters = setting ("PTXSIM_COUNTERS");
  unsigned n_threads = launch->block[0] * launch->block[1] * launch->block[2];
  launch->counting = counters != NULL;
  launch->checking_races = setting ("PTXSIM_RACES") != NULL;
  launch->stacks = find_stacks (launch);
  launch->warps = warps;
  launch->n_warps = (gx_id) ((n_threads + SIM_LANES - 1) / SIM_LANES);
  launch->shared = gx_take (&arena, sim_shared_size (launch) + 1, 1);

  unsigned *id = launch->block_id;
  for (id[2] = 0; id[2] < launch->grid[2]; id[2]++)
    for (id[1] = 0; id[1] < launch->grid[1]; id[1]++)
      for (id[0] = 0; id[0] < launch->grid[0] && !launch->trapped; id[0]++)
        run_block (launch, n_threads);

  if (counters)
    sim_write_counters (launch, counters);
  gx_arena_release (&arena);
  return !launch->trapped;
}
