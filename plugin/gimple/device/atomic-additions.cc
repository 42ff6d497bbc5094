/* Make one instruction of each atomic addition on nvptx.

   GCC adds floating-point numbers in a loop on compare-and-swap, in which one
   of the lanes that contend succeeds in each round:

       do
         found = CAS (p, old, old + x);    =>    atom.add.f64 old, [p], x;
       while (found != old);

   atom.add.f64 is IEEE's addition, and exists from sm_60 on.  atom.add.f32
   exists everywhere, but flushes subnormal operands and results to zero.  That
   cannot matter if |X| >= 2^-100.  A subnormal number is then less than a
   quarter of a unit in X's last place, and a sum that is not zero is at least
   2^-124.  So a smaller X takes a loop, unless the function is compiled with
   -funsafe-math-optimizations.

   1. On GIMPLE the loop becomes a call of __atomic_fetch_add on the numbers'
      bits, with GX_MEMMODEL_REAL.  So GCC and the analyses treat it as any
      other atomic operation.  The back end gives it its fences, and in
      OpenMP's kernels the predicate and the shuffle for a warp that is one
      thread.
   2. After that, the instruction gets floating-point registers, from which the
      back end takes the type that it prints.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/device-math.h"

#include "gimple/common/atomic-loops.h"
#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* The exponent of the least addend for which atom.add.f32 is exact.  */
constexpr int least_exact_exponent = -100;

/* The hook TARGET_MEMMODEL_CHECK.  GCC takes a model with unknown bits for the
   strongest.  */

static unsigned HOST_WIDE_INT
check_memory_model (unsigned HOST_WIDE_INT model)
{
  return model & ~(MEMMODEL_MASK | GX_MEMMODEL_REAL | GX_MEMMODEL_GLOBAL)
             ? +MEMMODEL_SEQ_CST
             : model;
}

tree
gx_extend_memory_model (tree model, unsigned bits)
{
  targetm.memmodel_check = check_memory_model;
  return build_int_cst (integer_type_node, TREE_INT_CST_LOW (model) | bits);
}

/* Under -fno-inline-atomics libatomic would add the bits as integers.  */

bool
gx_atomic_addition_p (tree decl, int bytes)
{
  return opt_for_fn (decl, flag_inline_atomics)
         && gx_function_changes (decl).device_math
         && (bytes == 4 || gx_double_atomics_p ());
}

static tree
memory_model_of (const gx_addition_loop &loop)
{
  return build_int_cst (integer_type_node,
                        loop.relaxed_p ? MEMMODEL_RELAXED : MEMMODEL_SEQ_CST);
}

/* Return the bits of VALUE as a TYPE, computed by SEQ.  */

static tree
view_as (gimple_seq *seq, tree type, tree value)
{
  return gimple_build (seq, VIEW_CONVERT_EXPR, type, value);
}

/* Add SEQ at the end of BB, with the location WHERE.  */

static void
append_statements (basic_block bb, gimple_seq seq, location_t where)
{
  annotate_all_with_location (seq, where);
  gimple_stmt_iterator end = gsi_last_bb (bb);
  gsi_insert_seq_after (&end, seq, GSI_NEW_STMT);
}

/* Add to BB the one instruction for LOOP, and return the bits that it finds.
 */

static tree
build_fetch_add (basic_block bb, const gx_addition_loop &loop,
                 location_t where)
{
  tree type = TREE_TYPE (loop.addend), model = memory_model_of (loop);
  tree callee = builtin_decl_explicit (int_size_in_bytes (type) == 4
                                           ? BUILT_IN_ATOMIC_FETCH_ADD_4
                                           : BUILT_IN_ATOMIC_FETCH_ADD_8);
  tree bits_type = TREE_TYPE (TREE_TYPE (callee));
  gimple_seq seq = NULL;
  gcall *call = gimple_build_call (
      callee, 3, loop.address, view_as (&seq, bits_type, loop.addend),
      SCALAR_FLOAT_TYPE_P (type)
          ? gx_extend_memory_model (model, GX_MEMMODEL_REAL)
          : model);
  gimple_call_set_lhs (call, make_ssa_name (bits_type));
  gimple_seq_add_stmt (&seq, call);
  append_statements (bb, seq, where);
  return gimple_call_lhs (call);
}

/* Make the empty block BB, which has one edge in and one out, a loop that does
   the addition of floats in LOOP by compare-and-swap.  Return the bits that it
   finds.  A relaxed addition that would change nothing needs no store, so the
   many lanes that add zero never retry.  */

static tree
build_retry_loop (basic_block bb, const gx_addition_loop &loop,
                  location_t where)
{
  tree type = TREE_TYPE (loop.addend), bits = unsigned_type_node;
  gimple_seq seq = NULL;
  auto sum_with = [&] (tree old) {
    return view_as (&seq, bits,
                    gimple_build (&seq, PLUS_EXPR, type,
                                  view_as (&seq, type, old), loop.addend));
  };
  gphi *phi = create_phi_node (make_ssa_name (bits), bb);
  tree expected = gimple_phi_result (phi);
  add_phi_arg (phi, build_zero_cst (bits), single_pred_edge (bb), where);
  gcall *swap = gimple_build_call_internal (
      IFN_ATOMIC_COMPARE_EXCHANGE, 6, loop.address, expected,
      sum_with (expected), build_int_cst (integer_type_node, 4),
      memory_model_of (loop), memory_model_of (loop));
  gimple_call_set_lhs (swap, make_ssa_name (build_complex_type (bits)));
  gimple_seq_add_stmt (&seq, swap);
  tree found
      = gimple_build (&seq, REALPART_EXPR, bits, gimple_call_lhs (swap));
  tree again
      = gimple_build (&seq, NE_EXPR, boolean_type_node, found, expected);
  if (loop.relaxed_p)
    again = gimple_build (&seq, BIT_AND_EXPR, boolean_type_node, again,
                          gimple_build (&seq, NE_EXPR, boolean_type_node,
                                        found, sum_with (found)));
  gimple_seq_add_stmt (
      &seq,
      gimple_build_cond (NE_EXPR, again, boolean_false_node, NULL, NULL));
  append_statements (bb, seq, where);

  edge out = single_succ_edge (bb), back = make_edge (bb, bb, EDGE_TRUE_VALUE);
  out->flags = EDGE_FALSE_VALUE;
  out->probability = back->probability = profile_probability::even ();
  add_phi_arg (phi, found, back, where);
  return found;
}

/* Put the exact addition of floats for LOOP on the edge that leaves BB, which
   is its only one.  Return the bits that it finds.  */

static tree
build_exact_addition (basic_block bb, const gx_addition_loop &loop,
                      location_t where)
{
  tree type = TREE_TYPE (loop.addend);
  REAL_VALUE_TYPE least;
  real_2expN (&least, least_exact_exponent, TYPE_MODE (type));
  gimple_seq seq = NULL;
  tree size = gimple_build (&seq, ABS_EXPR, type, loop.addend);
  gimple_seq_add_stmt (
      &seq,
      gimple_build_cond (LT_EXPR, size, build_real (type, least), NULL, NULL));
  basic_block slow = split_edge (single_succ_edge (bb));
  basic_block join = split_edge (single_succ_edge (slow));
  append_statements (bb, seq, where);
  edge to_slow = single_succ_edge (bb);
  edge to_fast = make_edge (bb, join, EDGE_FALSE_VALUE);
  to_slow->flags = EDGE_TRUE_VALUE;
  to_slow->probability = profile_probability::very_unlikely ();
  to_fast->probability = to_slow->probability.invert ();
  slow->count = to_slow->count ();
  basic_block fast = split_edge (to_fast);

  gphi *phi = create_phi_node (make_ssa_name (unsigned_type_node), join);
  add_phi_arg (phi, build_fetch_add (fast, loop, where),
               find_edge (fast, join), where);
  add_phi_arg (phi, build_retry_loop (slow, loop, where),
               find_edge (slow, join), where);
  return gimple_phi_result (phi);
}

/* Remove the load that gives a loop its first GUESS, if it has no other use.
   GCC would keep it, as it does all atomic operations.  */

static void
remove_guess (tree guess)
{
  while (TREE_CODE (guess) == SSA_NAME && has_zero_uses (guess))
    {
      gimple *def = SSA_NAME_DEF_STMT (guess);
      bool load_p = (gimple_call_builtin_p (def, BUILT_IN_ATOMIC_LOAD_4)
                     || gimple_call_builtin_p (def, BUILT_IN_ATOMIC_LOAD_8))
                    && integer_zerop (gimple_call_arg (def, 1));
      if (!load_p && !gimple_assign_ssa_name_copy_p (def))
        return;
      guess = load_p ? integer_zero_node : gimple_assign_rhs1 (def);
      gimple_stmt_iterator at = gsi_for_stmt (def);
      unlink_stmt_vdef (def);
      gsi_remove (&at, true);
      release_defs (def);
    }
}

/* Do the addition of LOOP before it.  The loop's block then runs once, as if
   its SWAP had succeeded, to compute the values that later code uses.  */

static void
replace_addition_loop (gcall *swap, gx_addition_loop loop)
{
  basic_block body = gimple_bb (swap);
  location_t where = gimple_location (swap);
  edge entry = EDGE_PRED (body, 0);
  if (dominated_by_p (CDI_DOMINATORS, entry->src, body))
    entry = EDGE_PRED (body, 1);
  basic_block before = split_edge (entry);
  entry = single_succ_edge (split_edge (single_succ_edge (before)));

  if (TREE_CODE (loop.address) == SSA_NAME
      && gimple_bb (SSA_NAME_DEF_STMT (loop.address)) == body)
    {
      gimple_stmt_iterator at
          = gsi_for_stmt (SSA_NAME_DEF_STMT (loop.address));
      gsi_move_to_bb_end (&at, before);
    }

  gimple_seq seq = NULL;
  tree type = TREE_TYPE (loop.addend);
  if (!SCALAR_FLOAT_TYPE_P (type))
    type = unsigned_type_for (type);
  loop.addend = gimple_convert (&seq, type, loop.addend);
  if (loop.subtracts_p)
    loop.addend = gimple_build (&seq, NEGATE_EXPR, type, loop.addend);
  append_statements (before, seq, where);
  tree old = TYPE_MODE (type) == TYPE_MODE (float_type_node)
                     && !flag_unsafe_math_optimizations
                 ? build_exact_addition (before, loop, where)
                 : build_fetch_add (before, loop, where);

  seq = NULL;
  tree guess = PHI_ARG_DEF_FROM_EDGE (loop.expected, entry);
  SET_PHI_ARG_DEF (loop.expected, entry->dest_idx,
                   view_as (&seq, TREE_TYPE (guess), old));
  append_statements (entry->src, seq, where);
  remove_guess (guess);

  tree result = gimple_call_lhs (swap), found = gimple_call_arg (swap, 1);
  gassign *success
      = gimple_call_internal_p (swap) ? gimple_build_assign (
            result, COMPLEX_EXPR, found, build_one_cst (TREE_TYPE (found)))
                                      : gimple_build_assign (result, found);
  gimple_stmt_iterator at = gsi_for_stmt (swap);
  unlink_stmt_vdef (swap);
  gsi_replace (&at, success, false);
  gcond *test = as_a<gcond *> (gx_last_statement (body));
  if (loop.exit->flags & EDGE_TRUE_VALUE)
    gimple_cond_make_true (test);
  else
    gimple_cond_make_false (test);
  update_stmt (test);
}

/* Step 1, for FUN.  */

static unsigned
replace_addition_loops (function *fun)
{
  auto_vec<std::pair<gcall *, gx_addition_loop>> loops;
  gx_addition_loop loop;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gcall *swap = dyn_cast<gcall *> (gsi_stmt (i));
          swap && gx_match_addition_loop (swap, &loop) && flag_inline_atomics
          && gx_function_changes (fun->decl).device_math)
        {
          tree type = TREE_TYPE (loop.addend);
          bool done_p
              = !SCALAR_FLOAT_TYPE_P (type)
                || gx_atomic_addition_p (fun->decl, int_size_in_bytes (type));
          gx_remark (fun->decl, gimple_location (swap), "device-math", done_p,
                     done_p
                         ? "made one instruction of the atomic addition"
                         : "left the atomic addition a loop: one instruction"
                           " adds doubles only with"
                           " -foffload-options=-misa=sm_70 or later");
          if (done_p)
            loops.safe_push ({ swap, loop });
        }
  if (loops.is_empty ())
    return 0;

  calculate_dominance_info (CDI_DOMINATORS);
  for (const auto &found : loops)
    replace_addition_loop (found.first, found.second);
  free_dominance_info (CDI_DOMINATORS);
  loops_state_set (LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming (fun);
  return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals;
}

/* Give the atomic addition INSN, whose operands are in recog_data, registers
   of a floating-point mode.  GCC has no pattern for doubles, so INSN keeps the
   code that it has, and must not be recognised again.  */

static void
use_real_registers (rtx_insn *insn)
{
  rtx result = recog_data.operand[0], addend = recog_data.operand[2];
  machine_mode bits = GET_MODE (result);
  machine_mode real
      = TYPE_MODE (bits == SImode ? float_type_node : double_type_node);
  rtx real_result = gen_reg_rtx (real), real_addend = gen_reg_rtx (real);
  *recog_data.operand_loc[0] = real_result;
  *recog_data.operand_loc[2] = real_addend;
  emit_insn_before (
      gen_rtx_SET (real_addend, lowpart_subreg (real, addend, bits)), insn);
  if (rtx unused = find_reg_note (insn, REG_UNUSED, result))
    XEXP (unused, 0) = real_result;
  else
    emit_insn_after (
        gen_rtx_SET (result, lowpart_subreg (bits, real_result, real)), insn);
}

/* Step 2.  The operands of the back end's pattern are the result, the memory,
   the addend and the model.  */

static void
finish_additions (function *)
{
  if (!targetm.memmodel_check)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
        && strstr (get_insn_name (INSN_CODE (insn)), "atomic_fetch_add"))
      {
        extract_insn (insn);
        HOST_WIDE_INT model = INTVAL (recog_data.operand[3]);
        *recog_data.operand_loc[3] = GEN_INT (model & MEMMODEL_MASK);
        if (model & GX_MEMMODEL_GLOBAL)
          gx_print_as_global (recog_data.operand[1]);
        if (model & GX_MEMMODEL_REAL)
          use_real_registers (insn);
      }
}

GX_DEFINE_PASS (atomic_additions)
    = { .gate = gx_nvptx_p, .transform = replace_addition_loops };
GX_DEFINE_PASS (finish_additions)
    = { .gate = gx_nvptx_p, .run = finish_additions };
