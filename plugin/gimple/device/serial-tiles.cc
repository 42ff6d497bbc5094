/* Let each thread run the whole of a tiled loop that threads do not share.

   The host compiler leaves the levels of a tile's element loop open, as -1.
   GCC fills them in only for a loop that it partitions.  In any other, such as
   one that says "seq", the elements are shared among all threads of the
   launch.  The tile then has one element, so only the first thread runs it.

       .GOACC_TILE (2, 1, 4, 0, 0)                1
       .GOACC_LOOP (STEP, 1, n, 1, 0, -1)   =>   .GOACC_LOOP (STEP, 1, n, 1, 0,
   0)

   The tile's size is set here too.  GCC would drop that call's definition of
   memory, which only the code for a partitioned loop makes it mend.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

enum
{
  TILE_LEVELS = 3,
  TILE_ELEMENT_LEVELS = 4,
  ELEMENT_LOOP_LEVELS = 5
};

static void
serialize_tiles (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || !gx_function_changes (fun->decl).repair)
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i);
          gimple_call_internal_p (stmt, IFN_GOACC_LOOP)
          && integer_minus_onep (gimple_call_arg (stmt, ELEMENT_LOOP_LEVELS)))
        {
          gimple_call_set_arg (stmt, ELEMENT_LOOP_LEVELS, integer_zero_node);
          if (tree_to_uhwi (gimple_call_arg (stmt, 0)) == IFN_GOACC_LOOP_STEP)
            gx_remark (fun->decl, gimple_location (stmt), "repair", true,
                       "gave each thread all elements of a sequential tile");
        }
      else if (gimple_call_internal_p (stmt, IFN_GOACC_TILE)
               && gimple_call_lhs (stmt)
               && integer_zerop (gimple_call_arg (stmt, TILE_LEVELS))
               && integer_zerop (gimple_call_arg (stmt, TILE_ELEMENT_LEVELS)))
        {
          tree size = gimple_call_lhs (stmt);
          unlink_stmt_vdef (stmt);
          release_ssa_name (gimple_vdef (stmt));
          gsi_replace (
              &i, gimple_build_assign (size, build_one_cst (TREE_TYPE (size))),
              false);
        }
}

GX_DEFINE_PASS (serial_tiles)
    = { .run = serialize_tiles, .skip = serialize_tiles };
