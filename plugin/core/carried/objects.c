/* Find what an access refers to, and which accesses may be aliases.

   A reference is split at the last pointer that it follows:

       s->rows[i][j].x      base: what s->rows[i] points at;  path: [j], .x
       f(i)%v(j)            base: f;  path: (i), %v, (j)

   The second has an allocatable component, which owns its storage and so
   counts as a part.  Two bases are apart if both are variables, if one is a
   variable whose address is never taken, if "restrict" or Fortran's rules on
   arguments say so, or if the types of the accesses differ.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/tester.h"

#include <string.h>

/* The work of one test.  A pair of subscripts costs about 100.  */
#define BUDGET 1000000

static bool
part_p (const struct gx_expr *expr)
{
  return expr->kind >= GX_EXPR_TARGET && expr->kind <= GX_EXPR_OFFSET;
}

static bool
compute_construct_p (const struct gx_item *item)
{
  static const char *const names[]
      = { "acc kernels", "acc parallel", "acc serial", "omp target" };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (item->kind == GX_ITEM_CONSTRUCT && strcmp (item->name, names[i]) == 0)
      return true;
  return false;
}

bool
gx_local_scalar_p (const struct gx_item *item)
{
  const struct gx_symbol *symbol = item->expr->symbol;
  return symbol
         && (symbol->scalar ? symbol->aliases == GX_ALIASES_NONE
                            : item->pointer && item->kind == GX_ITEM_READ);
}

void
gx_start_tester (struct gx_tester *t, const struct gx_uses *uses, gx_id loop)
{
  const struct gx_item *items = uses->items;
  *t = (struct gx_tester){ .uses = uses,
                           .items = items,
                           .loop = loop,
                           .scope = loop,
                           .call = GX_NONE,
                           .jump = GX_NONE,
                           .exit = GX_NONE,
                           .budget = BUDGET };
  while (t->scope && !compute_construct_p (&items[t->scope]))
    t->scope = items[t->scope].parent;
  for (gx_id id = items[loop].end - 1; id > loop; id--)
    switch (items[id].kind)
      {
      case GX_ITEM_CALL:
        t->call = items[id].pure ? t->call : id;
        break;
      case GX_ITEM_JUMP:
        t->jump = id;
        t->exit = gx_holds_p (items, loop, items[id].target) ? t->exit : id;
        break;
      case GX_ITEM_LABEL:
        t->exit = items[id].first_jump < loop ? id : t->exit;
        break;
      case GX_ITEM_WRITE:
      case GX_ITEM_UPDATE:
        if (!gx_local_scalar_p (&items[id]))
          GX_PUSH (&t->arena, t->writes,
                   gx_split_reference (t, items[id].expr, id));
        break;
      default:
        break;
      }
}

struct gx_reference
gx_split_reference (struct gx_tester *t, const struct gx_expr *expr,
                    gx_id item)
{
  struct gx_reference r = { .item = item };
  const struct gx_expr *base = expr;
  for (; part_p (base) && !r.pointer; base = base->operands[0])
    {
      r.length++;
      r.route = base->route;
      r.pointer = base->route >= GX_ROUTE_RESTRICT ? base->operands[0] : NULL;
    }
  r.variable = r.pointer ? NULL : base->symbol;
  r.path = GX_NEW (&t->arena, const struct gx_expr *, r.length);
  for (int i = r.length - 1; i >= 0; i--, expr = expr->operands[0])
    r.path[i] = expr;
  if (item == GX_NONE)
    return r;

  gx_id owner = t->uses->owner[item];
  r.leaf = t->items[item].pointer && t->items[item].kind == GX_ITEM_READ;
  if (r.variable && owner != GX_NONE
      && (owner >= t->loop || owner == gx_directive_of (t->items, t->loop)))
    r.copy = r.variable->aliases != GX_ALIASES_ANY
             || t->items[owner].kind == GX_ITEM_CONSTRUCT;
  return r;
}

bool
gx_same_base_p (const struct gx_reference *a, const struct gx_reference *b)
{
  if (a->variable || b->variable)
    return a->variable == b->variable;
  return a->pointer && b->pointer && a->route != GX_ROUTE_PUNNED
         && b->route != GX_ROUTE_PUNNED
         && gx_same_expr_p (a->pointer, b->pointer);
}

/* Whether the base of R is no part of another that is as exclusive.  */

static bool
exclusive_p (const struct gx_reference *r)
{
  return r->variable ? r->variable->aliases != GX_ALIASES_ANY
                     : r->pointer && r->route == GX_ROUTE_RESTRICT;
}

/* Whether the base of A keeps B, which has another, out of it.  */

static bool
excludes_p (const struct gx_tester *t, const struct gx_reference *a,
            const struct gx_reference *b)
{
  if (!exclusive_p (a) || (!b->variable && !b->pointer))
    return false;
  if (exclusive_p (b))
    return true;
  if ((a->pointer || a->variable->aliases == GX_ALIASES_FORBIDDEN)
      && b->pointer && b->pointer->symbol && b->pointer->symbol->argument)
    return true;
  if (a->pointer)
    return false;
  if (!t->uses->region->fortran)
    return a->variable->aliases == GX_ALIASES_NONE;

  /* No array of Fortran's lies within a scalar variable.  A descriptor that is
     local may have data that is not.  */
  return a->variable->scalar
         && (a->variable->aliases == GX_ALIASES_NONE
             || (b->length
                 && b->path[b->length - 1]->kind >= GX_EXPR_ELEMENT));
}

bool
gx_may_alias_p (const struct gx_tester *t, const struct gx_reference *a,
                const struct gx_reference *b)
{
  int x = t->items[a->item].type_class, y = t->items[b->item].type_class;
  return (!x || !y || x == y) && !excludes_p (t, a, b)
         && !excludes_p (t, b, a);
}

int
gx_common_path (const struct gx_reference *a, const struct gx_reference *b)
{
  if (a->length < b->length ? a->leaf : b->length < a->length && b->leaf)
    return -1;
  int i = 0;
  for (; i < a->length && i < b->length; i++)
    {
      const struct gx_expr *x = a->path[i], *y = b->path[i];
      bool members = x->kind == GX_EXPR_MEMBER && y->kind == GX_EXPR_MEMBER;
      if (x->route == GX_ROUTE_OVERLAID || y->route == GX_ROUTE_OVERLAID)
        break;
      if (members && strcmp (x->name, y->name) != 0)
        return -1;

      /* A field of a descriptor, and an element of its array.  */
      if (!members && (x->kind == GX_EXPR_MEMBER || y->kind == GX_EXPR_MEMBER))
        return x->route == GX_ROUTE_OWNED || y->route == GX_ROUTE_OWNED ? -1
                                                                        : i;
    }
  return i;
}

/* Whether the loop writes, through the same base, what the load EXPR may read.
 */

static bool
overwritten_p (struct gx_tester *t, const struct gx_expr *expr)
{
  struct gx_reference load = gx_split_reference (t, expr, GX_NONE);
  load.leaf = true;
  t->budget -= t->writes.count;
  bool found = t->budget < 0;
  for (gx_id i = 0; !found && i < t->writes.count; i++)
    found = gx_same_base_p (&load, &t->writes.at[i])
            && gx_common_path (&load, &t->writes.at[i]) >= 0;
  return found;
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

bool
gx_fixed_place_p (struct gx_tester *t, const struct gx_expr *expr)
{
  /* A reference or a descriptor that the loop sets is bound anew.  */
  if (expr->symbol)
    {
      gx_id write = gx_first_write (t->uses, expr->symbol, t->loop,
                                    t->items[t->loop].end);
      return expr->symbol->aliases != GX_ALIASES_ANY || write == GX_NONE
             || (expr->symbol->scalar && t->uses->owner[write] < t->loop);
    }
  if (!part_p (expr))
    return false;
  for (int i = 1; i < expr->n_operands; i++)
    if (!gx_invariant_p (t, expr->operands[i]))
      return false;
  return (expr->route >= GX_ROUTE_OWNED ? gx_invariant_p : gx_fixed_place_p) (
      t, expr->operands[0]);
}

bool
gx_invariant_p (struct gx_tester *t, const struct gx_expr *expr)
{
  if (expr->kind == GX_EXPR_UNKNOWN || expr->kind == GX_EXPR_CALL)
    return false;
  if (expr->symbol)
    return gx_first_write (t->uses, expr->symbol, t->loop,
                           t->items[t->loop].end)
           == GX_NONE;
  if (expr->kind == GX_EXPR_ADDRESS)
    return gx_fixed_place_p (t, expr->operands[0]);
  if (part_p (expr))
    return gx_fixed_place_p (t, expr) && !overwritten_p (t, expr);
  for (int i = 0; i < expr->n_operands; i++)
    if (!gx_invariant_p (t, expr->operands[i]))
      return false;
  return true;
}

bool
gx_changes_between_p (const struct gx_uses *uses, const struct gx_expr *expr,
                      gx_id first, gx_id end)
{
  bool changes = expr->symbol
                 && gx_first_write (uses, expr->symbol, first, end) != GX_NONE;
  for (int i = 0; !changes && i < expr->n_operands; i++)
    changes = gx_changes_between_p (uses, expr->operands[i], first, end);
  return changes;
}

/* NOLINTEND(misc-no-recursion) */

/* Only the bounds in Fortran's descriptors are worth the search: an array
   assignment reads them once for each operand.  */

bool
gx_kept_load_p (struct gx_tester *t, const struct gx_expr *expr, gx_id at)
{
  gx_id around = gx_loop_between (t->items, at, t->loop);
  if (!t->uses->region->fortran || expr->kind != GX_EXPR_MEMBER
      || t->uses->backward_jumps || around == GX_NONE)
    return false;
  gx_id end = t->items[around].end;
  struct gx_reference load = gx_split_reference (t, expr, GX_NONE);
  t->budget -= end - at;
  if (t->budget < 0 || !load.variable || !gx_invariant_p (t, expr)
      || gx_changes_between_p (t->uses, expr, at, end))
    return false;
  load.leaf = true;
  for (gx_id id = at; id < end; id++)
    {
      const struct gx_item *item = &t->items[id];
      if (item->kind == GX_ITEM_CALL && !item->pure)
        return false;
      if (!item->expr || item->kind == GX_ITEM_READ
          || gx_local_scalar_p (item))
        continue;

      /* Through a pointer, only an integer or a whole structure can hit it. */
      struct gx_reference write = gx_split_reference (t, item->expr, id);
      if (gx_same_base_p (&load, &write)
              ? gx_common_path (&load, &write) >= 0
              : !(exclusive_p (&load) && exclusive_p (&write))
                    && !item->pointer && item->type_class % 2 == 0)
        return false;
    }
  return true;
}

bool
gx_certain_p (const struct gx_tester *t, gx_id id)
{
  for (gx_id up = t->items[id].parent; up > t->loop; up = t->items[up].parent)
    if (t->items[up].kind == GX_ITEM_ARM)
      return false;
  return t->jump == GX_NONE
         || (t->jump > id && t->exit == GX_NONE
             && t->items[id].parent == t->loop);
}
