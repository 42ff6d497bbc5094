/* The check lost-result: a construct stores to its own copy of a variable, and
   the original is then read.

   core/mapping.h finds the faults.  The fix makes the construct use the
   original.  If several threads then store to it, that is for data-race.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include <string.h>

/* Return the operator with which the construct of USE could reduce the
   variable that the item STORE changes, or null.  That is so if it only
   updates it, and shares one loop among threads that have no such clause yet.
 */

static const char *
reduction_operator (const struct gx_data_use *use,
                    const struct gx_data_site *store)
{
  static const char *const operators[2][GX_CODE_XOR + 1]
      = { { [GX_CODE_PLUS] = "+",
            [GX_CODE_MULT] = "*",
            [GX_CODE_MIN] = "min",
            [GX_CODE_MAX] = "max",
            [GX_CODE_AND] = "&",
            [GX_CODE_IOR] = "|",
            [GX_CODE_XOR] = "^" },
          { [GX_CODE_PLUS] = "+",
            [GX_CODE_MULT] = "*",
            [GX_CODE_MIN] = "min",
            [GX_CODE_MAX] = "max",
            [GX_CODE_AND] = "iand",
            [GX_CODE_IOR] = "ior",
            [GX_CODE_XOR] = "ieor" } };
  const struct gx_host_region *body = &use->site.function->body;
  const struct gx_item *items = body->items.at;
  const struct gx_expr *expr = gx_item_at (store)->expr;
  gx_id region = use->site.item;
  enum gx_code code;
  if (store->function != use->site.function || !expr || !expr->symbol
      || gx_use_of_scalar (body, region, expr->symbol, &code)
             != GX_SCALAR_REDUCTION
      || code > GX_CODE_XOR)
    return NULL;
  bool shared = false;
  for (gx_id id = store->item; id > region; id = items[id].parent)
    if (items[id].kind == GX_ITEM_CONSTRUCT)
      {
        if (gx_find_clause (&items[id], "reduction", expr->symbol)
            || strstr (items[id].name, "atomic"))
          return NULL;
        shared = true;
      }
  return shared ? operators[body->fortran][code] : NULL;
}

/* Whether each construct between that of USE and STORE is a part of the same
   directive.  */

static bool
one_directive_p (const struct gx_data_use *use,
                 const struct gx_data_site *store)
{
  const struct gx_item *items = use->site.function->body.items.at;
  for (gx_id id = store->item; id > use->site.item; id = items[id].parent)
    if (items[id].kind == GX_ITEM_CONSTRUCT && !items[id].combined
        && items[id].place.line != items[use->site.item].place.line)
      return false;
  return true;
}

/* Whether the directive at SITE binds a loop.  */

static bool
shares_loop_p (const struct gx_data_site *site)
{
  const struct gx_item *item = gx_item_at (site),
                       *items = site->function->body.items.at;
  for (gx_id id = site->item + 1; id < item->end; id++)
    if (items[id].loop.directed
        || (items[id].kind == GX_ITEM_CONSTRUCT && !items[id].combined))
      return items[id].loop.directed;
  return false;
}

static void
describe_lost (struct gx_host_checks *checks,
               const struct gx_data_fault *fault, struct gx_record *finding)
{
  struct gx_arena *arena = checks->arena;
  const struct gx_data_use *use = fault->use;
  const char *name = use->item.name;
  const char *kind
      = use->item.sharing == GX_TREAT_PRIVATE ? "private" : "firstprivate";
  bool compute = gx_compute_construct_p (gx_item_at (&use->site));
  const char *line = gx_line_words (checks, &use->site, finding->place);

  /* The warning stands at the store.  */
  finding->related = finding->place;
  finding->related_text
      = gx_format (arena, "the %s reads the original %s here",
                   fault->host_copy ? "host" : "device", name);
  finding->place = gx_item_at (fault->other)->place;
  finding->subject = name;
  finding->owner = fault->other->function->id;
  finding->cause = gx_format (
      arena, "this store to %s is lost: %s", name,
      !use->implicit ? gx_format (arena, "it is %s", kind)
      : compute      ? "in no clause, it is firstprivate"
                     : gx_format (arena, "default(%s) gives it a copy", kind));

  const char *op = reduction_operator (use, fault->other);
  const char *opening
      = op        ? gx_format (arena, "reduction(%s: ", op)
        : compute ? gx_clause_opening (&use->site, GX_MAP_TOFROM)
        : gx_openacc_p (gx_item_at (&use->site))       ? NULL
        : !use->implicit && shares_loop_p (&use->site) ? "lastprivate("
                                                       : "shared(";
  if (!opening)
    finding->remedy = GX_FIX (arena, REMOVE_ITEM, name, kind, line);
  else if (op && !one_directive_p (use, fault->other))
    finding->remedy = GX_FIX (
        arena, REDUCE_THROUGHOUT, gx_format (arena, "%s%s)", opening, name),
        gx_format (arena, "%s%s)",
                   gx_clause_opening (&use->site, GX_MAP_TOFROM), name),
        line);
  else if (use->implicit)
    gx_advise_clause (checks, finding, &use->site, opening, name);
  else
    finding->remedy = GX_FIX (arena, CHANGE_CLAUSE, name, line,
                              gx_format (arena, "%s%s)", opening, name));
}

static void
check_lost_result (struct gx_host_checks *checks)
{
  gx_report_faults (checks, GX_FAULT_LOST_STORE, GX_FAULT_LOST_STORE,
                    describe_lost);
}

GX_DEFINE_CHECKER (LOST_RESULT) = { .run_on_unit = check_lost_result };
