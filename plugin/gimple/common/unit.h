/* What the passes know of the compilation or link that they run in.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_UNIT_H
#define GX_GIMPLE_COMMON_UNIT_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/options.h"
}

/* Return "host", "nvptx-none" or "amdgcn-amdhsa".  */
inline const char *
gx_unit_target ()
{
  return GX_MODULE_TARGET;
}

/* Return the options.  They are final before the passes see the first
   function; at the link, they hold the defaults until then.  */
const struct gx_options *gx_unit_options (void);

/* Return what may be done to the function DECL: at the link, its own object's
   options, and over them those of the link line and the environment.  */
gx_changes gx_function_changes (tree decl);

#endif
