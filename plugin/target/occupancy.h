/* How many warps of a kernel fit on one multiprocessor.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_OCCUPANCY_H
#define GX_TARGET_OCCUPANCY_H

#include "core/pressure.h"

/* A multiprocessor, or AMD's compute unit.  It has four schedulers, and each
   has its own registers.  */
struct gx_architecture
{
  const char *name;
  int warps, blocks;         /* The most that it holds.  */
  int registers[GX_N_FILES]; /* For each scheduler and lane; 0 for no limit. */
  int register_step[GX_N_FILES]; /* They are handed out in multiples of this.
                                  */
  int shared_bytes, shared_step;
  int shared_extra; /* What each block takes besides its own.  */

  /* BLOCKS counts barriers, of which a block of one warp needs none.  */
  bool lone_warps_free;
  int openmp_threads; /* libgomp's default, if it is not the target's.  */
};

enum gx_limit
{
  GX_LIMIT_NONE,
  GX_LIMIT_MAIN_FILE,
  GX_LIMIT_SIDE_FILE,
  GX_LIMIT_SHARED_MEMORY,
  GX_LIMIT_BLOCK_SIZE /* Blocks are too small, or do not divide the room.  */
};

struct gx_occupancy
{
  int block_warps, warps;
  enum gx_limit limit;
};

/* BLOCK_WARPS is the size of a block.  If FLEXIBLE, the run-time library takes
   a smaller one when the registers allow no more.  */
struct gx_occupancy
gx_find_occupancy (const struct gx_architecture *architecture,
                   const int64_t *registers, int64_t shared_bytes,
                   int block_warps, bool flexible);

#endif
