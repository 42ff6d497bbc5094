/* Rank findings by what gpuxform-sim has counted.

   A check gives a finding a cost, and a function has work, both on the guess
   that every kernel runs once and every loop makes 8 trips.  The profile
   replaces that guess.  The share cost / (cost + work) of the instructions
   that the function really ran is put down to the finding; for a divergent
   branch, the same share of those that idle lanes really took up.  Where the
   program had -g, an uncoalesced access costs the sectors that its line really
   took beyond the least.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/profile.h"

#include "core/json-reader.h"
#include "results/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The cost of one more sector, in instructions.  */
enum
{
  SECTOR_COST = 2,
  SECTOR_BYTES = 32
};

/* Counts under a KEY: that of a kernel, of a function or of a line.  */
struct counts
{
  const char *key;
  double instructions, lanes, requests, sectors;
};

struct gx_profile
{
  struct gx_arena *arena;
  GX_VEC (struct counts) all; /* Sorted, with one for each key.  */
  double instructions, transferred_bytes;
};

static const char *
kernel_key (const struct gx_profile *profile, const char *name)
{
  return gx_format (profile->arena, "kernel %s", name);
}

static const char *
line_key (const struct gx_profile *profile, const char *function,
          const char *file, int64_t line)
{
  return gx_format (profile->arena, "line %s %s %" PRId64, function,
                    gx_base_name (file), line);
}

static double
count_of (const struct gx_json *record, const char *key)
{
  int64_t count = gx_json_get_number (record, key);
  return count > 0 ? (double) count : 0;
}

static void
add_counts (struct gx_profile *profile, const char *key,
            const struct gx_json *record)
{
  GX_PUSH (profile->arena, profile->all,
           ((struct counts){ key, count_of (record, "instructions"),
                             count_of (record, "active_lanes"),
                             count_of (record, "global_requests"),
                             count_of (record, "sectors") }));
}

/* Add KERNEL to PROFILE, and return false if it is malformed.  */

static bool
add_kernel (struct gx_profile *profile, const struct gx_json *kernel)
{
  const char *name = gx_json_get_string (kernel, "kernel");
  if (!name || !gx_json_get (kernel, "instructions", GX_JSON_NUMBER))
    return false;
  add_counts (profile, kernel_key (profile, name), kernel);
  profile->instructions += count_of (kernel, "instructions");
  GX_FOR_JSON (line, gx_json_get (kernel, "lines", GX_JSON_ARRAY))
    {
      const char *function = gx_json_get_string (line, "function");
      const char *file = gx_json_get_string (line, "file");
      if (!function)
        return false;
      add_counts (profile, function, line);
      if (file)
        add_counts (profile,
                    line_key (profile, function, file,
                              gx_json_get_number (line, "line")),
                    line);
    }
  return true;
}

static int
compare_counts (const void *left, const void *right)
{
  return strcmp (((const struct counts *) left)->key,
                 ((const struct counts *) right)->key);
}

/* Sort the counts of PROFILE, of which there are some, and sum equal keys.  */

static void
merge_counts (struct gx_profile *profile)
{
  struct counts *all = profile->all.at, *last = all;
  qsort (all, (size_t) profile->all.count, sizeof *all, compare_counts);
  for (gx_id i = 1; i < profile->all.count; i++)
    if (compare_counts (last, &all[i]) != 0)
      *++last = all[i];
    else
      {
        last->instructions += all[i].instructions;
        last->lanes += all[i].lanes;
        last->requests += all[i].requests;
        last->sectors += all[i].sectors;
      }
  profile->all.count = (gx_id) (last - all) + 1;
}

/* Add RUN, one value of the file, to PROFILE.  Return why not, or null.  */

static const char *
add_run (struct gx_profile *profile, const struct gx_json *run)
{
  int64_t format = gx_json_get_number (run, "profile_format");
  const struct gx_json *kernels = gx_json_get (run, "kernels", GX_JSON_ARRAY);
  if (format > 1)
    return gx_format (profile->arena,
                      "this release cannot read format %" PRId64, format);
  if (gx_json_get (run, "findings", GX_JSON_ARRAY))
    return "it is a report, and not what gpuxform-sim -o writes";
  if (format != 1 || !kernels)
    return "it is not a profile, as gpuxform-sim -o writes";
  GX_FOR_JSON (kernel, kernels)
    if (!add_kernel (profile, kernel))
      return "one of its kernels has no name or no counts";
  profile->transferred_bytes
      += count_of (gx_json_get (run, "to_device", GX_JSON_OBJECT), "bytes")
         + count_of (gx_json_get (run, "from_device", GX_JSON_OBJECT),
                     "bytes");
  return NULL;
}

struct gx_profile *
gx_read_profile (struct gx_arena *arena, const char *path, const char **error)
{
  const struct gx_json *runs = gx_read_json (arena, path, error);
  struct gx_profile *profile = GX_NEW (arena, struct gx_profile, 1);
  profile->arena = arena;
  GX_FOR_JSON (run, runs)
    {
      *error = add_run (profile, run);
      if (*error)
        return NULL;
    }
  if (runs && !profile->all.count)
    *error = "no kernel ran when it was made";
  if (!profile->all.count)
    return NULL;
  merge_counts (profile);
  return profile;
}

static const struct counts *
find_counts (const struct gx_profile *profile, const char *key)
{
  return bsearch (&(struct counts){ .key = key }, profile->all.at,
                  (size_t) profile->all.count, sizeof (struct counts),
                  compare_counts);
}

bool
gx_foreign_profile_p (const struct gx_profile *profile,
                      const struct gx_unit *unit)
{
  bool has_kernels = false;
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      const struct gx_function *fn = unit->functions.at[f];
      has_kernels |= fn->kind == GX_KERNEL;
      if (find_counts (profile, kernel_key (profile, fn->name)))
        return false;
    }
  return has_kernels;
}

/* Return COUNT as a cost, of which many can be added up.  */

static int64_t
to_cost (double count)
{
  const double most = 0x1p52;
  return count <= 0 ? 0 : (int64_t) (count < most ? count : most);
}

int64_t
gx_profiled_instructions (const struct gx_profile *profile, const char *name)
{
  if (!name)
    return to_cost (profile->instructions);
  const struct counts *counts
      = find_counts (profile, kernel_key (profile, name));
  return counts ? to_cost (counts->instructions) : 0;
}

static int64_t
figure_of (const struct gx_record *finding, const char *key)
{
  for (int i = 0; i < GX_MAX_FIGURES && finding->figures[i].key; i++)
    if (strcmp (finding->figures[i].key, key) == 0)
      return finding->figures[i].value;
  return 0;
}

/* A finding that belongs to no device function is about transfers.  */

int64_t
gx_profiled_cost (const struct gx_profile *profile,
                  const struct gx_results *results,
                  const struct gx_record *finding)
{
  if (finding->owner == GX_NONE
      || strstr (gx_checks[finding->check].name, "transfer"))
    return to_cost (profile->transferred_bytes / SECTOR_BYTES * SECTOR_COST);
  const struct gx_function_result *owner = results->by_id[finding->owner];
  const struct counts *line = find_counts (
      profile, line_key (profile, owner->fn->name, finding->place.file,
                         finding->place.line));
  double least = (double) figure_of (finding, "least_sectors");
  if (line && line->requests > 0 && least > 0)
    return to_cost ((line->sectors - least * line->requests) * SECTOR_COST);

  const struct counts *own = find_counts (profile, owner->fn->name);
  double work = (double) owner->work->below[GX_ENTRY_BLOCK];
  if (owner->fn->kind == GX_KERNEL)
    {
      own = find_counts (profile, kernel_key (profile, owner->fn->name));
      work = (double) owner->usage.work;
    }
  double ran = own ? own->instructions : 0, cost = (double) finding->cost;
  if (own && finding->check == GX_CHECK_DIVERGENT_BRANCH)
    ran -= own->lanes / results->device.target->allocator.lanes;
  return cost > 0 ? to_cost (ran * cost / (cost + work)) : 0;
}
