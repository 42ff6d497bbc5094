/* The steps of a plan, as GIMPLE.

   Each step has the location of the statement that it comes from.  A part of a
   local becomes a variable, which GCC's SSA updater renames.  The old
   statements go last, when nothing uses them any more.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/decomposer.h"

struct web_writer
{
  gx_decomposer &d;
  const gx_web_plan &plan;
  auto_vec<tree> results;   /* By step.  */
  auto_vec<tree> variables; /* By part.  */
  gimple_seq seq;           /* What has yet to be inserted.  */
  location_t location;

  template <typename... trees>
  tree
  build (tree_code code, tree type, trees... operands)
  {
    return gimple_build (&seq, location, code, type, operands...);
  }
};

static tree
type_of (const web_writer &w, gx_shape shape)
{
  if (shape.element == GX_TRUTH)
    return shape.count ? truth_type_for (
               build_vector_type (integer_type_node, shape.count))
                       : boolean_type_node;
  tree element = shape.element == GX_RAW
                     ? build_nonstandard_integer_type (shape.bits, true)
                     : w.d.elements[shape.element];
  return shape.count ? build_vector_type (element, shape.count) : element;
}

static tree
assign (web_writer &w, tree lhs, tree rhs)
{
  gassign *stmt = gimple_build_assign (lhs, rhs);
  gimple_set_location (stmt, w.location);
  gimple_seq_add_stmt_without_update (&w.seq, stmt);
  return lhs;
}

static tree
cast (web_writer &w, tree type, tree t)
{
  if (useless_type_conversion_p (type, TREE_TYPE (t)))
    return t;
  bool integers_p = INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (TREE_TYPE (t));
  return w.build (integers_p ? NOP_EXPR : VIEW_CONVERT_EXPR, type, t);
}

static tree
bit_field (web_writer &w, tree type, tree t, int64_t offset)
{
  return w.build (BIT_FIELD_REF, type, t, TYPE_SIZE (type),
                  bitsize_int (offset));
}

static tree
construct (web_writer &w, tree type, const vec<tree> &pieces)
{
  if (VECTOR_TYPE_P (TREE_TYPE (pieces[0])) && pieces.length () == 1)
    return cast (w, type, pieces[0]);
  vec<constructor_elt, va_gc> *elements = NULL;
  bool constant_p = true;
  for (tree piece : pieces)
    {
      CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE, piece);
      constant_p &= CONSTANT_CLASS_P (piece);
    }
  return constant_p ? build_vector_from_ctor (type, elements)
                    : assign (w, make_ssa_name (type),
                              build_constructor (type, elements));
}

static tree
all_ones (web_writer &w, tree type, gx_shape shape)
{
  if (shape.element == GX_TRUTH)
    return constant_boolean_node (true, type);
  shape.element = GX_RAW;
  return cast (w, type, build_all_ones_cst (type_of (w, shape)));
}

static tree
slice_constant (web_writer &w, tree constant, const gx_part &part, tree type)
{
  auto_vec<tree> pieces;
  tree element = part.shape.count ? TREE_TYPE (type) : type;
  for (int32_t i = 0; i < MAX (part.shape.count, 1); i++)
    {
      tree piece
          = VECTOR_CST_ELT (constant, part.offset / part.shape.bits + i);
      if (part.shape.element == GX_TRUTH)
        piece = constant_boolean_node (!integer_zerop (piece), element);
      pieces.safe_push (piece);
    }
  return part.shape.count ? construct (w, type, pieces) : pieces[0];
}

static tree
slice_given (web_writer &w, const gx_part &part, tree type)
{
  tree whole = w.d.trees[part.value];
  if (TREE_CODE (whole) == VECTOR_CST && part.shape.element != GX_RAW)
    return slice_constant (w, whole, part, type);
  if (w.d.fn.values.at[part.value].shape.count == part.shape.count)
    return cast (w, type, unshare_expr (whole));
  return bit_field (w, type, whole, part.offset);
}

/* Return operand K of the step USER, which is built here if it is a leaf.  */

static tree
operand (web_writer &w, const gx_web_step &user, gx_id k)
{
  const gx_web_step &step = w.plan.steps.at[user.operands[k]];
  if (!gx_leaf_p (&step))
    return w.results[user.operands[k]];
  tree type = type_of (w, step.shape);
  if (step.code == GX_STEP_GIVEN)
    return slice_given (w, w.plan.parts.at[step.part], type);
  if (step.code == GX_STEP_ZEROS)
    return build_zero_cst (type);
  if (step.code == GX_STEP_ONES)
    return all_ones (w, type, step.shape);
  tree nothing = create_tmp_reg (type);
  suppress_warning (nothing);
  return get_or_create_ssa_default_def (cfun, nothing);
}

/* As GCC's scalar replacement does, tell debuggers and reports which piece of
   the user's variable the new one is.  */

static tree
part_variable (web_writer &w, gx_id id)
{
  if (w.variables[id])
    return w.variables[id];
  const gx_part &part = w.plan.parts.at[id];
  tree whole = w.d.trees[part.value], type = type_of (w, part.shape);
  tree piece = w.variables[id] = create_tmp_reg (type);
  suppress_warning (piece);
  DECL_SOURCE_LOCATION (piece) = DECL_SOURCE_LOCATION (whole);
  if (!DECL_NAME (whole) || DECL_IGNORED_P (whole))
    return piece;
  char *name = xasprintf ("%s$%d", IDENTIFIER_POINTER (DECL_NAME (whole)),
                          part.offset / 8);
  DECL_NAME (piece) = get_identifier (name);
  free (name);
  DECL_NAMELESS (piece) = true;
  DECL_IGNORED_P (piece) = false;
  tree address = build1 (ADDR_EXPR, ptr_type_node, whole);
  SET_DECL_DEBUG_EXPR (
      piece, build2 (MEM_REF, type, address,
                     build_int_cst (ptr_type_node, part.offset / 8)));
  DECL_HAS_DEBUG_EXPR_P (piece) = true;
  return piece;
}

/* The piece of WHOLE at OFFSET bits, with the same alias information, and the
   alignment that follows from WHOLE's.  */

static tree
piece_of_memory (tree whole, tree type, int32_t offset)
{
  whole = unshare_expr (whole);
  if (TREE_CODE (whole) == BIT_FIELD_REF)
    return build3 (BIT_FIELD_REF, type, TREE_OPERAND (whole, 0),
                   TYPE_SIZE (type),
                   bitsize_int (bit_field_offset (whole) + offset));
  if (TREE_CODE (whole) != MEM_REF)
    return build3 (BIT_FIELD_REF, type, whole, TYPE_SIZE (type),
                   bitsize_int (offset));
  unsigned alignment = get_object_alignment (whole);
  if (offset)
    alignment = MIN (alignment, least_bit_hwi (offset));
  addr_space_t space = TYPE_ADDR_SPACE (TREE_TYPE (whole));
  tree start = TREE_OPERAND (whole, 1);
  TREE_TYPE (whole) = build_aligned_type (
      build_qualified_type (type, ENCODE_QUAL_ADDR_SPACE (space)), alignment);
  TREE_OPERAND (whole, 1) = int_const_binop (
      PLUS_EXPR, start, build_int_cst (TREE_TYPE (start), offset / 8));
  return whole;
}

static tree
convert (web_writer &w, tree type, tree t)
{
  if (VECTOR_TYPE_P (type))
    return gimple_build (&w.seq, w.location, CFN_VEC_CONVERT, type, t);
  bool from_float_p = FLOAT_TYPE_P (TREE_TYPE (t));
  return w.build (from_float_p == FLOAT_TYPE_P (type) ? NOP_EXPR
                  : from_float_p                      ? FIX_TRUNC_EXPR
                                                      : FLOAT_EXPR,
                  type, t);
}

/* Apply the elementwise operation of ORIGIN to the parts X, giving TYPE.  The
   optimisers do not exploit overflow in a signed vector, and programs count on
   that.  In a scalar they would, so it is made to wrap.  */

static tree
map (web_writer &w, gimple *origin, tree type, vec<tree> &x)
{
  if (is_a<gcall *> (origin))
    return convert (w, type, x[0]);
  tree_code code = gimple_assign_rhs_code (origin);
  tree work = type;
  if (ANY_INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_UNDEFINED (type))
    {
      if (code == ABS_EXPR)
        code = ABSU_EXPR, work = unsigned_type_for (type);
      else if (arith_code_with_undefined_signed_overflow (code))
        {
          work = unsigned_type_for (type);
          for (tree &t : x)
            t = cast (w, work, t);
        }
    }
  return cast (w, type,
               x.length () == 1 ? w.build (code, work, x[0])
                                : w.build (code, work, x[0], x[1]));
}

static tree
extract (web_writer &w, tree type, tree whole, int32_t offset)
{
  if (VECTOR_TYPE_P (TREE_TYPE (whole)))
    return bit_field (w, type, whole, offset);
  return cast (w, type,
               w.build (RSHIFT_EXPR, TREE_TYPE (whole), whole,
                        build_int_cst (integer_type_node, offset)));
}

static tree
insert (web_writer &w, tree type, tree whole, tree piece, int32_t offset)
{
  if (VECTOR_TYPE_P (type))
    return w.build (BIT_INSERT_EXPR, type, whole, piece, bitsize_int (offset));
  wide_int others = wi::shifted_mask (
      offset, TYPE_PRECISION (TREE_TYPE (piece)), true, TYPE_PRECISION (type));
  whole = w.build (BIT_AND_EXPR, type, whole, wide_int_to_tree (type, others));
  piece = w.build (LSHIFT_EXPR, type, cast (w, type, piece),
                   build_int_cst (integer_type_node, offset));
  return w.build (BIT_IOR_EXPR, type, whole, piece);
}

static tree
test_index (web_writer &w, const gx_web_step &step, tree index)
{
  index = cast (w, unsigned_type_node, index);
  tree number = build_int_cst (unsigned_type_node, step.offset);
  if (step.code == GX_STEP_HAS_BIT)
    index = w.build (BIT_AND_EXPR, unsigned_type_node, index, number);
  return w.build (EQ_EXPR, boolean_type_node, index, number);
}

/* Hand the parts X to the statement of STEP, which stays.  A user of a vector
   gets a rebuilt one, and the definition of a scalar gets a new right side. */

static void
deliver (web_writer &w, const gx_web_step &step, const vec<tree> &x)
{
  gimple *stmt = w.d.statements[step.origin];
  gimple_stmt_iterator i = gsi_for_stmt (stmt);
  tree old = w.d.trees[w.d.fn.ops.at[step.origin].result];
  tree value = step.shape.count ? assign (w, make_ssa_name (TREE_TYPE (old)),
                                          construct (w, TREE_TYPE (old), x))
                                : x[0];
  gsi_insert_seq_before (&i, std::exchange (w.seq, nullptr), GSI_SAME_STMT);
  use_operand_p use;
  ssa_op_iter iterator;
  if (!step.shape.count)
    gimple_assign_set_rhs_from_tree (&i, value);
  else
    FOR_EACH_SSA_USE_OPERAND (use, stmt, iterator, SSA_OP_USE)
      if (USE_FROM_PTR (use) == old)
        SET_USE (use, value);
  update_stmt (stmt);
}

/* Emit STEP on the operands X, and return its result.  */

static tree
write_step (web_writer &w, const gx_web_step &step, vec<tree> &x)
{
  gimple *origin = w.d.statements[step.origin];
  tree type = step.code == GX_STEP_DELIVER ? NULL : type_of (w, step.shape);
  switch (step.code)
    {
    case GX_STEP_CAST:
      return cast (w, type, x[0]);
    case GX_STEP_EXTRACT:
      return extract (w, type, x[0], step.offset);
    case GX_STEP_INSERT:
      return insert (w, type, x[0], x[1], step.offset);
    case GX_STEP_BUILD:
      return construct (w, type, x);
    case GX_STEP_MAP:
      return map (w, origin, type, x);
    case GX_STEP_AND:
      return w.build (BIT_AND_EXPR, type, x[0], x[1]);
    case GX_STEP_IOR:
      return w.build (BIT_IOR_EXPR, type, x[0], x[1]);
    case GX_STEP_XOR:
      return w.build (BIT_XOR_EXPR, type, x[0], x[1]);
    case GX_STEP_NOT:
      return w.build (BIT_NOT_EXPR, type, x[0]);
    case GX_STEP_SELECT:
      return w.build (step.shape.count ? VEC_COND_EXPR : COND_EXPR, type, x[0],
                      x[1], x[2]);
    case GX_STEP_EQUALS:
    case GX_STEP_HAS_BIT:
      return test_index (w, step, x[0]);
    case GX_STEP_LOAD:
      return assign (
          w, make_ssa_name (type),
          piece_of_memory (gimple_assign_rhs1 (origin), type, step.offset));
    case GX_STEP_STORE:
      return assign (
          w, piece_of_memory (gimple_assign_lhs (origin), type, step.offset),
          x[0]);
    case GX_STEP_GET:
      return assign (w, make_ssa_name (type), part_variable (w, step.part));
    case GX_STEP_SET:
      return assign (w, part_variable (w, step.part), x[0]);
    case GX_STEP_DELIVER:
      deliver (w, step, x);
      return NULL_TREE;
    default:
      gcc_unreachable ();
    }
}

static void
emit (web_writer &w, gx_id id)
{
  const gx_web_step &step = w.plan.steps.at[id];
  gimple *next = w.d.statements[step.at];
  if (step.code == GX_STEP_PHI)
    {
      w.results[id] = make_ssa_name (type_of (w, step.shape));
      create_phi_node (w.results[id], gimple_bb (next));
      return;
    }
  w.location = gimple_location (w.d.statements[step.origin]);
  auto_vec<tree, 3> x;
  for (gx_id k = 0; k < step.n_operands; k++)
    x.safe_push (operand (w, step, k));
  w.results[id] = write_step (w, step, x);
  gimple_stmt_iterator i = gsi_for_stmt (next);
  gsi_insert_seq_before (&i, std::exchange (w.seq, nullptr), GSI_SAME_STMT);
}

static void
fill_phi (web_writer &w, gx_id id)
{
  const gx_web_step &step = w.plan.steps.at[id];
  gphi *old = as_a<gphi *> (w.d.statements[step.origin]);
  gphi *phi = as_a<gphi *> (SSA_NAME_DEF_STMT (w.results[id]));
  for (gx_id k = 0; k < step.n_operands; k++)
    {
      edge e = gimple_phi_arg_edge (old, k);
      w.location = gimple_phi_arg_location (old, k);
      add_phi_arg (phi, operand (w, step, k), e, w.location);
      gsi_insert_seq_on_edge (e, std::exchange (w.seq, nullptr));
    }
}

static void
remove_statement (gimple *stmt)
{
  if (MAY_HAVE_DEBUG_BIND_STMTS)
    reset_debug_uses (stmt);
  gimple_stmt_iterator i = gsi_for_stmt (stmt);
  if (is_a<gphi *> (stmt))
    return remove_phi_node (&i, true);
  unlink_stmt_vdef (stmt);
  gsi_remove (&i, true);
  release_defs (stmt);
}

void
gx_write_web (gx_decomposer &d, const gx_web_plan &plan)
{
  web_writer w = { d, plan, {}, {}, NULL, UNKNOWN_LOCATION };
  w.results.safe_grow_cleared (plan.steps.count);
  w.variables.safe_grow_cleared (plan.parts.count);
  for (gx_id i = 0; i < plan.order.count; i++)
    emit (w, plan.order.at[i]);
  for (gx_id i = 0; i < plan.order.count; i++)
    if (plan.steps.at[plan.order.at[i]].code == GX_STEP_PHI)
      fill_phi (w, plan.order.at[i]);
  for (gx_id i = plan.n_ops; i--;)
    if (gx_id result = d.fn.ops.at[plan.ops[i]].result;
        result == GX_NONE || d.fn.values.at[result].kind != GX_VECTOR_KEPT)
      remove_statement (d.statements[plan.ops[i]]);
}
