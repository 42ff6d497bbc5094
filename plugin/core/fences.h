/* Where a function needs fences.  doc/fences.md defines the two policies.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_FENCES_H
#define GX_CORE_FENCES_H

#include "core/provenance.h"

enum gx_policy
{
  GX_POLICY_ORDER,
  GX_POLICY_EXIT,
  GX_N_POLICIES
};

struct gx_fence_settings
{
  /* The instruction for each policy, or null if that is off; and its bits of
     gx_sync.  */
  const char *text[GX_N_POLICIES];
  uint8_t sync[GX_N_POLICIES];

  /* Whether a thread can reach another's frame through a pointer.  */
  const char *entry_barrier; /* If the function is to start with one.  */
  bool frames_visible;
};

/* Why a fence stands where it does.  */
enum gx_fence_reason
{
  GX_BEFORE_LANE_JOIN,
  GX_AFTER_LANE_READS,
  GX_BEFORE_BARRIER,
  GX_AT_ENTRY,     /* Of a routine that all workers call.  */
  GX_AFTER_WRITES, /* At their nearest common post-dominator.  */
  GX_AFTER_LOOP,   /* At the first post-dominator of that on no cycle.  */
  GX_AT_RETURN     /* That would be the exit itself.  */
};

struct gx_fence
{
  struct gx_place place;
  enum gx_policy policy;
  enum gx_fence_reason reason;
  gx_memory memory; /* What it is there for.  */
  const char *text;
  gx_id insn;
  gx_id block;

  /* It stands just before the statement of this note, or just after it.  If
     the note is GX_NONE it stands first in its block.  */
  gx_id note;
  bool after;
};

/* What a write meets first on some path, under one policy.  */
typedef uint64_t gx_fate;
enum
{
  GX_FATE_ORDERED = 1 << 0, /* A fence or a barrier that was there.  */
  GX_FATE_UNREAD = 1 << 1,  /* A join or barrier after which none needs it.  */
  GX_FATE_FORK = 1 << 2,    /* The fork of the lanes, which GCC orders.  */
  GX_FATE_RETURN = 1 << 3,  /* The end of the function.  */

  /* Fence number N has bit GX_FATE_FIRST_FENCE + N; the last bit stands for
     all the rest.  */
  GX_FATE_FIRST_FENCE = 4,
  GX_FATE_N_FENCES = 64 - GX_FATE_FIRST_FENCE
};

struct gx_write
{
  struct gx_place place;
  const char *text; /* Null unless the function's notes have it.  */
  gx_memory memory;
  bool counts[GX_N_POLICIES]; /* False if it is not that policy's concern.  */
  bool complete;
  gx_fate fate[GX_N_POLICIES];
};

/* It outlives the function that it was made from.  */
struct gx_fence_plan
{
  struct gx_fence_settings settings;
  GX_VEC (struct gx_fence) fences;
  GX_VEC (struct gx_write) writes;
  const char *variables[GX_MEMORY_N_VARIABLES]; /* Their names, or null.  */
};

/* Add to FN the fences that it lacks, and return them in a plan in ARENA; with
   the writes if EXPLAIN.  */
struct gx_fence_plan *gx_insert_fences (struct gx_arena *arena,
                                        struct gx_function *fn,
                                        const struct gx_summaries *summaries,
                                        struct gx_fence_settings settings,
                                        bool explain);

#endif
