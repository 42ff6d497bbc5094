/* Provenance: which memory each pointer may point into, and which memory each
   instruction may read and write.

   A function is analysed on its own, with summaries of the callees that were
   compiled before it.  Of the others, and of its callers, the worst is
   assumed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PROVENANCE_H
#define GX_CORE_PROVENANCE_H

#include "core/ir.h"

/* A set of parts of memory.  Each of the function's parameters and shared
   variables has a bit, but the last of either kind stands for all the rest. */
typedef uint64_t gx_memory;
enum
{
  GX_MEMORY_GLOBAL = 1 << 0,  /* A number that is no address counts as this. */
  GX_MEMORY_PRIVATE = 1 << 1, /* Frames.  */
  GX_MEMORY_BUFFER = 1 << 2,  /* GCC's own buffers in shared memory.  */
  GX_MEMORY_FOREIGN = 1 << 3, /* The shared variables of a callee.  */
  GX_MEMORY_ESCAPED = 1 << 4, /* Any whose address a caller has stored.  */
  GX_MEMORY_FIRST_PARAMETER = 8,
  GX_MEMORY_N_PARAMETERS = 16,
  GX_MEMORY_FIRST_VARIABLE
      = GX_MEMORY_FIRST_PARAMETER + GX_MEMORY_N_PARAMETERS,
  GX_MEMORY_N_VARIABLES = 64 - GX_MEMORY_FIRST_VARIABLE
};

#define GX_MEMORY_VARIABLES (UINT64_MAX << GX_MEMORY_FIRST_VARIABLE)
#define GX_MEMORY_PARAMETERS                                                  \
  (UINT64_MAX << GX_MEMORY_FIRST_PARAMETER & ~GX_MEMORY_VARIABLES)

/* What only the callers know, and so may be anything.  */
#define GX_MEMORY_CALLERS (GX_MEMORY_PARAMETERS | GX_MEMORY_ESCAPED)
#define GX_MEMORY_SHARED                                                      \
  (GX_MEMORY_VARIABLES | GX_MEMORY_BUFFER | GX_MEMORY_FOREIGN)

enum gx_sharing
{
  GX_NOT_SHARED,
  GX_MAY_BE_SHARED,
  GX_MUST_BE_SHARED
};

static inline enum gx_sharing
gx_sharing_of (gx_memory memory)
{
  if (!(memory & (GX_MEMORY_SHARED | GX_MEMORY_CALLERS)))
    return GX_NOT_SHARED;
  return memory & ~GX_MEMORY_SHARED ? GX_MAY_BE_SHARED : GX_MUST_BE_SHARED;
}

/* What a call of a function does, in terms of its parameters.  */
struct gx_summary
{
  bool known;
  bool fences; /* Every path through it passes a fence for the whole gang.  */
  gx_memory result, escapes, touches, writes;
  gx_memory atomics; /* What it may apply an atomic operation to.  */
  gx_memory pending; /* The writes that no such fence may have followed.  */
};

/* A zeroed one knows nothing yet.  */
struct gx_summaries
{
  struct gx_arena arena;
  const struct gx_unit *unit;
  GX_VEC (struct gx_summary) of; /* By function; it may be shorter.  */
  gx_id n_seen;                  /* Of the unit's compiled functions.  */
};

/* Add the functions of UNIT that have been compiled since the last call.  */
void gx_update_summaries (struct gx_summaries *summaries,
                          const struct gx_unit *unit);

struct gx_provenance
{
  const struct gx_function *fn;
  const struct gx_summaries *summaries;
  gx_memory *of;     /* By instruction; see gx_points_into.  */
  gx_memory escaped; /* What a pointer found in memory may point into.  */

  /* The object of each variable's bit, or GX_NONE if several share it.  */
  gx_id variables[GX_MEMORY_N_VARIABLES];
};

struct gx_provenance gx_find_provenance (struct gx_arena *arena,
                                         const struct gx_function *fn,
                                         const struct gx_summaries *summaries);

/* The same, but the variables are those of the frame, and the shared ones all
   count as foreign.  */
struct gx_provenance
gx_find_frame_provenance (struct gx_arena *arena, const struct gx_function *fn,
                          const struct gx_summaries *summaries);

/* What VALUE may point into.  */
gx_memory gx_points_into (const struct gx_provenance *provenance, gx_id value);

/* The object of the one shared variable that is all of MEMORY, or GX_NONE.  */
gx_id gx_only_variable (const struct gx_provenance *provenance,
                        gx_memory memory);

/* What the instruction ID does to memory, in the terms of its own function.
   Its RESULT is left out.  */
struct gx_summary gx_effect_of (const struct gx_provenance *provenance,
                                gx_id id);

#endif
