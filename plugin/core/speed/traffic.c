/* Count the sectors (coalescing) and the bank conflicts of a strided access by
   a full warp, by enumerating its lanes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/traffic.h"

/* Return the magnitude of STRIDE, reduced by multiples of PERIOD without
   changing the conflict count.  */

static int
reduce_stride (int64_t stride, int period)
{
  uint64_t distance = stride < 0 ? -(uint64_t) stride : (uint64_t) stride;
  uint64_t far = 2 * (uint64_t) period;
  return (int) (distance < far ? distance
                               : far + distance % (uint64_t) period);
}

/* LANES lanes, STRIDE bytes apart, each access BYTES bytes.  Sort the distinct
   UNITs of memory that they touch into N_BINS bins, by their number modulo
   N_BINS, and return the size of the fullest.  */

static int
fullest_bin (int lanes, int64_t stride, int bytes, int unit, int n_bins)
{
  int bins[GX_BANKS] = { 0 }, most = 0, next = 0;
  int distance = reduce_stride (stride, unit * n_bins);
  for (int lane = 0; lane < lanes; lane++)
    {
      int first = lane * distance / unit;
      int last = (lane * distance + bytes - 1) / unit;
      for (next = first > next ? first : next; next <= last; next++)
        if (++bins[next % n_bins] > most)
          most++;
    }
  return most;
}

int
gx_count_sectors (const struct gx_memory_system *memory, int64_t stride,
                  int bytes)
{
  return fullest_bin (memory->lanes, stride, bytes, memory->sector_bytes, 1);
}

int
gx_count_bank_passes (int64_t stride, int bytes)
{
  int parts = 1;
  while (parts * GX_BANK_BYTES < bytes)
    parts *= 2;
  return parts
         * fullest_bin (GX_BANKS / parts, stride, bytes, GX_BANK_BYTES,
                        GX_BANKS);
}
