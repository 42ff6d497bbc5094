/* Hooks that see each function while it is still GENERIC.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_HOOKS_H
#define GX_GIMPLE_HOST_HOOKS_H

#include "gimple/common/compat.h"

typedef void gx_hook (tree function);

/* This begins the definition that a line of passes.def names:

     GX_DEFINE_HOOK (lift_regions) (tree function) { ... }  */
#define GX_DEFINE_HOOK(ID) void gx_hook_##ID

/* Call each of HOOKS, which ends with null, on every function that is about to
   be gimplified.  Its body is then DECL_SAVED_TREE.  Without -fopenmp or
   -fopenacc, do nothing.  */
void gx_register_hooks (gx_hook *const *hooks);

#endif
