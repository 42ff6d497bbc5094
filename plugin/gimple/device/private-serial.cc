/* Run an OpenACC loop on one worker.

   GCC has given each loop its axes, and not yet lowered it.  An axis of -1 is
   what it writes for a level that a loop has not used.

       .GOACC_REDUCTION (SETUP, ..., 1, ...)        (SETUP, ..., -1, ...)
       .UNIQUE (OACC_FORK, _1, 1)              =>   (OACC_FORK, _1, -1)
       .GOACC_LOOP (STEP, ..., 6)                   (STEP, ..., 4)

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"

/* Take the workers from the axis that is argument NUMBER of CALL.  */

static void
clear_axis (gimple *call, unsigned number)
{
  if (wi::to_wide (gimple_call_arg (call, number)) == GOMP_DIM_WORKER)
    gimple_call_set_arg (call, number, integer_minus_one_node);
}

/* The same for a mask of axes.  */

static void
clear_in_mask (gimple *call, unsigned number)
{
  tree mask = gimple_call_arg (call, number);
  gimple_call_set_arg (call, number,
                       build_int_cst (TREE_TYPE (mask),
                                      TREE_INT_CST_LOW (mask)
                                          & ~GOMP_DIM_MASK (GOMP_DIM_WORKER)));
}

static void
clear_in_block (basic_block bb)
{
  for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
       gsi_next (&i))
    if (gimple *stmt = gsi_stmt (i);
        gimple_call_internal_p (stmt, IFN_GOACC_REDUCTION))
      clear_axis (stmt, 3);
    else if (gimple_call_internal_p (stmt, IFN_GOACC_LOOP))
      clear_in_mask (stmt, 5);
    else if (gimple_call_internal_p (stmt, IFN_GOACC_TILE))
      {
        clear_in_mask (stmt, 3);
        clear_in_mask (stmt, 4);
      }
}

/* Whether BB ends in a marker of KIND.  */

static bool
ends_in_p (basic_block bb, ifn_unique_kind kind)
{
  gimple *last = gx_last_statement (bb);
  return last && gimple_call_internal_p (last, IFN_UNIQUE)
         && TREE_INT_CST_LOW (gimple_call_arg (last, 0)) == kind;
}

/* The reductions are set up after the last head mark before the fork, and
   torn down before the first tail mark after the join.  */

void
gx_drop_workers (const gx_fork &fork, const vec<basic_block> &inside)
{
  clear_axis (fork.fork, 2);
  clear_axis (fork.join, 2);
  for (basic_block bb : inside)
    clear_in_block (bb);
  for (basic_block bb = gimple_bb (fork.fork);
       !ends_in_p (bb, IFN_UNIQUE_OACC_HEAD_MARK); bb = single_pred (bb))
    clear_in_block (bb);
  for (basic_block bb = gimple_bb (fork.join);
       !ends_in_p (bb, IFN_UNIQUE_OACC_TAIL_MARK);)
    clear_in_block (bb = single_succ (bb));
}
