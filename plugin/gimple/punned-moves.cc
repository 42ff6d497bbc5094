/* Load and store a register in its own mode on nvptx.

   PTX registers have types, and a load, a store or a constant must agree with
   that of its register.  GCC's pass subreg leaves moves through a SUBREG of
   another class, which the back end prints as they are, and ptxas refuses:

       (set (subreg:SI (reg:SF r) 0) (mem:SI a))
   =>
       (set (reg:SF r) (mem:SF a))

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/analyses.h"
#include "gimple/fences.h"
#include "gimple/lift.h"
#include "gimple/pass.h"
#include "gimple/unit.h"

/* Whether VALUE is all of a register, in a mode of another class.  */

static bool
punned_p (rtx value)
{
  if (!SUBREG_P (value) || !REG_P (SUBREG_REG (value)))
    return false;
  machine_mode outer = GET_MODE (value), inner = GET_MODE (SUBREG_REG (value));
  return GET_MODE_CLASS (outer) != GET_MODE_CLASS (inner)
         && !COMPLEX_MODE_P (outer) && !COMPLEX_MODE_P (inner)
         && known_eq (GET_MODE_SIZE (outer), GET_MODE_SIZE (inner))
         && known_le (GET_MODE_SIZE (inner), GET_MODE_SIZE (DImode));
}

/* The bits of OTHER, the other side of a move, in MODE; or null if the back
   end can convert them itself.  */

static rtx
retyped (rtx other, machine_mode mode)
{
  if (MEM_P (other))
    return adjust_address_nv (other, mode, 0);
  return GET_CODE (other) == CONST_VECTOR
             ? simplify_subreg (mode, other, GET_MODE (other), 0)
             : NULL_RTX;
}

static void
retype_moves (function *fun)
{
  if (gx_unit_so_far ()->target->vector_lanes)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET)
      {
        rtx *value = &SET_DEST (PATTERN (insn));
        rtx *other = &SET_SRC (PATTERN (insn));
        if (!punned_p (*value))
          std::swap (value, other);
        rtx replacement
            = punned_p (*value)
                  ? retyped (*other, GET_MODE (SUBREG_REG (*value)))
                  : NULL_RTX;
        if (!replacement || !gx_function_changes (fun->decl).repair)
          continue;
        validate_change (insn, value, SUBREG_REG (*value), true);
        validate_change (insn, other, replacement, true);
        apply_change_group ();
      }
}

void
gx_punned_moves_register (const char *plugin_name)
{
  gx_register_pass (plugin_name,
                    { RTL_PASS, "*gpuxform-punned-moves",
                      PASS_POS_INSERT_BEFORE, "*free_cfg", retype_moves });
}
