/* Keep the shuffles of an OpenACC vector reduction where all lanes run them.

   To the RTL optimisers a shuffle is a function of its operand.  If a vector
   loop has one trip for each lane, that operand can be invariant in the loop
   around it.  The shuffle is then hoisted out of the fork, to where only the
   first lane runs.  Such an operand goes through a volatile asm:

                                     asm volatile ("" : "=r" (_2) : "0" (_1));
       _3 = shuffle (_1, 16);   =>   _3 = shuffle (_2, 16);

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

static bool
shuffle_p (const gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_MD)
         && startswith (fndecl_name (gimple_call_fndecl (stmt)),
                        "__builtin_nvptx_shuffle");
}

/* Whether VALUE cannot be hoisted out of LOOP, as it is computed there from a
   PHI, an asm or another shuffle.  */

static bool
anchored_p (tree value, const class loop *loop)
{
  auto_vec<tree, 16> open;
  hash_set<tree> seen;
  for (open.quick_push (value); !open.is_empty ();)
    if (value = open.pop ();
        TREE_CODE (value) == SSA_NAME && !seen.add (value))
      if (gimple *def = SSA_NAME_DEF_STMT (value);
          gimple_bb (def) && flow_bb_inside_loop_p (loop, gimple_bb (def)))
        {
          if (is_a<gphi *> (def) || is_a<gasm *> (def) || shuffle_p (def))
            return true;
          tree operand;
          ssa_op_iter iterator;
          FOR_EACH_SSA_TREE_OPERAND (operand, def, iterator, SSA_OP_USE)
            open.safe_push (operand);
        }
  return false;
}

/* Pin each shuffle in a loop of FUN whose operand may be invariant.  */

static void
pin_shuffles (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl))
    return;
  for (int index : gx_block_order (fun))
    {
      basic_block bb = BASIC_BLOCK_FOR_FN (fun, index);
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (gimple *stmt = gsi_stmt (i);
            shuffle_p (stmt) && loop_outer (bb->loop_father)
            && !anchored_p (gimple_call_arg (stmt, 0), bb->loop_father)
            && gx_function_changes (fun->decl).repair)
          {
            tree value = gimple_call_arg (stmt, 0);
            tree pinned = make_ssa_name (TREE_TYPE (value));
            gsi_insert_before (&i, gx_build_asm ("", "0", value, pinned),
                               GSI_SAME_STMT);
            gimple_call_set_arg (stmt, 0, pinned);
            update_stmt (stmt);
            gx_remark (fun->decl, gimple_location (stmt), "repair", true,
                       "kept a shuffle of the reduction inside its vector"
                       " loop, out of which GCC may hoist it");
          }
    }
}

GX_DEFINE_PASS (pinned_shuffles) = { .run = pin_shuffles };
