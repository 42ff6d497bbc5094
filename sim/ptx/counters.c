/* Count what kernels do, for each instruction, and write the totals for each
   launch and each source line as one line of JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "report/json-syntax.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  SECTOR_SIZE = 32,
  N_BANKS = 32,
  BANK_WIDTH = 4
};

static const char *const counter_names[SIM_N_COUNTERS] = {
  "instructions",    "active_lanes",   "global_requests", "sectors",
  "shared_requests", "bank_conflicts", "local_bytes",     "stack_bytes"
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

/* The counts of some instructions of one function.  */
struct tally
{
  gx_id file, line;
  uint64_t counts[SIM_N_COUNTERS];
};

static int
compare_tallies (const void *left, const void *right)
{
  const struct tally *a = left, *b = right;
  return a->file != b->file ? a->file - b->file : a->line - b->line;
}

static void
add_counts (uint64_t *sums, const uint64_t *counts)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    sums[i] += counts[i];
}

static void
print_string (FILE *file, const char *key, struct sim_text text)
{
  fprintf (file, "\"%s\":", key);
  gx_json_text (file, text.at, (size_t) text.length);
  fputc (',', file);
}

/* Print COUNTS, and close the record.  */
static void
print_counts (FILE *file, const uint64_t *counts)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    fprintf (file, "\"%s\":%lu%c", counter_names[i], counts[i],
             i + 1 < SIM_N_COUNTERS ? ',' : '}');
}

/* Print the lines of FUNCTION that ran, add them to TOTALS, and clear them. */
static void
print_lines (FILE *file, const struct sim_function *function, uint64_t *totals)
{
  struct gx_arena arena = { 0 };
  GX_VEC (struct tally) tallies = { 0 };
  for (gx_id i = 0; i < function->insns.count; i++)
    if (function->counts[i][SIM_INSTRUCTIONS])
      {
        const struct sim_insn *insn = &function->insns.at[i];
        struct tally tally = { insn->file, insn->line, { 0 } };
        add_counts (tally.counts, function->counts[i]);
        memset (function->counts[i], 0, sizeof function->counts[i]);
        GX_PUSH (&arena, tallies, tally);
      }
  if (tallies.count > 0)
    qsort (tallies.at, (size_t) tallies.count, sizeof *tallies.at,
           compare_tallies);
  for (gx_id i = 0; i < tallies.count; i++)
    {
      struct tally *tally = &tallies.at[i];
      if (i + 1 < tallies.count && compare_tallies (tally, tally + 1) == 0)
        {
          add_counts (tally[1].counts, tally->counts);
          continue;
        }
      fputs (totals[SIM_INSTRUCTIONS] ? ",{" : "{", file);
      print_string (file, "function", function->name);
      if (tally->line)
        {
          print_string (file, "file", function->object->files.at[tally->file]);
          fprintf (file, "\"line\":%d,", tally->line);
        }
      print_counts (file, tally->counts);
      add_counts (totals, tally->counts);
    }
  gx_arena_release (&arena);
}

void
sim_write_counters (const struct sim_launch *launch, const char *path)
{
  const struct sim_module *module = launch->kernel->module;
  uint64_t totals[SIM_N_COUNTERS] = { 0 };
  FILE *file = fopen (path, "a");
  if (!file)
    sim_stop ("cannot write %s: %s", path, strerror (errno));
  fputc ('{', file);
  print_string (file, "kernel", launch->kernel->name);
  fprintf (file, "\"grid\":[%u,%u,%u],\"block\":[%u,%u,%u],\"lines\":[",
           launch->grid[0], launch->grid[1], launch->grid[2], launch->block[0],
           launch->block[1], launch->block[2]);
  for (gx_id i = 0; i < module->functions.count; i++)
    print_lines (file, module->functions.at[i], totals);
  fprintf (file, "],\"claims_checked\":%lu,", launch->n_claims_checked);
  print_counts (file, totals);
  fputc ('\n', file);
  if (ferror (file) | fclose (file))
    sim_stop ("cannot write %s: %s", path, strerror (errno));
}
