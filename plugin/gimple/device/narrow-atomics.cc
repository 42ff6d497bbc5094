/* Repair the atomic updates of integers of one and two bytes, as in OpenMP's
   reductions of them.

   The devices have no such instruction, so GCC calls libatomic, which it does
   not build for amdgcn.  But libgcc has a compare-and-swap of those sizes:

       old = fetch_add (p, x);   =>   found = 0;
                                      do
                                        old = found;
                                      while ((found = CAS (p, old, old + x))
                                             != old);

   On both devices that takes its operands without a sign.  GCC's own loops
   pass them with one, which a negative value writes into its neighbours.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

namespace
{

/* An atomic built-in for one byte.  That for two is the next.  */
struct narrow_update
{
  built_in_function function;
  tree_code code;   /* BIT_NOT_EXPR is "nand", and NOP_EXPR an exchange.  */
  bool new_value_p; /* It returns that, and not the old one.  */
};

}

#define UPDATES(NAME, CODE)                                                   \
  { BUILT_IN_ATOMIC_FETCH_##NAME##_1, CODE, false },                          \
      { BUILT_IN_SYNC_FETCH_AND_##NAME##_1, CODE, false },                    \
      { BUILT_IN_ATOMIC_##NAME##_FETCH_1, CODE, true },                       \
  {                                                                           \
    BUILT_IN_SYNC_##NAME##_AND_FETCH_1, CODE, true                            \
  }

static const narrow_update updates[]
    = { UPDATES (ADD, PLUS_EXPR),
        UPDATES (SUB, MINUS_EXPR),
        UPDATES (AND, BIT_AND_EXPR),
        UPDATES (OR, BIT_IOR_EXPR),
        UPDATES (XOR, BIT_XOR_EXPR),
        UPDATES (NAND, BIT_NOT_EXPR),
        { BUILT_IN_ATOMIC_EXCHANGE_1, NOP_EXPR, false },
        { BUILT_IN_SYNC_LOCK_TEST_AND_SET_1, NOP_EXPR, false } };

/* Return the update that STMT makes, or null.  The host may have widened its
   operand, which gimple_call_builtin_p would not accept.  */

static const narrow_update *
update_of (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (callee && fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    for (const narrow_update &update : updates)
      if (IN_RANGE (DECL_FUNCTION_CODE (callee), update.function,
                    update.function + 1))
        return &update;
  return NULL;
}

/* Add to *SEQ what the update CODE makes of OLD and OPERAND, and return it. */

static tree
build_new_value (gimple_seq *seq, tree_code code, tree old, tree operand)
{
  tree type = TREE_TYPE (old);
  operand = gimple_convert (seq, type, operand);
  if (code == BIT_NOT_EXPR)
    return gimple_build (seq, code, type,
                         gimple_build (seq, BIT_AND_EXPR, type, old, operand));
  return code == NOP_EXPR ? operand
                          : gimple_build (seq, code, type, old, operand);
}

/* Put a loop in the place of CALL, which makes UPDATE.  */

static void
replace_update (gcall *call, const narrow_update &update)
{
  bool byte_p
      = DECL_FUNCTION_CODE (gimple_call_fndecl (call)) == update.function;
  tree callee
      = builtin_decl_explicit (byte_p ? BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1
                                      : BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_2);
  tree type = TREE_TYPE (TREE_TYPE (callee));
  location_t where = gimple_location (call);
  basic_block body = split_edge (split_block (gimple_bb (call), call));
  edge entry = single_pred_edge (body), out = single_succ_edge (body);

  gphi *phi = create_phi_node (make_ssa_name (type), body);
  tree old = gimple_phi_result (phi), found = make_ssa_name (type);
  gimple_seq seq = NULL;
  tree value
      = build_new_value (&seq, update.code, old, gimple_call_arg (call, 1));
  gcall *swap
      = gimple_build_call (callee, 3, gimple_call_arg (call, 0), old, value);
  gimple_call_set_lhs (swap, found);
  gimple_seq_add_stmt (&seq, swap);
  if (tree result = gimple_call_lhs (call))
    {
      gimple_call_set_lhs (call, NULL_TREE);
      gimple_seq_add_stmt (
          &seq,
          gimple_build_assign (result, update.new_value_p ? value : old));
    }
  gimple_seq_add_stmt (&seq,
                       gimple_build_cond (NE_EXPR, found, old, NULL, NULL));
  gimple_seq_set_location (seq, where);
  gimple_stmt_iterator at = gsi_start_bb (body);
  gsi_insert_seq_after (&at, seq, GSI_NEW_STMT);

  edge back = make_edge (body, body, EDGE_TRUE_VALUE);
  out->flags = EDGE_FALSE_VALUE;
  out->probability = back->probability = profile_probability::even ();
  add_phi_arg (phi, build_zero_cst (type), entry, where);
  add_phi_arg (phi, found, back, where);
  at = gsi_for_stmt (call);
  unlink_stmt_vdef (call);
  gsi_remove (&at, true);
  release_defs (call);
}

/* Return the bytes of which STMT is a compare-and-swap, or else 0.  Set *FIRST
   and *LAST to the operands that are values.  */

static unsigned
swapped_bytes (gimple *stmt, unsigned *first, unsigned *last)
{
  *first = 1, *last = 2;
  if (gimple_call_internal_p (stmt, IFN_ATOMIC_COMPARE_EXCHANGE))
    {
      *first = 2;
      return tree_to_uhwi (gimple_call_arg (stmt, 3)) & 0xff;
    }
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (callee && fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    for (built_in_function byte : { BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1,
                                    BUILT_IN_SYNC_BOOL_COMPARE_AND_SWAP_1,
                                    BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1 })
      if (IN_RANGE (DECL_FUNCTION_CODE (callee), byte, byte + 1))
        {
          *first += byte == BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1;
          return 1 + DECL_FUNCTION_CODE (callee) - byte;
        }
  return 0;
}

/* If the statement at AT compares and swaps one or two bytes, take the signs
   from its operands.  Return whether any had one.  */

static bool
drop_signs (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  unsigned first, last, bytes = swapped_bytes (stmt, &first, &last);
  bool changed_p = false;
  for (unsigned n = first; n <= last && IN_RANGE (bytes, 1, 2); n++)
    if (tree value = gimple_call_arg (stmt, n);
        !TYPE_UNSIGNED (TREE_TYPE (value)))
      {
        gimple_seq seq = NULL;
        tree type
            = bytes == 1 ? unsigned_char_type_node : short_unsigned_type_node;
        gimple_call_set_arg (stmt, n, gimple_convert (&seq, type, value));
        gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
        update_stmt (stmt);
        changed_p = true;
      }
  return changed_p;
}

static void
mend_narrow_swaps (function *fun)
{
  basic_block bb;
  if (gx_function_changes (fun->decl).repair)
    FOR_EACH_BB_FN (bb, fun)
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (drop_signs (&i))
          gx_remark (fun->decl, gimple_location (gsi_stmt (i)), "repair", true,
                     "kept a negative value of a narrow integer out of its "
                     "neighbours");
}

static unsigned
replace_narrow_updates (function *fun)
{
  auto_vec<gcall *> calls;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (update_of (gsi_stmt (i)) && !stmt_ends_bb_p (gsi_stmt (i)))
        calls.safe_push (as_a<gcall *> (gsi_stmt (i)));
  if (calls.is_empty () || !gx_function_changes (fun->decl).repair)
    return 0;
  free_dominance_info (CDI_DOMINATORS);
  for (gcall *call : calls)
    {
      gx_remark (fun->decl, gimple_location (call), "repair", true,
                 "made the atomic update of a narrow integer a loop on"
                 " compare-and-swap");
      replace_update (call, *update_of (call));
    }
  loops_state_set (LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming (fun);
  cgraph_edge::rebuild_edges ();
  return TODO_update_ssa_only_virtuals | TODO_cleanup_cfg;
}

GX_DEFINE_PASS (narrow_atomics)
    = { .gate = gx_lanes_are_elements_p, .transform = replace_narrow_updates };
GX_DEFINE_PASS (narrow_swaps)
    = { .run = mend_narrow_swaps, .skip = mend_narrow_swaps };
