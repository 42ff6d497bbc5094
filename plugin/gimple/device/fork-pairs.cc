/* Carry registers that hold two integers across OpenACC's forks as scalars.

   On nvptx a fork copies each live register to the other threads: by a shuffle
   in a vector loop of one warp, and otherwise through shared memory.  The back
   end crashes on two modes.  For V2SImode, which the vectoriser makes, its
   shuffle has an invalid SUBREG of the upper half.  For TImode it has no
   shuffle, and its load and store match no pattern.  It can copy the same bits
   in DImode registers:

       fork                      t:DI = v:V2SI
       forked              =>    fork
       ... v:V2SI ...            forked
                                 v:V2SI = t:DI

   The RTL optimisers also make such registers live across a fork, so this pass
   comes after them.  A call of a routine copies no registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* If INSN is the pattern NAME, return its mask of axes; else 0.  That of a
   call has the bit GOMP_DIM_MAX too.  */

static unsigned
marker_axes (rtx_insn *insn, const char *name)
{
  return NONDEBUG_INSN_P (insn) && recog_memoized (insn) >= 0
                 && !strcmp (get_insn_name (INSN_CODE (insn)), name)
             ? INTVAL (XVECEXP (PATTERN (insn), 0, 0))
             : 0;
}

/* Whether GCC cannot copy the register NUMBER at a fork on AXIS.  */

static bool
pair_p (unsigned number, int axis)
{
  rtx reg = regno_reg_rtx[number];
  return reg
         && (GET_MODE (reg) == TImode
             || (axis == GOMP_DIM_VECTOR && VECTOR_MODE_P (GET_MODE (reg))
                 && known_eq (GET_MODE_SIZE (GET_MODE (reg)),
                              GET_MODE_SIZE (DImode))));
}

/* Carry each word of PAIR from before FORK to after FORKED.  The clobber tells
   liveness that the two moves set all of it.  */

static void
carry_words (rtx pair, rtx_insn *fork, rtx_insn *forked)
{
  for (int offset : { 0, UNITS_PER_WORD })
    {
      rtx half = gen_rtx_SUBREG (DImode, pair, offset),
          bits = gen_reg_rtx (DImode);
      emit_insn_before (gen_rtx_SET (bits, half), fork);
      emit_insn_after (gen_rtx_SET (copy_rtx (half), bits), forked);
    }
  emit_insn_after (gen_rtx_CLOBBER (VOIDmode, pair), forked);
}

/* Carry the pairs among the registers LIVE across the fork on AXIS that ends
   in FORKED.  */

static void
carry (rtx_insn *forked, int axis, bitmap live)
{
  rtx_insn *fork = forked;
  while (!marker_axes (fork, "nvptx_fork"))
    fork = PREV_INSN (fork);
  unsigned number;
  bitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (live, LAST_VIRTUAL_REGISTER + 1, number, i)
  if (pair_p (number, axis))
    {
      rtx pair = regno_reg_rtx[number];
      gx_remark (current_function_decl, INSN_LOCATION (fork), "repair", true,
                 "carried %s into the %s loop in 64-bit integers, as GCC would"
                 " crash",
                 GET_MODE (pair) == TImode ? "a 128-bit value"
                                           : "a vector of two integers",
                 axis == GOMP_DIM_VECTOR ? "vector" : "worker");
      if (GET_MODE (pair) == TImode)
        {
          carry_words (pair, fork, forked);
          continue;
        }
      rtx bits = gen_reg_rtx (DImode);
      emit_insn_before (gen_rtx_SET (bits, gen_lowpart (DImode, pair)), fork);
      emit_insn_after (gen_rtx_SET (pair, gen_lowpart (GET_MODE (pair), bits)),
                       forked);
    }
}

static void
carry_pairs (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl) || gx_current_target ()->neuters_workers)
    return;
  bool pairs_p = false;
  for (int number = LAST_VIRTUAL_REGISTER + 1; number < max_reg_num ();
       number++)
    pairs_p |= pair_p (number, GOMP_DIM_VECTOR);
  if (!pairs_p || !gx_function_changes (fun->decl).repair)
    return;

  df_analyze ();
  auto_bitmap live;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      bitmap_copy (live, DF_LR_OUT (bb));
      df_simulate_initialize_backwards (bb, live);
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
      {
        for (int axis : { GOMP_DIM_WORKER, GOMP_DIM_VECTOR })
          if (marker_axes (insn, "nvptx_forked") == GOMP_DIM_MASK (axis))
            carry (insn, axis, live);
        df_simulate_one_insn_backwards (bb, insn, live);
      }
    }
}

GX_DEFINE_PASS (fork_pairs) = { .run = carry_pairs };
