/* Whether an OpenMP simd loop on nvptx can be given its lanes.

   A lane of such a loop keeps its private variables, and the frames of all
   that it calls, on the device's hardware stack.  That stack is small, it has
   no atomic operations, and the pointer to the callees' frames is one word for
   the whole warp.  A loop that cannot be shown to run right within those
   limits runs without lanes; doc/simd-loops.md has the rules.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_LANE_STORAGE_H
#define GX_CORE_LANE_STORAGE_H

#include "core/pressure.h"
#include "core/provenance.h"

/* Why a simd loop runs without lanes.  */
enum gx_lane_cause
{
  GX_LANES_KEPT,

  /* What the loop is.  */
  GX_LANES_NO_REGION,  /* GCC gave it lanes, but no SIMT region.  */
  GX_LANES_NESTED,     /* It has a simd loop inside, or in a callee.  */
  GX_LANES_ORDERED,    /* Likewise for an ordered construct.  */
  GX_LANES_WRAP,       /* Its index may pass the limit of its type.  */
  GX_LANES_LINEAR,     /* It steps a variable other than its index.  */
  GX_LANES_LAST_VALUE, /* A value leaves it that only some lanes have.  */

  /* What it keeps on the stack.  */
  GX_LANES_STACK,     /* Too much.  */
  GX_LANES_UNBOUNDED, /* Recursion, alloca, or a call of unknown code.  */
  GX_LANES_VARIADIC,  /* Arguments that GCC stores over the lane's data.  */
  GX_LANES_ATOMIC,    /* Something that an atomic operation may reach.  */
  GX_LANES_LOCK,      /* It calls a library function that may take a lock.  */
  GX_LANES_POINTER,   /* A callee moves the soft stack's pointer.  */
  GX_LANES_SHARED_FRAME /* The function's frame cannot be split in two.  */
};

struct gx_lane_verdict
{
  enum gx_lane_cause cause;
  const char *subject;       /* The variable or callee at fault, or null.  */
  int64_t needed, available; /* Bytes of stack, for GX_LANES_STACK.  */
};

/* A simd loop that the plugin runs without lanes.  */
struct gx_serial_loop
{
  struct gx_place place;
  struct gx_lane_verdict verdict;
};

void gx_add_serial_loop (struct gx_function *fn, struct gx_serial_loop loop);

/* VERDICT's cause, as a clause that can follow "because".  */
const char *gx_lane_cause_words (struct gx_arena *arena,
                                 const struct gx_lane_verdict *verdict);

/* What a call does to the stacks, with all that it calls in turn.  */
struct gx_stack_use
{
  int32_t soft;     /* The most bytes of frames on the soft stack.  */
  int32_t hardware; /* The most on the hardware's, as estimated.  */
  unsigned flags;
};

enum gx_stack_flag
{
  GX_STACK_UNBOUNDED = 1 << 0,  /* The sizes are lower bounds.  */
  GX_STACK_MOVES = 1 << 1,      /* It writes the soft stack's pointer.  */
  GX_STACK_ATOMIC = 1 << 2,     /* It has an atomic operation...  */
  GX_STACK_OWN_ATOMIC = 1 << 3, /* ...that may reach one of its frames.  */
  GX_STACK_LOCKS = 1 << 4,
  GX_STACK_LANES = 1 << 5, /* It has a SIMT region.  */
  GX_STACK_ORDERED = 1 << 6,
  GX_STACK_DRIVER = 1 << 7 /* It uses the driver's heap, or prints.  */
};

struct gx_library_function
{
  const char *symbol;
  struct gx_stack_use use;

  /* Unless null, lanes call a copy that leaves the soft stack alone, and USE
     is that copy's.  It has GX_COPY_PREFIX before its symbol, and these pieces
     of PTX define it; the last is null.  */
  const char *const *copy;
};

#define GX_COPY_PREFIX "__gpuxform_"

/* The functions of the device's libraries, sorted by symbol.  */
struct gx_library
{
  const struct gx_library_function *functions;
  size_t count;
};

/* Null if LIBRARY has no function SYMBOL.  */
const struct gx_library_function *
gx_find_library_function (const struct gx_library *library,
                          const char *symbol);

/* The stack use of the functions that have been compiled.  Set the first three
   members, and leave the rest zero.  */
struct gx_stacks
{
  const struct gx_unit *unit;
  const struct gx_allocator *allocator;
  const struct gx_library *library;

  struct gx_summaries summaries;
  GX_VEC (struct gx_stack_use) of; /* By function.  */
  gx_id n_seen;                    /* Of the unit's compiled functions.  */
};

/* Code that is to run on lanes, in a function of the core IR.  */
struct gx_lane_code
{
  const struct gx_function *fn;
  const uint8_t *roles; /* By note: bits of gx_lane_role.  */
  int64_t frame_bytes;  /* The variables of which each lane needs a copy.  */
  int64_t callee_bytes; /* What the function's other loops keep for calls.  */
};

enum gx_lane_role
{
  GX_ROLE_INSIDE = 1 << 0, /* The statement is part of the code.  */
  GX_ROLE_LENDS = 1 << 1   /* A call elsewhere, given a lane's temporary.  */
};

/* Judge whether CODE can run on lanes.  Set *CALLS to the stack use of its
   calls; its SOFT is the room to keep for them.  */
struct gx_lane_verdict gx_judge_lanes (struct gx_stacks *stacks,
                                       const struct gx_lane_code *code,
                                       struct gx_stack_use *calls);

/* The bytes of soft stack that the callees of FN need, or -1 if that is not
   known or they move its pointer.  FN has just been compiled.  */
int64_t gx_callee_frame_bytes (struct gx_stacks *stacks,
                               const struct gx_function *fn);

#endif
