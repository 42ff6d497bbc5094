/* Make a version of a simd loop that runs without lanes.

   GCC's code for lanes is right for any number of them, and with one it is the
   loop as the user wrote it.  All 32 lanes of the warp then do the same work,
   as they do outside the loop.

       _1 = .GOMP_SIMT_LANE ();              _1 = 0;
       _2 = .GOMP_SIMT_VF ();            =>  _2 = 1;
       _3 = .GOMP_SIMT_XCHG_IDX (x, k);      _3 = x;

   The version without lanes that the host compiler makes is not used.  It
   shares the operand of each atomic construct with the first, so that it can
   update the wrong variable or an undefined address.  And in an ordered
   construct it still has the lanes take turns, as a collapsed loop does, so
   that each of the 32 repeats every iteration's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

/* Put an assignment of VALUE in the place of CALL, or nothing if it has no
   result.  */

static void
replace_call (gimple *call, tree value)
{
  tree result = gimple_call_lhs (call);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  if (result && !operand_equal_p (result, value))
    {
      gimple *copy = gimple_build_assign (result, value);
      if (is_gimple_reg (result))
        unlink_stmt_vdef (call);
      if (is_gimple_reg (result) && gimple_assign_load_p (copy))
        gimple_set_vuse (copy, gimple_vuse (call));
      else if (!is_gimple_reg (result))
        gimple_move_vops (copy, call);
      gsi_replace (&at, copy, false);
    }
  else
    {
      unlink_stmt_vdef (call);
      gsi_remove (&at, true);
      release_defs (call);
    }
}

void
gx_remove_region (gcall *entry)
{
  auto_vec<gimple *, 4> exits;
  if (tree pointer = gimple_call_lhs (entry))
    {
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, pointer)
        if (gimple_call_internal_p (USE_STMT (use), IFN_GOMP_SIMT_EXIT))
          exits.safe_push (USE_STMT (use));
    }
  gimple *list = SSA_NAME_DEF_STMT (gimple_call_arg (entry, 0));
  for (gimple *exit : exits)
    replace_call (exit, NULL_TREE);
  replace_call (entry, null_pointer_node);
  replace_call (list, null_pointer_node);
}

void
gx_copy_serial_version (const gx_simd_versions &versions)
{
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block first = split_edge (versions.lanes);
  auto_vec<basic_block> blocks
      = get_all_dominated_blocks (CDI_DOMINATORS, first);
  free_dominance_info (CDI_DOMINATORS);

  /* The loops among BLOCKS are copied, and the others take the copies in.  */
  initialize_original_copy_tables ();
  for (basic_block bb : blocks)
    if (class loop *loop = bb->loop_father; loop->header == bb)
      {
        class loop *outer = loop_outer (loop), *copy = get_loop_copy (outer);
        duplicate_loop (loop, copy ? copy : outer);
      }
  auto_vec<basic_block> copies;
  copies.safe_grow (blocks.length ());
  copy_bbs (blocks.address (), blocks.length (), copies.address (), NULL, 0,
            NULL, first->loop_father, versions.serial->src, false);
  add_phi_args_after_copy (copies.address (), copies.length (), NULL);
  redirect_edge_var_map_clear (
      redirect_edge_and_branch (versions.serial, copies[0]));
  gimple_stmt_iterator entry
      = gsi_start_bb (get_bb_copy (gimple_bb (versions.entry)));
  free_original_copy_tables ();
  loops_state_set (LOOPS_NEED_FIXUP);
  while (!gimple_call_internal_p (gsi_stmt (entry), IFN_GOMP_SIMT_ENTER_ALLOC))
    gsi_next (&entry);

  delete_unreachable_blocks ();
  update_ssa (TODO_update_ssa);
  gx_remove_region (as_a<gcall *> (gsi_stmt (entry)));
}

bool
gx_serialize_outside_regions ()
{
  bool ordered_p = false;
  gx_simt_regions regions (cfun);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);)
      {
        gimple *stmt = gsi_stmt (i);
        gsi_next (&i);
        if (!is_gimple_call (stmt) || !gimple_call_internal_p (stmt)
            || regions.around (stmt))
          continue;
        tree result = gimple_call_lhs (stmt);
        tree type = result ? TREE_TYPE (result) : integer_type_node;
        switch (gimple_call_internal_fn (stmt))
          {
          case IFN_GOMP_SIMT_ORDERED_PRED:
            ordered_p = true;
            [[fallthrough]];
          case IFN_GOMP_SIMT_LANE:
          case IFN_GOMP_SIMT_LAST_LANE:
            replace_call (stmt, build_zero_cst (type));
            break;
          case IFN_GOMP_SIMT_VF:
            replace_call (stmt, build_one_cst (type));
            break;
          case IFN_GOMP_SIMT_VOTE_ANY:
          case IFN_GOMP_SIMT_XCHG_BFLY:
          case IFN_GOMP_SIMT_XCHG_IDX:
            replace_call (stmt, gimple_call_arg (stmt, 0));
            break;
          default:
            break;
          }
      }
  return ordered_p;
}
