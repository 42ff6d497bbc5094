/* Build the text of a fix from the rows of fixes.def.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/fixes.h"

#include <string.h>

static const struct
{
  const char *id, *text;
} rows[] = {
#define GX_DEFINE_FIX(name, id, text) { " " id, text },
#include "results/fixes.def"
#undef GX_DEFINE_FIX
};

struct gx_fix
gx_make_fix (struct gx_arena *arena, enum gx_fix_row row,
             const char *const *arguments)
{
  const char *done = "", *rest = rows[row].text;
  for (const char *mark; (mark = strchr (rest, '$')); rest = mark + 2)
    done = gx_format (arena, "%s%.*s%s", done, (int) (mark - rest), rest,
                      arguments[mark[1] - '1']);
  return (struct gx_fix){ .text = gx_format (arena, "%s%s", done, rest),
                          .ids = rows[row].id };
}

bool
gx_none_p (const struct gx_fix *fix)
{
  return fix->ids && strstr (fix->ids, " none-");
}

struct gx_fix
gx_join_fixes (struct gx_arena *arena, struct gx_fix first, const char *glue,
               struct gx_fix second)
{
  if (!first.text || !second.text)
    return first.text ? first : second;
  first.text = gx_format (arena, "%s%s%s", first.text, glue, second.text);
  for (const char *id = second.ids; id; id = strchr (id + 1, ' '))
    {
      int length = 1 + (int) strcspn (id + 1, " ");
      if (!strstr (gx_format (arena, "%s ", first.ids),
                   gx_format (arena, "%.*s ", length, id)))
        first.ids = gx_format (arena, "%s%.*s", first.ids, length, id);
    }
  return first;
}

struct gx_fix
gx_add_condition (struct gx_arena *arena, struct gx_fix fix,
                  struct gx_fix condition)
{
  static const char start[] = "if ";
  bool more = strncmp (fix.text, start, strlen (start)) == 0;
  fix.text += more ? strlen (start) : 0;
  condition.text = gx_format (arena, "%s%s", start, condition.text);
  return gx_join_fixes (arena, condition, more ? ", and " : ": ", fix);
}
