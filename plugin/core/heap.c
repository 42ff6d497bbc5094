/* A priority queue of ids, as a binary heap.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/heap.h"

static bool
before_p (struct gx_heap_entry a, struct gx_heap_entry b)
{
  return a.key != b.key ? a.key > b.key : a.id < b.id;
}

void
gx_heap_push (struct gx_heap *heap, gx_id id, int64_t key)
{
  struct gx_heap_entry entry = { key, id };
  gx_id at = GX_PUSH (heap->arena, heap->entries, entry);
  struct gx_heap_entry *entries = heap->entries.at;
  for (; at > 0 && before_p (entry, entries[(at - 1) / 2]); at = (at - 1) / 2)
    entries[at] = entries[(at - 1) / 2];
  entries[at] = entry;
}

gx_id
gx_heap_pop (struct gx_heap *heap)
{
  struct gx_heap_entry *entries = heap->entries.at;
  gx_id first = entries[0].id, count = --heap->entries.count, at = 0;
  for (gx_id child = 1; child < count; child = 2 * at + 1)
    {
      child += child + 1 < count
               && before_p (entries[child + 1], entries[child]);
      if (!before_p (entries[child], entries[count]))
        break;
      entries[at] = entries[child];
      at = child;
    }
  entries[at] = entries[count];
  return first;
}
