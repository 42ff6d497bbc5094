/* Carry pairs of integers across the fork of an OpenACC vector loop as
   scalars.

   On nvptx a fork shuffles each live register to the other lanes.  For a
   vector of two 32-bit integers, which the vectoriser makes, GCC builds an
   invalid SUBREG of the upper half, and crashes.  The same bits in one integer
   do not trouble it:

       fork                      t:DI = v:V2SI
       forked              =>    fork
       ... v:V2SI ...            forked
                                 v:V2SI = t:DI

   It has no shuffle at all for an integer of two words, which goes as two.

   The RTL optimisers also make such values live across a fork, so this pass
   comes after them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* Whether INSN is the pattern NAME, for the lanes of a loop.  */

static bool
lane_marker_p (rtx_insn *insn, const char *name)
{
  return NONDEBUG_INSN_P (insn) && recog_memoized (insn) >= 0
         && !strcmp (get_insn_name (INSN_CODE (insn)), name)
         && INTVAL (XVECEXP (PATTERN (insn), 0, 0))
                == GOMP_DIM_MASK (GOMP_DIM_VECTOR);
}

/* Whether the register NUMBER holds such a pair.  */

static bool
pair_p (unsigned number)
{
  rtx reg = regno_reg_rtx[number];
  return reg
         && (GET_MODE (reg) == TImode
             || (VECTOR_MODE_P (GET_MODE (reg))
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

/* Carry the pairs among LIVE across the fork that ends in FORKED.  */

static void
carry (rtx_insn *forked, bitmap live)
{
  rtx_insn *fork = forked;
  while (!lane_marker_p (fork, "nvptx_fork"))
    fork = PREV_INSN (fork);
  unsigned number;
  bitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (live, LAST_VIRTUAL_REGISTER + 1, number, i)
  if (pair_p (number))
    {
      rtx pair = regno_reg_rtx[number];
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
    pairs_p |= pair_p (number);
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
        if (lane_marker_p (insn, "nvptx_forked"))
          carry (insn, live);
        df_simulate_one_insn_backwards (bb, insn, live);
      }
    }
}

GX_DEFINE_PASS (fork_pairs) = { .run = carry_pairs };
