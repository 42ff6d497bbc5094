/* The boilerplate of a pass, written once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_PASS_H
#define GX_GIMPLE_PASS_H

#include "gimple/compat.h"

/* NAME starts with a star, which -ftime-report leaves out.  NEIGHBOUR
   is the pass of GCC's that it stands by.  A pass has either RUN, after which
   GCC has nothing to update, or TRANSFORM, which returns flags for GCC's pass
   manager.  A GIMPLE pass gives a function that is past the size limit to
   SKIP, if it has that.  */
struct gx_pass_spec
{
  opt_pass_type type;
  const char *name;
  pass_positioning_ops side;
  const char *neighbour;
  void (*run) (function *fun);
  unsigned (*transform) (function *fun) = nullptr;
  void (*skip) (function *fun) = nullptr;
};

/* While one lives, -ftime-report counts the time under its NAME.  */
struct gx_timer
{
  explicit gx_timer (const char *name);
  ~gx_timer ();
};

/* The numbers of FUN's blocks in reverse postorder, but for entry and exit. */
auto_vec<int> gx_block_order (function *fun);

/* Null if BB has none but debug statements.  */
gimple *gx_last_statement (basic_block bb);

/* A volatile asm statement with TEXT, the input VALUE under CONSTRAINT, and
   the output RESULT unless that is null.  */
gasm *gx_build_asm (const char *text, const char *constraint, tree value,
                    tree result);

void gx_register_pass (const char *plugin_name, const gx_pass_spec &spec);

#endif
