/* Find the values that a simd loop would get wrong if it had lanes.

   GCC starts the loop's index at the lane's number, and steps it by 32.  At
   the end it makes the lanes equal again in the variables of a reduction or a
   lastprivate clause, by exchanges between them.  It does nothing else, so

       #pragma omp simd linear(j : 2)     #pragma omp simd
       for (i = 0; i < n; i++)            for (i = 0; i < n; i++)
         a[j] = i, j += 2;                  if (a[i] == key)
                                              found = i;

   go wrong: each lane counts J from the start, and only one has FOUND.

   A variable that the loop steps, and whose first value is not made from the
   lane's number, is of the first kind.  The second is seen by propagating "may
   differ by lane" forward, through SSA names and the loop's private variables,
   until it meets an exchange or the code after the loop.

   Nor does GCC ask whether the index can take those steps: an unsigned one
   that counts down to zero wraps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/common/pass.h"

/* The loop of VIEW, and the values that it hands to the exchanges.  */
struct shape
{
  const gx_simd_view &view;
  class loop *loop; /* Null if the optimisers have dissolved it.  */
  hash_map<tree, const gx_local *> privates;

  /* SSA names and private variables.  The lanes' values of those in REDUCED
     are combined, and one lane's of those in CHOSEN is copied to all.  */
  hash_set<tree> reduced, chosen;

  explicit shape (const gx_simd_view &view);

  bool
  in_loop_p (const gimple *stmt) const
  {
    return loop ? flow_bb_inside_loop_p (loop, gimple_bb (stmt))
                : view.inside_p (stmt);
  }

  /* The private variable of which REFERENCE is a part, or null.  */
  tree
  private_base (tree reference)
  {
    tree base = reference ? get_base_address (reference) : NULL_TREE;
    return base && privates.get (base) ? base : NULL_TREE;
  }
};

/* Add to SET the values and variables from which VALUE is made, back to those
   that the loop of S computes.  */

static void
trace_back (shape &s, tree value, hash_set<tree> &set)
{
  auto_vec<tree, 16> open;
  for (open.quick_push (value); !open.is_empty ();)
    {
      value = open.pop ();
      if (tree variable = s.private_base (value))
        set.add (variable);
      if (TREE_CODE (value) != SSA_NAME || set.add (value))
        continue;
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (!s.view.inside_p (def))
        continue;
      if (gphi *phi = dyn_cast<gphi *> (def))
        {
          /* In the loop, another variable's value may be among them.  */
          for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
            if (tree argument = gimple_phi_arg_def (phi, i);
                !s.in_loop_p (phi)
                || (TREE_CODE (argument) == SSA_NAME
                    && SSA_NAME_VAR (argument) == SSA_NAME_VAR (value)))
              open.safe_push (argument);
        }
      else if (is_gimple_assign (def) && !s.in_loop_p (def))
        {
          tree operand;
          ssa_op_iter iterator;
          FOR_EACH_SSA_TREE_OPERAND (operand, def, iterator, SSA_OP_USE)
            open.safe_push (operand);
          if (gimple_assign_load_p (def))
            open.safe_push (gimple_assign_rhs1 (def));
        }
    }
}

/* The simd loop in the region of ENTRY, or null if there is none any more.  */

static class loop *
loop_of_region (gcall *entry, gx_simt_regions &regions)
{
  class loop *outermost = NULL;
  for (gimple *stmt : regions.statements)
    if (class loop *loop = gimple_bb (stmt)->loop_father;
        loop->safelen && loop->header == gimple_bb (stmt)
        && regions.around (stmt) == entry
        && !flow_bb_inside_loop_p (loop, gimple_bb (entry))
        && (!outermost || flow_loop_nested_p (loop, outermost)))
      outermost = loop;
  return outermost;
}

shape::shape (const gx_simd_view &view)
    : view (view), loop (loop_of_region (view.entry, view.regions))
{
  for (const gx_local *local : view.locals)
    if (view.simd.owner_of (local->decl) == view.index)
      privates.put (local->decl, local);
  for (gimple *stmt : view.statements)
    if (gimple_call_internal_p (stmt, IFN_GOMP_SIMT_XCHG_BFLY))
      trace_back (*this, gimple_call_arg (stmt, 0), reduced);
    else if (gx_exchange_p (stmt))
      if (tree sent = gimple_call_arg (stmt, 0); TREE_CODE (sent) != ADDR_EXPR)
        {
          if (gimple *def
              = TREE_CODE (sent) == SSA_NAME ? SSA_NAME_DEF_STMT (sent) : NULL;
              def && gimple_assign_load_p (def))
            sent = gimple_assign_rhs1 (def);
          if (tree variable = private_base (sent))
            chosen.add (variable);
        }
}

/* The statements, SSA names and private variables that may differ by lane.  */
struct propagation
{
  shape &s;
  hash_set<gimple *> statements;
  hash_set<tree> values;
  auto_vec<gimple *> reached; /* STATEMENTS, in order.  */

  explicit propagation (shape &s);

  void
  add (gimple *stmt)
  {
    if (!is_gimple_debug (stmt) && !statements.add (stmt))
      reached.safe_push (stmt);
  }

  void add_value (tree value);
  void visit (gimple *stmt);
};

/* VALUE, an SSA name or a private variable, may differ.  After the loop it
   does not if the lanes exchange it.  */

void
propagation::add_value (tree value)
{
  if (values.add (value))
    return;
  bool merged_p = s.reduced.contains (value) || s.chosen.contains (value);
  auto add_use = [this, merged_p] (gimple *use) {
    if (!merged_p || s.in_loop_p (use))
      add (use);
  };
  if (TREE_CODE (value) == SSA_NAME)
    {
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, value)
        add_use (USE_STMT (use));
    }
  else
    for (gimple *use : (*s.privates.get (value))->uses)
      if (s.view.inside_p (use))
        add_use (use);
}

void
propagation::visit (gimple *stmt)
{
  if (gx_exchange_p (stmt)
      || gimple_call_internal_p (stmt, IFN_GOMP_SIMT_VOTE_ANY)
      || gimple_call_internal_p (stmt, IFN_GOMP_SIMT_LAST_LANE)
      || !(s.view.inside_p (stmt) || is_a<gphi *> (stmt)))
    return;
  def_operand_p def;
  ssa_op_iter iterator;
  FOR_EACH_PHI_OR_STMT_DEF (def, stmt, iterator, SSA_OP_DEF)
  if (!virtual_operand_p (DEF_FROM_PTR (def)))
    add_value (DEF_FROM_PTR (def));
  if (tree variable = s.private_base (gimple_get_lhs (stmt)))
    add_value (variable);
  if (is_ctrl_stmt (stmt))
    for (basic_block bb : get_dominated_by (CDI_DOMINATORS, gimple_bb (stmt)))
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i);
           gsi_next (&i))
        add (i.phi ());
}

/* Start from the lane's number, and from all that can bring a difference into
   a statement of the loop by other ways than its operands.  */

propagation::propagation (shape &s) : s (s)
{
  calculate_dominance_info (CDI_DOMINATORS);
  for (gimple *stmt : s.view.statements)
    if (gimple_call_internal_p (stmt, IFN_GOMP_SIMT_LANE)
        || (s.in_loop_p (stmt)
            && (is_a<gphi *> (stmt) || gimple_has_side_effects (stmt))))
      add (stmt);
  for (const gx_local *local : s.view.locals)
    if (s.privates.get (local->decl))
      add_value (local->decl);
  for (unsigned i = 0; i < reached.length (); i++)
    visit (reached[i]);
}

/* Whether VALUE is undefined on every path that does not come through the
   region of S.  */

static bool
undefined_p (const shape &s, tree value)
{
  auto_vec<tree, 16> open;
  hash_set<tree> seen;
  for (open.quick_push (value); !open.is_empty ();)
    {
      value = open.pop ();
      if (TREE_CODE (value) != SSA_NAME)
        return false;
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (seen.add (value) || ssa_undefined_value_p (value, false)
          || (gimple_bb (def) && s.in_loop_p (def)))
        continue;
      gphi *phi = dyn_cast<gphi *> (def);
      if (!phi)
        return false;
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        open.safe_push (gimple_phi_arg_def (phi, i));
    }
  return true;
}

/* Whether VALUE, which is set before the loop of S, is made from the lane's
   number.  */

static bool
from_lane_p (const shape &s, tree value)
{
  auto_vec<tree, 16> open;
  hash_set<tree> seen;
  for (open.quick_push (value); !open.is_empty ();)
    if (value = open.pop ();
        TREE_CODE (value) == SSA_NAME && !seen.add (value))
      if (gimple *def = SSA_NAME_DEF_STMT (value); s.view.inside_p (def))
        {
          if (gimple_call_internal_p (def, IFN_GOMP_SIMT_LANE))
            return true;
          use_operand_p use;
          ssa_op_iter iterator;
          FOR_EACH_PHI_OR_STMT_USE (use, def, iterator, SSA_OP_USE)
            open.safe_push (USE_FROM_PTR (use));
        }
  return false;
}

/* Whether PHI, of the header of the loop of S, steps a variable that starts
   the same in all lanes.  */

static bool
linear_phi_p (shape &s, gphi *phi)
{
  tree result = gimple_phi_result (phi);
  if (virtual_operand_p (result) || s.reduced.contains (result))
    return false;
  bool defined_p = false;
  for (edge e : gimple_bb (phi)->preds)
    {
      tree value = PHI_ARG_DEF_FROM_EDGE (phi, e);
      if (s.reduced.contains (value) && flow_bb_inside_loop_p (s.loop, e->src))
        return false;
      defined_p |= !flow_bb_inside_loop_p (s.loop, e->src)
                   && !undefined_p (s, value) && !from_lane_p (s, value);
    }

  /* It is stepped only if something other than a PHI reads it.  */
  auto_vec<tree, 16> open;
  hash_set<tree> seen;
  for (open.quick_push (result); defined_p && !open.is_empty ();)
    {
      use_operand_p use;
      imm_use_iterator iterator;
      tree name = open.pop ();
      FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (gimple *user = USE_STMT (use);
            !is_gimple_debug (user) && s.in_loop_p (user))
          {
            if (!is_a<gphi *> (user))
              return true;
            if (!seen.add (gimple_phi_result (user)))
              open.safe_push (gimple_phi_result (user));
          }
    }
  return false;
}

/* The same for LOCAL, a private scalar whose address is taken.  Only a linear
   one, a reduction and the index are set before the loop.  */

static bool
linear_variable_p (shape &s, const gx_local &local)
{
  if (!is_gimple_reg_type (TREE_TYPE (local.decl))
      || s.reduced.contains (local.decl))
    return false;
  bool set_p = false;
  for (gimple *stmt : local.uses)
    if (gimple_assign_single_p (stmt) && s.view.inside_p (stmt)
        && !s.in_loop_p (stmt)
        && s.private_base (gimple_assign_lhs (stmt)) == local.decl)
      {
        tree value = gimple_assign_rhs1 (stmt);
        gimple *def
            = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
        if (dominated_by_p (CDI_DOMINATORS, gimple_bb (stmt), s.loop->header)
            || (def && gx_exchange_p (def)))
          continue;
        if (from_lane_p (s, value))
          return false;
        set_p = true;
      }
  return set_p;
}

/* The variable or SSA name that the loop of S steps wrongly, or null.  */

static tree
find_linear (shape &s)
{
  if (!s.loop)
    return NULL_TREE;
  for (gphi_iterator i = gsi_start_phis (s.loop->header); !gsi_end_p (i);
       gsi_next (&i))
    if (linear_phi_p (s, i.phi ()))
      return gimple_phi_result (i.phi ());
  for (const gx_local *local : s.view.locals)
    if (s.privates.get (local->decl) && linear_variable_p (s, *local))
      return local->decl;
  return NULL_TREE;
}

/* Whether STMT, which DIFFERS has reached, takes a difference between the
   lanes out of the loop.  Between the loop and the end of the region, that is
   a copy into a variable that they share.  */

static bool
leaks_p (propagation &differs, gimple *stmt)
{
  shape &s = differs.s;
  if (is_a<gphi *> (stmt) || s.in_loop_p (stmt) || gimple_clobber_p (stmt))
    return false;
  if (!s.view.inside_p (stmt))
    return true;
  if (!EDGE_COUNT (gimple_bb (stmt)->succs))
    return false;
  if (gx_exchange_p (stmt))
    return TREE_CODE (gimple_call_arg (stmt, 0)) == ADDR_EXPR;
  if (is_gimple_call (stmt))
    return !gimple_call_internal_p (stmt) && gimple_vdef (stmt)
           && gimple_call_num_args (stmt) > 1
           && !(TREE_CODE (gimple_call_arg (stmt, 0)) == ADDR_EXPR
                && s.private_base (
                    TREE_OPERAND (gimple_call_arg (stmt, 0), 0)));
  if (!gimple_store_p (stmt) || s.private_base (gimple_get_lhs (stmt)))
    return false;
  tree base = get_base_address (gimple_get_lhs (stmt));
  return DECL_P (base) || !differs.values.contains (TREE_OPERAND (base, 0));
}

/* The user's name for something that STMT reads and that DIFFERS has.  */

static const char *
name_of_operand (propagation &differs, gimple *stmt)
{
  tree operand;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
    if (differs.values.contains (operand))
      if (const char *name = gx_variable_name (cfun, operand))
        return name;
  return NULL;
}

gx_lane_verdict
gx_check_lane_values (const gx_simd_view &view)
{
  shape s (view);
  propagation differs (s);
  for (gimple *stmt : differs.reached)
    if (leaks_p (differs, stmt))
      return { GX_LANES_LAST_VALUE, name_of_operand (differs, stmt), 0, 0 };
  for (gimple *stmt : view.statements)
    if (gx_exchange_p (stmt)
        && !gx_exchangeable_p (TREE_TYPE (gimple_call_arg (stmt, 0))))
      return { GX_LANES_LAST_VALUE, NULL, 0, 0 };
  if (tree variable = find_linear (s))
    return { GX_LANES_LINEAR, gx_variable_name (cfun, variable), 0, 0 };
  return {};
}

/* The value of NAME, if the index of a loop is 0 and it has one lane.  */

static tree
value_after_one_step (tree name)
{
  gimple *def = SSA_NAME_DEF_STMT (name);
  if (is_a<gphi *> (def) && bb_loop_header_p (gimple_bb (def))
      && gimple_bb (def)->loop_father->safelen)
    return build_zero_cst (TREE_TYPE (name));
  if (gimple_call_internal_p (def, IFN_GOMP_SIMT_VF))
    return build_one_cst (TREE_TYPE (name));
  tree value = is_gimple_assign (def) && !gimple_vuse (def)
                   ? gimple_fold_stmt_to_constant (def, value_after_one_step)
                   : NULL_TREE;
  return value ? value : name;
}

/* A bound that is known only at run time is taken to be far from the limits of
   a type of 32 bits or more, but for zero.  */

bool
gx_index_may_wrap_p (gcall *entry, gx_simt_regions &regions)
{
  class loop *loop = loop_of_region (entry, regions);
  gcond *test = loop
                    ? safe_dyn_cast<gcond *> (gx_last_statement (loop->header))
                    : NULL;
  if (!test || !loop->latch)
    return false;
  auto index_p = [loop] (tree t) {
    return TREE_CODE (t) == SSA_NAME && is_a<gphi *> (SSA_NAME_DEF_STMT (t))
           && gimple_bb (SSA_NAME_DEF_STMT (t)) == loop->header;
  };
  tree index = gimple_cond_lhs (test), bound = gimple_cond_rhs (test);
  tree_code code = gimple_cond_code (test);
  if (!index_p (index))
    {
      std::swap (index, bound);
      code = swap_tree_comparison (code);
    }
  tree type = TREE_TYPE (index);
  if (!index_p (index) || !INTEGRAL_TYPE_P (type))
    return false;

  tree next = PHI_ARG_DEF_FROM_EDGE (as_a<gphi *> (SSA_NAME_DEF_STMT (index)),
                                     loop_latch_edge (loop));
  tree known
      = TREE_CODE (next) == SSA_NAME ? value_after_one_step (next) : next;
  widest_int step = TREE_CODE (known) == INTEGER_CST
                        ? widest_int::from (wi::to_wide (known), SIGNED)
                    : code == LT_EXPR || code == LE_EXPR ? 1
                                                         : -1;
  if (TREE_CODE (bound) != INTEGER_CST)
    return TYPE_PRECISION (type) < 32
           || (TYPE_UNSIGNED (type) && wi::neg_p (step));
  return !wi::fits_to_tree_p (wi::to_widest (bound) + step * 32, type);
}
