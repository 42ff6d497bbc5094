/* Repair the products of 64-bit vectors on amdgcn, and the negations of real
   ones.

   GCC 12 makes such a product from the operands' halves, and wrongly adds the
   product of the two upper halves to the upper half.  So each product is split
   into two in which one upper half is zero:

       a * b    =>    a * (b & LOW) + (a & LOW) * (b & ~LOW)

   It negates by subtracting from zero, which never gives -0.  The sign bits
   are flipped instead.

   The pass comes after the analyses have lifted the function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* Whether FACTOR is a vector of 64-bit integers whose upper halves may not be
   zero.  */

static bool
wide_factor_p (tree factor)
{
  tree type = TREE_TYPE (factor), same = uniform_integer_cst_p (factor);
  return VECTOR_INTEGER_TYPE_P (type) && element_precision (type) == 64
         && !(same && wi::ltu_p (wi::to_wide (same), HOST_WIDE_INT_1U << 32));
}

/* Return the product of A and B, which is computed before AT.  Nothing is
   folded, as that could join the two parts again.  */

static tree
split_product (gimple_stmt_iterator *at, tree a, tree b)
{
  tree type = TREE_TYPE (a);
  auto build = [&] (tree_code code, tree first, tree second) {
    gassign *step
        = gimple_build_assign (make_ssa_name (type), code, first, second);
    gimple_set_location (step, gimple_location (gsi_stmt (*at)));
    gsi_insert_before (at, step, GSI_SAME_STMT);
    return gimple_assign_lhs (step);
  };
  auto half = [&] (tree value, bool upper_p) {
    tree mask
        = wide_int_to_tree (TREE_TYPE (type), wi::mask (32, upper_p, 64));
    return build (BIT_AND_EXPR, value, build_vector_from_val (type, mask));
  };
  tree by_lower = build (MULT_EXPR, a, half (b, false));
  tree lower = half (a, false), upper = half (b, true);
  return build (PLUS_EXPR, by_lower, build (MULT_EXPR, lower, upper));
}

/* If the statement at AT is such a product, with or without a mask, mend it
   and return true.  */

static bool
mend_product (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  bool masked_p = gimple_call_internal_p (stmt, IFN_COND_MUL);
  if (!masked_p
      && !(is_gimple_assign (stmt)
           && gimple_assign_rhs_code (stmt) == MULT_EXPR))
    return false;
  tree a = gimple_arg (stmt, masked_p), b = gimple_arg (stmt, masked_p + 1);
  if (!wide_factor_p (a) || !wide_factor_p (b))
    return false;
  tree product = split_product (at, a, b);
  if (masked_p)
    {
      gimple_call_set_internal_fn (as_a<gcall *> (stmt), IFN_COND_ADD);
      gimple_call_set_arg (stmt, 1, product);
      gimple_call_set_arg (stmt, 2, build_zero_cst (TREE_TYPE (product)));
    }
  else
    gimple_assign_set_rhs_from_tree (at, product);
  update_stmt (gsi_stmt (*at));
  return true;
}

/* If the statement at AT negates a vector of floating-point values, mend it
   and return true.  */

static bool
mend_negation (gimple_stmt_iterator *at)
{
  gassign *stmt = dyn_cast<gassign *> (gsi_stmt (*at));
  if (!stmt || gimple_assign_rhs_code (stmt) != NEGATE_EXPR)
    return false;
  tree value = gimple_assign_rhs1 (stmt), type = TREE_TYPE (value);
  if (!VECTOR_FLOAT_TYPE_P (type) || !HONOR_SIGNED_ZEROS (type))
    return false;
  unsigned width = element_precision (type);
  tree element = build_nonstandard_integer_type (width, true);
  tree bits = build_vector_type (element, TYPE_VECTOR_SUBPARTS (type));
  tree sign
      = wide_int_to_tree (element, wi::set_bit_in_zero (width - 1, width));
  gimple_seq seq = NULL;
  value = gimple_build (&seq, VIEW_CONVERT_EXPR, bits, value);
  value = gimple_build (&seq, BIT_XOR_EXPR, bits, value,
                        build_vector_from_val (bits, sign));
  gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
  gimple_assign_set_rhs_from_tree (at,
                                   build1 (VIEW_CONVERT_EXPR, type, value));
  update_stmt (gsi_stmt (*at));
  return true;
}

static void
mend_products (function *fun)
{
  gx_changes changes = gx_function_changes (fun->decl);
  if (!changes.repair && !changes.vectorize)
    return;
  bool changed_p = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      changed_p |= mend_product (&i) || mend_negation (&i);
  if (changed_p)
    gx_remark (
        fun->decl, UNKNOWN_LOCATION, "repair", true,
        "replaced the products or negations of vectors that GCC gets wrong");
}

GX_DEFINE_PASS (vector_products) = { .gate = gx_lanes_are_elements_p,
                                     .run = mend_products,
                                     .skip = mend_products };
