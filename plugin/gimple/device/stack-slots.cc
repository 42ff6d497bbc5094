/* Keep GCC from sharing the stack slot of a variable that is still in use.

   Expansion gives two variables one slot unless their live ranges overlap.  It
   takes a variable to be live from a statement that names it to the clobber
   that ends its scope.  But the optimisers move and reuse computations of
   addresses, so a later instance of the scope, as in an unrolled loop, may
   reach the variable without naming it:

       p = &a;                          p = &a;
       *p = 1;                          *p = 1;
       a = {CLOBBER};
       b[0] = 2;                   =>   b[0] = 2;
       *p = 3;   overwrites B           *p = 3;
       a = {CLOBBER};
       ... = b[i];                      ... = b[i];

   This pass finds the variables whose address each SSA name is computed from,
   and repeats expansion's analysis of live ranges (add_scope_conflicts, in
   cfgexpand.cc).  A variable that may be accessed outside its range loses its
   clobbers, which extends the range to the end of the function.

   It does not follow an address through memory.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/locals.h"

namespace
{

/* The analysis of one function.  Each set holds indexes into its locals.  */
class slot_liveness
{
public:
  slot_liveness (function *fun, const gx_locals &locals);
  ~slot_liveness () { bitmap_obstack_release (&m_obstack); }

  /* Whether the local INDEX may be accessed outside its live range.  */
  bool
  outlives_p (unsigned index) const
  {
    return bitmap_bit_p (m_outliving, index);
  }

private:
  bitmap set_of (bitmap &slot);
  bool visit (gimple *stmt, bitmap live);
  bool visit (basic_block bb);

  bitmap_obstack m_obstack;
  hash_map<gimple *, bitmap> m_named; /* The locals that a statement names. */
  auto_vec<bitmap> m_sources;         /* By SSA version; null if empty.  */
  auto_vec<bitmap> m_live_out;        /* By block.  */
  bitmap m_outliving = NULL;
};

}

/* Return the set in SLOT, after making an empty one if it is null.  */

bitmap
slot_liveness::set_of (bitmap &slot)
{
  return slot ? slot : slot = BITMAP_ALLOC (&m_obstack);
}

/* Return the SSA name that STMT may compute from an address, or null.  */

static tree
derived_address (gimple *stmt)
{
  tree result = is_a<gphi *> (stmt) ? gimple_phi_result (stmt)
                : is_gimple_assign (stmt) && !gimple_vuse (stmt)
                        && gimple_assign_rhs_code (stmt) != POINTER_DIFF_EXPR
                    ? gimple_assign_lhs (stmt)
                    : NULL_TREE;
  return result && TREE_CODE (result) == SSA_NAME
                 && !virtual_operand_p (result)
                 && int_size_in_bytes (TREE_TYPE (result))
                        >= POINTER_SIZE_UNITS
             ? result
             : NULL_TREE;
}

/* Carry the set LIVE across STMT, which may be a PHI.  Return true if the
   sources of its result have grown.  */

bool
slot_liveness::visit (gimple *stmt, bitmap live)
{
  bitmap *named = m_named.get (stmt);
  if (gimple_clobber_p (stmt))
    {
      if (named && DECL_P (gimple_assign_lhs (stmt)))
        bitmap_and_compl_into (live, *named);
      return false;
    }
  tree result = derived_address (stmt);
  bool changed_p = false;
  auto derive = [&] (bitmap sources) {
    if (result)
      changed_p |= bitmap_ior_into (
          set_of (m_sources[SSA_NAME_VERSION (result)]), sources);
  };
  if (named)
    {
      bitmap_ior_into (live, *named);
      derive (*named);
    }
  use_operand_p use;
  ssa_op_iter uses;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, uses, SSA_OP_USE)
    if (tree name = USE_FROM_PTR (use); TREE_CODE (name) == SSA_NAME)
      if (bitmap sources = m_sources[SSA_NAME_VERSION (name)])
        {
          derive (sources);
          if (gimple_vuse (stmt))
            bitmap_ior_and_compl_into (m_outliving, sources, live);
        }
  return changed_p;
}

/* Visit the statements of BB.  Return true if any set has grown.  */

bool
slot_liveness::visit (basic_block bb)
{
  auto_bitmap live;
  for (edge e : bb->preds)
    bitmap_ior_into (live, set_of (m_live_out[e->src->index]));
  bool changed_p = false;
  for (gimple_stmt_iterator i :
       { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
    for (; !gsi_end_p (i); gsi_next (&i))
      if (!is_gimple_debug (gsi_stmt (i)))
        changed_p |= visit (gsi_stmt (i), live);
  return bitmap_ior_into (set_of (m_live_out[bb->index]), live) || changed_p;
}

/* Iterate over FUN to a fixed point.  Only the accesses that the last round
   finds outside a live range count.  */

slot_liveness::slot_liveness (function *fun, const gx_locals &locals)
{
  bitmap_obstack_initialize (&m_obstack);
  for (unsigned i = 0; i < locals.length (); i++)
    for (const auto *statements : { &locals[i]->uses, &locals[i]->clobbers })
      for (gimple *stmt : *statements)
        bitmap_set_bit (set_of (m_named.get_or_insert (stmt)), i);
  m_sources.safe_grow_cleared (num_ssa_names);
  m_live_out.safe_grow_cleared (last_basic_block_for_fn (fun));
  auto_vec<int> order = gx_block_order (fun);
  for (bool changed_p = true; std::exchange (changed_p, false);)
    {
      bitmap_clear (set_of (m_outliving));
      for (int index : order)
        changed_p |= visit (BASIC_BLOCK_FOR_FN (fun, index));
    }
}

static bool
addressable_local_p (tree decl)
{
  return TREE_ADDRESSABLE (decl) && !is_global_var (decl);
}

static void
extend_live_ranges (function *fun)
{
  if (!optimize || flag_stack_reuse == SR_NONE
      || vec_safe_length (fun->local_decls) < 2
      || std::none_of (fun->local_decls->begin (), fun->local_decls->end (),
                       addressable_local_p)
      || !gx_function_changes (fun->decl).repair)
    return;
  gx_locals locals (fun, addressable_local_p);
  slot_liveness liveness (fun, locals);
  for (unsigned i = 0; i < locals.length (); i++)
    if (liveness.outlives_p (i) && !locals[i]->clobbers.is_empty ())
      {
        gx_remark (fun->decl, DECL_SOURCE_LOCATION (locals[i]->decl), "repair",
                   true,
                   "reserved the stack slot of %s, which GCC would reuse"
                   " while a pointer still reaches it",
                   gx_quoted_name (fun, locals[i]->decl));
        gx_remove_clobbers (*locals[i]);
      }
}

GX_DEFINE_PASS (stack_slots) = { .run = extend_live_ranges };
