/* The running compiler's dynamic symbols.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_LOADER_SYMBOLS_H
#define GX_LOADER_SYMBOLS_H

#include <stddef.h>

/* Return the size in bytes of the compiler's SYMBOL, or 0 if it has none.  */
size_t gx_symbol_size (const char *symbol);

#endif
