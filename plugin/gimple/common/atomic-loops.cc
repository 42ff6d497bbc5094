/* Recognise the loops that GCC makes of atomic additions.

   GCC has no built-in function for the atomic addition of floating-point
   numbers.  The host compiler expands "omp atomic" and "acc atomic" to

       loop:
         expected = PHI <guess, found>
         sum = VIEW_CONVERT_EXPR<float> (expected) + addend;
         found = compare_and_swap (address, expected, bits of sum);
         if (found != expected) goto loop;

   and nvptx's back end does the same to end a gang reduction, also one of
   integers.  The host's summaries and the pass that replaces these loops must
   agree on which they are, so both ask here.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/atomic-loops.h"

#include "gimple/common/pass.h"

/* Return the assignment in BB that defines VALUE, or null.  */

static gassign *
assignment_in (basic_block bb, tree value)
{
  return TREE_CODE (value) == SSA_NAME
                 && gimple_bb (SSA_NAME_DEF_STMT (value)) == bb
             ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
             : NULL;
}

/* Return VALUE without the copies and conversions in BB that keep its bits. */

static tree
same_bits (basic_block bb, tree value)
{
  while (gassign *def = assignment_in (bb, value))
    {
      tree source = gimple_assign_rhs1 (def);
      tree_code code = gimple_assign_rhs_code (def);
      if (code == VIEW_CONVERT_EXPR)
        source = TREE_OPERAND (source, 0);
      else if (code != SSA_NAME
               && !(CONVERT_EXPR_CODE_P (code)
                    && tree_nop_conversion_p (TREE_TYPE (value),
                                              TREE_TYPE (source))))
        break;
      value = source;
    }
  return value;
}

static bool
invariant_in_p (basic_block bb, tree value)
{
  return TREE_CODE (value) != SSA_NAME
         || gimple_bb (SSA_NAME_DEF_STMT (value)) != bb;
}

/* Whether ADDRESS is the same in each iteration of BB.  That of a variable in
   shared memory is taken anew before each use.  */

static bool
invariant_address_p (basic_block bb, tree address)
{
  gassign *def = assignment_in (bb, address);
  return invariant_in_p (bb, address)
         || (def && gimple_assign_rhs_code (def) == ADDR_EXPR
             && ZERO_SSA_OPERANDS (def, SSA_OP_USE));
}

/* Whether VALUE has the bits that SWAP found in memory.  */

static bool
found_by_p (gcall *swap, tree value)
{
  value = same_bits (gimple_bb (swap), value);
  if (!gimple_call_internal_p (swap))
    return value == gimple_call_lhs (swap);
  gassign *def = assignment_in (gimple_bb (swap), value);
  return def && gimple_assign_rhs_code (def) == REALPART_EXPR
         && TREE_OPERAND (gimple_assign_rhs1 (def), 0)
                == gimple_call_lhs (swap);
}

/* If the block of SWAP repeats until that has succeeded, each time expecting
   what it last found, set the EXPECTED and the EXIT of LOOP.  */

static bool
match_retry (gcall *swap, gx_addition_loop *loop)
{
  basic_block bb = gimple_bb (swap);
  tree expected = same_bits (bb, gimple_call_arg (swap, 1));
  gcond *test = safe_dyn_cast<gcond *> (gx_last_statement (bb));
  if (!test || invariant_in_p (bb, expected) || EDGE_COUNT (bb->preds) != 2)
    return false;
  tree a = gimple_cond_lhs (test), b = gimple_cond_rhs (test);
  if (!found_by_p (swap, a))
    std::swap (a, b);
  edge back;
  extract_true_false_edges_from_block (bb, &back, &loop->exit);
  if (gimple_cond_code (test) == EQ_EXPR)
    std::swap (back, loop->exit);
  else if (gimple_cond_code (test) != NE_EXPR)
    return false;
  if (back->dest != bb && single_pred_p (back->dest)
      && single_succ_p (back->dest) && empty_block_p (back->dest))
    back = single_succ_edge (back->dest);
  loop->expected = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (expected));
  return loop->expected && back->dest == bb && INTEGRAL_TYPE_P (TREE_TYPE (a))
         && found_by_p (swap, a) && same_bits (bb, b) == expected
         && found_by_p (swap, PHI_ARG_DEF_FROM_EDGE (loop->expected, back));
}

/* If SWAP stores the sum or the difference of what it expects and an
   invariant, set the ADDEND of LOOP and its sign.  */

static bool
match_sum (gcall *swap, gx_addition_loop *loop)
{
  basic_block bb = gimple_bb (swap);
  gassign *sum = assignment_in (bb, same_bits (bb, gimple_call_arg (swap, 2)));
  if (!sum)
    return false;
  loop->subtracts_p = gimple_assign_rhs_code (sum) == MINUS_EXPR;
  if (!loop->subtracts_p && gimple_assign_rhs_code (sum) != PLUS_EXPR)
    return false;
  tree old = gimple_assign_rhs1 (sum);
  loop->addend = gimple_assign_rhs2 (sum);
  if (!loop->subtracts_p && invariant_in_p (bb, old))
    std::swap (old, loop->addend);
  tree type = TREE_TYPE (old);
  HOST_WIDE_INT bytes = int_size_in_bytes (type);
  return same_bits (bb, old) == gimple_phi_result (loop->expected)
         && invariant_in_p (bb, loop->addend) && (bytes == 4 || bytes == 8)
         && (TREE_CODE (type) == INTEGER_TYPE
             || (SCALAR_FLOAT_TYPE_P (type) && !DECIMAL_FLOAT_TYPE_P (type)));
}

/* Whether SWAP is the only statement of its block that touches memory.  */

static bool
only_effect_p (gcall *swap)
{
  for (gimple_stmt_iterator i = gsi_start_bb (gimple_bb (swap));
       !gsi_end_p (i); gsi_next (&i))
    if (gimple *stmt = gsi_stmt (i);
        stmt != swap && (gimple_vuse (stmt) || gimple_has_side_effects (stmt)))
      return false;
  return true;
}

bool
gx_match_addition_loop (gcall *swap, gx_addition_loop *loop)
{
  tree callee = gimple_call_fndecl (swap);
  if (gimple_call_internal_p (swap, IFN_ATOMIC_COMPARE_EXCHANGE))
    loop->relaxed_p = integer_zerop (gimple_call_arg (swap, 4));
  else if (callee && fndecl_built_in_p (callee, BUILT_IN_MD)
           && strstr (IDENTIFIER_POINTER (DECL_NAME (callee)), "_cmp_swap"))
    loop->relaxed_p = true;
  else
    return false;
  loop->address = gimple_call_arg (swap, 0);
  return gimple_call_lhs (swap)
         && invariant_address_p (gimple_bb (swap), loop->address)
         && match_retry (swap, loop) && match_sum (swap, loop)
         && only_effect_p (swap);
}
