/* Compile a block kernel and its callees, which do without libgomp.

   A team is a block and a thread is a lane, so the calls of libgomp's
   functions become a few instructions each:

       omp_get_thread_num ()    tid.y * 32 + tid.x
       GOMP_barrier ()          barrier.sync
       GOMP_single_start ()     true in thread 0
       GOMP_teams4 (...)        the block's next team, if there is one
       GOMP_parallel (f, ...)   a call of F by as many threads as it asks for

   The kernel has the numbers of its team in registers.  A callee finds them in
   shared memory, where the leader puts them if any callee asks.  So a callee
   does not care whether it is called from a parallel region or by the leader,
   who is thread 0 of a team of 1.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/blocks.h"

#include "gimple/common/pass.h"

extern "C"
{
#include "target/nvptx-reduction.h"
#include "target/nvptx-team.h"
}

/* The numbers that describe a team.  */
enum team_number
{
  TEAM_NUM,
  NUM_TEAMS,
  TEAM_LIMIT,  /* The threads that have not ended.  */
  NUM_THREADS, /* Those that run the current region.  */
  TEAM_STACK,  /* The address of the team's stack.  */
  ARRIVALS,    /* The counter of gx_team_barrier_template.  */
  N_TEAM_NUMBERS
};

/* By DECL_UID, for each callee that has been compiled: the team_numbers that
   it reads from shared memory, itself or through its callees.  */
static hash_map<int_hash<unsigned, -1U, -2U>, unsigned> &
numbers_read ()
{
  static auto *map = new hash_map<int_hash<unsigned, -1U, -2U>, unsigned>;
  return *map;
}

/* Return the variable in shared memory for NUMBER, of which the link has one.
   It may serve a function that is compiled much later.  */

static tree
shared_number (team_number number)
{
  static const char *const names[]
      = { "team", "teams", "limit", "threads", "stack", "arrivals" };
  static tree variables[N_TEAM_NUMBERS];
  if (!variables[number])
    variables[number] = gx_new_static (
        names[number],
        number == TEAM_STACK ? ptr_type_node : unsigned_type_node, true);
  return variables[number];
}

auto_vec<gcall *>
gx_find_forks ()
{
  auto_vec<gcall *> forks;
  forks.safe_grow_cleared (last_basic_block_for_fn (cfun));
  for (int index : gx_block_order (cfun))
    {
      basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index);
      gimple *last = gx_last_statement (bb);
      for (edge e : bb->succs)
        if (gx_marker_p (last, GX_BLOCK_FORK))
          forks[e->dest->index] = as_a<gcall *> (last);
        else if (!gx_marker_p (last, GX_BLOCK_JOIN) && forks[index])
          forks[e->dest->index] = forks[index];
    }
  return forks;
}

tree
gx_among_first (gimple_seq *seq, tree count)
{
  tree thread = gx_lane_index (seq, gx_read_register (seq, "tid.y"));
  tree among = make_ssa_name (unsigned_type_node);
  gimple_seq_add_stmt (
      seq, gx_register_asm (gx_among_template, { among }, { thread, count }));
  return gimple_build (seq, NE_EXPR, boolean_type_node, among,
                       build_zero_cst (unsigned_type_node));
}

cgraph_node *
gx_defined_callee (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return node && gx_flat_p (node->ultimate_alias_target ()->decl)
             ? node->ultimate_alias_target ()
             : NULL;
}

/* Return the routine that CALL calls.  */

static gx_team_routine
routine_of (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee && !gx_defined_callee (call)
             ? gx_team_routine_of (targetm.strip_name_encoding (
                 IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (callee))))
             : GX_NO_ROUTINE;
}

auto_vec<gcall *>
gx_all_calls ()
{
  auto_vec<gcall *> calls;
  for (int index : gx_block_order (cfun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (cfun, index));
         !gsi_end_p (i); gsi_next (&i))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
        calls.safe_push (call);
  return calls;
}

namespace
{

/* The replacement of the routines in the current function.  */
class routine_lowering
{
public:
  routine_lowering (tree stacks, tree stack);

private:
  /* A parallel region of this function.  */
  struct region
  {
    tree threads;
    bool whole_p; /* All threads of the team run it.  */
  };

  tree
  compute (tree_code code, tree a, tree b)
  {
    return gimple_build (&m_seq, code,
                         TREE_CODE_CLASS (code) == tcc_comparison
                             ? boolean_type_node
                             : TREE_TYPE (a),
                         a, b);
  }

  tree
  select (tree condition, tree a, tree b)
  {
    return gimple_build (&m_seq, COND_EXPR, TREE_TYPE (a), condition, a, b);
  }

  static tree
  number (unsigned value)
  {
    return build_int_cst (unsigned_type_node, value);
  }

  tree read (team_number which);
  void write (team_number which, tree value);
  tree thread_num ();
  tree num_threads ();
  void flush (gimple *stmt);
  void narrow (tree limit);
  void barrier (gcall *call);
  tree next_team (gcall *call);
  tree reduce (gcall *call);
  void lower_fork (gcall *call);
  tree lower_routine (gcall *call, gx_team_routine routine);
  void lower_call (gcall *call);
  void begin (tree stacks, tree stack);

  int m_threads = gx_block_threads (current_function_decl);
  bool m_team_p = gx_team_function_p (current_function_decl);
  tree m_registers[N_TEAM_NUMBERS] = {}; /* In a kernel.  */
  unsigned m_read = 0; /* The numbers that are read from shared memory.  */
  unsigned m_reductions = 0;
  hash_map<gcall *, region> m_regions; /* By fork.  */
  const region *m_region = nullptr;    /* That of the call in hand.  */
  gimple_seq m_seq = NULL;             /* What is to stand before that.  */
};

tree
routine_lowering::read (team_number which)
{
  if (!m_registers[which])
    m_read |= 1U << which;
  tree source
      = m_registers[which] ? m_registers[which] : shared_number (which);
  tree value = make_ssa_name (TREE_TYPE (source));
  gimple_seq_add_stmt (&m_seq, gimple_build_assign (value, source));
  return value;
}

void
routine_lowering::write (team_number which, tree value)
{
  for (tree target :
       { m_registers[which],
         m_read >> which & 1 ? shared_number (which) : NULL_TREE })
    if (target)
      gimple_seq_add_stmt (&m_seq, gimple_build_assign (target, value));
}

tree
routine_lowering::thread_num ()
{
  return m_team_p && !m_region
             ? number (0)
             : gx_lane_index (&m_seq, gx_read_register (&m_seq, "tid.y"));
}

tree
routine_lowering::num_threads ()
{
  return m_region   ? m_region->threads
         : m_team_p ? number (1)
                    : read (NUM_THREADS);
}

/* Put the pending statements before STMT.  */

void
routine_lowering::flush (gimple *stmt)
{
  annotate_all_with_location (m_seq, gimple_location (stmt));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, std::exchange (m_seq, nullptr), GSI_SAME_STMT);
}

/* End the threads beyond LIMIT, which is no more than those that are left.  */

void
routine_lowering::narrow (tree limit)
{
  tree left = make_ssa_name (unsigned_type_node);
  gimple_seq_add_stmt (
      &m_seq, gx_ordered_asm (gx_narrow_template, { left }, { limit }));
  write (TEAM_LIMIT, left);
}

/* Put a barrier for the threads of the current region before CALL.  */

void
routine_lowering::barrier (gcall *call)
{
  if (m_team_p && !m_region)
    return;
  bool whole_p = m_region && m_region->whole_p;
  gasm *stmt = whole_p
                   ? gx_ordered_asm (gx_block_barrier_template, {}, {})
                   : gx_ordered_asm (
                       gx_team_barrier_template, {},
                       { num_threads (), read (TEAM_LIMIT),
                         build_fold_addr_expr (shared_number (ARRIVALS)) });
  m_read |= !whole_p << ARRIVALS;
  flush (call);
  gx_insert_barrier (call, stmt);
}

/* Return the result of CALL, of GOMP_teams4.  libgomp may have launched fewer
   blocks than the clause asks for; then each runs several teams in turn.  */

tree
routine_lowering::next_team (gcall *call)
{
  tree least = gimple_call_arg (call, 0), most = gimple_call_arg (call, 1);

  /* The limit may have become a constant since the team's size was chosen.  */
  if (tree limit = gimple_call_arg (call, 2);
      TREE_CODE (limit) != INTEGER_CST
      || (!integer_zerop (limit) && compare_tree_int (limit, m_threads) < 0))
    narrow (compute (MIN_EXPR, compute (MAX_EXPR, limit, number (1)),
                     read (TEAM_LIMIT)));
  tree blocks = gx_read_register (&m_seq, "nctaid.x");
  tree teams
      = select (compute (EQ_EXPR, most, number (0)), blocks,
                compute (MAX_EXPR, least, compute (MIN_EXPR, most, blocks)));
  tree first
      = gimple_convert (&m_seq, boolean_type_node, gimple_call_arg (call, 3));
  tree block = gx_read_register (&m_seq, "ctaid.x");
  tree team
      = select (first, block, compute (PLUS_EXPR, read (TEAM_NUM), blocks));
  write (NUM_TEAMS, teams);
  write (TEAM_NUM, team);
  return compute (LT_EXPR, team, teams);
}

/* Return the result of CALL, the marker of a reduction.  The warps' results
   pass through two buffers in turn, so the next reduction's barrier comes
   before one is written again.  A barrier follows a construct's last.  */

tree
routine_lowering::reduce (gcall *call)
{
  tree value = gimple_call_arg (call, 4), type = TREE_TYPE (value);
  static tree buffers[2];
  tree &buffer = buffers[m_reductions++ % 2];
  if (!buffer)
    buffer = gx_new_static (
        "warps", build_array_type_nelts (uint64_type_node, GX_FLAT_WARP),
        true);
  tree partials = build_fold_addr_expr (buffer);
  gx_arena arena = {};
  for (bool second_p : { false, true })
    {
      if (second_p)
        barrier (call);
      tree result = make_ssa_name (type), threads = num_threads ();
      gimple_seq_add_stmt (
          &m_seq,
          gx_ordered_asm (gx_team_reduction_template (
                              &arena, second_p, gx_marker_operator (call),
                              gx_number_kind (type), TYPE_PRECISION (type)),
                          { result }, { value, threads, partials }));
      value = result;
    }
  gx_arena_release (&arena);
  tree chosen = gx_among_first (&m_seq, number (1));
  return gx_reduction_result (&m_seq, value, chosen);
}

/* Size the region of the fork CALL, and take the marker's operands from it. */

void
routine_lowering::lower_fork (gcall *call)
{
  tree asked = gimple_call_arg (call, 2), threads = read (TEAM_LIMIT);
  bool whole_p = integer_zerop (asked)
                 || (m_threads && tree_fits_uhwi_p (asked)
                     && tree_to_uhwi (asked) >= unsigned (m_threads));
  if (!whole_p)
    threads = select (compute (EQ_EXPR, asked, number (0)), threads,
                      compute (MIN_EXPR, asked, threads));
  write (NUM_THREADS, threads);
  flush (call);

  m_regions.put (call, { threads, whole_p });
  m_region = m_regions.get (call);
  if (tree active = gimple_call_lhs (call))
    {
      gimple_call_set_lhs (call, NULL_TREE);
      tree value
          = whole_p ? boolean_true_node : gx_among_first (&m_seq, threads);
      gimple_seq_add_stmt (&m_seq, gimple_build_assign (active, value));
      annotate_all_with_location (m_seq, gimple_location (call));
      gsi_insert_seq_on_edge (single_succ_edge (gimple_bb (call)),
                              std::exchange (m_seq, nullptr));
    }
  for (unsigned i = 2; i < gimple_call_num_args (call); i++)
    gimple_call_set_arg (call, i, integer_zero_node);
}

/* Return the value of CALL, of ROUTINE, or null if it has none.  */

tree
routine_lowering::lower_routine (gcall *call, gx_team_routine routine)
{
  static tree lock;
  switch (routine)
    {
    case GX_ROUTINE_THREAD_NUM:
      return thread_num ();
    case GX_ROUTINE_NUM_THREADS:
      return num_threads ();
    case GX_ROUTINE_THREAD_LIMIT:
      return read (TEAM_LIMIT);
    case GX_ROUTINE_IN_PARALLEL:
      return compute (GT_EXPR, num_threads (), number (1));
    case GX_ROUTINE_TEAM_NUM:
      return read (TEAM_NUM);
    case GX_ROUTINE_NUM_TEAMS:
      return read (NUM_TEAMS);
    case GX_ROUTINE_TEAMS:
      return next_team (call);
    case GX_ROUTINE_SINGLE:
      return m_team_p && !m_region ? boolean_true_node
                                   : gx_among_first (&m_seq, number (1));
    case GX_ROUTINE_BARRIER:
      barrier (call);
      return NULL_TREE;
    case GX_ROUTINE_LOCK:
    case GX_ROUTINE_UNLOCK:
      lock = lock ? lock : gx_new_static ("lock", unsigned_type_node, false);
      gimple_seq_add_stmt (
          &m_seq,
          gx_ordered_asm (routine == GX_ROUTINE_LOCK ? gx_lock_template
                                                     : gx_unlock_template,
                          {}, { build_fold_addr_expr (lock) }));
      return NULL_TREE;
    default:
      gcc_unreachable ();
    }
}

/* Replace CALL, if it is a routine's or a reduction's.  */

void
routine_lowering::lower_call (gcall *call)
{
  gx_team_routine routine = routine_of (call);
  if (!routine && !gx_marker_p (call, GX_BLOCK_REDUCE))
    return;
  tree result = gimple_call_lhs (call);
  if (tree value = routine  ? lower_routine (call, routine)
                   : result ? reduce (call)
                            : NULL_TREE;
      result)
    {
      gimple_call_set_lhs (call, NULL_TREE);
      value = gimple_convert (&m_seq, TREE_TYPE (result), value);
      gimple_seq_add_stmt (&m_seq, gimple_build_assign (result, value));
    }
  flush (call);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  unlink_stmt_vdef (call);
  gsi_remove (&at, true);
}

/* Add the code at the entry.  STACKS and STACK are as for the constructor.  */

void
routine_lowering::begin (tree stacks, tree stack)
{
  if (m_threads)
    {
      tree lanes = compute (MULT_EXPR, gx_read_register (&m_seq, "ntid.y"),
                            number (GX_FLAT_WARP));
      narrow (compute (MIN_EXPR, lanes, number (m_threads)));
      write (TEAM_NUM, number (0));
      write (NUM_TEAMS, number (1));
      write (NUM_THREADS, number (1));
      write (ARRIVALS, number (0));
      tree block = gimple_convert (&m_seq, sizetype,
                                   gx_read_register (&m_seq, "ctaid.x"));
      tree offset = compute (MULT_EXPR, block, size_int (GX_TEAM_STACK_BYTES));
      write (TEAM_STACK,
             compute (POINTER_PLUS_EXPR,
                      get_or_create_ssa_default_def (cfun, stacks), offset));
    }
  if (stack)
    gimple_seq_add_stmt (&m_seq,
                         gimple_build_assign (stack, read (TEAM_STACK)));
  if (m_seq)
    {
      basic_block entry
          = split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)));
      gimple_stmt_iterator at = gsi_start_bb (entry);
      gsi_insert_seq_after (&at, m_seq, GSI_NEW_STMT);
    }
}

/* STACKS is as for gx_lower_block_function, and STACK is the result of
   gx_move_team_variables.  */

routine_lowering::routine_lowering (tree stacks, tree stack)
{
  for (team_number which : { TEAM_NUM, NUM_TEAMS, TEAM_LIMIT, TEAM_STACK })
    if (m_threads)
      m_registers[which] = create_tmp_reg (
          which == TEAM_STACK ? ptr_type_node : unsigned_type_node);

  /* Lowering splits blocks, so first note the fork around each call.  */
  auto_vec<gcall *> calls = gx_all_calls (), forks = gx_find_forks (), around;
  auto_vec<gcall *> barrier_calls;
  for (gcall *call : calls)
    {
      around.safe_push (forks[gimple_bb (call)->index]);
      if (cgraph_node *callee = gx_defined_callee (call))
        {
          const unsigned *known
              = numbers_read ().get (DECL_UID (callee->decl));
          unsigned numbers = known ? *known : (1U << N_TEAM_NUMBERS) - 1;
          m_read |= numbers;
          if (numbers & 1U << ARRIVALS && (!m_team_p || around.last ()))
            barrier_calls.safe_push (call);
        }
    }

  for (unsigned i = 0; i < calls.length (); i++)
    {
      gcall *call = calls[i];
      m_region = around[i] ? m_regions.get (around[i]) : NULL;
      if (gx_marker_p (call, GX_BLOCK_FORK))
        lower_fork (call);
      else if (gx_marker_p (call, GX_BLOCK_JOIN))
        {
          write (NUM_THREADS, number (1));
          gsi_insert_seq_on_edge (single_succ_edge (gimple_bb (call)),
                                  std::exchange (m_seq, nullptr));
        }
      else
        lower_call (call);
    }
  gsi_commit_edge_inserts ();

  /* The lanes must come to a callee's barrier through the same call.  */
  for (gcall *call : barrier_calls)
    if (!stmt_ends_bb_p (call))
      {
        gimple_stmt_iterator at = gsi_for_stmt (call);
        gsi_next (&at);
        gx_insert_pin (at);
      }
  begin (stacks, stack);
  numbers_read ().put (DECL_UID (current_function_decl), m_read);
}

}

/* Take from the function NODE what GCC has inferred from routines that it
   takes for constant.  */

static void
forget_constancy (cgraph_node *node)
{
  node->set_const_flag (false, false);
  node->set_pure_flag (false, false);
}

/* Whether CALL needs anything of a block kernel.  */

static bool
needs_team_p (gcall *call)
{
  cgraph_node *callee = gx_defined_callee (call);
  const unsigned *known
      = callee ? numbers_read ().get (DECL_UID (callee->decl)) : NULL;
  return routine_of (call) || gx_marker_p (call, GX_BLOCK_REDUCE)
         || (callee && (!known || *known));
}

/* Drop the edges for exceptions, of which the device throws none.  */

static void
drop_exceptions ()
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (gimple *last = gx_last_statement (bb);
        last && !is_a<gresx *> (last) && remove_stmt_from_eh_lp (last))
      gimple_purge_dead_eh_edges (bb);
  delete_unreachable_blocks ();
}

void
gx_lower_block_function (tree stacks)
{
  tree decl = current_function_decl;
  bool team_p = gx_team_function_p (decl);
  auto_vec<gcall *> calls = gx_all_calls ();
  if (!team_p
      && (stacks || std::none_of (calls.begin (), calls.end (), needs_team_p)))
    {
      numbers_read ().put (DECL_UID (decl), 0);
      return;
    }

  forget_constancy (cgraph_node::get (decl));
  for (gcall *call : calls)
    if (routine_of (call) == GX_ROUTINE_PARALLEL)
      {
        auto_vec<tree, 1> data;
        data.quick_push (gimple_call_arg (call, 1));
        gx_open_parallel (
            call, gx_flat_body (TREE_OPERAND (gimple_call_arg (call, 0), 0)),
            data);
      }
    else
      update_stmt (call);
  if (team_p)
    drop_exceptions ();
  free_dominance_info (CDI_DOMINATORS);
  routine_lowering lowered (stacks,
                            team_p ? gx_move_team_variables () : NULL_TREE);
  if (team_p)
    gx_guard_serial_code ();
  free_dominance_info (CDI_DOMINATORS);
  gx_pin_joins ();
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  cgraph_edge::rebuild_edges ();
}
