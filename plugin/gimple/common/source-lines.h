/* Give the C code the lines of the source, from GCC's cache.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_SOURCE_LINES_H
#define GX_GIMPLE_COMMON_SOURCE_LINES_H

/* Set gx_read_source_line, of results/sources.h.  */
void gx_use_source_lines ();

#endif
