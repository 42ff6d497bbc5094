/* Make the atomic loads and stores of flat kernels and block kernels atomic.

   GCC prints these as plain moves, also the load that starts each loop with a
   compare-and-swap.  In PTX's memory model a plain access races with another
   thread's atomic one, while a volatile one is relaxed:

       ld.shared.u32 %r1, [sum];      =>   ld.volatile.shared.u32 %r1, [sum];
       atom.shared.cas.b32 ...             atom.shared.cas.b32 ...

   GCC has already added the fences of any stronger order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"

/* Whether X is the operand of an atomic built-in, and may change.  */

static bool
atomic_memory_p (rtx x)
{
  if (!MEM_P (x) || MEM_ALIAS_SET (x) != ALIAS_SET_MEMORY_BARRIER)
    return false;
  rtx base, offset;
  split_const (XEXP (x, 0), &base, &offset);
  return !SYMBOL_REF_P (base) || !SYMBOL_REF_DECL (base)
         || !TREE_READONLY (SYMBOL_REF_DECL (base));
}

/* Return what SET moves.  From GCC 16 on, a change of size may be part of an
   atomic load or store.  */

static rtx
moved_value (rtx set)
{
  rtx from = SET_SRC (set);
  return GET_CODE (from) == TRUNCATE || GET_CODE (from) == ZERO_EXTEND
                 || GET_CODE (from) == SIGN_EXTEND
             ? XEXP (from, 0)
             : from;
}

/* Turn INSN, which is the load or the store SET, into a volatile one.  */

static void
make_volatile (rtx_insn *insn, rtx set)
{
  rtx from = moved_value (set), to = SET_DEST (set);
  bool load_p = MEM_P (from);
  location_t where = INSN_LOCATION (insn);
  rtx constraint
      = gen_rtx_ASM_INPUT_loc (GET_MODE (from), load_p ? "m" : "r", where);
  rtx operands = gen_rtx_ASM_OPERANDS (
      GET_MODE (to),
      GET_CODE (SET_SRC (set)) == SIGN_EXTEND ? "ld.volatile%A1.s%T1 %0, %1;"
      : load_p                                ? "ld.volatile%A1%u1 %0, %1;"
                                              : "st.volatile%A0%u0 %0, %1;",
      load_p ? "=r" : "=m", 0, gen_rtvec (1, from), gen_rtvec (1, constraint),
      rtvec_alloc (0), where);
  MEM_VOLATILE_P (operands) = true;
  PATTERN (insn) = gen_rtx_SET (to, operands);
  INSN_CODE (insn) = -1;
}

static void
strengthen_atomic_moves (function *fun)
{
  if (!gx_flat_p (fun->decl))
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET)
      if (rtx set = PATTERN (insn);
          (REG_P (SET_DEST (set)) && atomic_memory_p (moved_value (set)))
          || (REG_P (moved_value (set)) && atomic_memory_p (SET_DEST (set))))
        make_volatile (insn, set);
}

GX_DEFINE_PASS (flat_atomics) = { .run = strengthen_atomic_moves };
