/* The option device-math on nvptx: what its files share.

   atomic-additions.cc  makes one instruction of an atomic addition
   inline-math.cc       replaces calls of libm with the PTX of target/math/
   global-accesses.cc   names the address space of what is proved global
   wide-multiplies.cc   scales an index by mul.wide
   latches.cc           ends a loop with its exit test

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_DEVICE_MATH_H
#define GX_GIMPLE_DEVICE_DEVICE_MATH_H

#include "gimple/common/compat.h"

/* The gate of these passes.  */
inline bool
gx_nvptx_p ()
{
  return gx_warp_thread_flags;
}

/* Whether the architecture has atom.add.f64.  That is sm_60, but GCC 12 knows
   none between sm_53 and sm_70.  */
inline bool
gx_double_atomics_p ()
{
#ifdef TARGET_SM70
  return TARGET_SM70;
#else
  return false;
#endif
}

/* GCC leaves the upper bits of a memory model to the target.  These carry to
   RTL what __atomic_fetch_add cannot say otherwise.  */
enum
{
  GX_MEMMODEL_REAL = 1 << 24,  /* The integers hold floating-point numbers.  */
  GX_MEMMODEL_GLOBAL = 1 << 25 /* The address is in global memory.  */
};

/* Return the memory model MODEL, a constant, with BITS added.  */
tree gx_extend_memory_model (tree model, unsigned bits);

/* Whether the function DECL gets an instruction for an atomic addition of
   floating-point numbers that have BYTES.  */
bool gx_atomic_addition_p (tree decl, int bytes);

/* Whether the function CALLER gets inline code for its calls of CALLEE.  */
bool gx_inlined_math_p (tree caller, tree callee);

/* Have "final" print MEM, of the current function, as an access to global
   memory.  */
void gx_print_as_global (rtx mem);

#endif
