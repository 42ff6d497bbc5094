/* Translation of GENERIC to the host's model of regions, core/region.h.

   It only reads the trees, and makes none.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_REGION_LIFTER_H
#define GX_GIMPLE_HOST_REGION_LIFTER_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/region.h"
}

/* Append VALUE to VECTOR, a GX_VEC in ARENA, and return its id.  */

template <typename vector_type, typename value_type>
gx_id
gx_push (gx_arena *arena, vector_type &vector, const value_type &value)
{
  if (vector.count == vector.capacity)
    vector.at = static_cast<decltype (vector.at)> (
        gx_grow (arena, vector.at, &vector.capacity, sizeof (value_type[1])));
  vector.at[vector.count] = value;
  return vector.count++;
}

/* The state for the expressions of one function.  */
struct gx_expr_lifter
{
  /* Prepare for FUNCTION, whose model goes into ARENA.  */
  gx_expr_lifter (gx_arena *arena, tree function);

  gx_arena *arena;
  tree function;
  bool fortran;
  int budget = 0; /* How many more trees the current expression may visit.  */
  int depth = 0;
  hash_map<tree, gx_symbol *> symbols;

  /* What each temporary is assigned; null if that is not one thing.  */
  hash_map<tree, tree> temporaries;

  /* The variables that are assigned; and those whose address is taken, or
     which a nested function names.  */
  hash_set<tree> assigned, exposed;
};

/* lift-exprs.cc.  */

/* Return the value of T; and what POINTER points at.  */
const gx_expr *gx_lift_expr (gx_expr_lifter &l, tree t);
const gx_expr *gx_lift_pointee (gx_expr_lifter &l, tree pointer);

/* Return a copy in ARENA of the name of DECL, or null if it has none.  */
const char *gx_declared_name (gx_arena *arena, tree decl);

/* Return T without the wrappers that change neither value nor effect.  */
tree gx_unwrap (tree t);

/* Return the variable that T is, by value or by reference; or null.  */
tree gx_variable_of (tree t);

/* Return the descriptor of a Fortran array of which T is a field, or null.  */
tree gx_descriptor_of (tree t);

/* Note that T, an assignment, a step or a TARGET_EXPR, sets its first operand,
   which may be a temporary.  */
void gx_note_assignment (gx_expr_lifter &l, tree t);

/* lift-aliases.cc.  */

/* Fill the sets ASSIGNED and EXPOSED of L, and its TEMPORARIES.  */
void gx_survey_variables (gx_expr_lifter &l);

/* Return which other names may reach the variable DECL.  ARRAY_P says whether
   it is an array of gfortran's, or a pointer that stands for one.  */
gx_aliases gx_aliases_of (gx_expr_lifter &l, tree decl, bool array_p);

/* Return the class of the access T, for gx_item's TYPE_CLASS.  */
int gx_type_class_of (tree t);

/* Whether the call T only computes a value from values.  */
bool gx_pure_call_p (tree t);

/* lift-items.cc.  */

/* The trees that an item comes from.  T is what it accesses, the index of a
   loop, or else its own tree; or null if the item only restates another.  */
struct gx_item_source
{
  tree t = NULL_TREE;
  tree value = NULL_TREE; /* What is assigned, or the condition of an arm.  */
  bool negated = false;   /* The condition is, or STEP.  */
  tree bound = NULL_TREE, step = NULL_TREE;
};

/* The trees that say how a loop iterates.  Any may be null.  */
struct gx_loop_head
{
  tree index; /* As the increment names it.  */
  tree first, bound, step;
  bool descending; /* STEP is subtracted.  */
  tree_code test;
};

struct gx_loop_source
{
  tree node; /* Its LOOP_EXPR, its directive, or its final jump.  */
  gx_loop_head head;
  unsigned before, after; /* How many of its statements are around its body. */
};

struct gx_item_sources
{
  auto_vec<gx_item_source> items;
  auto_vec<std::pair<tree, gx_id>> scopes; /* Of the variables.  */
  hash_map<int_hash<gx_id, -1, -2>, gx_loop_source> loops; /* By item.  */

  /* The first item of each statement, without its wrappers, and the end of its
     items.  A loop of the C family is under the label at its top.  */
  hash_map<tree, std::pair<gx_id, gx_id>> statements;
};

/* Return the model of ROOT: a compute construct, or a FUNCTION_DECL.  LOCATION
   is that of the nearest tree around it that has one.  Fill in SOURCES, unless
   that is null.  */
gx_host_region gx_lift_region (gx_expr_lifter &exprs, tree root,
                               location_t location,
                               gx_item_sources *sources = nullptr);

/* Return the name of the variable DECL, or "".  gfortran calls the result of a
   function F "__result_F".  */

inline const char *
gx_variable_name (tree decl)
{
  const char *name
      = DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  const char *prefix = "__result_";
  return lang_GNU_Fortran () && startswith (name, prefix)
             ? name + strlen (prefix)
             : name;
}

#endif
