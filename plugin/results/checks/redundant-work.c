/* The check redundant-work: a loop that every team, gang or thread runs whole.

   It is wrong code if the loop changes what it has read.  If the loop only
   stores, the results are right, and the finding is one on speed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/race-words.h"

/* Return the first part of the directive that binds LOOP of ITEMS, or GX_NONE.
   It is within CREATOR.  */

static gx_id
first_part_of (const struct gx_item *items, gx_id loop, gx_id creator)
{
  gx_id id = gx_directive_of (items, loop);
  while (id > creator + 1 && items[id].combined)
    id = items[id].parent;
  return id;
}

/* Give FINDING the fix for RACE in BODY: the directive that shares its loop
   out, if the iterations are independent.  There are edits only if the loop is
   all that its construct holds, as other code may need all of its results.  */

static void
advise_sharing (struct gx_host_checks *checks,
                const struct gx_host_region *body, const struct gx_race *race,
                struct gx_record *finding)
{
  const struct gx_item *items = body->items.at,
                       *creator = &items[race->creator];
  bool gangs_p = race->level == GX_RACE_GANGS;
  bool openacc_p = gx_openacc_p (creator);
  if (!race->cure_is_safe)
    {
      finding->remedy = GX_FIX (checks->arena, ONE_UNIT,
                                openacc_p ? "num_gangs(1)"
                                : gangs_p ? "num_teams(1)"
                                          : "num_threads(1)");
      return;
    }

  gx_id part = first_part_of (items, race->loop, race->creator);
  const char *word = openacc_p       ? "gang"
                     : gangs_p       ? "distribute"
                     : body->fortran ? "do"
                                     : "for";
  finding->remedy = GX_FIX (checks->arena, SHARE_LOOP, word);
  if (part != race->creator + 1 || items[part].end != creator->end
      || gx_find_clause (&items[part], "seq", NULL))
    return;

  struct gx_directive_ref directive = { body, part };
  const char *old = gx_construct_p (&items[part], "omp parallel") ? "parallel"
                    : gx_construct_p (&items[part], "omp simd")   ? "simd"
                                                                  : NULL;
  if (openacc_p)
    finding->edits = gx_append_clause (&checks->editor, directive, word);
  else if (old && !body->fortran)
    finding->edits
        = gx_replace_clause (&checks->editor, directive, old,
                             gx_format (checks->arena, "%s %s", word, old));
}

/* Add the finding for RACE in FUNCTION.  */

static void
report_redundant_loop (struct gx_host_checks *checks,
                       const struct gx_host_function *function,
                       const struct gx_race *race)
{
  const struct gx_host_region *body = &function->body;
  const char *unit = gx_unit_word (body, race);
  const char *access = gx_quote_access (checks->arena, body, race->write);
  bool harmless_p = race->kind == GX_RACE_WASTED;
  struct gx_record finding = {
    .place = body->items.at[race->loop].place,
    .harmless = harmless_p,
    .unproven = race->maybe_serial && !harmless_p,
    .cause
    = gx_format (checks->arena, "every %s runs all of this loop, so %s", unit,
                 harmless_p ? "the work of all but one is wasted"
                            : gx_format (checks->arena,
                                         "%s is changed once for each %s",
                                         race->variable->name, unit)),
    .related = body->items.at[race->write].place,
    .related_text
    = gx_format (checks->arena, "each %s %s %s here", unit,
                 harmless_p ? "stores the same" : "updates", access),
  };
  advise_sharing (checks, body, race, &finding);
  gx_add_host_finding (checks, function, finding);
}

static void
check_redundant_work (struct gx_host_checks *checks)
{
  for (gx_id f = 0; f < checks->unit->functions.count; f++)
    {
      const struct gx_host_function *function = checks->unit->functions.at[f];
      gx_race_vec races = gx_races_of (checks, function);
      for (gx_id i = 0; i < races.count; i++)
        if (gx_redundant_loop_p (&races.at[i]))
          report_redundant_loop (checks, function, &races.at[i]);
    }
}

GX_DEFINE_CHECKER (REDUNDANT_WORK) = { .run_on_unit = check_redundant_work };
