/* Run the loops of OpenACC's "serial" construct in order.

   The construct has one gang, one worker and one lane, so its loops may have
   any dependences.  But nvptx has no vector length below 32, and GCC shares
   each loop among those lanes; amdgcn's vectoriser is told that such a loop is
   safe.  So each loop becomes "seq" before GCC assigns the levels:

       .UNIQUE (OACC_HEAD_MARK, auto)   =>   .UNIQUE (OACC_HEAD_MARK, seq)

   A kernel that asks for its position with GCC's own built-in is written for
   GCC's lanes, and keeps them in a loop that says "vector".  The loops of
   routines are left alone: outside a compute construct, OpenACC takes a loop
   to be independent.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"

/* Whether the function FNDECL, or one that it calls, asks for its position. */

static bool
asks_for_position_p (tree fndecl)
{
  for (cgraph_node *node :
       gx_link_calls ().reached (cgraph_node::get (fndecl)))
    if (node && fndecl_built_in_p (node->decl, BUILT_IN_GOACC_PARLEVEL_ID))
      return true;
  return false;
}

/* Make the loops of FUN sequential, if it is a "serial" construct.  */

static void
serialize_loops (function *fun)
{
  if (!lookup_attribute ("oacc serial", DECL_ATTRIBUTES (fun->decl))
      || !gx_function_changes (fun->decl).repair)
    return;
  const unsigned tag_argument = 3;
  const unsigned parallel = OLF_DIM_GANG | OLF_DIM_WORKER | OLF_DIM_VECTOR
                            | OLF_AUTO | OLF_INDEPENDENT | OLF_GANG_STATIC;
  unsigned kept = OLF_SEQ;
  if (asks_for_position_p (fun->decl))
    kept |= OLF_DIM_VECTOR;

  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (gimple *stmt = gx_last_statement (bb);
        stmt && gimple_call_internal_p (stmt, IFN_UNIQUE)
        && tree_to_uhwi (gimple_call_arg (stmt, 0))
               == IFN_UNIQUE_OACC_HEAD_MARK
        && gimple_call_num_args (stmt) > tag_argument)
      {
        unsigned tag = tree_to_uhwi (gimple_call_arg (stmt, tag_argument));
        if (tag & kept)
          continue;
        gimple_call_set_arg (
            stmt, tag_argument,
            build_int_cst (integer_type_node, (tag & ~parallel) | OLF_SEQ));
        gx_remark (fun->decl, gimple_location (stmt), "repair", true,
                   "ran the loop in order, as a serial construct has one"
                   " thread");
      }
}

GX_DEFINE_PASS (serial_loops)
    = { .run = serialize_loops, .skip = serialize_loops };
