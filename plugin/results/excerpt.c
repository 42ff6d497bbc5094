/* The user's own words for a load or an annotated value.

   By the end of the optimisers a[j] has become MEM[(float *) _16], and of its
   location only the caret is left.  That is on the access's last operator in
   C, and at its end in C++, so the expression can be read off the line.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/excerpt.h"

#include "results/words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum
{
  LONGEST_EXCERPT = 60,
  MOST_COMPONENTS = 3
};

bool
gx_word_p (char c)
{
  return isalnum ((unsigned char) c) || c == '_' || (unsigned char) c > 127;
}

/* The bracket that matches the one at AT, looking in DIRECTION, or -1.  */

static int
partner (const char *line, int at, int direction)
{
  for (int depth = 0; at >= 0 && line[at]; at += direction)
    {
      depth += (line[at] == '[' || line[at] == '(')
               - (line[at] == ']' || line[at] == ')');
      if (depth == 0)
        return at;
    }
  return -1;
}

/* Whether a name stands before the parenthesis at AT, with spaces between.  */

static bool
call_p (const char *line, int at)
{
  while (at > 0 && line[at - 1] == ' ')
    at--;
  return at > 0 && gx_word_p (line[at - 1]);
}

/* The start of the postfix expression that ends before END, or -1.  */

static int
start_before (const char *line, int end)
{
  for (int at = end;;)
    {
      while (at > 0 && (line[at - 1] == ']' || line[at - 1] == ')'))
        if ((at = partner (line, at - 1, -1)) < 0)
          return -1;
      int word_end = at;
      while (at > 0 && gx_word_p (line[at - 1]))
        at--;
      if (at == word_end)
        return at < end && line[at] == '(' && !call_p (line, at) ? at : -1;
      if (at > 0 && line[at - 1] == '.')
        at--;
      else if (at > 1 && line[at - 2] == '-' && line[at - 1] == '>')
        at -= 2;
      else
        return at;
    }
}

static int
end_of_word (const char *line, int at)
{
  while (gx_word_p (line[at]))
    at++;
  return at;
}

/* The end of the access whose caret is AT, or 0.  */

static int
end_of_access (const char *line, int at)
{
  if (line[at] == '[')
    return partner (line, at, 1) + 1;
  if (line[at] == ']')
    return at + 1;
  if (line[at] == '.' || (line[at] == '-' && line[at + 1] == '>'))
    return end_of_word (line, at + (line[at] == '.' ? 1 : 2));
  bool member
      = at > 1 && (line[at - 1] == '.' || !strncmp (line + at - 2, "->", 2));
  return member ? end_of_word (line, at) : 0;
}

const char *
gx_access_in_line (struct gx_arena *arena, const char *line, int column)
{
  if (column < 1 || (size_t) column > strlen (line))
    return NULL;
  int start = column - 1, end = end_of_word (line, column);
  if (line[start] != '*')
    {
      end = end_of_access (line, start);
      start = end ? start_before (line, end) : -1;
    }
  else if (end == column || strchr ("[(.-+", line[end] ? line[end] : ' '))
    return NULL;
  if (start < 0 || end - start > LONGEST_EXCERPT
      || isdigit ((unsigned char) line[start]))
    return NULL;
  return gx_copy_string (arena, line + start, (size_t) (end - start));
}

const char *
gx_assigned_in_line (struct gx_arena *arena, const char *line, int column)
{
  if (column < 1 || (size_t) column > strlen (line))
    return NULL;
  int end = column - 1;
  if (line[end + (int) strspn (line + end, "+-*/%&|^<>")] != '=')
    return NULL;
  while (end > 0 && isblank ((unsigned char) line[end - 1]))
    end--;
  int start = start_before (line, end);
  if (start < 0 || end - start > LONGEST_EXCERPT
      || (start > 0 && line[start - 1] == '*'))
    return NULL;
  return gx_copy_string (arena, line + start, (size_t) (end - start));
}

const char *
gx_annotated_in_line (struct gx_arena *arena, const char *line, int column)
{
  static const char prefix[] = "GPUXFORM_";
  if (column < 1 || (size_t) column > strlen (line)
      || strncmp (line + column - 1, prefix, sizeof prefix - 1) != 0)
    return NULL;
  int open = end_of_word (line, column);
  open += (int) strspn (line + open, " \t");
  int close = line[open] == '(' ? partner (line, open, 1) : -1;
  if (close < 0 || close - open > LONGEST_EXCERPT)
    return NULL;
  return gx_copy_string (arena, line + open + 1, (size_t) (close - open - 1));
}

/* The end of the component that is selected from what ends at AT, or 0.  */

static int
end_of_component (const char *line, int at)
{
  at += (int) strspn (line + at, " ");
  if (line[at] == '(')
    at = partner (line, at, 1) + 1;
  if (!at)
    return 0;
  at += (int) strspn (line + at, " ");
  return line[at] == '%'
             ? end_of_word (line, at + 1 + (int) strspn (line + at + 1, " "))
             : 0;
}

/* Different pieces of a line.  */
struct pieces
{
  int count;
  const char *text[MOST_COMPONENTS + 1];
};

static void
add_piece (struct gx_arena *arena, struct pieces *pieces, const char *start,
           int length)
{
  const char *piece = gx_copy_string (arena, start, (size_t) length);
  for (int i = 0; i < pieces->count; i++)
    if (strcasecmp (pieces->text[i], piece) == 0)
      return;
  if (pieces->count <= MOST_COMPONENTS)
    pieces->text[pieces->count++] = piece;
}

const char *
gx_components_in_line (struct gx_arena *arena, const char *line,
                       const char *name)
{
  struct pieces pieces = { 0 };
  size_t length = strlen (name);
  for (int at = 0; line[at] && line[at] != '!'; at++)
    if ((at == 0 || (!gx_word_p (line[at - 1]) && line[at - 1] != '%'))
        && strncasecmp (line + at, name, length) == 0)
      for (int end = at + (int) length; (end = end_of_component (line, end));)
        add_piece (arena, &pieces, line + at, end - at);
  const char *text = pieces.text[0];
  for (int i = 1; i < pieces.count; i++)
    text = gx_format (arena, "%s or %s", text, pieces.text[i]);
  return pieces.count <= MOST_COMPONENTS ? text : NULL;
}

const char *
gx_element_in_line (struct gx_arena *arena, const char *line,
                    const char *array)
{
  const char *element = NULL;
  for (const char *at = line; (at = strstr (at, array)); at++)
    {
      int start = (int) (at - line), end = start + (int) strlen (array);
      if ((start && gx_word_p (at[-1])) || line[end] != '[')
        continue;
      while (end && line[end] == '[')
        end = partner (line, end, 1) + 1;
      if (element || !end || end - start > LONGEST_EXCERPT)
        return NULL;
      element = gx_copy_string (arena, at, (size_t) (end - start));
    }
  return element;
}

const char *
gx_array_of (struct gx_arena *arena, const char *access)
{
  const char *open = access ? strchr (access, '[') : NULL;
  return open ? gx_copy_string (arena, access, (size_t) (open - access))
              : NULL;
}

int
gx_directive_column (const char *line)
{
  static const char *const starts[]
      = { "#pragmaomp", "#pragmaacc", "!$omp", "!$acc" };
  for (size_t k = 0; k < sizeof starts / sizeof *starts; k++)
    {
      const char *wanted = starts[k];
      size_t column = 0;
      for (size_t i = 0; line[i] && *wanted; i++)
        if (tolower ((unsigned char) line[i]) == *wanted)
          column = wanted++ == starts[k] ? i + 1 : column;
        else if (!isspace ((unsigned char) line[i]))
          break;
      if (!*wanted)
        return (int) column;
    }
  return 0;
}

bool
gx_climb_to_directive (struct gx_sources *sources, struct gx_place *place)
{
  const int furthest = 20;
  for (int line = place->line; line > 0 && line >= place->line - furthest;
       line--)
    {
      int column
          = gx_directive_column (gx_source_line (sources, place->file, line));
      if (column)
        {
          place->line = line;
          place->column = column;
          return true;
        }
    }
  return false;
}

const char *
gx_excerpt_assigned (struct gx_sources *sources, struct gx_place place)
{
  return gx_assigned_in_line (sources->arena,
                              gx_source_line (sources, place.file, place.line),
                              place.column);
}

const char *
gx_excerpt_annotated (struct gx_sources *sources, struct gx_place place)
{
  return gx_annotated_in_line (
      sources->arena, gx_source_line (sources, place.file, place.line),
      place.column);
}

const char *
gx_excerpt_access (struct gx_sources *sources, struct gx_place place)
{
  return gx_access_in_line (sources->arena,
                            gx_source_line (sources, place.file, place.line),
                            place.column);
}

/* Free form continues a line with an ampersand, and fixed form marks the next
   in column 6.  */

static bool
continues_p (const char *line, const char *next)
{
  return strchr (line, '&')
         || (strspn (next, " ") == 5 && next[5]
             && !isalpha ((unsigned char) next[5]));
}

const char *
gx_excerpt_components (struct gx_sources *sources, struct gx_place place,
                       const char *name)
{
  const char *lines[3];
  for (int i = 0; i < 3; i++)
    lines[i] = gx_source_line (sources, place.file, place.line + i - 1);
  if (continues_p (lines[0], lines[1]) || continues_p (lines[1], lines[2]))
    return NULL;
  return gx_components_in_line (sources->arena, lines[1], name);
}
