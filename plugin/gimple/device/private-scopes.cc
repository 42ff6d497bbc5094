/* The scopes of OpenACC's private variables.

   A variable in a private clause gets no clobber at the end of its scope, and
   GCC may construct it before the loop's fork.  So its uses do not tell its
   scope.  These statements do, until the pass "oaccdevlow":

       _1 = .UNIQUE (OACC_HEAD_MARK, 0, 1, TAG);   its BLOCK has the variable
       _2 = .UNIQUE (OACC_PRIVATE, _1, 2, &row);   if it is addressable
       _3 = .UNIQUE (OACC_FORK, _2, 2);
       *p = .GOACC_REDUCTION (INIT, ...);          if it is reduced
       _4 = .UNIQUE (OACC_HEAD_MARK, _3);

   The private copy of a C++ reference or a Fortran argument is a temporary,
   which is in no BLOCK.  But it has the location of the first head mark.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"

namespace
{

/* A loop between its head and tail marks, and the variables private to it.  */
struct marked_loop
{
  marked_loop *outer;
  location_t location;
  auto_vec<tree> variables;
  unsigned name; /* The version of the result of its last head mark, or 0.  */
};

}

tree
gx_copied_address (tree name)
{
  while (TREE_CODE (name) == SSA_NAME)
    {
      gimple *def = SSA_NAME_DEF_STMT (name);
      if (!gimple_assign_single_p (def)
          && !(gimple_assign_cast_p (def)
               && POINTER_TYPE_P (TREE_TYPE (name))))
        return NULL_TREE;
      name = gimple_assign_rhs1 (def);
    }
  return TREE_CODE (name) == ADDR_EXPR && is_gimple_min_invariant (name)
             ? name
             : NULL_TREE;
}

int
gx_callee_level (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  tree attribute = callee ? oacc_get_fn_attrib (callee) : NULL_TREE;
  int level = attribute ? oacc_fn_attrib_level (attribute) : -1;
  return level < 0 ? GOMP_DIM_MAX : level;
}

/* What the result of CALL is stored in, or null.  */

static tree
receiver_of (gcall *call)
{
  tree place = gimple_call_lhs (call);
  use_operand_p use;
  gimple *user;
  if (place && TREE_CODE (place) == SSA_NAME)
    place = single_imm_use (place, &use, &user) && gimple_store_p (user)
                ? gimple_get_lhs (user)
                : NULL_TREE;
  if (place && TREE_CODE (place) == MEM_REF)
    if (tree address = gx_copied_address (TREE_OPERAND (place, 0)))
      place = TREE_OPERAND (address, 0);
  return place ? get_base_address (place) : NULL_TREE;
}

/* The iterations of the loop whose chunks CALL counts, if they are constant
   and shared among workers or lanes alone; else 0.  */

static int64_t
iterations_of (gcall *call)
{
  tree range = gimple_call_arg (call, 2), step = gimple_call_arg (call, 3);
  unsigned mask = TREE_INT_CST_LOW (gimple_call_arg (call, 5));
  if (!mask || mask & GOMP_DIM_MASK (GOMP_DIM_GANG)
      || !tree_fits_shwi_p (range) || !tree_fits_shwi_p (step)
      || integer_zerop (step))
    return 0;
  int64_t length = tree_to_shwi (range), stride = tree_to_shwi (step);
  int64_t count = length / stride + (length % stride != 0);
  return IN_RANGE (count, 1, INT_MAX) ? count : 0;
}

/* The kind of the marker, loop function or reduction CALL.  */

static unsigned
kind_of (const gcall *call)
{
  return TREE_INT_CST_LOW (gimple_call_arg (call, 0));
}

/* Start the loop of the head mark CALL inside OUTER.  */

static marked_loop *
begin_loop (gcall *call, marked_loop *outer)
{
  marked_loop *loop = new marked_loop{ outer, gimple_location (call), {}, 0 };
  tree block = gimple_block (call);
  if (block && block != DECL_INITIAL (current_function_decl)
      && !inlined_function_outer_scope_p (block))
    for (tree decl = BLOCK_VARS (block); decl; decl = DECL_CHAIN (decl))
      loop->variables.safe_push (decl);
  return loop;
}

/* Note what the internal CALL says of LOOP, which is open before it, in
   SCOPES.  Add a new loop to LOOPS.  Return the one that is open after it.  */

static marked_loop *
read_marker (gcall *call, marked_loop *loop, vec<marked_loop *> &loops,
             gx_private_scopes &scopes)
{
  unsigned n_arguments = gimple_call_num_args (call);
  bool unique_p = gimple_call_internal_p (call, IFN_UNIQUE);
  bool head_p = unique_p && kind_of (call) == IFN_UNIQUE_OACC_HEAD_MARK;
  if (head_p && n_arguments > 3)
    return *loops.safe_push (begin_loop (call, loop));
  if (unique_p && kind_of (call) == IFN_UNIQUE_OACC_PRIVATE
      && integer_zerop (gimple_call_arg (call, 2)))
    for (unsigned i = 3; i < n_arguments; i++)
      scopes.gang_private.add (TREE_OPERAND (gimple_call_arg (call, i), 0));
  scopes.workers_p |= unique_p && kind_of (call) == IFN_UNIQUE_OACC_FORK
                      && integer_onep (gimple_call_arg (call, 2));
  if (!loop)
    return NULL;
  if (unique_p && kind_of (call) == IFN_UNIQUE_OACC_TAIL_MARK
      && n_arguments == 2)
    return loop->outer;

  if (head_p && n_arguments == 2 && gimple_call_lhs (call))
    loop->name = SSA_NAME_VERSION (gimple_call_lhs (call));
  else if (unique_p && kind_of (call) == IFN_UNIQUE_OACC_PRIVATE)
    for (unsigned i = 3; i < n_arguments; i++)
      loop->variables.safe_push (TREE_OPERAND (gimple_call_arg (call, i), 0));
  else if (gimple_call_internal_p (call, IFN_GOACC_REDUCTION)
           && kind_of (call) == IFN_GOACC_REDUCTION_INIT)
    loop->variables.safe_push (receiver_of (call));
  else if (gimple_call_internal_p (call, IFN_GOACC_LOOP)
           && kind_of (call) == IFN_GOACC_LOOP_CHUNKS && loop->name
           && iterations_of (call))
    scopes.trips.safe_push ({ loop->name, iterations_of (call) });
  return loop;
}

/* Whether a PHI of BB is used outside its loop.  AT_START has, by block, the
   loop that is open there.  */

static bool
leaves_loop_p (basic_block bb, const vec<marked_loop *> &at_start)
{
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    if (tree name = gimple_phi_result (i.phi ()); !virtual_operand_p (name))
      {
        imm_use_iterator uses;
        use_operand_p use;
        FOR_EACH_IMM_USE_FAST (use, uses, name)
          {
            marked_loop *loop = at_start[gimple_bb (USE_STMT (use))->index];
            while (loop && loop != at_start[bb->index])
              loop = loop->outer;
            if (!loop && !is_gimple_debug (USE_STMT (use)))
              return true;
          }
      }
  return false;
}

/* Whether STMT sets a whole variable to what a pointer leads to.  */

static bool
receives_p (gimple *stmt)
{
  if (!gimple_assign_single_p (stmt) || !VAR_P (gimple_assign_lhs (stmt)))
    return false;
  if (tree value = gimple_assign_rhs1 (stmt); TREE_CODE (value) == SSA_NAME)
    stmt = SSA_NAME_DEF_STMT (value);
  return gimple_assign_load_p (stmt)
         && TREE_CODE (get_base_address (gimple_assign_rhs1 (stmt)))
                == MEM_REF;
}

/* Return the line and column of LOCATION as one number, or 0 if they are not
   known.  At link time, one position may have several locations.  */

static uint64_t
line_and_column (location_t location)
{
  expanded_location place = expand_location (location);
  return place.line ? (uint64_t) place.line << 32 | place.column : 0;
}

/* Whether DECL may be the private copy of a reference.  That is named after
   the original, with a number.  The variable for the result of an inlined call
   is not, and has the location of its region.  */

static bool
private_copy_p (tree decl)
{
  return DECL_ARTIFICIAL (decl) && DECL_NAME (decl)
         && strpbrk (IDENTIFIER_POINTER (DECL_NAME (decl)), ".$");
}

/* Add each temporary of FUN to the one among LOOPS that has its location.
   Loops that a macro has written may all have the same.  So may the region,
   whose FIRSTPRIVATE variables are no loop's.  */

static void
add_temporaries (function *fun, const vec<marked_loop *> &loops,
                 hash_set<tree> &firstprivate)
{
  hash_map<int_hash<uint64_t, 0, 1>, marked_loop *> at;
  for (marked_loop *loop : loops)
    if (uint64_t key = line_and_column (loop->location))
      at.put (key, at.get (key) ? NULL : loop);
  unsigned i;
  tree decl;
  FOR_EACH_LOCAL_DECL (fun, i, decl)
    if (uint64_t key = line_and_column (DECL_SOURCE_LOCATION (decl));
        key && private_copy_p (decl) && !firstprivate.contains (decl))
      if (marked_loop **loop = at.get (key);
          loop && *loop
          && DECL_SOURCE_FILE (decl) == LOCATION_FILE ((*loop)->location))
        (*loop)->variables.safe_push (decl);
}

gx_private_scopes::gx_private_scopes (function *fun)
{
  auto_delete_vec<marked_loop> all;
  hash_set<tree> firstprivate;
  auto_vec<marked_loop *> at_start;
  at_start.safe_grow_cleared (last_basic_block_for_fn (fun));
  auto_vec<int> order = gx_block_order (fun);
  for (int index : order)
    {
      basic_block bb = BASIC_BLOCK_FOR_FN (fun, index);
      marked_loop *loop = at_start[index];
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i));
            call && gimple_call_internal_p (call))
          loop = read_marker (call, loop, all, *this);
        else if (call)
          workers_p |= gx_callee_level (call) <= GOMP_DIM_WORKER;
        else if (all.is_empty () && receives_p (gsi_stmt (i)))
          firstprivate.add (gimple_assign_lhs (gsi_stmt (i)));
      for (edge e : bb->succs)
        at_start[e->dest->index] = loop;
    }

  for (tree decl = BLOCK_VARS (DECL_INITIAL (fun->decl)); decl;
       decl = DECL_CHAIN (decl))
    if (!DECL_ARTIFICIAL (decl))
      outermost.add (decl);
  add_temporaries (fun, all, firstprivate);
  for (const marked_loop *loop : all)
    for (tree decl : loop->variables)
      if (loop->name && decl && VAR_P (decl))
        loops.put (DECL_UID (decl), loop->name);
  for (int index : order)
    values_leave_p
        |= at_start[index]
           && leaves_loop_p (BASIC_BLOCK_FOR_FN (fun, index), at_start);
}
