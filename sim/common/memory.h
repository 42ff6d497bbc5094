/* The device's address space.

   The upper half of a generic address names a region and the lower half is an
   offset in it.  Each allocation and each global or constant variable is a
   region, so an access is checked against the bounds of its own object.  No
   such address is valid on the host, and no host address is valid here.  Each
   kind of object in a frame is a region too, with no bytes; see frames.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include "core/arena.h"

enum sim_space
{
  SIM_GENERIC, /* In a region: it is free.  */
  SIM_GLOBAL,
  SIM_CONST,
  SIM_SHARED,
  SIM_LOCAL,
  SIM_PARAM
};

/* Where an allocation comes from.  Only variables start as zeros.  */
enum sim_source
{
  SIM_VARIABLE,
  SIM_DRIVER,
  SIM_HEAP
};

struct sim_region
{
  char *bytes;
  uint32_t size;
  uint32_t limit; /* SIZE in whole words, which string functions read.  */
  enum sim_space space;
  enum sim_source source;
  const struct sim_frame_object *frame_object;
  uint8_t *written; /* A bit for each byte, or NULL; see written.h.  */
};

/* The regions that are not allocated.  The bytes of the first belong to the
   running block.  The second is the origin of local addresses, and the third
   gives functions theirs.  */
enum
{
  SIM_SHARED_REGION,
  SIM_LOCAL_REGION,
  SIM_CODE_REGION,
  SIM_FIRST_ALLOCATION
};

#define SIM_ORIGIN (UINT64_C (1) << 24)
#define SIM_REGION_START(region) ((SIM_ORIGIN + (uint64_t) (region)) << 32)
#define SIM_MEMORY_SIZE (UINT64_C (2) << 30)

/* What registers and memory hold before they are set.  It is a NaN in either
   precision, and as an address it is wild.  */
#define SIM_POISON UINT64_C (0xfff5a5a5fff5a5a5)

/* Offsets in frames start here, so that an address below a stack keeps its
   region.  */
#define SIM_FRAME_BIAS (UINT32_C (1) << 30)

typedef GX_VEC (struct sim_region) sim_region_vec;
extern sim_region_vec sim_regions;

/* Return the allocation that ADDRESS names, in or out of bounds, or NULL.  */
static inline const struct sim_region *
sim_region_of (uint64_t address)
{
  uint64_t id = (address >> 32) - SIM_ORIGIN;
  return id < (uint64_t) sim_regions.count && sim_regions.at[id].bytes
             ? &sim_regions.at[id]
             : NULL;
}

/* Return the object in a frame that ADDRESS was made from, or NULL.  */
static inline const struct sim_frame_object *
sim_frame_object_of (uint64_t address)
{
  uint64_t id = (address >> 32) - SIM_ORIGIN;
  return id < (uint64_t) sim_regions.count ? sim_regions.at[id].frame_object
                                           : NULL;
}

/* Return how far ADDRESS, which is in a frame, is from the start of a lane's
   local memory or of all the soft stacks.  */
static inline uint32_t
sim_frame_offset (uint64_t address)
{
  return (uint32_t) address - SIM_FRAME_BIAS;
}

/* Return what turns an address in SPACE into a generic one, when added.  */
static inline uint64_t
sim_window (enum sim_space space)
{
  return space == SIM_SHARED  ? SIM_REGION_START (SIM_SHARED_REGION)
         : space == SIM_LOCAL ? SIM_REGION_START (SIM_LOCAL_REGION)
                              : 0;
}

/* The size of the heap of the device's malloc.  */
extern uint64_t sim_heap_limit;

/* Return the address of SIZE bytes in SPACE, or 0 if SOURCE has too few.  */
uint64_t sim_allocate (uint64_t size, enum sim_space space,
                       enum sim_source source);

/* Return false unless ADDRESS is the start of an allocation from SOURCE.  */
bool sim_free (uint64_t address, enum sim_source source);

/* Return the start of a new region for OBJECT.  */
uint64_t sim_add_frame_object (const struct sim_frame_object *object);

/* Free that region, given an ADDRESS in it.  */
void sim_remove_frame_object (uint64_t address);

/* Fill the SIZE bytes at BYTES with poison.  */
void sim_poison (char *bytes, size_t size);

uint64_t sim_bytes_free (void);

/* Return the SIZE bytes at ADDRESS, or NULL unless one allocation has all.  */
char *sim_bytes_at (uint64_t address, uint64_t size);

const char *sim_space_name (enum sim_space space);

#endif
