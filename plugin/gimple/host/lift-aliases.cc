/* What the rules of the languages say about aliases, for the host's model.

   GCC's own alias analysis runs on SSA form, long after the regions have been
   outlined, and its sets of types are empty below -O2.  This reads the few
   facts that a dependence test needs from GENERIC:

       float *restrict p;  real :: a(n)     no other name reaches the data
       int i;  with no &i anywhere          nor does any pointer
       double *p;  int *q;                  *p and *q cannot overlap

   It does not follow where pointers point.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/region-lifter.h"

#include <tree-nested.h>

/* Whether T calls gfortran's library, which keeps no address that it is given
   beyond the statement.  */

static bool
fortran_library_call_p (tree t)
{
  tree callee = TREE_CODE (t) == CALL_EXPR ? get_callee_fndecl (t) : NULL_TREE;
  return callee && DECL_NAME (callee)
         && startswith (IDENTIFIER_POINTER (DECL_NAME (callee)),
                        "_gfortran_transfer_");
}

/* Return the variable of which the reference T is a part, or null.  */

static tree
enclosing_variable (tree t)
{
  while (handled_component_p (t = gx_unwrap (t)))
    t = TREE_OPERAND (t, 0);
  return SSA_VAR_P (t) ? t : NULL_TREE;
}

static tree
survey_subtree (tree *at, int *walk_subtrees, void *data)
{
  gx_expr_lifter &l = *static_cast<gx_expr_lifter *> (data);
  switch (TREE_CODE (*at))
    {
    case ADDR_EXPR:
      if (tree decl = enclosing_variable (TREE_OPERAND (*at, 0)))
        l.exposed.add (decl);
      break;
    case MODIFY_EXPR:
    case PREINCREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      if (tree decl = enclosing_variable (TREE_OPERAND (*at, 0)))
        l.assigned.add (decl);
      /* Fall through.  */
    case INIT_EXPR:
    case TARGET_EXPR:
      gx_note_assignment (l, *at);
      break;
    case ASM_EXPR:
      for (tree out = ASM_OUTPUTS (*at); out; out = TREE_CHAIN (out))
        if (tree decl = enclosing_variable (TREE_VALUE (out)))
          l.exposed.add (decl);
      break;
    default:
      *walk_subtrees = !TYPE_P (*at) && !fortran_library_call_p (*at);
    }
  return NULL_TREE;
}

static tree
expose_variable (tree *at, int *, void *data)
{
  if (SSA_VAR_P (*at))
    static_cast<gx_expr_lifter *> (data)->exposed.add (*at);
  return NULL_TREE;
}

void
gx_survey_variables (gx_expr_lifter &l)
{
  walk_tree_without_duplicates (&DECL_SAVED_TREE (l.function), survey_subtree,
                                &l);
  auto_vec<cgraph_node *, 8> outer;
  if (cgraph_node *node = cgraph_node::get (l.function))
    outer.quick_push (node);
  while (!outer.is_empty ())
    for (cgraph_node *inner = first_nested_function (outer.pop ()); inner;
         inner = next_nested_function (inner))
      {
        walk_tree_without_duplicates (&DECL_SAVED_TREE (inner->decl),
                                      expose_variable, &l);
        outer.safe_push (inner);
      }
}

/* Whether DECL is a member of a common block that no EQUIVALENCE touches.  */

static bool
common_member_p (tree decl)
{
  tree value = DECL_VALUE_EXPR (decl);
  return TREE_CODE (value) == COMPONENT_REF && VAR_P (TREE_OPERAND (value, 0))
         && TREE_CODE (TREE_TYPE (TREE_OPERAND (value, 0))) == RECORD_TYPE;
}

gx_aliases
gx_aliases_of (gx_expr_lifter &l, tree decl, bool array_p)
{
  tree type = TREE_TYPE (decl);
  if (DECL_HAS_VALUE_EXPR_P (decl))
    return l.fortran && common_member_p (decl) ? GX_ALIASES_POINTERS
                                               : GX_ALIASES_ANY;

  /* gfortran marks the name of an ASSOCIATE, and the descriptors that it makes
     for sections, as if they owned their data.  */
  bool associate_p = l.fortran && DECL_LANG_FLAG_7 (decl);
  bool indirect_p = TREE_CODE (type) == REFERENCE_TYPE
                    || (array_p && POINTER_TYPE_P (type));
  bool made_p = DECL_ARTIFICIAL (decl) && TREE_CODE (decl) != PARM_DECL
                && !DECL_LANG_SPECIFIC (decl);
  if (indirect_p)
    return l.fortran && TYPE_RESTRICT (type) && !associate_p && !made_p
               ? GX_ALIASES_FORBIDDEN
               : GX_ALIASES_ANY;
  if (array_p && TREE_CODE (type) == RECORD_TYPE && (associate_p || made_p))
    return GX_ALIASES_ANY;
  return is_global_var (decl) || TREE_CODE (decl) == RESULT_DECL
                 || TREE_THIS_VOLATILE (decl) || l.exposed.contains (decl)
                 || (DECL_CONTEXT (decl) && DECL_CONTEXT (decl) != l.function)
             ? GX_ALIASES_POINTERS
             : GX_ALIASES_NONE;
}

int
gx_type_class_of (tree t)
{
  tree type = TREE_TYPE (t);
  if (!type || (!flag_strict_aliasing && OPTION_SET_P (flag_strict_aliasing))
      || lookup_attribute ("may_alias", TYPE_ATTRIBUTES (type)))
    return 0;
  for (; handled_component_p (t); t = TREE_OPERAND (t, 0))
    if (TREE_CODE (t) != ARRAY_REF
        && (TREE_CODE (t) != COMPONENT_REF
            || DECL_BIT_FIELD_TYPE (TREE_OPERAND (t, 1))
            || TREE_CODE (TREE_TYPE (TREE_OPERAND (t, 0))) != RECORD_TYPE))
      return 0;
  if ((DECL_P (t) && DECL_HAS_VALUE_EXPR_P (t) && lang_GNU_Fortran ()
       && !common_member_p (t))
      || TREE_CODE (t) == MEM_REF)
    return 0;

  if (TREE_CODE (type) == POINTER_TYPE)
    return 1;
  bool real_p = SCALAR_FLOAT_TYPE_P (type);
  return (real_p || INTEGRAL_TYPE_P (type))
                 && TYPE_PRECISION (type) > BITS_PER_UNIT
             ? 2 * TYPE_PRECISION (type) + real_p
             : 0;
}

/* Whether CALLEE belongs to the mathematical library of C or of C++.  Such a
   function may set errno, which no device code can read.  */

static bool
mathematical_p (tree callee)
{
  tree scope = DECL_CONTEXT (callee);
  tree result = TREE_TYPE (TREE_TYPE (callee));
  return (fndecl_built_in_p (callee, BUILT_IN_NORMAL)
          || (scope && TREE_CODE (scope) == NAMESPACE_DECL && DECL_NAME (scope)
              && id_equal (DECL_NAME (scope), "std")
              && DECL_IN_SYSTEM_HEADER (callee)))
         && FLOAT_TYPE_P (result);
}

bool
gx_pure_call_p (tree t)
{
  if (TREE_CODE (t) != CALL_EXPR)
    return false;
  for (int i = 0; i < call_expr_nargs (t); i++)
    if (tree type = TREE_TYPE (CALL_EXPR_ARG (t, i));
        POINTER_TYPE_P (type) || AGGREGATE_TYPE_P (type))
      return false;
  tree callee = get_callee_fndecl (t);
  int flags = call_expr_flags (t);
  return ((flags & ECF_CONST)
          && !(flags & (ECF_LOOPING_CONST_OR_PURE | ECF_NORETURN)))
         || (callee && call_expr_nargs (t) && mathematical_p (callee));
}
