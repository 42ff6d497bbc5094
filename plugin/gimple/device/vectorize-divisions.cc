/* Divide in all lanes, in a function with marked loops.  vectorize.h has the
   whole plan.

   GCC 12 calls a library for each division on amdgcn, which takes hundreds of
   instructions and keeps a loop scalar.  But the device has instructions with
   which about a dozen give a correctly rounded quotient.  So from the
   vectoriser on GCC is told that vectors can be divided, and at the end each
   division of floating-point values, in a vector or not, becomes an asm.

   Integers of 32 bits are divided as doubles.  Their quotient is an integer,
   or too far from one to be rounded to it:

       q = a / b;    =>    q = (int) ((double) a / (double) b);

   That also shortens the code that finds each thread's iterations.  Under
   -freciprocal-math GCC has an inexact division of its own, and nothing is
   changed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"

#include <insn-opinit.h>
#include <tree-scalar-evolution.h>

/* Whether GCC counts on divisions that the current function has yet to get. */
static bool divisions_promised_p;

/* Tell GCC whether vectors can be divided.  Return what it thought before.  */

static bool
promise_divisions (bool promised_p)
{
  bool before_p = false;
  for (tree element : { float_type_node, double_type_node })
    before_p |= swap_optab_enable (sdiv_optab, gx_wavefront_mode (element),
                                   promised_p);
  return before_p;
}

/* Whether STMT is an integer division that doubles do better.  GCC cannot
   divide vectors by a constant either, and for scalars often calls the
   library.  */

static bool
slow_division_p (gassign *stmt)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return (code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR)
         && TREE_CODE (type) == INTEGER_TYPE
         && TYPE_PRECISION (type) <= TYPE_PRECISION (integer_type_node)
         && !integer_pow2p (gimple_assign_rhs2 (stmt));
}

/* Do the integer division at AT in doubles.  Those are converted to and from
   ints, since vectors of narrower elements cannot be.  */

static void
divide_as_doubles (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree whole = TYPE_PRECISION (type) == TYPE_PRECISION (integer_type_node)
                   ? type
                   : integer_type_node;
  gimple_seq seq = NULL;

  /* Folding might take the conversion to an int away.  */
  auto build = [&] (tree to, tree_code code, tree a, tree b = NULL_TREE) {
    gassign *step = gimple_build_assign (make_ssa_name (to), code, a, b);
    gimple_seq_add_stmt (&seq, step);
    return gimple_assign_lhs (step);
  };
  auto real = [&] (tree value) {
    return TREE_CODE (value) == INTEGER_CST
               ? build_real_from_int_cst (double_type_node, value)
               : build (double_type_node, FLOAT_EXPR, value);
  };
  tree a = gimple_convert (&seq, whole, gimple_assign_rhs1 (stmt));
  tree b = gimple_convert (&seq, whole, gimple_assign_rhs2 (stmt));
  tree dividend = real (a), divisor = real (b);
  tree value = build (whole, FIX_TRUNC_EXPR,
                      build (double_type_node, RDIV_EXPR, dividend, divisor));
  if (gimple_assign_rhs_code (stmt) == TRUNC_MOD_EXPR)
    value = build (whole, MINUS_EXPR, a, build (whole, MULT_EXPR, value, b));
  gimple_seq_set_location (seq, gimple_location (stmt));
  gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
  gimple_assign_set_rhs_with_ops (at, NOP_EXPR, value);
  update_stmt (gsi_stmt (*at));
}

void
gx_enable_divisions (function *fun)
{
  if (flag_reciprocal_math || flag_unsafe_math_optimizations)
    return;
  divisions_promised_p = !promise_divisions (true);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gassign *stmt = dyn_cast<gassign *> (gsi_stmt (i));
          stmt && slow_division_p (stmt))
        divide_as_doubles (&i);
  scev_reset ();
}

/* The instructions for a division.  The operands are the quotient, the
   temporaries, the dividend and the divisor.  v_div_fmas must come at least
   four instructions after VCC is set.  GCC adds no wait states after an asm.
 */
struct division_code
{
  int temporaries;
  const char *text;
};

static const division_code single_code
    = { 4, "v_div_scale_f32\t%0, vcc, %6, %6, %5\n\t"
           "v_div_scale_f32\t%2, vcc, %5, %6, %5\n\t"
           "v_rcp_f32\t%1, %0\n\t"
           "v_fma_f32\t%3, -%0, %1, 1.0\n\t"
           "v_fma_f32\t%1, %3, %1, %1\n\t"
           "v_mul_f32\t%3, %2, %1\n\t"
           "v_fma_f32\t%4, -%0, %3, %2\n\t"
           "v_fma_f32\t%3, %4, %1, %3\n\t"
           "v_fma_f32\t%0, -%0, %3, %2\n\t"
           "v_div_fmas_f32\t%0, %0, %1, %3\n\t"
           "v_div_fixup_f32\t%0, %0, %6, %5\n\t"
           "s_nop\t1" };

static const division_code double_code
    = { 3, "v_div_scale_f64\t%0, vcc, %5, %5, %4\n\t"
           "v_div_scale_f64\t%2, vcc, %4, %5, %4\n\t"
           "v_rcp_f64\t%1, %0\n\t"
           "v_fma_f64\t%3, -%0, %1, 1.0\n\t"
           "v_fma_f64\t%1, %1, %3, %1\n\t"
           "v_fma_f64\t%3, -%0, %1, 1.0\n\t"
           "v_fma_f64\t%1, %1, %3, %1\n\t"
           "v_mul_f64\t%3, %2, %1\n\t"
           "v_fma_f64\t%0, -%0, %3, %2\n\t"
           "v_div_fmas_f64\t%0, %0, %1, %3\n\t"
           "v_div_fixup_f64\t%0, %0, %5, %4\n\t"
           "s_nop\t1" };

/* Return the code that does STMT, or null if that is no such division.  */

static const division_code *
code_for (gimple *stmt)
{
  if (!is_gimple_assign (stmt) || gimple_assign_rhs_code (stmt) != RDIV_EXPR)
    return NULL;
  machine_mode mode
      = GET_MODE_INNER (TYPE_MODE (TREE_TYPE (gimple_assign_lhs (stmt))));
  return mode == TYPE_MODE (float_type_node)    ? &single_code
         : mode == TYPE_MODE (double_type_node) ? &double_code
                                                : NULL;
}

/* Replace the division at AT with CODE.  */

static void
replace_division (gimple_stmt_iterator *at, const division_code &code)
{
  gimple *stmt = gsi_stmt (*at);
  tree quotient = gimple_assign_lhs (stmt);
  vec<tree, va_gc> *inputs = NULL, *outputs = NULL, *clobbers = NULL;
  gx_add_asm_operand (&outputs, "=&v", quotient);
  for (int i = 0; i < code.temporaries; i++)
    gx_add_asm_operand (&outputs, "=&v", make_ssa_name (TREE_TYPE (quotient)));
  gx_add_asm_operand (&inputs, "v", gimple_assign_rhs1 (stmt));
  gx_add_asm_operand (&inputs, "v", gimple_assign_rhs2 (stmt));
  for (const char *name : { "vcc_lo", "vcc_hi" })
    vec_safe_push (
        clobbers,
        build_tree_list (NULL_TREE, build_string (strlen (name) + 1, name)));
  gasm *steps
      = gimple_build_asm_vec (code.text, inputs, outputs, clobbers, NULL);
  gsi_replace (at, steps, false);
  for (tree output : *outputs)
    SSA_NAME_DEF_STMT (TREE_VALUE (output)) = steps;
}

static void
replace_divisions (function *fun)
{
  if (!std::exchange (divisions_promised_p, false))
    return;
  promise_divisions (false);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (const division_code *code = code_for (gsi_stmt (i)))
        replace_division (&i, *code);
}

GX_DEFINE_PASS (exact_divisions) = { .gate = gx_lanes_are_elements_p,
                                     .run = replace_divisions,
                                     .skip = replace_divisions };
