/* Turn a compiler's passes.def, which the macro GX_PASSES names, into the
   array "pipeline" for gx_register_pipeline.  Its lines are

     GX_PASS (ID, TYPE, SIDE, NEIGHBOUR)
       The pass of GX_DEFINE_PASS (ID) stands BEFORE or AFTER the first
       instance of GCC's pass NEIGHBOUR.  TYPE is GIMPLE or RTL.

     GX_CALLBACK (ID, EVENT)
       The function of GX_DEFINE_CALLBACK (ID) is called on PLUGIN_<EVENT>.

     GX_HOOK (ID)
       In the host compiler, the function of GX_DEFINE_HOOK (ID) is called on
       each function just before it is gimplified.  These lines make the array
       "hooks" for gx_register_hooks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"

#define GX_PASS(ID, TYPE, SIDE, NEIGHBOUR) GX_DEFINE_PASS (ID);
#define GX_CALLBACK(ID, EVENT) GX_DEFINE_CALLBACK (ID) (void *, void *);
#define GX_HOOK(ID) GX_DEFINE_HOOK (ID) (tree);
#include GX_PASSES
#undef GX_PASS
#undef GX_CALLBACK
#undef GX_HOOK

#define GX_PASS(ID, TYPE, SIDE, NEIGHBOUR)                                     \
  {                                                                            \
    #ID, &gx_pass_##ID, TYPE##_PASS, PASS_POS_INSERT_##SIDE, NEIGHBOUR, {}, {} \
  },
#define GX_CALLBACK(ID, EVENT)                                                \
  { #ID,           nullptr, {}, PASS_POS_INSERT_AFTER, {}, gx_callback_##ID,  \
    PLUGIN_##EVENT },
#define GX_HOOK(ID)
static const gx_stage pipeline[] = {
#include GX_PASSES
};
#undef GX_PASS
#undef GX_CALLBACK
#undef GX_HOOK

#define GX_PASS(ID, TYPE, SIDE, NEIGHBOUR)
#define GX_CALLBACK(ID, EVENT)
#define GX_HOOK(ID) gx_hook_##ID,
[[maybe_unused]] static void (*const hooks[]) (tree) = {
#include GX_PASSES
  nullptr
};
#undef GX_PASS
#undef GX_CALLBACK
#undef GX_HOOK
