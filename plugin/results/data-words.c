/* What the checks on data share: the words for a fault, its clauses and its
   directives.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/data-words.h"

#include "results/places.h"

#include <string.h>

const char *
gx_access_text (struct gx_host_checks *checks, const struct gx_data_site *site,
                const char *otherwise)
{
  const struct gx_expr *expr = gx_item_at (site)->expr;
  const char *text
      = expr ? gx_spell_expr (checks->arena, expr, checks->unit->fortran)
             : NULL;
  return text ? text : otherwise;
}

const char *
gx_data_name (struct gx_host_checks *checks, const struct gx_data_fault *fault)
{
  const struct gx_expr *expr = gx_item_at (fault->at)->expr;
  const struct gx_expr *array = gx_array_of (expr);
  const char *text = expr ? gx_spell_expr (checks->arena, array ? array : expr,
                                           checks->unit->fortran)
                          : NULL;
  return text                                  ? text
         : fault->use && fault->use->item.name ? fault->use->item.name
         : fault->name                         ? fault->name
                                               : "this data";
}

void
gx_report_faults (struct gx_host_checks *checks, enum gx_fault_kind first,
                  enum gx_fault_kind last,
                  void (*describe) (struct gx_host_checks *checks,
                                    const struct gx_data_fault *fault,
                                    struct gx_record *finding))
{
  for (gx_id i = 0; i < checks->mapping.faults.count; i++)
    {
      const struct gx_data_fault *fault = &checks->mapping.faults.at[i];
      if (fault->kind < first || fault->kind > last)
        continue;
      struct gx_record finding = { .place = gx_item_at (fault->at)->place,
                                   .subject = gx_data_name (checks, fault),
                                   .unproven = fault->unproven,
                                   .owner = fault->at->function->id };
      describe (checks, fault, &finding);
      if (fault->use && fault->use->site.function->library)
        finding.edits = (struct gx_edits){ 0 };
      if (finding.cause)
        gx_add_host_finding (checks, checks->unit->functions.at[finding.owner],
                             finding);
    }
}

const char *
gx_line_words (struct gx_host_checks *checks, const struct gx_data_site *site,
               struct gx_place from)
{
  struct gx_place place = gx_item_at (site)->place;
  return gx_compare_files (&place, &from) == 0
             ? gx_format (checks->arena, "line %d", place.line)
             : gx_format (checks->arena, "line %d of %s", place.line,
                          gx_base_name (place.file));
}

const char *
gx_clause_opening (const struct gx_data_site *site, unsigned map)
{
  static const char *const openings[2][GX_MAP_TOFROM + 1]
      = { { "map(alloc: ", "map(to: ", "map(from: ", "map(tofrom: " },
          { "create(", "copyin(", "copyout(", "copy(" } };
  return openings[gx_openacc_p (gx_item_at (site))][map & GX_MAP_TOFROM];
}

const char *
gx_item_text (struct gx_host_checks *checks, const struct gx_data_use *use)
{
  const char *text
      = use->implicit || !use->item.name
            ? NULL
            : gx_list_item_text (&checks->editor, gx_directive_at (&use->site),
                                 use->item.name);
  return text ? text : use->item.name ? use->item.name : "...";
}

struct gx_array_use
gx_array_use_at (struct gx_host_checks *checks,
                 const struct gx_data_site *scope, const struct gx_expr *array,
                 bool from_start)
{
  const struct gx_host_region *body = &scope->function->body;
  if (!checks->last_uses || checks->last_uses->region != body)
    checks->last_uses = gx_index_uses (checks->arena, body);
  return gx_use_of_array (checks->arena, checks->last_uses, scope->item, array,
                          from_start);
}

void
gx_advise_clause (struct gx_host_checks *checks, struct gx_record *finding,
                  const struct gx_data_site *site, const char *opening,
                  const char *item)
{
  const char *clause = gx_format (checks->arena, "%s%s)", opening, item);
  finding->remedy
      = gx_item_at (site)->place.handle == finding->place.handle
            ? GX_FIX (checks->arena, ADD_CLAUSE, clause)
            : GX_FIX (checks->arena, ADD_CLAUSE_AT, clause,
                      gx_line_words (checks, site, finding->place));
  finding->edits
      = gx_append_clause (&checks->editor, gx_directive_at (site), clause);
}

void
gx_advise_direction (struct gx_host_checks *checks, struct gx_record *finding,
                     const struct gx_data_use *use, unsigned map)
{
  const char *opening = gx_clause_opening (&use->site, map);
  const char *item = gx_item_text (checks, use);
  if (use->implicit)
    {
      gx_advise_clause (checks, finding, &use->site, opening, item);
      return;
    }
  finding->remedy = GX_FIX (checks->arena, CHANGE_CLAUSE,
                            use->item.name ? use->item.name : "it",
                            gx_line_words (checks, &use->site, finding->place),
                            gx_format (checks->arena, "%s%s)", opening, item));
  if (use->item.name)
    finding->edits
        = gx_move_list_item (&checks->editor, gx_directive_at (&use->site),
                             use->item.name, opening);
}
