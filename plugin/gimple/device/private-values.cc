/* Merge the SSA values that leave a partitioned OpenACC loop.

   The host's compiler has put some private variables in SSA form already.  If
   the threads of a loop may change such a value, a use after their join sees
   only the first thread's.  So it is merged like a scalar in memory, as
   private-storage.cc shows:

       fork vector                           fork vector
         # found_1 = PHI <-1, found_2>         ...
         ...                            =>     if (found_2 != -1)
         # found_2 = PHI <found_1, i>            slot = found_2;
       join vector                           join vector
       use (found_2);                        use (slot);

   Reductions are not affected, as GCC combines those before the join.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/private-function.h"

#include "gimple/common/pass.h"

/* The argument by which the value of PHI enters the loop of FORK, or null.
   The loop may have no iteration, so a chain of PHIs leads there.  */

static use_operand_p
find_entry (gx_private_draft &d, gphi *phi, gx_id fork)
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
  use_operand_p entry;      /* Its value before the loop.  */
  auto_vec<gimple *> users; /* Those after the join.  */
};

}

/* Add the result of PHI to VALUES, if it leaves its fork in D.  */

static void
note_leaving_value (gx_private_draft &d, gphi *phi,
                    vec<leaving_value *> &values)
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
merge_value (gx_private_draft &d, gx_storage_builder &builder,
             const leaving_value &value)
{
  tree name = gimple_phi_result (value.phi), merged = name;
  gx_id fork = d.nest_of (value.phi);
  gx_private_record record = {};
  record.bytes = int_size_in_bytes (TREE_TYPE (name));
  record.hazard = GX_HAZARD_LOOP;
  record.repair = d.core.serial ? GX_REPAIR_SERIAL : GX_REPAIR_MERGE;
  record.cause = gx_note_of (&d.draft.fn, fork)->place;
  if (!d.keep_record (record, SSA_NAME_VAR (name),
                      builder.owner (d.fork (gx_outer_fork (&d.core, fork)))))
    return;
  if (d.core.serial)
    return d.serialise (fork);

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

void
gx_repair_private_values (gx_private_scopes &scopes,
                          gx_storage_builder &builder)
{
  gx_private_draft d (scopes);
  auto_delete_vec<leaving_value> values;
  calculate_dominance_info (CDI_DOMINATORS);
  for (int index : gx_block_order (cfun))
    for (gphi_iterator i = gsi_start_phis (BASIC_BLOCK_FOR_FN (cfun, index));
         !gsi_end_p (i); gsi_next (&i))
      note_leaving_value (d, i.phi (), values);
  free_dominance_info (CDI_DOMINATORS);
  for (const leaving_value *value : values)
    merge_value (d, builder, *value);
  gsi_commit_edge_inserts ();
}
