/* Data flow on the variables of the host's model: which write a read sees,
   which reads are upward exposed, and which variables are live.

   The index is built once for a region or a function.  A query then costs the
   logarithm of its size, or the variable's accesses in the range asked about.
   A range of items runs from FIRST up to END, which is left out.

   Only accesses to a whole variable by its own name are seen.  To take its
   address counts as a read and as a write.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REGION_USES_H
#define GX_CORE_REGION_USES_H

#include "core/region.h"

struct gx_uses
{
  const struct gx_host_region *region;
  const struct gx_item *items;
  bool backward_jumps; /* There is a cycle that is no GX_ITEM_LOOP.  */

  /* For each access: the innermost item that has its own copy of the variable
     from which the reference starts, by a declaration, by "private", or as the
     index of a directive's loop.  */
  gx_id *owner;

  /* The rest is for uses.c alone.  */
  gx_id *barrier, *cover;
  GX_VEC (struct gx_variable_uses) variables;
};

const struct gx_uses *gx_index_uses (struct gx_arena *arena,
                                     const struct gx_host_region *region);

/* Whether the item OUTER of ITEMS is INNER, or holds it.  */

static inline bool
gx_holds_p (const struct gx_item *items, gx_id outer, gx_id inner)
{
  return outer <= inner && inner < items[outer].end;
}

/* Return the outermost loop that holds INNER and not OTHER, or GX_NONE.  */
gx_id gx_loop_between (const struct gx_item *items, gx_id other, gx_id inner);

/* Return the clause NAME of CONSTRUCT, or null.  Unless SYMBOL is null, it
   must be the clause's operand.  */
const struct gx_clause *gx_find_clause (const struct gx_item *construct,
                                        const char *name,
                                        const struct gx_symbol *symbol);

/* Return the directive that binds LOOP, or GX_NONE.  */
gx_id gx_directive_of (const struct gx_item *items, gx_id loop);

/* Return the first write to SYMBOL in a range, or the last before the item AT;
   or GX_NONE.  */
gx_id gx_first_write (const struct gx_uses *uses,
                      const struct gx_symbol *symbol, gx_id first, gx_id end);
gx_id gx_write_before (const struct gx_uses *uses,
                       const struct gx_symbol *symbol, gx_id at);

/* Return the GX_ITEM_WRITE whose value SYMBOL has on every path to the item
   AT, or GX_NONE.  */
gx_id gx_reaching_write (const struct gx_uses *uses,
                         const struct gx_symbol *symbol, gx_id at);

/* What a range of items does with a variable.  */
struct gx_scalar
{
  const struct gx_symbol *symbol;
  enum gx_scalar_use use;
  enum gx_code code; /* The operator of a reduction.  */
  gx_id access;      /* The first access.  */
  gx_id write;       /* The first write, or GX_NONE.  */
  gx_id exposed;     /* The first read that may see an older value, if any.  */
  bool certain;      /* Every path to the end of the range writes it.  */
};

typedef GX_VEC (struct gx_scalar) gx_scalar_vec;

/* Return what a range does with SYMBOL.  The range is some of the items that
   one item holds.  Copies that items in the range own are left out.  */
struct gx_scalar gx_scalar_in (const struct gx_uses *uses,
                               const struct gx_symbol *symbol, gx_id first,
                               gx_id end);

/* Likewise for each scalar that the range accesses, in that order.  */
gx_scalar_vec gx_scalars_in (struct gx_arena *arena,
                             const struct gx_uses *uses, gx_id first,
                             gx_id end);

/* Whether an item may read the value that SYMBOL has after a range.  */
bool gx_read_after_p (const struct gx_uses *uses,
                      const struct gx_symbol *symbol, gx_id first, gx_id end);

#endif
