/* Find the local vectors whose parts can become registers.

   GCC keeps a vector in memory as soon as the program writes one element.
   Such a local qualifies if every statement that mentions it is a plain read
   or write.  Any other local is memory like the rest, whose loads and stores
   are split.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/decomposer.h"

#include "gimple/common/pass.h"
#include "gimple/device/simd-loops.h"

static bool
plain_scalar_p (tree type, unsigned most_bits)
{
  if (SCALAR_FLOAT_TYPE_P (type))
    return TYPE_PRECISION (type) <= GX_MAX_PART_BITS;
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TREE_CODE (type) != BOOLEAN_TYPE
         && type_has_mode_precision_p (type)
         && TYPE_PRECISION (type) <= most_bits;
}

bool
gx_splittable_p (tree type)
{
  return VECTOR_TYPE_P (type)
         && (VECTOR_BOOLEAN_TYPE_P (type)
             || plain_scalar_p (TREE_TYPE (type), GX_MAX_PART_BITS));
}

/* GCC folds a memcpy of sixteen bytes to moves of an integer that wide.  */

bool
gx_plain_bits_p (tree type)
{
  return gx_splittable_p (type) ? !VECTOR_BOOLEAN_TYPE_P (type)
                                : plain_scalar_p (type, 2 * GX_MAX_PART_BITS);
}

/* OpenACC's gang-private variables only look like locals.  */

static bool
local_vector_p (tree t)
{
  return VAR_P (t) && VECTOR_TYPE_P (TREE_TYPE (t))
         && gx_plain_bits_p (TREE_TYPE (t))
         && auto_var_in_fn_p (t, current_function_decl)
         && !DECL_HARD_REGISTER (t) && !DECL_HAS_VALUE_EXPR_P (t)
         && !lookup_attribute ("oacc gang-private", DECL_ATTRIBUTES (t))
         && !lookup_attribute ("shared", DECL_ATTRIBUTES (t));
}

bool
gx_parse_local_access (tree reference, gx_local_access *access)
{
  if (!gx_plain_bits_p (TREE_TYPE (reference))
      || reverse_storage_order_for_component_p (reference))
    return false;
  access->index = NULL_TREE;
  if (TREE_CODE (reference) == ARRAY_REF
      && TREE_CODE (TREE_OPERAND (reference, 1)) == SSA_NAME
      && !VECTOR_TYPE_P (TREE_TYPE (reference))
      && integer_zerop (array_ref_low_bound (reference)))
    {
      access->index = TREE_OPERAND (reference, 1);
      reference = TREE_OPERAND (reference, 0);
    }
  const HOST_WIDE_INT far = INT32_MAX;
  poly_int64 bytes;
  access->decl = get_addr_base_and_unit_offset (reference, &bytes);
  access->bits = MIN (int_size_in_bytes (TREE_TYPE (reference)), far) * 8;
  if (!access->decl || !local_vector_p (access->decl) || access->bits <= 0)
    return false;
  access->offset = std::clamp (bytes.to_constant (), -far, far) * 8;
  return true;
}

/* Return the only edge that BB can take, or null.  A simd loop arrives in two
   versions, behind a test of a constant or of an undecided choice.  The latter
   counts as choosing the version with lanes.  */

static edge
certain_edge (basic_block bb)
{
  gcond *test = safe_dyn_cast<gcond *> (gx_last_statement (bb));
  if (!test || TREE_CODE (gimple_cond_lhs (test)) != SSA_NAME)
    return NULL;
  gimple *def = SSA_NAME_DEF_STMT (gimple_cond_lhs (test));
  tree value = gx_lanes_choice_p (def)        ? integer_one_node
               : gimple_assign_single_p (def) ? gimple_assign_rhs1 (def)
                                              : NULL_TREE;
  if (!value || TREE_CODE (value) != INTEGER_CST)
    return NULL;
  tree outcome = fold_binary (gimple_cond_code (test), boolean_type_node,
                              value, gimple_cond_rhs (test));
  return outcome ? find_taken_edge (bb, outcome) : NULL;
}

static void
find_reached (gx_decomposer &d, function *fun)
{
  auto_vec<basic_block, 16> open;
  for (open.quick_push (ENTRY_BLOCK_PTR_FOR_FN (fun)); !open.is_empty ();)
    {
      basic_block bb = open.pop ();
      edge only = EDGE_COUNT (bb->succs) > 1 ? certain_edge (bb) : NULL;
      for (edge e : bb->succs)
        if ((!only || e == only) && bitmap_set_bit (d.reached, e->dest->index))
          open.safe_push (e->dest);
    }
}

static void
list_body (gx_decomposer &d, function *fun)
{
  gx_simt_regions regions (fun);
  for (int index : gx_block_order (fun))
    {
      basic_block bb = BASIC_BLOCK_FOR_FN (fun, index);
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i);
           gsi_next (&i))
        d.body.safe_push ({ i.phi (), regions.around (i.phi ()) });
      for (gimple_stmt_iterator i = gsi_start_nondebug_bb (bb); !gsi_end_p (i);
           gsi_next_nondebug (&i))
        d.body.safe_push ({ gsi_stmt (i), regions.around (gsi_stmt (i)) });
    }
}

static bool
note_escape (gimple *stmt, tree base, tree, void *data)
{
  base = get_base_address (base);
  if (base && local_vector_p (base))
    {
      gx_local_vector &local
          = static_cast<gx_decomposer *> (data)->locals.get_or_insert (base);
      (is_a<gasm *> (stmt) ? local.in_asm : local.escapes) = true;
    }
  return false;
}

/* If STMT is a plain access to a local vector, note that and return true.
   REGION starts the SIMT region around it, or is null.  */

static bool
note_access (gx_decomposer &d, gimple *stmt, const gcall *region)
{
  if (!gimple_assign_single_p (stmt) || stmt_could_throw_p (cfun, stmt))
    return false;
  tree lhs = gimple_assign_lhs (stmt), rhs = gimple_assign_rhs1 (stmt);
  bool write_p = TREE_CODE (lhs) != SSA_NAME;
  gx_local_access access;
  if (!gx_parse_local_access (write_p ? lhs : rhs, &access)
      || (write_p && TREE_CODE (rhs) != SSA_NAME && !CONSTANT_CLASS_P (rhs)
          && TREE_CODE (rhs) != CONSTRUCTOR))
    return false;
  gx_local_vector &local = d.locals.get_or_insert (access.decl);
  local.crosses_regions |= local.mentioned && local.region != region;
  local.mentioned = true;
  local.region = region;
  local.indexed |= access.index != NULL_TREE;
  if (region && write_p)
    (gimple_clobber_p (stmt) ? local.dies_in_simt : local.written_in_simt)
        = true;
  return true;
}

void
gx_find_local_vectors (gx_decomposer &d, function *fun)
{
  list_body (d, fun);
  find_reached (d, fun);
  for (gx_placed_statement placed : d.body)
    if (!note_access (d, placed.stmt, placed.region))
      walk_stmt_load_store_addr_ops (placed.stmt, &d, note_escape, note_escape,
                                     note_escape);
}

gx_local_vector *
gx_splittable_local (gx_decomposer &d, tree decl)
{
  gx_local_vector *local = d.locals.get (decl);
  return local && gx_local_splits_p (local) ? local : NULL;
}
