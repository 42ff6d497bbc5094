/* Which locals and which webs a pass takes up.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose.h"

/* Scalar replacement gives up on a local structure once some accesses to its
   members are in pieces, so such a web waits for the last pass.  The second
   finds again what the first left for good reason, and that is no news.  */

struct gx_web_verdict
gx_judge_web (const struct gx_web_plan *plan, struct gx_web_setting setting)
{
  enum gx_refusal refusal = plan->record.refusal;
  bool due = setting.reached && (setting.last || !setting.meets_aggregate);
  bool news
      = !plan->idle && !(setting.second && gx_harmless_refusal_p (refusal));
  return (struct gx_web_verdict){ .record
                                  = due && (news || plan->record.races),
                                  .rewrite = due && !refusal };
}

/* The lanes of a simd loop may share a vector on purpose:

       v64 s;
       #pragma omp simd
       for (k = 0; k < 64; k++)
         s[k] = a[k];             <- each lane writes its own element
       use (s);  */

bool
gx_local_splits_p (const struct gx_vector_uses *uses)
{
  return !uses->escapes
         && !(uses->written_in_simt && uses->crosses_regions
              && !uses->dies_in_simt);
}
