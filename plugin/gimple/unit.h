/* What the passes know of the link that they run in.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_UNIT_H
#define GX_GIMPLE_UNIT_H

#include "gimple/compat.h"

extern "C"
{
#include "core/options.h"
}

/* Return "nvptx-none" or "amdgcn-amdhsa".  */
const char *gx_unit_target (void);

/* Return the options of the link.  They are final before the passes see the
   first function, and hold the defaults until then.  */
const struct gx_options *gx_unit_options (void);

/* Return what may be done to the function DECL: its own object's options, and
   over them those of the link line and the environment.  */
gx_changes gx_function_changes (tree decl);

/* Make the file OUTPUT.TARGET.gpuxform.KIND hold what WRITER prints when given
   DATA.  On failure give an error, and leave the file as it was.  */
void gx_unit_write (const char *kind, void (*writer) (FILE *, const void *),
                    const void *data);

#endif
