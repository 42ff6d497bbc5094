/* Translation of a unit's GENERIC to the model of core/region/unit.h.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_UNIT_LIFTER_H
#define GX_GIMPLE_HOST_UNIT_LIFTER_H

#include "gimple/host/region-lifter.h"

extern "C"
{
#include "core/region/unit.h"
}

struct gx_unit_lifter
{
  /* Lift the functions with offload code.  The others are lifted on demand, so
     nothing may be gimplified while this lives.  */
  gx_unit_lifter ();
  ~gx_unit_lifter () { gx_arena_release (&unit.arena); }

  gx_host_unit unit = {}; /* First, so that its LIFT can find the rest.  */
  auto_vec<tree> decls;   /* Of the functions, by id.  */
  bool has_offload_code_p = false;

  hash_map<tree, gx_host_function *> functions;

  hash_map<tree, bool> aloof_functions; /* See lift-unit.cc.  */

  /* By declaration, or by the call whose result it holds.  */
  hash_map<tree, gx_host_variable *> variables;
  auto_vec<const gx_rvalue *> addresses; /* Of the variables, by id.  */
  tree function = NULL_TREE;             /* The one being lifted.  */
  int budget = 0; /* How many more trees the current rvalue may visit.  */
  int depth = 0;
};

/* lift-unit.cc.  */

/* Return the model of the function DECL, or null if it is not defined here. */
gx_host_function *gx_host_function_of (gx_unit_lifter &l, tree decl);

/* lift-rvalues.cc.  */

/* Return the variable for DECL, or for the result of the call DECL.  */
gx_host_variable *gx_host_variable_of (gx_unit_lifter &l, tree decl);

/* Return the value of T, which may be null; and the address of the object T.
 */
const gx_rvalue *gx_lift_rvalue (gx_unit_lifter &l, tree t);
const gx_rvalue *gx_lift_lvalue (gx_unit_lifter &l, tree t);

/* Return KIND of the operands A, B and C.  */
const gx_rvalue *gx_make_rvalue (gx_unit_lifter &l, gx_rvalue_kind kind,
                                 const gx_rvalue *a,
                                 const gx_rvalue *b = nullptr,
                                 const gx_rvalue *c = nullptr);
const gx_rvalue *gx_constant_rvalue (gx_unit_lifter &l, int64_t value);

/* Whether values of TYPE are followed: it is an integer or a pointer.  */
bool gx_rvalue_type_p (tree type);

/* Return the size of TYPE, or 0 if that is not constant.  */
int64_t gx_constant_bytes (tree type);

/* Whether the call T is C++'s AGGR_INIT_EXPR, and is of a constructor.  */
inline bool
gx_constructs_slot_p (tree t)
{
  return VL_EXP_CLASS_P (t) && TREE_CODE (t) != CALL_EXPR
         && TREE_LANG_FLAG_0 (t);
}

/* lift-effects.cc.  */

/* Fill in the effects of FUNCTION, whose items come from SOURCES.  EXPRS has
   lifted its body.  */
void gx_lift_effects (gx_unit_lifter &l, gx_host_function *function,
                      gx_expr_lifter &exprs, const gx_item_sources &sources);

/* lift-clauses.cc.  */

/* Set EFFECT to that of the construct T.  */
void gx_lift_clause_effects (gx_unit_lifter &l, gx_expr_lifter &exprs, tree t,
                             gx_effect *effect);

#endif
