/* The guard on GCC's named return value optimisation.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_RETURN_VALUE_H
#define GX_GIMPLE_RETURN_VALUE_H

void gx_return_value_register (const char *plugin_name);

#endif
