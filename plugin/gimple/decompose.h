/* The passes that split generic vectors into registers.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DECOMPOSE_H
#define GX_GIMPLE_DECOMPOSE_H

void gx_decompose_register (const char *plugin_name);

#endif
