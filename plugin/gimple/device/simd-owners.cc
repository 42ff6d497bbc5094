/* Find the variables that are private to the iterations of a simd loop.

   The host compiler makes two versions of the loop, and declares the locals of
   the body anew in each:

       if (.GOMP_USE_SIMT ())
         {
           .GOMP_SIMT_ENTER (&x1);        x1 is named in a private clause
           for (...) { ... x1, t1, row ... }
           .GOMP_SIMT_EXIT ();
         }
       else
         for (...) { ... x2, t2, row ... }

   So a variable is private if GCC lists it at the entry, or if only the first
   version names it, as with T1 and the locals of an inlined function.  One of
   the user's that both name, as ROW, is declared outside the loop.  A
   temporary that both name, and nothing else does, serves one statement.

   This needs no clobbers, which a volatile variable and -fstack-reuse=none do
   not have.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

#include "gimple/lift/lift.h"

bool
gx_automatic_in_memory_p (tree decl)
{
  return !is_global_var (decl) && !DECL_HAS_VALUE_EXPR_P (decl)
         && !DECL_HARD_REGISTER (decl) && !is_gimple_reg (decl);
}

/* Set the edges of VERSIONS.  Return false if its test leads to no branch, as
   when both are empty.  */

static bool
find_edges (gx_simd_versions &versions)
{
  tree result = gimple_call_lhs (versions.test);
  use_operand_p use;
  gimple *user;
  if (!result || TREE_CODE (result) != SSA_NAME
      || !single_imm_use (result, &use, &user) || !is_a<gcond *> (user)
      || !integer_zerop (gimple_cond_rhs (user))
      || (gimple_cond_code (user) != NE_EXPR
          && gimple_cond_code (user) != EQ_EXPR))
    return false;
  extract_true_false_edges_from_block (gimple_bb (user), &versions.lanes,
                                       &versions.serial);
  if (gimple_cond_code (user) == EQ_EXPR)
    std::swap (versions.lanes, versions.serial);
  return true;
}

/* For each block of FUN, the edge of VERSIONS that is the nearest to dominate
   it: twice the index for LANES, one more for SERIAL, or -1 if there is none.
 */

static auto_vec<int>
versions_of_blocks (function *fun, const vec<gx_simd_versions> &versions)
{
  auto_vec<int> of_block;
  while (of_block.length () < (unsigned) last_basic_block_for_fn (fun))
    of_block.safe_push (-1);
  int number = 0;
  for (const gx_simd_versions &loop : versions)
    for (edge e : { loop.lanes, loop.serial })
      of_block[e->dest->index] = number++;
  calculate_dominance_info (CDI_DOMINATORS);
  for (basic_block bb : get_all_dominated_blocks (
           CDI_DOMINATORS, single_succ (ENTRY_BLOCK_PTR_FOR_FN (fun))))
    if (of_block[bb->index] < 0)
      of_block[bb->index]
          = of_block[get_immediate_dominator (CDI_DOMINATORS, bb)->index];
  return of_block;
}

auto_vec<gx_simd_versions>
gx_find_simd_versions (function *fun)
{
  auto_vec<gx_simd_versions> versions;
  auto_vec<gcall *> markers;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_USE_SIMT))
        {
          gx_simd_versions loop = {};
          loop.test = as_a<gcall *> (gsi_stmt (i));
          if (find_edges (loop))
            versions.safe_push (loop);
        }
      else if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_ENTER_ALLOC)
               || gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_LANE))
        markers.safe_push (as_a<gcall *> (gsi_stmt (i)));
  if (versions.is_empty ())
    return versions;

  /* Each version starts with a block that only its edge leads to.  */
  for (gx_simd_versions &loop : versions)
    for (edge *e : { &loop.lanes, &loop.serial })
      if (!single_pred_p ((*e)->dest))
        *e = single_pred_edge (split_edge (*e));
  auto_vec<int> of_block = versions_of_blocks (fun, versions);
  for (gcall *marker : markers)
    if (int number = of_block[gimple_bb (marker)->index]; number % 2 == 0)
      {
        if (gimple_call_internal_fn (marker) == IFN_GOMP_SIMT_LANE)
          versions[number / 2].shares_lanes_p = true;
        else
          versions[number / 2].entry = marker;
      }
  return versions;
}

/* The owner of LOCAL.  OF_BLOCK is what versions_of_blocks gives.  */

static gx_owner
owner_of (const gx_local &local, const vec<gx_simd_versions> &versions,
          const vec<int> &of_block, gx_simt_regions &regions)
{
  int loop = -1;
  bool in_region_p = false, in_serial_p = false, several_p = false;
  bool outside_p = false;
  for (gimple *stmt : local.uses)
    {
      int number = of_block[gimple_bb (stmt)->index];
      if (gimple_call_internal_p (stmt, IFN_GOMP_SIMT_ENTER) && number >= 0)
        return { number / 2, true, false };
      outside_p |= number < 0;
      if (number < 0)
        continue;
      several_p |= loop >= 0 && loop != number / 2;
      loop = number / 2;
      /* An atomic operation of the second version names the variables of the
         first; see simd-serial.cc.  */
      const gx_call_model *model
          = is_a<gcall *> (stmt)
                ? gx_model_of_call (gx_current_target (), as_a<gcall *> (stmt))
                : NULL;
      in_serial_p |= number % 2 && !(model && model->kind == GX_CALL_ATOMIC);
      in_region_p |= regions.around (stmt) == versions[loop].entry;
    }
  outside_p |= several_p;
  bool private_p = in_region_p && !outside_p
                   && (!in_serial_p || DECL_ARTIFICIAL (local.decl));
  return { private_p ? loop : -1, false, outside_p };
}

void
gx_find_owners (gx_simd_function &simd, const vec<gx_simd_versions> &versions)
{
  unsigned i;
  tree decl;
  FOR_EACH_LOCAL_DECL (cfun, i, decl)
    if (VAR_P (decl) && gx_automatic_in_memory_p (decl))
      simd.owners.put (DECL_UID (decl), { -1, false, true });

  auto_vec<int> of_block = versions_of_blocks (cfun, versions);
  gx_simt_regions regions (cfun);
  for (const gx_local *local : gx_locals (cfun, gx_automatic_in_memory_p))
    simd.owners.put (DECL_UID (local->decl),
                     owner_of (*local, versions, of_block, regions));
}
