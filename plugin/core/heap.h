/* A priority queue of ids.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_HEAP_H
#define GX_CORE_HEAP_H

#include "core/arena.h"

struct gx_heap_entry
{
  int64_t key;
  gx_id id;
};

/* Start with only ARENA set.  */
struct gx_heap
{
  struct gx_arena *arena;
  GX_VEC (struct gx_heap_entry) entries;
};

void gx_heap_push (struct gx_heap *heap, gx_id id, int64_t key);

/* Remove the id with the greatest key; of equals, the least id.  */
gx_id gx_heap_pop (struct gx_heap *heap);

#endif
