/* The user's own words for loop indices, and for Fortran's array elements.

   The optimisers replace a loop's index by pointers, and gfortran gives a
   whole statement one location, so both are read off the source.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/source-loops.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum
{
  FURTHEST_LINE = 40
};

/* The first WORD in TEXT that is not part of a longer one, or null.  */

static const char *
find_word (const char *text, const char *word)
{
  size_t length = strlen (word);
  for (const char *at = text; (at = strcasestr (at, word)); at++)
    if ((at == text || !gx_word_p (at[-1])) && !gx_word_p (at[length]))
      return at;
  return NULL;
}

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

/* The name before the '=' that ends the first clause of TEXT.  */

static const char *
assigned_name (struct gx_arena *arena, const char *text)
{
  const char *end = text + strcspn (text, "=;(");
  if (*end != '=')
    return NULL;
  while (end > text && isblank ((unsigned char) end[-1]))
    end--;
  const char *start = end;
  while (start > text && gx_word_p (start[-1]))
    start--;
  return start < end ? gx_copy_string (arena, start, (size_t) (end - start))
                     : NULL;
}

const char *
gx_loop_index_in_line (struct gx_arena *arena, const char *line)
{
  const char *loop = find_word (line, "for");
  if (loop && *skip_blanks (loop + 3) == '(')
    return assigned_name (arena, skip_blanks (loop + 3) + 1);
  loop = find_word (line, "do");
  return loop && !strpbrk (line, "{;") && !memchr (line, '!', loop - line)
             ? assigned_name (arena, loop + 2)
             : NULL;
}

static bool
continued_p (const char *line)
{
  size_t length = strlen (line);
  while (length && isblank ((unsigned char) line[length - 1]))
    length--;
  return length && (line[length - 1] == '\\' || line[length - 1] == '&');
}

/* WORD in the directive at *PLACE, which moves to its last line.  gfortran
   locates a directive there to begin with.  */

static const char *
find_in_directive (struct gx_sources *sources, struct gx_place *place,
                   const char *word)
{
  const char *found = NULL;
  while (continued_p (gx_source_line (sources, place->file, place->line - 1)))
    place->line--;
  for (;; place->line++)
    {
      const char *line = gx_source_line (sources, place->file, place->line);
      found = found ? found : find_word (line, word);
      if (!continued_p (line))
        return found;
    }
}

bool
gx_directive_has_p (struct gx_sources *sources, struct gx_place place,
                    const char *word)
{
  return find_in_directive (sources, &place, word);
}

const char *
gx_excerpt_loop_index (struct gx_sources *sources, struct gx_place place)
{
  const char *line = gx_source_line (sources, place.file, place.line);
  if (!gx_directive_column (line))
    return gx_loop_index_in_line (sources->arena, line);

  const char *clause = find_in_directive (sources, &place, "collapse");
  const char *open = clause ? strchr (clause, '(') : NULL;
  long loops = open ? strtol (open + 1, NULL, 10) : 1;
  for (int ahead = 1; ahead <= FURTHEST_LINE && loops > 0; ahead++)
    {
      const char *index = gx_loop_index_in_line (
          sources->arena,
          gx_source_line (sources, place.file, place.line + ahead));
      if (index && --loops == 0)
        return index;
    }
  return NULL;
}

/* The comma or parenthesis that ends the subscript at TEXT, or the end.  */

static const char *
end_of_subscript (const char *text)
{
  for (int depth = 0; *text && (depth || !strchr (",)", *text)); text++)
    depth += (*text == '(') - (*text == ')');
  return text;
}

static struct gx_element
element_at (struct gx_arena *arena, const char *start, const char *open)
{
  const char *first = skip_blanks (open + 1);
  const char *comma = end_of_subscript (first), *close = comma;
  while (*close == ',')
    close = end_of_subscript (close + 1);
  if (*close != ')')
    return (struct gx_element){ NULL, NULL };
  return (struct gx_element){
    gx_copy_string (arena, start, (size_t) (close + 1 - start)),
    gx_copy_string (arena, first, (size_t) (comma - first))
  };
}

struct gx_element
gx_element_across (struct gx_arena *arena, const char *line, const char *array,
                   const char *index)
{
  for (const char *at = line; (at = find_word (at, array));)
    {
      const char *start = at;
      at = skip_blanks (at + strlen (array));
      if (*at != '(')
        continue;
      struct gx_element element = element_at (arena, start, at);
      if (element.text && !find_word (element.first, index)
          && find_word (element.text + (at - start), index))
        return element;
    }
  return (struct gx_element){ NULL, NULL };
}
