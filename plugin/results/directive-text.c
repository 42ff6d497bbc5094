/* Read the text of a directive from its source.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/directive-text.h"

#include "core/assertions.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum
{
  LONGEST_DIRECTIVE = 256 /* In lines.  */
};

const char *
gx_edited_line (struct gx_editor *editor, const char *file, int line)
{
  return gx_source_line (&editor->sources, file, line);
}

static bool
name_char_p (char c)
{
  return isalnum ((unsigned char) c) || c == '_' || c == '$' || c & 0x80;
}

const char *
gx_after_sentinel (const struct gx_editor *editor, const char *line,
                   const char *model)
{
  const char *at
      = editor->form == GX_FORM_FIXED ? line : gx_skip_blanks (line);
  if (editor->form == GX_FORM_C)
    {
      if (*at != '#'
          || strncmp (at = gx_skip_blanks (at + 1), "pragma", 6) != 0)
        return NULL;
      at = gx_skip_blanks (at + 6);
    }
  else if (*at && strchr (editor->form == GX_FORM_FIXED ? "!cC*" : "!", *at)
           && at[1] == '$')
    at += 2;
  else
    return NULL;
  return strncasecmp (at, model, 3) == 0 ? at + 3 : NULL;
}

/* Whether the compiler skips LINE of a Fortran source.  */

static bool
comment_line_p (const struct gx_editor *editor, const char *line)
{
  const char *start = gx_skip_blanks (line);
  return !*start
         || ((*start == '!'
              || (editor->form == GX_FORM_FIXED && strchr ("cC*", *line)))
             && start[1] != '$');
}

int
gx_neighbouring_line (struct gx_editor *editor, const char *file, int line,
                      int direction)
{
  int length = gx_source_length (&editor->sources, file);
  do
    line += direction;
  while (editor->form != GX_FORM_C && line >= 1 && line <= length
         && comment_line_p (editor, gx_edited_line (editor, file, line)));
  return line;
}

size_t
gx_length_before_comment (const struct gx_editor *editor, const char *line,
                          const char *from)
{
  size_t length = editor->form == GX_FORM_C
                      ? strlen (line)
                      : (size_t) (from - line) + strcspn (from, "!");
  if (editor->line_limit && length > (size_t) editor->line_limit)
    length = (size_t) editor->line_limit;
  while (length && isblank ((unsigned char) line[length - 1]))
    length--;
  return length;
}

/* Whether LINE of the directive D goes on from the one before it.  */

static bool
continuation_p (const struct gx_directive_text *d, int line)
{
  struct gx_editor *editor = d->editor;
  const char *rest = gx_after_sentinel (
      editor, gx_edited_line (editor, d->file, line), d->model);
  if (editor->form == GX_FORM_FIXED)
    return rest && *rest && !strchr (" \t0", *rest);
  const char *before = gx_edited_line (
      editor, d->file, gx_neighbouring_line (editor, d->file, line, -1));
  const char *code = editor->form == GX_FORM_C
                         ? before
                         : gx_after_sentinel (editor, before, d->model);
  size_t length = code ? gx_length_before_comment (editor, before, code) : 0;
  return length && (rest || editor->form == GX_FORM_C)
         && before[length - 1] == (editor->form == GX_FORM_C ? '\\' : '&');
}

/* Append to D the code of LINE, which is CONTINUED on another or not.  */

static void
add_line (struct gx_directive_text *d, int line, bool continued)
{
  struct gx_editor *editor = d->editor;
  const char *text = gx_edited_line (editor, d->file, line);
  bool c = editor->form == GX_FORM_C, first = line == d->first_line;
  const char *at
      = c && !first ? text : gx_after_sentinel (editor, text, d->model);
  GX_ASSERT (at);
  if (editor->form == GX_FORM_FIXED && !first)
    at++;
  else if (!c && *gx_skip_blanks (at) == '&' && !first)
    at = gx_skip_blanks (at) + 1;
  const char *end = text + gx_length_before_comment (editor, text, at)
                    - (continued && editor->form != GX_FORM_FIXED);
  for (; at < end; at++)
    {
      if (c && !d->in_comment && at[0] == '/' && at[1] == '/')
        break;
      if (c && at[0] == "/*"[d->in_comment] && at[1] == "*/"[d->in_comment])
        {
          d->in_comment = !d->in_comment;
          at++;
        }
      else if (!d->in_comment)
        {
          GX_PUSH (editor->sources.arena, d->text, *at == '\t' ? ' ' : *at);
          GX_PUSH (
              editor->sources.arena, d->places,
              ((struct gx_place){ d->file, line, (int) (at - text) + 1, 0 }));
        }
    }
}

bool
gx_read_lines_at (struct gx_directive_text *d, int line)
{
  struct gx_editor *editor = d->editor;
  for (int i = 0; i < LONGEST_DIRECTIVE && continuation_p (d, line); i++)
    line = gx_neighbouring_line (editor, d->file, line, -1);
  if (!gx_after_sentinel (editor, gx_edited_line (editor, d->file, line),
                          d->model))
    return false;
  d->first_line = line;
  for (bool more = true; more;)
    {
      int next = gx_neighbouring_line (editor, d->file, line, 1);
      more = continuation_p (d, next);
      add_line (d, line, more);
      line = next;
    }
  while (d->text.count && d->text.at[d->text.count - 1] == ' ')
    d->text.count--;
  GX_PUSH (editor->sources.arena, d->text, '\0');
  return --d->text.count && !d->in_comment;
}

gx_id
gx_closing_position (const struct gx_directive_text *d, gx_id open)
{
  gx_id at = open;
  for (int depth = 0; d->text.at[at]; at++)
    if (strchr ("([", d->text.at[at]))
      depth++;
    else if (strchr (")]", d->text.at[at]) && !--depth)
      break;
  return at;
}

bool
gx_next_clause_text (const struct gx_directive_text *d,
                     struct gx_clause_text *clause)
{
  const char *text = d->text.at;
  gx_id at = clause->start
      = clause->end + (gx_id) strspn (text + clause->end, " ,");
  while (name_char_p (text[at]))
    at++;
  clause->name_end = clause->end = at;
  at += (gx_id) strspn (text + at, " ");
  clause->open = text[at] == '(' ? at : GX_NONE;
  if (clause->open != GX_NONE)
    clause->end = gx_closing_position (d, at) + 1;
  return clause->name_end > clause->start && clause->end <= d->text.count;
}

bool
gx_same_text_p (const struct gx_directive_text *d, const char *a,
                const char *b, size_t length)
{
  return (d->editor->form == GX_FORM_C ? strncmp : strncasecmp) (a, b, length)
         == 0;
}

bool
gx_clause_named_p (const struct gx_directive_text *d,
                   struct gx_clause_text clause, const char *name)
{
  return (size_t) (clause.name_end - clause.start) == strlen (name)
         && gx_same_text_p (d, d->text.at + clause.start, name, strlen (name));
}

bool
gx_find_clause_text (const struct gx_directive_text *d, const char *name,
                     struct gx_clause_text *clause)
{
  for (*clause = (struct gx_clause_text){ 0 };
       gx_next_clause_text (d, clause);)
    if (gx_clause_named_p (d, *clause, name))
      return true;
  return false;
}

bool
gx_read_directive (struct gx_editor *editor, struct gx_directive_ref directive,
                   struct gx_directive_text *d)
{
  const struct gx_item *items = directive.region->items.at;
  const char *name = items[directive.item].name;
  const char *word = strrchr (name, ' ') + 1;
  if (editor->form != GX_FORM_C && strcmp (word, "for") == 0)
    word = "do";
  for (gx_id id = directive.item;
       id != GX_NONE && items[id].kind == GX_ITEM_CONSTRUCT;
       id = items[id].parent)
    {
      struct gx_clause_text found;
      *d = (struct gx_directive_text){ .editor = editor,
                                       .file = items[id].place.file,
                                       .model = *name == 'a' ? "acc" : "omp" };
      if (!items[id].combined && d->file
          && gx_read_lines_at (d, items[id].place.line))
        return gx_find_clause_text (d, word, &found);
    }
  return false;
}
