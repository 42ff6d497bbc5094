/* What one access by a full warp asks of the memory system.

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

/* In both, each lane accesses BYTES bytes, at most GX_WIDEST_ACCESS; lanes are
   STRIDE bytes apart; and the lowest address is aligned.  */
int gx_count_sectors (const struct gx_memory_system *memory, int64_t stride,
                      int bytes);

/* For GX_BANKS lanes.  Those that fit into the banks go together, and take as
   many passes as one bank is asked for different words.  */
int gx_count_bank_passes (int64_t stride, int bytes);

#endif
