/* How a pass of either compiler says what it did or declined.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_REMARKS_H
#define GX_GIMPLE_COMMON_REMARKS_H

#include "gimple/common/compat.h"

/* Record that the transformation PASS was DONE at WHERE in the function
   FNDECL, or else was declined.  PASS is the option that turns it off, and an
   unknown WHERE stands for FNDECL's own location.  FORMAT, which is printf's,
   gives a clause with no capital and no full stop that can be read alone:

     split 'v' into 4 scalars
     did not split 'v': its address escapes

   No current function or pass is needed.  */
void gx_remark (tree fndecl, location_t where, const char *pass, bool done,
                const char *format, ...) ATTRIBUTE_PRINTF_5;

/* Whether a remark made now would reach anyone.  A pass need only ask if the
   arguments of one are costly to compute.  */
bool gx_remarks_wanted_p ();

/* Return the records of this compilation or link so far.  */
const struct gx_records *gx_unit_records ();

#endif
