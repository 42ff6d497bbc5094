/* What the passes that deal with shared memory have in common.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_FENCES_H
#define GX_GIMPLE_DEVICE_FENCES_H

/* Whether GCC will put DECL in shared memory when it expands it.  */
bool gx_gang_private_p (tree decl);

/* What the functions that have been compiled do to memory.  */
const struct gx_summaries *gx_summaries_so_far ();

#endif
