/* Coalescing and bank conflicts of a strided access by a full warp.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_TRAFFIC_H
#define GX_CORE_SPEED_TRAFFIC_H

#include <stdint.h>

struct gx_memory_system
{
  int lanes;
  int sector_bytes; /* Global memory moves in aligned pieces of this size.  */
};

/* Shared memory has this many banks, each a word wide.  */
enum
{
  GX_BANKS = 32,
  GX_BANK_BYTES = 4,
  GX_WIDEST_ACCESS = 16
};

/* Return the sectors of MEMORY that a warp touches if each lane accesses BYTES
   bytes, at most GX_WIDEST_ACCESS, lanes are STRIDE bytes apart, and the
   lowest address is aligned.  */
int gx_count_sectors (const struct gx_memory_system *memory, int64_t stride,
                      int bytes);

/* Return the passes that shared memory takes for the same access by GX_BANKS
   lanes.  As many lanes as fit the banks are served together, in one pass for
   each distinct word in the busiest bank.  */
int gx_count_bank_passes (int64_t stride, int bytes);

#endif
