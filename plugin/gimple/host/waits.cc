/* Whether a function may spin until another thread has written.

   A warp need not run a lane that holds a lock while its other lanes spin on
   that lock.  So code that waits cannot have lanes for threads.  A read of
   what other threads write is taken for a wait if its result decides a branch
   in a loop around it.  Outside a kernel the loop may be a caller's, so there
   it is enough that the result is returned, or decides any branch.

   Three things are not waits:

   - The retry of an atomic update, which expects the value that it last saw.
     Some thread succeeds in each round.
   - The loop that a flat version makes of the user's iterations.
   - An atomic addition that is in no loop, as it hands out numbers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/waits.h"

#include "gimple/common/flat.h"

/* Add to USERS the statements that use the result of FIRST, also through
   others.  */

static void
find_users (gimple *first, vec<gimple *> &users)
{
  hash_set<gimple *> seen;
  users.safe_push (first);
  for (unsigned i = 0; i < users.length (); i++)
    {
      tree result = is_a<gphi *> (users[i]) ? gimple_phi_result (users[i])
                                            : gimple_get_lhs (users[i]);
      imm_use_iterator iterator;
      use_operand_p use;
      if (result && TREE_CODE (result) == SSA_NAME)
        FOR_EACH_IMM_USE_FAST (use, iterator, result)
          if (!seen.add (USE_STMT (use)))
            users.safe_push (USE_STMT (use));
    }
}

/* Whether the built-in function that READ calls has PART in its name.  */

static bool
named_p (gimple *read, const char *part)
{
  return gimple_call_builtin_p (read, BUILT_IN_NORMAL)
         && strstr (IDENTIFIER_POINTER (DECL_NAME (gimple_call_fndecl (read))),
                    part);
}

/* Whether READ, whose result goes to USERS, is a compare-and-swap that expects
   an earlier result of its own.  */

static bool
retry_p (gimple *read, const vec<gimple *> &users)
{
  if (!gimple_call_internal_p (read, IFN_ATOMIC_COMPARE_EXCHANGE)
      && !named_p (read, "_compare_and_swap"))
    return false;
  tree expected = gimple_call_arg (read, 1);
  return TREE_CODE (expected) == SSA_NAME
         && users.contains (SSA_NAME_DEF_STMT (expected));
}

bool
gx_may_wait_p (function *fun, gimple *read)
{
  auto_vec<gimple *> users;
  find_users (read, users);
  if (retry_p (read, users))
    return false;

  /* The load that starts an atomic update feeds its retry.  */
  for (gimple *user : users)
    if (user != read && is_gimple_call (user)
        && !gimple_has_volatile_ops (read)
        && gimple_bb (user)->loop_father != gimple_bb (read)->loop_father)
      if (auto_vec<gimple *> later;
          find_users (user, later), retry_p (user, later))
        return false;

  bool counter_p = named_p (read, "_add") || named_p (read, "_sub");
  unsigned first_depth = gx_flat_p (fun->decl) ? 2 : 1;
  for (gimple *user : users)
    {
      class loop *around = find_common_loop (gimple_bb (read)->loop_father,
                                             gimple_bb (user)->loop_father);
      bool repeated_p = loop_depth (around) >= first_depth;
      bool branch_p = is_a<gcond *> (user) || is_a<gswitch *> (user);
      if (branch_p ? repeated_p || (!counter_p && !gx_flat_p (fun->decl))
                   : is_a<greturn *> (user) && !counter_p)
        return true;
    }
  return false;
}

bool
gx_fixed_address_p (function *fun, tree address)
{
  auto_vec<tree> pending;
  hash_set<tree> seen;
  pending.safe_push (address);
  while (!pending.is_empty ())
    {
      tree value = pending.pop ();
      if (TREE_CODE (value) != SSA_NAME || seen.add (value))
        continue;
      gimple *definition = SSA_NAME_DEF_STMT (value);
      if (SSA_NAME_IS_DEFAULT_DEF (value) ? !gx_flat_p (fun->decl)
                                          : !is_gimple_assign (definition))
        return false;

      /* A local in memory may be the index, or depend on it.  */
      tree base = gimple_assign_load_p (definition)
                      ? get_base_address (gimple_assign_rhs1 (definition))
                      : NULL_TREE;
      if (base && DECL_P (base) && !is_global_var (base))
        return false;
      ssa_op_iter iterator;
      tree used;
      if (is_gimple_assign (definition))
        FOR_EACH_SSA_TREE_OPERAND (used, definition, iterator, SSA_OP_USE)
          pending.safe_push (used);
    }
  return true;
}
