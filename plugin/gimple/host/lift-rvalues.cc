/* Translate variables, addresses and integers from GENERIC to the rvalues of
   core/region/unit.h.

   Unlike lift-exprs.cc, this keeps what the front ends have lowered.  All is
   in bytes, and conversions between integers are left out.  An operation that
   is not modelled keeps those of its operands that may be addresses, so that
   the analysis sees them escape.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/unit-lifter.h"

const int max_rvalue_trees = 400;

bool
gx_rvalue_type_p (tree type)
{
  return type
         && (POINTER_TYPE_P (type) || TREE_CODE (type) == NULLPTR_TYPE
             || (INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 64));
}

int64_t
gx_constant_bytes (tree type)
{
  tree size = type ? TYPE_SIZE_UNIT (type) : NULL_TREE;
  return size && tree_fits_shwi_p (size) ? tree_to_shwi (size) : 0;
}

static gx_rvalue *
new_rvalue (gx_unit_lifter &l, gx_rvalue_kind kind)
{
  gx_rvalue *rvalue = GX_NEW (&l.unit.arena, gx_rvalue, 1);
  rvalue->kind = kind;
  return rvalue;
}

const gx_rvalue *
gx_constant_rvalue (gx_unit_lifter &l, int64_t value)
{
  gx_rvalue *rvalue = new_rvalue (l, GX_RVALUE_CONSTANT);
  rvalue->value = value;
  return rvalue;
}

const gx_rvalue *
gx_make_rvalue (gx_unit_lifter &l, gx_rvalue_kind kind, const gx_rvalue *a,
                const gx_rvalue *b, const gx_rvalue *c)
{
  if (!a && !b && !c)
    return NULL;
  if (b && b->kind == GX_RVALUE_CONSTANT
      && (kind == GX_RVALUE_ADD || kind == GX_RVALUE_SUB ? b->value == 0
          : kind == GX_RVALUE_MUL                        ? b->value == 1
                                                         : false))
    return a;
  gx_rvalue *rvalue = new_rvalue (l, kind);
  rvalue->operands[0] = a;
  rvalue->operands[1] = b;
  rvalue->operands[2] = c;
  return rvalue;
}

/* Return the value of TYPE at ADDRESS.  */

static const gx_rvalue *
load_rvalue (gx_unit_lifter &l, const gx_rvalue *address, tree type)
{
  if (!address)
    return NULL;
  gx_rvalue *load = new_rvalue (l, GX_RVALUE_LOAD);
  load->operands[0] = address;
  load->value = gx_constant_bytes (type);
  load->pointer = POINTER_TYPE_P (type);
  return load;
}

static bool
descriptor_type_p (tree type)
{
  return lang_GNU_Fortran () && TREE_CODE (type) == RECORD_TYPE
         && TYPE_LANG_FLAG_1 (type);
}

/* Return the category of DECL, whose name stands for an object of TYPE.  */

static gx_category
category_of (tree decl, tree type)
{
  if (!lang_GNU_Fortran () || !DECL_P (decl))
    return POINTER_TYPE_P (type) ? GX_CATEGORY_POINTER
           : AGGREGATE_TYPE_P (type) || VECTOR_TYPE_P (type)
               ? GX_CATEGORY_AGGREGATE
               : GX_CATEGORY_SCALAR;

  /* A pointer or an allocatable that is no array; or a polymorphic object.  */
  if (POINTER_TYPE_P (type)
      || (TREE_CODE (type) == RECORD_TYPE && TYPE_LANG_FLAG_4 (type)))
    return GX_CATEGORY_OTHER;
  if (AGGREGATE_TYPE_P (type))
    return GX_CATEGORY_AGGREGATE;
  return flag_openacc
                 || (lang_hooks.decls.omp_scalar_p (decl, false)
                     && !lang_hooks.decls.omp_scalar_target_p (decl))
             ? GX_CATEGORY_SCALAR
             : GX_CATEGORY_AGGREGATE;
}

/* Return the name that the user has given DECL, or null.  gfortran calls the
   data of an assumed-shape array "a.0".  */

static const char *
users_name (gx_arena *arena, tree decl, bool reference_p)
{
  const char *name = gx_variable_name (decl);
  size_t length = strcspn (name, ". ");
  if (!length || (name[length] && !reference_p) || startswith (name, "__"))
    return NULL;
  return gx_copy_string (arena, name, length);
}

/* Return a section with all of the array TYPE, or "" if it is none.  */

static const char *
whole_section (gx_arena *arena, tree type)
{
  const char *text = "";
  for (; TREE_CODE (type) == ARRAY_TYPE; type = TREE_TYPE (type))
    {
      int64_t bytes = gx_constant_bytes (type);
      int64_t unit = gx_constant_bytes (TREE_TYPE (type));
      text = bytes && unit
                 ? gx_format (arena, "%s[0:%" PRId64 "]", text, bytes / unit)
                 : gx_format (arena, "%s[:]", text);
    }
  return text;
}

/* Set what VARIABLE has from the attributes and the storage of DECL.  */

static void
describe_storage (gx_unit_lifter &l, gx_host_variable *variable, tree decl)
{
  tree attributes = DECL_ATTRIBUTES (decl), type = TREE_TYPE (decl);
  tree context = decl_function_context (decl);
  variable->automatic
      = !is_global_var (decl) && TREE_CODE (decl) != CONST_DECL;
  variable->function
      = DECL_EXTERNAL (decl) || (!context && !variable->automatic)
            ? NULL
            : gx_host_function_of (l, context ? context : l.function);
  if (variable->automatic && !variable->function)
    variable->function = gx_host_function_of (l, l.function);
  varpool_node *node
      = VAR_P (decl) && !variable->automatic ? varpool_node::get (decl) : NULL;
  variable->on_device
      = !variable->automatic
        && ((node && node->offloadable)
            || lookup_attribute ("omp declare target", attributes));
  variable->foreign
      = !variable->automatic && !l.unit.fortran
        && (DECL_EXTERNAL (decl) || TYPE_NEEDS_CONSTRUCTING (type));
  variable->constant = !variable->automatic && TREE_READONLY (decl);

  tree declared = lookup_attribute ("oacc declare target", attributes);
  tree clause = declared && TREE_VALUE (declared)
                    ? TREE_VALUE (TREE_VALUE (declared))
                    : NULL_TREE;
  variable->overlaid
      = TREE_THIS_VOLATILE (decl)
        || (VAR_P (decl)
            && (DECL_HAS_VALUE_EXPR_P (decl) || DECL_THREAD_LOCAL_P (decl)))
        || lookup_attribute ("omp declare target link", attributes)
        || (declared && !variable->on_device)
        || (clause && TREE_CODE (clause) == OMP_CLAUSE
            && OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
            && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_DEVICE_RESIDENT);

  /* These are C_ARRAY_PARAMETER and DECL_ARRAY_PARAMETER_P.  */
  variable->array_parameter = TREE_CODE (decl) == PARM_DECL && !l.unit.fortran
                              && TREE_CODE (type) == POINTER_TYPE
                              && (lang_GNU_CXX () ? DECL_LANG_FLAG_1 (decl)
                                                  : DECL_LANG_FLAG_0 (decl));
}

/* NOLINTBEGIN(misc-no-recursion): the budget bounds the depth.  */

gx_host_variable *
gx_host_variable_of (gx_unit_lifter &l, tree decl)
{
  /* Each procedure may have its own declaration of a module's variable.  */
  tree key = VAR_P (decl) && l.unit.fortran && TREE_PUBLIC (decl)
                     && DECL_ASSEMBLER_NAME_SET_P (decl)
                 ? DECL_ASSEMBLER_NAME (decl)
                 : decl;
  if (gx_host_variable **known = l.variables.get (key))
    return *known;
  gx_arena *arena = &l.unit.arena;
  gx_host_variable *variable = GX_NEW (arena, gx_host_variable, 1);
  l.variables.put (key, variable);
  variable->id = l.unit.n_variables++;
  gx_rvalue *address = new_rvalue (l, GX_RVALUE_ADDRESS);
  address->variable = variable;
  l.addresses.safe_push (variable->data = address);

  tree type = TREE_TYPE (decl);
  variable->aggregate = AGGREGATE_TYPE_P (type);
  variable->size = gx_constant_bytes (type);
  variable->reference
      = TREE_CODE (type) == REFERENCE_TYPE
        || (l.unit.fortran && DECL_P (decl) && TREE_CODE (type) == POINTER_TYPE
            && lang_hooks.decls.omp_privatize_by_reference (decl));
  if (variable->reference)
    {
      variable->data = load_rvalue (l, address, type);
      type = TREE_TYPE (type);
    }
  variable->category = category_of (decl, type);
  if (!DECL_P (decl))
    {
      variable->automatic = true;
      variable->function = gx_host_function_of (l, l.function);
      return variable;
    }

  describe_storage (l, variable, decl);
  variable->name = users_name (arena, decl, variable->reference);
  if ((TREE_CODE (decl) == CONST_DECL || (VAR_P (decl) && variable->constant))
      && DECL_INITIAL (decl) && TREE_CODE (DECL_INITIAL (decl)) == INTEGER_CST)
    variable->value = gx_lift_rvalue (l, DECL_INITIAL (decl));
  variable->descriptor = descriptor_type_p (type);
  variable->constructed = TYPE_NEEDS_CONSTRUCTING (strip_array_types (type));
  if (variable->descriptor || (l.unit.fortran && POINTER_TYPE_P (type)))
    variable->data = load_rvalue (l, variable->data, ptr_type_node);
  else if (COMPLETE_TYPE_P (type))
    variable->bytes = gx_lift_rvalue (l, TYPE_SIZE_UNIT (type));
  variable->rows
      = !l.unit.fortran
                && (POINTER_TYPE_P (type) || TREE_CODE (type) == ARRAY_TYPE)
            ? whole_section (arena, TREE_TYPE (type))
            : "";
  return variable;
}

/* Return the address of the element T of an array.  */

static const gx_rvalue *
element_address (gx_unit_lifter &l, tree t)
{
  tree array = TREE_OPERAND (t, 0), domain = TYPE_DOMAIN (TREE_TYPE (array));
  tree low = TREE_OPERAND (t, 2) ? TREE_OPERAND (t, 2)
             : domain            ? TYPE_MIN_VALUE (domain)
                                 : NULL_TREE;
  const gx_rvalue *index = gx_lift_rvalue (l, TREE_OPERAND (t, 1));
  if (low && !integer_zerop (low))
    index = gx_make_rvalue (l, GX_RVALUE_SUB, index, gx_lift_rvalue (l, low));
  tree unit = TREE_OPERAND (t, 3) ? NULL_TREE : TYPE_SIZE_UNIT (TREE_TYPE (t));
  return gx_make_rvalue (
      l, GX_RVALUE_ADD, gx_lift_lvalue (l, array),
      gx_make_rvalue (l, GX_RVALUE_MUL, index, gx_lift_rvalue (l, unit)));
}

/* Return the address OFFSET bytes into the object BASE.  A negative OFFSET is
   unknown.  */

static const gx_rvalue *
part_address (gx_unit_lifter &l, tree base, int64_t offset)
{
  return gx_make_rvalue (l, GX_RVALUE_ADD, gx_lift_lvalue (l, base),
                         offset < 0 ? NULL : gx_constant_rvalue (l, offset));
}

static const gx_rvalue *
lvalue_of (gx_unit_lifter &l, tree t)
{
  if (gx_constructs_slot_p (t))
    t = TREE_OPERAND (t, 2);

  /* An OpenACC region gets a lambda's capture as a variable of its own, and
     does not go through the closure.  */
  if (VAR_P (t) && DECL_HAS_VALUE_EXPR_P (t) && !l.unit.fortran)
    return flag_openacc && lang_GNU_CXX ()
               ? NULL
               : gx_lift_lvalue (l, DECL_VALUE_EXPR (t));
  if (VAR_P (t) && DECL_VIRTUAL_P (t))
    return NULL;
  if (SSA_VAR_P (t) || TREE_CODE (t) == CONST_DECL
      || (VL_EXP_CLASS_P (t) && TREE_TYPE (t)))
    {
      gx_id id = gx_host_variable_of (l, t)->id;
      return l.addresses[id];
    }
  switch (TREE_CODE (t))
    {
    case INDIRECT_REF:
      return gx_lift_rvalue (l, TREE_OPERAND (t, 0));
    case MEM_REF:
      return gx_make_rvalue (
          l, GX_RVALUE_ADD, gx_lift_rvalue (l, TREE_OPERAND (t, 0)),
          gx_constant_rvalue (l, TREE_INT_CST_LOW (TREE_OPERAND (t, 1))));
    case ARRAY_REF:
    case ARRAY_RANGE_REF:
      return element_address (l, t);
    case COMPONENT_REF:
      {
        tree field = TREE_OPERAND (t, 1);
        bool fixed_p = TREE_CODE (field) == FIELD_DECL
                       && !DECL_BIT_FIELD_TYPE (field)
                       && DECL_FIELD_OFFSET (field)
                       && tree_fits_shwi_p (DECL_FIELD_OFFSET (field));
        return part_address (l, TREE_OPERAND (t, 0),
                             fixed_p ? int_byte_position (field) : -1);
      }
    case IMAGPART_EXPR:
      return part_address (l, TREE_OPERAND (t, 0),
                           gx_constant_bytes (TREE_TYPE (t)));
    case BIT_FIELD_REF:
      return part_address (l, TREE_OPERAND (t, 0), -1);
    case COMPOUND_LITERAL_EXPR:
      return gx_lift_lvalue (l, COMPOUND_LITERAL_EXPR_DECL (t));
    case COND_EXPR:
      return gx_make_rvalue (l, GX_RVALUE_CHOICE,
                             gx_lift_rvalue (l, COND_EXPR_COND (t)),
                             gx_lift_lvalue (l, COND_EXPR_THEN (t)),
                             gx_lift_lvalue (l, COND_EXPR_ELSE (t)));
    case COMPOUND_EXPR:
      return gx_lift_lvalue (l, TREE_OPERAND (t, 1));
    CASE_CONVERT:
    case REALPART_EXPR:
    case VIEW_CONVERT_EXPR:
    case SAVE_EXPR:
    case TARGET_EXPR:
    case MODIFY_EXPR:
    case INIT_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
      return gx_lift_lvalue (l, TREE_OPERAND (t, 0));
    default:
      return NULL;
    }
}

static const gx_rvalue *
negation_of (gx_unit_lifter &l, const gx_rvalue *a)
{
  return a ? gx_make_rvalue (l, GX_RVALUE_EQ, a, gx_constant_rvalue (l, 0))
           : NULL;
}

/* Return the value of the comparison T.  An unsigned number that is negative
   here has wrapped around.  */

static const gx_rvalue *
comparison_of (gx_unit_lifter &l, tree t)
{
  tree_code code = TREE_CODE (t);
  tree type = TREE_TYPE (TREE_OPERAND (t, 0));
  bool swap_p = code == GT_EXPR || code == LE_EXPR;
  const gx_rvalue *a = gx_lift_rvalue (l, TREE_OPERAND (t, swap_p));
  const gx_rvalue *b
      = a ? gx_lift_rvalue (l, TREE_OPERAND (t, !swap_p)) : NULL;
  if (!b)
    return NULL;
  bool equality_p = code == EQ_EXPR || code == NE_EXPR;
  const gx_rvalue *test
      = gx_make_rvalue (l, equality_p ? GX_RVALUE_EQ : GX_RVALUE_LT, a, b);
  if (!equality_p && INTEGRAL_TYPE_P (type) && TYPE_UNSIGNED (type))
    for (const gx_rvalue *operand : { a, b })
      test = gx_make_rvalue (
          l, GX_RVALUE_CHOICE,
          gx_make_rvalue (l, GX_RVALUE_LT, operand, gx_constant_rvalue (l, 0)),
          NULL, test);
  return code == NE_EXPR || code == LE_EXPR || code == GE_EXPR
             ? negation_of (l, test)
             : test;
}

/* Return an unknown value, made from the operands of T that are as wide as an
   address.  */

static const gx_rvalue *
unknown_of (gx_unit_lifter &l, tree t)
{
  const gx_rvalue *operands[3] = {};
  for (int i = 0; EXPR_P (t) && i < 3 && i < TREE_OPERAND_LENGTH (t); i++)
    if (tree operand = TREE_OPERAND (t, i);
        operand && !CONSTANT_CLASS_P (operand)
        && (EXPR_P (operand) || DECL_P (operand))
        && gx_constant_bytes (TREE_TYPE (operand)) == POINTER_SIZE_UNITS)
      operands[i] = gx_lift_rvalue (l, operand);
  return gx_make_rvalue (l, GX_RVALUE_UNKNOWN, operands[0], operands[1],
                         operands[2]);
}

static const gx_rvalue *
arithmetic_of (gx_unit_lifter &l, tree t)
{
  static const struct
  {
    tree_code from;
    gx_rvalue_kind to;
  } kinds[] = {
    { PLUS_EXPR, GX_RVALUE_ADD },      { POINTER_PLUS_EXPR, GX_RVALUE_ADD },
    { MINUS_EXPR, GX_RVALUE_SUB },     { POINTER_DIFF_EXPR, GX_RVALUE_SUB },
    { MULT_EXPR, GX_RVALUE_MUL },      { TRUNC_DIV_EXPR, GX_RVALUE_DIV },
    { EXACT_DIV_EXPR, GX_RVALUE_DIV }, { MIN_EXPR, GX_RVALUE_MIN },
    { MAX_EXPR, GX_RVALUE_MAX }
  };
  tree_code code = TREE_CODE (t);
  for (auto [from, to] : kinds)
    if (from == code)
      return gx_make_rvalue (l, to, gx_lift_rvalue (l, TREE_OPERAND (t, 0)),
                             gx_lift_rvalue (l, TREE_OPERAND (t, 1)));
  if ((code == LSHIFT_EXPR || code == RSHIFT_EXPR)
      && tree_fits_uhwi_p (TREE_OPERAND (t, 1))
      && tree_to_uhwi (TREE_OPERAND (t, 1)) < 32)
    return gx_make_rvalue (
        l, code == LSHIFT_EXPR ? GX_RVALUE_MUL : GX_RVALUE_DIV,
        gx_lift_rvalue (l, TREE_OPERAND (t, 0)),
        gx_constant_rvalue (l, 1L << tree_to_uhwi (TREE_OPERAND (t, 1))));
  if (code == NEGATE_EXPR || code == BIT_NOT_EXPR)
    return gx_make_rvalue (l, GX_RVALUE_SUB,
                           gx_constant_rvalue (l, -(code == BIT_NOT_EXPR)),
                           gx_lift_rvalue (l, TREE_OPERAND (t, 0)));
  return COMPARISON_CLASS_P (t) ? comparison_of (l, t) : unknown_of (l, t);
}

/* The effects within T have happened by the time that it is evaluated.  */

static const gx_rvalue *
rvalue_of (gx_unit_lifter &l, tree t)
{
  tree type = TREE_TYPE (t);
  tree_code code = TREE_CODE (t);
  if (!gx_rvalue_type_p (type))
    return NULL;
  if (code == CALL_EXPR && get_call_combined_fn (t) == CFN_BUILT_IN_EXPECT)
    return gx_lift_rvalue (l, CALL_EXPR_ARG (t, 0));
  if (SSA_VAR_P (t) || REFERENCE_CLASS_P (t) || VL_EXP_CLASS_P (t))
    return code == VIEW_CONVERT_EXPR
               ? gx_lift_rvalue (l, TREE_OPERAND (t, 0))
               : load_rvalue (l, gx_lift_lvalue (l, t), type);
  switch (code)
    {
    case INTEGER_CST:
      /* GCC subtracts from an unsigned number by adding a large one.  */
      return gx_constant_rvalue (l, TYPE_PRECISION (type) == 32
                                        ? (int32_t) TREE_INT_CST_LOW (t)
                                        : (int64_t) TREE_INT_CST_LOW (t));
    case ADDR_EXPR:
      return gx_lift_lvalue (l, TREE_OPERAND (t, 0));
    CASE_CONVERT:
      if (TYPE_PRECISION (type) < 32
          && gx_constant_bytes (type)
                 < gx_constant_bytes (TREE_TYPE (TREE_OPERAND (t, 0)))
          && TREE_CODE (TREE_TYPE (TREE_OPERAND (t, 0))) != BOOLEAN_TYPE)
        return NULL;
      return gx_lift_rvalue (l, TREE_OPERAND (t, 0));
    case SAVE_EXPR:
    case COMPOUND_EXPR:
      return gx_lift_rvalue (l, TREE_OPERAND (t, code == COMPOUND_EXPR));
    case TARGET_EXPR:
    case MODIFY_EXPR:
    case INIT_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case COMPOUND_LITERAL_EXPR:
      return load_rvalue (l, gx_lift_lvalue (l, t), type);
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      return gx_make_rvalue (
          l, code == POSTINCREMENT_EXPR ? GX_RVALUE_SUB : GX_RVALUE_ADD,
          gx_lift_rvalue (l, TREE_OPERAND (t, 0)),
          gx_lift_rvalue (l, TREE_OPERAND (t, 1)));
    case TRUTH_NOT_EXPR:
      return negation_of (l, gx_lift_rvalue (l, TREE_OPERAND (t, 0)));
    case TRUTH_AND_EXPR:
    case TRUTH_ANDIF_EXPR:
    case TRUTH_OR_EXPR:
    case TRUTH_ORIF_EXPR:
      {
        bool or_p = code == TRUTH_OR_EXPR || code == TRUTH_ORIF_EXPR;
        const gx_rvalue *second = gx_lift_rvalue (l, TREE_OPERAND (t, 1));
        const gx_rvalue *fixed = gx_constant_rvalue (l, or_p);
        return gx_make_rvalue (l, GX_RVALUE_CHOICE,
                               gx_lift_rvalue (l, TREE_OPERAND (t, 0)),
                               or_p ? fixed : second, or_p ? second : fixed);
      }
    case COND_EXPR:
      return gx_make_rvalue (l, GX_RVALUE_CHOICE,
                             gx_lift_rvalue (l, COND_EXPR_COND (t)),
                             gx_lift_rvalue (l, COND_EXPR_THEN (t)),
                             gx_lift_rvalue (l, COND_EXPR_ELSE (t)));
    default:
      return arithmetic_of (l, t);
    }
}

/* Return what LIFT makes of T, within the budget.  */

static const gx_rvalue *
lift_within_budget (gx_unit_lifter &l, tree t,
                    const gx_rvalue *(*lift) (gx_unit_lifter &, tree))
{
  if (!l.depth)
    l.budget = max_rvalue_trees;
  if (!t || l.budget-- <= 0 || error_operand_p (t))
    return NULL;
  l.depth++;
  const gx_rvalue *rvalue = lift (l, gx_unwrap (t));
  l.depth--;
  return rvalue;
}

const gx_rvalue *
gx_lift_rvalue (gx_unit_lifter &l, tree t)
{
  return lift_within_budget (l, t, rvalue_of);
}

const gx_rvalue *
gx_lift_lvalue (gx_unit_lifter &l, tree t)
{
  return lift_within_budget (l, t, lvalue_of);
}

/* NOLINTEND(misc-no-recursion) */
