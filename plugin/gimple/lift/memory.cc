/* Lift addresses, loads and stores.

   A reference becomes an explicit address: its base, plus a sum of products in
   64 bits.  So the uniformity analysis needs no rules for arrays or fields.

       s.a[i_1] = x_2;     =>     store (&s + ((long) i_1 * 4 + 8)), x_2

   A variable of which threads have separate copies becomes a gx_object, and
   the address of any other is an opaque constant.  Alias sets are not kept.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

/* An address under construction: the sum of its parts.  */
struct address_parts
{
  gx_id base = GX_NONE, variable = GX_NONE;
  uint64_t bytes = 0, bits = 0;
  bool constant_p = false; /* It names memory that no kernel writes.  */
  bool shared_p = false;   /* It is a bare number in the gang's memory.  */
  bool fixed_p = false;    /* It starts from a constant number.  */
};

/* Whether TYPE is in the address space of the memory that a gang shares.  */

static bool
shared_space_p (const gx_lifter &l, tree type)
{
  return l.target->shared_space
         && (TYPE_ADDR_SPACE (type) == l.target->shared_space
             || TYPE_ADDR_SPACE (strip_array_types (type))
                    == l.target->shared_space);
}

/* Add OBJECT, and return its address, which is in the entry block.  */

static gx_id
emit_object (gx_lifter &l, gx_object object)
{
  gx_id id = gx_append (l.fn, GX_ENTRY_BLOCK, GX_OP_ADDRESS, 0, NULL);
  l.insn (id).imm = gx_add_object (l.fn, object);
  gx_set_type (l, id, NULL_TREE);
  if (object.name)
    {
      gx_note note = l.fn->notes.at[l.note];
      note.name = object.name;
      note.text = note.what = NULL;
      gx_add_note (l.fn, id, note);
    }
  return id;
}

gx_id
gx_emit_storage (gx_lifter &l, gx_axes copies, bool traceable, gx_space space)
{
  return emit_object (l, { NULL, copies, traceable, 0, space });
}

gx_id
gx_widen_pointer (gx_lifter &l, gx_id address, tree type)
{
  if (!POINTER_TYPE_P (type) || TYPE_PRECISION (type) != 64)
    address = gx_emit_conversion (l, address, type, NULL_TREE);
  if (!POINTER_TYPE_P (type) || !shared_space_p (l, TREE_TYPE (type)))
    return address;
  if (l.shared_memory == GX_NONE)
    l.shared_memory = gx_emit_storage (l, GX_GANG, false, GX_SPACE_WINDOW);
  return gx_emit (l, GX_OP_ADD, NULL_TREE, { l.shared_memory, address });
}

static bool
small_p (tree decl)
{
  return !is_global_var (decl) && !TREE_ADDRESSABLE (decl)
         && DECL_MODE (decl) != BLKmode;
}

/* Whether expansion may keep the local DECL in registers.  */

static bool
may_get_registers_p (gx_lifter &l, tree decl)
{
  if (!small_p (decl))
    return false;
  if (!l.small_in_frame)
    {
      l.small_in_frame = std::make_unique<hash_set<tree>> ();
      for (const gx_local *local : gx_locals (l.fun, small_p))
        if (gx_in_frame_p (*local))
          l.small_in_frame->add (local->decl);
    }
  return !l.small_in_frame->contains (decl);
}

/* Return the object for the variable DECL; it has no copies if it is global.
   A frame that the lanes share is still no proof that they share a variable: a
   small one whose address is not taken may be given registers.  And where
   workers are idled by branches, each keeps its own stale copy of what the one
   that runs has written.  */

static gx_object
object_for (gx_lifter &l, tree decl)
{
  gx_object object
      = { gx_user_name (l, decl), l.frame_copies, true,
          MAX (int_size_in_bytes (TREE_TYPE (decl)), 0), GX_SPACE_FRAME };
  if (lookup_attribute ("oacc gang-private", DECL_ATTRIBUTES (decl))
      || lookup_attribute ("shared", DECL_ATTRIBUTES (decl))
      || (TYPE_ADDR_SPACE (TREE_TYPE (decl))
          && shared_space_p (l, TREE_TYPE (decl))))
    return { object.name, GX_GANG, false, 0, GX_SPACE_SHARED };
  if (is_global_var (decl))
    return {};
  if (!l.target->vector_lanes && !(object.copies & GX_LANE)
      && ((l.unit->lane_variable_p && l.unit->lane_variable_p (decl))
          || may_get_registers_p (l, decl)))
    object.copies |= GX_LANE;
  object.traceable = !l.fn->joins_keep_values && !TREE_THIS_VOLATILE (decl);
  return object;
}

/* Return the address of DECL, which is emitted once.  */

static gx_id
address_of_declaration (gx_lifter &l, tree decl)
{
  if (gx_id *known = l.objects.get (decl))
    return *known;
  gx_object object = {};
  if (TREE_CODE (decl) == FUNCTION_DECL)
    gx_function_of (l.unit, decl)->unknown_callers |= !l.draft_p;
  else if (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL
           || TREE_CODE (decl) == RESULT_DECL)
    {
      object = object_for (l, decl);
      if (object.copies)
        gx_record_variable (l, decl,
                            object.copies == GX_GANG ? GX_STORAGE_SHARED
                                                     : GX_STORAGE_FRAME);
    }

  gx_id id = object.copies
                 ? emit_object (l, object)
                 : gx_append (l.fn, GX_ENTRY_BLOCK, GX_OP_PURE, 0, NULL);
  l.insn (id).bits = 64;
  l.objects.put (decl, id);
  return id;
}

static void
add_part (gx_lifter &l, address_parts &parts, gx_id part)
{
  parts.variable
      = parts.variable == GX_NONE
            ? part
            : gx_emit (l, GX_OP_ADD, NULL_TREE, { parts.variable, part });
}

static gx_id
lift_index (gx_lifter &l, tree index)
{
  if (TREE_CODE (index) == INTEGER_CST)
    return gx_emit_constant (l, wi::to_widest (index).to_shwi ());
  return gx_emit_conversion (l, gx_lift_leaf (l, index), TREE_TYPE (index),
                             NULL_TREE);
}

/* Add INDEX * SIZE * UNIT, where SIZE may be null for 1.  */

static void
add_product (gx_lifter &l, address_parts &parts, tree index, tree size,
             int64_t unit)
{
  uint64_t factor = unit;
  gx_id product = GX_NONE;
  for (tree term : { index, size })
    if (term && TREE_CODE (term) == INTEGER_CST)
      factor *= wi::to_widest (term).to_shwi ();
    else if (term)
      product = product == GX_NONE
                    ? lift_index (l, term)
                    : gx_emit (l, GX_OP_MUL, NULL_TREE,
                               { product, lift_index (l, term) });
  if (product == GX_NONE)
    parts.bytes += factor;
  else if (factor)
    add_part (l, parts,
              factor == 1
                  ? product
                  : gx_emit (l, GX_OP_MUL, NULL_TREE,
                             { product, gx_emit_constant (l, factor) }));
}

static void
add_array_index (gx_lifter &l, address_parts &parts, tree reference)
{
  tree element = TREE_TYPE (TREE_TYPE (TREE_OPERAND (reference, 0)));
  tree size = TREE_OPERAND (reference, 3);
  int64_t unit = size ? TYPE_ALIGN_UNIT (element) : 1;
  if (!size)
    size = TYPE_SIZE_UNIT (element);
  add_product (l, parts, TREE_OPERAND (reference, 1), size, unit);
  add_product (l, parts, array_ref_low_bound (reference), size, -unit);
}

/* Add to PARTS the offset of REFERENCE within its operand.  */

static void
add_component (gx_lifter &l, address_parts &parts, tree reference)
{
  switch (TREE_CODE (reference))
    {
    case COMPONENT_REF:
      {
        tree field = TREE_OPERAND (reference, 1);
        if (tree offset = TREE_OPERAND (reference, 2))
          add_product (l, parts, offset, NULL_TREE,
                       DECL_OFFSET_ALIGN (field) / BITS_PER_UNIT);
        else
          add_product (l, parts, DECL_FIELD_OFFSET (field), NULL_TREE, 1);
        parts.bits += TREE_INT_CST_LOW (DECL_FIELD_BIT_OFFSET (field));
        break;
      }
    case ARRAY_REF:
    case ARRAY_RANGE_REF:
      add_array_index (l, parts, reference);
      break;
    case BIT_FIELD_REF:
      parts.bits += TREE_INT_CST_LOW (TREE_OPERAND (reference, 2));
      break;
    case IMAGPART_EXPR:
      parts.bytes += int_size_in_bytes (TREE_TYPE (reference));
      break;
    default:
      break;
    }
}

/* Whether POINTER is the block of arguments that the host made for a kernel.
 */

static bool
kernel_arguments_p (const gx_lifter &l, tree pointer)
{
  return l.fn->kind == GX_KERNEL && TREE_CODE (pointer) == SSA_NAME
         && SSA_NAME_IS_DEFAULT_DEF (pointer)
         && SSA_NAME_VAR (pointer) == DECL_ARGUMENTS (l.fun->decl);
}

/* Add the offsets of the MEM_REF or TARGET_MEM_REF REFERENCE.  Return what it
   refers into if its base is an address, and else set the base.  */

static tree
add_indirection (gx_lifter &l, address_parts &parts, tree reference)
{
  parts.bytes += mem_ref_offset (reference).force_shwi ().to_constant ();
  if (TREE_CODE (reference) == TARGET_MEM_REF)
    {
      if (TMR_INDEX (reference))
        add_product (l, parts, TMR_INDEX (reference), TMR_STEP (reference), 1);
      if (TMR_INDEX2 (reference))
        add_product (l, parts, TMR_INDEX2 (reference), NULL_TREE, 1);
    }

  tree pointer = TREE_OPERAND (reference, 0);
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return TREE_OPERAND (pointer, 0);
  parts.base
      = gx_widen_pointer (l, gx_lift_leaf (l, pointer), TREE_TYPE (pointer));
  parts.constant_p = kernel_arguments_p (l, pointer);
  parts.fixed_p = TREE_CODE (pointer) == INTEGER_CST;
  parts.shared_p = shared_space_p (l, TREE_TYPE (TREE_TYPE (pointer)));
  return NULL_TREE;
}

/* Return the address of REFERENCE, and describe it in PARTS.  */

static gx_id
lift_address (gx_lifter &l, tree reference, address_parts &parts)
{
  while (reference)
    if (handled_component_p (reference))
      {
        add_component (l, parts, reference);
        reference = TREE_OPERAND (reference, 0);
      }
    else if (TREE_CODE (reference) == MEM_REF
             || TREE_CODE (reference) == TARGET_MEM_REF)
      reference = add_indirection (l, parts, reference);
    else
      {
        parts.base = address_of_declaration (l, reference);
        parts.constant_p
            = !DECL_P (reference)
              || (is_global_var (reference) && TREE_READONLY (reference));
        reference = NULL_TREE;
      }

  parts.bytes += parts.bits / BITS_PER_UNIT;
  if (parts.bytes)
    add_part (l, parts, gx_emit_constant (l, parts.bytes));
  if (parts.variable == GX_NONE)
    return parts.base;
  return gx_emit (l, GX_OP_ADD, NULL_TREE, { parts.base, parts.variable });
}

gx_id
gx_lift_address (gx_lifter &l, tree reference)
{
  address_parts parts;
  return lift_address (l, reference, parts);
}

gx_id
gx_emit_lane_addresses (gx_lifter &l, gx_id address, tree type)
{
  gx_id lane = gx_emit_position (l, NULL_TREE, GX_LANE);
  gx_id size = gx_emit_constant (l, int_size_in_bytes (TREE_TYPE (type)));
  return gx_emit (
      l, GX_OP_ADD, NULL_TREE,
      { address, gx_emit (l, GX_OP_MUL, NULL_TREE, { lane, size }) });
}

gx_id
gx_emit_access (gx_lifter &l, gx_op op, tree type, int64_t size,
                std::initializer_list<gx_id> operands)
{
  gx_id id = gx_emit (l, op, type, operands);
  l.insn (id).imm = MAX (size, 0);
  return id;
}

/* The number of bits in REFERENCE if it is a bit-field, else 0.  */

static uint64_t
bit_field_size (tree reference)
{
  tree size = NULL_TREE;
  if (TREE_CODE (reference) == BIT_FIELD_REF)
    size = TREE_OPERAND (reference, 1);
  else if (TREE_CODE (reference) == COMPONENT_REF
           && DECL_BIT_FIELD (TREE_OPERAND (reference, 1)))
    size = DECL_SIZE (TREE_OPERAND (reference, 1));
  return size && tree_fits_uhwi_p (size) ? tree_to_uhwi (size) : 0;
}

/* Load from REFERENCE, or store VALUE there unless that is GX_NONE.  */

static gx_id
lift_access (gx_lifter &l, tree reference, gx_id value)
{
  bool sized_p = TREE_CODE (reference) != WITH_SIZE_EXPR;
  if (!sized_p)
    reference = TREE_OPERAND (reference, 0);
  tree type = TREE_TYPE (reference);
  address_parts parts;
  gx_id address = lift_address (l, reference, parts);
  int64_t size = sized_p ? int_size_in_bytes (type) : 0;
  uint64_t bits = bit_field_size (reference),
           skipped = parts.bits % BITS_PER_UNIT;
  if (bits)
    size = CEIL (skipped + bits, BITS_PER_UNIT);
  if (gx_lanes_type_p (l, type))
    {
      address = gx_emit_lane_addresses (l, address, type);
      size = int_size_in_bytes (TREE_TYPE (type));
    }

  gx_id id
      = value == GX_NONE
            ? gx_emit_access (l, GX_OP_LOAD, type, size, { address })
            : gx_emit_access (l, GX_OP_STORE, type, size, { address, value });
  gx_insn &access = l.insn (id);
  access.flags |= skipped || bits % BITS_PER_UNIT ? GX_INSN_PARTIAL : 0;
  access.flags |= parts.constant_p ? GX_INSN_CONSTANT : 0;
  access.flags |= parts.shared_p && !l.located_p ? GX_INSN_UNLISTED : 0;

  /* GCC follows each plain store to one of its buffers with a wait.  */
  if (parts.shared_p && parts.fixed_p && is_gimple_reg_type (type))
    access.flags |= GX_INSN_COMPLETE;
  if (TREE_THIS_VOLATILE (reference) && value == GX_NONE)
    {
      access.adds = GX_ALL_AXES;
      gx_describe (l, "a volatile load");
    }
  return id;
}

/* Lift REFERENCE, a part of a value in a register or another view of it.  */

static gx_id
lift_part (gx_lifter &l, tree reference)
{
  tree type = TREE_TYPE (reference), whole = reference;
  auto_vec<gx_id, 4> operands;
  for (; handled_component_p (whole); whole = TREE_OPERAND (whole, 0))
    if (TREE_CODE (whole) == ARRAY_REF)
      operands.safe_push (gx_lift_leaf (l, TREE_OPERAND (whole, 1)));
  operands.safe_push (gx_lift_value (l, whole));

  bool view_p = TREE_CODE (reference) == VIEW_CONVERT_EXPR
                && TREE_OPERAND (reference, 0) == whole
                && gx_lanes_of (l, type) == gx_lanes_of (l, TREE_TYPE (whole));
  gx_id id = gx_emit (l, GX_OP_PURE, type, operands);
  if (view_p && l.insn (id).bits
      && l.insn (id).bits == l.insn (operands[0]).bits)
    l.insn (id).op = GX_OP_COPY;
  else if (!view_p && gx_lanes_type_p (l, type))
    l.insn (id).adds = GX_LANE;
  return id;
}

static gx_id
lift_constructor (gx_lifter &l, tree constructor)
{
  tree type = TREE_TYPE (constructor);
  bool lanes_p = gx_lanes_type_p (l, type);
  if (tree element = lanes_p ? uniform_vector_p (constructor) : NULL_TREE)
    return gx_emit (l, GX_OP_COPY, type, { gx_lift_value (l, element) });

  auto_vec<gx_id, 8> operands;
  for (unsigned i = 0; i < CONSTRUCTOR_NELTS (constructor); i++)
    operands.safe_push (
        gx_lift_value (l, CONSTRUCTOR_ELT (constructor, i)->value));
  gx_id id = gx_emit (l, GX_OP_PURE, type, operands);
  l.insn (id).adds = lanes_p && operands.length () ? GX_LANE : 0;
  return id;
}

gx_id
gx_lift_read (gx_lifter &l, tree operand)
{
  if (TREE_CODE (operand) == CONSTRUCTOR)
    return lift_constructor (l, operand);
  tree base = operand;
  while (handled_component_p (base))
    base = TREE_OPERAND (base, 0);
  if (DECL_P (base) || TREE_CODE (base) == MEM_REF
      || TREE_CODE (base) == TARGET_MEM_REF
      || TREE_CODE (base) == WITH_SIZE_EXPR)
    return lift_access (l, operand, GX_NONE);
  if (TREE_CODE (base) == OBJ_TYPE_REF)
    return gx_lift_value (l, OBJ_TYPE_REF_EXPR (base));
  return base == operand ? gx_lift_value (l, operand) : lift_part (l, operand);
}

/* Whether GCC has proved that the top bit of the SSA name NAME is zero.  */

static bool
non_negative_p (tree name)
{
  if (!INTEGRAL_TYPE_P (TREE_TYPE (name)) || !SSA_NAME_RANGE_INFO (name))
    return false;
  int_range_max range;
  return get_global_range_query ()->range_of_expr (range, name)
         && !range.undefined_p () && !wi::neg_p (range.lower_bound ())
         && !wi::neg_p (range.upper_bound ());
}

gx_id
gx_lift_write (gx_lifter &l, tree destination, gx_id value)
{
  if (!destination)
    return value;
  if (TREE_CODE (destination) != SSA_NAME)
    return lift_access (l, destination, value);

  /* The name needs an instruction of this statement to itself.  */
  tree type = TREE_TYPE (destination);
  if (l.insn (value).note != l.note || l.insn (value).block != l.block
      || l.fn->notes.at[l.note].insn == value)
    value = gx_emit (l, GX_OP_COPY, type, { value });
  if (l.target->vector_lanes && !gx_lanes_type_p (l, type))
    l.insn (value).drops |= GX_LANE;
  if (non_negative_p (destination))
    l.insn (value).flags |= GX_INSN_NON_NEGATIVE;
  l.names[SSA_NAME_VERSION (destination)].value = value;
  return l.fn->notes.at[l.note].insn = value;
}

/* The vectoriser stores neighbouring fields of a local as one vector.  Store
   them apart again, so that one that varies does not spoil the others.  */

static gx_id
lift_store_of_elements (gx_lifter &l, tree destination, tree source)
{
  const unsigned most_elements = 8;
  gassign *def = TREE_CODE (source) == SSA_NAME
                     ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (source))
                     : NULL;
  if (!def || gimple_assign_rhs_code (def) != CONSTRUCTOR
      || !DECL_P (get_base_address (destination)))
    return GX_NONE;
  tree elements = gimple_assign_rhs1 (def),
       type = TREE_TYPE (TREE_TYPE (source));
  unsigned count = CONSTRUCTOR_NELTS (elements);
  if (count > most_elements
      || maybe_ne (TYPE_VECTOR_SUBPARTS (TREE_TYPE (source)), count)
      || VECTOR_BOOLEAN_TYPE_P (TREE_TYPE (source)))
    return GX_NONE;

  int64_t size = int_size_in_bytes (type);
  gx_id start = gx_lift_address (l, destination), store = GX_NONE;
  for (unsigned i = count; i-- > 0;)
    {
      gx_id address = gx_emit (l, GX_OP_ADD, NULL_TREE,
                               { start, gx_emit_constant (l, i * size) });
      gx_id value = gx_lift_value (l, CONSTRUCTOR_ELT (elements, i)->value);
      store = gx_emit_access (l, GX_OP_STORE, type, size, { address, value });
      l.insn (store).flags |= i ? GX_INSN_UNLISTED : 0;
    }
  return store;
}

gx_id
gx_lift_assignment (gx_lifter &l, gassign *assign)
{
  tree destination = gimple_assign_lhs (assign);
  if (!gimple_assign_single_p (assign))
    return gx_lift_write (l, destination, gx_lift_operation (l, assign));
  tree source = gimple_assign_rhs1 (assign);
  if (gimple_clobber_p (assign))
    {
      if (!DECL_P (destination))
        return gx_undefined (l);
      gx_id id
          = gx_emit (l, GX_OP_STORE, void_type_node,
                     { gx_lift_address (l, destination), gx_undefined (l) });
      l.insn (id).flags |= GX_INSN_CLOBBER | GX_INSN_UNLISTED;
      return id;
    }
  if (gimple_store_p (assign))
    if (gx_id id = lift_store_of_elements (l, destination, source);
        id != GX_NONE)
      return id;
  return gx_lift_write (l, destination, gx_lift_read (l, source));
}
