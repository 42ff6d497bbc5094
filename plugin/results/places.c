/* Compare, print and correct source locations.  A "place" is a location that
   has been expanded to file, line and column.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/places.h"

#include "results/unicode.h"

#include <stdlib.h>
#include <string.h>

int
gx_compare_files (const struct gx_place *a, const struct gx_place *b)
{
  return a->file == b->file
             ? 0
             : strcmp (a->file ? a->file : "", b->file ? b->file : "");
}

int
gx_compare_places (const struct gx_place *a, const struct gx_place *b)
{
  int by_file = gx_compare_files (a, b);
  if (by_file)
    return by_file;
  return a->line != b->line ? a->line - b->line : a->column - b->column;
}

void
gx_write_place (FILE *out, const struct gx_place *place)
{
  struct gx_arena arena = { 0 };
  fprintf (out, "%s:%d:%d: ",
           place->file ? gx_printable (&arena, place->file) : "<unknown>",
           place->line, place->column);
  gx_arena_release (&arena);
}

const char *
gx_base_name (const char *file)
{
  const char *slash = file ? strrchr (file, '/') : NULL;
  return slash ? slash + 1 : file ? file : "<unknown>";
}

bool
gx_instances_p (const struct gx_function *a, const struct gx_function *b)
{
  return a == b
         || (a->kind == b->kind && a->place.file
             && gx_compare_places (&a->place, &b->place) == 0);
}

/* Return FN's first place after the line of START and before END, or null.  */

static const struct gx_place *
first_between (const struct gx_function *fn, const struct gx_place *start,
               const struct gx_place *end)
{
  const struct gx_place *first = NULL;
  for (gx_id i = 0; i < fn->notes.count; i++)
    {
      const struct gx_place *place = &fn->notes.at[i].place;
      if (gx_compare_files (place, start) == 0 && place->line > start->line
          && gx_compare_places (place, first ? first : end) < 0)
        first = place;
    }
  return first;
}

struct correction
{
  struct gx_place from, to;
};

static int
compare_corrections (const void *a, const void *b)
{
  return gx_compare_places (&((const struct correction *) a)->from,
                            &((const struct correction *) b)->from);
}

/* Apply the COUNT CORRECTIONS to the notes of FN.  */

static void
move_notes (struct gx_function *fn, struct correction *corrections,
            size_t count)
{
  qsort (corrections, count, sizeof *corrections, compare_corrections);
  for (gx_id i = 0; i < fn->notes.count; i++)
    {
      struct correction key = { .from = fn->notes.at[i].place };
      const struct correction *found = bsearch (
          &key, corrections, count, sizeof key, compare_corrections);
      if (found)
        fn->notes.at[i].place = found->to;
    }
}

/* Return the first place in FN's file after the line of FN, or null.  */

static const struct gx_place *
first_statement (const struct gx_function *fn)
{
  struct gx_place end = { fn->place.file, INT32_MAX, 0, 0 };
  return first_between (fn, &fn->place, &end);
}

/* Correct the places of the parallel regions that SPAWNER starts.  The C++
   front end locates the parallel part of a combined construct at the end of
   its body.  If none of the user's statements lies between the two directives,
   they are one; otherwise the body's first statement is the best guess.  */

static void
settle_regions (struct gx_unit *unit, struct gx_function *spawner)
{
  struct gx_arena arena = { 0 };
  GX_VEC (struct correction) corrections = { 0 };
  const struct gx_place *own = first_statement (spawner);
  for (gx_id i = 0; i < spawner->insns.count; i++)
    {
      if (spawner->insns.at[i].op != GX_OP_SPAWN)
        continue;
      struct gx_function *body = unit->functions.at[spawner->insns.at[i].imm];
      struct gx_place end = body->place;
      const struct gx_place *first
          = first_between (body, &spawner->place, &end);
      if (!first || first->line == end.line
          || gx_compare_files (first, &end) != 0)
        continue;
      bool combined = spawner->kind == GX_KERNEL
                      && (!own || gx_compare_places (own, first) >= 0);
      body->place = combined ? spawner->place : *first;
      struct correction correction = { end, body->place };
      move_notes (body, &correction, 1);
      GX_PUSH (&arena, corrections, correction);
    }
  if (corrections.count)
    move_notes (spawner, corrections.at, (size_t) corrections.count);
  gx_arena_release (&arena);
}

/* A kernel, and the place of its first statement.  */
struct part
{
  struct gx_function *fn;
  struct gx_place first;
};

/* Return zero if the kernels A and B come from one directive in one function.
 */

static int
compare_origins (const struct gx_function *a, const struct gx_function *b)
{
  size_t m = strcspn (a->name, "."), n = strcspn (b->name, ".");
  int order = gx_compare_places (&a->place, &b->place);
  order = order ? order : (m > n) - (m < n);
  return order ? order : strncmp (a->name, b->name, m);
}

static int
compare_parts (const void *left, const void *right)
{
  const struct part *a = left, *b = right;
  int order = compare_origins (a->fn, b->fn);
  order = order ? order : gx_compare_places (&a->first, &b->first);
  return order ? order : strcmp (a->fn->name, b->fn->name);
}

/* A region that was split has several kernels at its directive, which would
   pass for instances of a template.  Move all but the first to their loops. */

static void
settle_parts (struct gx_unit *unit)
{
  struct gx_arena arena = { 0 };
  GX_VEC (struct part) parts = { 0 };
  for (gx_id f = 0; f < unit->functions.count; f++)
    {
      struct gx_function *fn = unit->functions.at[f];
      const struct gx_place *first
          = fn->kind == GX_KERNEL ? first_statement (fn) : NULL;
      if (first)
        GX_PUSH (&arena, parts, ((struct part){ fn, *first }));
    }
  if (parts.count)
    qsort (parts.at, (size_t) parts.count, sizeof *parts.at, compare_parts);
  for (gx_id i = parts.count; i-- > 1;)
    if (compare_origins (parts.at[i].fn, parts.at[i - 1].fn) == 0
        && strcmp (parts.at[i].fn->name, parts.at[i - 1].fn->name) != 0
        && gx_compare_places (&parts.at[i].first, &parts.at[i - 1].first) != 0)
      parts.at[i].fn->place = parts.at[i].first;
  gx_arena_release (&arena);
}

void
gx_settle_places (struct gx_unit *unit)
{
  for (gx_id f = 0; f < unit->functions.count; f++)
    settle_regions (unit, unit->functions.at[f]);
  settle_parts (unit);
}
