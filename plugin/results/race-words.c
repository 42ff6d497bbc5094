/* What the checks data-race and redundant-work share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/race-words.h"

struct gx_function_races
{
  bool found;
  gx_race_vec races;
};

static void
append_races (struct gx_arena *arena, gx_race_vec *all, gx_race_vec more)
{
  for (gx_id i = 0; i < more.count; i++)
    GX_PUSH (arena, *all, more.at[i]);
}

/* Whether BODY has a directive.  */

static bool
has_construct_p (const struct gx_host_region *body)
{
  for (gx_id id = 0; id < body->items.count; id++)
    if (body->items.at[id].kind == GX_ITEM_CONSTRUCT)
      return true;
  return false;
}

gx_race_vec
gx_races_of (struct gx_host_checks *checks,
             const struct gx_host_function *function)
{
  const struct gx_host_region *body = &function->body;
  if ((!function->has_directives && !function->offloadable)
      || !has_construct_p (body))
    return (gx_race_vec){ 0 };
  while (checks->races.count <= function->id)
    GX_PUSH (checks->arena, checks->races,
             GX_NEW (checks->arena, struct gx_function_races, 1));
  struct gx_function_races *known = checks->races.at[function->id];
  if (known->found)
    return known->races;

  known->found = true;
  struct gx_arena scratch = { 0 };
  const struct gx_uses *uses = gx_index_uses (&scratch, body);
  for (gx_id id = 0; id < body->items.count; id++)
    if (id ? gx_compute_construct_p (&body->items.at[id])
           : !function->has_directives)
      {
        append_races (checks->arena, &known->races,
                      gx_find_races (checks->arena, uses, id));
        id = body->items.at[id].end - 1;
      }
  if (function->has_directives)
    append_races (checks->arena, &known->races,
                  gx_find_queue_races (checks->arena, function, uses));
  gx_arena_release (&scratch);
  return known->races;
}

const char *
gx_unit_word (const struct gx_host_region *body, const struct gx_race *race)
{
  static const char *const words[][GX_N_RACE_LEVELS]
      = { { "team", "thread", "lane" }, { "gang", "worker", "lane" } };
  return words[gx_openacc_p (&body->items.at[race->creator])][race->level];
}
