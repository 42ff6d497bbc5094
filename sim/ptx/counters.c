/* Count what kernels do, for each instruction, and write the totals for each
   launch and each source line as one line of JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  SECTOR_SIZE = 32,
  N_BANKS = 32,
  BANK_WIDTH = 4
};

/* Return the lanes of MASK that are the first to touch their piece of memory,
   which is cut into pieces of SIZE bytes.  */
static sim_mask
distinct_lanes (sim_mask mask, const uint64_t *addresses, unsigned size)
{
  sim_mask distinct = 0;
  while (mask)
    {
      unsigned first = sim_first_lane (mask);
      distinct |= UINT32_C (1) << first;
      SIM_FOR_LANES (lane, mask)
        if ((addresses[lane] ^ addresses[first]) < size)
          mask &= ~(UINT32_C (1) << lane);
    }
  return distinct;
}

/* The banks serve 128 bytes at a time, so wide accesses go by parts of the
   warp.  A part takes as many passes as a bank has different words.  */
static unsigned
bank_conflicts (sim_mask mask, const uint64_t *addresses, unsigned size)
{
  size = size < BANK_WIDTH ? BANK_WIDTH : size;
  unsigned part_size = N_BANKS * BANK_WIDTH / size, conflicts = 0;
  for (unsigned first = 0; first < SIM_LANES; first += part_size)
    {
      sim_mask part = UINT32_MAX >> (SIM_LANES - part_size) << first;
      unsigned words[N_BANKS] = { 0 }, passes = 1;
      SIM_FOR_LANES (lane, distinct_lanes (mask & part, addresses, size))
        if (++words[addresses[lane] / BANK_WIDTH % N_BANKS] > passes)
          passes++;
      conflicts += passes - 1;
    }
  return conflicts;
}

static sim_mask
lanes_in_region (sim_mask mask, const uint64_t *addresses, uint64_t start)
{
  sim_mask found = 0;
  SIM_FOR_LANES (lane, mask)
    found |= (sim_mask) (addresses[lane] >> 32 == start >> 32) << lane;
  return found;
}

void
sim_count_access (const struct sim_warp *warp, sim_mask mask,
                  const uint64_t *addresses)
{
  const struct sim_function *function = warp->frame->function;
  uint64_t *counts = function->counts[warp->insn - function->insns.at];
  uint64_t size
      = warp->insn->type.bits / 8U * (uint64_t) warp->insn->n_elements;
  sim_mask local = 0, shared = 0, stack = 0;
  for (sim_mask left = mask, alike; left; left &= ~alike)
    {
      uint64_t address = addresses[sim_first_lane (left)];
      const struct sim_frame_object *object = sim_frame_object_of (address);
      alike = lanes_in_region (left, addresses, address);
      if (object)
        *(object->space == SIM_LOCAL ? &local : &stack) |= alike;
      else if (address >> 32 == sim_window (SIM_SHARED) >> 32)
        shared |= alike;
    }
  sim_mask global = mask & ~(local | shared | stack);

  counts[SIM_LOCAL_BYTES] += size * (unsigned) __builtin_popcount (local);
  counts[SIM_STACK_BYTES] += size * (unsigned) __builtin_popcount (stack);
  counts[SIM_GLOBAL_REQUESTS] += global != 0;
  counts[SIM_SECTORS] += (unsigned) __builtin_popcount (
      distinct_lanes (global, addresses, SECTOR_SIZE));
  counts[SIM_SHARED_REQUESTS] += shared != 0;
  if (shared)
    counts[SIM_BANK_CONFLICTS]
        += bank_conflicts (shared, addresses, (unsigned) size);
}

/* Whether INSN asks for the thread's position, as the code of a directive
 * does. */
static bool
scheduling_p (const struct sim_insn *insn)
{
  if (insn->op != SIM_CALL)
    return insn->op == SIM_SPECIAL;
  struct sim_text text = sim_rest_of_line (insn->text);
  return memmem (text.at, (size_t) text.length, "omp_get_",
                 strlen ("omp_get_"));
}

/* Add the lines of FUNCTION that ran to RECORD, and clear them.  */
static void
record_function (struct sim_record *record,
                 const struct sim_function *function)
{
  struct gx_arena arena = { 0 };
  GX_VEC (struct sim_tally) tallies = { 0 };
  bool placed = false;
  for (gx_id i = 0; i < function->insns.count; i++)
    if (function->counts[i][SIM_INSTRUCTIONS])
      {
        const struct sim_insn *insn = &function->insns.at[i];
        struct sim_tally tally = { .line = insn->line };
        if (insn->line)
          tally.file = function->object->files.at[insn->file];
        memcpy (tally.counts, function->counts[i], sizeof tally.counts);
        memset (function->counts[i], 0, sizeof function->counts[i]);
        gx_id last = GX_PUSH (&arena, tallies, tally);

        /* The first tally gives the function its line.  Failing better, that
           is the line of the last branch back, which closes the outer loop. */
        if (!placed && insn->line
            && (scheduling_p (insn)
                || (insn->op == SIM_BRANCH && insn->target <= i)))
          {
            tallies.at[last] = tallies.at[0];
            tallies.at[0] = tally;
            placed = insn->op != SIM_BRANCH;
          }
      }
  sim_record_function (record, function->name, tallies.at, tallies.count);
  gx_arena_release (&arena);
}

void
sim_write_counters (const struct sim_launch *launch, const char *path)
{
  const struct sim_module *module = launch->kernel->module;
  struct sim_record record = sim_begin_record (path, launch->kernel->name,
                                               launch->grid, launch->block);
  for (gx_id i = 0; i < module->functions.count; i++)
    record_function (&record, module->functions.at[i]);
  sim_end_record (&record, launch->n_claims_checked);
}
