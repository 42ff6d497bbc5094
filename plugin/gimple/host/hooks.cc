/* Hooks that see each function while it is still GENERIC.

   GCC has no event for that: gfortran does not raise PLUGIN_PRE_GENERICIZE,
   and the C family raises it before it is known which functions are offloaded.
   But the gimplifier offers every tree to the front end before it changes it.
   So this wraps that language hook, and acts on its first call for a function.
   That is the call for the body, or for the size of a parameter's type.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/hooks.h"

#include "gimple/common/pass.h"

static gx_hook *const *registered_hooks;
static int (*front_end_gimplify) (tree *, gimple_seq *, gimple_seq *);

static int
gimplify_after_hooks (tree *expr, gimple_seq *before, gimple_seq *after)
{
  static unsigned done = -1U;
  tree decl = current_function_decl;
  if (decl && DECL_UID (decl) != done && DECL_SAVED_TREE (decl) && cfun
      && cfun->gimple_df && !seen_error ())
    {
      gx_timer timer ("gpuxform-hooks");
      done = DECL_UID (decl);
      for (gx_hook *const *hook = registered_hooks; *hook; hook++)
        (*hook) (decl);
    }
  return front_end_gimplify (expr, before, after);
}

void
gx_register_hooks (gx_hook *const *hooks)
{
  if (!flag_openmp && !flag_openacc)
    return;
  registered_hooks = hooks;
  front_end_gimplify = lang_hooks.gimplify_expr;
  lang_hooks.gimplify_expr = gimplify_after_hooks;
}
