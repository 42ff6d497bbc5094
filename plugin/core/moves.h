/* Variables that the plugin takes out of the stack frame.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_MOVES_H
#define GX_CORE_MOVES_H

#include "core/ir.h"

enum gx_move_kind
{
  GX_MOVE_TO_SHARED, /* A gang-private variable loses its dead frame slot.  */
  GX_MOVE_TO_LANES,  /* A local of a simd loop gets a copy for each lane.  */
  GX_MOVE_ADDRESS    /* GCC has done that, and has lost an address.  */
};

struct gx_move
{
  struct gx_place place;
  const char *name; /* Null if the compiler made the variable.  */
  enum gx_move_kind kind;
  int64_t bytes;
  const char *refusal; /* Why it stays where it was; null if it has moved.  */
};

void gx_add_move (struct gx_function *fn, struct gx_move move);

/* Why the gang-private variables of a function must stay as they are; or null.
   It may be RECURSIVE, and they take BYTES in all.  */
const char *gx_promotion_refusal (bool recursive, int64_t bytes,
                                  int64_t most_bytes);

#endif
