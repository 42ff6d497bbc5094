/* Which memory each access is in, with the callers taken into account.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPEED_SPACES_H
#define GX_CORE_SPEED_SPACES_H

#include "core/provenance.h"
#include "core/uniformity.h"

struct gx_function_spaces
{
  struct gx_provenance provenance;
  gx_memory parameters[GX_MEMORY_N_PARAMETERS]; /* What callers pass.  */
};

struct gx_spaces
{
  struct gx_summaries summaries;
  struct gx_function_spaces *functions;
};

/* SPACES is zeroed.  Everything is kept in the arena of its summaries.  */
void gx_find_spaces (struct gx_spaces *spaces, const struct gx_unit *unit,
                     const struct gx_uniformity *uniformity);

/* What VALUE of FUNCTION may point into: some of GX_MEMORY_GLOBAL, _PRIVATE,
   _BUFFER and, for any shared variable, _FOREIGN.  A pointer from an unknown
   caller, or from memory that a caller wrote, is taken to be global.  */
gx_memory gx_space_of (const struct gx_spaces *spaces, gx_id function,
                       gx_id value);

#endif
