/* Allocations on the device.  A freed region waits in a queue before it is
   used again, so that a dangling pointer is likely to be caught.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "memory.h"

#include <stdlib.h>

enum
{
  QUARANTINE = 4096
};

sim_region_vec sim_regions;

static struct gx_arena arena;
static uint64_t bytes_used;

/* The queue of free regions.  Each holds the next in its SIZE.  */
static gx_id oldest_free, newest_free, n_free;

static gx_id
take_region (void)
{
  if (n_free > QUARANTINE)
    {
      gx_id id = oldest_free;
      oldest_free = (gx_id) sim_regions.at[id].size;
      n_free--;
      return id;
    }
  while (sim_regions.count < SIM_FIRST_ALLOCATION)
    GX_PUSH (&arena, sim_regions, (struct sim_region){ 0 });
  return GX_PUSH (&arena, sim_regions, (struct sim_region){ 0 });
}

uint64_t
sim_bytes_free (void)
{
  return SIM_MEMORY_SIZE - bytes_used;
}

uint64_t
sim_allocate (uint64_t size, enum sim_space space)
{
  if (size > sim_bytes_free ())
    return 0;
  uint32_t limit = (uint32_t) (size + 7) & ~7U;
  char *bytes = calloc (limit + 1, 1);
  if (!bytes)
    return 0;
  gx_id id = take_region ();
  sim_regions.at[id]
      = (struct sim_region){ bytes, (uint32_t) size, limit, space };
  bytes_used += size;
  return SIM_REGION_START (id);
}

bool
sim_free (uint64_t address)
{
  const struct sim_region *region = sim_region_of (address);
  if (!region || (uint32_t) address != 0)
    return false;
  gx_id id = (gx_id) (region - sim_regions.at);
  bytes_used -= region->size;
  free (region->bytes);
  sim_regions.at[id] = (struct sim_region){ 0 };
  if (n_free++ == 0)
    oldest_free = id;
  else
    sim_regions.at[newest_free].size = (uint32_t) id;
  newest_free = id;
  return true;
}

char *
sim_bytes_at (uint64_t address, uint64_t size)
{
  const struct sim_region *region = sim_region_of (address);
  uint32_t offset = (uint32_t) address;
  if (!region || offset > region->size || size > region->size - offset)
    return NULL;
  return region->bytes + offset;
}

const char *
sim_space_name (enum sim_space space)
{
  static const char *const names[]
      = { "generic", "global", "const", "shared", "local", "param" };
  return names[space];
}
