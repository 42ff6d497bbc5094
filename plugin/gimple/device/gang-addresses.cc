/* Give the addresses of gang-private variables on amdgcn a form that GCC can
   convert.

   The pass "oaccdevlow" moves such a variable to LDS, and turns each &V in a
   statement into a flat address, which is no constant.  It overlooks the
   arguments of PHIs and the addresses of parts, and leaves invalid GIMPLE
   where &V was inside an operand that had to be constant.  GCC then crashes in
   convert_memory_address_addr_space_1.  So each of those addresses is first
   computed by a statement of its own, from &V:

       if (p != &v[5])     =>    _1 = &MEM[&v][5];
                                 if (p != _1)

   An array's type then has the address space, and its elements have none.  So
   the loop optimisers make addresses in it that claim to be flat, and crash or
   lose their upper halves.  A variable with a subscript that is no constant is
   therefore reached through its flat address, in all its accesses, as the
   device keeps no order between those and the instructions for LDS:

       x = v[i];           =>    _1 = &v;
                                 x = (*_1)[i];

   The optimisers make such addresses in the other variables too, as when they
   merge stores.  A second pass converts those:

       MEM [(char *) &v] = x;    =>    _1 = (char *) (<LDS> char *) &v;
                                       MEM [_1] = x;

   "oaccdevlow" also leaves the address space on the types of a structure's
   fields, for all their uses in all functions.  A third pass puts those back.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"

void
gx_find_gang_variables (function *fun, hash_set<tree> *variables)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i);
          gimple_call_internal_p (stmt, IFN_UNIQUE)
          && TREE_INT_CST_LOW (gimple_call_arg (stmt, 0))
                 == IFN_UNIQUE_OACC_PRIVATE
          && wi::to_wide (gimple_call_arg (stmt, 2)) == GOMP_DIM_GANG)
        for (unsigned n = 3; n < gimple_call_num_args (stmt); n++)
          variables->add (TREE_OPERAND (gimple_call_arg (stmt, n), 0));
}

/* Whether OPERAND is an address in one of the VARIABLES.  */

static bool
address_in_p (tree operand, hash_set<tree> &variables)
{
  return operand && TREE_CODE (operand) == ADDR_EXPR
         && variables.contains (get_base_address (TREE_OPERAND (operand, 0)));
}

/* Return the place in REFERENCE that holds its base.  */

static tree *
base_place (tree *reference)
{
  while (handled_component_p (*reference))
    reference = &TREE_OPERAND (*reference, 0);
  return reference;
}

/* Add to INDEXED those VARIABLES that STMT reaches at a variable offset.  */

static void
find_indexed (gimple *stmt, hash_set<tree> &variables, hash_set<tree> &indexed)
{
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (tree operand = gimple_op (stmt, n);
        operand && handled_component_p (operand))
      if (poly_int64 offset;
          variables.contains (get_base_address (operand))
          && !get_addr_base_and_unit_offset (operand, &offset))
        indexed.add (get_base_address (operand));
}

/* Make the statement at AT reach each of the VARIABLES through its address. */

static void
access_through_pointer (gimple_stmt_iterator *at, hash_set<tree> &variables)
{
  gimple *stmt = gsi_stmt (*at);
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (tree *operand = gimple_op_ptr (stmt, n);
        *operand && (DECL_P (*operand) || REFERENCE_CLASS_P (*operand)))
      if (tree variable = get_base_address (*operand);
          variables.contains (variable))
        {
          tree address = build_fold_addr_expr (variable);
          tree pointer = make_ssa_name (TREE_TYPE (address));
          gsi_insert_before (at, gimple_build_assign (pointer, address),
                             GSI_SAME_STMT);
          if (tree *base = base_place (operand); *base == variable)
            *base = build_simple_mem_ref (pointer);
          else
            TREE_OPERAND (*base, 0) = pointer;
          TREE_THIS_VOLATILE (*base_place (operand))
              |= TREE_THIS_VOLATILE (variable);
          update_stmt (stmt);
        }
}

/* Return a statement that sets a new name to ADDRESS.  */

static gassign *
compute_address (tree address)
{
  address = unshare_expr (address);
  tree *base = base_place (&TREE_OPERAND (address, 0));
  if (handled_component_p (TREE_OPERAND (address, 0)) && DECL_P (*base))
    *base = build_simple_mem_ref (build_fold_addr_expr (*base));
  return gimple_build_assign (make_ssa_name (TREE_TYPE (address)), address);
}

static void
hoist_from_statement (gimple_stmt_iterator *at, hash_set<tree> &variables)
{
  gimple *stmt = gsi_stmt (*at);
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (tree *operand = gimple_op_ptr (stmt, n);
        address_in_p (*operand, variables)
        && !DECL_P (TREE_OPERAND (*operand, 0)))
      {
        gassign *address = compute_address (*operand);
        gsi_insert_before (at, address, GSI_SAME_STMT);
        *operand = gimple_assign_lhs (address);
        if (gimple_assign_single_p (stmt))
          gimple_assign_set_rhs_code (stmt, SSA_NAME);
        update_stmt (stmt);
      }
}

/* If the call at AT returns a structure into one of the VARIABLES, let it
   store through a pointer.  The callee may be given that.  */

static void
hoist_from_result (gimple_stmt_iterator *at, hash_set<tree> &variables)
{
  gcall *call = dyn_cast<gcall *> (gsi_stmt (*at));
  tree result = call ? gimple_call_lhs (call) : NULL_TREE;
  if (!result || is_gimple_reg_type (TREE_TYPE (result))
      || !variables.contains (get_base_address (result)))
    return;
  gassign *address = compute_address (build_fold_addr_expr (result));
  gsi_insert_before (at, address, GSI_SAME_STMT);
  gimple_call_set_lhs (call,
                       build_simple_mem_ref (gimple_assign_lhs (address)));
  update_stmt (call);
}

static void
hoist_from_phi (gphi *phi, hash_set<tree> &variables)
{
  for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
    if (edge e = gimple_phi_arg_edge (phi, n);
        address_in_p (gimple_phi_arg_def (phi, n), variables)
        && !(e->flags & EDGE_ABNORMAL))
      {
        gassign *address = compute_address (gimple_phi_arg_def (phi, n));
        gsi_insert_on_edge (e, address);
        SET_PHI_ARG_DEF (phi, n, gimple_assign_lhs (address));
      }
}

/* The places in the types of this function's gang-private variables that name
   other types, and what they held before "oaccdevlow".  */
static vec<std::pair<tree *, tree>> part_types;

/* Add the places in the types of the VARIABLES to those.  */

static void
save_part_types (hash_set<tree> &variables)
{
  hash_set<tree> seen;
  auto_vec<tree> worklist;
  auto save = [&] (tree owner) {
    part_types.safe_push ({ &TREE_TYPE (owner), TREE_TYPE (owner) });
    worklist.safe_push (TREE_TYPE (owner));
  };
  for (tree variable : variables)
    worklist.safe_push (TREE_TYPE (variable));
  while (!worklist.is_empty ())
    if (tree type = worklist.pop (); seen.add (type))
      continue;
    else if (TREE_CODE (type) == ARRAY_TYPE)
      save (type);
    else if (RECORD_OR_UNION_TYPE_P (type))
      for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
        if (TREE_CODE (field) == FIELD_DECL)
          save (field);
}

static void
restore_part_types (function *)
{
  for (auto [place, type] : part_types)
    *place = type;
  part_types.release ();
}

static void
hoist_gang_addresses (function *fun)
{
  hash_set<tree> variables;
  if (gx_function_changes (fun->decl).repair)
    gx_find_gang_variables (fun, &variables);
  if (variables.is_empty ())
    return;
  save_part_types (variables);
  hash_set<tree> indexed;
  basic_block bb;
  if (optimize)
    FOR_EACH_BB_FN (bb, fun)
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (!is_gimple_debug (gsi_stmt (i)))
          find_indexed (gsi_stmt (i), variables, indexed);
  FOR_EACH_BB_FN (bb, fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i);
           gsi_next (&i))
        hoist_from_phi (i.phi (), variables);
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (!is_gimple_debug (gsi_stmt (i)))
          {
            hoist_from_statement (&i, variables);
            hoist_from_result (&i, variables);
            if (!gimple_clobber_p (gsi_stmt (i)))
              access_through_pointer (&i, indexed);
          }
    }
  gsi_commit_edge_inserts ();
}

/* If ADDRESS is in LDS but has the type of a flat pointer, add statements to
 *SEQ that compute it rightly, and return their result.  Else return null.  */

static tree
convert_to_flat (tree address, gimple_seq *seq)
{
  if (TREE_CODE (address) != ADDR_EXPR
      || TYPE_ADDR_SPACE (TREE_TYPE (TREE_TYPE (address))))
    return NULL_TREE;
  tree variable = get_base_address (TREE_OPERAND (address, 0));
  if (!VAR_P (variable) || !TYPE_ADDR_SPACE (TREE_TYPE (variable)))
    return NULL_TREE;

  tree near = build_fold_addr_expr (variable), type = TREE_TYPE (address);
  tree flat = make_ssa_name (type), result = make_ssa_name (type);
  gimple_seq_add_stmt (
      seq, gimple_build_assign (flat, ADDR_SPACE_CONVERT_EXPR, near));
  tree object = unshare_expr (TREE_OPERAND (address, 0));
  tree *base = base_place (&object);
  if (*base == variable)
    *base = build2 (MEM_REF, TREE_TYPE (variable), flat,
                    build_int_cst (type, 0));
  else
    TREE_OPERAND (*base, 0) = flat;
  gimple_seq_add_stmt (
      seq, gimple_build_assign (result, build1 (ADDR_EXPR, type, object)));
  return result;
}

/* A callback of walk_gimple_op, whose information is a gimple_seq.  */

static tree
convert_operand (tree *operand, int *descend_p, void *data)
{
  gimple_seq *seq
      = static_cast<gimple_seq *> (static_cast<walk_stmt_info *> (data)->info);
  if (tree flat = convert_to_flat (*operand, seq))
    *operand = flat;
  *descend_p
      = !is_gimple_min_invariant (*operand) && !IS_TYPE_OR_DECL_P (*operand);
  return NULL_TREE;
}

static void
convert_gang_addresses (function *fun)
{
  if (!gx_function_changes (fun->decl).repair)
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    {
      for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i);
           gsi_next (&i))
        for (edge e : bb->preds)
          if (gimple_seq seq = NULL;
              tree flat
              = convert_to_flat (PHI_ARG_DEF_FROM_EDGE (i.phi (), e), &seq))
            {
              gsi_insert_seq_on_edge (e, seq);
              SET_PHI_ARG_DEF (i.phi (), e->dest_idx, flat);
            }
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        {
          gimple *stmt = gsi_stmt (i);
          gimple_seq seq = NULL;
          walk_stmt_info walk = {};
          walk.info = &seq;
          if (!is_gimple_debug (stmt) && !gimple_clobber_p (stmt))
            walk_gimple_op (stmt, convert_operand, &walk);
          if (!seq)
            continue;
          gsi_insert_seq_before (&i, seq, GSI_SAME_STMT);
          if (gimple_assign_single_p (stmt))
            gimple_assign_set_rhs_code (stmt,
                                        TREE_CODE (gimple_assign_rhs1 (stmt)));
          update_stmt (stmt);
        }
    }
  gsi_commit_edge_inserts ();
}

GX_DEFINE_PASS (flat_gang_addresses)
    = { .gate = gx_neuters_workers_p, .run = convert_gang_addresses };
GX_DEFINE_PASS (gang_addresses)
    = { .gate = gx_neuters_workers_p, .run = hoist_gang_addresses };
GX_DEFINE_PASS (gang_types) = { .gate = gx_neuters_workers_p,
                                .run = restore_part_types,
                                .skip = restore_part_types };
