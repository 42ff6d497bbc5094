/* Mark device code, so that a simulator can check the analysis's answers.

   A mark is a volatile asm that holds only a comment, so the code still runs
   on a GPU.  Marks go in after the function has been lifted, and so do not
   change the answers.

     mark.value N, CYCLE, REGISTER   the register of claim N
     mark.iteration CYCLE, LAST      the header of CYCLE; LAST is the last of
                                     the cycles inside it
     mark.call N, CYCLE              call number N follows
     mark.fork COUNT                 an OpenACC vector loop starts, in a
                                     function with COUNT cycles

   All but the first let the simulator tell which lanes run a statement
   together, as doc/uniformity.md defines it.  Cycles are numbered in preorder.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/mark.h"

#include "gimple/common/pass.h"

#include <initializer_list>

struct marker
{
  const gx_lift_trace &trace;
  gx_claim_marks *marks;
  gx_id function;
  const gx_function *fn;
  gx_flow flow;
  gx_groups insns; /* By note.  */

  /* The cycle of the statement in hand, and what is to go around it.  */
  gx_id cycle;
  gimple_seq before, after;
};

/* Add the mark KIND to *SEQUENCE, with NUMBERS and then OPERAND, if any.  */

static void
add_mark (gimple_seq *sequence, const char *kind,
          std::initializer_list<int> numbers, tree operand = NULL_TREE)
{
  pretty_printer text;
  const char *separator = " ";
  pp_string (&text, GX_MARK_PREFIX "mark.");
  pp_string (&text, kind);
  for (int number : numbers)
    {
      pp_string (&text, separator);
      pp_decimal_int (&text, number);
      separator = ", ";
    }
  pp_string (&text, operand ? ", %0;" : ";");

  gimple_seq_add_stmt_without_update (
      sequence,
      gx_build_asm (pp_formatted_text (&text), "r", operand, NULL_TREE));
}

/* Whether VALUE is a variable that fits one register.  */

static bool
markable_p (tree value)
{
  if (!value || TREE_CODE (value) != SSA_NAME || virtual_operand_p (value))
    return false;
  tree type = TREE_TYPE (value);
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)
          || SCALAR_FLOAT_TYPE_P (type))
         && TYPE_PRECISION (type) <= 64;
}

/* Mark VALUE as the result of INSN, or as its first operand.  */

static void
mark_value (marker &m, tree value, gx_id insn, bool operand_p)
{
  if (!markable_p (value) || insn == GX_NONE)
    return;
  uint8_t bits = TYPE_PRECISION (TREE_TYPE (value));
  gx_id number
      = gx_add_claim_mark (m.marks, { m.function, insn, operand_p, bits });
  add_mark (operand_p ? &m.before : &m.after, "value", { number, m.cycle },
            value);
}

static void
mark_result (marker &m, tree name)
{
  if (markable_p (name))
    mark_value (m, name, m.trace.values[SSA_NAME_VERSION (name)], false);
}

/* Return SUM, which may be null, plus TERM unless that is null or invariant.
 */

static tree
plus (marker &m, tree sum, tree term)
{
  if (!term || is_gimple_min_invariant (term))
    return sum;
  gimple_seq steps = NULL;
  term = force_gimple_operand (fold_convert (sizetype, unshare_expr (term)),
                               &steps, true, NULL_TREE);
  gimple_seq_add_seq_without_update (&m.before, steps);
  return sum ? gimple_build (&m.before, PLUS_EXPR, sizetype, sum, term) : term;
}

/* The address of REFERENCE, less what all lanes have in common.  Taking the
   address of a variable would change where it is kept.  */

static tree
varying_part (marker &m, tree reference)
{
  poly_int64 size, position;
  machine_mode mode;
  tree offset;
  int unsigned_p, reversed_p, volatile_p;
  tree base = get_inner_reference (reference, &size, &position, &offset, &mode,
                                   &unsigned_p, &reversed_p, &volatile_p);
  tree sum = plus (m, NULL_TREE, offset);
  if (TREE_CODE (base) == MEM_REF || TREE_CODE (base) == TARGET_MEM_REF)
    sum = plus (m, sum, TREE_OPERAND (base, 0));
  if (TREE_CODE (base) != TARGET_MEM_REF)
    return sum;
  tree index = TMR_INDEX (base);
  if (index && TMR_STEP (base))
    index = size_binop (MULT_EXPR, fold_convert (sizetype, index),
                        fold_convert (sizetype, TMR_STEP (base)));
  return plus (m, plus (m, sum, index), TMR_INDEX2 (base));
}

/* The address of ACCESS, which comes from STMT, or null.  */

static tree
address_of (marker &m, gimple *stmt, const gx_insn &access)
{
  if (gimple_assign_single_p (stmt))
    {
      tree reference = access.op == GX_OP_LOAD ? gimple_assign_rhs1 (stmt)
                                               : gimple_assign_lhs (stmt);
      return TREE_CODE (reference) == WITH_SIZE_EXPR
                 ? NULL_TREE
                 : varying_part (m, reference);
    }
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    if (m.trace.values[SSA_NAME_VERSION (name)] == access.operands[0])
      return name;
  return NULL_TREE;
}

/* What the branch STMT tests, or null.  */

static tree
condition_of (marker &m, gimple *stmt)
{
  if (gswitch *choice = dyn_cast<gswitch *> (stmt))
    return gimple_switch_index (choice);
  if (!is_a<gcond *> (stmt))
    return NULL_TREE;
  tree truth = make_ssa_name (boolean_type_node);
  gimple_seq_add_stmt_without_update (
      &m.before, gimple_build_assign (truth, gimple_cond_code (stmt),
                                      unshare_expr (gimple_cond_lhs (stmt)),
                                      unshare_expr (gimple_cond_rhs (stmt))));
  return truth;
}

static void
mark_insn (marker &m, gimple *stmt, gx_id id)
{
  const gx_insn &insn = m.fn->insns.at[id];
  if (insn.op == GX_OP_BRANCH)
    mark_value (m, condition_of (m, stmt), id, true);
  else if (insn.op == GX_OP_PROBE)
    mark_value (m, TREE_VALUE (gimple_asm_input_op (as_a<gasm *> (stmt), 0)),
                id, true);
  else if ((insn.op == GX_OP_LOAD || insn.op == GX_OP_STORE
            || insn.op == GX_OP_ATOMIC)
           && !(insn.flags & GX_INSN_UNLISTED))
    mark_value (m, address_of (m, stmt, insn), id, true);
  else if (insn.op == GX_OP_CALL)
    add_mark (&m.before, "call", { id, m.cycle });
  else if (insn.op == GX_OP_FORK && insn.imm == GX_AXIS_LANE && flag_openacc)
    add_mark (&m.after, "fork", { m.flow.cycles.count });
}

static const gx_tree_node &
cycle_of (const marker &m, basic_block bb)
{
  return m.flow.cycles.nesting.nodes[m.flow.cycles.innermost[bb->index]];
}

static void
mark_statement (marker &m, gimple *stmt, gx_id note)
{
  m.cycle = cycle_of (m, gimple_bb (stmt)).enter;
  m.before = m.after = NULL;
  for (gx_id i = m.insns.start[note]; i < m.insns.start[note + 1]; i++)
    mark_insn (m, stmt, m.insns.items[i]);

  /* The token of an OpenACC loop never becomes code.  */
  tree name;
  ssa_op_iter iterator;
  if (!gimple_call_internal_p (stmt, IFN_UNIQUE) && !stmt_ends_bb_p (stmt)
      && !gimple_clobber_p (stmt))
    FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_DEF)
      mark_result (m, name);

  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, m.before, GSI_SAME_STMT);
  if (!stmt_ends_bb_p (stmt))
    gsi_insert_seq_after (&at, m.after, GSI_SAME_STMT);
  else if (m.after)
    gsi_insert_seq_on_edge (find_fallthru_edge (gimple_bb (stmt)->succs),
                            m.after);
}

/* Mark the start of an iteration, and the PHIs or the parameters.  */

static void
mark_block_start (marker &m, basic_block bb)
{
  const gx_tree_node &cycle = cycle_of (m, bb);
  m.cycle = cycle.enter;
  m.after = NULL;
  if (m.cycle > 0
      && m.flow.cycles.header[m.flow.cycles.innermost[bb->index]] == bb->index)
    add_mark (&m.after, "iteration", { cycle.enter, cycle.leave - 1 });
  for (gphi_iterator i = gsi_start_phis (bb); !gsi_end_p (i); gsi_next (&i))
    mark_result (m, gimple_phi_result (i.phi ()));
  gimple_stmt_iterator start = gsi_after_labels (bb);
  gsi_insert_seq_before (&start, m.after, GSI_SAME_STMT);
}

static void
mark_parameters (marker &m, function *fun)
{
  m.cycle = 0;
  m.after = NULL;
  for (tree decl = DECL_ARGUMENTS (fun->decl); decl; decl = DECL_CHAIN (decl))
    mark_result (m, ssa_default_def (fun, decl));
  if (m.after)
    gsi_insert_seq_on_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)),
                            m.after);
}

void
gx_mark_function (gx_lifted_unit *unit, function *fun,
                  const gx_lift_trace &trace, gx_claim_marks *marks)
{
  gx_arena scratch = {};
  gx_id id = gx_function_id (unit, fun->decl);
  const gx_function *fn = unit->ir.functions.at[id];
  gx_id *notes = gx_spare_ids (&scratch, fn->insns.count);
  for (gx_id i = 0; i < fn->insns.count; i++)
    notes[i] = fn->insns.at[i].note;
  marker m = { trace,
               marks,
               id,
               fn,
               gx_make_flow (&scratch, fn),
               gx_group_by (&scratch, fn->notes.count, notes, fn->insns.count),
               0,
               {},
               {} };
  for (unsigned note = 0; note < trace.statements.length (); note++)
    if (gimple *stmt = trace.statements[note]; stmt && !is_a<gphi *> (stmt))
      mark_statement (m, stmt, note);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (gx_reachable_p (&m.flow, bb->index))
      mark_block_start (m, bb);
  mark_parameters (m, fun);
  gsi_commit_edge_inserts ();
  gx_arena_release (&scratch);
}
