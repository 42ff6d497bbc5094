/* The analyses of device code.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_ANALYSES_H
#define GX_GIMPLE_ANALYSES_H

void gx_analyses_register (const char *plugin_name);

#endif
