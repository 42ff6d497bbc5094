/* Count what kernels do, for each instruction, and hand the counts of each
   launch to common/counters.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include <stdlib.h>

enum
{
  LINE_SIZE = 64,
  N_BANKS = 32,
  BANK_WIDTH = 4
};

/* Add PIECE to the *COUNT PIECES unless it is there.  Return true if not.  */
static bool
add_piece (uint64_t *pieces, unsigned *count, uint64_t piece)
{
  for (unsigned i = *count; i-- > 0;)
    if (pieces[i] == piece)
      return false;
  pieces[(*count)++] = piece;
  return true;
}

/* Return the passes beyond the first that LDS needs for SIZE bytes at each of
   the N ADDRESSES.  The banks serve 128 bytes at a time, and lanes that touch
   one word share a pass.  */
static unsigned
bank_conflicts (const uint64_t *addresses, unsigned n, unsigned size)
{
  size = size < BANK_WIDTH ? BANK_WIDTH : size;
  unsigned part = N_BANKS * BANK_WIDTH / size, conflicts = 0;
  for (unsigned first = 0; first < n; first += part)
    {
      uint64_t words[N_BANKS];
      unsigned n_words = 0, in_bank[N_BANKS] = { 0 }, passes = 1;
      for (unsigned i = first; i < n && i < first + part; i++)
        if (add_piece (words, &n_words, addresses[i] / BANK_WIDTH)
            && ++in_bank[addresses[i] / BANK_WIDTH % N_BANKS] > passes)
          passes++;
      conflicts += passes - 1;
    }
  return conflicts;
}

void
gcn_count_access (const struct gcn_launch *launch, const struct gcn_insn *insn,
                  const uint64_t *addresses, unsigned n, unsigned size)
{
  uint64_t lines[GCN_LANES], shared[GCN_LANES];
  unsigned n_lines = 0, n_shared = 0;
  for (unsigned i = 0; i < n; i++)
    if (gcn_stack_address_p (addresses[i])
        || gcn_pooled_stack_p (launch, addresses[i]))
      insn->counts[SIM_STACK_BYTES] += size;
    else if (addresses[i] >> 32 == GCN_LDS_APERTURE)
      shared[n_shared++] = addresses[i];
    else
      add_piece (lines, &n_lines, addresses[i] / LINE_SIZE);
  insn->counts[SIM_GLOBAL_REQUESTS] += n_lines != 0;
  insn->counts[SIM_SECTORS] += n_lines;
  insn->counts[SIM_SHARED_REQUESTS] += n_shared != 0;
  if (n_shared > 1)
    insn->counts[SIM_BANK_CONFLICTS]
        += bank_conflicts (shared, n_shared, size);
}

static int
compare_ids (const void *left, const void *right)
{
  return *(const gx_id *) left - *(const gx_id *) right;
}

void
gcn_write_counters (const struct gcn_launch *launch, const char *path)
{
  struct gcn_image *image = launch->image;
  const unsigned grid[] = { launch->n_groups, 1, 1 };
  const unsigned block[] = { GCN_LANES, launch->n_waves, 1 };
  struct sim_record record
      = sim_begin_record (path, gcn_kernel_name (launch), grid, block);
  struct gx_arena arena = { 0 };
  GX_VEC (struct sim_tally) tallies = { 0 };
  const struct gcn_symbol *function = gcn_function_at (image, 0);
  qsort (image->decoded.at, (size_t) image->decoded.count, sizeof (gx_id),
         compare_ids);
  for (gx_id i = 0; i < image->decoded.count; i++)
    {
      const struct gcn_insn *insn = &image->insns[image->decoded.at[i]];
      uint32_t offset = gcn_offset_of (image, insn);
      if (!insn->counts[SIM_INSTRUCTIONS])
        continue;
      if (offset - function->start >= function->size)
        {
          sim_record_function (&record, function->name, tallies.at,
                               tallies.count);
          tallies.count = 0;
          function = gcn_function_at (image, offset);
        }
      struct gcn_line line = gcn_line_at (image, offset);
      struct sim_tally tally = { .file = line.file, .line = line.line };
      memcpy (tally.counts, insn->counts, sizeof tally.counts);
      memset (insn->counts, 0, sizeof tally.counts);
      GX_PUSH (&arena, tallies, tally);
    }
  sim_record_function (&record, function->name, tallies.at, tallies.count);
  sim_end_record (&record, 0);
  gx_arena_release (&arena);
}
