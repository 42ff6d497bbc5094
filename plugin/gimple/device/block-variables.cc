/* Move the variables that the threads of a team share.

   A thread's frame is its own, so a variable of the serial code must leave it
   if a parallel region may use it: if its address is taken, or both name it.
   So does a large one, as every lane would have room for it.  The smallest go
   to shared memory, and the rest to the stack that libgomp has allocated for
   the team's first warp, which nothing else uses.

   No function is recursive, so all of this is static.  A callee may serve
   several kernels, and is compiled before them.  So the callees of the whole
   link take the first part of shared memory, and each kernel what is left.  In
   the stack, each function starts where the last of its callees ends.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/blocks.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/device/privates.h"
#include "gimple/lift/lift.h"
#include "gimple/lift/locals.h"

enum
{
  MOST_FRAME_BYTES = 256, /* Of a variable that only the leader uses.  */
  CALLEES_SHARED_BYTES = 4096,

  /* What a kernel leaves for broadcasts, at least; and for reductions and the
     numbers of its team.  */
  BROADCAST_BYTES = 3072,
  SPARE_SHARED_BYTES = 1024,

  /* What libgomp adds to each launch from GCC 14 on, for its allocators.  A
     program may run with a later libgomp than its compiler's.  */
  LIBGOMP_SHARED_BYTES = 8192
};

/* The bytes that have been taken in the two memories.  */
struct team_memory
{
  int64_t shared, stack;
};

static int64_t shared_by_callees;

/* Return where the variables of the function DECL end in the team's stack, for
   the caller to change.  */

static int64_t &
stack_end_of (tree decl)
{
  static auto *map = new hash_map<int_hash<unsigned, -1U, -2U>, int64_t>;
  return map->get_or_insert (DECL_UID (decl));
}

tree
gx_new_broadcast_buffer (int64_t bytes)
{
  if (!gx_block_threads (current_function_decl))
    shared_by_callees += bytes;
  return gx_new_static (
      "broadcast", build_array_type_nelts (uint64_type_node, bytes / 8), true);
}

/* Return what the callees of the current function have taken.  Set BROADCASTS
   to a bound on its buffer: a region only uses what its fork is passed.  */

static team_memory
survey_calls (int64_t &broadcasts)
{
  team_memory taken = { shared_by_callees, 0 };
  broadcasts = BROADCAST_BYTES;
  for (const gcall *call : gx_all_calls ())
    if (cgraph_node *callee = gx_defined_callee (call))
      taken.stack = std::max (taken.stack, stack_end_of (callee->decl));
    else if (gx_marker_p (call, GX_BLOCK_FORK))
      {
        int64_t bytes = 0;
        for (unsigned i = 0; i < gimple_call_num_args (call); i++)
          bytes += gx_broadcast_bytes (TREE_TYPE (gimple_call_arg (call, i)));
        broadcasts = MAX (broadcasts, bytes);
      }
  return taken;
}

static bool
in_memory_p (tree decl)
{
  return VAR_P (decl) && !is_global_var (decl) && !is_gimple_reg (decl);
}

/* Whether LOCAL must leave the frame.  FORKS is from gx_find_forks.  */

static bool
team_variable_p (const gx_local &local, const vec<gcall *> &forks)
{
  bool serial_p = false, parallel_p = false;
  for (gimple *use : local.uses)
    (forks[gimple_bb (use)->index] ? parallel_p : serial_p) = true;
  tree type = TREE_TYPE (local.decl);
  return serial_p
         && (parallel_p || TREE_ADDRESSABLE (local.decl)
             || TREE_ADDRESSABLE (type)
             || int_size_in_bytes (type) > MOST_FRAME_BYTES);
}

/* Have the current function use a new local in place of DECL, which is a
   parameter or its result, if that is in memory.  Return the local, or null.
 */

static tree
replace_by_local (tree decl)
{
  if (!decl || VOID_TYPE_P (TREE_TYPE (decl)) || is_gimple_reg (decl)
      || DECL_BY_REFERENCE (decl))
    return NULL_TREE;
  tree local = create_tmp_var (TREE_TYPE (decl));
  DECL_NAME (local) = DECL_NAME (decl);
  TREE_ADDRESSABLE (local) = true;
  tree address = build_fold_addr_expr (local);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i :
         { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
      for (; !gsi_end_p (i); gsi_next (&i))
        if (!is_gimple_debug (gsi_stmt (i)))
          gx_redirect_statement (gsi_stmt (i), decl, address);
  gsi_commit_edge_inserts ();
  return local;
}

/* Put a copy of FROM to TO, which are both in memory, before AT.  */

static void
insert_copy (gimple_stmt_iterator at, tree to, tree from)
{
  from = force_gimple_operand_gsi (&at, from,
                                   is_gimple_reg_type (TREE_TYPE (to)),
                                   NULL_TREE, true, GSI_SAME_STMT);
  gsi_insert_before (&at, gimple_build_assign (to, from), GSI_SAME_STMT);
}

/* All threads pass through a function's entry and its return, but only the
   leader has its arguments and result.  So those stay in each frame, and the
   code between uses copies, which can move.  */

static void
copy_at_boundaries ()
{
  for (tree p = DECL_ARGUMENTS (current_function_decl); p; p = DECL_CHAIN (p))
    if (tree local = replace_by_local (p))
      insert_copy (gsi_start_bb (split_edge (
                       single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)))),
                   local, p);

  tree result = DECL_RESULT (current_function_decl);
  tree local = replace_by_local (result);
  for (edge e : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
    if (auto *stmt = safe_dyn_cast<greturn *> (gx_last_statement (e->src)))
      if (tree value = gimple_return_retval (stmt); value && DECL_P (value))
        {
          tree own = create_tmp_var (TREE_TYPE (value));
          DECL_NOT_GIMPLE_REG_P (own) = true;
          insert_copy (gsi_for_stmt (stmt), own,
                       value == result && local ? local : value);
          gimple_return_set_retval (stmt, own);
          update_stmt (stmt);
        }
}

/* Return the address of new storage for DECL, and add it to TAKEN.  It is in
   shared memory if TAKEN has at most ROOM there afterwards, and otherwise in
   the stack at *STACK, which is made if it is null.  */

static tree
allocate (tree decl, team_memory &taken, int64_t room, tree *stack)
{
  tree type = TREE_TYPE (decl);
  int64_t bytes = int_size_in_bytes (type), align = DECL_ALIGN_UNIT (decl);
  if (ROUND_UP (taken.shared, align) + bytes <= room)
    {
      taken.shared = ROUND_UP (taken.shared, align) + bytes;
      tree var = gx_new_static ("team", type, true);
      SET_DECL_ALIGN (var, DECL_ALIGN (decl));
      DECL_USER_ALIGN (var) = DECL_USER_ALIGN (decl);
      if (const char *name = gx_variable_name (cfun, decl))
        {
          DECL_NAME (var) = get_identifier (name);
          DECL_ARTIFICIAL (var) = false;
        }
      return build_fold_addr_expr (var);
    }

  int64_t offset = ROUND_UP (taken.stack, align);
  taken.stack = offset + bytes;
  if (taken.stack > GX_TEAM_STACK_BYTES)
    sorry_at (DECL_SOURCE_LOCATION (decl),
              "gpuxform: the variables of this team do not fit a block kernel;"
              " use %<flatten=no%>");
  gx_remark (current_function_decl, DECL_SOURCE_LOCATION (decl), "flatten",
             false, "left %s in global memory: shared memory is full",
             gx_quoted_name (cfun, decl));
  if (!*stack)
    *stack = make_ssa_name (ptr_type_node);
  tree address = make_ssa_name (ptr_type_node);
  gsi_insert_on_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                      gimple_build_assign (address, POINTER_PLUS_EXPR, *stack,
                                           size_int (offset)));
  return address;
}

tree
gx_move_team_variables ()
{
  bool kernel_p = gx_block_threads (current_function_decl);
  if (!kernel_p)
    copy_at_boundaries ();
  auto_vec<gcall *> forks = gx_find_forks ();
  gx_locals locals (cfun, in_memory_p);
  auto_vec<gx_local *> moving;
  for (gx_local *local : locals)
    if (team_variable_p (*local, forks)
        && std::none_of (local->uses.begin (), local->uses.end (),
                         [] (gimple *use) { return is_a<greturn *> (use); }))
      moving.safe_push (local);
  auto key = [] (const gx_local *local) {
    return std::pair (int_size_in_bytes (TREE_TYPE (local->decl)),
                      DECL_UID (local->decl));
  };
  std::sort (moving.begin (), moving.end (),
             [&] (gx_local *a, gx_local *b) { return key (a) < key (b); });

  int64_t broadcasts;
  team_memory taken = survey_calls (broadcasts);
  int64_t room = kernel_p
                     ? gx_current_target ()->most_shared_bytes - broadcasts
                           - SPARE_SHARED_BYTES - LIBGOMP_SHARED_BYTES
                     : +CALLEES_SHARED_BYTES;
  tree stack = NULL_TREE;
  for (const gx_local *local : moving)
    {
      tree address = allocate (local->decl, taken, room, &stack);
      gx_remove_clobbers (*local);
      for (const auto *uses : { &local->uses, &local->debug_uses })
        for (gimple *use : *uses)
          gx_redirect_statement (use, local->decl, address);
    }
  gsi_commit_edge_inserts ();
  stack_end_of (current_function_decl) = taken.stack;
  if (!kernel_p)
    shared_by_callees = taken.shared;
  return stack;
}
