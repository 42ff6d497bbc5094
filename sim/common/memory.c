/* Allocations on the device.  A freed region waits in a queue before it is
   used again, so that a dangling pointer is likely to be caught.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum
{
  QUARANTINE = 4096,

  /* The heap hands out multiples of this.  */
  HEAP_GRAIN = 16
};

sim_region_vec sim_regions;
uint64_t sim_heap_limit = 8 << 20;

static struct gx_arena arena;
static uint64_t bytes_used, heap_used;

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

/* Put the region that ADDRESS names in the queue.  */
static void
release_region (uint64_t address)
{
  gx_id id = (gx_id) ((address >> 32) - SIM_ORIGIN);
  sim_regions.at[id] = (struct sim_region){ 0 };
  if (n_free++ == 0)
    oldest_free = id;
  else
    sim_regions.at[newest_free].size = (uint32_t) id;
  newest_free = id;
}

void
sim_poison (char *bytes, size_t size)
{
  const uint64_t pair[] = { SIM_POISON, SIM_POISON };
  size_t i = 0;
  for (; i + sizeof pair <= size; i += sizeof pair)
    memcpy (bytes + i, pair, sizeof pair);
  memcpy (bytes + i, pair, size - i);
}

/* Return what SIZE bytes from SOURCE take of the heap.  */
static uint64_t
heap_cost (uint64_t size, enum sim_source source)
{
  return source == SIM_HEAP ? (size + HEAP_GRAIN - 1) & -(uint64_t) HEAP_GRAIN
                            : 0;
}

uint64_t
sim_allocate (uint64_t size, enum sim_space space, enum sim_source source)
{
  if (size > sim_bytes_free ()
      || (source == SIM_HEAP
          && heap_used + heap_cost (size, source) > sim_heap_limit))
    return 0;
  uint32_t limit = (uint32_t) (size + 7) & ~7U;
  char *bytes = calloc (limit + 1, 1);
  if (!bytes)
    return 0;
  if (source != SIM_VARIABLE)
    sim_poison (bytes, limit);
  gx_id id = take_region ();
  sim_regions.at[id] = (struct sim_region){ bytes, (uint32_t) size, limit,
                                            space, source,          NULL,
                                            NULL };
  bytes_used += size;
  heap_used += heap_cost (size, source);
  return SIM_REGION_START (id);
}

bool
sim_free (uint64_t address, enum sim_source source)
{
  const struct sim_region *region = sim_region_of (address);
  if (!region || (uint32_t) address != 0 || region->source != source)
    return false;
  bytes_used -= region->size;
  heap_used -= heap_cost (region->size, source);
  free (region->bytes);
  free (region->written);
  release_region (address);
  return true;
}

uint64_t
sim_add_frame_object (const struct sim_frame_object *object)
{
  gx_id id = take_region ();
  sim_regions.at[id] = (struct sim_region){ .frame_object = object };
  return SIM_REGION_START (id);
}

void
sim_remove_frame_object (uint64_t address)
{
  release_region (address);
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
