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
#include "gimple/common/remarks.h"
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

/* Whether the pass "nrv" may change FUN at all: its result is an aggregate in
   memory, which the front end has not optimised and whose address is not
   taken.  */

static bool
nrv_candidate_p (function *fun)
{
  tree result = DECL_RESULT (fun->decl);
  return aggregate_value_p (result, fun->decl)
         && !is_gimple_reg_type (TREE_TYPE (result)) && !DECL_NAME (result)
         && !TREE_ADDRESSABLE (result);
}

/* GATE points to whether the current pass is to run.  */

GX_DEFINE_CALLBACK (veto_nrv) (void *gate, void *)
{
  bool &run_p = *static_cast<bool *> (gate);
  if (!run_p || !cfun || current_pass->tv_id != TV_TREE_NRV
      || !nrv_candidate_p (cfun) || !gx_function_changes (cfun->decl).repair)
    return;
  const char *reason = returns_temporary_p (cfun) ? "GCC would crash"
                       : copies_frame_p (cfun)
                           ? "the routine's threads would not see the result"
                           : NULL;
  if (!reason)
    return;
  run_p = false;
  gx_remark (cfun->decl, UNKNOWN_LOCATION, "repair", true,
             "turned off the named return value optimisation: %s", reason);
}
