/* Lift a function from GIMPLE to the core IR: its blocks, PHIs and branches.

   1. Copy the control-flow graph.  Blocks keep GCC's numbers.
   2. Lift the parameters, and then the blocks in reverse postorder, so that
      each definition comes before its uses.  lifter.h lists the files that
      lift each kind of statement.
   3. Fill in the arguments of the PHIs.
   4. Merge the returned values in the exit block.
   5. Under -fchecking, verify the result.

   Nothing in GCC's IR changes.  Virtual operands and debug statements are left
   out, so -g makes no difference.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"
#include "gimple/lift/lifter.h"

extern "C"
{
#include "core/verify.h"
}

/* Whether a variable, such as a virtual table, holds NODE's address, or a
   thunk leads to it.  The lifter sees the other uses of its address.  */

static bool
referenced_from_data_p (cgraph_node *node, void *)
{
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_referring (i, reference); i++)
    if (is_a<varpool_node *> (reference->referring))
      return true;
  return node->thunk;
}

/* Return the axes on which threads can differ at the entry of L's function,
   whose OpenACC attribute is DIMENSIONS or null.  An OpenACC routine forks the
   axes of its own level and below, so its callers cannot differ on them.  Only
   the run-time library calls an outlined OpenMP region, and never from a simd
   loop.  */

static gx_axes
entry_axes (const gx_lifter &l, tree dimensions)
{
  tree decl = l.fun->decl;
  gx_axes axes = GX_ALL_AXES;
  if (gx_flat_p (decl))
    return axes;
  if (l.fn->kind == GX_KERNEL)
    axes = dimensions && oacc_get_fn_dim_size (decl, GOMP_DIM_GANG) == 1
               ? 0
               : GX_GANG;
  else if (dimensions && oacc_fn_attrib_level (dimensions) >= 0)
    axes = GX_GANG | ((1 << oacc_fn_attrib_level (dimensions)) - 1);
  else if (gx_outlined_p (decl))
    axes = GX_GANG | GX_WORKER;
  return axes | (l.target->vector_lanes ? GX_LANE : 0);
}

/* Set what holds of L's function as a whole.  */

static void
lift_properties (gx_lifter &l)
{
  tree decl = l.fun->decl, dimensions = oacc_get_fn_attrib (decl);
  gx_function *fn = l.fn;
  fn->flat = gx_flat_p (decl);
  if (gx_kernel_p (decl))
    fn->kind = GX_KERNEL;
  else
    fn->unknown_callers
        |= fndecl_built_in_p (decl)
           || lookup_attribute ("omp declare target indirect",
                                DECL_ATTRIBUTES (decl))
           || cgraph_node::get (decl)->call_for_symbol_thunks_and_aliases (
               referenced_from_data_p, NULL, true);
  fn->entry_axes = entry_axes (l, dimensions);
  fn->joins_keep_values = l.target->neuters_workers && dimensions
                          && !(fn->entry_axes & GX_WORKER)
                          && oacc_get_fn_dim_size (decl, GOMP_DIM_WORKER) != 1;
  l.frame_copies
      = l.target->frame_copies[flag_openacc || gx_flat_p (decl) ? GX_OPENACC
                                                                : GX_OPENMP];
  if (!gx_outlined_p (decl))
    l.frame_copies |= l.target->callee_frame_copies;
  fn->returns_forked = l.lanes_stay_apart_p = gx_lanes_stay_apart_p (l);
}

/* Lift the parameter DECL.  One that is not in SSA form is a local that starts
 * with a value.  */

static void
lift_parameter (gx_lifter &l, tree decl)
{
  gx_begin_parameter (l, decl);
  gx_id id = gx_emit (l, GX_OP_PARAM, TREE_TYPE (decl));
  l.insn (id).imm = l.fn->n_params++;
  l.fn->notes.at[l.note].insn = id;
  if (tree name = ssa_default_def (l.fun, decl))
    l.names[SSA_NAME_VERSION (name)]
        = { id, GX_NONE, GX_NONE, DECL_NAME (decl) };
  gx_record_parameter (l, ssa_default_def (l.fun, decl));
  if (INTEGRAL_TYPE_P (TREE_TYPE (decl)) && !TYPE_UNSIGNED (TREE_TYPE (decl)))
    l.signed_parameters.safe_push (id);
  if (!is_gimple_reg (decl))
    l.insn (gx_lift_write (l, decl, id)).flags |= GX_INSN_UNLISTED;
}

/* Lift the parameters, in the order of emit_on_arguments.  */

static void
lift_entry (gx_lifter &l)
{
  tree result = DECL_RESULT (l.fun->decl);
  for (tree decl = DECL_ARGUMENTS (l.fun->decl); decl;
       decl = DECL_CHAIN (decl))
    lift_parameter (l, decl);
  if (l.fun->static_chain_decl)
    lift_parameter (l, l.fun->static_chain_decl);
  if (result && DECL_BY_REFERENCE (result))
    lift_parameter (l, result);
  l.note = GX_NONE;
  if (l.fn->joins_keep_values)
    gx_emit_marker (l, GX_OP_FORK, GX_AXIS_WORKER);
}

/* If BB ends by testing whether this is the one worker that is to go on, the
   call that said so.  */

static gcall *
single_worker_test (const gx_lifter &l, basic_block bb)
{
  gcond *cond = safe_dyn_cast<gcond *> (gx_last_statement (bb));
  if (!l.target->neuters_workers || !cond
      || !integer_zerop (gimple_cond_rhs (cond))
      || (gimple_cond_code (cond) != EQ_EXPR
          && gimple_cond_code (cond) != NE_EXPR))
    return NULL;
  for (tree tested = gimple_cond_lhs (cond); TREE_CODE (tested) == SSA_NAME;)
    {
      gimple *def = SSA_NAME_DEF_STMT (tested);
      if (gcall *call = dyn_cast<gcall *> (def))
        {
          const gx_call_model *model = gx_model_of_call (l.target, call);
          return model && model->kind == GX_CALL_SINGLE_BEGIN ? call : NULL;
        }
      if (!POINTER_TYPE_P (TREE_TYPE (tested))
          || !(gimple_assign_cast_p (def)
               || gimple_assign_ssa_name_copy_p (def)))
        break;
      tested = gimple_assign_rhs1 (def);
    }
  return NULL;
}

/* If BB ends in such a test, the edge that the other workers take.  */

static edge
idle_edge (const gx_lifter &l, basic_block bb)
{
  if (!single_worker_test (l, bb))
    return NULL;
  edge if_true, if_false;
  extract_true_false_edges_from_block (bb, &if_true, &if_false);
  return gimple_cond_code (gx_last_statement (bb)) == EQ_EXPR ? if_false
                                                              : if_true;
}

/* Say in LIFTED for which values the branch before E takes it.  A switch's
   edge is described only if one label with one value leads along it.  */

static void
describe_edge (const gx_lifter &l, edge e, gx_edge &lifted)
{
  if (e->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE))
    lifted.when
        = e->flags & EDGE_TRUE_VALUE ? GX_WHEN_OTHERWISE : GX_WHEN_EQUAL;
  const unsigned most_labels = 64;
  gswitch *choice
      = e->src->index < NUM_FIXED_BLOCKS
            ? NULL
            : safe_dyn_cast<gswitch *> (gx_last_statement (e->src));
  if (!choice || gimple_switch_num_labels (choice) > most_labels)
    return;
  tree label = NULL_TREE;
  for (unsigned i = 0; i < gimple_switch_num_labels (choice); i++)
    if (gimple_switch_label_bb (l.fun, choice, i) == e->dest)
      {
        if (label)
          return;
        label = gimple_switch_label (choice, i);
      }
  if (label && !CASE_LOW (label))
    lifted.when = GX_WHEN_OTHERWISE;
  else if (label && !CASE_HIGH (label) && tree_fits_uhwi_p (CASE_LOW (label))
           && tree_to_uhwi (CASE_LOW (label)) <= INT8_MAX)
    {
      lifted.when = GX_WHEN_EQUAL;
      lifted.value = tree_to_uhwi (CASE_LOW (label));
    }
}

/* Copy the control-flow graph.  Edges keep their indices among a PHI's
 * arguments.
 */

static void
lift_graph (gx_lifter &l)
{
  for (int i = 0; i < last_basic_block_for_fn (l.fun); i++)
    gx_add_block (l.fn);
  basic_block bb;
  FOR_ALL_BB_FN (bb, l.fun)
    for (edge e : bb->preds)
      {
        gx_id id = gx_add_edge (l.fn, e->src->index, bb->index);
        l.fn->edges.at[id].idle = e == idle_edge (l, e->src);
        describe_edge (l, e, l.fn->edges.at[id]);
      }
}

/* Make STMT the statement in hand.  */

static void
begin (gx_lifter &l, gimple *stmt)
{
  gx_begin_statement (l, stmt);
  if (l.statements)
    {
      l.statements->safe_grow_cleared (l.note);
      l.statements->safe_push (stmt);
    }
  l.on_lanes_p = false;
  if (l.target->vector_lanes && !is_a<gphi *> (stmt) && !is_a<gcond *> (stmt))
    for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
      if (tree operand = gimple_op (stmt, i))
        l.on_lanes_p
            |= gx_lanes_type_p (l, TREE_TYPE (TREE_CODE (operand) == TREE_LIST
                                                  ? TREE_VALUE (operand)
                                                  : operand));
}

static void
emit_branch (gx_lifter &l, gx_id condition, gx_origin origin)
{
  l.on_lanes_p = false;
  gx_id id = gx_emit (l, GX_OP_BRANCH, void_type_node, { condition });
  l.insn (id).imm = origin;
  l.fn->notes.at[l.note].insn = id;
}

static void
lift_branch (gx_lifter &l, gimple *stmt, gx_id condition)
{
  gx_origin origin = gx_locate_branch (l, stmt);
  emit_branch (l, condition,
               idle_edge (l, gimple_bb (stmt)) ? GX_ORIGIN_NEUTERING : origin);
}

static bool
executed_p (const gimple *stmt)
{
  return !is_gimple_debug (stmt) && gimple_code (stmt) != GIMPLE_LABEL
         && gimple_code (stmt) != GIMPLE_PREDICT && !gimple_nop_p (stmt);
}

/* Lift STMT.  RESULTS has the value that each edge into the exit block brings.
 */

static void
lift_statement (gx_lifter &l, gimple *stmt, vec<gx_id> &results)
{
  begin (l, stmt);
  gx_id id;
  if (gassign *assign = dyn_cast<gassign *> (stmt))
    id = gx_lift_assignment (l, assign);
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    id = gx_lift_call (l, call);
  else if (gasm *assembly = dyn_cast<gasm *> (stmt))
    id = gx_lift_asm (l, assembly);
  else if (gcond *cond = dyn_cast<gcond *> (stmt))
    return lift_branch (
        l, stmt,
        gx_lift_comparison (l, gimple_cond_code (cond), boolean_type_node,
                            gimple_cond_lhs (cond), gimple_cond_rhs (cond)));
  else if (gswitch *choice = dyn_cast<gswitch *> (stmt))
    return lift_branch (l, stmt,
                        gx_lift_value (l, gimple_switch_index (choice)));
  else if (greturn *ret = dyn_cast<greturn *> (stmt);
           ret && gimple_return_retval (ret)
           && single_succ_p (gimple_bb (stmt)))
    {
      gx_id value = gx_lift_read (l, gimple_return_retval (ret));
      results[single_succ_edge (gimple_bb (stmt))->dest_idx] = value;
      id = gx_emit (l, GX_OP_COPY, TREE_TYPE (gimple_return_retval (ret)),
                    { value });
    }
  else
    id = gx_emit (l, GX_OP_PURE, void_type_node);
  if (l.insn (id).note != l.note)
    id = gx_emit (l, GX_OP_PURE, void_type_node);
  l.fn->notes.at[l.note].insn = id;
}

/* Whether BB begins the code that one worker runs alone.  Only the test just
   after the call leads there; a second one skips what the others receive.  */

static bool
single_worker_p (const gx_lifter &l, basic_block bb)
{
  for (edge e : bb->preds)
    if (gcall *call = single_worker_test (l, e->src);
        !call || gimple_bb (call) != e->src || e == idle_edge (l, e->src))
      return false;
  return true;
}

static void
lift_block (gx_lifter &l, basic_block bb, vec<gx_id> &results)
{
  l.block = bb->index;
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    if (tree name = gimple_phi_result (i.phi ()); !virtual_operand_p (name))
      {
        begin (l, i.phi ());
        gx_id phi = gx_emit (l, GX_OP_PHI, TREE_TYPE (name));
        gx_set_operands (l.fn, phi, EDGE_COUNT (bb->preds), NULL);
        gx_lift_write (l, name, phi);
        gx_record_statement (l, i.phi (), phi);
      }
  l.note = GX_NONE;
  if (single_worker_p (l, bb))
    gx_emit_marker (l, GX_OP_JOIN, GX_AXIS_WORKER);
  for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
       gsi_next (&i))
    if (gimple *stmt = gsi_stmt (i); executed_p (stmt))
      {
        gx_id first = l.fn->insns.count;
        lift_statement (l, stmt, results);
        gx_record_statement (l, stmt, first);
      }

  /* Exceptions, computed gotos and the like may send each thread its way.  */
  gimple *last = gx_last_statement (bb);
  if (EDGE_COUNT (bb->succs) > 1 && last && !is_a<gcond *> (last)
      && !is_a<gswitch *> (last))
    {
      gx_begin_statement (l, last);
      l.fn->notes.at[l.note].text = l.keep_text ? "<abnormal edges>" : NULL;
      gx_describe (l, "an exception or an indirect jump");
      emit_branch (l, gx_emit_varying (l, boolean_type_node, GX_ALL_AXES),
                   GX_ORIGIN_COMPILER);
    }
}

/* Fill in the PHIs of BB.  Their arguments are SSA names, or invariants that
 * go to the entry block.  */

static void
lift_phi_arguments (gx_lifter &l, basic_block bb)
{
  l.block = GX_ENTRY_BLOCK;
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    if (tree name = gimple_phi_result (i.phi ()); !virtual_operand_p (name))
      {
        gx_id phi = l.names[SSA_NAME_VERSION (name)].value;
        l.note = l.insn (phi).note;
        gx_record_phi_uses (l, i.phi ());
        for (unsigned k = 0; k < gimple_phi_num_args (i.phi ()); k++)
          {
            gx_id value = gx_lift_value (l, gimple_phi_arg_def (i.phi (), k));
            l.insn (phi).operands[k] = value;
          }
      }
}

/* End the exit block with a return of a PHI of RESULTS, if there are any.  */

static void
lift_exit (gx_lifter &l, vec<gx_id> &results)
{
  l.block = GX_EXIT_BLOCK;
  l.note = GX_NONE;
  l.on_lanes_p = l.target->vector_lanes;
  bool valued_p = false;
  for (gx_id &value : results)
    if (value != GX_NONE)
      valued_p = true;
    else
      value = gx_undefined (l);
  if (valued_p)
    gx_emit (l, GX_OP_RETURN, void_type_node,
             { gx_emit (l, GX_OP_PHI, NULL_TREE, results) });
  else
    gx_emit (l, GX_OP_RETURN, void_type_node);
}

/* Lift FUN into FN, which refers to the functions of UNIT.  If DRAFT_P, record
   only the calls among its statements.  KEEP_TEXT is as for gx_lift_function.
   Fill those of STATEMENTS, VALUES and ADDRESSES that are not null, as
   gx_draft describes them.  */

static void
lift_into (gx_function *fn, gx_lifted_unit *unit, function *fun, bool draft_p,
           bool keep_text, vec<gimple *> *statements, vec<gx_id> *values,
           hash_map<tree, gx_id> *addresses = NULL)
{
  gx_lifter l;
  l.unit = unit;
  l.target = unit->target;
  l.fun = fun;
  l.keep_text = keep_text;
  l.draft_p = draft_p;
  l.fn = fn;
  l.statements = statements;
  l.names.reserve_exact (num_ssa_names);
  while (l.names.length () < num_ssa_names)
    l.names.quick_push (gx_ssa_info ());

  lift_properties (l);
  gx_name_function (l);
  gx_find_directives (l);
  lift_graph (l);
  lift_entry (l);

  auto_vec<gx_id> results;
  while (results.length () < EDGE_COUNT (EXIT_BLOCK_PTR_FOR_FN (fun)->preds))
    results.safe_push (GX_NONE);
  auto_vec<int> order = gx_block_order (fun);
  for (int index : order)
    lift_block (l, BASIC_BLOCK_FOR_FN (fun, index), results);
  for (int index : order)
    lift_phi_arguments (l, BASIC_BLOCK_FOR_FN (fun, index));
  lift_exit (l, results);
  gx_record_function (l);
  if (flag_checking)
    if (const char *fault = gx_verify_function (&fn->arena, fn, &unit->ir))
      internal_error ("gpuxform: invalid core IR: %s", fault);
  if (addresses)
    for (auto [decl, address] : l.objects)
      addresses->put (decl, address);
  if (values)
    for (const gx_ssa_info &name : l.names)
      values->safe_push (name.value);
}

void
gx_lift_function (gx_lifted_unit *unit, function *fun, bool keep_text,
                  gx_lift_trace *trace)
{
  gx_id id = gx_function_id (unit, fun->decl);
  lift_into (unit->ir.functions.at[id], unit, fun, false, keep_text,
             trace ? &trace->statements : NULL, trace ? &trace->values : NULL);
  gx_mark_compiled (&unit->ir, id);
  unit->fences.empty ();
}

void
gx_lift_source (gx_lifted_unit *unit, function *fun)
{
  gx_function *fn = gx_function_of (unit, fun->decl);
  fn->source = GX_NEW (&fn->arena, gx_function, 1);
  fn->source->intent = fn->intent;
  lift_into (fn->source, unit, fun, true, false, NULL, NULL);
}

gx_draft::gx_draft (gx_lifted_unit *unit, function *fun, bool keep_text,
                    bool with_values)
{
  lift_into (&fn, unit, fun, !with_values, keep_text, &statements, &values,
             &addresses);
}

gx_queries::gx_queries (function *fun)
    : gx_draft (gx_current_unit (), fun, false, true),
      m_uniformity (gx_analyse_alone (&fn)),
      m_model (gx_model_of (m_uniformity, 0))
{
}

/* An address has no instruction to ask, and nor has code that only idle
   workers run.  */

gx_variation
gx_queries::variation (tree value) const
{
  if (CONSTANT_CLASS_P (value) && !VECTOR_TYPE_P (TREE_TYPE (value)))
    return { 0, GX_STRIDE_CONSTANT, 0 };
  gx_id id = TREE_CODE (value) == SSA_NAME ? values[SSA_NAME_VERSION (value)]
                                           : GX_NONE;
  if (id == GX_NONE || !gx_answered_p (m_model, id))
    return { GX_ALL_AXES, GX_STRIDE_UNKNOWN, 0 };
  return gx_value_variation (m_model, id);
}

gx_axes
gx_queries::branch_axes (basic_block bb) const
{
  if (EDGE_COUNT (bb->succs) < 2)
    return 0;
  return gx_reachable_p (gx_model_flow (m_model), bb->index)
             ? gx_use_variation (m_model, fn.blocks.at[bb->index].last, 0).axes
             : +GX_ALL_AXES;
}

gx_axes
gx_queries::control_axes (basic_block bb) const
{
  return gx_reachable_p (gx_model_flow (m_model), bb->index)
             ? gx_control_axes (m_model, bb->index)
             : +GX_ALL_AXES;
}

gx_demand
gx_queries::demand () const
{
  return gx_find_demand (&gx_current_target ()->allocator, &fn, !flag_openacc,
                         m_model);
}
