/* Insert the barriers of a block kernel, and keep lanes together at them.

   PTX wants all lanes of a warp at the same barrier instruction, and before
   sm_70 at the same time.  GCC knows nothing of that, so a pin keeps it from
   copying each barrier, and each join that core/blocks/barriers.c finds at
   risk.  A loop without a barrier stays free, as its exit has such a join.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/blocks.h"

#include "gimple/common/pass.h"

extern "C"
{
#include "target/nvptx-team.h"
}

/* An asm follows the pin, so that its block never becomes the latch of a loop.
   ivopts would put an increment after it there.  */

void
gx_insert_pin (gimple_stmt_iterator at)
{
  gcall *pin = gx_build_pin ();
  gasm *filler = gx_register_asm (gx_filler_template, {}, {});
  gimple_asm_set_volatile (filler, true);
  gsi_insert_before (&at, pin, GSI_SAME_STMT);
  gsi_insert_before (&at, filler, GSI_SAME_STMT);
  split_block (gimple_bb (pin), pin);
}

void
gx_insert_barrier (gimple *stmt, gasm *barrier)
{
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gimple_set_location (barrier, gimple_location (stmt));
  gsi_insert_before (&at, barrier, GSI_SAME_STMT);
  gx_insert_pin (at);
}

gx_graph
gx_flow_graph (gx_arena *arena)
{
  gx_id *from = gx_new_ids (arena, n_edges_for_fn (cfun));
  gx_id *to = gx_new_ids (arena, n_edges_for_fn (cfun)), count = 0;
  basic_block bb;
  FOR_ALL_BB_FN (bb, cfun)
    for (edge e : bb->succs)
      {
        from[count] = bb->index;
        to[count++] = e->dest->index;
      }
  return gx_make_graph (arena, last_basic_block_for_fn (cfun), count, from,
                        to);
}

void
gx_pin_joins ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (NULL);
  gx_arena arena = {};
  gx_graph flow = gx_flow_graph (&arena);
  bool *barriers = GX_NEW (&arena, bool, flow.n_nodes);
  barriers[EXIT_BLOCK] = true;
  hash_set<class loop *> with_barrier;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (gimple *last = gx_last_statement (bb);
        last && gimple_call_internal_p (last, IFN_UNIQUE))
      {
        barriers[bb->index] = true;
        for (class loop *l = bb->loop_father; l && !with_barrier.add (l);)
          l = loop_outer (l);
      }
  bool *undecided = gx_find_undecided (&arena, &flow, barriers);

  auto_vec<basic_block> joins;
  calculate_dominance_info (CDI_POST_DOMINATORS);
  FOR_EACH_BB_FN (bb, cfun)
    if (basic_block join = get_immediate_dominator (CDI_POST_DOMINATORS, bb);
        EDGE_COUNT (bb->succs) > 1 && with_barrier.contains (join->loop_father)
        && std::exchange (undecided[join->index], false))
      joins.safe_push (join);
  free_dominance_info (CDI_POST_DOMINATORS);
  gx_arena_release (&arena);
  for (basic_block join : joins)
    gx_insert_pin (gsi_after_labels (join));
}
