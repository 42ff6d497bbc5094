/* The check lost-result: a region stores to its own copy of a scalar, and the
   host then reads the original.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/host-checks.h"

#include <string.h>

/* Whether a construct of BODY names SYMBOL in a clause, or changes what
   scalars are by default.  */

static bool
in_a_clause_p (const struct gx_host_region *body,
               const struct gx_symbol *symbol)
{
  for (gx_id id = 0; id < body->items.count; id++)
    for (gx_id i = 0; i < body->items.at[id].clauses.count; i++)
      {
        const struct gx_clause *clause = &body->items.at[id].clauses.at[i];
        if (strcmp (clause->name, "defaultmap") == 0
            || (clause->operand && gx_root_symbol (clause->operand) == symbol))
          return true;
      }
  return false;
}

/* Check the first statement after the compute construct REGION of FUNCTION. */

static void
check_lost_result (struct gx_host_checks *checks,
                   const struct gx_host_function *function, gx_id region)
{
  const struct gx_host_region *body = &function->body;
  const struct gx_item *construct = &body->items.at[region];
  if (construct->end == body->items.count || body->fortran
      || gx_construct_p (construct, "acc kernels"))
    return;
  const struct gx_item *read = &body->items.at[construct->end];
  const struct gx_symbol *symbol = read->expr ? read->expr->symbol : NULL;
  if (read->kind != GX_ITEM_READ || read->pointer || !symbol || !symbol->name
      || !symbol->scalar || symbol->reference)
    return;
  for (gx_id id = region; id < construct->end; id++)
    {
      const struct gx_item *store = &body->items.at[id];
      if (store->loop.index == symbol)
        return;
      if (store->kind == GX_ITEM_READ || !store->expr
          || store->expr->symbol != symbol)
        continue;
      if (in_a_clause_p (body, symbol))
        return;
      const char *clause = gx_format (
          checks->arena, "%s%s)",
          gx_openacc_p (construct) ? "copy(" : "map(tofrom: ", symbol->name);
      gx_add_host_finding (
          checks, function,
          (struct gx_record){
              .place = store->place,
              .subject = symbol->name,
              .cause = gx_format (checks->arena,
                                  "this store to %s is lost: a scalar in no "
                                  "clause is firstprivate",
                                  symbol->name),
              .related = read->place,
              .related_text
              = gx_format (checks->arena, "the host reads the old %s here",
                           symbol->name),
              .remedy = GX_FIX (checks->arena, ADD_CLAUSE, clause),
              .edits = gx_append_clause (
                  &checks->editor, (struct gx_directive_ref){ body, region },
                  clause) });
      return;
    }
}

GX_DEFINE_CHECKER (LOST_RESULT) = { .run_on_region = check_lost_result };
