/* Check that a module was built for the running compiler.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_LOADER_FIT_H
#define GX_LOADER_FIT_H

#include <stdbool.h>

#include "loader/compiler.h"
#include "loader/module.h"

enum
{
  GX_MISFIT_SIZE = 256
};

/* The first difference found, as a clause about the module.  */
struct gx_misfit
{
  char text[GX_MISFIT_SIZE];
};

/* Return true if MODULE was built for COMPILER, which is the running one.
   Otherwise fill in MISFIT.  */
bool gx_module_fits_p (const struct gx_module *module,
                       const struct gx_compiler *compiler,
                       struct gx_misfit *misfit);

#endif
