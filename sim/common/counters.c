/* Write the counts of a launch, in total and for each source line, as one line
   of JSON.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/counters.h"

#include "common/events.h"
#include "report/json-syntax.h"

#include <stdlib.h>

static const char *const counter_names[SIM_N_COUNTERS] = SIM_COUNTER_NAMES;

static int
compare_tallies (const void *left, const void *right)
{
  const struct sim_tally *a = left, *b = right;
  if (!a->line || !b->line || sim_text_equal_p (a->file, b->file))
    return a->line - b->line;
  return a->file.length != b->file.length
             ? a->file.length - b->file.length
             : memcmp (a->file.at, b->file.at, (size_t) a->file.length);
}

static void
add_counts (uint64_t *sums, const uint64_t *counts)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    sums[i] += counts[i];
}

static void
print_string (FILE *file, const char *key, struct sim_text text)
{
  fprintf (file, "\"%s\":", key);
  gx_json_text (file, text.at, (size_t) text.length);
  fputc (',', file);
}

/* Print COUNTS, and close the object.  */
static void
print_counts (FILE *file, const uint64_t *counts)
{
  for (int i = 0; i < SIM_N_COUNTERS; i++)
    fprintf (file, "\"%s\":%lu%c", counter_names[i], counts[i],
             i + 1 < SIM_N_COUNTERS ? ',' : '}');
}

struct sim_record
sim_begin_record (const char *path, struct sim_text kernel,
                  const unsigned *grid, const unsigned *block)
{
  FILE *file = sim_open_log (path);
  fputc ('{', file);
  print_string (file, "kernel", kernel);
  fprintf (file, "\"grid\":[%u,%u,%u],\"block\":[%u,%u,%u],\"lines\":[",
           grid[0], grid[1], grid[2], block[0], block[1], block[2]);
  return (struct sim_record){ .path = path, .file = file };
}

void
sim_record_function (struct sim_record *record, struct sim_text function,
                     struct sim_tally *tallies, gx_id count)
{
  FILE *file = record->file;
  struct sim_tally entry = { .line = 0 };
  for (gx_id i = 0; i < count && !entry.line; i++)
    entry = tallies[i];
  if (count > 0)
    qsort (tallies, (size_t) count, sizeof *tallies, compare_tallies);
  for (gx_id i = 0; i < count; i++)
    {
      struct sim_tally *tally = &tallies[i];
      if (i + 1 < count && compare_tallies (tally, tally + 1) == 0)
        {
          add_counts (tally[1].counts, tally->counts);
          continue;
        }
      fputs (record->totals[SIM_INSTRUCTIONS] ? ",{" : "{", file);
      print_string (file, "function", function);
      if (tally->line)
        {
          print_string (file, "file", tally->file);
          fprintf (file, "\"line\":%d,", tally->line);
          fputs (compare_tallies (tally, &entry) ? "" : "\"entry\":true,",
                 file);
        }
      print_counts (file, tally->counts);
      add_counts (record->totals, tally->counts);
    }
}

void
sim_end_record (struct sim_record *record, uint64_t n_claims_checked)
{
  FILE *file = record->file;
  fprintf (file, "],\"claims_checked\":%lu,", n_claims_checked);
  print_counts (file, record->totals);
  fputc ('\n', file);
  sim_close_log (file, record->path);
}
