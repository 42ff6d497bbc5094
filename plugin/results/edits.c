/* Turn a fix into exact changes to the text of a directive.

   The edits are found in the text of directive-text.h.  No finding depends on
   it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/edits.h"

#include "results/directive-text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum
{
  SENTINEL_LENGTH = 5 /* Of "!$omp".  */
};

static const struct gx_edits no_edits;

/* Return the edit that turns the characters of D from START to END into TEXT.
   If those are none, TEXT goes right after the character before them.  */

static struct gx_edits
replace_text (const struct gx_directive_text *d, gx_id start, gx_id end,
              const char *text)
{
  struct gx_editor *editor = d->editor;
  struct gx_place last = d->places.at[end - 1];
  struct gx_edit edit
      = { start < end ? d->places.at[start] : last, last.column + 1, text };
  edit.place.column += start == end;
  if (edit.place.line != last.line)
    return no_edits;
  if (editor->line_limit)
    {
      /* In fixed form, what stands past the limit must not move.  */
      const char *line = gx_edited_line (editor, d->file, last.line);
      int limit = editor->line_limit, grown = (int) strlen (text);
      int length = (int) gx_length_before_comment (
          editor, line, gx_after_sentinel (editor, line, d->model));
      bool fixed = editor->form == GX_FORM_FIXED;
      if (fixed && (int) strlen (line) > limit)
        return no_edits;
      if (length + grown - (edit.end_column - edit.place.column) > limit)
        {
          const char *fold = gx_format (editor->sources.arena, "%s\n!$%s& ",
                                        fixed ? "" : "&", d->model);
          if (grown + SENTINEL_LENGTH + 3 > limit
              || (!fixed && edit.place.column > limit))
            return no_edits;
          edit.text = gx_format (editor->sources.arena, "%s%s%s", fold, text,
                                 edit.end_column <= length ? fold : "");
        }
    }
  return (struct gx_edits){ { edit } };
}

struct gx_edits
gx_join_edits (struct gx_edits first, struct gx_edits second)
{
  if (!first.at[0].text || !second.at[0].text || first.at[1].text
      || second.at[1].text)
    return no_edits;
  struct gx_place a = first.at[0].place, b = second.at[0].place;
  bool swap = a.line != b.line ? a.line > b.line : a.column > b.column;
  return (struct gx_edits){ { (swap ? second : first).at[0],
                              (swap ? first : second).at[0] } };
}

struct gx_edits
gx_append_clause (struct gx_editor *editor, struct gx_directive_ref directive,
                  const char *clause)
{
  struct gx_directive_text d;
  if (!gx_read_directive (editor, directive, &d))
    return no_edits;
  return replace_text (&d, d.text.count, d.text.count,
                       gx_format (editor->sources.arena, " %s", clause));
}

struct gx_edits
gx_replace_clause (struct gx_editor *editor, struct gx_directive_ref directive,
                   const char *name, const char *text)
{
  struct gx_directive_text d;
  struct gx_clause_text clause;
  if (!gx_read_directive (editor, directive, &d)
      || !gx_find_clause_text (&d, name, &clause))
    return no_edits;

  /* A clause that is removed takes its separator with it.  */
  int line = d.places.at[clause.start].line;
  while (!*text && clause.start && strchr (" ,", d.text.at[clause.start - 1])
         && d.places.at[clause.start - 1].line == line)
    clause.start--;
  return replace_text (&d, clause.start, clause.end, text);
}

/* An item in the list of a data clause.  */
struct list_item
{
  struct gx_clause_text clause;
  gx_id list;       /* Where the first item of the clause starts.  */
  gx_id start, end; /* Without blanks.  */
  gx_id before;     /* The comma before it, or GX_NONE.  */
  gx_id after;      /* The comma or parenthesis after it.  */
};

/* Return the first position in D from AT on, outside all parentheses, that has
   one of the characters STOPS or closes the list.  */

static gx_id
find_separator (const struct gx_directive_text *d, gx_id at, const char *stops)
{
  for (; d->text.at[at] != ')' && !strchr (stops, d->text.at[at]); at++)
    if (strchr ("([", d->text.at[at]))
      at = gx_closing_position (d, at);
  return at;
}

/* Whether ITEM of D is VARIABLE, or a section of it.  */

static bool
names_variable_p (const struct gx_directive_text *d,
                  const struct list_item *item, const char *variable)
{
  gx_id at = item->start;
  if (strncmp (d->text.at + at, "this->", 6) == 0)
    at += 6;
  if (!gx_same_text_p (d, d->text.at + at, variable, strlen (variable)))
    return false;
  for (at += (gx_id) strlen (variable); at < item->end; at++)
    if (strchr ("([", d->text.at[at]))
      at = gx_closing_position (d, at);
    else if (d->text.at[at] != ' ')
      return false;
  return true;
}

/* Set *FOUND to the item that names VARIABLE in the data clauses of D, and
   return whether exactly one does.  */

static bool
find_list_item (const struct gx_directive_text *d, const char *variable,
                struct list_item *found)
{
  static const char *const others[]
      = { "reduction", "shared", "depend", "aligned", "if", "device" };
  int count = 0;
  for (struct list_item item = { 0 }; gx_next_clause_text (d, &item.clause);)
    {
      bool data_p = item.clause.open != GX_NONE;
      for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        data_p &= !gx_clause_named_p (d, item.clause, others[i]);
      if (!data_p)
        continue;
      gx_id colon = find_separator (d, item.clause.open + 1, ":");
      item.after = d->text.at[colon] == ':' ? colon : item.clause.open;
      for (bool first = true; d->text.at[item.after] != ')'; first = false)
        {
          item.before = first ? GX_NONE : item.after;
          item.start = item.after + 1;
          item.start += (gx_id) strspn (d->text.at + item.start, " ");
          item.list = first ? item.start : item.list;
          item.end = item.after = find_separator (d, item.start, ",");
          while (item.end > item.start && d->text.at[item.end - 1] == ' ')
            item.end--;
          if (names_variable_p (d, &item, variable) && !count++)
            *found = item;
        }
    }
  return count == 1;
}

const char *
gx_list_item_text (struct gx_editor *editor, struct gx_directive_ref directive,
                   const char *variable)
{
  struct gx_directive_text d;
  struct list_item item;
  if (!gx_read_directive (editor, directive, &d)
      || !find_list_item (&d, variable, &item))
    return NULL;
  return gx_copy_string (editor->sources.arena, d.text.at + item.start,
                         (size_t) (item.end - item.start));
}

struct gx_edits
gx_replace_list_item (struct gx_editor *editor,
                      struct gx_directive_ref directive, const char *variable,
                      const char *text)
{
  struct gx_directive_text d;
  struct list_item item;
  if (!gx_read_directive (editor, directive, &d)
      || !find_list_item (&d, variable, &item))
    return no_edits;
  return replace_text (&d, item.start, item.end, text);
}

/* Return the position in D after the blanks that follow AT on its line.  */

static gx_id
past_blanks (const struct gx_directive_text *d, gx_id at)
{
  int line = d->places.at[at].line;
  do
    at++;
  while (d->text.at[at] == ' ' && d->places.at[at].line == line);
  return at;
}

struct gx_edits
gx_move_list_item (struct gx_editor *editor, struct gx_directive_ref directive,
                   const char *variable, const char *opening)
{
  struct gx_arena *arena = editor->sources.arena;
  struct gx_directive_text d;
  struct list_item item;
  if (!gx_read_directive (editor, directive, &d)
      || !find_list_item (&d, variable, &item))
    return no_edits;
  gx_id head_end = item.list;
  while (d.text.at[head_end - 1] == ' ')
    head_end--;
  head_end = past_blanks (&d, head_end - 1);

  gx_id start = item.before == GX_NONE ? item.clause.start : item.before;
  gx_id end = item.before == GX_NONE ? head_end : past_blanks (&d, start);
  const char *open
      = gx_format (arena, "%s%s", item.before == GX_NONE ? "" : ") ", opening);
  if (d.text.at[item.after] == ')')
    return replace_text (&d, start, end, open);

  /* The items after it get the old clause again.  Changes to one line are made
     together, since their sum decides whether it fits.  */
  const char *reopen
      = gx_format (arena, ") %.*s", head_end - item.clause.start,
                   d.text.at + item.clause.start);
  gx_id last = past_blanks (&d, item.after);
  if (d.places.at[start].line == d.places.at[item.after].line)
    return replace_text (&d, start, last,
                         gx_format (arena, "%s%.*s%s", open, item.after - end,
                                    d.text.at + end, reopen));
  return gx_join_edits (replace_text (&d, start, end, open),
                        replace_text (&d, item.after, last, reopen));
}

/* Whether, in C, a statement of a block can start at LINE of FILE: the code
   before it ends one, or is a stand-alone directive of MODEL.  */

static bool
in_block_p (struct gx_editor *editor, const char *file, int line,
            const char *model)
{
  bool in_comment = false;
  while (--line > 0)
    {
      const char *text = gx_edited_line (editor, file, line);
      struct gx_directive_text d
          = { .editor = editor, .file = file, .model = model };
      struct gx_clause_text word;
      if (!in_comment && gx_read_lines_at (&d, line))
        return gx_find_clause_text (&d, "enter", &word)
               || gx_find_clause_text (&d, "exit", &word)
               || (gx_find_clause_text (&d, "update", &word)
                   && !gx_find_clause_text (&d, "atomic", &word));
      if (*gx_skip_blanks (text) == '#' && !strstr (text, "pragma"))
        continue;
      const char *slashes = in_comment ? NULL : strstr (text, "//");
      for (size_t i = slashes ? (size_t) (slashes - text) : strlen (text);
           i--;)
        if (i && text[i - 1] == "*/"[in_comment]
            && text[i] == "/*"[in_comment])
          {
            in_comment = !in_comment;
            i--;
          }
        else if (!in_comment && !isspace ((unsigned char) text[i]))
          return strchr (";{}", text[i])
                 && (text[i] != ';' || !strstr (text, "for")
                     || strchr (text, ')'));
    }
  return false;
}

/* Whether, in Fortran, a statement that can have a directive before it starts
   at LINE of FILE.  */

static bool
statement_start_p (struct gx_editor *editor, const char *file, int line)
{
  const char *text = gx_edited_line (editor, file, line);
  if (isdigit ((unsigned char) *gx_skip_blanks (text)))
    return false;
  if (editor->form == GX_FORM_FIXED)
    return strspn (text, " ") > SENTINEL_LENGTH;
  const char *before = gx_edited_line (
      editor, file, gx_neighbouring_line (editor, file, line, -1));
  size_t length = gx_length_before_comment (editor, before, before);
  return !length || before[length - 1] != '&';
}

/* Return the edit that puts the directive WORDS on a line before LINE of FILE,
   indented as that is.  */

static struct gx_edits
insert_line (struct gx_editor *editor, const char *file, int line,
             const char *words)
{
  const char *next = gx_edited_line (editor, file, line);
  int indent = editor->form == GX_FORM_FIXED ? 0 : (int) strspn (next, " \t");
  const char *text
      = gx_format (editor->sources.arena, "%.*s%s%s\n", indent, next,
                   editor->form == GX_FORM_C ? "#pragma " : "!$", words);
  if (!*next
      || (editor->line_limit && (int) strlen (text) > editor->line_limit + 1)
      || (editor->form == GX_FORM_C
          && !in_block_p (editor, file, line, words)))
    return no_edits;
  return (struct gx_edits){ { { { file, line, 1, 0 }, 1, text } } };
}

struct gx_edits
gx_insert_before_directive (struct gx_editor *editor,
                            struct gx_directive_ref directive,
                            const char *words)
{
  struct gx_directive_text d;
  if (!gx_read_directive (editor, directive, &d))
    return no_edits;
  return insert_line (editor, d.file, d.first_line, words);
}

struct gx_edits
gx_insert_before_statement (struct gx_editor *editor, struct gx_place place,
                            const char *words)
{
  static const char *const inner[] = { "}", "else", "case", "default", "end" };
  const char *text
      = gx_skip_blanks (gx_edited_line (editor, place.file, place.line));
  for (size_t i = 0; i < sizeof inner / sizeof *inner; i++)
    if (strncasecmp (text, inner[i], strlen (inner[i])) == 0)
      return no_edits;
  if (!place.file
      || (editor->form != GX_FORM_C
          && !statement_start_p (editor, place.file, place.line)))
    return no_edits;
  return insert_line (editor, place.file, place.line, words);
}
