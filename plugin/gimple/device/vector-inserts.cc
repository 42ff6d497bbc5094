/* Rewrite the insertions into vectors that GCC cannot compile.

   The host compiler makes some for the vectors of its own registers.  On the
   device such a vector is a block of memory, and GCC crashes when it expands
   the insertion.  Decomposition removes most; the others become constructors:

                                              _3 = BIT_FIELD_REF <_1, 64, 64>;
       _2 = BIT_INSERT_EXPR <_1, x, 0>;  =>   _2 = {x, _3};

   From GCC 13 on, amdgcn sets an element at a variable index with an
   instruction that may not assemble.  That goes through memory instead.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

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

/* Whether STMT sets an element of one of amdgcn's vectors at a variable index.
 */

static bool
variable_insert_p (const gimple *stmt)
{
  return gimple_call_internal_p (stmt, IFN_VEC_SET) && gimple_call_lhs (stmt)
         && gx_current_target ()->vector_lanes;
}

/* Replace that insertion, at AT, by stores and a load.  */

static void
insert_in_memory (gimple_stmt_iterator *at)
{
  gimple *call = gsi_stmt (*at);
  tree result = gimple_call_lhs (call), type = TREE_TYPE (result);
  tree copy = create_tmp_var (type);
  TREE_ADDRESSABLE (copy) = true;
  tree array = build_array_type_nelts (
      TREE_TYPE (type), TYPE_VECTOR_SUBPARTS (type).to_constant ());
  tree element = build4 (ARRAY_REF, TREE_TYPE (type),
                         build1 (VIEW_CONVERT_EXPR, array, copy),
                         gimple_call_arg (call, 2), NULL_TREE, NULL_TREE);
  gx_remark (current_function_decl, gimple_location (call), "repair", true,
             "set the vector's element in memory, as GCC's instruction may "
             "not assemble");
  gsi_insert_before (at, gimple_build_assign (copy, gimple_call_arg (call, 0)),
                     GSI_SAME_STMT);
  gsi_insert_before (at,
                     gimple_build_assign (element, gimple_call_arg (call, 1)),
                     GSI_SAME_STMT);
  gsi_replace (at, gimple_build_assign (result, copy), false);
}

static unsigned
rewrite_inserts (function *fun)
{
  unsigned todo = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (bool block_p = block_insert_p (gsi_stmt (i));
          !(block_p || variable_insert_p (gsi_stmt (i)))
          || !gx_function_changes (fun->decl).repair)
        continue;
      else if (block_p)
        rewrite_insert (&i);
      else
        {
          insert_in_memory (&i);
          mark_virtual_operands_for_renaming (fun);
          todo = TODO_update_ssa_only_virtuals;
        }
  return todo;
}

GX_DEFINE_PASS (vector_inserts) = { .transform = rewrite_inserts };
