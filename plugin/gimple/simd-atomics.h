/* The host compiler's repair of atomic constructs in simd loops.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_SIMD_ATOMICS_H
#define GX_GIMPLE_SIMD_ATOMICS_H

void gx_simd_atomics_register (const char *plugin_name);

#endif
