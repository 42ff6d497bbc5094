/* Write the PTX that allocates storage for repaired private variables.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_NVPTX_STORAGE_H
#define GX_TARGET_NVPTX_STORAGE_H

#include "core/privates.h"

#include <stdio.h>

/* Write to OUT the memory for the storage of each function of UNIT, and the
   functions that take it and give it back.  */
void gx_write_ptx_storage (FILE *out, const struct gx_unit *unit);

/* The shared memory that the declarations in the PTX TEXT take.  */
int64_t gx_shared_bytes_in_ptx (const char *text);

#endif
