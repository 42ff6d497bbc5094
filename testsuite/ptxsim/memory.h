/* The device's address space.

   The upper half of a generic address names a region and the lower half is an
   offset in it.  Each allocation and each global or constant variable is a
   region, so an access is checked against the bounds of its own object.  No
   such address is valid on the host, and no host address is valid here.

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

struct sim_region
{
  char *bytes;
  uint32_t size;
  uint32_t limit; /* SIZE in whole words, which string functions read.  */
  enum sim_space space;
};

/* The regions that are not allocated.  The bytes of the first two belong to
   the running block and lane; the third gives functions their addresses.  */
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

/* Return what turns an address in SPACE into a generic one, when added.  */
static inline uint64_t
sim_window (enum sim_space space)
{
  return space == SIM_SHARED  ? SIM_REGION_START (SIM_SHARED_REGION)
         : space == SIM_LOCAL ? SIM_REGION_START (SIM_LOCAL_REGION)
                              : 0;
}

/* Return the address of SIZE zeroed bytes, or 0 if the device is full.  */
uint64_t sim_allocate (uint64_t size, enum sim_space space);

/* Return false unless ADDRESS is the start of an allocation.  */
bool sim_free (uint64_t address);

uint64_t sim_bytes_free (void);

/* Return the SIZE bytes at ADDRESS, or NULL unless one allocation has all.  */
char *sim_bytes_at (uint64_t address, uint64_t size);

const char *sim_space_name (enum sim_space space);

#endif
