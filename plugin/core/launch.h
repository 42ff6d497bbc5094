/* What a kernel's launch allows the plugin to add to it.

   The threads of a block share the registers of one multiprocessor, and on
   nvptx libgomp refuses to launch an OpenACC kernel whose block needs more.
   The directive .maxntid makes ptxas fit the kernel and its routines to a
   block.  But the libraries are assembled apart, and if one of their functions
   needs more, the whole program fails to link.  So a kernel that may call such
   a function gets no directive, and its code must not grow.  The same goes for
   a public function, which ptxas does not fit to its callers.

   On nvptx a function also saves registers on a stack of 1,024 bytes, which
   grows only for code that has no recursion and no call through a pointer.
   OpenMP's always has such a call.  So there the functions on one chain of
   calls share a budget, and a chain that may recurse has none.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_LAUNCH_H
#define GX_CORE_LAUNCH_H

#include "core/calls.h"
#include "core/decompose/record.h"
#include "core/pressure.h"

/* How a function is run.  */
struct gx_launch
{
  bool openmp; /* By libgomp's threads, and not as a flat kernel's lanes.  */
  bool calls;  /* It makes one.  */
  int threads; /* The most in a block that must launch; 0 if libgomp adapts
                  the block to the kernel.  */
  bool unbounded; /* No directive can bound the registers of that block.  */

  /* The most registers that the other functions on a chain of calls through it
     may save on a fixed stack, or GX_ENDLESS.  */
  int64_t stacked;
};

/* The registers that are left to a function's addresses and counters.  A
   routine is taken to save as many.  */
enum
{
  GX_OTHER_REGISTERS = 8
};

/* Return the value of gx_launch.stacked for FUNCTION in CALLS.  SAVED gives
   the registers that each function may save.  */
int64_t gx_stacked_registers (const struct gx_call_graph *calls,
                              const int64_t *saved, gx_id function);

/* The registers that the parts of a function's vectors may take at one time,
   and the reason for refusing more.  */
struct gx_register_budget
{
  int64_t registers;
  enum gx_refusal refusal;
};

struct gx_register_budget
gx_find_register_budget (const struct gx_allocator *allocator,
                         struct gx_launch launch);

/* Return the most registers that ALLOCATOR can give a thread of a block of
   THREADS, or of any block if that is 0.  */
int64_t gx_register_limit (const struct gx_allocator *allocator, int threads);

/* Whether the block of LAUNCH leaves a thread fewer registers than ALLOCATOR
   may use.  */
bool gx_crowded_p (const struct gx_allocator *allocator,
                   struct gx_launch launch);

/* Whether a change may have raised the registers of KERNEL in UNIT.  */
bool gx_grown_p (const struct gx_unit *unit, gx_id kernel);

#endif
