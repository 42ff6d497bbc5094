/* Quote the argument of an annotation such as GPUXFORM_SHOW, to title its
   answer.  It may be any expression, so the facts do not hold it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/excerpt.h"

#include <string.h>

enum
{
  LONGEST_EXCERPT = 60
};

const char *
gx_excerpt_annotated (struct gx_sources *sources, struct gx_place place)
{
  static const char prefix[] = "GPUXFORM_";
  const char *at = gx_source_line (sources, place.file, place.line);
  if (place.column < 1 || (size_t) place.column > strlen (at)
      || strncmp (at + place.column - 1, prefix, sizeof prefix - 1) != 0)
    return NULL;

  char text[LONGEST_EXCERPT];
  size_t length = 0;
  int depth = 0;
  for (at += place.column; *at && length < sizeof text; at++)
    if (at[0] == '/' && (at[1] == '*' || at[1] == '/'))
      {
        if (at[1] == '/' || !(at = strstr (at + 2, "*/")))
          return NULL;
        at++;
      }
    else if (*at == ')' && --depth == 0)
      return gx_copy_string (sources->arena, text,
                             length - (length && text[length - 1] == ' '));
    else
      {
        if (depth > 0 && (*at != ' ' || (length && text[length - 1] != ' ')))
          text[length++] = *at;
        depth += *at == '(';
      }
  return NULL;
}
