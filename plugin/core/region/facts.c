/* The facts on the source: their stored form, and the queries on them.

   They are stored as pairs of words: the name of a file, and a line of text
   for each fact in that file.  doc/loading.md defines the format.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/facts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *
without_folders (const char *file)
{
  const char *slash = strrchr (file, '/');
  return slash ? slash + 1 : file;
}

static bool
same_text_p (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

static const char *
or_empty (const char *text)
{
  return text ? text : "";
}

void
gx_add_source_fact (struct gx_arena *arena, struct gx_source_facts *facts,
                    struct gx_source_fact fact)
{
  fact.file = without_folders (fact.file);
  GX_PUSH (arena, facts->all, fact);
}

/* No query tells apart two facts that compare equal, so reports do not depend
   on the C library's qsort.  */

static int
compare_facts (const void *left, const void *right)
{
  const struct gx_source_fact *a = left, *b = right;
  int order = strcmp (a->file, b->file);
  order = order ? order : a->line - b->line;
  order = order ? order : a->column - b->column;
  order = order ? order : (int) a->kind - (int) b->kind;
  order = order ? order : a->flags - b->flags;
  order = order ? order : a->trips - b->trips;
  order = order ? order : a->chunk - b->chunk;
  order = order ? order : strcmp (or_empty (a->text), or_empty (b->text));
  return order ? order : strcmp (or_empty (a->index), or_empty (b->index));
}

void
gx_sort_facts (struct gx_source_facts *facts)
{
  if (facts->all.count)
    qsort (facts->all.at, (size_t) facts->all.count, sizeof *facts->all.at,
           compare_facts);
}

gx_word_vec
gx_encode_facts (struct gx_arena *arena, const struct gx_source_facts *facts)
{
  gx_word_vec words = { 0 };
  for (gx_id i = 0; i < facts->all.count;)
    {
      const char *file = facts->all.at[i].file;
      GX_VEC (char) text = { 0 };
      for (; i < facts->all.count && same_text_p (facts->all.at[i].file, file);
           i++)
        {
          const struct gx_source_fact *f = &facts->all.at[i];
          const char *loops = f->trips || f->chunk || f->inner
                                  ? gx_format (arena, " %d %d %d %d", f->trips,
                                               f->chunk, f->inner, f->nest)
                                  : "";
          const char *line = gx_format (
              arena, "%c %d %d %d%s\t%s\t%s\t%s\t%s\t%s\t%s\n", (char) f->kind,
              f->line, f->column, f->flags, loops, or_empty (f->index),
              or_empty (f->text), or_empty (f->variable), or_empty (f->array),
              or_empty (f->leading), or_empty (f->across));
          for (; *line; line++)
            GX_PUSH (arena, text, *line);
        }
      GX_PUSH (arena, text, 0);
      GX_PUSH (arena, words, file);
      GX_PUSH (arena, words, text.at);
    }
  return words;
}

/* Read the line at TEXT into FACT.  Return the next line, or null if this one
   is malformed.  */

static const char *
decode_fact (struct gx_arena *arena, struct gx_source_fact *fact,
             const char *text)
{
  if (!strchr ("DLRW", *text))
    return NULL;
  fact->kind = (enum gx_source_fact_kind) text[0];
  text++;
  int *numbers[] = { &fact->line,  &fact->column, &fact->flags, &fact->trips,
                     &fact->chunk, &fact->inner,  &fact->nest };
  fact->trips = fact->chunk = fact->inner = fact->nest = 0;
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    {
      char *end;
      if (numbers[i] == &fact->trips && *text == '\t')
        break;
      if (*text != ' ' || text[1] < '0' || text[1] > '9')
        return NULL;
      long long number = strtoll (text, &end, 10);
      if (number > INT_MAX)
        return NULL;
      *numbers[i] = (int) number;
      text = end;
    }
  const char **strings[] = { &fact->index, &fact->text,    &fact->variable,
                             &fact->array, &fact->leading, &fact->across };
  for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
    {
      if (*text++ != '\t')
        return NULL;
      size_t length = strcspn (text, "\t\n");
      *strings[i] = length ? gx_copy_string (arena, text, length) : NULL;
      text += length;
    }
  return *text == '\n' ? text + 1 : NULL;
}

bool
gx_decode_facts (struct gx_arena *arena, struct gx_source_facts *facts,
                 const char *const *words, gx_id count)
{
  gx_id before = facts->all.count;
  const char *text = count % 2 ? NULL : "";
  for (gx_id i = 0; text && i < count; i += 2)
    {
      struct gx_source_fact fact
          = { .file = gx_copy_string (arena, words[i], strlen (words[i])) };
      for (text = words[i + 1];
           *text && (text = decode_fact (arena, &fact, text));)
        gx_add_source_fact (arena, facts, fact);
    }
  if (!text)
    facts->all.count = before;
  return text;
}

/* Consecutive facts.  */
struct span
{
  const struct gx_source_fact *first, *end;
};

#define FOR_SPAN(fact, span)                                                  \
  for (const struct gx_source_fact *(fact) = (span).first;                    \
       (fact) != (span).end; (fact)++)

/* Return the first of FACTS that does not come before LINE of FILE.  */

static const struct gx_source_fact *
lower_bound (const struct gx_source_facts *facts, const char *file,
             int64_t line)
{
  gx_id low = 0, high = facts->all.count;
  while (low < high)
    {
      gx_id middle = low + (high - low) / 2;
      int order = strcmp (facts->all.at[middle].file, file);
      if (order < 0 || (!order && facts->all.at[middle].line < line))
        low = middle + 1;
      else
        high = middle;
    }
  return facts->all.at + low;
}

/* Return those of FACTS from line FIRST of PLACE's file to PLACE's line.  */

static struct span
lines_up_to (const struct gx_source_facts *facts, int first,
             struct gx_place place)
{
  if (!facts || !facts->all.count || !place.file)
    return (struct span){ NULL, NULL };
  const char *file = without_folders (place.file);
  return (struct span){ lower_bound (facts, file, first),
                        lower_bound (facts, file, (int64_t) place.line + 1) };
}

const char *
gx_index_at (const struct gx_source_facts *facts, struct gx_place place)
{
  struct span line = lines_up_to (facts, place.line, place);
  const struct gx_source_fact *found = NULL;
  for (const char *kind = "DL"; *kind && !found; kind++)
    FOR_SPAN (fact, line)
  if ((char) fact->kind == *kind)
    {
      if (found && !same_text_p (found->index, fact->index))
        return NULL;
      found = fact;
    }
  return found ? found->index : NULL;
}

int
gx_trips_above (const struct gx_source_facts *facts, struct gx_place place,
                const char *index)
{
  struct span above = lines_up_to (facts, 0, place);
  while (above.end != above.first)
    if ((--above.end)->kind == GX_FACT_LOOP
        && same_text_p (above.end->index, index))
      return above.end->trips;
  return 0;
}

bool
gx_may_be_index_p (const struct gx_source_facts *facts, const char *name)
{
  for (gx_id i = 0; facts && i < facts->all.count; i++)
    if (same_text_p (facts->all.at[i].index, name))
      return true;
  return !facts;
}

const struct gx_source_fact *
gx_directive_above (const struct gx_source_facts *facts, struct gx_place place)
{
  struct span above = lines_up_to (facts, 0, place);
  while (above.end != above.first)
    if ((--above.end)->kind == GX_FACT_DIRECTIVE && above.end->index
        && !(above.end->flags & GX_FACT_LATER_PART))
      return above.end;
  return NULL;
}

const struct gx_source_fact *
gx_directive_within (const struct gx_source_facts *facts,
                     const struct gx_source_fact *outer)
{
  const struct gx_source_fact *inner = gx_directive_above (
      facts, (struct gx_place){ outer->file, outer->inner, 0, 0 });
  return inner && inner->line == outer->inner ? inner : NULL;
}

bool
gx_has_collapsed_simd_p (const struct gx_source_facts *facts)
{
  for (gx_id i = 0; facts && i < facts->all.count; i++)
    if (facts->all.at[i].flags & GX_FACT_COLLAPSED_SIMD)
      return true;
  return false;
}

const struct gx_source_fact *
gx_access_at (const struct gx_source_facts *facts,
              enum gx_source_fact_kind kind, struct gx_place place)
{
  struct span line = lines_up_to (facts, place.line, place);
  const struct gx_source_fact *found = NULL;
  FOR_SPAN (fact, line)
  if (fact->kind == kind && fact->column == place.column)
    {
      if (found && !same_text_p (found->text, fact->text))
        return NULL;
      found = fact;
    }
  if (found || kind != GX_FACT_LOAD)
    return found;

  /* An update is a load and a store at its operator.  */
  FOR_SPAN (fact, line)
  if (fact->column > place.column)
    return fact->kind == GX_FACT_LOAD && fact + 1 != line.end
                   && fact[1].kind == GX_FACT_STORE
                   && fact[1].column == fact->column
                   && same_text_p (fact[1].text, fact->text)
               ? fact
               : NULL;
  return NULL;
}

/* Whether LIST, which may be null, has NAME between two spaces.  */

static bool
listed_p (const char *list, const char *name)
{
  for (const char *at = list; at && *at && (at = strstr (at + 1, name));)
    if (at[-1] == ' ' && at[strlen (name)] == ' ')
      return true;
  return false;
}

const struct gx_source_fact *
gx_element_on_line (const struct gx_source_facts *facts,
                    enum gx_source_fact_kind kind, struct gx_place place,
                    const char *variable, const char *across)
{
  struct span line = lines_up_to (facts, place.line, place);
  const struct gx_source_fact *found = NULL;
  FOR_SPAN (fact, line)
  {
    if (fact->kind != kind || !fact->array || !variable
        || !same_text_p (fact->variable, variable)
        || (across && !listed_p (fact->across, across)))
      continue;
    if (found && !same_text_p (found->text, fact->text))
      return across ? found : NULL;
    found = fact;
  }
  return found;
}

const char *
gx_stencil_along (const struct gx_source_facts *facts, const char *index)
{
  const gx_id window = 64;
  for (gx_id i = 0; facts && index && i < facts->all.count; i++)
    {
      const struct gx_source_fact *a = &facts->all.at[i];
      for (gx_id k = i + 1; same_text_p (a->leading, index) && k < i + window
                            && k < facts->all.count;
           k++)
        {
          const struct gx_source_fact *b = &facts->all.at[k];
          if (a->array && same_text_p (a->array, b->array)
              && same_text_p (b->leading, index)
              && !same_text_p (a->text, b->text)
              && ((a->flags ^ b->flags) & GX_FACT_SHIFTED
                  || a->flags & b->flags & (GX_FACT_SHIFTED | GX_FACT_ROWS)))
            return a->array;
        }
    }
  return NULL;
}

const char *
gx_pointers_on_line (struct gx_arena *arena,
                     const struct gx_source_facts *facts,
                     struct gx_place place, const char *variable)
{
  const int most = 3;
  struct span line = lines_up_to (facts, place.line, place);
  const char *list = NULL, *last = NULL;
  int count = 0;
  FOR_SPAN (fact, line)
  {
    if (fact->kind != GX_FACT_LOAD || !(fact->flags & GX_FACT_POINTER)
        || !variable || !same_text_p (fact->variable, variable)
        || (last && same_text_p (last, fact->text)))
      continue;
    last = fact->text;
    if (!last || ++count > most)
      return NULL;
    list = list ? gx_format (arena, "%s or %s", list, last) : last;
  }
  return list;
}
