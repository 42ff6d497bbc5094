/* Give each item of a function its effect, from the trees that it was made of.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/unit-lifter.h"

/* Add to EFFECT the stores of the CONSTRUCTOR T.  Of an array only the
   pointers are kept.  */

static void
add_constructor_parts (gx_unit_lifter &l, gx_effect *effect, tree t)
{
  auto_vec<std::pair<tree, int64_t>, 8> work;
  for (work.quick_push ({ t, 0 }); !work.is_empty ();)
    {
      auto [value, offset] = work.pop ();
      tree type = TREE_TYPE (value = gx_unwrap (value));
      if (TREE_CODE (value) != CONSTRUCTOR)
        {
          bool aggregate_p = type && AGGREGATE_TYPE_P (type);
          if (aggregate_p || gx_rvalue_type_p (type))
            gx_push (&l.unit.arena, effect->parts,
                     aggregate_p
                         ? gx_object_part{ offset, gx_constant_bytes (type),
                                           NULL, gx_lift_lvalue (l, value) }
                         : gx_object_part{ offset, gx_constant_bytes (type),
                                           gx_lift_rvalue (l, value), NULL });
          continue;
        }
      bool array_p = !RECORD_OR_UNION_TYPE_P (type);
      if (array_p && !POINTER_TYPE_P (strip_array_types (type))
          && !AGGREGATE_TYPE_P (strip_array_types (type)))
        continue;
      unsigned i;
      tree index, element;
      FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS (value), i, index, element)
      {
        int64_t position = -1;
        if (offset < 0 || !index)
          ;
        else if (array_p && tree_fits_shwi_p (index))
          position
              = tree_to_shwi (index) * gx_constant_bytes (TREE_TYPE (type));
        else if (TREE_CODE (index) == FIELD_DECL
                 && tree_fits_shwi_p (DECL_FIELD_OFFSET (index)))
          position = int_byte_position (index);
        if (!index || TREE_CODE (index) != FIELD_DECL
            || !DECL_BIT_FIELD_TYPE (index))
          work.safe_push ({ element, position < 0 ? -1 : offset + position });
      }
    }
}

/* Return STEP, or its negation if NEGATED.  */

static const gx_rvalue *
signed_step (gx_unit_lifter &l, tree step, bool negated)
{
  const gx_rvalue *value = gx_lift_rvalue (l, step);
  return negated ? gx_make_rvalue (l, GX_RVALUE_SUB, gx_constant_rvalue (l, 0),
                                   value)
                 : value;
}

static void
lift_access_effect (gx_unit_lifter &l, const gx_item_source &source,
                    gx_effect *effect)
{
  tree t = source.t,
       value = source.value ? gx_unwrap (source.value) : NULL_TREE;
  bool atomic_p = TREE_CODE (t) >= OMP_ATOMIC && TREE_CODE (t) < OMP_CLAUSE;
  tree type
      = atomic_p ? TREE_TYPE (TREE_TYPE (TREE_OPERAND (t, 0))) : TREE_TYPE (t);
  if (value && TREE_CLOBBER_P (value))
    return;
  effect->address = atomic_p ? gx_lift_rvalue (l, TREE_OPERAND (t, 0))
                             : gx_lift_lvalue (l, t);
  effect->bytes = gx_constant_bytes (type);
  effect->has_value = gx_rvalue_type_p (type);
  if (source.step && effect->has_value)
    effect->value
        = gx_make_rvalue (l, GX_RVALUE_ADD, gx_lift_rvalue (l, t),
                          signed_step (l, source.step, source.negated));
  else if (effect->has_value)
    effect->value = gx_lift_rvalue (l, value);
  else if (value && TREE_CODE (value) == CONSTRUCTOR)
    add_constructor_parts (l, effect, value);
  else if (value && AGGREGATE_TYPE_P (type))
    effect->source = gx_lift_lvalue (l, value);
}

/* Whether the function DECL is a part of the language or of the system.  */

static bool
library_function_p (tree decl)
{
  const char *name
      = DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  if (DECL_IN_SYSTEM_HEADER (decl))
    return true;
  return !DECL_SAVED_TREE (decl)
         && (fndecl_built_in_p (decl) || DECL_IS_UNDECLARED_BUILTIN (decl)
             || DECL_IS_REPLACEABLE_OPERATOR (decl) || TREE_READONLY (decl)
             || DECL_PURE_P (decl) || startswith (name, "_gfortran_")
             || startswith (name, "__cxa_") || startswith (name, "omp_target_")
             || (lang_GNU_Fortran ()
                 && (startswith (name, "omp_") || startswith (name, "acc_"))));
}

/* Return the name under which core/mapping/calls.c may know DECL.  */

static const char *
library_name (tree decl)
{
  if (DECL_IS_OPERATOR_NEW_P (decl))
    return DECL_IS_REPLACEABLE_OPERATOR (decl) ? "operator new" : NULL;
  if (!DECL_NAME (decl) || TREE_CODE (TREE_TYPE (decl)) == METHOD_TYPE)
    return NULL;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  return startswith (name, "__builtin_") ? name + strlen ("__builtin_") : name;
}

/* Return the effect of T, the item ID: a call, an asm, or C++'s
   AGGR_INIT_EXPR, whose operands are laid out as a call's.  */

static const gx_call_effect *
lift_call_effect (gx_unit_lifter &l, tree t, gx_id id)
{
  gx_arena *arena = &l.unit.arena;
  gx_call_effect *call = GX_NEW (arena, gx_call_effect, 1);
  if (TREE_CODE (t) == ASM_EXPR)
    {
      call->library = true;
      for (tree in = ASM_INPUTS (t); in; in = TREE_CHAIN (in))
        gx_push (arena, call->arguments,
                 gx_make_rvalue (l, GX_RVALUE_UNKNOWN,
                                 gx_lift_rvalue (l, TREE_VALUE (in))));
      for (tree out = ASM_OUTPUTS (t); out; out = TREE_CHAIN (out))
        gx_push (arena, call->arguments, gx_lift_lvalue (l, TREE_VALUE (out)));
      return call;
    }

  const int first_argument = 3;
  tree address = TREE_OPERAND (t, 1), decl = NULL_TREE;
  if (address)
    {
      STRIP_NOPS (address);
      if (TREE_CODE (address) == ADDR_EXPR
          && TREE_CODE (TREE_OPERAND (address, 0)) == FUNCTION_DECL)
        decl = TREE_OPERAND (address, 0);
    }
  call->is_virtual = address && TREE_CODE (address) == OBJ_TYPE_REF;
  call->library = !address || (decl && library_function_p (decl));
  if (decl)
    {
      call->callee = gx_host_function_of (l, decl);
      call->name = library_name (decl);
      call->noreturn = TREE_THIS_VOLATILE (decl);
    }
  for (int i = first_argument; i < TREE_OPERAND_LENGTH (t); i++)
    {
      tree argument = TREE_OPERAND (t, i);
      gx_push (arena, call->arguments,
               i == first_argument && gx_constructs_slot_p (t)
                   ? gx_lift_lvalue (l, t)
               : TREE_TYPE (argument)
                       && AGGREGATE_TYPE_P (TREE_TYPE (argument))
                   ? gx_lift_lvalue (l, argument)
                   : gx_lift_rvalue (l, argument));
    }
  tree type = TREE_TYPE (t);
  if (!gx_constructs_slot_p (t) && type
      && (gx_rvalue_type_p (type) || AGGREGATE_TYPE_P (type)))
    {
      gx_host_variable *result = gx_host_variable_of (l, t);
      result->scope = id;
      call->result = result;
    }
  return call;
}

static void
lift_loop_effect (gx_unit_lifter &l, const gx_item &item,
                  const gx_item_source &source, gx_effect *effect)
{
  effect->address = gx_lift_lvalue (l, source.t);
  effect->bytes = gx_constant_bytes (TREE_TYPE (source.t));
  effect->has_value = true;
  if (source.value)
    effect->value = TREE_CODE (source.value) == TREE_VEC
                        ? NULL
                        : gx_lift_rvalue (l, source.value);
  if (item.loop.index && item.loop.test && item.loop.step->kind
      && (effect->value || !source.value))
    {
      effect->bound = gx_lift_rvalue (l, source.bound);
      effect->step = signed_step (l, source.step, source.negated);
    }
}

void
gx_lift_effects (gx_unit_lifter &l, gx_host_function *function,
                 gx_expr_lifter &exprs, const gx_item_sources &sources)
{
  gx_arena *arena = &l.unit.arena;
  gx_effect *effects = GX_NEW (arena, gx_effect, function->body.items.count);
  function->effects = effects;
  for (tree decl = DECL_ARGUMENTS (l.function); decl; decl = DECL_CHAIN (decl))
    gx_push (arena, function->parameters, gx_host_variable_of (l, decl));
  if (tree result = DECL_RESULT (l.function);
      result && !VOID_TYPE_P (TREE_TYPE (result)))
    function->result = gx_host_variable_of (l, result);

  for (gx_id id = 0; id < function->body.items.count; id++)
    {
      const gx_item &item = function->body.items.at[id];
      const gx_item_source &source = sources.items[id];
      gx_effect *effect = &effects[id];
      if (!source.t)
        continue;
      switch (item.kind)
        {
        case GX_ITEM_CONSTRUCT:
          gx_lift_clause_effects (l, exprs, source.t, effect);
          break;
        case GX_ITEM_LOOP:
          lift_loop_effect (l, item, source, effect);
          break;
        case GX_ITEM_ARM:
        case GX_ITEM_LABEL:
          effect->is_switch = TREE_CODE (source.t) == SWITCH_EXPR
                              || TREE_CODE (source.t) == CASE_LABEL_EXPR;
          effect->value = gx_lift_rvalue (l, source.value);
          if (source.negated && effect->value)
            effect->value = gx_make_rvalue (l, GX_RVALUE_EQ, effect->value,
                                            gx_constant_rvalue (l, 0));
          break;
        case GX_ITEM_CALL:
          effect->call = lift_call_effect (l, source.t, id);
          break;
        default:
          lift_access_effect (l, source, effect);
        }
    }
  for (auto [decl, scope] : sources.scopes)
    if (gx_host_variable **variable = l.variables.get (decl))
      (*variable)->scope = scope;
}
