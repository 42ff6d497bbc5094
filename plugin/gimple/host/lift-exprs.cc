/* Translate the references and the integer expressions of GENERIC to those of
   the host's model.

   The front ends have lowered what the user wrote, each in its own way, and
   this undoes it:

       *(p + (sizetype) i * 4)                      p[i]
       *n, for a dummy argument or a reference      n
       (*a.data)[a.offset + j * a.dim[1].stride + i]    a(i, j)

   core/region/subscripts.c does the arithmetic.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/region-lifter.h"

/* The start of gfortran's struct lang_type, whose header is not installed.  */
struct fortran_array_type
{
  int rank, corank, kind;
  tree lbound[GX_MAX_RANK], ubound[GX_MAX_RANK], stride[GX_MAX_RANK];
  tree size, offset;
};

/* Return what gfortran knows of TYPE, if that is an array, a pointer to the
   data of one, or a descriptor.  Otherwise return null.  */

static const fortran_array_type *
fortran_array_of (tree type)
{
  return lang_GNU_Fortran ()
                 && (TYPE_LANG_FLAG_1 (type) || TYPE_LANG_FLAG_2 (type))
             ? reinterpret_cast<fortran_array_type *> (
                 TYPE_LANG_SPECIFIC (type))
             : NULL;
}

/* Whether T is a variable that the front end has made to hold a value.  */

static bool
temporary_p (tree t)
{
  return VAR_P (t) && !DECL_NAME (t) && !TREE_ADDRESSABLE (t)
         && !DECL_INITIAL (t);
}

void
gx_note_assignment (gx_expr_lifter &l, tree t)
{
  if (!temporary_p (TREE_OPERAND (t, 0)))
    return;
  bool again_p;
  tree &value = l.temporaries.get_or_insert (TREE_OPERAND (t, 0), &again_p);
  value
      = !again_p
                && (TREE_CODE (t) == MODIFY_EXPR || TREE_CODE (t) == INIT_EXPR)
            ? TREE_OPERAND (t, 1)
            : NULL_TREE;
}

gx_expr_lifter::gx_expr_lifter (gx_arena *arena, tree function)
    : arena (arena), function (function), fortran (lang_GNU_Fortran ())
{
  gx_survey_variables (*this);
}

tree
gx_unwrap (tree t)
{
  while (TREE_CODE (t) == NON_LVALUE_EXPR || TREE_CODE (t) == PAREN_EXPR
         || TREE_CODE (t) == CLEANUP_POINT_EXPR
         || TREE_CODE (t) == ANNOTATE_EXPR || location_wrapper_p (t)
         || (CONVERT_EXPR_P (t) && VOID_TYPE_P (TREE_TYPE (t)))
         || (TREE_CODE (t) == EXPR_STMT && TREE_OPERAND (t, 0)))
    t = TREE_OPERAND (t, 0);
  return t;
}

/* Return T without the conversions of one pointer to another.  */

static tree
strip_pointer_casts (tree t)
{
  while (CONVERT_EXPR_P (t = gx_unwrap (t))
         && POINTER_TYPE_P (TREE_TYPE (TREE_OPERAND (t, 0))))
    t = TREE_OPERAND (t, 0);
  return t;
}

/* Whether T is *P for some pointer P.  */

static bool
plain_indirection_p (tree t)
{
  return INDIRECT_REF_P (t)
         || (TREE_CODE (t) == MEM_REF && integer_zerop (TREE_OPERAND (t, 1)));
}

tree
gx_variable_of (tree t)
{
  if (plain_indirection_p (t = gx_unwrap (t)))
    {
      t = strip_pointer_casts (TREE_OPERAND (t, 0));
      if (!DECL_P (t) || TREE_CODE (TREE_TYPE (t)) != REFERENCE_TYPE)
        return NULL_TREE;
    }
  return SSA_VAR_P (t) ? t : NULL_TREE;
}

tree
gx_descriptor_of (tree t)
{
  for (; handled_component_p (t); t = TREE_OPERAND (t, 0))
    if (TREE_CODE (t) == COMPONENT_REF
        && fortran_array_of (TREE_TYPE (TREE_OPERAND (t, 0))))
      return TREE_OPERAND (t, 0);
  return NULL_TREE;
}

const char *
gx_declared_name (gx_arena *arena, tree decl)
{
  tree name = DECL_NAME (decl);
  return name ? gx_copy_string (arena, IDENTIFIER_POINTER (name),
                                IDENTIFIER_LENGTH (name))
              : NULL;
}

/* Return the user's name for the variable DECL, or null.  gfortran calls the
   data of an assumed-shape array "a.0".  */

static const char *
written_name (gx_expr_lifter &l, tree decl)
{
  const char *name = gx_variable_name (decl);
  size_t length = strcspn (name, ". ");
  if (!length || startswith (name, "__for_")
      || (name[length]
          && !(POINTER_TYPE_P (TREE_TYPE (decl))
               && fortran_array_of (TREE_TYPE (decl)))))
    return NULL;
  return gx_copy_string (l.arena, name, length);
}

/* Return the expression KIND of OPERANDS, whose result has TYPE unless that is
   null.  */

static const gx_expr *
node_of (gx_expr_lifter &l, gx_expr_kind kind, tree type,
         std::initializer_list<const gx_expr *> operands,
         const char *name = NULL)
{
  gx_expr shape = {};
  shape.kind = kind;
  shape.name = name;
  shape.n_operands = operands.size ();
  shape.operands = operands.begin ();
  if (type && INTEGRAL_TYPE_P (type))
    {
      shape.bits = TYPE_PRECISION (type);
      shape.wraps = TYPE_OVERFLOW_WRAPS (type);
      shape.is_unsigned = TYPE_UNSIGNED (type);
    }
  return gx_make_expr (l.arena, shape);
}

/* Return the reference EXPR with ROUTE.  */

static const gx_expr *
with_route (gx_expr_lifter &l, const gx_expr *expr, gx_route route)
{
  gx_expr shape = *expr;
  shape.route = route;
  return route == expr->route || !expr->n_operands
             ? expr
             : gx_make_expr (l.arena, shape);
}

/* Return OPERAND cast to TYPE, or to a pointer to it if SUFFIX says so.  */

static const gx_expr *
cast_of (gx_expr_lifter &l, const gx_expr *operand, tree type,
         const char *suffix)
{
  tree name = TYPE_IDENTIFIER (type);
  return name ? node_of (
             l, GX_EXPR_CONVERT, *suffix ? NULL_TREE : type, { operand },
             gx_format (l.arena, "%s%s", IDENTIFIER_POINTER (name), suffix))
              : &gx_unknown_expr;
}

static gx_expr_kind
binary_kind (tree_code code)
{
  static const struct
  {
    tree_code from;
    gx_expr_kind to;
  } kinds[]
      = { { PLUS_EXPR, GX_EXPR_ADD },      { MINUS_EXPR, GX_EXPR_SUB },
          { MULT_EXPR, GX_EXPR_MUL },      { TRUNC_DIV_EXPR, GX_EXPR_DIV },
          { EXACT_DIV_EXPR, GX_EXPR_DIV }, { TRUNC_MOD_EXPR, GX_EXPR_MOD },
          { LSHIFT_EXPR, GX_EXPR_SHL },    { RSHIFT_EXPR, GX_EXPR_SHR },
          { BIT_AND_EXPR, GX_EXPR_AND },   { BIT_IOR_EXPR, GX_EXPR_IOR },
          { BIT_XOR_EXPR, GX_EXPR_XOR },   { MIN_EXPR, GX_EXPR_MIN },
          { MAX_EXPR, GX_EXPR_MAX } };
  for (auto [from, to] : kinds)
    if (from == code)
      return to;
  return GX_EXPR_UNKNOWN;
}

/* NOLINTBEGIN(misc-no-recursion): gx_lift_expr bounds the depth.  */

static const gx_expr *
lift_symbol (gx_expr_lifter &l, tree decl)
{
  gx_expr shape = {};
  shape.kind = GX_EXPR_SYMBOL;
  if (gx_symbol **known = l.symbols.get (decl))
    shape.symbol = *known;
  else
    {
      gx_symbol *symbol = GX_NEW (l.arena, gx_symbol, 1);
      tree type = TREE_TYPE (decl);
      symbol->name = written_name (l, decl);
      symbol->reference = TREE_CODE (type) == REFERENCE_TYPE;
      symbol->scalar
          = !AGGREGATE_TYPE_P (symbol->reference ? TREE_TYPE (type) : type)
            && !fortran_array_of (type);
      symbol->aliases = gx_aliases_of (l, decl, fortran_array_of (type));
      symbol->argument = TREE_CODE (decl) == PARM_DECL
                         && !l.assigned.contains (decl)
                         && !l.exposed.contains (decl);
      symbol->automatic = gx_aliases_of (l, decl, false) == GX_ALIASES_NONE;
      type = symbol->reference ? TREE_TYPE (type) : type;
      tree part = TREE_CODE (type) == COMPLEX_TYPE ? TREE_TYPE (type) : type;
      symbol->arithmetic
          = (SCALAR_FLOAT_TYPE_P (part) || TREE_CODE (type) == INTEGER_TYPE)
            && TYPE_PRECISION (part) <= 64 && !TYPE_VOLATILE (type)
            && !TYPE_ATOMIC (type);
      symbol->bits = INTEGRAL_TYPE_P (type) ? TYPE_PRECISION (type) : 0;
      symbol->is_unsigned = symbol->bits && TYPE_UNSIGNED (type);

      /* Within its own value, the symbol is unknown.  */
      l.symbols.put (decl, nullptr);
      if (tree *value = l.temporaries.get (decl); value && *value)
        symbol->value = gx_lift_expr (l, *value);
      l.symbols.put (decl, symbol);
      shape.symbol = symbol;
    }
  return shape.symbol ? gx_make_expr (l.arena, shape) : &gx_unknown_expr;
}

/* Return the field NAME of dimension D of DESCRIPTOR.  */

static const gx_expr *
dimension_field (gx_expr_lifter &l, const gx_expr *descriptor, int d,
                 const char *name)
{
  const gx_expr *dimension = node_of (
      l, GX_EXPR_ELEMENT, NULL_TREE,
      { node_of (l, GX_EXPR_MEMBER, NULL_TREE, { descriptor }, "dim"),
        gx_constant_expr (l.arena, d) });
  return node_of (l, GX_EXPR_MEMBER, NULL_TREE, { dimension }, name);
}

/* Return the element of a Fortran array at POSITION from DATA, which is the
   array or a pointer to it.  Unless UNIT is null, POSITION is in bytes, and
   UNIT is the size of an element.  Return null if DATA is no such array.  */

static const gx_expr *
lift_fortran_element (gx_expr_lifter &l, tree data, tree position, tree unit)
{
  if (INDIRECT_REF_P (data) && !unit)
    data = TREE_OPERAND (data, 0);
  for (int copies = 0; copies < 4; copies++)
    {
      data = strip_pointer_casts (data);
      if (TREE_CODE (data) == ADDR_EXPR)
        data = TREE_OPERAND (data, 0);
      else if (tree *value = l.temporaries.get (data); value && *value)
        data = *value;
    }
  tree descriptor = POINTER_TYPE_P (TREE_TYPE (data)) ? gx_descriptor_of (data)
                                                      : NULL_TREE;
  tree whole = descriptor ? descriptor : data;
  const fortran_array_type *type = fortran_array_of (TREE_TYPE (whole));
  if (!type || type->rank < 1 || type->rank > GX_MAX_RANK)
    return NULL;

  const gx_expr *array = gx_lift_expr (l, whole);
  gx_array_layout layout = {};
  layout.rank = type->rank;
  layout.offset = descriptor ? node_of (l, GX_EXPR_MEMBER, NULL_TREE,
                                        { array }, "offset")
                             : gx_lift_expr (l, type->offset);
  for (int d = 0; d < type->rank; d++)
    {
      layout.lower[d] = gx_lift_expr (l, type->lbound[d]);
      layout.strides[d] = type->stride[d] || !descriptor
                              ? gx_lift_expr (l, type->stride[d])
                              : dimension_field (l, array, d, "stride");
    }
  const gx_expr *where = gx_lift_expr (l, position);
  if (unit)
    {
      const gx_expr *spans = gx_exact_quotient (
          l.arena, where,
          node_of (l, GX_EXPR_MEMBER, NULL_TREE, { array }, "span"));
      where = spans->kind != GX_EXPR_UNKNOWN
                  ? spans
                  : gx_exact_quotient (l.arena, where, gx_lift_expr (l, unit));
    }

  /* gfortran leaves out the first stride of a contiguous descriptor.  */
  const gx_expr *first
      = gx_divide_expr (l.arena, where, layout.strides[0]).quotient;
  if (descriptor && first->kind == GX_EXPR_CONSTANT && !first->value)
    layout.strides[0] = gx_constant_expr (l.arena, 1);

  /* The symbol of an array without a descriptor stands for its elements.  */
  return with_route (l, gx_delinearize (l.arena, array, &layout, where),
                     descriptor ? (TYPE_RESTRICT (TREE_TYPE (data))
                                       ? GX_ROUTE_OWNED
                                       : GX_ROUTE_POINTER)
                     : DECL_P (whole) || !POINTER_TYPE_P (TREE_TYPE (whole))
                         ? GX_ROUTE_PART
                         : GX_ROUTE_POINTER);
}

/* Return the object of TYPE that POINTER points at.  */

static const gx_expr *
lift_pointee (gx_expr_lifter &l, tree pointer, tree type)
{
  tree bare = strip_pointer_casts (pointer), offset = NULL_TREE;
  if (TREE_CODE (bare) == POINTER_PLUS_EXPR)
    {
      offset = TREE_OPERAND (bare, 1);
      bare = strip_pointer_casts (TREE_OPERAND (bare, 0));
    }
  tree unit = COMPLETE_TYPE_P (type) ? TYPE_SIZE_UNIT (type) : NULL_TREE;
  if (l.fortran && offset && unit)
    if (const gx_expr *element = lift_fortran_element (l, bare, offset, unit))
      return element;

  const gx_expr *base = gx_lift_expr (l, bare);
  if (!POINTER_TYPE_P (TREE_TYPE (bare)))
    return &gx_unknown_expr;
  tree pointee = TREE_TYPE (TREE_TYPE (bare));
  gx_route route = DECL_P (bare) && TYPE_RESTRICT (TREE_TYPE (bare))
                           && !DECL_ARTIFICIAL (bare) && !l.fortran
                       ? GX_ROUTE_RESTRICT
                       : GX_ROUTE_POINTER;
  if (base->kind == GX_EXPR_ADDRESS && TREE_CODE (pointee) == ARRAY_TYPE
      && TREE_CODE (type) != ARRAY_TYPE)
    {
      base = base->operands[0];
      pointee = TREE_TYPE (pointee);
      route = GX_ROUTE_PART;
    }
  if (TYPE_MAIN_VARIANT (pointee) != TYPE_MAIN_VARIANT (type))
    {
      if (!l.fortran && TREE_CODE (type) != ARRAY_TYPE)
        {
          base = cast_of (l, base, type, " *");
          route = GX_ROUTE_POINTER;
        }
      else if (!unit || !TYPE_SIZE_UNIT (pointee)
               || !operand_equal_p (unit, TYPE_SIZE_UNIT (pointee)))
        route = GX_ROUTE_PUNNED;
    }
  if (offset)
    return with_route (
        l,
        node_of (l, GX_EXPR_ELEMENT, NULL_TREE,
                 { base, gx_exact_quotient (l.arena, gx_lift_expr (l, offset),
                                            gx_lift_expr (l, unit)) }),
        route);
  if (base->kind == GX_EXPR_ADDRESS)
    return base->operands[0];
  if (base->symbol && (base->symbol->reference || !base->symbol->scalar)
      && (l.fortran || base->symbol->reference))
    return base;
  bool bound_p = l.fortran || TREE_CODE (TREE_TYPE (bare)) == REFERENCE_TYPE;
  return with_route (l,
                     node_of (l, bound_p ? GX_EXPR_TARGET : GX_EXPR_DEREF,
                              NULL_TREE, { base }),
                     route == GX_ROUTE_PART ? GX_ROUTE_OVERLAID : route);
}

/* Return the value of the conversion T.  One between types as wide as an
   address is left out, so that address arithmetic is all of a piece.  */

static const gx_expr *
lift_cast (gx_expr_lifter &l, tree t)
{
  tree to = TREE_TYPE (t), from = TREE_TYPE (TREE_OPERAND (t, 0));
  const gx_expr *operand = gx_lift_expr (l, TREE_OPERAND (t, 0));
  if (POINTER_TYPE_P (to) && POINTER_TYPE_P (from))
    return operand;
  if (POINTER_TYPE_P (to))
    return cast_of (l, operand, TREE_TYPE (to), " *");
  if (!INTEGRAL_TYPE_P (to) || POINTER_TYPE_P (from))
    return &gx_unknown_expr;
  bool lossless_p
      = INTEGRAL_TYPE_P (from) && TYPE_PRECISION (from) <= TYPE_PRECISION (to);
  if (lossless_p && TYPE_PRECISION (from) == TYPE_PRECISION (sizetype))
    return operand;
  if (lossless_p)
    return node_of (l, GX_EXPR_CONVERT, to, { operand });
  gx_expr shape = *cast_of (l, operand, to, "");
  shape.value = shape.n_operands && !INTEGRAL_TYPE_P (from);
  return shape.n_operands ? gx_make_expr (l.arena, shape) : &gx_unknown_expr;
}

static const gx_expr *
lift_call_value (gx_expr_lifter &l, tree call)
{
  tree callee = get_callee_fndecl (call);
  if (!callee || !DECL_NAME (callee))
    return &gx_unknown_expr;
  gx_expr shape = {};
  shape.kind = GX_EXPR_CALL;
  shape.name = gx_declared_name (l.arena, callee);
  shape.value = TREE_CODE (TREE_TYPE (callee)) == METHOD_TYPE
                && call_expr_nargs (call);
  auto_vec<const gx_expr *, 8> arguments;
  for (int i = 0; i < call_expr_nargs (call); i++)
    {
      tree argument = CALL_EXPR_ARG (call, i), type = TREE_TYPE (argument);
      arguments.safe_push ((shape.value && !i)
                                   || TREE_CODE (type) == REFERENCE_TYPE
                               ? lift_pointee (l, argument, TREE_TYPE (type))
                               : gx_lift_expr (l, argument));
    }
  shape.n_operands = arguments.length ();
  shape.operands = arguments.address ();
  return gx_make_expr (l.arena, shape);
}

static const gx_expr *
lift_reference (gx_expr_lifter &l, tree t)
{
  tree base = TREE_OPERAND (t, 0);
  if (plain_indirection_p (t))
    {
      /* Only the location tells p[0] from *p, whose caret is at its start.  */
      const gx_expr *object = lift_pointee (l, base, TREE_TYPE (t));
      location_t location = EXPR_LOCATION (t);
      if (object->kind != GX_EXPR_DEREF || AGGREGATE_TYPE_P (TREE_TYPE (t))
          || get_start (location) == get_pure_location (location))
        return object;
      return with_route (
          l,
          node_of (l, GX_EXPR_ELEMENT, NULL_TREE,
                   { object->operands[0], gx_constant_expr (l.arena, 0) }),
          object->route);
    }
  if (TREE_CODE (t) == MEM_REF)
    return &gx_unknown_expr;
  tree selector = TREE_OPERAND (t, 1);
  if (TREE_CODE (t) == ARRAY_REF)
    {
      const gx_expr *element
          = l.fortran ? lift_fortran_element (l, base, selector, NULL_TREE)
                      : NULL;
      if (element)
        return element;

      /* Of other arrays, gfortran's subscripts are not the user's.  */
      bool flat_p = l.fortran && !gx_descriptor_of (t);
      return node_of (l, flat_p ? GX_EXPR_OFFSET : GX_EXPR_ELEMENT, NULL_TREE,
                      { gx_lift_expr (l, base), gx_lift_expr (l, selector) });
    }

  /* A base class or an anonymous union is a member with no name.  */
  const gx_expr *object = gx_lift_expr (l, base);
  if (!DECL_NAME (selector))
    return AGGREGATE_TYPE_P (TREE_TYPE (t)) ? object : &gx_unknown_expr;
  bool overlaid_p = DECL_BIT_FIELD_TYPE (selector)
                    || TREE_CODE (TREE_TYPE (base)) != RECORD_TYPE;
  for (; TREE_CODE (base) == COMPONENT_REF
         && !DECL_NAME (TREE_OPERAND (base, 1));
       base = TREE_OPERAND (base, 0))
    overlaid_p
        |= TREE_CODE (TREE_TYPE (TREE_OPERAND (base, 0))) != RECORD_TYPE;
  return with_route (l,
                     node_of (l, GX_EXPR_MEMBER, NULL_TREE, { object },
                              gx_declared_name (l.arena, selector)),
                     overlaid_p ? GX_ROUTE_OVERLAID : GX_ROUTE_PART);
}

static const gx_expr *
lift_tree (gx_expr_lifter &l, tree t)
{
  tree type = EXPR_P (t) || CONSTANT_CLASS_P (t) ? TREE_TYPE (t) : NULL_TREE;
  switch (TREE_CODE (t))
    {
    case INTEGER_CST:
      return TYPE_PRECISION (type) > 64
                 ? &gx_unknown_expr
                 : gx_constant_expr (l.arena, TREE_INT_CST_LOW (t));
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
      return lift_symbol (l, t);
    case TREE_VEC:
      /* A bound of a non-rectangular nest: OUTER * FACTOR + ADDEND.  */
      if (TREE_VEC_LENGTH (t) != 3)
        return &gx_unknown_expr;
      return gx_fold_expr (
          l.arena, GX_EXPR_ADD,
          gx_fold_expr (l.arena, GX_EXPR_MUL,
                        gx_lift_expr (l, TREE_VEC_ELT (t, 0)),
                        gx_lift_expr (l, TREE_VEC_ELT (t, 1))),
          gx_lift_expr (l, TREE_VEC_ELT (t, 2)));
    case SAVE_EXPR:
      return gx_lift_expr (l, TREE_OPERAND (t, 0));
    case INDIRECT_REF:
    case MEM_REF:
    case ARRAY_REF:
    case COMPONENT_REF:
      return lift_reference (l, t);
    case ADDR_EXPR:
      return node_of (l, GX_EXPR_ADDRESS, NULL_TREE,
                      { gx_lift_expr (l, TREE_OPERAND (t, 0)) });
    case POINTER_PLUS_EXPR:
      return node_of (l, GX_EXPR_ADDRESS, NULL_TREE,
                      { lift_pointee (l, t, TREE_TYPE (type)) });
    CASE_CONVERT:
    case FIX_TRUNC_EXPR:
      return lift_cast (l, t);
    case CALL_EXPR:
      return lift_call_value (l, t);
    case NEGATE_EXPR:
      return node_of (l, GX_EXPR_NEGATE, type,
                      { gx_lift_expr (l, TREE_OPERAND (t, 0)) });
    case BIT_NOT_EXPR:
      return node_of (l, GX_EXPR_SUB, type,
                      { gx_constant_expr (l.arena, -1),
                        gx_lift_expr (l, TREE_OPERAND (t, 0)) });
    default:
      gx_expr_kind kind = binary_kind (TREE_CODE (t));
      if (kind == GX_EXPR_UNKNOWN)
        return &gx_unknown_expr;
      const gx_expr *left = gx_lift_expr (l, TREE_OPERAND (t, 0));
      const gx_expr *right = gx_lift_expr (l, TREE_OPERAND (t, 1));

      /* GCC subtracts from an unsigned number by adding a large one.  */
      if (kind == GX_EXPR_ADD && right->kind == GX_EXPR_CONSTANT)
        right = gx_constant_expr (
            l.arena, gx_wrap (right->value, TYPE_PRECISION (type)));
      return node_of (l, kind, type, { left, right });
    }
}

/* T may be null.  Trees are shared, so their number is bounded besides their
   depth.  */

const gx_expr *
gx_lift_expr (gx_expr_lifter &l, tree t)
{
  if (!l.depth)
    l.budget = 4 * GX_MAX_EXPR_SIZE;
  if (!t || l.budget-- <= 0 || error_operand_p (t))
    return &gx_unknown_expr;
  l.depth++;
  const gx_expr *expr = lift_tree (l, gx_unwrap (t));
  l.depth--;
  return expr;
}

/* NOLINTEND(misc-no-recursion) */

const gx_expr *
gx_lift_pointee (gx_expr_lifter &l, tree pointer)
{
  return lift_pointee (l, pointer, TREE_TYPE (TREE_TYPE (pointer)));
}
