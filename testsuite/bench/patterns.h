/* Programs of any size, in shapes that can make an analysis slow.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_PATTERNS_H
#define GX_TESTSUITE_PATTERNS_H

#include "core/ir.h"

/* Fill the empty UNIT with the pattern NAME, of about SIZE blocks, or SIZE
   functions for "calls".  Return false if there is no such pattern.  */
bool make_pattern (struct gx_unit *unit, const char *name, int size);

#endif
