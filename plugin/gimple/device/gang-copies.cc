/* Keep GCC from inventing stores to a gang-private variable.

   To scalar replacement of aggregates (the pass "sra") such a variable is a
   local one, which no other thread can see.  It holds the members in
   registers, and stores them back just before each copy of the whole.  Where
   that copy is in a partitioned loop, all threads store while others read.

   SRA leaves alone a variable whose address is taken.  So this pass takes it
   in a dead statement, which GCC deletes afterwards:

       fork vector                      fork vector
                                   =>     _1 = &table;
         copy = table;                    copy = table;

   The host's early SRA does not touch gang-private variables.  For what it
   does to other private ones, see private-members.cc.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/fences.h"
#include "gimple/lift/locals.h"

/* A callback of walk_stmt_load_store_ops.  If LOADED, an operand of STMT, is
   an aggregate in a gang-private variable, take the address of that.  DATA is
   the set of the variables so far.  */

static bool
keep_in_memory (gimple *stmt, tree, tree loaded, void *data)
{
  tree base = get_base_address (loaded);
  if (AGGREGATE_TYPE_P (TREE_TYPE (loaded)) && gx_gang_private_p (base))
    {
      if (!static_cast<hash_set<tree> *> (data)->add (base)
          && !TREE_ADDRESSABLE (base))
        gx_remark (current_function_decl, gimple_location (stmt), "repair",
                   true,
                   "kept %s in memory, or each thread that copies it might"
                   " store its members first",
                   gx_quoted_name (cfun, base));
      TREE_ADDRESSABLE (base) = true;
      tree address = build_fold_addr_expr (base);
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gsi_insert_before (
          &at,
          gimple_build_assign (make_ssa_name (TREE_TYPE (address)), address),
          GSI_SAME_STMT);
    }
  return false;
}

/* Treat the copies in FUN from its first fork on.  */

static void
keep_copied_variables (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || !gx_function_changes (fun->decl).repair)
    return;
  hash_set<tree> seen;
  bool forked_p = false;
  for (int index : gx_block_order (fun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (fun, index));
         !gsi_end_p (i); gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_UNIQUE))
        forked_p = true;
      else if (forked_p)
        walk_stmt_load_store_ops (gsi_stmt (i), &seen, keep_in_memory, NULL);
}

GX_DEFINE_PASS (gang_copies) = { .run = keep_copied_variables };
