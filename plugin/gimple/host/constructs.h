/* Visit the offload constructs of a function that is still in high GIMPLE.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_CONSTRUCTS_H
#define GX_GIMPLE_HOST_CONSTRUCTS_H

#include "gimple/common/compat.h"

/* Call VISIT on each compute or data construct of FUN, outer ones first.  */

inline void
gx_for_each_target (function *fun, void (*visit) (gomp_target *))
{
  walk_stmt_info info = {};
  info.info = &visit;
  walk_gimple_seq (
      gimple_body (fun->decl),
      [] (gimple_stmt_iterator *at, bool *, walk_stmt_info *walk) {
        if (auto *target = dyn_cast<gomp_target *> (gsi_stmt (*at)))
          (*static_cast<decltype (visit) *> (walk->info)) (target);
        return NULL_TREE;
      },
      NULL, &info);
}

#endif
