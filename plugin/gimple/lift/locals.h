/* The locals that are still in memory, for the passes that move them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_LOCALS_H
#define GX_GIMPLE_LIFT_LOCALS_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/moves.h"
}

/* A variable, and the statements and PHIs that name it, each once.  */
struct gx_local
{
  tree decl;
  auto_vec<gimple *> uses, debug_uses;
  auto_vec<gimple *> clobbers; /* They end its lifetime.  */
};

/* The variables of FUN that WANTED_P accepts and that its code uses, in the
   order of their first uses.  */
struct gx_locals : auto_delete_vec<gx_local>
{
  gx_locals (function *fun, bool (*wanted_p) (tree decl));
};

/* Call walk_tree on each operand of STMT, which may be a PHI.  */
void gx_walk_operands (gimple *stmt, walk_tree_fn visit, void *data);

/* Whether LOCAL will be in the frame.  A small one whose address is not taken
   is given registers, unless some index into it is not constant.  */
bool gx_in_frame_p (const gx_local &local);

void gx_remove_clobbers (const gx_local &local);

/* The user's name for VARIABLE, a declaration or an SSA name of FUN, or null.
   It lasts as long as the records of FUN.  */
const char *gx_variable_name (function *fun, tree variable);

/* The same in quotes, for a remark, or else "a temporary".  It lasts until the
   end of the pass.  */
const char *gx_quoted_name (function *fun, tree variable);

/* Note for the reports that DECL has moved, or why not.  */
void gx_record_move (function *fun, tree decl, gx_move_kind kind,
                     const char *refusal);

#endif
