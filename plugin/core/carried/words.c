/* The conflicts of a loop, in the user's terms.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried.h"

#include <inttypes.h>

const char *
gx_quote_access (struct gx_arena *arena, const struct gx_host_region *region,
                 gx_id id)
{
  const struct gx_expr *expr = region->items.at[id].expr;
  const struct gx_symbol *root = gx_root_symbol (expr);
  const char *text = gx_spell_expr (arena, expr, region->fortran);
  if (text)
    return gx_format (arena, "'%s'", text);
  if (root && root->name)
    return gx_format (arena, "an element of '%s'", root->name);
  return gx_format (arena, "the data at line %d",
                    region->items.at[id].place.line);
}

/* Return "at i = 1" for the first of INDICES, or OTHERWISE if the user has not
   named it.  */

static const char *
describe_iteration (struct gx_arena *arena, gx_binding_vec indices,
                    const char *otherwise)
{
  const char *name = indices.at[0].expr->symbol->name;
  return name
             ? gx_format (arena, "at %s = %" PRId64, name, indices.at[0].value)
             : otherwise;
}

/* Return ", if n = 40" for the first of GIVEN that is not small, or "".  */

static const char *
describe_size (struct gx_arena *arena, gx_binding_vec given, bool fortran)
{
  for (gx_id i = 0; i < given.count; i++)
    {
      const char *name = gx_spell_expr (arena, given.at[i].expr, fortran);
      if (name && given.at[i].value > GX_SAMPLE_SIZE)
        return gx_format (arena, ", if %s = %" PRId64, name,
                          given.at[i].value);
    }
  return "";
}

static const char *
describe_pair (struct gx_arena *arena, const struct gx_host_region *region,
               const struct gx_conflict *c)
{
  const struct gx_item *items = region->items.at;
  const char *written = gx_quote_access (arena, region, c->write);
  const char *other = gx_quote_access (arena, region, c->other);
  const char *verb = items[c->other].kind == GX_ITEM_READ ? "read" : "written";
  const char *as
      = c->write == c->other
                || gx_same_expr_p (items[c->write].expr, items[c->other].expr)
            ? ""
            : gx_format (arena, " as %s", other);
  if (c->kind == GX_CONFLICT_ALIAS && *as)
    return gx_format (arena, "%s may be the same memory as %s", written,
                      other);
  if (!c->witness)
    return gx_format (arena,
                      "%s may be written in one iteration and %s%s in "
                      "another",
                      written, verb, as);
  return gx_format (
      arena, "%s is written %s and %s%s %s%s", written,
      describe_iteration (arena, c->witness->write, "in one iteration"), verb,
      as, describe_iteration (arena, c->witness->other, "in another"),
      describe_size (arena, c->witness->given, region->fortran));
}

const char *
gx_describe_conflict (struct gx_arena *arena,
                      const struct gx_host_region *region,
                      const struct gx_conflict *conflict)
{
  const struct gx_item *other = &region->items.at[conflict->other];
  switch (conflict->kind)
    {
    case GX_CONFLICT_SCALAR:
      return gx_format (
          arena,
          other->kind == GX_ITEM_ADDRESS
              ? "the address of %s is taken, so an iteration may change it"
              : "%s carries a value from one iteration to the next",
          gx_quote_access (arena, region, conflict->other));
    case GX_CONFLICT_CALL:
      return other->name
                 ? gx_format (arena, "the call of '%s' may have side effects",
                              other->name)
                 : gx_format (arena,
                              "the call at line %d may have side effects",
                              other->place.line);
    case GX_CONFLICT_JUMP:
      return gx_format (arena, "a jump %s the loop at line %d",
                        other->kind == GX_ITEM_JUMP ? "leaves" : "enters",
                        other->place.line);
    case GX_CONFLICT_FORM:
      return "the number of its iterations is not known when it starts";
    case GX_CONFLICT_SIZE:
      return "it has too many accesses to compare";
    default:
      return describe_pair (arena, region, conflict);
    }
}
