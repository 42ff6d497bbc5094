/* Recognise the findings of an earlier report, wherever their lines have gone.

   Each finding of the baseline excuses one of the present, so a second copy of
   an old mistake is new.  These keys are tried in turn:

       the fingerprint and the function     lines have moved
       check, file, function and cause      the line has been edited
       the fingerprint                      the function has been renamed

   A report of release 0.3.0 has no fingerprints, and words its causes
   otherwise.  Its findings are also known by check, file and function, first
   with their lines and then without.

   A function is taken without the number of its region, and a cause without
   its digits, which may be line numbers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/baseline.h"

#include "core/json-reader.h"
#include "results/places.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What is compared of a finding.  Any of the strings may be null.  */
struct traits
{
  const char *check, *file, *function, *cause, *fingerprint;
  int64_t line;
};

struct key
{
  uint64_t hash;
  gx_id finding;
  gx_id skipped; /* In the first of equal keys: how many are used.  */
};

typedef GX_VEC (struct key) key_vec;

struct gx_baseline
{
  key_vec keys[GX_N_MATCHES];
  key_vec names; /* Of its functions and files.  */
  GX_VEC (bool) used;
};

/* This is FNV-1a, with an end mark.  */

uint64_t
gx_hash_text (uint64_t hash, const char *text, size_t length)
{
  for (size_t i = 0; i <= length; i++)
    hash = (hash ^ (i < length ? (unsigned char) text[i] : 0x100U))
           * UINT64_C (0x100000001b3);
  return hash;
}

static uint64_t
hash_string (uint64_t hash, const char *text)
{
  return gx_hash_text (hash, text, text ? strlen (text) : 0);
}

static uint64_t
hash_function (uint64_t hash, const char *name)
{
  return gx_hash_text (hash, name, name ? strcspn (name, ".") : 0);
}

const char *
gx_fingerprint (struct gx_sources *sources, const struct gx_record *finding)
{
  const struct gx_place *place = &finding->place;
  uint64_t hash = hash_string (0, gx_checks[finding->check].name);
  hash = hash_string (hash, finding->subject);
  hash = hash_string (hash, gx_base_name (place->file));
  const char *line = gx_source_line (sources, place->file, place->line);
  for (const char *at = line, *end = line + gx_code_length (line); at < end;
       at++)
    if (!isspace ((unsigned char) *at))
      hash = gx_hash_text (hash, at, 1);
  return gx_format (sources->arena, "%016" PRIx64, hash);
}

static uint64_t
hash_traits (const struct traits *traits, int match)
{
  uint64_t hash
      = match == GX_MATCH_CODE ? 0 : hash_function (0, traits->function);
  if (match == GX_MATCH_CODE || match == GX_MATCH_CODE_AND_FUNCTION)
    return hash_string (hash, traits->fingerprint);
  hash = hash_string (hash, traits->check);
  hash = hash_string (hash, gx_base_name (traits->file));
  if (match != GX_MATCH_CAUSE)
    return match == GX_MATCH_LINE ? hash + (uint64_t) traits->line : hash;
  for (const char *at = traits->cause; at && *at; at++)
    if (!isdigit ((unsigned char) *at))
      hash = gx_hash_text (hash, at, 1);
  return hash;
}

static int
compare_keys (const void *left, const void *right)
{
  const struct key *a = left, *b = right;
  return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1)
                            : a->finding - b->finding;
}

static void
sort_keys (key_vec *keys)
{
  if (keys->count)
    qsort (keys->at, (size_t) keys->count, sizeof *keys->at, compare_keys);
}

/* Return the first of the sorted KEYS that has HASH, or GX_NONE.  */

static gx_id
find_key (const key_vec *keys, uint64_t hash)
{
  gx_id low = 0;
  for (gx_id high = keys->count; low < high;)
    if (keys->at[(low + high) / 2].hash < hash)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low < keys->count && keys->at[low].hash == hash ? low : GX_NONE;
}

/* Note in BASELINE the names in RECORD, whose function is under KEY.  */

static void
add_names (struct gx_arena *arena, struct gx_baseline *baseline,
           const struct gx_json *record, const char *key)
{
  const char *file = gx_json_get_string (record, "file");
  uint64_t hashes[] = { hash_function (0, gx_json_get_string (record, key)),
                        hash_string (0, gx_base_name (file)) };
  for (int i = 0; i < 2; i++)
    GX_PUSH (arena, baseline->names, ((struct key){ hashes[i], 0, 0 }));
}

/* Add the finding RECORD to BASELINE, and to PLACES a key that it shares with
   its copies in other instances and for other targets.  */

static void
add_finding (struct gx_arena *arena, struct gx_baseline *baseline,
             const struct gx_json *record, key_vec *places)
{
  struct traits traits = { gx_json_get_string (record, "check"),
                           gx_json_get_string (record, "file"),
                           gx_json_get_string (record, "function"),
                           gx_json_get_string (record, "cause"),
                           gx_json_get_string (record, "fingerprint"),
                           gx_json_get_number (record, "line") };
  gx_id id = GX_PUSH (arena, baseline->used, false);
  int n_matches = traits.fingerprint ? GX_MATCH_LINE : GX_N_MATCHES;
  for (int match = 0; match < n_matches; match++)
    GX_PUSH (arena, baseline->keys[match],
             ((struct key){ hash_traits (&traits, match), id, 0 }));
  const char *place = gx_format (arena, "%s:%" PRId64 ":%" PRId64,
                                 traits.file ? traits.file : "", traits.line,
                                 gx_json_get_number (record, "column"));
  uint64_t what = hash_traits (&traits, traits.fingerprint ? GX_MATCH_CODE
                                                           : GX_MATCH_CAUSE);
  GX_PUSH (arena, *places, ((struct key){ hash_string (what, place), id, 0 }));
  add_names (arena, baseline, record, "function");
}

/* Return why REPORT is no JSON report that can be read, or null.  */

static const char *
refuse_report (struct gx_arena *arena, const struct gx_json *report)
{
  int64_t format = gx_json_get_number (report, "format");
  if (gx_json_get (report, "runs", GX_JSON_ARRAY))
    return "it is SARIF, and not what report=json writes";
  if (gx_json_get_number (report, "profile_format"))
    return "it is a profile, and not what report=json writes";
  if (format > 1)
    return gx_format (arena, "this release cannot read format %" PRId64,
                      format);
  if (format != 1 || !gx_json_get (report, "findings", GX_JSON_ARRAY))
    return "it is not a report of gpuxform's, as report=json writes";
  GX_FOR_JSON (finding, gx_json_get (report, "findings", GX_JSON_ARRAY))
    if (!gx_json_get_string (finding, "check"))
      return "one of its findings has no check";
  return NULL;
}

struct gx_baseline *
gx_read_baseline (struct gx_arena *arena, const char *path, const char **error)
{
  const struct gx_json *reports = gx_read_json (arena, path, error);
  struct gx_baseline *baseline = GX_NEW (arena, struct gx_baseline, 1);
  key_vec places = { 0 };
  GX_FOR_JSON (report, reports)
    {
      *error = refuse_report (arena, report);
      if (*error)
        return NULL;
      GX_FOR_JSON (finding, gx_json_get (report, "findings", GX_JSON_ARRAY))
        add_finding (arena, baseline, finding, &places);
      GX_FOR_JSON (function, gx_json_get (report, "functions", GX_JSON_ARRAY))
        add_names (arena, baseline, function, "name");
    }
  sort_keys (&places);
  for (gx_id i = 1; i < places.count; i++)
    baseline->used.at[places.at[i].finding]
        = places.at[i].hash == places.at[i - 1].hash;
  for (int match = 0; match < GX_N_MATCHES; match++)
    sort_keys (&baseline->keys[match]);
  sort_keys (&baseline->names);
  return reports ? baseline : NULL;
}

bool
gx_take_from_baseline (struct gx_baseline *baseline,
                       const struct gx_record *finding, int match)
{
  struct traits traits = { gx_checks[finding->check].name,
                           finding->place.file,
                           finding->function,
                           finding->cause,
                           finding->fingerprint,
                           finding->place.line };
  const key_vec *keys = &baseline->keys[match];
  uint64_t hash = hash_traits (&traits, match);
  gx_id first = find_key (keys, hash);
  if (first == GX_NONE)
    return false;
  for (gx_id *skipped = &keys->at[first].skipped;
       first + *skipped < keys->count
       && keys->at[first + *skipped].hash == hash;
       ++*skipped)
    {
      bool *used = &baseline->used.at[keys->at[first + *skipped].finding];
      if (!*used)
        return *used = true;
    }
  return false;
}

static bool
known_p (const struct gx_baseline *baseline, const char *function,
         const char *file)
{
  return find_key (&baseline->names, hash_function (0, function)) != GX_NONE
         || (file
             && find_key (&baseline->names,
                          hash_string (0, gx_base_name (file)))
                    != GX_NONE);
}

bool
gx_foreign_baseline_p (struct gx_baseline *baseline,
                       const struct gx_unit *unit,
                       const struct gx_records *records)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    if (known_p (baseline, unit->functions.at[f]->name,
                 unit->functions.at[f]->place.file))
      return false;
  for (gx_id i = 0; i < records->all.count; i++)
    if (known_p (baseline, records->all.at[i].function,
                 records->all.at[i].place.file))
      return false;
  return baseline->names.count && unit->functions.count;
}
