/* The comments, the baseline and the profile of this compilation or link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_TRIAGE_H
#define GX_GIMPLE_COMMON_TRIAGE_H

#include "gimple/common/compat.h"

extern "C"
{
#include "results/triage.h"
}

/* Return them.  The first call reads the files that the options name, and
   gives an error for one that cannot be used.  */
gx_triage *gx_unit_triage ();

/* In a host compiler, read the comments on the directives of UNIT, and warn of
   those that are wrong.  */
void gx_read_ignore_comments (const gx_host_unit *unit);

/* In a host compiler, attach what the comments cover to the object.  In an
   offload compiler, add that of all objects.  */
void gx_store_ignores ();
void gx_load_ignores ();

/* At the link, give an error and return false if the baseline or the profile
   is that of another program than UNIT.  */
bool gx_check_triage (const gx_unit *unit);

#endif
