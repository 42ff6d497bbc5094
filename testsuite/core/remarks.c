/* Records keep every stored member on their way through an object.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/remarks.h"

#include "check.h"

#include <string.h>

static const struct gx_record samples[] = {
  { .check = GX_CHECK_PRIVATE_RACE,
    .place = { "a=b c.c", 3, 9, 0 },
    .function = "f",
    .cause = "pass=none",
    .subject = "",
    .remedy = { .text = "mend it", .ids = " one two" },
    .cost = INT64_MAX,
    .repaired = true,
    .unproven = true,
    .related = { "d.h", 1, 2, 0 },
    .related_text = "here",
    .figures = { { "a", -1 }, { "b", 0 }, { "c", 3 }, { "d", 4 } } },
  { .pass = "fences", .done = true, .function = "g", .cause = "done" },
  { .pass = "repair", .function = "g", .cause = "declined" },
  { .check = GX_CHECK_RESOURCE_LOOP,
    .function = "h",
    .cause = "slow",
    .remedy = { .text = "none", .ids = " none-call" } },
};

static bool
same_text_p (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

static bool
same_place_p (struct gx_place a, struct gx_place b)
{
  return same_text_p (a.file, b.file) && a.line == b.line
         && a.column == b.column;
}

static bool
same_record_p (const struct gx_record *a, const struct gx_record *b)
{
  for (int i = 0; i < GX_MAX_FIGURES; i++)
    if (!same_text_p (a->figures[i].key, b->figures[i].key)
        || a->figures[i].value != b->figures[i].value)
      return false;
  return same_text_p (a->pass, b->pass) && a->done == b->done
         && (a->pass || a->check == b->check)
         && same_place_p (a->place, b->place)
         && same_text_p (a->function, b->function)
         && same_text_p (a->cause, b->cause)
         && same_text_p (a->subject, b->subject)
         && same_text_p (a->remedy.text, b->remedy.text)
         && same_text_p (a->remedy.ids, b->remedy.ids) && a->cost == b->cost
         && a->repaired == b->repaired && a->unproven == b->unproven
         && same_place_p (a->related, b->related)
         && same_text_p (a->related_text, b->related_text);
}

int
main (void)
{
  const gx_id count = sizeof samples / sizeof *samples;
  struct gx_records written = { 0 }, read = { 0 };
  for (gx_id i = 0; i < count; i++)
    gx_add_record (&written, samples[i]);
  const char **words = gx_encode_records (&written.arena, &written);
  size_t n_words = 0;
  while (words[n_words])
    n_words++;
  gx_decode_records (&read, words, n_words);
  gx_arena_release (&written.arena);

  if (check (read.all.count == count, "all records are read"))
    for (gx_id i = 0; i < count; i++)
      check (same_record_p (&samples[i], &read.all.at[i]),
             "record %d is as it was written", i);
  gx_arena_release (&read.arena);
  return check_status ();
}
