/* End each block that has no successor with an instruction that says so.

   GCC emits nothing for __builtin_unreachable, which it also makes itself, as
   in an unrolled iteration that would overrun an array.  In PTX such a block
   falls into whichever one follows it.  No thread takes that edge, but the
   points at which lanes reconverge are computed from the PTX, so it can move
   one past a barrier or a shuffle that needs the whole warp:

           @%p bra $L1;                 @%p bra $L1;
           st.u32 [%r1], %r2;   =>      st.u32 [%r1], %r2;
       $L2:                             exit;
                                    $L2:

   The pass comes after the back end's neutering, whose branches around a block
   lead to the end of that block too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* Whether the PTX for INSN never goes on to the next instruction.  The back
   end writes "exit" after a trap, and after a call that does not return.  */

static bool
ends_flow_p (rtx_insn *insn)
{
  if (JUMP_P (insn))
    return !any_condjump_p (insn);
  if (CALL_P (insn))
    return find_reg_note (insn, REG_NORETURN, NULL_RTX);
  if (!NONJUMP_INSN_P (insn))
    return false;
  rtx body = PATTERN (insn);
  if (GET_CODE (body) == COND_EXEC)
    body = COND_EXEC_CODE (body);
  if (GET_CODE (body) == TRAP_IF)
    return TRAP_CONDITION (body) == const1_rtx;
  return recog_memoized (insn) >= 0
         && !strcmp (get_insn_name (INSN_CODE (insn)), "exit");
}

/* Whether the PTX has a path that runs into BARRIER.  */

static bool
falls_into_p (rtx_insn *barrier)
{
  rtx_insn *insn = PREV_INSN (barrier);
  for (; insn && !LABEL_P (insn); insn = PREV_INSN (insn))
    if (BARRIER_P (insn) || ends_flow_p (insn))
      return false;
  return true;
}

static void
close_dead_ends (function *fun)
{
  if (gx_current_target ()->vector_lanes)
    return;
  location_t where = UNKNOWN_LOCATION;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && INSN_HAS_LOCATION (insn))
      where = INSN_LOCATION (insn);
    else if (BARRIER_P (insn) && falls_into_p (insn)
             && gx_function_changes (fun->decl).repair)
      {
        emit_insn_before_noloc (
            gen_rtx_ASM_INPUT_loc (VOIDmode, "exit;", BUILTINS_LOCATION), insn,
            NULL);
        gx_remark (fun->decl, where, "repair", true,
                   "added an exit after code that has no successor, as GCC"
                   " lets it fall into the next block");
      }
}

GX_DEFINE_PASS (dead_ends) = { .run = close_dead_ends };
