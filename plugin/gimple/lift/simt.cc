/* Find whether lanes may still hold different values after an OpenMP simd loop
   on nvptx.

   Nothing is broadcast when a SIMT region ends.  GCC makes the lanes equal
   again only in the variables of a reduction, lastprivate or linear clause:

       #pragma omp simd
       for (i = 0; i < n; i++)
         if (a[i] == k)
           found = i;       <- one lane has it, and keeps it after the loop

   If any other value that may differ by lane is used outside its region, the
   lifter leaves out the function's joins, and the lanes stay forked.

   So they do if a loop has no region.  With "simdlen (1)" or an "if" clause
   GCC can leave the region out and still share the iterations among the lanes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"
#include "gimple/lift/simt-regions.h"

struct regions
{
  const gx_target *target;

  auto_bitmap differs; /* By SSA version.  */
  auto_vec<tree> pending;
};

static const gx_call_model *
model_of (const regions &r, const gimple *stmt)
{
  const gcall *call = dyn_cast<const gcall *> (stmt);
  return call ? gx_model_of_call (r.target, call) : NULL;
}

static void
mark (regions &r, tree name)
{
  if (!virtual_operand_p (name)
      && bitmap_set_bit (r.differs, SSA_NAME_VERSION (name)))
    r.pending.safe_push (name);
}

/* The result of a vote, or of a read from one lane, is the same for all.  */

static void
mark_results (regions &r, gimple *stmt)
{
  const gx_call_model *model = model_of (r, stmt);
  if (model && (model->drops & GX_LANE || model->kind == GX_CALL_FROM_LANE))
    return;
  def_operand_p def;
  ssa_op_iter iterator;
  FOR_EACH_PHI_OR_STMT_DEF (def, stmt, iterator, SSA_OP_DEF)
  mark (r, DEF_FROM_PTR (def));
}

/* Any PHI or call in a region may differ by lane.  */

static bool
source_p (const gimple *stmt)
{
  return is_a<const gphi *> (stmt)
         || (is_a<const gasm *> (stmt) && !gx_math_asm_p (stmt))
         || gimple_has_volatile_ops (stmt)
         || (is_a<const gcall *> (stmt)
             && !(gimple_call_flags (stmt) & ECF_CONST));
}

static bool
multiplies_p (gimple *stmt)
{
  if (is_a<gassign *> (stmt))
    return gimple_assign_rhs_code (stmt) == MULT_EXPR;
  return is_a<gcall *> (stmt);
}

/* Whether NAME is sent to another lane.  */

static bool
sent_p (tree name)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (gx_exchange_p (USE_STMT (use))
        && gimple_call_arg (USE_STMT (use), 0) == name)
      return true;
  return false;
}

/* Whether NAME, or a conversion of it, is sent to another lane.  */

static bool
exchanged_p (tree name)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (gimple_assign_cast_p (USE_STMT (use))
        && sent_p (gimple_get_lhs (USE_STMT (use))))
      return true;
  return sent_p (name);
}

/* Whether NAME is the result of a clause: a few operations, in its own region,
   on what the last exchanges between lanes took and gave, and on nothing else
   that may differ.  A complex product does not count: with fused
   multiply-adds, A * B in one lane is not quite B * A in the other.  */

static bool
reduced_p (regions &r, gx_simt_regions &simt, tree name)
{
  const unsigned most_values = 32;
  auto_vec<tree, most_values> values;
  values.quick_push (name);
  bool product_p = false, complex_p = false, exchange_seen_p = false;
  for (unsigned i = 0; i < values.length (); i++)
    {
      gimple *def = SSA_NAME_DEF_STMT (values[i]);
      if (simt.around (def) != simt.around (SSA_NAME_DEF_STMT (name)))
        continue;
      exchange_seen_p |= gx_exchange_p (def);
      complex_p |= gimple_call_internal_p (def, IFN_GOMP_SIMT_XCHG_BFLY)
                   && COMPLEX_FLOAT_TYPE_P (TREE_TYPE (values[i]));
      if (gx_exchange_p (def)
          || !bitmap_bit_p (r.differs, SSA_NAME_VERSION (values[i]))
          || (i && exchanged_p (values[i])))
        continue;
      if (values.length () > most_values
          || (source_p (def) && !is_a<gphi *> (def)))
        return false;
      product_p |= multiplies_p (def);
      use_operand_p use;
      ssa_op_iter iterator;
      FOR_EACH_PHI_OR_STMT_USE (use, def, iterator, SSA_OP_USE)
        if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME)
          values.safe_push (USE_FROM_PTR (use));
    }
  return exchange_seen_p && !(product_p && complex_p);
}

/* Whether FUN asks for the lane's number outside the regions SIMT.  */

static bool
loop_without_region_p (function *fun, gx_simt_regions &simt)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_LANE)
          && !simt.around (gsi_stmt (i)))
        return true;
  return false;
}

bool
gx_lanes_stay_apart_p (const gx_lifter &l)
{
  regions r;
  r.target = l.target;
  gx_simt_regions simt (l.fun);
  if (loop_without_region_p (l.fun, simt))
    return true;
  for (gimple *stmt : simt.statements)
    if (source_p (stmt))
      mark_results (r, stmt);

  auto_vec<tree> leaving;
  while (!r.pending.is_empty ())
    {
      tree name = r.pending.pop ();
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (simt.around (USE_STMT (use))
            == simt.around (SSA_NAME_DEF_STMT (name)))
          mark_results (r, USE_STMT (use));
        else if (!is_gimple_debug (USE_STMT (use))
                 && !gimple_clobber_p (USE_STMT (use)))
          leaving.safe_push (name);
    }
  return !std::all_of (leaving.begin (), leaving.end (),
                       [&] (tree name) { return reduced_p (r, simt, name); });
}
