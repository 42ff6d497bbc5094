/* The check divergent-branch: the user's branches that may split a warp.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/checks/list.h"
#include "report/words.h"

void
gx_check_divergent_branch (struct gx_results *results,
                           const struct gx_function_result *function)
{
  for (gx_id i = 0; i < function->branches.count; i++)
    {
      const struct gx_branch_result *branch = &function->branches.at[i];
      if (branch->origin == GX_ORIGIN_USER && branch->axes & GX_LANE)
        gx_add_finding (
            results,
            (struct gx_finding){
                .check = GX_CHECK_DIVERGENT_BRANCH,
                .place = branch->place,
                .fn = function->fn,
                .cause = gx_format (&results->arena,
                                    "lanes may part here, as the condition %s",
                                    branch->reason),
                .remedy = "give neighbouring iterations the same outcome",
                .cost = 1 });
    }
}
