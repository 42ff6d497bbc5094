/* Summaries of functions: their words, and their propagation.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/traits.h"

#include <stdlib.h>
#include <string.h>

/* Objects hold the words; see doc/loading.md.  */
static const struct
{
  const char *word, *phrase;
} names[GX_N_TRAITS] = {
  [GX_TRAIT_NO_SUMMARY]
  = { "no-summary", "was not compiled with this release of the plugin" },
  [GX_TRAIT_RECURSION] = { "recursion", "may be recursive" },
  [GX_TRAIT_INDIRECT_CALL] = { "indirect-call", "calls through a pointer" },
  [GX_TRAIT_ALLOCA]
  = { "alloca", "uses alloca or an array of variable length" },
  [GX_TRAIT_VARIADIC] = { "variadic", "takes variable arguments" },
  [GX_TRAIT_VARIADIC_CALL]
  = { "variadic-call", "calls a function with variable arguments" },
  [GX_TRAIT_ASM] = { "asm", "has an asm statement" },
  [GX_TRAIT_ESCAPE]
  = { "escape", "lets the address of a local variable escape" },
  [GX_TRAIT_ATOMIC] = { "atomic", "has an atomic operation" },
  [GX_TRAIT_LOCAL_ATOMIC]
  = { "local-atomic", "may apply an atomic operation to a local variable" },
  [GX_TRAIT_COMPARE_AND_SWAP]
  = { "compare-and-swap", "has a compare-and-swap operation" },
  [GX_TRAIT_SIMD_LOOP] = { "simd-loop", "has a simd loop" },
  [GX_TRAIT_LIBRARY_ATOMIC]
  = { "library-atomic",
      "has an atomic operation of a size that the device lacks" },
  [GX_TRAIT_WAITS] = { "waits", "may wait in a loop for another thread" },
  [GX_TRAIT_CONTENDS]
  = { "contends", "updates one variable by compare-and-swap, which all lanes "
                  "would retry" },
  [GX_TRAIT_THREAD_NUMBER] = { "thread-number", "asks for a thread's number" },
  [GX_TRAIT_SUMS_FLOATS]
  = { "sums-floats", "adds to one variable by compare-and-swap, which all "
                     "lanes would retry" },
  [GX_TRAIT_SUMS_DOUBLES]
  = { "sums-doubles",
      "adds to one variable by compare-and-swap, which all lanes would retry; "
      "device-math has an instruction for that from -misa=sm_70 on" },
  [GX_TRAIT_CONSTANT_ADDRESS]
  = { "constant-address", "lets the address of a constant escape" },
  [GX_TRAIT_NARROW_LOOP]
  = { "narrow-loop", "reaches a loop whose counter could overflow if a large "
                     "team shared it" },
};

const char *
gx_trait_word (enum gx_trait trait)
{
  return names[trait].word;
}

const char *
gx_trait_phrase (enum gx_trait trait)
{
  return names[trait].phrase;
}

struct gx_traits
gx_merge_traits (struct gx_traits a, struct gx_traits b)
{
  int64_t bytes = a.frame_bytes + b.frame_bytes;
  return (struct gx_traits){ a.set | b.set,
                             bytes < GX_ENDLESS ? bytes : GX_ENDLESS };
}

struct gx_traits
gx_parse_traits (const char *const *words, size_t count)
{
  const struct gx_traits unknown = { .set = 1U << GX_TRAIT_NO_SUMMARY };
  if (!count)
    return unknown;
  char *end;
  struct gx_traits traits = { .frame_bytes = strtoll (words[0], &end, 10) };
  if (end == words[0] || *end || traits.frame_bytes < 0
      || traits.frame_bytes > GX_ENDLESS)
    return unknown;
  for (size_t i = 1; i < count; i++)
    {
      int trait = 0;
      while (trait < GX_N_TRAITS && strcmp (words[i], names[trait].word) != 0)
        trait++;
      if (trait == GX_N_TRAITS)
        return unknown;
      traits.set |= 1U << trait;
    }
  return traits;
}

/* Give TRAIT to each of NODES that reaches a function which has it in CALLS.
   The search is breadth first from all of those at once, so each node is
   reached from its nearest.  QUEUE is empty, before and after.  */

static void
spread (const struct gx_call_graph *calls, struct gx_reached_traits *nodes,
        enum gx_trait trait, struct gx_queue *queue)
{
  for (gx_id node = 0; node < calls->graph.n_nodes; node++)
    {
      bool own = gx_trait_p (nodes[node].own, trait);
      nodes[node].culprits[trait] = own ? node : GX_NONE;
      if (own)
        gx_enqueue (queue, node);
    }
  while (queue->count)
    {
      gx_id callee = gx_dequeue (queue);
      nodes[callee].all.set |= 1U << trait;
      GX_FOR_GROUP (edge, calls->graph.in, callee)
        {
          gx_id caller = calls->graph.from[edge];
          if (nodes[caller].culprits[trait] != GX_NONE)
            continue;
          nodes[caller].culprits[trait] = nodes[callee].culprits[trait];
          gx_enqueue (queue, caller);
        }
    }
}

const struct gx_reached_traits *
gx_propagate_traits (struct gx_arena *arena, const struct gx_call_graph *calls,
                     const struct gx_traits *own)
{
  gx_id n_nodes = calls->graph.n_nodes;
  struct gx_reached_traits *nodes
      = GX_NEW (arena, struct gx_reached_traits, n_nodes);
  int64_t *frames = GX_NEW (arena, int64_t, calls->n_functions);
  for (gx_id f = 0; f < calls->n_functions; f++)
    {
      nodes[f].own = own[f];
      frames[f] = own[f].frame_bytes;
      if (gx_recursive_p (calls, f))
        nodes[f].own.set |= 1U << GX_TRAIT_RECURSION;
      GX_FOR_GROUP (edge, calls->graph.out, f)
        if (calls->calls[edge].kind == GX_SITE_INDIRECT)
          nodes[f].own.set |= 1U << GX_TRAIT_INDIRECT_CALL;
    }

  const int64_t *below
      = gx_heaviest_chains (arena, calls, frames, GX_TO_CALLEES);
  for (gx_id f = 0; f < calls->n_functions; f++)
    nodes[f].all = gx_merge_traits (own[f], (struct gx_traits){ 0, below[f] });
  struct gx_queue queue = gx_make_queue (arena, n_nodes);
  for (int trait = 0; trait < GX_N_TRAITS; trait++)
    spread (calls, nodes, (enum gx_trait) trait, &queue);
  return nodes;
}
