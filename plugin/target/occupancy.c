/* Occupancy: how many warps of a kernel are resident on one multiprocessor.

   Each resource (either register file, block slots, warp slots and shared
   memory) allows some number of whole blocks, and the least of those counts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/occupancy.h"

enum
{
  SCHEDULERS = 4
};

static int64_t
round_up (int64_t amount, int step)
{
  return (amount + step - 1) / step * step;
}

static int
warps_by_registers (const struct gx_architecture *architecture,
                    const int64_t *registers, int file)
{
  if (!architecture->registers[file] || !registers[file])
    return architecture->warps;
  return SCHEDULERS
         * (int) (architecture->registers[file]
                  / round_up (registers[file],
                              architecture->register_step[file]));
}

/* Lower OCCUPANCY to BLOCKS blocks, because of CAUSE, if that is fewer.  */

static void
limit (struct gx_occupancy *occupancy, int64_t blocks, enum gx_limit cause)
{
  if (blocks * occupancy->block_warps >= occupancy->warps)
    return;
  occupancy->warps = (int) blocks * occupancy->block_warps;
  occupancy->limit = cause;
}

struct gx_occupancy
gx_find_occupancy (const struct gx_architecture *architecture,
                   const int64_t *registers, int64_t shared_bytes,
                   int block_warps, bool flexible)
{
  int by_main = warps_by_registers (architecture, registers, GX_MAIN_FILE);
  int by_side = warps_by_registers (architecture, registers, GX_SIDE_FILE);
  if (flexible && by_main < block_warps)
    block_warps = by_main;

  struct gx_occupancy occupancy
      = { block_warps, architecture->warps, GX_LIMIT_NONE };
  int64_t shared = round_up (shared_bytes + architecture->shared_extra,
                             architecture->shared_step);
  if (by_main < architecture->warps)
    limit (&occupancy, by_main / block_warps, GX_LIMIT_MAIN_FILE);
  if (by_side < architecture->warps)
    limit (&occupancy, by_side / block_warps, GX_LIMIT_SIDE_FILE);
  if (block_warps > 1 || !architecture->lone_warps_free)
    limit (&occupancy, architecture->blocks, GX_LIMIT_BLOCK_SIZE);
  limit (&occupancy, architecture->warps / block_warps, GX_LIMIT_BLOCK_SIZE);
  if (shared)
    limit (&occupancy, architecture->shared_bytes / shared,
           GX_LIMIT_SHARED_MEMORY);
  return occupancy;
}
