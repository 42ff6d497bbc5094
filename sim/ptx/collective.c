/* The instructions that lanes or warps run together: shuffles, votes and
   barriers.

   A recent GPU lets the lanes of a warp wait for each other from different
   paths, and an older one does not.  Code that is right for both must reach
   the instruction converged, and anything else stops the run.  With a seed,
   warp.c first gathers the paths that are on their way to the instruction.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

void
sim_require_lanes (const struct sim_warp *warp, sim_mask mask, sim_mask wanted)
{
  if (wanted & warp->alive & ~mask)
    sim_fault (warp,
               "divergent synchronisation: lanes %#x are here, but lanes %#x "
               "are elsewhere",
               mask, wanted & warp->alive & ~mask);
}

/* Return the operand of INSN that names the lanes which take part.  */
static const struct sim_operand *
members_operand (const struct sim_insn *insn)
{
  return &insn->operands[insn->op == SIM_SHUFFLE ? 4
                         : insn->op == SIM_VOTE  ? 2
                                                 : 0];
}

/* Check the lanes that the instruction names, and return those of them that
   LANE runs with.  An instruction that names none takes the lanes of MASK.  */
static sim_mask
members (const struct sim_warp *warp, sim_mask mask, unsigned lane)
{
  const struct sim_operand *operand = members_operand (warp->insn);
  if (operand->reg == GX_NONE && operand->value == 0
      && warp->insn->op != SIM_WARP_SYNC)
    return mask;
  sim_mask named = (sim_mask) sim_lane (sim_read (warp->frame, operand), lane);
  if (!(named >> lane & 1))
    sim_fault (warp, "lane %u is not in its own member mask %#x", lane, named);
  sim_require_lanes (warp, mask, named);
  return named & mask;
}

bool
sim_switches_mode_p (const struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_symbol *modes = warp->launch->modes;
  if (insn->space != SIM_SHARED || !modes)
    return false;
  uint64_t address = sim_lane (sim_read (warp->frame, &insn->operands[0]),
                               sim_first_lane (mask))
                     + insn->offset - sim_window (SIM_SHARED);
  return address - modes->address < modes->size;
}

sim_mask
sim_lanes_awaited (const struct sim_warp *warp, sim_mask mask)
{
  enum sim_op op = warp->insn->op;
  if (op == SIM_BARRIER
      || (op == SIM_STORE && sim_switches_mode_p (warp, mask)))
    return warp->alive;
  if (op != SIM_SHUFFLE && op != SIM_VOTE && op != SIM_WARP_SYNC)
    return 0;
  struct sim_values named
      = sim_read (warp->frame, members_operand (warp->insn));
  sim_mask lanes = 0;
  SIM_FOR_LANES (lane, named.spread ? mask : 1)
    lanes |= (sim_mask) named.at[lane];
  return lanes & warp->alive;
}

/* Return the lane whose value LANE gets.  */
static unsigned
shuffle_source (enum sim_shuffle mode, int lane, int amount, int bounds)
{
  int segment = bounds >> 8 & 31;
  int first = lane & segment, last = first | (bounds & 31 & ~segment);
  int source = mode == SIM_UP          ? lane - amount
               : mode == SIM_DOWN      ? lane + amount
               : mode == SIM_BUTTERFLY ? lane ^ amount
                                       : first | (amount & ~segment);
  bool valid = mode == SIM_UP ? source >= last : source <= last;
  return (unsigned) (valid ? source : lane);
}

void
sim_shuffle (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_values values = sim_read (warp->frame, &insn->operands[1]);
  struct sim_values amounts = sim_read (warp->frame, &insn->operands[2]);
  struct sim_values bounds = sim_read (warp->frame, &insn->operands[3]);
  uint64_t results[SIM_LANES];
  sim_global_meet (warp, false);
  for (sim_mask left = mask, group; left; left &= ~group)
    {
      group = members (warp, mask, sim_first_lane (left));
      SIM_FOR_LANES (lane, group)
        {
          unsigned source = shuffle_source (
              insn->variant, (int) lane, (int) (sim_lane (amounts, lane) & 31),
              (int) (sim_lane (bounds, lane) & 0xffff));
          if (!(group >> source & 1))
            sim_fault (warp, "lane %u reads lane %u, which takes no part",
                       lane, source);
          results[lane] = (uint32_t) sim_lane (values, source);
        }
    }
  sim_write_row (warp->frame, insn->operands[0].reg, mask, results);
}

void
sim_vote (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_values votes = sim_read (warp->frame, &insn->operands[1]);
  sim_global_meet (warp, false);
  for (sim_mask left = mask, group; left; left &= ~group)
    {
      sim_mask ballot = 0;
      group = members (warp, mask, sim_first_lane (left));
      SIM_FOR_LANES (lane, group)
        ballot |= (sim_mask) (sim_lane (votes, lane) & 1) << lane;
      sim_write_common (warp->frame, insn->operands[0].reg, group,
                        insn->variant == SIM_BALLOT ? ballot
                        : insn->variant == SIM_ANY  ? ballot != 0
                                                    : ballot == group);
    }
}

void
sim_sync_warp (struct sim_warp *warp, sim_mask mask)
{
  sim_global_meet (warp, false);
  for (sim_mask left = mask, group; left; left &= ~group)
    {
      group = members (warp, mask, sim_first_lane (left));
      if (warp->launch->checking_races)
        sim_races_sync_warp (warp, group);
    }
}

/* Let WARP go on from BARRIER, with the outcome of the vote if it asked.  */
static void
release (struct sim_warp *warp, const struct sim_barrier *barrier)
{
  const struct sim_insn *insn = warp->insn;
  warp->waiting = false;
  sim_global_meet (warp, true);
  if (insn->variant >= SIM_COUNT_VOTES)
    sim_write_common (warp->frame, insn->operands[2].reg, warp->alive,
                      insn->variant == SIM_COUNT_VOTES ? barrier->ayes
                      : insn->variant == SIM_AND_VOTES ? barrier->noes == 0
                                                       : barrier->ayes != 0);
}

static void
cast_votes (const struct sim_warp *warp, sim_mask mask,
            struct sim_barrier *barrier)
{
  struct sim_values votes = sim_read (warp->frame, &warp->insn->operands[3]);
  SIM_FOR_LANES (lane, mask)
    if ((sim_lane (votes, lane) & 1) != warp->insn->operands[4].value)
      barrier->ayes++;
    else
      barrier->noes++;
}

static void
try_to_open (const struct sim_launch *launch, struct sim_block *block,
             unsigned number)
{
  struct sim_barrier *barrier = &block->barriers[number];
  uint32_t exited = 0;
  for (gx_id i = 0; i < launch->n_warps; i++)
    exited |= (uint32_t) !block->warps[i].alive << i;

  /* PTX releases a barrier that waits only for threads that have exited.  */
  int present = __builtin_popcount (barrier->arrived | exited);
  if (barrier->expected ? (unsigned) __builtin_popcount (barrier->arrived)
                                  < barrier->expected
                              && (present < launch->n_warps
                                  || (unsigned) present < barrier->expected)
                        : present < launch->n_warps)
    return;
  SIM_FOR_LANES (index, barrier->waiting)
    release (&block->warps[index], barrier);
  if (launch->checking_races)
    sim_races_open (block, number, barrier->waiting);
  *barrier = (struct sim_barrier){ 0 };
}

void
sim_open_barriers (const struct sim_launch *launch, struct sim_block *block)
{
  for (unsigned number = 0; number < SIM_N_BARRIERS; number++)
    if (block->barriers[number].arrived)
      try_to_open (launch, block, number);
}

void
sim_arrive (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  sim_require_lanes (warp, mask, UINT32_MAX);
  uint32_t number = sim_read_agreed (warp, &insn->operands[0], mask);
  uint32_t threads = sim_read_agreed (warp, &insn->operands[1], mask);
  if (number >= SIM_N_BARRIERS || threads % SIM_LANES != 0)
    sim_fault (warp, "there is no barrier %u for %u threads", number, threads);

  struct sim_barrier *barrier = &warp->block->barriers[number];
  uint32_t self = UINT32_C (1) << warp->index;
  if (barrier->arrived & self)
    sim_fault (warp, "the warp arrives twice at barrier %u", number);
  barrier->expected = threads / SIM_LANES;
  barrier->arrived |= self;
  if (insn->variant >= SIM_COUNT_VOTES)
    cast_votes (warp, mask, barrier);
  warp->waiting = insn->variant != SIM_GO_ON;
  if (warp->waiting)
    barrier->waiting |= self;
  if (warp->launch->checking_races)
    sim_races_arrive (warp, number);
  try_to_open (warp->launch, warp->block, number);
}
