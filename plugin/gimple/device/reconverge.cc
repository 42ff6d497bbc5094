/* Keep GCC's optimisers from copying the code at which divergent lanes meet.

   The lanes of a warp that part at a branch run together again from its
   immediate post-dominator, the join.  A pass that copies the join into the
   paths that lead to it saves a jump on a CPU.  Here it moves the point of
   reconvergence further down, and a copy of a loop's exit test moves it out of
   the loop, so that lanes which have parted once never meet again:

          branch                      branch
          /    \                      /    \
         A      B                    A      B
          \    /          =>         |      |
           join --> latch          join   join' --> latch
            |                         \    /
           exit                        exit

   Before each of these passes the uniformity analysis finds the branches that
   may diverge, and what follows the others stays free:

   split-paths, tracer  may not copy the join of such a branch.
   thread, threadfull   may not either, if more than a few statements would
                        then run once for each path.
   dom                  threads no jumps in a function with such a join.  It
                        does not ask before it copies a block.
   unswitch             does not see such a branch as invariant, or the warp
                        would run both copies of the loop.
   lsplit               may not copy a loop that has one, for the same reason.

   A pass asks cfg_hooks->can_duplicate_block_p before it copies a block, so
   the code itself needs no marks.  The host compiler's early jump threading is
   left alone: it copies no statements, and the host's code must not change.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

namespace
{

/* How a pass of GCC's is restrained.  */
enum restraint
{
  KEEP_ALL_JOINS,
  KEEP_COSTLY_JOINS,
  STOP_THREADING,
  HIDE_INVARIANTS,
  KEEP_LOOPS
};

}

static const struct
{
  const char *pass;
  restraint how;
} restraints[]
    = { { "split-paths", KEEP_ALL_JOINS }, { "tracer", KEEP_ALL_JOINS },
        { "thread", KEEP_COSTLY_JOINS },   { "threadfull", KEEP_COSTLY_JOINS },
        { "dom", STOP_THREADING },         { "unswitch", HIDE_INVARIANTS },
        { "lsplit", KEEP_LOOPS } };

/* Threading a jump saves about three instructions on each path.  It is free to
   make this many statements run twice.  */
constexpr int most_repeated_statements = 8;

/* The DECL_UID of the function whose passes are restrained.  */
static unsigned restrained_function = -1U;

/* What holds while one such pass runs.  The blocks that it may not copy are
   mapped, by index, to the locations of their branches.  */
static hash_map<int_hash<int, -1, -2>, location_t> *kept_blocks;
static bool threading_stopped_p;

/* For each test of that function that has been analysed, whether it diverges.
   A test is known by its location and by the first SSA name that it reads.  */
static hash_map<int_hash<uint64_t, -1ULL, -2ULL>, bool> *known_tests;

static bool (*usual_can_duplicate_p) (const_basic_block);

/* The hook can_duplicate_block_p.  */

static bool
may_duplicate_p (const_basic_block bb)
{
  if (!usual_can_duplicate_p (bb))
    return false;
  location_t *branch = kept_blocks ? kept_blocks->get (bb->index) : NULL;
  if (branch)
    gx_remark (current_function_decl, *branch, "reconverge", true,
               "kept GCC from copying the code after a divergent branch, so"
               " that its lanes meet again");
  return !branch;
}

/* Take the cost of BB's statements from *ALLOWANCE.  Return false if that is
   then overdrawn.  */

static bool
charge_block (basic_block bb, int *allowance)
{
  for (gimple_stmt_iterator i = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (i) && *allowance >= 0; gsi_next_nondebug (&i))
    *allowance -= is_a<gcall *> (gsi_stmt (i))
                      ? most_repeated_statements
                      : estimate_num_insns (gsi_stmt (i), &eni_size_weights);
  return *allowance >= 0;
}

/* Whether JOIN, which joins the two arms of BRANCH, ends in a test that each
   arm decides.  Threading then only lengthens the arms.  */

static bool
decided_by_arms_p (basic_block branch, basic_block join)
{
  gcond *first = dyn_cast<gcond *> (gx_last_statement (branch));
  gcond *second = safe_dyn_cast<gcond *> (gx_last_statement (join));
  if (!first || !second || EDGE_COUNT (join->preds) != 2)
    return false;
  tree a = gimple_cond_lhs (second), b = gimple_cond_rhs (second);
  tree_code code = gimple_cond_code (first);
  if (gphi *phi = TREE_CODE (a) == SSA_NAME
                      ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (a))
                      : NULL;
      phi && gimple_bb (phi) == join)
    return CONSTANT_CLASS_P (b) && CONSTANT_CLASS_P (PHI_ARG_DEF (phi, 0))
           && CONSTANT_CLASS_P (PHI_ARG_DEF (phi, 1));
  return operand_equal_p (a, gimple_cond_lhs (first))
         && operand_equal_p (b, gimple_cond_rhs (first))
         && (gimple_cond_code (second) == code
             || gimple_cond_code (second)
                    == invert_tree_comparison (code, HONOR_NANS (a)));
}

/* Whether a jump threaded through JOIN, the join of BRANCH, could make much
   code run once for each arm.  That is the code up to the next branch, and on
   to the join of that one.  */

static bool
costly_to_thread_p (basic_block branch, basic_block join)
{
  int allowance = most_repeated_statements;
  if (decided_by_arms_p (branch, join))
    return !charge_block (join, &allowance);

  /* The threaders follow a path for no more blocks than this.  */
  basic_block next = join;
  for (int left = most_repeated_statements; single_succ_p (next); left--)
    if (next = single_succ (next); !left)
      return false;
  if (EDGE_COUNT (next->succs) == 0)
    return false;

  /* A loop exhausts the allowance, as each turn has a branch.  */
  basic_block end = get_immediate_dominator (CDI_POST_DOMINATORS, next);
  auto_vec<basic_block> pending;
  pending.safe_push (join);
  for (int left = 2 * most_repeated_statements; !pending.is_empty (); left--)
    {
      basic_block bb = pending.pop ();
      if (!left || !charge_block (bb, &allowance))
        return true;
      for (edge e : bb->succs)
        if (e->dest != end && e->dest != EXIT_BLOCK_PTR_FOR_FN (cfun))
          pending.safe_push (e->dest);
    }
  return false;
}

/* Whether VALUE is an SSA name that is defined outside the loop of BB.  */

static bool
invariant_name_p (basic_block bb, tree value)
{
  if (TREE_CODE (value) != SSA_NAME)
    return false;
  basic_block home = gimple_bb (SSA_NAME_DEF_STMT (value));
  return !home || !flow_bb_inside_loop_p (bb->loop_father, home);
}

/* Return the operand of the test that ends BB on which a pass that is
   restrained HOW might copy BB's loop, or null.  */

static tree *
invariant_operand (basic_block bb, restraint how)
{
  gimple *last = gx_last_statement (bb);
  if (!loop_outer (bb->loop_father)
      || (how == HIDE_INVARIANTS
              ? bb->loop_father->inner != NULL
              : bool (loop_exits_from_bb_p (bb->loop_father, bb))))
    return NULL;
  unsigned count = is_a<gcond *> (last) ? 2 : is_a<gswitch *> (last);
  tree *found = NULL;
  for (unsigned i = 0; i < count; i++)
    if (invariant_name_p (bb, gimple_op (last, i)))
      found = gimple_op_ptr (last, i);
    else if (how == HIDE_INVARIANTS
             && !is_gimple_min_invariant (gimple_op (last, i)))
      return NULL;
  return found;
}

/* Return the block that a pass which is restrained HOW must not copy, if the
   branch that ends BB diverges; or null if there is none.  */

static basic_block
block_at_risk (basic_block bb, restraint how)
{
  if (EDGE_COUNT (bb->succs) < 2 || !gx_last_statement (bb))
    return NULL;
  if (how == HIDE_INVARIANTS || how == KEEP_LOOPS)
    return invariant_operand (bb, how) ? bb : NULL;
  basic_block join = get_immediate_dominator (CDI_POST_DOMINATORS, bb);
  return join && join != EXIT_BLOCK_PTR_FOR_FN (cfun)
                 && (how == KEEP_ALL_JOINS || costly_to_thread_p (bb, join))
             ? join
             : NULL;
}

/* Make the test that ends BB read a copy of its OPERAND, made in the loop. The
   next copy propagation undoes that.  */

static void
hide_invariant (basic_block bb, tree *operand)
{
  gimple_stmt_iterator at = gsi_last_bb (bb);
  gassign *copy = gimple_build_assign (copy_ssa_name (*operand), *operand);
  gsi_insert_before (&at, copy, GSI_SAME_STMT);
  *operand = gimple_assign_lhs (copy);
  update_stmt (gsi_stmt (at));
  gx_remark (current_function_decl, gimple_location (gsi_stmt (at)),
             "reconverge", true,
             "kept GCC from unswitching the loop on a divergent branch");
}

static uint64_t
key_of_test (basic_block bb)
{
  gimple *test = gx_last_statement (bb);
  ssa_op_iter iterator;
  tree name;
  FOR_EACH_SSA_TREE_OPERAND (name, test, iterator, SSA_OP_USE)
    break;
  return uint64_t (gimple_location (test)) << 24
         ^ (name ? SSA_NAME_VERSION (name) : 0);
}

/* Restrain HOW the pass that is about to run on FUN.  Most functions have no
   branch of a shape that matters, or none that is new, and are not analysed.
 */

static void
restrain (function *fun, restraint how)
{
  auto_vec<std::pair<basic_block, basic_block>> hazards;
  calculate_dominance_info (CDI_POST_DOMINATORS);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (basic_block kept = block_at_risk (bb, how))
      hazards.safe_push ({ bb, kept });
  free_dominance_info (CDI_POST_DOMINATORS);
  if (hazards.is_empty ())
    return;

  std::unique_ptr<gx_queries> queries;
  if (how == KEEP_LOOPS
      || std::any_of (hazards.begin (), hazards.end (), [] (auto hazard) {
           return !known_tests->get (key_of_test (hazard.first));
         }))
    {
      queries = std::make_unique<gx_queries> (fun);
      known_tests->empty ();
      FOR_EACH_BB_FN (bb, fun)
        if (EDGE_COUNT (bb->succs) > 1 && gx_last_statement (bb))
          known_tests->get_or_insert (key_of_test (bb))
              |= (queries->branch_axes (bb) & GX_LANE) != 0;
    }
  kept_blocks = new hash_map<int_hash<int, -1, -2>, location_t>;
  for (auto [branch, kept] : hazards)
    if (!*known_tests->get (key_of_test (branch)))
      continue;
    else if (how == HIDE_INVARIANTS)
      hide_invariant (branch, invariant_operand (branch, how));
    else if (how == STOP_THREADING)
      threading_stopped_p |= std::exchange (flag_thread_jumps, 0);
    else if (how != KEEP_LOOPS
             || queries->variation (*invariant_operand (branch, how)).axes
                    & GX_LANE)
      kept_blocks->put (kept->index,
                        gimple_location (gx_last_statement (branch)));
}

/* PASS is about to run.  Lift the restraint on the one before it, and put on
   its own.  */

GX_DEFINE_CALLBACK (restrain_pass) (void *pass, void *)
{
  delete std::exchange (kept_blocks, nullptr);
  if (std::exchange (threading_stopped_p, false))
    flag_thread_jumps = 1;
  const char *name = static_cast<opt_pass *> (pass)->name;
  if (cfun && DECL_UID (cfun->decl) == restrained_function && name)
    for (const auto &row : restraints)
      if (strcmp (name, row.pass) == 0)
        {
          gx_timer timer ("gpuxform-reconverge");
          restrain (cfun, row.how);
        }
}

/* Have the later passes restrained on FUN.  */

static void
start_restraining (function *fun)
{
  if (!optimize || gx_current_target ()->vector_lanes
      || !gx_function_changes (fun->decl).reconverge)
    return;
  restrained_function = DECL_UID (fun->decl);
  delete std::exchange (known_tests,
                        new std::remove_pointer_t<decltype (known_tests)>);
  if (!usual_can_duplicate_p)
    usual_can_duplicate_p = std::exchange (
        gimple_cfg_hooks.can_duplicate_block_p, may_duplicate_p);
}

GX_DEFINE_PASS (reconverge) = { .run = start_restraining };
