/* Summaries of functions, for the decisions that the link takes before it has
   compiled any.

   The host compiler sums up each function by itself, as the size of its frame
   and a set of traits, and stores that in the object.  The link propagates the
   summaries from callees to callers.  A trait says what a function may do, so
   only its absence proves anything.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_TRAITS_H
#define GX_CORE_TRAITS_H

#include "core/calls.h"

enum gx_trait
{
  /* The link finds these.  */
  GX_TRAIT_NO_SUMMARY, /* So it may have any of those that the host finds.  */
  GX_TRAIT_RECURSION,
  GX_TRAIT_INDIRECT_CALL,

  /* The host finds these.  */
  GX_TRAIT_ALLOCA,   /* Or an array of variable length.  */
  GX_TRAIT_VARIADIC, /* It takes variable arguments.  */
  GX_TRAIT_VARIADIC_CALL,
  GX_TRAIT_ASM,    /* Other than the annotations of gpuxform.h.  */
  GX_TRAIT_ESCAPE, /* It stores, passes or returns the address of a local.  */
  GX_TRAIT_ATOMIC,

  /* An atomic operation may reach a local, its own or another function's.
     That takes a function with GX_TRAIT_ESCAPE too, which may be a caller.  */
  GX_TRAIT_LOCAL_ATOMIC,

  /* Taken to be retried in a loop, since that may be a caller's.  */
  GX_TRAIT_COMPARE_AND_SWAP,
  GX_TRAIT_SIMD_LOOP,
  GX_TRAIT_LIBRARY_ATOMIC, /* An atomic update not of 4 or 8 bytes, say.  */
  GX_TRAIT_WAITS,          /* It may spin until another thread has written.  */
  GX_TRAIT_CONTENDS,       /* All threads compare and swap at one address.  */

  /* They do so only to add, for which the device may have an instruction.  */
  GX_TRAIT_SUMS_FLOATS,
  GX_TRAIT_SUMS_DOUBLES,

  /* It stores, passes or returns the address of a constant or a string.  */
  GX_TRAIT_CONSTANT_ADDRESS,

  /* These are read from the source, and include the callees in its unit.  */
  GX_TRAIT_THREAD_NUMBER, /* It asks for the thread's number.  */
  GX_TRAIT_NARROW_LOOP,   /* See gx_counter_fits_p in core/blocks.h.  */
  GX_N_TRAITS
};

/* The summary of a function.  That of an external one is zero.  */
struct gx_traits
{
  unsigned set;        /* A bit for each gx_trait.  */
  int64_t frame_bytes; /* Of the locals in memory; at most GX_ENDLESS.  */
};

static inline bool
gx_trait_p (struct gx_traits traits, enum gx_trait trait)
{
  return traits.set >> trait & 1;
}

/* Return the summary of a function A into which B has been inlined.  */
struct gx_traits gx_merge_traits (struct gx_traits a, struct gx_traits b);

/* Return what TRAIT says of a function, to follow its name in a message.  */
const char *gx_trait_phrase (enum gx_trait trait);

/* The stored form is the frame's size in decimal, and a word for each trait.
   Return the word for TRAIT, and the summary that the COUNT WORDS give.  Words
   that cannot be read give GX_TRAIT_NO_SUMMARY.  */
const char *gx_trait_word (enum gx_trait trait);
struct gx_traits gx_parse_traits (const char *const *words, size_t count);

/* A function's summary, by itself and with all that it can reach.  */
struct gx_reached_traits
{
  struct gx_traits own;
  struct gx_traits all; /* Its FRAME_BYTES are those of the deepest chain.  */

  /* For each trait in ALL, the nearest function that has it; else GX_NONE.  */
  gx_id culprits[GX_N_TRAITS];
};

/* Return, by function, the summaries OWN as propagated over CALLS.  */
const struct gx_reached_traits *
gx_propagate_traits (struct gx_arena *arena, const struct gx_call_graph *calls,
                     const struct gx_traits *own);

#endif
