/* The boilerplate of a pass, written once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_PASS_H
#define GX_GIMPLE_COMMON_PASS_H

#include "gimple/common/compat.h"

/* What a pass does.  Where it stands is its line in passes.def.  */
struct gx_pass
{
  /* Whether this compiler has the pass at all.  It is asked once, when the
     plugin is loaded.  Null means that it has.  */
  bool (*gate) () = nullptr;

  /* A pass has either RUN, after which GCC has nothing to update, or
     TRANSFORM, which returns TODO flags for GCC's pass manager.  */
  void (*run) (function *fun) = nullptr;
  unsigned (*transform) (function *fun) = nullptr;

  /* In an offload compiler, a GIMPLE pass is not run on a function that is
     past the option "size-limit".  This is, unless it is null.  */
  void (*skip) (function *fun) = nullptr;
};

/* These begin the definitions that the lines of passes.def name:

     GX_DEFINE_PASS (fork_pairs) = { .run = carry_pairs };
     GX_DEFINE_CALLBACK (finish_unit) (void *event_data, void *) { ... }  */
#define GX_DEFINE_PASS(ID) extern const gx_pass gx_pass_##ID
#define GX_DEFINE_CALLBACK(ID) void gx_callback_##ID

/* A line of passes.def: a pass with its place, or else a callback.  */
struct gx_stage
{
  const char *id;
  const gx_pass *pass;
  opt_pass_type type;
  pass_positioning_ops side;
  const char *neighbour; /* The pass of GCC's that it stands beside.  */
  plugin_callback_func callback;
  plugin_event event;
};

/* Register the COUNT STAGES.  Those that share a place or an event will run in
   that order.  */
void gx_register_pipeline (const char *plugin_name, const gx_stage *stages,
                           unsigned count);

/* Register a tree dump that belongs to no pass, named as the pass ID's would
   be. Return its phase.  */
int gx_register_dump (const char *id);

/* The phase of the dump for the remarks that are made outside any pass.  */
extern int gx_remarks_dump;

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

#endif
