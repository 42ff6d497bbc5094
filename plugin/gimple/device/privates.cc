/* The pass that repairs OpenACC's private variables.

   On nvptx it stands just after GCC has lowered the loops, and before the
   optimisers. Those take a function for one thread's, and would move a store
   to the frame past a join, or keep it in a register.

   The host's compiler has already done so with some variables.  A value that
   a loop's threads may change, and that is used after their join, is therefore
   merged like a scalar in memory:

       fork vector
         # found_1 = PHI <-1, found_2>
         ...
         # found_2 = PHI <found_1, i>
       join vector
       use (found_2);            only the first lane's

   On amdgcn each worker has a frame, and there is little shared memory.  There
   the pass stands before the lowering, and takes the workers from such loops.
   A worker routine is given the first worker's copy of what it stores in.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/device/fences.h"
#include "gimple/device/locals.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "results/names.h"
}

static std::unique_ptr<gx_private_scopes> scopes; /* The current function's. */
static bool routines_have_atomics_p;

namespace
{

/* A variable in the frame, and the statements that name it or a copy of its
   address.  */
struct variable
{
  tree decl;
  auto_vec<gimple *> mentions;
};

struct variable_finder
{
  auto_delete_vec<variable> found;
  hash_map<tree, variable *> by_decl;
  gimple *stmt;
  bool calls_p = false; /* The function has a call or a fork.  */
};

/* The function in hand, as the core sees it.  */
struct description
{
  gx_draft draft;
  gx_private_function core = {};
  gx_function *kept;
  hash_map<int_hash<gx_id, -1, -2>, gx_fork *> forks;

  description (gx_lifted_unit *unit, function *fun);
  ~description () { gx_arena_release (&core.arena); }

  const gx_fork *fork (gx_id id);
  gx_id
  nest_of (const gimple *stmt) const
  {
    return core.nests[gimple_bb (stmt)->index];
  }
  bool
  under_p (const gimple *stmt, gx_id fork) const
  {
    return gx_under_fork_p (&core, gimple_bb (stmt)->index, fork);
  }
};

}

static bool
frames_for_lanes_p ()
{
  return flag_openacc && !gx_current_target ()->neuters_workers;
}

static bool
in_frame_p (tree decl)
{
  return (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL
          || TREE_CODE (decl) == RESULT_DECL)
         && !is_global_var (decl) && !is_gimple_reg (decl)
         && int_size_in_bytes (TREE_TYPE (decl)) > 0
         && !scopes->gang_private.contains (decl);
}

/* The declaration that the constant ADDRESS points into, or null.  */

static tree
pointee_of (tree address)
{
  return address ? get_base_address (TREE_OPERAND (address, 0)) : NULL_TREE;
}

/* A callback of walk_tree that notes the variable in OPERAND, if any, for the
   variable_finder DATA.  Debug statements come last, and add no variable.  */

static tree
note_mention (tree *operand, int *, void *data)
{
  variable_finder &finder = *static_cast<variable_finder *> (data);
  tree decl = *operand;
  if (TREE_CODE (decl) == SSA_NAME && POINTER_TYPE_P (TREE_TYPE (decl)))
    decl = pointee_of (gx_copied_address (decl));
  if (!decl || !in_frame_p (decl))
    return NULL_TREE;
  if (!finder.by_decl.get (decl) && !is_gimple_debug (finder.stmt))
    finder.by_decl.put (decl,
                        *finder.found.safe_push (new variable{ decl, {} }));
  if (variable **v = finder.by_decl.get (decl))
    if ((*v)->mentions.is_empty () || (*v)->mentions.last () != finder.stmt)
      (*v)->mentions.safe_push (finder.stmt);
  return NULL_TREE;
}

static void
find_variables (function *fun, variable_finder &finder)
{
  basic_block bb;
  for (bool debug_p : { false, true })
    FOR_EACH_BB_FN (bb, fun)
      for (gimple_stmt_iterator i :
           { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
        for (; !gsi_end_p (i); gsi_next (&i))
          if (is_gimple_debug (finder.stmt = gsi_stmt (i)) == debug_p)
            {
              finder.calls_p |= is_gimple_call (finder.stmt);
              gx_walk_operands (finder.stmt, note_mention, &finder);
            }
}

/* Whether STMT only makes a copy of a constant address.  GCC puts some of
   those outside the scope of the variable.  */

static bool
copies_address_p (gimple *stmt)
{
  return is_gimple_assign (stmt)
         && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME
         && gx_copied_address (gimple_assign_lhs (stmt));
}

static bool
real_mention_p (gimple *stmt)
{
  return !is_gimple_debug (stmt) && !copies_address_p (stmt);
}

/* The number of the object for DECL in DRAFT, or GX_NONE.  */

static gx_id
object_of (gx_draft &draft, tree decl)
{
  gx_id *address = draft.addresses.get (decl);
  return address && draft.fn.insns.at[*address].op == GX_OP_ADDRESS
             ? draft.fn.insns.at[*address].imm
             : GX_NONE;
}

/* The bytes that REFERENCE, an operand of a statement of DRAFT, may reach.  */

static gx_byte_range
extent_of (gx_draft &draft, tree reference)
{
  poly_int64 offset, size, most;
  bool reverse_p;
  if (!DECL_P (reference) && !REFERENCE_CLASS_P (reference))
    return { GX_NONE, 0, 0, false };
  tree base
      = get_ref_base_and_extent (reference, &offset, &size, &most, &reverse_p);
  if (!DECL_P (base) || !known_size_p (most))
    return { GX_NONE, 0, 0, false };
  int64_t first = offset.to_constant (), bits = most.to_constant ();
  return { object_of (draft, base), first / BITS_PER_UNIT,
           CEIL (first + bits, BITS_PER_UNIT),
           known_eq (size, most) && (first | bits) % BITS_PER_UNIT == 0 };
}

/* Whether the callee of CALL is declared to take a pointer to modifiable
 * bytes.  */

static bool
takes_bytes_p (const gcall *call)
{
  tree type;
  function_args_iterator i;
  if (gimple_call_fntype (call))
    FOREACH_FUNCTION_ARGS (gimple_call_fntype (call), type, i)
  if (POINTER_TYPE_P (type) && !TYPE_READONLY (TREE_TYPE (type))
      && (VOID_TYPE_P (TREE_TYPE (type))
          || int_size_in_bytes (TREE_TYPE (type)) == 1))
    return true;
  return false;
}

/* The facts of STMT in DRAFT.  Threads have frames down to the axis FRAMED. */

static gx_statement_facts
facts_of (gx_draft &draft, gimple *stmt, int framed)
{
  gx_statement_facts facts
      = { { GX_NONE, 0, 0, false }, { GX_NONE, 0, 0, false }, false, false };
  if (stmt && gimple_assign_single_p (stmt))
    {
      facts.read = extent_of (draft, gimple_assign_rhs1 (stmt));
      facts.written = extent_of (draft, gimple_assign_lhs (stmt));
    }
  else if (gcall *call = safe_dyn_cast<gcall *> (stmt))
    {
      facts.forks = gx_callee_level (call) <= framed;
      facts.bytewise = takes_bytes_p (call);
    }
  return facts;
}

/* The block of the loop that is named VERSION, or GX_NONE if it has gone.  */

static gx_id
block_of_loop (unsigned version)
{
  tree name = ssa_name (version);
  return name ? gimple_bb (SSA_NAME_DEF_STMT (name))->index : GX_NONE;
}

description::description (gx_lifted_unit *unit, function *fun)
    : draft (unit, fun, false), kept (gx_function_of (unit, fun->decl))
{
  core.fn = &draft.fn;
  core.serial = unit->target->vector_lanes;
  core.summaries = gx_summaries_so_far ();
  core.atomics_in_calls = routines_have_atomics_p || optimize;
  core.statements
      = GX_NEW (&core.arena, gx_statement_facts, draft.fn.notes.count);
  for (gx_id note = 0; note < draft.fn.notes.count; note++)
    core.statements[note]
        = facts_of (draft, draft.statement (note),
                    core.serial ? GOMP_DIM_WORKER : GOMP_DIM_VECTOR);
  core.iterations = GX_NEW (&core.arena, int64_t, draft.fn.blocks.count);
  for (gx_private_scopes::trip trip : scopes->trips)
    if (block_of_loop (trip.loop) != GX_NONE)
      core.iterations[block_of_loop (trip.loop)] = trip.iterations;
  gx_find_nests (&core);
}

/* The fork that is the instruction ID, or null for GX_NONE.  */

const gx_fork *
description::fork (gx_id id)
{
  if (id == GX_NONE)
    return NULL;
  gx_fork *&known = forks.get_or_insert (id);
  if (!known)
    {
      const gx_insn *insns = draft.fn.insns.at;
      gx_id join = core.joins[id];
      known = GX_NEW (&core.arena, gx_fork, 1);
      *known = { draft.statement (insns[id].note),
                 join == GX_NONE ? NULL : draft.statement (insns[join].note),
                 (gx_axis) insns[id].imm,
                 insns[id].imm == GX_AXIS_WORKER
                     || gx_outer_fork (&core, id) != GX_NONE };
    }
  return known;
}

/* Describe V for the core, in D.  OUTERMOST has the user's variables of the
   function's own scope.  Return false if its code never uses V.  */

static bool
describe_variable (description &d, const variable &v,
                   hash_set<tree> &outermost)
{
  gx_private p = {};
  p.object = object_of (d.draft, v.decl);
  p.scalar = is_gimple_reg_type (TREE_TYPE (v.decl))
             && !VECTOR_TYPE_P (TREE_TYPE (v.decl));
  p.in_callers_frame = !VAR_P (v.decl) && !p.scalar;
  p.record.bytes = int_size_in_bytes (TREE_TYPE (v.decl));
  p.grain = p.record.bytes
            / (TREE_CODE (TREE_TYPE (v.decl)) == COMPLEX_TYPE ? 2 : 1);
  unsigned *loop = scopes->loops.get (DECL_UID (v.decl));
  auto_vec<gx_id> blocks;
  if (loop && block_of_loop (*loop) != GX_NONE)
    blocks.safe_push (block_of_loop (*loop));
  else if (!VAR_P (v.decl) || outermost.contains (v.decl))
    blocks.safe_push (GX_ENTRY_BLOCK);
  else
    for (gimple *stmt : v.mentions)
      if (real_mention_p (stmt))
        blocks.safe_push (gimple_bb (stmt)->index);
  if (p.object == GX_NONE || blocks.is_empty ())
    return false;
  gx_add_private (&d.core, p, blocks.address (), blocks.length ());
  return true;
}

/* Keep RECORD for the reports, in FN.  It is of DECL, which may be null, and
   which each thread of OWNER should have.  Return whether to repair it.  */

static bool
keep_record (gx_function *fn, gx_private_record record, tree decl,
             gx_axis owner)
{
  record.place = record.cause;
  if (decl && DECL_NAME (decl) && !DECL_ARTIFICIAL (decl))
    {
      record.name = gx_readable_variable_name (
          &fn->arena, IDENTIFIER_POINTER (DECL_NAME (decl)));
      if (location_t at = LOCATION_LOCUS (DECL_SOURCE_LOCATION (decl));
          at > BUILTINS_LOCATION)
        record.place = { NULL, 0, 0, at };
    }
  record.owner = owner;
  if (!gx_function_changes (current_function_decl).repair)
    record.refusal = "repairs are turned off";
  gx_record_private (fn, record);
  return !record.refusal;
}

/* In STMT, put the address itself for each copy of one in DECL.  */

static void
name_directly (gimple *stmt, tree decl)
{
  use_operand_p use;
  ssa_op_iter uses;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, uses, SSA_OP_USE)
    if (tree address = gx_copied_address (USE_FROM_PTR (use));
        pointee_of (address) == decl)
      SET_USE (use, unshare_expr (address));
}

static void
remove_clobbers (const variable &v)
{
  for (gimple *stmt : v.mentions)
    if (gimple_clobber_p (stmt))
      {
        gimple_stmt_iterator at = gsi_for_stmt (stmt);
        unlink_stmt_vdef (stmt);
        gsi_remove (&at, true);
        release_defs (stmt);
      }
}

/* Take V, which only clobbers still name, out of the function.  Without
   optimisation GCC would keep its slot, and every fork would copy that.  */

static void
drop_slot (const variable &v)
{
  remove_clobbers (v);
  unsigned from, to;
  tree *decl;
  if (cfun->local_decls)
    VEC_ORDERED_REMOVE_IF (*cfun->local_decls, from, to, decl,
                           *decl == v.decl);
}

/* Take V, for which the core has found P, out of the frame.  */

static void
move_variable (description &d, gx_storage_builder &builder, const variable &v,
               const gx_private &p)
{
  auto_vec<gimple *> inside;
  bool keep_p = false;
  for (gimple *stmt : v.mentions)
    if (d.under_p (stmt, p.home))
      inside.safe_push (stmt);
    else
      keep_p |= real_mention_p (stmt) && !gimple_clobber_p (stmt);
  bool named_p = std::any_of (
      v.mentions.begin (), v.mentions.end (), [&] (gimple *stmt) {
        return is_a<greturn *> (stmt)
               || (!d.under_p (stmt, p.home) && !gimple_clobber_p (stmt)
                   && !is_gimple_debug (stmt));
      });
  for (gimple *stmt : inside)
    if (p.home != GX_NONE && !is_gimple_debug (stmt)
        && !gimple_clobber_p (stmt))
      name_directly (stmt, v.decl);
  builder.move (v.decl, d.fork (p.home), inside, keep_p);
  if (VAR_P (v.decl) && !named_p)
    drop_slot (v);
}

/* Let all workers use the first one's copy of V.  That worker alone computes
   the address, on entry, so GCC broadcasts it.  Each worker returns from a
   routine with a result of its own, which stays in its own frame.  */

static void
use_first_copy (const variable &v)
{
  tree address = make_ssa_name (build_pointer_type (TREE_TYPE (v.decl)));
  TREE_ADDRESSABLE (v.decl) = true;
  gsi_insert_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
      gimple_build_assign (address, build_fold_addr_expr (v.decl)));
  for (gimple *stmt : v.mentions)
    {
      gcall *call = dyn_cast<gcall *> (stmt);
      tree result = call && gx_callee_level (call) <= GOMP_DIM_WORKER
                        ? unshare_expr (gimple_call_lhs (call))
                        : NULL_TREE;
      gx_redirect_statement (stmt, v.decl, address);
      if (result)
        {
          gimple_call_set_lhs (call, result);
          update_stmt (call);
        }
    }
  remove_clobbers (v);
  gsi_commit_edge_inserts ();
}

/* Let one worker run the loop of FORK.  */

static void
serialise (description &d, gx_id fork)
{
  auto_vec<basic_block> inside;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (gx_under_fork_p (&d.core, bb->index, fork))
      inside.safe_push (bb);
  gx_drop_workers (*d.fork (fork), inside);
}

static void
repair_variables (description &d, gx_storage_builder &builder,
                  const vec<variable *> &found)
{
  hash_set<tree> outermost;
  for (tree decl = BLOCK_VARS (DECL_INITIAL (current_function_decl)); decl;
       decl = DECL_CHAIN (decl))
    if (!DECL_ARTIFICIAL (decl))
      outermost.add (decl);
  auto_vec<const variable *> described;
  for (const variable *v : found)
    if (describe_variable (d, *v, outermost))
      described.safe_push (v);
  gx_find_harm (&d.core);

  auto_vec<const variable *> shared;
  for (unsigned i = 0; i < described.length (); i++)
    {
      const gx_private &p = d.core.variables.at[i];
      tree decl = described[i]->decl;
      if (!p.record.harm
          || !keep_record (d.kept, p.record, decl,
                           builder.owner (d.fork (p.home))))
        continue;
      if (p.record.cure == GX_CURE_MOVE)
        move_variable (d, builder, *described[i], p);
      else if (p.record.cure == GX_CURE_FIRST)
        shared.safe_push (described[i]);
      else
        for (gx_id k = 0; k < p.losing.count; k++)
          if (gx_id fork = p.losing.at[k]; p.record.cure == GX_CURE_SERIAL)
            serialise (d, fork);
          else
            builder.merge_variable (decl, *d.fork (fork),
                                    d.fork (gx_outer_fork (&d.core, fork)));
    }
  for (const variable *v : shared)
    use_first_copy (*v);
}

/* The argument by which the value of PHI enters the loop of FORK, or null.
   The loop may have no iteration, so a chain of PHIs leads there.  */

static use_operand_p
find_entry (description &d, gphi *phi, gx_id fork)
{
  basic_block end = gimple_bb (d.fork (fork)->join);
  hash_set<gphi *> seen;
  auto_vec<gphi *> open;
  for (open.safe_push (phi); !open.is_empty ();)
    {
      phi = open.pop ();
      for (edge e : gimple_bb (phi)->preds)
        {
          tree argument = PHI_ARG_DEF_FROM_EDGE (phi, e);
          gimple *def = TREE_CODE (argument) == SSA_NAME
                                && !SSA_NAME_IS_DEFAULT_DEF (argument)
                            ? SSA_NAME_DEF_STMT (argument)
                            : NULL;
          if (def && d.under_p (def, fork))
            {
              if (is_a<gphi *> (def) && !seen.add (as_a<gphi *> (def)))
                open.safe_push (as_a<gphi *> (def));
            }
          else if (bb_loop_header_p (e->dest)
                   && !dominated_by_p (CDI_DOMINATORS, e->src, e->dest)
                   && dominated_by_p (CDI_DOMINATORS, end, e->dest))
            return PHI_ARG_DEF_PTR_FROM_EDGE (phi, e);
        }
    }
  return NULL;
}

namespace
{

/* A value that is used after the join of its fork.  */
struct leaving_value
{
  gphi *phi;
  use_operand_p entry;
  auto_vec<gimple *> users; /* Those after the join.  */
};

}

/* Add the result of PHI to VALUES, if it leaves its fork in D.  */

static void
note_leaving_value (description &d, gphi *phi, vec<leaving_value *> &values)
{
  tree name = gimple_phi_result (phi);
  gx_id fork = d.nest_of (phi);
  if (fork == GX_NONE || !d.fork (fork)->join || virtual_operand_p (name))
    return;
  auto value = std::make_unique<leaving_value> ();
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, name)
    if (!is_gimple_debug (USE_STMT (use)) && !d.under_p (USE_STMT (use), fork))
      value->users.safe_push (USE_STMT (use));
  value->phi = phi;
  if (!value->users.is_empty () && (value->entry = find_entry (d, phi, fork)))
    values.safe_push (value.release ());
}

/* Merge VALUE at each join that it passes, for the users after that.  */

static void
merge_value (description &d, gx_storage_builder &builder,
             const leaving_value &value)
{
  tree name = gimple_phi_result (value.phi), merged = name;
  gx_id fork = d.nest_of (value.phi);
  gx_private_record record = {};
  record.bytes = int_size_in_bytes (TREE_TYPE (name));
  record.harm = GX_HARM_LOOP;
  record.cure = d.core.serial ? GX_CURE_SERIAL : GX_CURE_MERGE;
  record.cause = gx_note_of (&d.draft.fn, fork)->place;
  if (!keep_record (d.kept, record, SSA_NAME_VAR (name),
                    builder.owner (d.fork (gx_outer_fork (&d.core, fork)))))
    return;
  if (d.core.serial)
    return serialise (d, fork);

  tree before = USE_FROM_PTR (value.entry);
  if (TREE_CODE (before) == SSA_NAME && ssa_undefined_value_p (before, false))
    SET_USE (value.entry, before = build_zero_cst (TREE_TYPE (name)));
  auto past_p = [&] (gimple *user) { return !d.under_p (user, fork); };
  while (std::any_of (value.users.begin (), value.users.end (), past_p))
    {
      tree unmerged = merged;
      gx_id outer = gx_outer_fork (&d.core, fork);
      merged = builder.merge_value (unshare_expr (before), unmerged,
                                    *d.fork (fork), d.fork (outer));
      for (gimple *user : value.users)
        if (past_p (user))
          {
            use_operand_p use;
            ssa_op_iter uses;
            FOR_EACH_PHI_OR_STMT_USE (use, user, uses, SSA_OP_USE)
              if (USE_FROM_PTR (use) == unmerged)
                SET_USE (use, merged);
          }
      fork = outer;
    }
}

/* An inner loop's value may be the one that enters a later loop, so the blocks
   go in order.  */

static void
repair_values (description &d, gx_storage_builder &builder)
{
  auto_delete_vec<leaving_value> values;
  calculate_dominance_info (CDI_DOMINATORS);
  for (int index : gx_block_order (cfun))
    for (gphi_iterator i = gsi_start_phis (BASIC_BLOCK_FOR_FN (cfun, index));
         !gsi_end_p (i); gsi_next (&i))
      note_leaving_value (d, i.phi (), values);
  free_dominance_info (CDI_DOMINATORS);
  for (const leaving_value *value : values)
    merge_value (d, builder, *value);
}

static unsigned
repair_privates (function *fun)
{
  gx_lifted_unit *unit = gx_current_unit ();
  gx_storage_builder builder (gx_function_of (unit, fun->decl));
  if (scopes->values_leave_p)
    {
      description d (unit, fun);
      repair_values (d, builder);
      gsi_commit_edge_inserts ();
    }
  variable_finder finder;
  find_variables (fun, finder);
  if (!finder.found.is_empty () && finder.calls_p)
    {
      description d (unit, fun);
      repair_variables (d, builder, finder.found);
    }
  if (!builder.finish ())
    return 0;
  cgraph_edge::rebuild_edges ();
  return TODO_update_ssa | TODO_remove_unused_locals;
}

/* Read the markers of FUN.  On amdgcn, repair it too: GCC is about to turn its
   forks into branches, and the lifter is told that it never does.  */

static void
read_markers (function *fun)
{
  gx_lifted_unit *unit = gx_current_unit ();
  if (!flag_openacc)
    return;
  scopes = std::make_unique<gx_private_scopes> (fun);
  if (!unit->target->neuters_workers || !scopes->workers_p
      || oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1)
    return;
  const gx_target *target = unit->target;
  gx_target forking = *target;
  forking.neuters_workers = false;
  unit->target = &forking;
  repair_privates (fun);
  unit->target = target;
}

/* Without optimisation a function may be compiled before its callees.  The
   call graph is whole only before the first is.  */

GX_DEFINE_CALLBACK (find_atomics) (void *, void *)
{
  cgraph_node *node;
  if (frames_for_lanes_p ())
    FOR_EACH_FUNCTION (node)
      if (const gx_call_model *model
          = gx_find_call (gx_current_target (), node->name ());
          model && model->kind == GX_CALL_ATOMIC)
        for (cgraph_edge *e = node->callers; e; e = e->next_caller)
          routines_have_atomics_p |= !gx_kernel_p (e->caller->decl);
}

GX_DEFINE_PASS (private_scopes) = { .run = read_markers };
GX_DEFINE_PASS (privates)
    = { .gate = frames_for_lanes_p, .transform = repair_privates };
