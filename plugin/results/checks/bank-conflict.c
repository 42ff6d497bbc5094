/* The check bank-conflict: an access to shared memory that takes at least
   twice the passes of a contiguous one.

       float tile[32][32];
       ... tile[lane][r] ...     all 32 lanes hit one bank

   Only constant strides are checked; core/speed/traffic.h counts the passes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/strides.h"
#include "results/results.h"
#include "results/words.h"

#include <inttypes.h>

enum
{
  SHORTEST_ROW = 8 /* In elements.  A shorter stride is that of a record.  */
};

/* Return the fix for ACCESS, which WORDS describes: padding if its stride is a
   row's, and a new layout if it is a structure's.  */

static struct gx_fix
remedy_for (struct gx_arena *arena, const struct gx_access_result *access,
            const struct gx_access_words *words)
{
  int64_t elements = access->slope.step / access->bytes;
  const char *array = words->array ? words->array : "the array";
  if (elements > -SHORTEST_ROW && elements < SHORTEST_ROW)
    return gx_layout_remedy (arena, words);
  return GX_FIX (arena, PAD_ROWS, array);
}

static void
check_access (struct gx_results *results,
              const struct gx_function_result *function,
              const struct gx_access_result *access)
{
  int least = gx_count_bank_passes (access->bytes, (int) access->bytes);
  if (access->bank_passes < 2 * least)
    return;
  struct gx_access_words words
      = gx_describe_access (results, function, access);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = access->place,
          .subject = words.array,
          .cause = gx_format (&results->arena,
                              "in %s neighbouring lanes are %" PRId64
                              " bytes apart in shared memory, so a request "
                              "takes %d passes where %d would do",
                              words.text, access->slope.step,
                              access->bank_passes, least),
          .remedy = remedy_for (&results->arena, access, &words),
          .cost = gx_insn_runs (function, access->insn)
                  * (access->bank_passes - least),
          .figures = { { "bank_passes", access->bank_passes },
                       { "least_bank_passes", least },
                       { "lane_stride", access->slope.step } } });
}

static void
check_bank_conflict (struct gx_results *results,
                     const struct gx_function_result *function)
{
  for (gx_id i = 0; i < function->accesses.count; i++)
    if (function->accesses.at[i].bank_passes)
      check_access (results, function, &function->accesses.at[i]);
}

GX_DEFINE_CHECKER (BANK_CONFLICT) = { .run = check_bank_conflict };
