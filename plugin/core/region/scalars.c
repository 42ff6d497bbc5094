/* Classify the uses of a scalar variable in a region or a loop.

   The question is whether a read is upward exposed: whether some path from the
   start reaches it without passing a write.  The items are structured and in
   order, so one scan answers it.  A write covers the reads that follow it
   within the item that holds it, up to a label that an earlier jump can reach.

       t = a[i];                  if (c)
       if (c)                       t = a[i];
         b[i] = t;                b[i] = t;

       written first              read and written

   Writes in all arms of a branch are not combined.  Accesses through other
   names, and those of callees to a global variable, are not seen.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region.h"

#include <string.h>

/* Whether the code in ITEM has a copy of SYMBOL that nothing outside sees.  */

static bool
privatized_p (const struct gx_item *item, const struct gx_symbol *symbol)
{
  for (gx_id i = 0; i < item->clauses.count; i++)
    {
      const struct gx_clause *clause = &item->clauses.at[i];
      if (clause->operand && clause->operand->symbol == symbol
          && strcmp (clause->name, "private") == 0)
        return true;
    }
  return false;
}

enum gx_scalar_use
gx_use_of_scalar (const struct gx_host_region *region, gx_id item,
                  const struct gx_symbol *symbol, enum gx_code *code)
{
  const struct gx_item *items = region->items.at;
  gx_id cover = GX_NONE; /* The write that every path has passed.  */
  bool exposed = false, written = false, reduction = true;
  *code = GX_CODE_OTHER;
  for (gx_id id = item + 1; id < items[item].end; id++)
    {
      const struct gx_item *it = &items[id];
      if (cover != GX_NONE
          && (id >= items[items[cover].parent].end
              || (it->kind == GX_ITEM_LABEL && it->first_jump < cover)))
        cover = GX_NONE;
      if (privatized_p (it, symbol))
        id = it->end - 1;
      if (!it->expr || it->expr->symbol != symbol)
        continue;
      if (it->kind == GX_ITEM_ADDRESS)
        return GX_SCALAR_ESCAPES;
      exposed |= it->kind != GX_ITEM_WRITE && cover == GX_NONE;
      written |= it->kind != GX_ITEM_READ;
      reduction &= it->kind == GX_ITEM_UPDATE && (!*code || *code == it->code);
      *code = it->code;
      if (it->kind == GX_ITEM_WRITE && cover == GX_NONE)
        cover = id;
    }
  if (!written)
    return exposed ? GX_SCALAR_READ_ONLY : GX_SCALAR_UNUSED;
  return reduction ? GX_SCALAR_REDUCTION
         : exposed ? GX_SCALAR_READ_WRITE
                   : GX_SCALAR_WRITTEN_FIRST;
}
