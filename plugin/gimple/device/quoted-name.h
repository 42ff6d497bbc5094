/* How remarks name a variable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_QUOTED_NAME_H
#define GX_GIMPLE_DEVICE_QUOTED_NAME_H

#include "gimple/lift/locals.h"

/* Return the user's name for VARIABLE of FUN in quotes, or else "a temporary".
   The string lasts until the end of the pass.  */

inline const char *
gx_quoted_name (function *fun, tree variable)
{
  const char *name = gx_variable_name (fun, variable);
  return name ? ggc_strdup (ACONCAT (("'", name, "'", NULL))) : "a temporary";
}

#endif
