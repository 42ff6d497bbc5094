/* Marking device code for verification.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_MARK_H
#define GX_GIMPLE_DEVICE_MARK_H

#include "gimple/lift/lift.h"

extern "C"
{
#include "report/claims.h"
}

/* Put marks into FUN, which has just been lifted to UNIT with TRACE, and list
   them in MARKS.  */
void gx_mark_function (gx_lifted_unit *unit, function *fun,
                       const gx_lift_trace &trace, gx_claim_marks *marks);

#endif
