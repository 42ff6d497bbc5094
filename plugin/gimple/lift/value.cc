/* Lifting operands and arithmetic.

   Where lanes are the elements of a vector, an instruction stands for one
   element, so strides pass through vector arithmetic as they do elsewhere.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

unsigned
gx_lanes_of (const gx_lifter &l, tree type)
{
  if (!l.target->vector_lanes || !type || !VECTOR_TYPE_P (type))
    return 0;
  unsigned count = TYPE_VECTOR_SUBPARTS (type).to_constant ();
  bool short_p
      = gx_short_lane_vectors_p && count < l.target->vector_lanes
        && (VECTOR_MODE_P (TYPE_MODE (type)) || VECTOR_BOOLEAN_TYPE_P (type));
  return short_p || count == l.target->vector_lanes ? count : 0;
}

bool
gx_lanes_type_p (const gx_lifter &l, tree type)
{
  return gx_lanes_of (l, type) != 0;
}

static tree
element_type (const gx_lifter &l, tree type)
{
  return type && gx_lanes_type_p (l, type) ? TREE_TYPE (type) : type;
}

/* The width at which the core does arithmetic on TYPE, or 0 if it does none.
 */

static unsigned
integer_bits (const gx_lifter &l, tree type)
{
  if (!type)
    return 64;
  type = element_type (l, type);
  bool integer_p = INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type);
  return integer_p && TYPE_PRECISION (type) <= 64 ? TYPE_PRECISION (type) : 0;
}

static bool
may_hold_address_p (tree type)
{
  if (!type || POINTER_TYPE_P (type))
    return true;
  if (FLOAT_TYPE_P (type) || VOID_TYPE_P (type))
    return false;
  return (unsigned HOST_WIDE_INT) int_size_in_bytes (type) >= 8;
}

void
gx_set_type (const gx_lifter &l, gx_id id, tree type)
{
  gx_insn &insn = l.insn (id);
  insn.bits = integer_bits (l, type);
  if (may_hold_address_p (element_type (l, type)))
    insn.flags |= GX_INSN_WIDE;
  if (type && POINTER_TYPE_P (type))
    insn.flags |= GX_INSN_POINTER;
  if (l.target->vector_lanes && !l.on_lanes_p && !gx_lanes_type_p (l, type))
    insn.drops |= GX_LANE;
}

static gx_id
emit (gx_lifter &l, gx_op op, tree type, unsigned count, const gx_id *operands)
{
  gx_id id = gx_append (l.fn, l.block, op, count, operands);
  l.insn (id).note = l.note;
  gx_set_type (l, id, type);
  return id;
}

gx_id
gx_emit (gx_lifter &l, gx_op op, tree type,
         std::initializer_list<gx_id> operands)
{
  return emit (l, op, type, operands.size (), operands.begin ());
}

gx_id
gx_emit (gx_lifter &l, gx_op op, tree type, const vec<gx_id> &operands)
{
  return emit (l, op, type, operands.length (), operands.address ());
}

gx_id
gx_emit_varying (gx_lifter &l, tree type, gx_axes axes)
{
  gx_id id = gx_emit (l, GX_OP_PURE, type);
  l.insn (id).adds = axes;
  return id;
}

gx_id
gx_emit_marker (gx_lifter &l, gx_op op, gx_axis axis)
{
  gx_id id = gx_emit (l, op, void_type_node);
  l.insn (id).imm = axis;
  return id;
}

gx_id
gx_emit_position (gx_lifter &l, tree type, gx_axes axis)
{
  gx_id id = gx_emit (l, GX_OP_POSITION, type);
  l.insn (id).adds = axis;
  l.insn (id).flags |= GX_INSN_NON_NEGATIVE;
  return id;
}

/* A constant, in the entry block so that it can be used anywhere.  */

static gx_id
emit_invariant (gx_lifter &l, gx_op op, tree type, int64_t value)
{
  gx_id id = gx_append (l.fn, GX_ENTRY_BLOCK, op, 0, NULL);
  l.insn (id).bits = integer_bits (l, type);
  l.insn (id).imm = gx_wrap (value, l.insn (id).bits);
  return id;
}

gx_id
gx_emit_constant (gx_lifter &l, int64_t value)
{
  return emit_invariant (l, GX_OP_CONST, NULL_TREE, value);
}

gx_id
gx_undefined (gx_lifter &l)
{
  if (l.undefined == GX_NONE)
    l.undefined = emit_invariant (l, GX_OP_PURE, void_type_node, 0);
  return l.undefined;
}

gx_id
gx_emit_conversion (gx_lifter &l, gx_id value, tree from, tree to)
{
  unsigned old_bits = integer_bits (l, from), new_bits = integer_bits (l, to);
  gx_op op = !old_bits || !new_bits                   ? GX_OP_PURE
             : new_bits == old_bits                   ? GX_OP_COPY
             : new_bits < old_bits                    ? GX_OP_TRUNCATE
             : TYPE_UNSIGNED (element_type (l, from)) ? GX_OP_ZERO_EXTEND
                                                      : GX_OP_SIGN_EXTEND;
  return gx_emit (l, op, to, { value });
}

/* BASE + lane * STEP, in TYPE.  */

static gx_id
emit_series (gx_lifter &l, tree type, gx_id base, gx_id step, bool no_wrap_p)
{
  gx_id lane = gx_emit_position (l, type, GX_LANE);
  gx_id product = gx_emit (l, GX_OP_MUL, type, { lane, step });
  gx_id sum = gx_emit (l, GX_OP_ADD, type, { base, product });
  for (gx_id id : { product, sum })
    l.insn (id).flags |= no_wrap_p ? GX_INSN_NO_WRAP : 0;
  return sum;
}

/* A vector constant whose elements differ.  */

static gx_id
lift_lane_constant (gx_lifter &l, tree constant)
{
  tree type = TREE_TYPE (constant);
  unsigned bits = integer_bits (l, type), count = gx_lanes_of (l, type);
  if (bits < CHAR_BIT)
    return gx_emit_varying (l, type, GX_LANE);

  auto element = [constant] (unsigned i) {
    return widest_int::from (wi::to_wide (vector_cst_elt (constant, i)),
                             SIGNED);
  };
  widest_int step = element (1) - element (0);
  for (unsigned i = 2; i < count; i++)
    if (element (i) - element (i - 1) != step)
      return gx_emit_varying (l, type, GX_LANE);
  return emit_series (
      l, type, emit_invariant (l, GX_OP_CONST, type, element (0).to_shwi ()),
      emit_invariant (l, GX_OP_CONST, type, step.to_shwi ()), true);
}

static gx_id
lift_constant (gx_lifter &l, tree constant)
{
  tree type = TREE_TYPE (constant);
  if (gx_lanes_type_p (l, type))
    {
      tree element = uniform_vector_p (constant);
      if (!element)
        {
          gx_id block = l.block;
          l.block = GX_ENTRY_BLOCK;
          gx_id id = lift_lane_constant (l, constant);
          l.block = block;
          return id;
        }
      constant = element;
    }
  if (TREE_CODE (constant) == INTEGER_CST && integer_bits (l, type))
    return emit_invariant (l, GX_OP_CONST, type, TREE_INT_CST_LOW (constant));
  return emit_invariant (l, GX_OP_PURE, type, 0);
}

/* Constants are shared, so that a PHI can be seen to have one value.  */

gx_id
gx_lift_leaf (gx_lifter &l, tree operand)
{
  if (TREE_CODE (operand) == SSA_NAME)
    {
      gx_id value = l.names[SSA_NAME_VERSION (operand)].value;
      if (value != GX_NONE || SSA_NAME_IS_DEFAULT_DEF (operand))
        return value != GX_NONE ? value : gx_undefined (l);
    }
  if (!CONSTANT_CLASS_P (operand))
    return gx_emit_varying (l, TREE_TYPE (operand), GX_ALL_AXES);

  /* Equal integers of two widths are one key.  */
  gx_id *known = l.constants.get (operand);
  if (known && l.insn (*known).bits == integer_bits (l, TREE_TYPE (operand)))
    return *known;
  gx_id id = lift_constant (l, operand);
  l.constants.put (operand, id);
  return id;
}

gx_id
gx_lift_value (gx_lifter &l, tree operand)
{
  if (TREE_CODE (operand) != ADDR_EXPR)
    return gx_lift_leaf (l, operand);
  if (!is_gimple_min_invariant (operand))
    return gx_lift_address (l, TREE_OPERAND (operand, 0));
  if (gx_id *known = l.constants.get (operand))
    return *known;

  gx_id block = l.block;
  l.block = GX_ENTRY_BLOCK;
  gx_id id = gx_lift_address (l, TREE_OPERAND (operand, 0));
  l.block = block;
  l.constants.put (operand, id);
  return id;
}

static gx_code
code_for (tree_code code)
{
  static const std::pair<tree_code, gx_code> codes[]
      = { { EQ_EXPR, GX_CODE_EQ },         { NE_EXPR, GX_CODE_NE },
          { LT_EXPR, GX_CODE_LT },         { LE_EXPR, GX_CODE_LE },
          { GT_EXPR, GX_CODE_GT },         { GE_EXPR, GX_CODE_GE },
          { PLUS_EXPR, GX_CODE_PLUS },     { MINUS_EXPR, GX_CODE_MINUS },
          { MULT_EXPR, GX_CODE_MULT },     { TRUNC_DIV_EXPR, GX_CODE_DIV },
          { EXACT_DIV_EXPR, GX_CODE_DIV }, { TRUNC_MOD_EXPR, GX_CODE_MOD },
          { RSHIFT_EXPR, GX_CODE_RSHIFT }, { MIN_EXPR, GX_CODE_MIN },
          { MAX_EXPR, GX_CODE_MAX },       { BIT_AND_EXPR, GX_CODE_AND },
          { BIT_IOR_EXPR, GX_CODE_IOR },   { BIT_XOR_EXPR, GX_CODE_XOR } };
  for (const auto &pair : codes)
    if (pair.first == code)
      return pair.second;
  return GX_CODE_OTHER;
}

/* Comparing two vectors can give one truth value for them all.  */

gx_id
gx_lift_comparison (gx_lifter &l, tree_code code, tree type, tree a, tree b)
{
  tree compared = TREE_TYPE (a);
  gx_op op = !integer_bits (l, compared)          ? GX_OP_PURE
             : code == EQ_EXPR || code == NE_EXPR ? GX_OP_EQUAL
                                                  : GX_OP_ORDER;
  gx_id id
      = gx_emit (l, op, type, { gx_lift_value (l, a), gx_lift_value (l, b) });
  l.insn (id).code = code_for (code);
  if (op == GX_OP_ORDER && !TYPE_UNSIGNED (element_type (l, compared)))
    l.insn (id).flags |= GX_INSN_SIGNED;
  return id;
}

static gx_id
emit_arithmetic (gx_lifter &l, gx_op op, tree type, gx_id a, gx_id b)
{
  gx_id id = gx_emit (l, op, type, { a, b });
  if (ANY_INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_UNDEFINED (type))
    l.insn (id).flags |= GX_INSN_NO_WRAP;
  return id;
}

/* If OPERAND is a value as wide as TYPE with only zeros cut off, return that
   value.  From GCC 14 on, a product is narrowed so to make it a widening one.
 */

static tree
before_narrowing (tree operand, tree type)
{
  gimple *def
      = TREE_CODE (operand) == SSA_NAME ? SSA_NAME_DEF_STMT (operand) : NULL;
  if (!def || !is_gimple_assign (def)
      || !CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (def)))
    return NULL_TREE;
  tree wide = gimple_assign_rhs1 (def), narrow = TREE_TYPE (operand);
  if (!INTEGRAL_TYPE_P (TREE_TYPE (wide))
      || TYPE_PRECISION (TREE_TYPE (wide)) != TYPE_PRECISION (type))
    return NULL_TREE;
  unsigned room = TYPE_PRECISION (narrow) - !TYPE_UNSIGNED (narrow);
  return wi::min_precision (tree_nonzero_bits (wide), UNSIGNED) <= room
             ? wide
             : NULL_TREE;
}

/* OPERAND as a value of TYPE, which is at least as wide.  */

static gx_id
lift_widened (gx_lifter &l, tree operand, tree type)
{
  tree from = TREE_TYPE (operand);
  if (TREE_CODE (operand) == INTEGER_CST)
    return emit_invariant (l, GX_OP_CONST, type,
                           wi::to_widest (operand).to_shwi ());
  if (tree wide = before_narrowing (operand, type))
    return gx_lift_value (l, wide);
  gx_id value = gx_lift_value (l, operand);
  return integer_bits (l, from) == integer_bits (l, type)
             ? value
             : gx_emit_conversion (l, value, from, type);
}

/* An offset has the width of sizetype, and a pointer may be narrower.  */

static gx_id
lift_pointer_plus (gx_lifter &l, tree type, tree pointer, tree offset)
{
  gx_id amount = gx_lift_value (l, offset);
  if (integer_bits (l, TREE_TYPE (offset)) != integer_bits (l, type))
    amount = gx_emit_conversion (l, amount, TREE_TYPE (offset), type);
  return gx_emit (l, GX_OP_ADD, type, { gx_lift_value (l, pointer), amount });
}

static gx_id
lift_shift (gx_lifter &l, tree type, tree value, tree count)
{
  if (TREE_CODE (count) == VECTOR_CST)
    count = uniform_vector_p (count);
  if (!count || !tree_fits_uhwi_p (count)
      || tree_to_uhwi (count) >= integer_bits (l, type))
    return GX_NONE;
  gx_id factor = emit_invariant (l, GX_OP_CONST, type,
                                 HOST_WIDE_INT_1U << tree_to_uhwi (count));
  return gx_emit (l, GX_OP_MUL, type, { gx_lift_value (l, value), factor });
}

/* The integer operations that keep a stride, or GX_NONE.  */

static gx_id
lift_linear (gx_lifter &l, gassign *assign, tree type)
{
  tree a = gimple_assign_rhs1 (assign), b = gimple_assign_rhs2 (assign);
  tree_code code = gimple_assign_rhs_code (assign);
  switch (code)
    {
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case POINTER_DIFF_EXPR:
      return emit_arithmetic (
          l,
          code == PLUS_EXPR   ? GX_OP_ADD
          : code == MULT_EXPR ? GX_OP_MUL
                              : GX_OP_SUB,
          code == POINTER_DIFF_EXPR ? unsigned_type_for (type) : type,
          gx_lift_value (l, a), gx_lift_value (l, b));
    case POINTER_PLUS_EXPR:
      return lift_pointer_plus (l, type, a, b);
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
      {
        gx_id id
            = emit_arithmetic (l, GX_OP_SUB, type,
                               emit_invariant (l, GX_OP_CONST, type,
                                               code == NEGATE_EXPR ? 0 : -1),
                               gx_lift_value (l, a));
        l.insn (id).flags |= code == BIT_NOT_EXPR ? GX_INSN_NO_WRAP : 0;
        return id;
      }
    case LSHIFT_EXPR:
      return lift_shift (l, type, a, b);
    case WIDEN_MULT_EXPR:
    case WIDEN_MULT_PLUS_EXPR:
    case WIDEN_MULT_MINUS_EXPR:
      {
        gx_id product
            = emit_arithmetic (l, GX_OP_MUL, type, lift_widened (l, a, type),
                               lift_widened (l, b, type));
        if (code == WIDEN_MULT_EXPR)
          return product;
        return gx_emit (
            l, code == WIDEN_MULT_PLUS_EXPR ? GX_OP_ADD : GX_OP_SUB, type,
            { gx_lift_value (l, gimple_assign_rhs3 (assign)), product });
      }
    case VEC_SERIES_EXPR:
      return emit_series (l, type, gx_lift_value (l, a), gx_lift_value (l, b),
                          false);
    default:
      return GX_NONE;
    }
}

/* Whether each element of the result comes from the same element of each
   operand.  */

static bool
elementwise_p (const gx_lifter &l, gassign *assign)
{
  tree_code code = gimple_assign_rhs_code (assign);
  if (code == VEC_DUPLICATE_EXPR)
    return true;
  if (code == VEC_PERM_EXPR || code == BIT_INSERT_EXPR
      || code == VEC_SERIES_EXPR)
    return false;
  unsigned from = gx_lanes_of (l, TREE_TYPE (gimple_assign_rhs1 (assign)));
  unsigned to = gx_lanes_of (l, TREE_TYPE (gimple_assign_lhs (assign)));
  return from && (!to || to == from);
}

/* NAME = (type) OPERAND, which may be all that is left of signed arithmetic.
 */

static gx_id
lift_conversion (gx_lifter &l, tree name, tree operand)
{
  tree type = TREE_TYPE (name);
  gx_id id = gx_emit_conversion (l, gx_lift_value (l, operand),
                                 TREE_TYPE (operand), type);
  if (gx_wrapping_of (name) == GX_MAY_WRAP
      || l.insn (id).op == GX_OP_SIGN_EXTEND)
    return id;

  auto_vec<gx_id, 8> operands;
  operands.safe_push (id);
  if (gx_wrapping_of (name) == GX_NO_WRAP_BUT_PARAMETERS)
    operands.safe_splice (l.signed_parameters);
  return gx_emit (l, GX_OP_UNWRAPPED, type, operands);
}

/* A condition may be a comparison in itself.  */

static gx_id
lift_operand (gx_lifter &l, tree operand)
{
  if (!COMPARISON_CLASS_P (operand))
    return gx_lift_value (l, operand);
  return gx_lift_comparison (l, TREE_CODE (operand), TREE_TYPE (operand),
                             TREE_OPERAND (operand, 0),
                             TREE_OPERAND (operand, 1));
}

static gx_pure
pure_kind (tree_code code)
{
  switch (code)
    {
    case TRUNC_DIV_EXPR:
      return GX_PURE_QUOTIENT;
    case TRUNC_MOD_EXPR:
      return GX_PURE_REMAINDER;
    case RSHIFT_EXPR:
      return GX_PURE_HIGH_BITS;
    case BIT_AND_EXPR:
      return GX_PURE_LOW_BITS;
    default:
      return GX_PURE_OTHER;
    }
}

gx_id
gx_lift_operation (gx_lifter &l, gassign *assign)
{
  tree type = TREE_TYPE (gimple_assign_lhs (assign));
  tree first = gimple_assign_rhs1 (assign);
  tree_code code = gimple_assign_rhs_code (assign);
  bool shaped_p = gx_lanes_type_p (l, type) == elementwise_p (l, assign);
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return gx_lift_comparison (l, code, type, first,
                               gimple_assign_rhs2 (assign));
  if (code == ADDR_SPACE_CONVERT_EXPR)
    return gx_emit (
        l, GX_OP_PURE, type,
        { gx_widen_pointer (l, gx_lift_value (l, first), TREE_TYPE (first)) });
  if (CONVERT_EXPR_CODE_P (code) && shaped_p)
    return lift_conversion (l, gimple_assign_lhs (assign), first);
  if (integer_bits (l, type) > 1 && (shaped_p || code == VEC_SERIES_EXPR))
    if (gx_id id = lift_linear (l, assign, type); id != GX_NONE)
      return id;

  auto_vec<gx_id, 3> operands;
  for (unsigned i = 1; i < gimple_num_ops (assign); i++)
    operands.quick_push (lift_operand (l, gimple_op (assign, i)));
  bool select_p = code == COND_EXPR || (code == VEC_COND_EXPR && shaped_p);
  gx_id id = gx_emit (l, select_p ? GX_OP_SELECT : GX_OP_PURE, type, operands);
  l.insn (id).imm = pure_kind (code);
  l.insn (id).code = code_for (code);
  if (tree element = element_type (l, type);
      INTEGRAL_TYPE_P (element) && !TYPE_UNSIGNED (element))
    l.insn (id).flags |= GX_INSN_SIGNED;
  if (gx_lanes_type_p (l, type) && !shaped_p && !select_p)
    l.insn (id).adds = GX_LANE;
  return id;
}
