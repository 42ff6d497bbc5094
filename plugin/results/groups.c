/* Group the findings and remarks that say the same.

   A loop whose lanes run along the wrong index draws a finding for each array
   on each line, and one change mends them all.  So strided accesses have one
   cause if the first choice of their fix is the same.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/groups.h"

#include "results/places.h"
#include "results/words.h"

#include <stdlib.h>
#include <string.h>

enum
{
  MOST_LINES = 8
};

struct keyed
{
  const char *key;
  gx_id index;
};

/* Return a text that RECORD, number INDEX, shares with those like it.  */

static const char *
key_of (struct gx_arena *arena, const struct gx_record *record, gx_id index,
        enum gx_likeness likeness)
{
  const char *fix = record->pass ? "" : record->remedy.text;
  const char *other = likeness == GX_SAME_CAUSE ? strstr (fix, "; or ") : NULL;
  bool one_cause = likeness == GX_SAME_CAUSE && !record->pass;
  if (one_cause && gx_checks[record->check].wrong_code)
    return gx_format (arena, "%d", index);
  return gx_format (arena, "%s %d%d%d %.*s\n%s", gx_record_name (record),
                    record->done, record->repaired,
                    record->related_text ? index : 0,
                    (int) (other ? (size_t) (other - fix) : strlen (fix)), fix,
                    one_cause && record->check == GX_CHECK_UNCOALESCED_ACCESS
                        ? ""
                        : record->cause);
}

static int
compare_keyed (const void *left, const void *right)
{
  const struct keyed *a = left, *b = right;
  int order = strcmp (a->key, b->key);
  return order ? order : a->index - b->index;
}

gx_record_groups
gx_group_records (struct gx_arena *arena, gx_record_list records,
                  enum gx_likeness likeness)
{
  struct keyed *keys = GX_NEW (arena, struct keyed, records.count + 1);
  for (gx_id i = 0; i < records.count; i++)
    keys[i] = (struct keyed){ key_of (arena, records.at[i], i, likeness), i };
  qsort (keys, (size_t) records.count, sizeof *keys, compare_keyed);

  /* By record: the first of its group, and for that one the group.  */
  gx_id *firsts = gx_new_ids (arena, records.count + 1);
  gx_id *numbers = gx_new_ids (arena, records.count + 1);
  for (gx_id i = 0; i < records.count; i++)
    firsts[keys[i].index] = i && strcmp (keys[i].key, keys[i - 1].key) == 0
                                ? firsts[keys[i - 1].index]
                                : keys[i].index;
  gx_record_groups groups = { 0 };
  for (gx_id i = 0; i < records.count; i++)
    {
      if (firsts[i] == i)
        numbers[i] = GX_PUSH (arena, groups, (gx_record_list){ 0 });
      GX_PUSH (arena, groups.at[numbers[firsts[i]]], records.at[i]);
    }
  return groups;
}

static int
compare_places (const void *left, const void *right)
{
  return gx_compare_places (left, right);
}

const char *
gx_others_words (struct gx_arena *arena, gx_record_list group)
{
  gx_id count = group.count - 1;
  if (count < 1)
    return NULL;
  struct gx_place *places = GX_NEW (arena, struct gx_place, count);
  for (gx_id i = 0; i < count; i++)
    {
      places[i] = group.at[i + 1]->place;
      places[i].column = 0;
    }
  qsort (places, (size_t) count, sizeof *places, compare_places);
  const char *list = NULL;
  int lines = 0;
  for (gx_id i = 0; i < count && lines <= MOST_LINES; i++)
    if (!i || gx_compare_places (&places[i], &places[i - 1]) != 0)
      list = gx_append_words (
          arena, list,
          lines++ == MOST_LINES ? "..."
          : gx_compare_files (&places[i], &group.at[0]->place) == 0
              ? gx_format (arena, "%d", places[i].line)
              : gx_format (arena, "%s:%d", gx_base_name (places[i].file),
                           places[i].line));
  return gx_format (arena, "and %d more like it, at line%s %s", count,
                    lines > 1 ? "s" : "", list);
}
