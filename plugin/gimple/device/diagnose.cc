/* Notes, warnings and errors, through GCC's diagnostics.

   Each target has its own compiler, which cannot know what another has said,
   or whether there is another.  So every message names its target.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/device/diagnose.h"

extern "C"
{
#include "results/results.h"
#include "results/unicode.h"
}

/* A place that was read off the source has no location of GCC's yet.  */

static location_t
location_of (const gx_place &place)
{
  expanded_location known = expand_location (place.handle);
  if (!place.file || !place.line
      || (known.line == place.line && known.column == place.column))
    return place.handle;
  linemap_add (line_table, LC_RENAME, false, place.file, place.line);
  linemap_line_start (line_table, place.line, place.column + 1);
  return linemap_position_for_column (line_table, place.column);
}

static void
diagnose (const gx_probe_result &probe, const char *target, gx_arena *arena)
{
  location_t location = probe.place.handle;
  if (probe.superseded)
    return;
  const char *message = gx_printable (arena, probe.message);
  if (probe.kind == GX_PROBE_SHOW)
    inform (location, "%s: %s", target, message);
  else if (probe.variation.axes & GX_LANE)
    warning_at (location, 0, "%s: expected a uniform value, but %s", target,
                message);
}

static void
diagnose (const gx_finding &finding, const char *target, gx_arena *arena)
{
  if (finding.repeated || finding.level < GX_LEVEL_WARNING)
    return;
  auto_diagnostic_group group;
  location_t location = location_of (finding.place);
  const char *check = gx_checks[finding.check].name;
  const char *cause = gx_printable (arena, finding.cause);
  if (finding.level == GX_LEVEL_ERROR)
    error_at (location, "%s: %s [%s]", target, cause, check);
  else if (!warning_at (location, 0, "%s: %s [%s]", target, cause, check))
    return;
  if (finding.related_text)
    inform (location_of (finding.related), "%s",
            gx_printable (arena, finding.related_text));
  inform (location, "%s", gx_printable (arena, finding.remedy.text));
}

void
gx_diagnose (const gx_results *results)
{
  const char *target = results->device.target->name;
  gx_arena arena = {};
  for (gx_id f = 0; f < results->functions.count; f++)
    for (gx_id i = 0; i < results->functions.at[f].probes.count; i++)
      diagnose (results->functions.at[f].probes.at[i], target, &arena);
  for (gx_id i = 0; i < results->findings.count; i++)
    diagnose (results->findings.at[i], target, &arena);
  gx_arena_release (&arena);
}
