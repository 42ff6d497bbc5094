/* A source line and an origin for each statement.

   Only about four statements in ten reach the end of the optimisers with a
   location.  One without takes that of an operand, or else of the statement
   before it; a branch that shares out iterations takes that of its directive.
   Code inlined from a system header counts at the user's call.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

extern "C"
{
#include "core/region/facts.h"
#include "results/words.h"
}

static bool
known_p (location_t location)
{
  return LOCATION_LOCUS (location) > BUILTINS_LOCATION
         && LOCATION_LINE (location) > 0;
}

/* The innermost inlined call that BLOCK is part of, or null.  */

static tree
inlined_call (tree block)
{
  for (; block && TREE_CODE (block) == BLOCK;
       block = BLOCK_SUPERCONTEXT (block))
    if (inlined_function_outer_scope_p (block))
      return block;
  return NULL_TREE;
}

static location_t
own_location (const gimple *stmt)
{
  location_t location = gimple_location (stmt);
  if (!known_p (location))
    return UNKNOWN_LOCATION;
  for (tree call = inlined_call (gimple_block (stmt));
       call && in_system_header_at (location)
       && known_p (BLOCK_SOURCE_LOCATION (call));
       call = inlined_call (BLOCK_SUPERCONTEXT (call)))
    location = BLOCK_SOURCE_LOCATION (call);
  return LOCATION_LOCUS (location);
}

/* Order the locations A and B by their places.  Reading an object can give
   several locations for one place.  */

static bool
precedes_p (location_t a, location_t b)
{
  expanded_location x = expand_location (a), y = expand_location (b);
  return x.line != y.line ? x.line < y.line
         : x.column != y.column
             ? x.column < y.column
             : x.file && y.file && strcmp (x.file, y.file) < 0;
}

/* GCC gives what it makes of a directive either that location or none.  */

void
gx_find_directives (gx_lifter &l)
{
  if (gx_outlined_p (l.fun->decl))
    l.directives.safe_push (l.fn->place.handle);
  basic_block bb;
  FOR_EACH_BB_FN (bb, l.fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
        {
          tree decl = gimple_call_fndecl (call);
          if (gimple_call_internal_p (call, IFN_UNIQUE)
              || gimple_call_internal_p (call, IFN_GOMP_SIMT_XCHG_BFLY)
              || gimple_call_internal_p (call, IFN_GOMP_SIMT_VOTE_ANY)
              || (decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL)
                  && startswith (fndecl_name (decl), "__builtin_GOMP_")))
            l.directives.safe_push (own_location (call));
        }
      else if (gasm *read = dyn_cast<gasm *> (gsi_stmt (i));
               read && gx_flat_position_p (l, read))
        l.directives.safe_push (own_location (read));
  std::sort (l.directives.begin (), l.directives.end (), precedes_p);
}

static bool
users_p (const gx_lifter &l, location_t location)
{
  return location != UNKNOWN_LOCATION
         && !std::binary_search (l.directives.begin (), l.directives.end (),
                                 location, precedes_p);
}

/* What is inherited from the operands of a statement.  */
struct heritage
{
  gx_id latest = GX_NONE; /* The note of the operand defined last.  */
  gx_id schedule = GX_NONE;
  tree base = NULL_TREE;
};

static void
inherit (const gx_lifter &l, heritage &from, tree operand)
{
  if (TREE_CODE (operand) == ADDR_EXPR && !from.base)
    if (tree decl = get_base_address (TREE_OPERAND (operand, 0));
        decl && DECL_P (decl))
      from.base = DECL_NAME (decl);
  if (TREE_CODE (operand) != SSA_NAME)
    return;
  const gx_ssa_info &info = l.names[SSA_NAME_VERSION (operand)];
  if (info.value == GX_NONE)
    return;
  if (!SSA_NAME_IS_DEFAULT_DEF (operand))
    from.latest = MAX (from.latest, l.insn (info.value).note);
  from.schedule = MAX (from.schedule, info.schedule);
  if (!from.base)
    from.base = info.base;
}

static heritage
heritage_of (const gx_lifter &l, gimple *stmt)
{
  heritage from;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        inherit (l, from, gimple_phi_arg_def (phi, i));
      return from;
    }
  if (is_gimple_assign (stmt))
    inherit (l, from, gimple_assign_rhs1 (stmt));
  tree operand;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
    inherit (l, from, operand);
  return from;
}

/* The name of the variable that REFERENCE is in.  In the block of a region's
   variables, that is the field's.  */

static tree
base_name (const gx_lifter &l, tree reference)
{
  tree field = NULL_TREE;
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == COMPONENT_REF)
      field = TREE_OPERAND (reference, 1);
  heritage from;
  if (DECL_P (reference))
    from.base = DECL_NAME (reference);
  else if (TREE_CODE (reference) == MEM_REF
           || TREE_CODE (reference) == TARGET_MEM_REF)
    inherit (l, from, TREE_OPERAND (reference, 0));
  bool block_p
      = from.base && startswith (IDENTIFIER_POINTER (from.base), ".omp_data");
  return !block_p ? from.base : field ? DECL_NAME (field) : NULL_TREE;
}

/* Whether REFERENCE is a bound of the chunk that libgomp has handed out.  */

static bool
chunk_bound_p (tree reference)
{
  const char *name = VAR_P (reference) && DECL_NAME (reference)
                         ? IDENTIFIER_POINTER (DECL_NAME (reference))
                         : "";
  return startswith (name, ".istart") || startswith (name, ".iend");
}

static void
describe_result (gx_lifter &l, gimple *stmt, tree result, heritage from)
{
  gx_note &note = l.fn->notes.at[l.note];
  note.name = gx_user_name (l, result);
  tree type = TREE_TYPE (result);
  if (gimple_assign_load_p (stmt))
    {
      tree reference = gimple_assign_rhs1 (stmt);
      from.base = base_name (l, reference);
      from.schedule = chunk_bound_p (reference) ? l.note : GX_NONE;
      if (const char *name = from.base ? gx_user_name (l, from.base) : NULL)
        gx_describe (l, "a load from ", name);
      if (chunk_bound_p (reference))
        gx_describe (l, "the loop schedule");
    }
  else if (is_gimple_call (stmt))
    from = heritage ();
  if (note.name && POINTER_TYPE_P (type))
    from.base = DECL_NAME (SSA_NAME_VAR (result));
  bool address_p = POINTER_TYPE_P (type)
                   || (!gimple_assign_load_p (stmt) && INTEGRAL_TYPE_P (type)
                       && TYPE_PRECISION (type) == 64);
  gx_ssa_info &info = l.names[SSA_NAME_VERSION (result)];
  info.schedule = from.schedule;
  info.base = address_p ? from.base : NULL_TREE;
}

/* Whether REFERENCE is a variable, or one in the block of a region's.  */

static bool
whole_variable_p (tree reference, tree name)
{
  if (TREE_CODE (reference) == COMPONENT_REF)
    reference = TREE_OPERAND (reference, 1);
  return DECL_P (reference) && DECL_NAME (reference) == name;
}

/* The bounds in a Fortran descriptor count as scalars.  An array that is
   mapped whole is reached through a field of the region's block.  */

static gx_reach
reach_of (tree reference)
{
  if (TREE_CODE (reference) == COMPONENT_REF
      && DECL_NAME (TREE_OPERAND (reference, 1)))
    for (const char *bound : { "stride", "lbound", "ubound" })
      if (id_equal (DECL_NAME (TREE_OPERAND (reference, 1)), bound))
        return GX_REACH_SCALAR;
  bool subscript_p = false;
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    subscript_p |= TREE_CODE (reference) == ARRAY_REF;
  tree pointer = TREE_CODE (reference) == MEM_REF ? TREE_OPERAND (reference, 0)
                                                  : NULL_TREE;
  if (!pointer || TREE_CODE (pointer) != SSA_NAME)
    return subscript_p ? GX_REACH_ARRAY : GX_REACH_SCALAR;
  gimple *def = SSA_NAME_DEF_STMT (pointer);
  bool loaded_p = gimple_assign_load_p (def);
  if (subscript_p)
    return loaded_p && TREE_CODE (gimple_assign_rhs1 (def)) == COMPONENT_REF
                   && TREE_CODE (TREE_TYPE (reference)) == ARRAY_TYPE
               ? GX_REACH_ARRAY
               : GX_REACH_ELEMENT;
  return (loaded_p || gimple_nop_p (def))
                 && integer_zerop (TREE_OPERAND (reference, 1))
             ? GX_REACH_SCALAR
             : GX_REACH_ELEMENT;
}

/* A copy from one variable to another has no one base.  */

static void
describe_access (gx_lifter &l, gimple *stmt, tree base)
{
  gx_note &note = l.fn->notes.at[l.note];
  if (is_gimple_assign (stmt))
    {
      if (gimple_store_p (stmt) == gimple_assign_load_p (stmt))
        return;
      tree reference = gimple_op (stmt, gimple_assign_load_p (stmt));
      base = base_name (l, reference);
      note.whole = whole_variable_p (reference, base);
      note.reach = reach_of (reference);
    }
  else if (!is_gimple_call (stmt) || !gimple_call_internal_p (stmt))
    return;
  note.base = base ? gx_user_name (l, base) : NULL;
}

static void
start_note (gx_lifter &l, location_t location)
{
  gx_note note = {};
  note.place.handle = location;
  l.note = gx_add_note (l.fn, GX_NONE, note);
}

void
gx_begin_parameter (gx_lifter &l, tree decl)
{
  location_t location = DECL_SOURCE_LOCATION (decl);
  start_note (l, known_p (location) ? LOCATION_LOCUS (location)
                                    : l.last_location);
  l.on_lanes_p = gx_lanes_type_p (l, TREE_TYPE (decl));
  gx_note &note = l.fn->notes.at[l.note];
  note.name = gx_user_name (l, decl);
  if (l.keep_text)
    {
      tree name = ssa_default_def (l.fun, decl);
      char *text = print_generic_expr_to_str (name ? name : decl);
      note.text = gx_format (&l.fn->arena, "%s = <parameter>", text);
      free (text);
    }
}

void
gx_begin_statement (gx_lifter &l, gimple *stmt)
{
  heritage from = heritage_of (l, stmt);
  location_t location = own_location (stmt);
  l.located_p = location != UNKNOWN_LOCATION;
  if (l.located_p)
    l.last_location = location;
  start_note (l, l.last_location);

  gx_note &note = l.fn->notes.at[l.note];
  if (!l.located_p && from.latest != GX_NONE)
    note.place = l.fn->notes.at[from.latest].place;
  if (l.keep_text)
    note.text = gx_text_of (l, stmt);
  if (tree call
      = is_a<gasm *> (stmt) ? inlined_call (gimple_block (stmt)) : NULL)
    {
      gx_id &instance = l.instances.get_or_insert (call);
      note.instance = instance = instance ? instance : l.instances.elements ();
    }
  describe_access (l, stmt, from.base);
  tree result = gimple_get_lhs (stmt);
  if (result && TREE_CODE (result) == SSA_NAME
      && l.names[SSA_NAME_VERSION (result)].value == GX_NONE)
    describe_result (l, stmt, result, from);
}

/* The nearest statement after START that has a location and satisfies
   WANTED_P, or null.  */

template <typename predicate>
static gimple *
find_after (gimple *start, predicate wanted_p)
{
  auto_vec<gimple_stmt_iterator, 16> queue;
  auto_bitmap seen;
  queue.quick_push (gsi_for_stmt (start));
  for (unsigned k = 0; k < queue.length (); k++)
    {
      for (gimple_stmt_iterator i = queue[k]; !gsi_end_p (i); gsi_next (&i))
        if (!is_gimple_debug (gsi_stmt (i)) && own_location (gsi_stmt (i))
            && wanted_p (gsi_stmt (i)))
          return gsi_stmt (i);
      for (edge e : gsi_bb (queue[k])->succs)
        if (e->dest->index != EXIT_BLOCK
            && bitmap_set_bit (seen, e->dest->index))
          queue.safe_push (gsi_start_bb (e->dest));
    }
  return NULL;
}

static bool
join_p (const gimple *stmt, int axis)
{
  return gimple_call_internal_p (stmt, IFN_UNIQUE)
         && compare_tree_int (gimple_call_arg (stmt, 0), IFN_UNIQUE_OACC_JOIN)
                == 0
         && compare_tree_int (gimple_call_arg (stmt, 2), axis) == 0;
}

/* A position has no location.  The join of its loop has, where there is one.
   The arithmetic that GCC does on it mostly has the directive's.  Failing
   both, the directive is the one that the facts have above the next statement
   of the user's.  */

static gx_place
directive_of (const gx_lifter &l, gcall *position, int axis)
{
  gx_place place = {};
  if (flag_openacc && axis > GX_AXIS_GANG)
    if (gimple *join = find_after (
            position, [axis] (gimple *stmt) { return join_p (stmt, axis); }))
      return { NULL, 0, 0, own_location (join) };

  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, gimple_call_lhs (position))
    if (location_t location = own_location (USE_STMT (use));
        location && !is_gimple_debug (USE_STMT (use))
        && (!place.handle
            || LOCATION_LINE (location) < LOCATION_LINE (place.handle)))
      place.handle = location;
  if (place.handle)
    return place;

  gimple *next = find_after (position, [&l] (gimple *stmt) {
    return users_p (l, own_location (stmt))
           && !inlined_call (gimple_block (stmt)) && !is_a<greturn *> (stmt);
  });
  place.handle = next ? own_location (next) : UNKNOWN_LOCATION;
  place.file = LOCATION_FILE (place.handle);
  place.line = LOCATION_LINE (place.handle);
  const gx_source_fact *directive = gx_directive_above (
      gx_function_of (l.unit, l.fun->decl)->facts, place);
  if (!directive)
    return { NULL, 0, 0, l.last_location };
  place.line = directive->line;
  place.column = directive->column;
  return place;
}

void
gx_note_schedule (gx_lifter &l, gcall *stmt, int axis)
{
  tree result = gimple_call_lhs (stmt);
  if (!result || TREE_CODE (result) != SSA_NAME)
    return;
  l.names[SSA_NAME_VERSION (result)].schedule = l.note;
  if (!l.located_p)
    l.fn->notes.at[l.note].place = directive_of (l, stmt, axis);
}

/* gfortran unpacks array descriptors at the line of the procedure's name,
   where no statement of the user's can be.  */

static bool
fortran_prologue_p (const gx_lifter &l, location_t location)
{
  return l.fn->fortran
         && LOCATION_LINE (location) == LOCATION_LINE (l.fn->place.handle)
         && LOCATION_FILE (location) == LOCATION_FILE (l.fn->place.handle);
}

gx_origin
gx_locate_branch (gx_lifter &l, gimple *branch)
{
  location_t location = own_location (branch);
  tree tested = gimple_op (branch, 0);
  if (!location && TREE_CODE (tested) == SSA_NAME
      && TREE_CODE (TREE_TYPE (tested)) == BOOLEAN_TYPE
      && is_gimple_assign (SSA_NAME_DEF_STMT (tested)))
    location = own_location (SSA_NAME_DEF_STMT (tested));
  if (users_p (l, location) && !fortran_prologue_p (l, location))
    return GX_ORIGIN_USER;

  gx_id schedule = heritage_of (l, branch).schedule;
  if (schedule == GX_NONE)
    return GX_ORIGIN_COMPILER;
  if (!location)
    l.fn->notes.at[l.note].place = l.fn->notes.at[schedule].place;
  return GX_ORIGIN_SCHEDULING;
}
