/* Load and store a register in its own mode on nvptx.

   PTX registers have types, and a load, a store or a constant must agree with
   that of its register.  GCC's pass subreg leaves moves through a SUBREG of
   another class, which the back end prints as they are, and ptxas refuses:

       (set (subreg:SI (reg:SF r) 0) (mem:SI a))
   =>
       (set (reg:SF r) (mem:SF a))

   A move between two whole registers needs no change, as the back end prints
   it with an untyped instruction.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

/* If VALUE is a register, or a word of an integer one, in a mode of another
   class, return it in its own; else null.  */

static rtx
unpunned (rtx value)
{
  if (!SUBREG_P (value) || !REG_P (SUBREG_REG (value)))
    return NULL_RTX;
  rtx reg = SUBREG_REG (value);
  machine_mode outer = GET_MODE (value), inner = GET_MODE (reg);
  if (GET_MODE_CLASS (outer) == GET_MODE_CLASS (inner)
      || COMPLEX_MODE_P (outer) || COMPLEX_MODE_P (inner)
      || maybe_gt (GET_MODE_SIZE (outer), GET_MODE_SIZE (DImode)))
    return NULL_RTX;
  if (known_eq (GET_MODE_SIZE (outer), GET_MODE_SIZE (inner)))
    return reg;
  return inner == TImode
                 && known_eq (GET_MODE_SIZE (outer), GET_MODE_SIZE (DImode))
             ? simplify_gen_subreg (DImode, reg, inner, SUBREG_BYTE (value))
             : NULL_RTX;
}

/* OTHER and VALUE are the two sides of a move, and SET_P is true if VALUE is
   the destination.  Return the bits of OTHER in the mode of VALUE, or null if
   the back end converts them correctly itself.  */

static rtx
retyped (rtx other, rtx value, bool set_p)
{
  if (MEM_P (other))
    return adjust_address_nv (other, GET_MODE (value), 0);
  if (GET_CODE (other) == CONST_VECTOR
      || (set_p && SUBREG_P (value) && (REG_P (other) || CONSTANT_P (other))))
    return simplify_gen_subreg (GET_MODE (value), other, GET_MODE (other), 0);
  return NULL_RTX;
}

/* Rewrite each such move in FUN.  */

static void
retype_moves (function *fun)
{
  if (gx_current_target ()->vector_lanes)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET)
      {
        rtx *value = &SET_DEST (PATTERN (insn));
        rtx *other = &SET_SRC (PATTERN (insn));
        bool set_p = unpunned (*value);
        if (!set_p)
          std::swap (value, other);
        rtx own = unpunned (*value);
        rtx replacement = own ? retyped (*other, own, set_p) : NULL_RTX;
        if (!replacement || !gx_function_changes (fun->decl).repair)
          continue;
        if (SUBREG_P (replacement))
          {
            rtx word = gen_reg_rtx (GET_MODE (replacement));
            emit_insn_before (gen_rtx_SET (word, replacement), insn);
            replacement = word;
          }
        validate_change (insn, value, own, true);
        validate_change (insn, other, replacement, true);
        if (apply_change_group ())
          gx_remark (
              fun->decl, INSN_LOCATION (insn), "repair", true,
              "gave a move the type of its register, as ptxas requires");
      }
}

GX_DEFINE_PASS (punned_moves) = { .run = retype_moves };
