/* Make a loop's exit test its last instruction, on nvptx.

   If a loop tests its counter before the increment, as a flat kernel's does,
   GCC leaves the increment in a latch of its own.  That costs a second branch
   in each iteration, and ptxas may copy the whole body to rotate the loop. The
   test has already set its predicate, so the latch can go before the branch:

           setp.le.u32 %p, %n, %i;            setp.le.u32 %p, %n, %i;
           @%p bra exit;               =>     add.u32 %i, %i, %step;
           add.u32 %i, %i, %step;             @!%p bra loop;
           bra loop;

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/device-math.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"

#include <cfgcleanup.h>

/* The most instructions that the last iteration may run in vain.  */
constexpr unsigned most_latch_insns = 8;

/* Whether INSN only moves or adds registers, and sets one that neither JUMP
   nor the code at EXIT reads.  */

static bool
hoistable_p (rtx_insn *insn, rtx_insn *jump, basic_block exit)
{
  rtx set = PATTERN (insn);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || !REG_P (SET_DEST (set)) || HARD_REGISTER_P (SET_DEST (set)))
    return false;
  rtx source = SET_SRC (set);
  return (REG_P (source) || GET_CODE (source) == PLUS
          || GET_CODE (source) == MINUS)
         && !may_trap_p (source) && !contains_mem_rtx_p (source)
         && !reg_mentioned_p (SET_DEST (set), PATTERN (jump))
         && !REGNO_REG_SET_P (df_get_live_in (exit), REGNO (SET_DEST (set)));
}

/* If LATCH is a latch that follows an exit test, and all of it can go before
   that, move it there and return true.  */

static bool
hoist_latch (basic_block latch)
{
  if (!single_pred_p (latch) || !single_succ_p (latch)
      || !(single_succ_edge (latch)->flags & EDGE_DFS_BACK))
    return false;
  basic_block test = single_pred (latch);
  rtx_insn *jump = BB_END (test), *insn;
  if (EDGE_COUNT (test->succs) != 2 || !any_condjump_p (jump))
    return false;
  basic_block exit
      = EDGE_SUCC (test, EDGE_SUCC (test, 0)->dest == latch)->dest;
  if (flow_bb_inside_loop_p (latch->loop_father, exit))
    return false;
  auto_vec<rtx_insn *> insns;
  FOR_BB_INSNS (latch, insn)
  if (NONDEBUG_INSN_P (insn) && !simplejump_p (insn))
    {
      if (insns.length () == most_latch_insns
          || !hoistable_p (insn, jump, exit))
        return false;
      insns.safe_push (insn);
    }
  for (rtx_insn *moved : insns)
    reorder_insns (moved, moved, PREV_INSN (jump));
  return !insns.is_empty ();
}

static void
hoist_latches (function *fun)
{
  if (!optimize || !mark_dfs_back_edges ()
      || !gx_function_changes (fun->decl).device_math)
    return;
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  df_analyze ();
  bool changed_p = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    changed_p |= hoist_latch (bb);
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
  if (changed_p)
    cleanup_cfg (0);
}

GX_DEFINE_PASS (latches) = { .gate = gx_nvptx_p, .run = hoist_latches };
