/* Describe what a function does with vectors, in the terms of
   core/decompose.h.

   Each statement that is understood becomes one operation.  Any other is a
   boundary: the vectors that it defines are given, and each that it uses is
   gathered whole for it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/decomposer.h"

struct vector_reader
{
  gx_decomposer &d;
  auto_vec<gx_id> values; /* By SSA version: its value plus one, or 0.  */
  auto_vec<gx_id> since;  /* By SSA version.  */
  gx_placed_statement at;
  gx_id epoch;
  auto_vec<gx_span> operands; /* Of the next operation.  */
};

static gx_shape
shape_of (gx_decomposer &d, tree type)
{
  int32_t count = 0;
  if (VECTOR_TYPE_P (type))
    count = MIN (TYPE_VECTOR_SUBPARTS (type).to_constant (), INT32_MAX);
  if (VECTOR_BOOLEAN_TYPE_P (type))
    return { GX_TRUTH, 1, count };
  tree element = TYPE_MAIN_VARIANT (count ? TREE_TYPE (type) : type);
  unsigned id = 0;
  while (id < d.elements.length ()
         && !types_compatible_p (d.elements[id], element))
    id++;
  if (id == d.elements.length ())
    d.elements.safe_push (element);
  return { gx_id (id), int32_t (tree_to_shwi (TYPE_SIZE (element))), count };
}

static gx_id
add_value (vector_reader &r, gx_vector_kind kind, tree type, tree t)
{
  r.d.trees.safe_push (t);
  return gx_add_vector (&r.d.fn, { kind, shape_of (r.d, type), 0,
                                   TYPE_MODE (type) == BLKmode,
                                   kind == GX_VECTOR_KEPT && r.at.region });
}

static gx_vector_kind
kind_of_constant (tree t)
{
  if (TREE_CLOBBER_P (t))
    return GX_VECTOR_UNDEFINED;
  if (TREE_CODE (t) == CONSTRUCTOR || initializer_zerop (t))
    return GX_VECTOR_ZEROS;
  return integer_all_onesp (t) ? GX_VECTOR_ONES : GX_VECTOR_CONSTANT;
}

/* Return the value for the operand T.  A vector's SSA name has the kind
   "given" until an operation turns out to define it.  */

static gx_id
value_of (vector_reader &r, tree t)
{
  tree type = TREE_TYPE (t);
  if (TREE_CODE (t) != SSA_NAME)
    return add_value (r, kind_of_constant (t), type, t);
  unsigned version = SSA_NAME_VERSION (t);
  if (!VECTOR_TYPE_P (type))
    {
      gx_id id = add_value (r, GX_VECTOR_GIVEN, type, t);
      r.d.fn.values.at[id].since = r.since[version];
      return id;
    }
  if (SSA_NAME_IS_DEFAULT_DEF (t) && !ssa_defined_default_def_p (t))
    return add_value (r, GX_VECTOR_UNDEFINED, type, t);
  if (!r.values[version])
    r.values[version] = add_value (r, GX_VECTOR_GIVEN, type, t) + 1;
  return r.values[version] - 1;
}

static gx_id
value_of_local (vector_reader &r, tree decl)
{
  gx_local_vector *local = gx_splittable_local (r.d, decl);
  if (local->value == GX_NONE)
    {
      local->value = add_value (r, GX_VECTOR_LOCAL, TREE_TYPE (decl), decl);
      r.d.fn.values.at[local->value].in_memory |= local->indexed;
      r.d.fn.values.at[local->value].in_simt = local->written_in_simt;
    }
  return local->value;
}

/* The value for LHS, which the next operation defines.  */

static gx_id
result_of (vector_reader &r, tree lhs)
{
  if (!VECTOR_TYPE_P (TREE_TYPE (lhs)))
    return add_value (r, GX_VECTOR_KEPT, TREE_TYPE (lhs), lhs);
  gx_id id = value_of (r, lhs);
  r.d.fn.values.at[id].kind = GX_VECTOR_NAME;
  return id;
}

static void
push_bits (vector_reader &r, gx_id value, int64_t offset, int64_t bits)
{
  if (bits)
    r.operands.safe_push ({ value, GX_NONE, offset, bits });
}

static void
push (vector_reader &r, tree t)
{
  r.operands.safe_push (gx_whole (&r.d.fn, value_of (r, t)));
}

static void
push_filler (vector_reader &r, gx_vector_kind kind, tree type)
{
  r.operands.safe_push (gx_whole (&r.d.fn, add_value (r, kind, type, NULL)));
}

static gx_refusal
refusal_for (gimple *stmt)
{
  if (is_a<gasm *> (stmt))
    return GX_REFUSED_ASM;
  if (is_a<gphi *> (stmt)
          ? SSA_NAME_OCCURS_IN_ABNORMAL_PHI (gimple_phi_result (stmt))
          : stmt_references_abnormal_ssa_name (stmt))
    return GX_REFUSED_ABNORMAL_EDGE;
  return is_gimple_assign (stmt) && gimple_has_volatile_ops (stmt)
                 && !gimple_clobber_p (stmt)
             ? GX_REFUSED_VOLATILE
             : GX_NOT_REFUSED;
}

/* Add the operation CODE for the current statement, with RESULT, OFFSET and
   the operands pushed so far.  Return true, for the convenience of the
   callers.  */

static bool
add_op (vector_reader &r, gx_vector_code code, gx_id result,
        int64_t offset = 0)
{
  gimple *stmt = r.at.stmt;
  gx_add_vector_op (&r.d.fn,
                    { code, result, offset, r.operands.address (),
                      gx_id (r.operands.length ()), gimple_bb (stmt)->index,
                      r.epoch, refusal_for (stmt) });
  r.d.statements.safe_push (stmt);
  r.operands.truncate (0);
  return true;
}

static int64_t
bits_of (tree t)
{
  return tree_to_shwi (TYPE_SIZE (TREE_TYPE (t)));
}

/* Push SOURCE, or its elements if it is a constructor, which may leave out
   trailing zeros.  */

static void
push_source (vector_reader &r, tree source)
{
  if (TREE_CODE (source) != CONSTRUCTOR || !CONSTRUCTOR_NELTS (source))
    return push (r, source);
  int64_t rest = bits_of (source);
  for (const constructor_elt &element : CONSTRUCTOR_ELTS (source))
    {
      push (r, element.value);
      rest -= bits_of (element.value);
    }
  if (rest)
    push_bits (r, add_value (r, GX_VECTOR_ZEROS, TREE_TYPE (source), NULL), 0,
               rest);
}

/* Each read_ function adds the operation for a statement and returns true, or
   returns false if it has another form.  This one takes LHS = RHS where one
   side is a splittable local.  */

static bool
read_local_access (vector_reader &r, tree lhs, tree rhs)
{
  bool write_p = TREE_CODE (lhs) != SSA_NAME;
  gx_local_access access;
  if (!gx_parse_local_access (write_p ? lhs : rhs, &access)
      || !gx_splittable_local (r.d, access.decl))
    return false;
  gx_id local = value_of_local (r, access.decl);
  if (!write_p || access.index)
    push_bits (r, local, access.offset, access.bits);
  if (write_p)
    push_source (r, rhs);
  if (access.index)
    push (r, access.index);
  if (write_p)
    return add_op (r, access.index ? GX_VECTOR_PLACE : GX_VECTOR_GATHER, local,
                   access.offset);
  return add_op (r, access.index ? GX_VECTOR_PICK : GX_VECTOR_GATHER,
                 result_of (r, lhs));
}

static bool
plain_p (tree t)
{
  return gx_plain_bits_p (TREE_TYPE (t));
}

static bool
plain_vector_p (tree t)
{
  return VECTOR_TYPE_P (TREE_TYPE (t)) && plain_p (t);
}

static bool
mask_p (tree t)
{
  return VECTOR_BOOLEAN_TYPE_P (TREE_TYPE (t));
}

static bool
value_p (tree t)
{
  return TREE_CODE (t) == SSA_NAME || CONSTANT_CLASS_P (t);
}

static bool
memory_p (tree t)
{
  tree base = get_base_address (t);
  return plain_vector_p (t) && base
         && (TREE_CODE (base) == MEM_REF
             || (DECL_P (base)
                 && !(VAR_P (base) && DECL_HARD_REGISTER (base))))
         && !reverse_storage_order_for_component_p (t);
}

/* A cast, or a read of some bits.  A cast of a mask to integers of the same
   size gives all ones or all zeros.  */

static bool
read_view (vector_reader &r, tree lhs, tree rhs)
{
  tree source = TREE_OPERAND (rhs, 0);
  bool cast_p = TREE_CODE (rhs) == VIEW_CONVERT_EXPR;
  if (!value_p (source) || !plain_p (lhs))
    return false;
  if (cast_p && mask_p (source) && plain_vector_p (lhs)
      && bits_of (lhs) == bits_of (source)
      && element_precision (lhs) == element_precision (source))
    {
      push (r, source);
      push_filler (r, GX_VECTOR_ONES, TREE_TYPE (lhs));
      push_filler (r, GX_VECTOR_ZEROS, TREE_TYPE (lhs));
      return add_op (r, GX_VECTOR_SELECT, result_of (r, lhs));
    }
  if (!plain_p (source) || !(plain_vector_p (lhs) || plain_vector_p (source)))
    return false;
  int64_t offset = cast_p ? 0 : bit_field_offset (rhs).to_constant ();
  push_bits (r, value_of (r, source), offset, bits_of (lhs));
  return add_op (r, GX_VECTOR_GATHER, result_of (r, lhs));
}

static bool
read_single (vector_reader &r, tree lhs, tree rhs)
{
  if (read_local_access (r, lhs, rhs))
    return true;
  if (TREE_CODE (lhs) != SSA_NAME)
    {
      if (!memory_p (lhs) || TREE_CODE (rhs) != SSA_NAME)
        return false;
      push (r, rhs);
      return add_op (r, GX_VECTOR_STORE, GX_NONE);
    }
  if (memory_p (rhs))
    return add_op (r, GX_VECTOR_LOAD, result_of (r, lhs));
  if (TREE_CODE (rhs) == VIEW_CONVERT_EXPR || TREE_CODE (rhs) == BIT_FIELD_REF)
    return read_view (r, lhs, rhs);
  if (value_p (rhs) ? !gx_splittable_p (TREE_TYPE (lhs))
                    : TREE_CODE (rhs) != CONSTRUCTOR || !plain_vector_p (lhs))
    return false;
  push_source (r, rhs);
  return add_op (r, GX_VECTOR_GATHER, result_of (r, lhs));
}

static bool
read_insert (vector_reader &r, gassign *stmt)
{
  tree lhs = gimple_assign_lhs (stmt), piece = gimple_assign_rhs2 (stmt);
  gx_id old = value_of (r, gimple_assign_rhs1 (stmt));
  int64_t start = tree_to_shwi (gimple_assign_rhs3 (stmt));
  int64_t end = start + bits_of (piece);
  push_bits (r, old, 0, start);
  push (r, piece);
  push_bits (r, old, end, bits_of (lhs) - end);
  return add_op (r, GX_VECTOR_GATHER, result_of (r, lhs));
}

static bool
read_shuffle (vector_reader &r, gassign *stmt)
{
  tree lhs = gimple_assign_lhs (stmt), indices = gimple_assign_rhs3 (stmt);
  gx_id sources[] = { value_of (r, gimple_assign_rhs1 (stmt)),
                      value_of (r, gimple_assign_rhs2 (stmt)) };
  if (TREE_CODE (indices) != VECTOR_CST)
    {
      push_bits (r, sources[0], 0, bits_of (lhs));
      if (sources[1] != sources[0])
        push_bits (r, sources[1], 0, bits_of (lhs));
      push (r, indices);
      return add_op (r, GX_VECTOR_PICK, result_of (r, lhs));
    }
  gx_shape shape = shape_of (r.d, TREE_TYPE (lhs));
  for (int32_t i = 0; i < shape.count; i++)
    {
      uint64_t index = TREE_INT_CST_LOW (VECTOR_CST_ELT (indices, i));
      push_bits (r, sources[index / shape.count % 2],
                 index % shape.count * shape.bits, shape.bits);
    }
  return add_op (r, GX_VECTOR_GATHER, result_of (r, lhs));
}

/* Set *CODE if the tree code WHAT works element by element.  */

static bool
elementwise_p (tree_code what, gx_vector_code *code)
{
  static const tree_code maps[]
      = { PLUS_EXPR,   MINUS_EXPR,     MULT_EXPR,      TRUNC_DIV_EXPR,
          RDIV_EXPR,   TRUNC_MOD_EXPR, EXACT_DIV_EXPR, MIN_EXPR,
          MAX_EXPR,    NEGATE_EXPR,    ABS_EXPR,       ABSU_EXPR,
          LSHIFT_EXPR, RSHIFT_EXPR,    LROTATE_EXPR,   RROTATE_EXPR,
          NOP_EXPR,    CONVERT_EXPR,   FLOAT_EXPR,     FIX_TRUNC_EXPR,
          PAREN_EXPR };
  *code = what == BIT_AND_EXPR    ? GX_VECTOR_AND
          : what == BIT_IOR_EXPR  ? GX_VECTOR_IOR
          : what == BIT_XOR_EXPR  ? GX_VECTOR_XOR
          : what == BIT_NOT_EXPR  ? GX_VECTOR_NOT
          : what == VEC_COND_EXPR ? GX_VECTOR_SELECT
                                  : GX_VECTOR_MAP;
  return *code != GX_VECTOR_MAP || TREE_CODE_CLASS (what) == tcc_comparison
         || std::count (maps, maps + ARRAY_SIZE (maps), what);
}

static bool
read_operation (vector_reader &r, gassign *stmt)
{
  tree lhs = gimple_assign_lhs (stmt);
  tree_code what = gimple_assign_rhs_code (stmt);
  gx_vector_code code;
  if (!gx_splittable_p (TREE_TYPE (lhs)))
    return false;
  if (what == BIT_INSERT_EXPR || what == VEC_PERM_EXPR)
    return !mask_p (lhs)
           && (what == VEC_PERM_EXPR ? read_shuffle : read_insert) (r, stmt);
  if (!elementwise_p (what, &code)
      || (code == GX_VECTOR_MAP && !plain_vector_p (gimple_assign_rhs1 (stmt)))
      || !value_p (gimple_assign_rhs1 (stmt)))
    return false;
  for (unsigned k = 1; k < gimple_num_ops (stmt); k++)
    push (r, gimple_op (stmt, k));
  return add_op (r, code, result_of (r, lhs));
}

static bool
read_phi (vector_reader &r, gphi *phi)
{
  tree lhs = gimple_phi_result (phi);
  if (!gx_splittable_p (TREE_TYPE (lhs)))
    return true;
  for (unsigned k = 0; k < gimple_phi_num_args (phi); k++)
    {
      push (r, gimple_phi_arg_def (phi, k));
      r.operands.last ().block = gimple_phi_arg_edge (phi, k)->src->index;
    }
  return add_op (r, GX_VECTOR_PHI, result_of (r, lhs));
}

static bool
understand (vector_reader &r, gimple *stmt)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    return read_phi (r, phi);
  tree lhs = gimple_get_lhs (stmt);
  if (!lhs || stmt_could_throw_p (cfun, stmt))
    return false;
  if (gimple_assign_single_p (stmt))
    return read_single (r, lhs, gimple_assign_rhs1 (stmt));
  if (gassign *assign = dyn_cast<gassign *> (stmt))
    return read_operation (r, assign);
  if (!gimple_call_internal_p (stmt, IFN_VEC_CONVERT)
      || TREE_CODE (lhs) != SSA_NAME || !plain_vector_p (lhs)
      || !plain_vector_p (gimple_call_arg (stmt, 0)))
    return false;
  push (r, gimple_call_arg (stmt, 0));
  return add_op (r, GX_VECTOR_MAP, result_of (r, lhs));
}

static void
keep_whole (vector_reader &r, gx_id value, tree t)
{
  r.operands.safe_push (gx_whole (&r.d.fn, value));
  add_op (r, GX_VECTOR_GATHER,
          add_value (r, GX_VECTOR_KEPT, TREE_TYPE (t), t));
}

static bool
keep_local_whole (gimple *, tree base, tree, void *data)
{
  vector_reader &r = *static_cast<vector_reader *> (data);
  base = get_base_address (base);
  if (base && gx_splittable_local (r.d, base))
    keep_whole (r, value_of_local (r, base), base);
  return false;
}

/* Add an operation for each vector that the opaque STMT needs whole.  */

static void
read_boundary (vector_reader &r, gimple *stmt)
{
  bool asm_p = is_a<gasm *> (stmt);
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator,
                             asm_p ? SSA_OP_USE | SSA_OP_DEF : SSA_OP_USE)
    if (gx_splittable_p (TREE_TYPE (name)))
      if (gx_id value = value_of (r, name);
          asm_p || r.d.fn.values.at[value].kind == GX_VECTOR_NAME)
        keep_whole (r, value, name);
  if (asm_p)
    walk_stmt_load_store_addr_ops (stmt, &r, keep_local_whole,
                                   keep_local_whole, keep_local_whole);
}

static void
note_definitions (vector_reader &r, gimple *stmt)
{
  def_operand_p def;
  ssa_op_iter iterator;
  FOR_EACH_PHI_OR_STMT_DEF (def, stmt, iterator, SSA_OP_DEF)
  {
    tree name = DEF_FROM_PTR (def);
    r.since[SSA_NAME_VERSION (name)] = r.d.fn.ops.count;
    if (!gx_splittable_p (TREE_TYPE (name)))
      continue;
    gx_id id = value_of (r, name);
    r.d.fn.values.at[id].since = r.d.fn.ops.count;
    r.d.fn.values.at[id].in_simt = r.at.region != NULL;
  }
}

/* Whether STMT may change what a load reads.  No pointer leads to a splittable
   local, unless an asm has made one.  */

static bool
writes_memory_p (gx_decomposer &d, gimple *stmt)
{
  if (is_a<gphi *> (stmt) || !gimple_vdef (stmt))
    return false;
  tree lhs = gimple_get_lhs (stmt);
  tree base = is_gimple_assign (stmt) ? get_base_address (lhs) : NULL_TREE;
  gx_local_vector *local = base ? gx_splittable_local (d, base) : NULL;
  return !local || local->in_asm;
}

void
gx_read_vectors (gx_decomposer &d, function *fun)
{
  vector_reader r = { d, {}, {}, {}, 0, {} };
  r.values.safe_grow_cleared (num_ssa_names);
  r.since.safe_grow_cleared (num_ssa_names);
  for (gx_placed_statement placed : d.body)
    {
      r.epoch += r.at.stmt && gimple_bb (r.at.stmt) != gimple_bb (placed.stmt);
      r.at = placed;
      if (!understand (r, placed.stmt))
        read_boundary (r, placed.stmt);
      note_definitions (r, placed.stmt);
      r.epoch += writes_memory_p (d, placed.stmt);
    }
  d.fn.n_blocks = last_basic_block_for_fn (fun);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (edge e : bb->preds)
      gx_add_vector_edge (&d.fn, e->src->index, bb->index);
}
