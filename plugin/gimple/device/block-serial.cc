/* Leave the serial code of a block kernel to its leader.

   core/blocks/serial.c says which statements all threads must run.  The others
   jump over the rest, and get the leader's values through shared memory:

                                     i = team + 1;
       first = rows[team];           if (thread == 0) {
       i = team + 1;           =>      first = rows[team]; slot = first; }
       fork;                         barrier;
       ... i, first ...              ... i, slot ...
       join;                         barrier;

   1. Describe the function's dependences, and have them judged.
   2. In each block that all threads enter, put their statements first, and
      split off the leader's.  Add the broadcasts.
   3. Guard each edge into the leader's code.
   4. Add a barrier at each join, and at each fork unless the leader has not
      touched memory since the last one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/blocks.h"

#include "gimple/common/pass.h"

extern "C"
{
#include "target/nvptx-team.h"
}

static bool
team_call_p (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && gx_team_function_p (callee);
}

/* Whether all threads must reach STMT, whatever depends on it.  */

static bool
collective_p (const gimple *stmt)
{
  const gasm *assembly = dyn_cast<const gasm *> (stmt);
  return gx_marker_p (stmt, GX_BLOCK_FORK) || team_call_p (stmt)
         || is_a<const greturn *> (stmt)
         || (assembly
             && strcmp (gimple_asm_string (assembly), gx_narrow_template)
                    == 0);
}

/* Whether STMT loads from the data that the host has passed to the kernel,
   which nothing writes.  */

static bool
argument_load_p (const gimple *stmt)
{
  tree base = gimple_assign_load_p (stmt)
                  ? get_base_address (gimple_assign_rhs1 (stmt))
                  : NULL_TREE;
  return base && TREE_CODE (base) == MEM_REF && !gimple_vdef (stmt)
         && gx_block_threads (current_function_decl)
         && TREE_OPERAND (base, 0)
                == ssa_default_def (cfun, DECL_ARGUMENTS (cfun->decl));
}

static gx_serial_node
kind_of (const gimple *stmt)
{
  if (collective_p (stmt))
    return GX_SERIAL_COLLECTIVE;
  return gimple_has_side_effects (stmt) || is_gimple_call (stmt)
                 || (gimple_vuse (stmt) && !argument_load_p (stmt))
             ? GX_SERIAL_EFFECT
             : GX_SERIAL_REPEATABLE;
}

/* Call VISIT for each PHI and statement of BB that computes or does anything.
 */

template <typename Visitor>
static void
for_each_operation (basic_block bb, Visitor visit)
{
  for (gphi_iterator i = gsi_start_nonvirtual_phis (bb); !gsi_end_p (i);
       gsi_next_nonvirtual_phi (&i))
    visit (i.phi ());
  for (gimple_stmt_iterator i = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (i); gsi_next_nondebug (&i))
    visit (gsi_stmt (i));
}

/* Return a barrier for the whole team.  */

static gasm *
block_barrier ()
{
  return gx_ordered_asm (gx_block_barrier_template, {}, {});
}

namespace
{

/* A use, by all threads, of a value that the serial code defines.  */
struct team_use
{
  gimple *collective; /* The statement before which all must have it.  */
  gimple *user;
  tree value;
};

class serial_guard
{
public:
  serial_guard ();
  ~serial_guard () { gx_arena_release (&m_arena); }

private:
  gx_id add_node (gx_serial_node kind);
  void add_edge (gx_id from, gx_id to, bool control_p);
  gx_id node_of (tree value) const;
  void describe_block (basic_block bb);
  void describe_control (basic_block bb);
  void plan ();

  bool
  by_all_p (const gimple *stmt) const
  {
    return m_all[gimple_uid (stmt)];
  }

  basic_block next_common_block (basic_block bb);
  void store_broadcasts ();
  void split_off_leader (basic_block bb);
  void add_guard (edge e);
  void define_for_others (gcond *guard);
  void add_barriers ();

  gx_arena m_arena = {};
  auto_vec<gcall *> m_forks; /* By block, before any is split.  */

  /* The graph.  Its first nodes are the blocks, and a statement's is its uid.
   */
  auto_vec<uint8_t> m_kinds;
  auto_vec<gx_id> m_from, m_to, m_control_from, m_control_to;
  gx_id m_leader_input = 0; /* It stands for what only the leader is given.  */
  const bool *m_all = nullptr;
  auto_vec<team_use> m_uses;

  /* For each block that only the leader runs, where the others go on; null if
     the leader never gets anywhere.  */
  hash_map<basic_block, basic_block> m_skips;
  hash_map<basic_block, basic_block> m_next; /* See next_common_block.  */

  /* For each collective statement with a broadcast, the loads of that.  */
  hash_map<gimple *, gimple_seq> m_loads;
  auto_vec<gimple *> m_receivers; /* Those statements.  */
};

gx_id
serial_guard::add_node (gx_serial_node kind)
{
  m_kinds.safe_push (kind);
  return m_kinds.length () - 1;
}

void
serial_guard::add_edge (gx_id from, gx_id to, bool control_p)
{
  m_from.safe_push (from);
  m_to.safe_push (to);
  if (control_p)
    {
      m_control_from.safe_push (from);
      m_control_to.safe_push (to);
    }
}

/* Return the node that defines the SSA name VALUE, or GX_NONE if all threads
   have it anyway.  */

gx_id
serial_guard::node_of (tree value) const
{
  gimple *definition = SSA_NAME_DEF_STMT (value);
  if (SSA_NAME_IS_DEFAULT_DEF (value))
    return ssa_undefined_value_p (value, false)
                   || gx_block_threads (current_function_decl)
               ? GX_NONE
               : m_leader_input;
  if (m_forks[gimple_bb (definition)->index])
    return GX_NONE;
  return team_call_p (definition) ? m_leader_input : gimple_uid (definition);
}

/* Add the edges into the statements of BB.  A fork stands for its whole
   region. A callee and a caller take the leader's values.  */

void
serial_guard::describe_block (basic_block bb)
{
  gimple *fork = m_forks[bb->index];
  for_each_operation (bb, [&] (gimple *stmt) {
    gimple *user = fork ? fork : stmt;
    if (!fork)
      add_edge (bb->index, gimple_uid (stmt), true);
    if (!fork && is_a<gphi *> (stmt))
      for (edge e : bb->preds)
        add_edge (e->src->index, gimple_uid (stmt), false);
    if (team_call_p (stmt) || is_a<greturn *> (stmt))
      return;
    ssa_op_iter iterator;
    use_operand_p use;
    FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
      if (tree value = USE_FROM_PTR (use);
          TREE_CODE (value) == SSA_NAME && node_of (value) != GX_NONE)
        {
          add_edge (node_of (value), gimple_uid (user), false);
          m_uses.safe_push ({ user, stmt, value });
        }
  });
}

/* Add the edges to the blocks that are control dependent on BB (Ferrante,
   Ottenstein and Warren, 1987).  */

void
serial_guard::describe_control (basic_block bb)
{
  gx_id branch = single_succ_p (bb) || m_forks[bb->index]
                     ? bb->index
                     : gimple_uid (gx_last_statement (bb));
  basic_block end = get_immediate_dominator (CDI_POST_DOMINATORS, bb);
  for (edge e : bb->succs)
    for (basic_block at = e->dest;
         at != end && at != EXIT_BLOCK_PTR_FOR_FN (cfun);
         at = get_immediate_dominator (CDI_POST_DOMINATORS, at))
      add_edge (branch, at->index, true);
}

/* Step 1.  */

void
serial_guard::plan ()
{
  m_forks = gx_find_forks ();
  for (gcall *fork : m_forks)
    add_node (fork ? GX_SERIAL_COLLECTIVE : GX_SERIAL_REPEATABLE);
  m_leader_input = add_node (GX_SERIAL_EFFECT);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (!m_forks[bb->index])
      for_each_operation (bb, [&] (gimple *stmt) {
        gimple_set_uid (stmt, add_node (kind_of (stmt)));
      });
  FOR_EACH_BB_FN (bb, cfun)
    {
      describe_block (bb);
      if (EDGE_COUNT (bb->succs))
        describe_control (bb);
    }
  gx_serial_code code
      = { m_kinds.address (),
          gx_make_graph (&m_arena, m_kinds.length (), m_control_from.length (),
                         m_control_from.address (), m_control_to.address ()),
          gx_make_graph (&m_arena, m_kinds.length (), m_from.length (),
                         m_from.address (), m_to.address ()) };
  m_all = gx_plan_serial_code (&m_arena, &code);
}

/* Return the first block after BB that all threads run, or null if BB does not
   lead to one for sure.  */

basic_block
serial_guard::next_common_block (basic_block bb)
{
  auto_vec<basic_block> path;
  while (!m_next.get (bb))
    {
      path.safe_push (bb);
      bb = get_immediate_dominator (CDI_POST_DOMINATORS, bb);
      if (bb == EXIT_BLOCK_PTR_FOR_FN (cfun) || m_all[bb->index])
        {
          m_next.put (path.last (), bb->index == EXIT_BLOCK ? NULL : bb);
          bb = path.pop ();
        }
    }
  basic_block next = *m_next.get (bb);
  for (basic_block passed : path)
    m_next.put (passed, next);
  return next;
}

/* Have the leader store each of its values that all threads use, and have them
   use what m_loads will load from there.  Each collective statement has the
   whole buffer, as a barrier follows its loads.  */

void
serial_guard::store_broadcasts ()
{
  hash_map<pair_hash<nofree_ptr_hash<gimple>, tree_ssa_name_hash>, tree>
      received;
  auto_vec<team_use> needed;
  for (const team_use &use : m_uses)
    if (by_all_p (use.collective) && !m_all[node_of (use.value)])
      needed.safe_push (use);

  hash_map<gimple *, int64_t> taken;
  int64_t most = 0;
  for (const team_use &use : needed)
    if (!received.put ({ use.collective, use.value }, NULL_TREE))
      most = std::max (most, taken.get_or_insert (use.collective)
                             += gx_broadcast_bytes (TREE_TYPE (use.value)));
  if (!most)
    return;

  tree buffer = gx_new_broadcast_buffer (most);
  for (const team_use &use : needed)
    {
      tree &copy = *received.get ({ use.collective, use.value });
      if (!copy)
        {
          tree type = TYPE_MAIN_VARIANT (TREE_TYPE (use.value));
          int64_t offset = *taken.get (use.collective)
              -= gx_broadcast_bytes (type);
          if (TYPE_ALIGN (type) > DECL_ALIGN (buffer))
            type = build_aligned_type (type, DECL_ALIGN (buffer));
          tree slot = build2 (MEM_REF, type, build_fold_addr_expr (buffer),
                              build_int_cst (ptr_type_node, offset));
          gassign *store
              = gimple_build_assign (unshare_expr (slot), use.value);
          gimple_set_uid (store, m_leader_input);
          gimple_stmt_iterator at = gsi_for_stmt (use.collective);
          gsi_insert_before (&at, store, GSI_SAME_STMT);

          copy = copy_ssa_name (use.value);
          if (!m_loads.get (use.collective))
            m_receivers.safe_push (use.collective);
          gimple_seq_add_stmt (&m_loads.get_or_insert (use.collective),
                               gimple_build_assign (copy, slot));
        }
      ssa_op_iter iterator;
      use_operand_p operand;
      FOR_EACH_PHI_OR_STMT_USE (operand, use.user, iterator, SSA_OP_USE)
        if (USE_FROM_PTR (operand) == use.value)
          SET_USE (operand, copy);
    }
}

/* Step 2, for BB.  What all threads compute does not depend on the leader.  */

void
serial_guard::split_off_leader (basic_block bb)
{
  gimple *first = NULL, *last = NULL;
  auto_vec<gimple *> common;
  for_each_operation (bb, [&] (gimple *stmt) {
    if (is_a<gphi *> (stmt))
      return;
    if (!by_all_p (stmt))
      {
        first = first ? first : stmt;
        last = stmt;
      }
    else if (first && !collective_p (stmt) && !is_ctrl_stmt (stmt))
      common.safe_push (stmt);
  });
  if (!first)
    return;
  gimple_stmt_iterator start = gsi_for_stmt (first);
  for (gimple *stmt : common)
    {
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gsi_move_before (&at, &start);
    }

  basic_block next = *m_next.get (bb);
  gsi_prev (&start);
  basic_block own = split_block (bb, gsi_stmt (start))->dest;
  if (!is_ctrl_stmt (last)
      && (EDGE_COUNT (own->succs) || !stmt_ends_bb_p (last)))
    next = split_block (own, last)->dest;
  m_skips.put (own, next);
}

/* Step 3, for the edge E.  Where the leader will not come back, the others
 * end.
 */

void
serial_guard::add_guard (edge e)
{
  basic_block next = *m_skips.get (e->dest), bb = split_edge (e);
  gimple_stmt_iterator at = gsi_start_bb (bb);
  if (!next)
    {
      gsi_insert_after (
          &at,
          gx_ordered_asm (gx_narrow_template,
                          { make_ssa_name (unsigned_type_node) },
                          { build_one_cst (unsigned_type_node) }),
          GSI_NEW_STMT);
      return;
    }

  gimple_seq seq = NULL;
  tree leader = gx_among_first (&seq, build_one_cst (unsigned_type_node));
  gcond *guard = gimple_build_cond (NE_EXPR, leader, boolean_false_node,
                                    NULL_TREE, NULL_TREE);
  gimple_seq_add_stmt (&seq, guard);
  gsi_insert_seq_after (&at, seq, GSI_NEW_STMT);
  single_succ_edge (bb)->flags = EDGE_TRUE_VALUE;
  single_succ_edge (bb)->probability = profile_probability::even ();
  edge skip = make_edge (bb, next, EDGE_FALSE_VALUE);
  skip->probability = profile_probability::even ();

  /* Only the leader uses these PHIs.  */
  for (gphi_iterator i = gsi_start_phis (next); !gsi_end_p (i); gsi_next (&i))
    {
      tree result = gimple_phi_result (i.phi ());
      add_phi_arg (i.phi (),
                   virtual_operand_p (result)
                       ? gimple_vop (cfun)
                       : build_zero_cst (TREE_TYPE (result)),
                   skip, UNKNOWN_LOCATION);
    }
  define_for_others (guard);
}

/* Give the threads that GUARD sends on a zero for each value that the leader
   computes meanwhile, and that outlives its block.  They never use it, but it
   keeps the SSA form valid, and the value from being live before.  */

void
serial_guard::define_for_others (gcond *guard)
{
  gimple_stmt_iterator at = gsi_for_stmt (guard);
  hash_set<basic_block> seen;
  auto_vec<basic_block> pending;
  pending.safe_push (EDGE_SUCC (gimple_bb (guard), 0)->dest);
  while (!pending.is_empty ())
    {
      basic_block bb = pending.pop ();
      if (!m_skips.get (bb) || seen.add (bb))
        continue;
      for (edge e : bb->succs)
        pending.safe_push (e->dest);
      for_each_operation (bb, [&] (gimple *stmt) {
        ssa_op_iter iterator;
        def_operand_p definition;
        FOR_EACH_PHI_OR_STMT_DEF (definition, stmt, iterator, SSA_OP_DEF)
        {
          tree value = DEF_FROM_PTR (definition);
          gassign *zero
              = gimple_build_assign (make_ssa_name (TREE_TYPE (value)),
                                     build_zero_cst (TREE_TYPE (value)));
          gsi_insert_before (&at, zero, GSI_SAME_STMT);
          create_new_def_for (value, zero, gimple_assign_lhs_ptr (zero));
        }
      });
    }
}

/* Step 4.  A broadcast is followed by a barrier too, or the leader could
   overwrite it; at a fork the join is that.  */

void
serial_guard::add_barriers ()
{
  int n_blocks = last_basic_block_for_fn (cfun);
  bool *forks = GX_NEW (&m_arena, bool, n_blocks);
  bool *touches = GX_NEW (&m_arena, bool, n_blocks);
  touches[ENTRY_BLOCK] = !gx_block_threads (current_function_decl);
  auto_vec<gimple *> markers;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for_each_operation (bb, [&] (gimple *stmt) {
      touches[bb->index] |= m_skips.get (bb)
                                ? gimple_references_memory_p (stmt)
                                : team_call_p (stmt);
      forks[bb->index] |= gx_marker_p (stmt, GX_BLOCK_FORK);
      if (gx_marker_p (stmt, GX_BLOCK_FORK)
          || gx_marker_p (stmt, GX_BLOCK_JOIN))
        markers.safe_push (stmt);
    });
  gx_graph flow = gx_flow_graph (&m_arena);
  gx_find_unordered (&m_arena, &flow, forks, touches);

  for (gimple *marker : markers)
    if (!m_loads.get (marker)
        && (gx_marker_p (marker, GX_BLOCK_JOIN)
            || touches[gimple_bb (marker)->index]))
      gx_insert_barrier (marker, block_barrier ());
  for (gimple *stmt : m_receivers)
    {
      gx_insert_barrier (stmt, block_barrier ());
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gsi_insert_seq_before (&at, *m_loads.get (stmt), GSI_SAME_STMT);
      if (!gx_marker_p (stmt, GX_BLOCK_FORK))
        gx_insert_barrier (stmt, block_barrier ());
    }
  for (gimple *marker : markers)
    {
      gimple_stmt_iterator at = gsi_for_stmt (marker);
      unlink_stmt_vdef (marker);
      gsi_remove (&at, true);
    }
}

serial_guard::serial_guard ()
{
  plan ();
  auto_vec<basic_block> common;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (!m_forks[bb->index])
      {
        basic_block next = next_common_block (bb);
        if (m_all[bb->index])
          common.safe_push (bb);
        else
          m_skips.put (bb, next);
      }
  free_dominance_info (CDI_POST_DOMINATORS);
  free_dominance_info (CDI_DOMINATORS);

  store_broadcasts ();
  for (basic_block shared : common)
    split_off_leader (shared);
  auto_vec<edge> entries;
  FOR_ALL_BB_FN (bb, cfun)
    for (edge e : bb->succs)
      if (!m_skips.get (bb) && m_skips.get (e->dest))
        entries.safe_push (e);
  for (edge e : entries)
    add_guard (e);
  add_barriers ();
}

}

/* Make each collective statement end its block.  All threads pass on the
   arguments and the result of a call, so those get copies in their frames.  */

static void
isolate_collectives ()
{
  auto_vec<gimple *> found;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for_each_operation (bb, [&] (gimple *stmt) {
      if (collective_p (stmt) && !is_a<greturn *> (stmt))
        found.safe_push (stmt);
    });
  for (gimple *stmt : found)
    {
      if (EDGE_COUNT (gimple_bb (stmt)->succs) || !stmt_ends_bb_p (stmt))
        split_block (gimple_bb (stmt), stmt);
      if (!team_call_p (stmt))
        continue;
      gcall *call = as_a<gcall *> (stmt);
      gimple_stmt_iterator at = gsi_for_stmt (call);
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
        if (tree &argument = *gimple_call_arg_ptr (call, i);
            !is_gimple_reg_type (TREE_TYPE (argument)))
          {
            tree own = create_tmp_var (TREE_TYPE (argument));
            gsi_insert_before (
                &at, gimple_build_assign (own, std::exchange (argument, own)),
                GSI_SAME_STMT);
          }
      if (tree result = gimple_call_lhs (call);
          result && TREE_CODE (result) != SSA_NAME
          && !TREE_ADDRESSABLE (TREE_TYPE (result)))
        {
          tree own = create_tmp_var (TREE_TYPE (result));
          gimple_call_set_lhs (call, own);
          gsi_insert_on_edge_immediate (single_succ_edge (gimple_bb (call)),
                                        gimple_build_assign (result, own));
        }
      update_stmt (call);
    }
}

void
gx_guard_serial_code ()
{
  isolate_collectives ();
  split_critical_edges ();
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  serial_guard guard;
}
