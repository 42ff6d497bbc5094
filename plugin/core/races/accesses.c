/* What the search for races asks of one access, or of two.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

#include <stdlib.h>
#include <string.h>

void
gx_start_race_tester (const struct gx_race_finder *f, struct gx_tester *t,
                      gx_id item)
{
  /* Sizes that the host's code gives are better than any that would fit.  */
  gx_start_tester (t, f->uses, item);
  t->scope = 0;
}

struct rooted_access
{
  const struct gx_symbol *variable;
  gx_id id;
};

/* Order accesses by their variables, and then as in the source.  */

static int
by_variable (const void *left, const void *right)
{
  const struct rooted_access *a = left, *b = right;
  uintptr_t x = (uintptr_t) a->variable, y = (uintptr_t) b->variable;
  return x != y ? (x > y) - (x < y) : a->id - b->id;
}

static int
by_first_access (const void *left, const void *right)
{
  const struct gx_access_group *a = left, *b = right;
  return a->at[0] - b->at[0];
}

static bool
reported_p (const struct gx_race_finder *f, const struct gx_symbol *variable)
{
  for (gx_id i = 0; i < f->races.count; i++)
    if (f->races.at[i].variable == variable
        && f->races.at[i].kind != GX_RACE_WASTED)
      return true;
  return false;
}

gx_access_groups
gx_group_accesses (struct gx_race_finder *f, gx_id item)
{
  GX_VEC (struct rooted_access) all = { 0 };
  for (gx_id id = item + 1; id < f->items[item].end; id++)
    {
      const struct gx_item *access = &f->items[id];
      const struct gx_symbol *variable
          = access->kind >= GX_ITEM_READ && access->kind <= GX_ITEM_UPDATE
                ? gx_root_symbol (access->expr)
                : NULL;

      /* Most are loads of the pointers that lead to other accesses.  */
      if (variable && variable->name
          && !(access->pointer && access->kind == GX_ITEM_READ))
        GX_PUSH (&f->scratch, all, ((struct rooted_access){ variable, id }));
    }

  gx_access_groups groups = { 0 };
  if (!all.count)
    return groups;
  qsort (all.at, (size_t) all.count, sizeof *all.at, by_variable);
  gx_id *ids = gx_spare_ids (&f->scratch, all.count);
  for (gx_id first = 0, end; first < all.count; first = end)
    {
      const struct gx_symbol *variable = all.at[first].variable;
      bool written = false;
      for (end = first; end < all.count && all.at[end].variable == variable;
           end++)
        {
          ids[end] = all.at[end].id;
          written |= f->items[ids[end]].kind != GX_ITEM_READ;
        }
      if (written && !reported_p (f, variable))
        GX_PUSH (
            &f->scratch, groups,
            ((struct gx_access_group){ variable, ids + first, end - first }));
    }
  if (groups.count)
    qsort (groups.at, (size_t) groups.count, sizeof *groups.at,
           by_first_access);
  return groups;
}

/* Whether the object EXPR is behind a pointer of C or C++.  */

static bool
behind_pointer_p (const struct gx_race_finder *f, const struct gx_expr *expr)
{
  for (; expr->n_operands && !f->uses->region->fortran;
       expr = expr->operands[0])
    if (expr->route >= GX_ROUTE_RESTRICT && expr->kind != GX_EXPR_TARGET)
      return true;
  return false;
}

/* Whether the clauses of ITEM give it a copy of the object that starts from
   VARIABLE.  POINTEE_P says that a copy of VARIABLE would point at the same.
 */

static bool
privatizes_p (const struct gx_item *item, const struct gx_symbol *variable,
              bool pointee_p)
{
  static const char *const names[]
      = { "private",   "firstprivate", "lastprivate",
          "reduction", "linear",       "in_reduction" };
  for (gx_id i = 0; i < item->clauses.count; i++)
    {
      const struct gx_clause *clause = &item->clauses.at[i];
      if (strcmp (clause->name, "default") == 0 && clause->modifier)
        if (!pointee_p && !gx_find_clause (item, "shared", variable))
          return true;
      const struct gx_symbol *root
          = clause->operand ? gx_root_symbol (clause->operand) : NULL;
      if (!clause->operand || (root && root->name && root != variable)
          || (pointee_p && clause->operand->symbol
              && strcmp (clause->name, "firstprivate") == 0))
        continue;

      /* An operand that the model does not have may be any variable.  */
      for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strcmp (clause->name, names[k]) == 0 && (!root || root->name))
          return true;
    }
  return false;
}

/* Whether a data clause makes the scalar VARIABLE one object for all the gangs
   or teams of F's region.  In OpenACC, that of a data construct does too.  */

static bool
mapped_scalar_p (const struct gx_race_finder *f,
                 const struct gx_symbol *variable)
{
  for (gx_id id = f->region; id > 0; id = f->items[id].parent)
    {
      const struct gx_item *item = &f->items[id];
      for (gx_id i = 0; i < item->clauses.count; i++)
        {
          const struct gx_clause *clause = &item->clauses.at[i];
          if (strcmp (clause->name, "map") == 0 && clause->operand
              && clause->operand->symbol == variable
              && strcmp (clause->modifier, "pointer") != 0)
            return true;
        }
      if (!gx_openacc_p (&f->items[f->region]))
        break;
    }
  return false;
}

gx_id
gx_copy_owner (const struct gx_race_finder *f, gx_id access)
{
  const struct gx_expr *expr = f->items[access].expr;
  const struct gx_symbol *variable = gx_root_symbol (expr);
  gx_id declared = f->uses->owner[access], end = f->items[f->region].end;
  bool behind_p = behind_pointer_p (f, expr);
  bool pointee_p
      = behind_p
        && gx_first_write (f->uses, variable, f->region, end) == GX_NONE;
  for (gx_id id = f->items[access].parent; id >= f->region;
       id = f->items[id].parent)
    {
      const struct gx_item *item = &f->items[id];
      if (id == declared || privatizes_p (item, variable, pointee_p)
          || (item->loop.directed && item->loop.index == variable))
        return id;
    }

  /* The arguments of an offloadable function may be its caller's own.  */
  bool firstprivate_p = behind_p ? !pointee_p : variable->scalar;
  return firstprivate_p && !mapped_scalar_p (f, variable) ? f->region
                                                          : GX_NONE;
}

/* Whether ITEM calls a function whose name has PART in it.  */

static bool
calls_p (const struct gx_item *item, const char *part)
{
  return item->kind == GX_ITEM_CALL && item->name && strstr (item->name, part);
}

static bool
atomic_construct_p (const struct gx_item *item)
{
  return item->kind == GX_ITEM_CONSTRUCT && strstr (item->name, "atomic");
}

static bool
lock_call_p (const struct gx_item *item)
{
  return calls_p (item, "omp_") && calls_p (item, "_lock");
}

bool
gx_may_synchronize_p (const struct gx_item *item)
{
  return atomic_construct_p (item)
         || (item->kind == GX_ITEM_CALL && !item->pure && !item->aloof
             && !calls_p (item, "omp_get_") && !calls_p (item, "printf")
             && !calls_p (item, "abort") && !calls_p (item, "_gfortran_"));
}

enum gx_ordering
gx_ordering_of (struct gx_race_finder *f, gx_id access, gx_id around)
{
  static const char *const transparent[]
      = { "acc loop", "omp distribute", "omp parallel",
          "omp for",  "omp simd",       "omp loop" };
  enum gx_ordering ordering = GX_UNORDERED;
  for (gx_id id = f->items[access].parent; id > around;
       id = f->items[id].parent)
    {
      const struct gx_item *item = &f->items[id];
      bool known = item->kind != GX_ITEM_CONSTRUCT;
      for (size_t i = 0; i < sizeof transparent / sizeof *transparent; i++)
        known |= gx_construct_p (item, transparent[i]);
      if (atomic_construct_p (item))
        return GX_ORDERED_ATOMIC;
      if (gx_construct_p (item, "omp critical"))
        ordering = GX_ORDERED_IN_TEAM;
      else if (!known)
        return GX_ORDERED_UNKNOWN;
    }

  /* Code on both sides of the access may be a lock of the user's own.  An
     atomic update that returns nothing cannot take one.  */
  bool before = false, after = false;
  f->budget -= (f->items[around].end - around) / 64;
  for (gx_id id = around + 1; id < f->items[around].end; id++)
    if (lock_call_p (&f->items[id]))
      ordering = id < access ? GX_ORDERED_IN_TEAM : ordering;
    else if (gx_may_synchronize_p (&f->items[id])
             && (id > access || !gx_construct_p (&f->items[id], "omp atomic")))
      *(id < access ? &before : &after) = true;
  return before && after ? GX_ORDERED_UNKNOWN : ordering;
}

bool
gx_unordered_p (enum gx_ordering a, enum gx_ordering b,
                enum gx_race_level level)
{
  return a != GX_ORDERED_UNKNOWN && b != GX_ORDERED_UNKNOWN
         && !(a == GX_ORDERED_ATOMIC && b == GX_ORDERED_ATOMIC)
         && (level == GX_RACE_GANGS
             || (a != GX_ORDERED_IN_TEAM && b != GX_ORDERED_IN_TEAM));
}

bool
gx_accumulates_p (const struct gx_item *item)
{
  return item->kind == GX_ITEM_UPDATE
         && (item->code == GX_CODE_PLUS || item->code == GX_CODE_MULT
             || item->code == GX_CODE_XOR);
}

/* Whether the base of R stays where it is while the item of T runs.  */

static bool
fixed_base_p (struct gx_tester *t, const struct gx_reference *r)
{
  const struct gx_expr *base
      = r->length ? r->path[0]->operands[0] : t->items[r->item].expr;
  return r->variable ? gx_fixed_place_p (t, base)
                     : r->pointer && gx_invariant_p (t, base);
}

const struct gx_iteration_pair *
gx_race_witness (struct gx_race_finder *f, struct gx_tester *t, gx_id write,
                 gx_id other, struct gx_meeting meeting)
{
  struct gx_reference a = gx_split_reference (t, f->items[write].expr, write);
  struct gx_reference b = gx_split_reference (t, f->items[other].expr, other);

  /* The size of an array of variable length looks like a read of it all.  */
  bool measured_p
      = a.length && !b.length && f->items[other].kind == GX_ITEM_READ;
  if (measured_p || !gx_same_base_p (&a, &b) || !fixed_base_p (t, &a))
    return NULL;
  f->budget -= GX_WITNESS_COST;
  return gx_find_meeting (t, f->arena, &a, &b, meeting);
}
