/* Registers, and the special registers that tell a lane where it is.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

uint64_t *
sim_spread (struct sim_frame *frame, gx_id reg)
{
  struct sim_register *state = &frame->registers[reg];
  uint64_t *row = frame->rows[reg];
  if (!state->spread)
    {
      uint64_t common = state->common;
      for (unsigned lane = 0; lane < SIM_LANES; lane++)
        row[lane] = common;
      state->spread = SIM_LANES - 1;
    }
  return row;
}

void
sim_write (struct sim_frame *frame, gx_id reg, sim_mask mask,
           struct sim_values values)
{
  if (reg == GX_NONE)
    return;
  uint64_t first = sim_lane (values, sim_first_lane (mask));
  sim_mask unchecked = values.spread ? mask : 0;
  while (unchecked && values.at[sim_first_lane (unchecked)] == first)
    unchecked &= unchecked - 1;
  if (!unchecked)
    {
      sim_write_common (frame, reg, mask, first);
      return;
    }
  uint64_t *row = sim_spread (frame, reg);
  SIM_FOR_LANES (lane, mask)
    row[lane] = values.at[lane];
}

uint32_t
sim_read_agreed (const struct sim_warp *warp,
                 const struct sim_operand *operand, sim_mask mask)
{
  struct sim_values values = sim_read (warp->frame, operand);
  uint32_t first = (uint32_t) sim_lane (values, sim_first_lane (mask));
  SIM_FOR_LANES (lane, values.spread ? mask : 0)
    if ((uint32_t) values.at[lane] != first)
      sim_fault (warp, "the lanes differ on an operand that they must share");
  return first;
}

/* Return the coordinate on AXIS of the first lane of WARP, plus LANE.  */
static unsigned
thread_id (const struct sim_warp *warp, unsigned lane, unsigned axis)
{
  const unsigned *block = warp->launch->block;
  unsigned id = (unsigned) warp->index * SIM_LANES + lane;
  for (unsigned i = 0; i < axis; i++)
    id /= block[i];
  return id % block[axis];
}

static uint64_t
special_value (const struct sim_warp *warp, unsigned special, unsigned lane)
{
  /* It is no measure of time, but it never runs backwards.  */
  static uint64_t clock;

  if (special == SIM_CLOCK)
    return clock += 1000;
  if (special == SIM_DYNAMIC_SIZE)
    return warp->launch->dynamic_size;
  if (special == SIM_LANEID)
    return lane;
  if (special >= SIM_NCTAID)
    return warp->launch->grid[special - SIM_NCTAID];
  if (special >= SIM_CTAID)
    return warp->block->id[special - SIM_CTAID];
  if (special >= SIM_NTID)
    return warp->launch->block[special - SIM_NTID];
  return thread_id (warp, lane, special);
}

static bool
special_varies_p (const struct sim_launch *launch, unsigned special)
{
  return special == SIM_LANEID || special == SIM_TID
         || (special < SIM_NTID && launch->block[0] % SIM_LANES != 0);
}

void
sim_read_special (struct sim_warp *warp, sim_mask mask)
{
  unsigned special = warp->insn->variant;
  gx_id result = warp->insn->operands[0].reg;
  if (!special_varies_p (warp->launch, special))
    {
      sim_write_common (warp->frame, result, mask,
                        special_value (warp, special, 0));
      return;
    }
  uint64_t *row = sim_spread (warp->frame, result);
  SIM_FOR_LANES (lane, mask)
    row[lane] = special_value (warp, special, lane);
}
