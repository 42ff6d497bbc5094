/* Which signed values cannot wrap between one lane and the next.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_NO_WRAP_H
#define GX_GIMPLE_DEVICE_NO_WRAP_H

#include "gimple/lift/lift.h"

enum gx_wrapping
{
  GX_MAY_WRAP,
  GX_NO_WRAP,
  GX_NO_WRAP_BUT_PARAMETERS /* Unless a signed parameter does.  */
};

/* What the pass no-wrap has found of the SSA name NAME.  */
gx_wrapping gx_wrapping_of (tree name);

#endif
