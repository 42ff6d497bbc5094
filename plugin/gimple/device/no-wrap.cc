/* Mark the signed values that cannot wrap between one lane and the next.

   A stride survives a widening only if the narrow value does not wrap, and for
   an int that follows from signed overflow being undefined.  But the loop
   optimisers redo such arithmetic in unsigned types, and the proof is gone by
   the time the function is lifted:

       _45 = _44 + column_7;      becomes      _45 = (int) ivtmp_26;
       _47 = _45 w* 4;                         _47 = _45 w* 4;

   They keep the name.  So this pass runs before them, and marks each name that
   is signed arithmetic on the lane's index and on values that owe nothing to
   it.  The marks are two bits that GCC does not use in an SSA name, and that
   it clears when it recycles one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/lift/lift.h"

/* What a value is made from.  A value with neither LANE nor PARAMETER is one
   for which no stride but 0 can be found.  */
enum ingredient : unsigned char
{
  LANE = 1,
  PARAMETER = 2,
  WRAPPING = 4
};

struct wrap_marker
{
  bool outlined_p; /* The function is entered with the lanes in step.  */
  auto_vec<unsigned char> ingredients; /* By SSA version.  */
};

static bool
signed_p (tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_UNDEFINED (type);
}

/* What is stored in a local may be anything, so its address counts as
   wrapping.  */

static unsigned
ingredients_of (const wrap_marker &m, tree operand)
{
  if (TREE_CODE (operand) == ADDR_EXPR || handled_component_p (operand)
      || TREE_CODE (operand) == MEM_REF || DECL_P (operand))
    {
      tree base = get_base_address (TREE_CODE (operand) == ADDR_EXPR
                                        ? TREE_OPERAND (operand, 0)
                                        : operand);
      return base && DECL_P (base) && !is_global_var (base) ? WRAPPING : 0;
    }
  if (TREE_CODE (operand) != SSA_NAME)
    return 0;
  if (!SSA_NAME_IS_DEFAULT_DEF (operand) || m.outlined_p)
    return m.ingredients[SSA_NAME_VERSION (operand)];
  return signed_p (TREE_TYPE (operand)) ? PARAMETER : WRAPPING;
}

/* Whether the result of ASSIGN is the true sum, product or value.  */

static bool
true_arithmetic_p (const gassign *assign)
{
  tree type = TREE_TYPE (gimple_assign_lhs (assign));
  tree from = TREE_TYPE (gimple_assign_rhs1 (assign));
  switch (gimple_assign_rhs_code (assign))
    {
    case SSA_NAME:
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case NEGATE_EXPR:
      return signed_p (type);
    CASE_CONVERT:
      return signed_p (type) && signed_p (from)
             && TYPE_PRECISION (type) >= TYPE_PRECISION (from);
    default:
      return false;
    }
}

static bool
lane_index_p (tree operand)
{
  gcall *call = TREE_CODE (operand) == SSA_NAME
                    ? dyn_cast<gcall *> (SSA_NAME_DEF_STMT (operand))
                    : NULL;
  const gx_call_model *model
      = call ? gx_model_of_call (gx_current_target (), call) : NULL;
  if (model && model->kind == GX_CALL_POSITION_ON)
    return compare_tree_int (gimple_call_arg (call, 0), GX_AXIS_LANE) == 0;
  return model && model->kind == GX_CALL_POSITION && model->adds == GX_LANE;
}

/* Return the ingredients of RESULT, which STMT defines.  */

static unsigned
ingredients_of (const wrap_marker &m, gimple *stmt, tree result)
{
  if (gx_wrapping_of (result) != GX_MAY_WRAP)
    return LANE | (TREE_PROTECTED (result) ? PARAMETER : 0);
  if (lane_index_p (result)
      || (gimple_assign_cast_p (stmt)
          && lane_index_p (gimple_assign_rhs1 (stmt))
          && TYPE_PRECISION (TREE_TYPE (result)) >= 32))
    return LANE;

  unsigned found = 0;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        found |= ingredients_of (m, gimple_phi_arg_def (phi, i));
      return found;
    }
  for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
    if (gimple_op (stmt, i))
      found |= ingredients_of (m, gimple_op (stmt, i));
  tree operand;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
    found |= ingredients_of (m, operand);

  gassign *assign = dyn_cast<gassign *> (stmt);
  if (is_a<gasm *> (stmt)
      || gimple_call_internal_p (stmt, IFN_GOMP_SIMT_ENTER_ALLOC))
    return WRAPPING;
  return found && !(assign && true_arithmetic_p (assign)) ? found | WRAPPING
                                                          : found;
}

/* Propagate M's ingredients over the SSA names of FUN.  They only grow, so
 * each name is looked at a few times.  */

static void
find_ingredients (wrap_marker &m, function *fun)
{
  auto_vec<tree> pending;
  auto_sbitmap queued (num_ssa_names);
  bitmap_ones (queued);
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
    if (!virtual_operand_p (name) && !SSA_NAME_IS_DEFAULT_DEF (name))
      pending.safe_push (name);

  for (unsigned next = 0; next < pending.length (); next++)
    {
      name = pending[next];
      bitmap_clear_bit (queued, SSA_NAME_VERSION (name));
      unsigned char &known = m.ingredients[SSA_NAME_VERSION (name)];
      unsigned found = ingredients_of (m, SSA_NAME_DEF_STMT (name), name);
      if (!(found & ~known))
        continue;
      known |= found;
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, name)
        {
          gphi *phi = dyn_cast<gphi *> (USE_STMT (use));
          tree result = phi ? gimple_phi_result (phi)
                            : gimple_get_lhs (USE_STMT (use));
          if (result && TREE_CODE (result) == SSA_NAME
              && bitmap_set_bit (queued, SSA_NAME_VERSION (result)))
            pending.safe_push (result);
        }
    }
}

static void
mark_names (function *fun)
{
  if (!optimize || number_of_loops (fun) <= 1)
    return;
  wrap_marker m;
  m.outlined_p = gx_outlined_p (fun->decl);
  m.ingredients.safe_grow_cleared (num_ssa_names, true);
  find_ingredients (m, fun);

  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
    if (unsigned found = m.ingredients[version];
        found && !(found & WRAPPING) && signed_p (TREE_TYPE (name)))
      {
        TREE_PRIVATE (name) = true;
        TREE_PROTECTED (name) = (found & PARAMETER) != 0;
      }
}

/* Once before any optimiser, and again for the names that they have made by
   the time that induction variables are rewritten.  */

static bool
scalar_lanes_p ()
{
  return !gx_current_target ()->vector_lanes;
}

GX_DEFINE_PASS (no_wrap) = { .gate = scalar_lanes_p, .run = mark_names };
GX_DEFINE_PASS (no_wrap_again) = { .gate = scalar_lanes_p, .run = mark_names };
