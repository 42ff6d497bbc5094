/* The description of a device and its run-time library.

   nvptx.c and amdgcn.c each define one gx_target, and runtime.c has the calls
   that they share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_TARGET_H
#define GX_TARGET_TARGET_H

#include "core/speed/traffic.h"
#include "target/occupancy.h"

enum gx_call_kind
{
  GX_CALL_PURE,        /* A function of its arguments.  */
  GX_CALL_LIBRARY,     /* The same, but it reads and writes through them.  */
  GX_CALL_POSITION,    /* The thread's index on the axis in ADDS.  */
  GX_CALL_POSITION_ON, /* The same on the axis that argument 0 names.  */
  GX_CALL_FROM_LANE,   /* Argument 0 as the lane in argument 1 has it.  */
  GX_CALL_ATOMIC,      /* Argument 0 is the address.  */
  GX_CALL_COPY_MEMORY, /* As memcpy.  */
  GX_CALL_SET_MEMORY,  /* As memset.  */
  GX_CALL_STORAGE,     /* Gives storage with a copy on each axis in ADDS.  */
  GX_CALL_SPAWN,       /* As GOMP_parallel.  */
  GX_CALL_LANES_BEGIN, /* Forks the lanes, and gives their private storage.  */
  GX_CALL_LANES_END,
  GX_CALL_SINGLE_BEGIN, /* Gives null to the one worker that is to go on.  */
  GX_CALL_SINGLE_END
};

/* The effect of a built-in, an internal function (whose name has GCC's leading
   dot) or a library function.  A '*' at the end of NAME matches anything.  */
struct gx_call_model
{
  const char *name;
  enum gx_call_kind kind;
  gx_axes adds, drops;
  bool acquires;    /* It may take a lock.  */
  bool schedules;   /* Its result says which work the thread is to do.  */
  const char *what; /* How to name it as the origin of variation, or null.  */
  enum gx_code code;
};

/* A function or an asm statement that synchronises.  NAME is as above, or the
   statement's text with single spaces and no semicolon.  */
struct gx_sync_model
{
  const char *name;
  uint8_t sync;
};

/* The instructions that the plugin inserts.  */
struct gx_fence_texts
{
  const char *order, *exit;
  const char *routine_entry; /* If a worker routine needs a barrier there.  */
  const char *order_in_step; /* Where the instruction set lacks ORDER.  */
  const char
      *acquire; /* If the reads after a barrier could hit stale lines.  */
};

enum gx_language
{
  GX_OPENMP,
  GX_OPENACC,
  GX_N_LANGUAGES
};

struct gx_target
{
  const char *name;

  /* If nonzero, lanes are the elements of the vectors that have this many, and
     no scalar varies by lane.  */
  unsigned vector_lanes;

  /* The address space of the memory that a gang shares, or 0 for none.  */
  unsigned shared_space;

  /* Whether OpenACC code arrives with all workers running, and branches that
     idle them, instead of with forks.  */
  bool neuters_workers;

  /* The axes on which threads have their own stack frames.  */
  gx_axes frame_copies[GX_N_LANGUAGES];

  /* Further such axes, in a function that is not itself a region.  */
  gx_axes callee_frame_copies;

  const struct gx_call_model *calls; /* Ends with a null name.  */

  const struct gx_sync_model *syncs; /* Likewise.  */
  uint8_t worker_sync; /* What the fork or join of an OpenACC loop does.  */
  struct gx_fence_texts fences;
  int64_t most_shared_bytes; /* In variables, for one kernel.  */

  struct gx_allocator allocator;

  /* The library functions whose registers fit any block, between spaces and
     without an f for float.  */
  const char *light_functions;
  const char *side_file_key; /* The second register file, in JSON.  */

  /* The first is the default; a null name ends them.  */
  const struct gx_architecture *architectures;

  /* The warps in a block if the program does not say, and the shared memory
     that each block gets at least.  */
  int default_workers[GX_N_LANGUAGES];
  int least_shared_bytes[GX_N_LANGUAGES];

  /* The workers in a gang if the program gives only a small number of gangs.
   */
  int workers_of_few_gangs;

  /* The piece in which global memory moves, and the plural of its name.  */
  int sector_bytes;
  const char *sector_name;

  int register_threshold; /* The default of the option "max-registers".  */
};

static inline struct gx_memory_system
gx_memory_system_of (const struct gx_target *target)
{
  struct gx_memory_system memory
      = { target->allocator.lanes, target->sector_bytes };
  return memory;
}

extern const struct gx_target gx_nvptx, gx_amdgcn;

/* Like gx_amdgcn, with the synchronisation of the devices from gfx10 on.  */
extern const struct gx_target gx_amdgcn_rdna;

/* What all devices share: libgomp, the C library and libgfortran.  */
extern const struct gx_call_model gx_runtime_calls[];

extern const struct gx_sync_model gx_runtime_syncs[];

/* Null if the name is not known.  */
const struct gx_target *gx_find_target (const char *name);
const struct gx_architecture *
gx_find_architecture (const struct gx_target *target, const char *name);
const struct gx_call_model *gx_find_call (const struct gx_target *target,
                                          const char *name);

/* Return the warps that libgomp gives each block on ARCHITECTURE, if a region
   in LANGUAGE asks for GANGS gangs, or for none if that is 0.  */
int gx_default_workers (const struct gx_target *target,
                        const struct gx_architecture *architecture,
                        enum gx_language language, int gangs);

/* Whether NAME is among the light functions of TARGET.  */
bool gx_light_function_p (const struct gx_target *target, const char *name);

/* The bits of gx_sync for a call of NAME, and for an asm statement.  */
uint8_t gx_sync_of_call (const struct gx_target *target, const char *name);
uint8_t gx_sync_of_asm (const struct gx_target *target, const char *text);

#endif
