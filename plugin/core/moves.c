/* Whether variables may leave the stack frame.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/moves.h"

void
gx_add_move (struct gx_function *fn, struct gx_move move)
{
  GX_PUSH (&fn->arena, fn->moves, move);
}

const char *
gx_promotion_refusal (bool recursive, int64_t bytes, int64_t most_bytes)
{
  if (bytes > most_bytes)
    return "the function's shared variables exceed the device's limit";
  if (recursive)
    return "the function may be recursive";
  return NULL;
}
