/* Run the blocks of a kernel, and detect deadlock and livelock.

   Without a seed the blocks run one after another.  With one, they start in a
   shuffled order and several are resident.

   The resident blocks are stuck if all their warps wait at barriers.  They are
   also stuck if a fixed schedule brings them back to a state that they had
   before, as when warps spin on a lock that nobody will release.  That is
   found by keeping the state of each round whose number is a power of two.
   With a seed, the schedule is fixed for a while after each such round.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"

enum
{
  /* Shorter blocks are spared the cost of keeping a state.  */
  FIRST_KEPT_ROUND = 1024,

  /* With a seed, the schedule is fixed in one of so many later rounds.  */
  FIXED_SHARE = 8,

  /* A warp has one of so many paces, and keeps it for about so many turns.  */
  N_PACES = 9,
  PACE_TURNS = 64,

  /* Progress is told after so many rounds.  */
  PROGRESS_ROUNDS = 1024
};

/* The state of the blocks, hashed.  The registers cost the most to hash, so
   they are looked at again only if the rest is the same, and less often each
   time that they differ.  */
struct watch
{
  uint64_t round;
  bool valid; /* The schedule has been fixed since the state was kept.  */
  uint64_t outline, registers;
  uint64_t matches;
};

static gx_id
count_warps (const struct sim_launch *launch)
{
  return launch->n_resident * launch->n_warps;
}

/* Return the resident warp of LAUNCH that has the number N among all.  */
static struct sim_warp *
nth_warp (const struct sim_launch *launch, gx_id n)
{
  return &launch->resident[n / launch->n_warps]->warps[n % launch->n_warps];
}

static uint64_t
hash_outline (const struct sim_launch *launch)
{
  uint64_t hash = launch->memory_hash;
  for (gx_id n = 0; n < count_warps (launch); n++)
    hash = sim_mix (hash, (uintptr_t) nth_warp (launch, n)->insn);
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
hash_path (uint64_t hash, const struct sim_path *path)
{
  hash = sim_mix (sim_mix (hash, (uintptr_t) path->next), path->lanes);
  for (const struct sim_frame *frame = path->frame; frame;
       frame = frame->caller)
    hash = hash_frame (sim_mix (hash, (uintptr_t) frame->call), frame);
  return hash;
}

static uint64_t
hash_registers (const struct sim_launch *launch)
{
  uint64_t hash = 0;
  for (gx_id n = 0; n < count_warps (launch); n++)
    {
      const struct sim_warp *warp = nth_warp (launch, n);
      hash = sim_mix (sim_mix (hash, warp->waiting),
                      (uint64_t) warp->favourite);
      for (gx_id i = 0; i < warp->n_paths; i++)
        hash = hash_path (hash, &warp->paths[i]);
    }
  return hash;
}

/* Look at LAUNCH after a round, and say how the next is to be scheduled.
   Return true if its state is an old one.  */
static bool
repeats_p (struct sim_launch *launch, struct watch *watch)
{
  uint64_t round = ++watch->round;
  bool was_fixed = !launch->at_random;
  if (sim_settings.seeded)
    {
      /* The schedule is fixed from a little before a kept round, so that the
         warps have fallen into their cycles by then.  */
      uint64_t span = round / FIXED_SHARE / 2;
      launch->at_random = round + span < FIRST_KEPT_ROUND
                          || __builtin_clzll (round + span)
                                 == __builtin_clzll (round - span);
    }
  if (round < FIRST_KEPT_ROUND)
    return false;
  if ((round & (round - 1)) == 0)
    {
      *watch = (struct watch){ round, true, hash_outline (launch),
                               hash_registers (launch), 0 };
      return false;
    }
  watch->valid &= was_fixed;
  return watch->valid && hash_outline (launch) == watch->outline
         && ++watch->matches <= round / 64
         && hash_registers (launch) == watch->registers;
}

/* The warps of LAUNCH spin.  Return true if some lanes that waited at a join
   now go on, as they do from sm_70 on.  */
static bool
break_spin (const struct sim_launch *launch)
{
  bool broken = false;
  for (gx_id n = 0; n < count_warps (launch) && sim_settings.seeded; n++)
    {
      struct sim_warp *warp = nth_warp (launch, n);
      for (gx_id i = warp->n_paths; i-- > 0;)
        broken |= sim_yield (warp, &warp->paths[i]);
    }
  return broken;
}

/* Give WARP its turn in a round, which with a seed it may miss.  */
static void
give_turn (struct sim_launch *launch, struct sim_warp *warp)
{
  if (launch->at_random)
    {
      uint32_t draw = sim_random (PACE_TURNS);
      if (draw == 0)
        warp->pace = sim_random (N_PACES);
      if (draw % 2)
        return;
    }
  sim_take_turn (warp);
  if (!warp->alive)
    sim_open_barriers (launch, warp->block);
}

/* Give each warp a turn.  Return the slot of a block that has ended, or
   GX_NONE.  */
static gx_id
run_round (struct sim_launch *launch)
{
  gx_id ended = GX_NONE;
  for (gx_id slot = 0; slot < launch->n_resident; slot++)
    {
      struct sim_warp *warps = launch->resident[slot]->warps;
      bool alive = false, ready = false;
      for (gx_id i = 0; i < launch->n_warps && !launch->trapped; i++)
        {
          if (warps[i].alive && !warps[i].waiting)
            {
              ready = true;
              give_turn (launch, &warps[i]);
            }
          alive |= warps[i].alive != 0;
        }
      if (alive && !ready)
        sim_deadlock (launch, "every warp waits at a barrier");
      if (!alive)
        ended = slot;
    }
  return ended;
}

/* Run the resident blocks until one ends or the kernel traps.  Return the slot
   of that block.  N_ENDED of the COUNT blocks are done.  */
static gx_id
run_blocks (struct sim_launch *launch, uint64_t n_ended, uint64_t count)
{
  struct watch watch = { 0 };
  launch->at_random = sim_settings.seeded;
  for (;;)
    {
      if (launch->counting && watch.round % PROGRESS_ROUNDS == 0)
        sim_tell_progress (launch->kernel->name, n_ended, count);
      gx_id ended = run_round (launch);
      if (ended != GX_NONE || launch->trapped)
        return ended;
      if (!repeats_p (launch, &watch))
        continue;
      if (!break_spin (launch))
        sim_deadlock (launch, "the warps spin, and nothing changes");
      watch = (struct watch){ 0 };
    }
}

/* Start the block of LAUNCH that has the linear index NUMBER in BLOCK.  */
static void
start_block (struct sim_launch *launch, struct sim_block *block,
             uint64_t number)
{
  unsigned n_threads = launch->block[0] * launch->block[1] * launch->block[2];
  block->number = (uint32_t) number;
  sim_global_start_block (launch, block);
  for (int axis = 0; axis < 3; number /= launch->grid[axis++])
    block->id[axis] = (unsigned) (number % launch->grid[axis]);
  memset (block->barriers, 0, sizeof block->barriers);
  sim_poison (block->shared, sim_shared_size (launch));
  for (gx_id i = 0; i < launch->n_warps; i++)
    {
      struct sim_warp *warp = &block->warps[i];
      unsigned left = n_threads - (unsigned) i * SIM_LANES;
      warp->launch = launch;
      warp->block = block;
      warp->index = i;
      warp->pace = sim_settings.seeded ? sim_random (N_PACES) : 0;
      sim_start_warp (warp, left < SIM_LANES ? (UINT32_C (1) << left) - 1
                                             : UINT32_MAX);
    }
  if (launch->checking_races)
    sim_races_start_block (launch, block);
}

/* Whether LAUNCH runs constructors or destructors, as from GCC 15 on.  */
static bool
housekeeping_p (const struct sim_launch *launch)
{
  static const char prefix[] = "__do_global_";
  return strncmp (launch->kernel->name.at, prefix, sizeof prefix - 1) == 0;
}

/* GCC gives an OpenMP kernel its data, its stacks and the size of each.  One
   for housekeeping gets only the end of its stack.  */
static void
find_openmp_state (struct sim_launch *launch)
{
  const struct sim_function *kernel = launch->kernel;
  if (kernel->parameters.count == 1 && housekeeping_p (launch))
    {
      launch->stack_size = (uint32_t) launch->arguments[0];
      launch->stacks = launch->arguments[0] - launch->stack_size;
    }
  if (kernel->parameters.count != 3
      || !sim_find_symbol (kernel->module, kernel->object,
                           sim_text_of ("__nvptx_stacks")))
    return;
  launch->stacks = launch->arguments[1];
  launch->stack_size = launch->arguments[2];
  launch->modes = sim_find_symbol (kernel->module, kernel->object,
                                   sim_text_of ("__nvptx_uni"));
}

/* The order in which the blocks start: by steps, modulo their count.  */
struct order
{
  uint64_t count, next, step, n_started;
};

static uint64_t
greatest_common_divisor (uint64_t a, uint64_t b)
{
  while (b != 0)
    {
      uint64_t rest = a % b;
      a = b;
      b = rest;
    }
  return a;
}

static struct order
choose_order (const unsigned *grid)
{
  struct order order = { (uint64_t) grid[0] * grid[1] * grid[2], 0, 1, 0 };
  if (sim_settings.seeded && order.count > 1)
    {
      order.next = sim_random (UINT32_MAX) % order.count;
      do
        order.step = sim_random (UINT32_MAX) % order.count;
      while (greatest_common_divisor (order.step, order.count) != 1);
    }
  return order;
}

/* Start the next block of ORDER in BLOCK.  Return false if none is left.  */
static bool
start_next_block (struct sim_launch *launch, struct sim_block *block,
                  struct order *order)
{
  if (order->n_started == order->count)
    return false;
  start_block (launch, block, order->next);
  order->next = (order->next + order->step) % order->count;
  order->n_started++;
  return true;
}

bool
sim_run_kernel (struct sim_launch *launch)
{
  static struct sim_block blocks[SIM_MAX_RESIDENT];
  struct gx_arena arena = { 0 };
  const unsigned *block = launch->block;
  launch->counting = sim_settings.counters && !housekeeping_p (launch);
  launch->checking_races = sim_settings.races;
  launch->checking_global = sim_settings.global;
  launch->observed
      = launch->counting || launch->checking_races || launch->checking_global;
  launch->n_warps
      = (gx_id) ((block[0] * block[1] * block[2] + SIM_LANES - 1) / SIM_LANES);
  find_openmp_state (launch);

  struct order order = choose_order (launch->grid);
  for (gx_id i = 0; i < (sim_settings.seeded ? SIM_MAX_RESIDENT : 1); i++)
    {
      blocks[i].shared = gx_take (&arena, sim_shared_size (launch) + 1, 1);
      if (start_next_block (launch, &blocks[i], &order))
        launch->resident[launch->n_resident++] = &blocks[i];
    }
  while (launch->n_resident > 0)
    {
      gx_id slot = run_blocks (launch,
                               order.n_started - (uint64_t) launch->n_resident,
                               order.count);
      if (launch->trapped)
        break;
      if (!start_next_block (launch, launch->resident[slot], &order))
        launch->resident[slot] = launch->resident[--launch->n_resident];
    }

  if (launch->counting)
    sim_write_counters (launch, sim_settings.counters);
  sim_global_end_launch ();
  gx_arena_release (&arena);
  return !launch->trapped;
}
