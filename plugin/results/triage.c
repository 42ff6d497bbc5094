/* Silence the findings that a comment or the baseline excuses.

   A finding that a comment covers still uses up its match in the baseline, or
   that would excuse a new one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/triage.h"

#include "results/results.h"

#include <string.h>

int64_t
gx_hash_edited_lines (struct gx_sources *sources, const struct gx_edits *edits)
{
  uint64_t hash = 0;
  for (int i = 0; i < GX_MAX_EDITS && edits->at[i].text; i++)
    {
      const struct gx_place *place = &edits->at[i].place;
      const char *line = gx_source_line (sources, place->file, place->line);
      hash = gx_hash_text (hash, line, strlen (line));
    }
  return (int64_t) (hash >> 1);
}

static void
identify (struct gx_triage *triage, struct gx_record *finding)
{
  struct gx_sources *sources = &triage->ignores.sources;
  if (!finding->fingerprint)
    finding->fingerprint = gx_fingerprint (sources, finding);
  if (!finding->edited_lines)
    finding->edited_lines = gx_hash_edited_lines (sources, &finding->edits);
}

static void
silence (struct gx_record *finding, enum gx_excuse excuse)
{
  finding->level = GX_LEVEL_SILENCED;
  finding->excuse = excuse;
}

/* Silence FINDING if a comment covers PLACE.  */

static void
heed_comments (struct gx_triage *triage, struct gx_record *finding,
               struct gx_place place)
{
  if (gx_ignored_at (&triage->ignores, place) >> finding->check & 1)
    silence (finding, GX_EXCUSE_COMMENT);
}

void
gx_triage_host_finding (struct gx_triage *triage, struct gx_record *finding)
{
  identify (triage, finding);
  for (int match = 0;
       triage->baseline && !finding->excuse && match < GX_N_MATCHES; match++)
    if (gx_take_from_baseline (triage->baseline, finding, match))
      silence (finding, GX_EXCUSE_BASELINE);
  heed_comments (triage, finding, finding->place);
}

/* A comment on a region's directive also covers the code that is inlined into
   it, and for speed the functions that only it calls.  Which those are is not
   known in a link that looks only for wrong code.  */

static void
heed_region (struct gx_triage *triage, const struct gx_results *results,
             struct gx_record *finding)
{
  if (finding->from_host || finding->owner == GX_NONE)
    return;
  const struct gx_function_result *owner = results->by_id[finding->owner];
  if (owner->fn->kind != GX_FUNCTION)
    heed_comments (triage, finding, owner->fn->place);
  if (owner->kernel && !gx_wrong_code_p (finding))
    heed_comments (triage, finding, owner->kernel->fn->place);
}

void
gx_triage_findings (struct gx_triage *triage, struct gx_results *results)
{
  struct gx_record *all = results->findings.at;
  gx_id count = results->findings.count;
  for (gx_id i = 0; i < count; i++)
    identify (triage, &all[i]);
  for (int match = 0; triage->baseline && match < GX_N_MATCHES; match++)
    for (gx_id i = 0; i < count; i++)
      if (i && gx_compare_subjects (&all[i], &all[i - 1]) == 0
              ? all[i - 1].excuse
              : !all[i].excuse
                    && gx_take_from_baseline (triage->baseline, &all[i],
                                              match))
        silence (&all[i], GX_EXCUSE_BASELINE);
  for (gx_id i = 0; i < count; i++)
    {
      heed_comments (triage, &all[i], all[i].place);
      heed_region (triage, results, &all[i]);
    }
}
