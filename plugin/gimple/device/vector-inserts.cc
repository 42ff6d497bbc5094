/* Rewrite the insertions into vectors that have no machine mode.

   The host compiler makes these for the vectors of its own registers.  On the
   device such a vector is a block of memory, and GCC crashes when it expands
   the insertion.  Decomposition removes most; the others become constructors:

                                              _3 = BIT_FIELD_REF <_1, 64, 64>;
       _2 = BIT_INSERT_EXPR <_1, x, 0>;  =>   _2 = {x, _3};

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* Whether STMT inserts into a vector that has no machine mode.  */

static bool
block_insert_p (const gimple *stmt)
{
  if (!is_gimple_assign (stmt)
      || gimple_assign_rhs_code (stmt) != BIT_INSERT_EXPR)
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return VECTOR_TYPE_P (type) && TYPE_MODE (type) == BLKmode;
}

/* Replace the insertion at AT by a constructor.  What is inserted may be a
   shorter vector, so the parts have its type.  */

static void
rewrite_insert (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  tree whole = gimple_assign_rhs1 (stmt), inserted = gimple_assign_rhs2 (stmt);
  tree type = TREE_TYPE (whole), part_type = TREE_TYPE (inserted);
  uint64_t place = tree_to_uhwi (gimple_assign_rhs3 (stmt));
  vec<constructor_elt, va_gc> *parts = NULL;
  for (uint64_t bit = 0; bit < tree_to_uhwi (TYPE_SIZE (type));
       bit += tree_to_uhwi (TYPE_SIZE (part_type)))
    {
      tree part = inserted;
      if (bit != place)
        {
          part = make_ssa_name (part_type);
          gimple *read = gimple_build_assign (
              part, build3 (BIT_FIELD_REF, part_type, whole,
                            TYPE_SIZE (part_type), bitsize_int (bit)));
          gimple_set_location (read, gimple_location (stmt));
          gsi_insert_before (at, read, GSI_SAME_STMT);
        }
      CONSTRUCTOR_APPEND_ELT (parts, NULL_TREE, part);
    }
  gx_remark (current_function_decl, gimple_location (stmt), "repair", true,
             "built a new vector to set an element, as GCC would crash");
  gimple_assign_set_rhs_from_tree (at, build_constructor (type, parts));
  update_stmt (gsi_stmt (*at));
}

static void
rewrite_inserts (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (block_insert_p (gsi_stmt (i))
          && gx_function_changes (fun->decl).repair)
        rewrite_insert (&i);
}

GX_DEFINE_PASS (vector_inserts) = { .run = rewrite_inserts };
