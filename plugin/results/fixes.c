/* Putting together the words of a fix.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/fixes.h"

#include "results/words.h"

#include <string.h>

static const struct
{
  const char *id, *text;
} rows[] = {
#define GX_DEFINE_FIX(name, id, text) { id, text },
#include "results/fixes.def"
#undef GX_DEFINE_FIX
};

const char *
gx_fix_id (enum gx_fix_row row)
{
  return rows[row].id;
}

struct gx_fix
gx_make_fix (struct gx_arena *arena, enum gx_fix_row row,
             const char *const *arguments)
{
  const char *done = "", *rest = rows[row].text;
  for (const char *mark; (mark = strchr (rest, '$')); rest = mark + 2)
    done = gx_format (arena, "%s%.*s%s", done, (int) (mark - rest), rest,
                      arguments[mark[1] - '1']);
  struct gx_fix fix = { .text = gx_format (arena, "%s%s", done, rest) };
  fix.rows[row] = true;
  return fix;
}

bool
gx_none_p (const struct gx_fix *fix)
{
  for (int row = GX_FIX_NONE_NO_LOOP; row < GX_N_FIXES; row++)
    if (fix->rows[row])
      return true;
  return false;
}

struct gx_fix
gx_join_fixes (struct gx_arena *arena, struct gx_fix first, const char *glue,
               struct gx_fix second)
{
  if (!first.text || !second.text)
    return first.text ? first : second;
  first.text = gx_format (arena, "%s%s%s", first.text, glue, second.text);
  for (int row = 0; row < GX_N_FIXES; row++)
    first.rows[row] |= second.rows[row];
  return first;
}
