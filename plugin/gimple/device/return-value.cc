/* Keep GCC's named return value optimisation from the functions that it cannot
   handle.

   The host's compiler gimplifies device code, and so applies the host's rules
   for results.  Where those put a structure in registers, the function returns
   a temporary:

       D.1 = w;
       return D.1;

   The devices return every structure in memory.  The pass "nrv" asserts that
   such a function returns only its RESULT_DECL.  Expansion asks no such thing,
   and copies the temporary.

   The pass also builds a local in the caller's frame, in the result's place.
   An OpenACC fork on nvptx hands the threads only the function's own frame, so
   they would miss what the first one has stored there.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* Whether FUN returns anything but its RESULT_DECL.  */

static bool
returns_temporary_p (function *fun)
{
  for (edge e : EXIT_BLOCK_PTR_FOR_FN (fun)->preds)
    if (greturn *stmt = safe_dyn_cast<greturn *> (gx_last_statement (e->src)))
      if (tree value = gimple_return_retval (stmt))
        if (value != DECL_RESULT (fun->decl))
          return true;
  return false;
}

/* Whether FUN is an OpenACC routine whose threads get copies of its frame.  */

static bool
copies_frame_p (function *fun)
{
  tree attribute = oacc_get_fn_attrib (fun->decl);
  return attribute && oacc_fn_attrib_level (attribute) != GOMP_DIM_MAX
         && !gx_current_target ()->neuters_workers;
}

/* GATE points to whether the current pass is to run.  */

GX_DEFINE_CALLBACK (veto_nrv) (void *gate, void *)
{
  if (cfun && current_pass->tv_id == TV_TREE_NRV
      && (returns_temporary_p (cfun) || copies_frame_p (cfun))
      && gx_function_changes (cfun->decl).repair)
    *static_cast<bool *> (gate) = false;
}
