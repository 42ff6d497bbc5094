/* Give one gang to a kernels region whose last iteration GCC has peeled.

   GCC's own pass "parloops" shares the loop of a region that was not split
   among the gangs.  If the number of iterations might not fit its type, it
   copies the body to after the loop, for the last one.  Every gang then runs
   that copy.  GCC means such a region to have one gang, but does not say so.

   A copy of a statement keeps the flags that are for a pass's own use.  So all
   statements are flagged before "parloops", and a new one with the flag is a
   copy.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

namespace
{

hash_set<gimple *> *unpeeled_statements;

void
flag_statements (function *fun)
{
  if (!gx_function_changes (fun->decl).repair)
    return;
  unpeeled_statements = new hash_set<gimple *>;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      {
        gimple_set_plf (gsi_stmt (i), GF_PLF_2, true);
        unpeeled_statements->add (gsi_stmt (i));
      }
}

/* Return a statement of FUN that is a copy of one of ORIGINALS, or null.  */

gimple *
find_copy (function *fun, hash_set<gimple *> &originals)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_nondebug_bb (bb); !gsi_end_p (i);
         gsi_next_nondebug (&i))
      if (gimple_plf (gsi_stmt (i), GF_PLF_2)
          && !originals.contains (gsi_stmt (i)))
        return gsi_stmt (i);
  return NULL;
}

void
confine_peeled_region (function *fun)
{
  std::unique_ptr<hash_set<gimple *>> originals (
      std::exchange (unpeeled_statements, nullptr));
  if (!originals || !find_copy (fun, *originals))
    return;
  tree sizes = copy_list (TREE_VALUE (oacc_get_fn_attrib (fun->decl)));
  TREE_VALUE (sizes) = integer_one_node;
  oacc_replace_fn_attrib (fun->decl, sizes);
  gx_remark (fun->decl, DECL_SOURCE_LOCATION (fun->decl), "repair", true,
             "gave the region one gang, as GCC would run its loop's last"
             " iteration in each");

  /* The object's records were stored before this pass.  */
  gx_store_records ();
}

} // namespace

GX_DEFINE_PASS (unpeeled_iterations) = { .run = flag_statements };
GX_DEFINE_PASS (peeled_iterations) = { .run = confine_peeled_region };
