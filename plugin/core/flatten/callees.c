/* Judge the code that a flat kernel would run.

   Its lanes have frames of their own, on the hardware's stack, and libgomp has
   not been started for them.  So the driver must be able to size the stack, no
   atomic operation may reach a frame, and nothing may use libgomp's state, or
   the soft stack, whose pointer is one word for the whole warp.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/flatten.h"

#include <inttypes.h>
#include <string.h>

/* The driver reserves a thread's stack for all that the device can hold, which
   are over 250,000 on a large one.  */
enum
{
  MOST_FRAME_BYTES = 8192
};

const char *
gx_judge_flat_traits (struct gx_arena *arena, struct gx_traits traits,
                      const char *const names[GX_N_TRAITS])
{
  /* An asm may count on a warp that is one thread.  A lane that waits for
     another may keep it from running.  At one address, a compare-and-swap
     succeeds for one thread of all that try it together.  */
  static const enum gx_trait barred[] = {
    GX_TRAIT_NO_SUMMARY,     GX_TRAIT_RECURSION,    GX_TRAIT_INDIRECT_CALL,
    GX_TRAIT_ALLOCA,         GX_TRAIT_ASM,          GX_TRAIT_WAITS,
    GX_TRAIT_LIBRARY_ATOMIC, GX_TRAIT_LOCAL_ATOMIC, GX_TRAIT_CONTENDS,
    GX_TRAIT_SUMS_FLOATS,    GX_TRAIT_SUMS_DOUBLES, GX_TRAIT_NARROW_LOOP
  };
  for (size_t i = 0; i < sizeof barred / sizeof *barred; i++)
    {
      enum gx_trait trait = barred[i];
      if (!gx_trait_p (traits, trait)
          || (trait == GX_TRAIT_LOCAL_ATOMIC
              && !gx_trait_p (traits, GX_TRAIT_ESCAPE)))
        continue;
      return names[trait]
                 ? gx_format (arena, "'%s' %s", names[trait],
                              gx_trait_phrase (trait))
                 : gx_format (arena, "it %s", gx_trait_phrase (trait));
    }
  if (traits.frame_bytes > MOST_FRAME_BYTES)
    return gx_format (
        arena, "its local variables take %" PRId64 " bytes, and a lane has %d",
        traits.frame_bytes, MOST_FRAME_BYTES);
  return NULL;
}

static bool
starts_p (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

/* Whether SYMBOL, or its Fortran form, is a routine of OpenMP's that has
   nothing to do with threads.  */

static bool
stateless_routine_p (const char *symbol)
{
  static const char *const routines[]
      = { "omp_get_device_num", "omp_get_wtick", "omp_get_wtime",
          "omp_is_initial_device" };
  for (size_t i = 0; i < sizeof routines / sizeof *routines; i++)
    if (starts_p (symbol, routines[i]))
      return true;
  return false;
}

const char *
gx_judge_flat_call (struct gx_arena *arena, const struct gx_library *library,
                    const char *symbol, const char *name, bool built_in)
{
  if (starts_p (symbol, "omp_") && !stateless_routine_p (symbol))
    return gx_format (arena, "it calls '%s', which needs OpenMP's threads",
                      name);
  if (starts_p (symbol, "GOMP_") || starts_p (symbol, "GOACC_"))
    return gx_format (arena, "it reaches a directive that calls '%s'", symbol);

  if (built_in
      && (starts_p (symbol, "__atomic_") || starts_p (symbol, "__sync_")))
    return NULL; /* See GX_TRAIT_LIBRARY_ATOMIC.  */

  /* A built-in that the libraries lack can only become instructions.  */
  const struct gx_library_function *function
      = gx_find_library_function (library, symbol);
  if (!function)
    return built_in ? NULL
                    : gx_format (
                        arena, "it calls '%s', whose code is not known", name);

  /* All lanes at once would exhaust the heap, or the buffer for output.  */
  if (function->use.flags & GX_STACK_DRIVER)
    return gx_format (arena, "it calls '%s', which allocates or prints", name);
  if (function->use.soft || function->use.flags)
    return gx_format (
        arena, "it calls '%s', which needs a warp for each thread", name);
  return NULL;
}
