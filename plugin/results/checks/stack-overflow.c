/* The check stack-overflow: a chain of calls from a kernel whose frames cannot
   fit the device's stack.

   The witness is the chain.  It has only direct calls and parallel regions,
   and no function twice, so recursion and arrays of variable length can only
   add to it.  The frames are those that GCC has laid out.  The finding is at
   the function with the largest.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/calls.h"
#include "results/results.h"

#include <inttypes.h>

/* The stacks of nvptx.  */
enum
{
  SOFT_STACK
      = 128 << 10, /* For a warp of an OpenMP kernel that is not flat. */
  SIZED_STACK = 512 << 10, /* The most that the driver gives a thread.  */
  UNSIZED_STACK = 1024,    /* What it gives if the kernel may recurse.  */

  /* A link is examined only if a frame is this share of some stack.  */
  LARGE_SHARE = 16
};

/* The heaviest chain of calls from each function, by its id.  */
struct gx_frame_chains
{
  int64_t *bytes;
  gx_id *next;    /* The callee on it, or GX_NONE.  */
  bool *recurses; /* Whether any chain from it does.  */
  gx_id
      *kernel; /* One that overflows, if this has its chain's largest frame. */
};

/* Whether the frames of FN are on OpenMP's soft stack on DEVICE.  */

static bool
soft_stack_p (const struct gx_function *fn, const struct gx_device *device)
{
  return !device->target->vector_lanes && device->language == GX_OPENMP
         && !fn->flat;
}

static int64_t
stack_frame_bytes (const struct gx_function *fn,
                   const struct gx_device *device)
{
  return soft_stack_p (fn, device) ? fn->stack.soft_bytes : fn->frame_bytes;
}

/* Return the stack that KERNEL gets on DEVICE, or 0 if that is not known.  It
   may recurse if RECURSES_P.  */

static int64_t
stack_limit_of (const struct gx_function *kernel,
                const struct gx_device *device, bool recurses_p)
{
  return device->target->vector_lanes    ? kernel->stack_limit
         : soft_stack_p (kernel, device) ? SOFT_STACK
         : recurses_p                    ? UNSIZED_STACK
                                         : SIZED_STACK;
}

/* If the function ID is a kernel whose chain in CHAINS does not fit, note that
   at the function with the largest frame.  */

static void
blame_largest_frame (const struct gx_results *results,
                     struct gx_frame_chains *chains, gx_id id)
{
  struct gx_function *const *functions = results->unit->functions.at;
  const struct gx_device *device = &results->device;
  int64_t limit = stack_limit_of (functions[id], device, chains->recurses[id]);
  if (functions[id]->kind != GX_KERNEL || !limit || chains->bytes[id] <= limit)
    return;
  gx_id largest = id;
  for (gx_id at = id; at != GX_NONE; at = chains->next[at])
    if (stack_frame_bytes (functions[at], device)
        > stack_frame_bytes (functions[largest], device))
      largest = at;
  chains->kernel[largest] = id;
}

static const struct gx_frame_chains *
frame_chains (struct gx_results *results)
{
  if (results->frame_chains)
    return results->frame_chains;
  struct gx_arena *arena = &results->arena;
  struct gx_call_graph calls = gx_unit_call_graph (
      arena, results->unit, GX_DIRECT_CALLS | 1 << GX_SITE_SPAWN);
  gx_id count = calls.n_functions;
  struct gx_frame_chains *chains = GX_NEW (arena, struct gx_frame_chains, 1);
  *chains = (struct gx_frame_chains){ GX_NEW (arena, int64_t, count),
                                      gx_new_ids (arena, count),
                                      GX_NEW (arena, bool, count),
                                      gx_new_ids (arena, count) };

  /* Callees come first, but for those that close a cycle.  */
  for (gx_id i = calls.graph.n_nodes - 1; i >= 0; i--)
    {
      gx_id id = calls.order[i];
      if (id >= count)
        continue;
      const struct gx_function *fn = results->unit->functions.at[id];
      chains->recurses[id] = gx_recursive_p (&calls, id);
      for (gx_id s = 0; s < fn->sites.count; s++)
        {
          gx_id callee = fn->sites.at[s].callee;
          if (callee == GX_NONE || fn->sites.at[s].kind == GX_SITE_TASK
              || calls.rank[callee] <= i)
            continue;
          chains->recurses[id] |= chains->recurses[callee];
          if (chains->bytes[callee] > chains->bytes[id])
            {
              chains->bytes[id] = chains->bytes[callee];
              chains->next[id] = callee;
            }
        }
      chains->bytes[id] += stack_frame_bytes (fn, &results->device);
      blame_largest_frame (results, chains, id);
    }
  return results->frame_chains = chains;
}

/* Return the largest variable in the frame of FN that has a name, or null.  */

static const struct gx_variable *
largest_variable (const struct gx_function *fn)
{
  const struct gx_variable *largest = NULL;
  for (gx_id i = 0; i < fn->variables.count; i++)
    {
      const struct gx_variable *variable = &fn->variables.at[i];
      if (variable->storage == GX_STORAGE_FRAME && variable->name
          && (!largest || variable->bytes > largest->bytes))
        largest = variable;
    }
  return largest;
}

static void
check_stack_overflow (struct gx_results *results,
                      const struct gx_function_result *function)
{
  const struct gx_frame_chains *chains = frame_chains (results);
  gx_id id = chains->kernel[function->id];
  if (id == GX_NONE)
    return;
  struct gx_arena *arena = &results->arena;
  const struct gx_function *kernel = results->unit->functions.at[id];
  const struct gx_variable *variable = largest_variable (function->fn);
  int64_t needed = chains->bytes[id];
  int64_t limit
      = stack_limit_of (kernel, &results->device, chains->recurses[id]);
  const char *share = variable ? gx_format (arena, "; %s takes %" PRId64,
                                            variable->name, variable->bytes)
                               : "";
  gx_add_finding (
      results,
      (struct gx_record){
          .place = function->fn->place,
          .cause = gx_format (
              arena,
              "a region and its callees need %" PRId64
              " bytes of stack, and the device gives it %" PRId64 "%s%s",
              needed, limit,
              limit == UNSIZED_STACK ? ", as it may recurse" : "", share),
          .related = kernel->place,
          .related_text = id == function->id ? NULL : "the region starts here",
          .remedy = GX_FIX (arena, OFF_THE_STACK,
                            variable ? variable->name : "the large variables"),
          .figures
          = { { "stack_bytes", needed }, { "stack_limit", limit } } });
}

/* Whether FN has a frame that is large for the stack that it may be on.  */

static bool
overflow_possible_p (const struct gx_function *fn,
                     const struct gx_device *device)
{
  if (device->language == GX_OPENMP || device->target->vector_lanes)
    return fn->frame_bytes >= SOFT_STACK / LARGE_SHARE;
  bool calls_p = fn->kind != GX_KERNEL;
  for (gx_id i = 0; i < fn->sites.count; i++)
    calls_p |= fn->sites.at[i].kind == GX_SITE_DIRECT;
  return fn->frame_bytes
         >= (calls_p ? UNSIZED_STACK : SIZED_STACK) / LARGE_SHARE;
}

GX_DEFINE_CHECKER (STACK_OVERFLOW)
    = { .run = check_stack_overflow, .possible_p = overflow_possible_p };
