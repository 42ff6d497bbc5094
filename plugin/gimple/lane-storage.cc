/* Give each lane its own copy of the locals of an OpenMP simd loop on nvptx.

   GCC leaves a variable that is declared in the loop's body in the frame, and
   the 32 lanes of a warp have one frame between them.  This pass moves it to
   the storage that the SIMT region allocates for each lane:

       _1 = .GOMP_SIMT_ENTER_ALLOC (0, 1);
       table[k] = x;
   =>
       _1 = .GOMP_SIMT_ENTER_ALLOC (16, 4);
       MEM[_1][k] = x;

   It runs after the optimisers, so that what they can keep in registers stays
   there.  They may have hoisted arithmetic on the variable's address out of
   the region, and that is brought back.

   In a function that makes calls, GCC sets aside a fixed number of bytes for
   that storage and the callees' frames together, whatever the region asks for.
   So the pass also raises that number while the function is printed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/analyses.h"
#include "gimple/fences.h"
#include "gimple/lift.h"
#include "gimple/locals.h"
#include "gimple/pass.h"
#include "gimple/simt-regions.h"
#include "gimple/unit.h"

static bool
automatic_p (tree decl)
{
  return !is_global_var (decl) && !DECL_HAS_VALUE_EXPR_P (decl)
         && !DECL_HARD_REGISTER (decl);
}

/* A variable, and what its uses show.  */
struct candidate
{
  const gx_local &local;
  gx_lane_facts facts;
  gcall *region;              /* The first that uses it.  */
  auto_vec<gimple *> hoisted; /* Arithmetic on its address, outside.  */
};

/* Whether STMT, which names DECL, can put different things there by lane.  */

static bool
may_vary_p (gimple *stmt, tree decl)
{
  tree target = gimple_get_lhs (stmt);
  if (gimple_assign_load_p (stmt) && get_base_address (target) != decl)
    return false;
  poly_int64 offset;
  return !gimple_assign_single_p (stmt)
         || !is_gimple_min_invariant (gimple_assign_rhs1 (stmt))
         || get_addr_base_and_unit_offset (target, &offset) != decl;
}

static bool
arithmetic_p (const gimple *stmt)
{
  return is_gimple_assign (stmt) && !gimple_vuse (stmt)
         && !gimple_has_side_effects (stmt) && !gimple_could_trap_p (stmt);
}

static void
note_use (candidate &c, gx_simt_regions &regions, gimple *stmt)
{
  const unsigned most_hoisted = 64;
  if (gcall *region = regions.around (stmt))
    {
      c.facts.used_inside = true;
      c.facts.several_regions |= c.region && c.region != region;
      c.region = c.region ? c.region : region;
    }
  else if (!arithmetic_p (stmt) || c.hoisted.length () == most_hoisted)
    c.facts.used_outside = true;
  else if (!c.hoisted.contains (stmt))
    c.hoisted.safe_push (stmt);
}

/* Whether an address that is computed from LOCAL's is given to an atomic.  */

static bool
reaches_atomic_p (const gx_local &local)
{
  auto_vec<gimple *> open;
  auto_bitmap seen;
  open.safe_splice (local.uses);
  while (!open.is_empty ())
    {
      gimple *stmt = open.pop ();
      if (gcall *call = dyn_cast<gcall *> (stmt))
        if (const gx_call_model *model
            = gx_model_of_call (gx_unit_so_far ()->target, call);
            model && model->kind == GX_CALL_ATOMIC)
          return true;
      tree result = is_a<gphi *> (stmt)   ? gimple_phi_result (stmt)
                    : arithmetic_p (stmt) ? gimple_get_lhs (stmt)
                                          : NULL_TREE;
      use_operand_p use;
      imm_use_iterator iterator;
      if (result && bitmap_set_bit (seen, SSA_NAME_VERSION (result)))
        FOR_EACH_IMM_USE_FAST (use, iterator, result)
          open.safe_push (USE_STMT (use));
    }
  return false;
}

static void
examine (candidate &c, gx_simt_regions &regions)
{
  tree decl = c.local.decl;
  c.facts.bytes = int_size_in_bytes (TREE_TYPE (decl));
  c.facts.temporary = DECL_ARTIFICIAL (decl);
  c.facts.atomic = reaches_atomic_p (c.local);
  basic_block filled = NULL;
  for (gimple *death : c.local.deaths)
    c.facts.dies_inside
        |= regions.around (death) && gimple_get_lhs (death) == decl;
  for (gimple *stmt : c.local.uses)
    {
      c.facts.varies |= may_vary_p (stmt, decl);
      if (gimple_store_p (stmt))
        {
          /* Lanes can differ in which constants they store.  */
          c.facts.varies |= filled && filled != gimple_bb (stmt);
          filled = gimple_bb (stmt);
        }
      note_use (c, regions, stmt);
    }
  for (unsigned i = 0; i < c.hoisted.length (); i++)
    {
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, gimple_get_lhs (c.hoisted[i]))
        if (!is_gimple_debug (USE_STMT (use)))
          note_use (c, regions, USE_STMT (use));
    }
}

/* Whether the code uses the storage that ENTRY allocates.  For a variable of
   the loop's body, GCC allocates it and then uses the frame.  */

static bool
storage_used_p (gcall *entry)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, gimple_call_lhs (entry))
    if (!is_gimple_debug (USE_STMT (use)) && !gimple_clobber_p (USE_STMT (use))
        && !gimple_call_internal_p (USE_STMT (use), IFN_GOMP_SIMT_EXIT))
      return true;
  return false;
}

/* Add room for DECL to the storage of ENTRY, and return its offset.  */

static uint64_t
allocate (gcall *entry, tree decl)
{
  tree size = gimple_call_arg (entry, 0), align = gimple_call_arg (entry, 1);
  uint64_t offset = 0, unit = DECL_ALIGN_UNIT (decl);
  if (storage_used_p (entry))
    offset = ROUND_UP (tree_to_uhwi (size), unit);
  else
    TREE_TYPE (gimple_call_lhs (entry)) = ptr_type_node;
  gimple_call_set_arg (
      entry, 0,
      build_int_cst (TREE_TYPE (size),
                     offset + int_size_in_bytes (TREE_TYPE (decl))));
  gimple_call_set_arg (
      entry, 1,
      build_int_cst (TREE_TYPE (align), MAX (tree_to_uhwi (align), unit)));
  return offset;
}

/* A variable's new home in one region.  */
struct home
{
  tree decl;
  gcall *entry;
  uint64_t offset;

  /* A new pointer to the byte BYTES of the variable.  It has no points-to
     set, so it may alias the pointers that had the old address.  */
  tree
  address (int64_t bytes) const
  {
    tree pointer = make_ssa_name (ptr_type_node);
    gimple_stmt_iterator at = gsi_for_stmt (entry);
    gsi_insert_after (&at,
                      gimple_build_assign (pointer, POINTER_PLUS_EXPR,
                                           gimple_call_lhs (entry),
                                           size_int (offset + bytes)),
                      GSI_SAME_STMT);
    unsigned align = DECL_ALIGN_UNIT (decl);
    set_ptr_info_alignment (get_ptr_info (pointer), align,
                            bytes & (align - 1));
    return pointer;
  }
};

/* Two accesses to one variable may differ in type, so through a pointer they
   must be allowed to alias anything.  */

static tree
untyped_offset (tree offset)
{
  return fold_convert (
      build_pointer_type_for_mode (char_type_node, ptr_mode, true), offset);
}

static tree
redirect (tree *operand, int *walk_subtrees, void *data)
{
  const home &to = *static_cast<const home *> (data);
  tree node = *operand;
  poly_int64 bytes;
  if (node == to.decl)
    {
      *operand = build2 (MEM_REF, TREE_TYPE (node), to.address (0),
                         untyped_offset (integer_zero_node));
      TREE_THIS_VOLATILE (*operand) = TREE_THIS_VOLATILE (node);
      *walk_subtrees = 0;
    }
  else if (TREE_CODE (node) == ADDR_EXPR
           && get_addr_base_and_unit_offset (TREE_OPERAND (node, 0), &bytes)
                  == to.decl)
    {
      *operand = to.address (bytes.to_constant ());
      *walk_subtrees = 0;
    }
  else if ((TREE_CODE (node) == MEM_REF || TREE_CODE (node) == TARGET_MEM_REF)
           && get_base_address (node) == to.decl)
    TREE_OPERAND (node, 1) = untyped_offset (TREE_OPERAND (node, 1));
  return NULL_TREE;
}

static void
rewrite (gimple *stmt, home &to)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        {
          tree argument = gimple_phi_arg_def (phi, i);
          walk_tree (&argument, redirect, &to, NULL);
          SET_PHI_ARG_DEF (phi, i, argument);
        }
      return;
    }
  gx_walk_operands (stmt, redirect, &to);
  if (gimple_assign_single_p (stmt))
    {
      tree source = gimple_assign_rhs1 (stmt);
      gimple_assign_set_rhs_code (stmt, TREE_CODE (source));
      if (TREE_CODE (source) == ADDR_EXPR)
        recompute_tree_invariant_for_addr_expr (source);
    }
  update_stmt (stmt);
}

/* Move the hoisted statements to the start of the region.  Each goes after
   those that it uses.  */

static void
sink (candidate &c, gx_simt_regions &regions)
{
  gimple_stmt_iterator end = gsi_for_stmt (c.region);
  while (!c.hoisted.is_empty ())
    for (unsigned i = 0; i < c.hoisted.length (); i++)
      {
        gimple *stmt = c.hoisted[i];
        bool ready_p = true;
        tree operand;
        ssa_op_iter iterator;
        FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
          ready_p &= !c.hoisted.contains (SSA_NAME_DEF_STMT (operand));
        if (!ready_p)
          continue;
        reset_debug_uses (stmt);
        gimple_stmt_iterator from = gsi_for_stmt (stmt);
        gsi_move_after (&from, &end);
        regions.adopt (stmt, c.region);
        c.hoisted.ordered_remove (i--);
      }
}

static void
move (candidate &c, gx_simt_regions &regions)
{
  sink (c, regions);
  auto_vec<home, 2> homes;
  for (gimple *stmt : c.local.uses)
    {
      gcall *entry = regions.around (stmt);
      home *to = std::find_if (
          homes.begin (), homes.end (),
          [entry] (const home &other) { return other.entry == entry; });
      if (to == homes.end ())
        to = homes.safe_push (
            { c.local.decl, entry, allocate (entry, c.local.decl) });
      rewrite (stmt, *to);
    }
  for (gimple *stmt : c.local.debug_uses)
    if (gimple_debug_bind_p (stmt))
      {
        gimple_debug_bind_reset_value (stmt);
        update_stmt (stmt);
      }
  gx_remove_deaths (c.local);
}

/* Whether the storage of ENTRY can grow.  */

static bool
growable_p (const gcall *entry)
{
  return gimple_call_lhs (entry)
         && tree_fits_uhwi_p (gimple_call_arg (entry, 0));
}

static bool
move_locals (function *fun, gx_simt_regions &regions)
{
  bool moved_p = false;
  gx_locals locals (fun, automatic_p);
  for (const gx_local *local : locals)
    {
      candidate c = { *local, {}, NULL, {} };
      examine (c, regions);
      c.facts.hoisted = !c.hoisted.is_empty ();
      if (!gx_wants_lanes_p (&c.facts) || !gx_in_frame_p (*local))
        continue;
      const char *refusal = gx_lane_refusal (&c.facts);
      gx_record_move (fun, local->decl, GX_MOVE_TO_LANES, refusal);
      if (!refusal)
        move (c, regions);
      moved_p |= !refusal;
    }
  return moved_p;
}

static unsigned
give_lanes_storage (function *fun)
{
  gx_simt_regions regions (fun);
  if (regions.entries.is_empty ()
      || !std::all_of (regions.entries.begin (), regions.entries.end (),
                       growable_p)
      || !gx_function_changes (fun->decl).repair)
    return 0;

  bool moved_p = move_locals (fun, regions);
  int64_t most = 0;
  for (const gcall *entry : regions.entries)
    most = MAX (most, tree_to_shwi (gimple_call_arg (entry, 0)));
  if (moved_p || most > *gx_lane_reserve ())
    gx_function_of (gx_unit_so_far (), fun->decl)->more_lane_bytes = most;
  return 0;
}

template <int sign>
static void
change_reserve (function *fun)
{
  *gx_lane_reserve ()
      += sign * gx_function_of (gx_unit_so_far (), fun->decl)->more_lane_bytes;
}

void
gx_lane_storage_register (const char *plugin_name)
{
  if (!gx_lane_reserve () || !flag_openmp)
    return;
  gx_register_pass (plugin_name, { GIMPLE_PASS, "*gpuxform-lane-storage",
                                   PASS_POS_INSERT_BEFORE, "optimized", NULL,
                                   give_lanes_storage });
  gx_register_pass (plugin_name,
                    { RTL_PASS, "*gpuxform-raise-reserve",
                      PASS_POS_INSERT_BEFORE, "final", change_reserve<1> });
  gx_register_pass (plugin_name,
                    { RTL_PASS, "*gpuxform-restore-reserve",
                      PASS_POS_INSERT_AFTER, "final", change_reserve<-1> });
}
