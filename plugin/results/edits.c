/* Turn a fix into exact changes to the text of a directive.

   GCC keeps one location for a directive, which in Fortran is on its last
   line, and none for the items of a clause.  So the directive is read again:
   its lines are joined, without their sentinels, continuation marks and
   comments, and each character remembers where it stood.

       !$omp target map(to: a, &  ! input
       !$omp&  b)                            =>   target map(to: a,   b)

   The edits are found in that text.  No finding depends on it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/edits.h"

#include "core/assertions.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum
{
  SENTINEL_LENGTH = 5,    /* Of "!$omp".  */
  LONGEST_DIRECTIVE = 256 /* In lines.  */
};

static const struct gx_edits no_edits;

struct directive_text
{
  struct gx_editor *editor;
  const char *file;
  const char *model; /* "omp" or "acc".  */
  int first_line;
  bool in_comment;
  GX_VEC (char) text; /* A null character follows the last.  */
  GX_VEC (struct gx_place) places;
};

static const char *
line_of (struct gx_editor *editor, const char *file, int line)
{
  return gx_source_line (&editor->sources, file, line);
}

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

static bool
name_char_p (char c)
{
  return isalnum ((unsigned char) c) || c == '_' || c == '$' || c & 0x80;
}

/* If LINE starts a directive of MODEL, or in Fortran continues one, return
   what follows the name of the model.  Otherwise return null.  */

static const char *
after_sentinel (const struct gx_editor *editor, const char *line,
                const char *model)
{
  const char *at = editor->form == GX_FORM_FIXED ? line : skip_blanks (line);
  if (editor->form == GX_FORM_C)
    {
      if (*at != '#' || strncmp (at = skip_blanks (at + 1), "pragma", 6) != 0)
        return NULL;
      at = skip_blanks (at + 6);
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
  const char *start = skip_blanks (line);
  return !*start
         || ((*start == '!'
              || (editor->form == GX_FORM_FIXED && strchr ("cC*", *line)))
             && start[1] != '$');
}

/* Return the nearest line to LINE, in DIRECTION, that is no Fortran comment.
 */

static int
neighbouring_line (struct gx_editor *editor, const char *file, int line,
                   int direction)
{
  int length = gx_source_length (&editor->sources, file);
  do
    line += direction;
  while (editor->form != GX_FORM_C && line >= 1 && line <= length
         && comment_line_p (editor, line_of (editor, file, line)));
  return line;
}

/* Return the length of LINE without any Fortran comment, the columns past the
   limit, and trailing blanks.  The code starts at FROM.  */

static size_t
code_length (const struct gx_editor *editor, const char *line,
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
continuation_p (const struct directive_text *d, int line)
{
  struct gx_editor *editor = d->editor;
  const char *rest
      = after_sentinel (editor, line_of (editor, d->file, line), d->model);
  if (editor->form == GX_FORM_FIXED)
    return rest && *rest && !strchr (" \t0", *rest);
  const char *before = line_of (editor, d->file,
                                neighbouring_line (editor, d->file, line, -1));
  const char *code = editor->form == GX_FORM_C
                         ? before
                         : after_sentinel (editor, before, d->model);
  size_t length = code ? code_length (editor, before, code) : 0;
  return length && (rest || editor->form == GX_FORM_C)
         && before[length - 1] == (editor->form == GX_FORM_C ? '\\' : '&');
}

/* Append to D the code of LINE, which is CONTINUED on another or not.  */

static void
add_line (struct directive_text *d, int line, bool continued)
{
  struct gx_editor *editor = d->editor;
  const char *text = line_of (editor, d->file, line);
  bool c = editor->form == GX_FORM_C, first = line == d->first_line;
  const char *at
      = c && !first ? text : after_sentinel (editor, text, d->model);
  GX_ASSERT (at);
  if (editor->form == GX_FORM_FIXED && !first)
    at++;
  else if (!c && *skip_blanks (at) == '&' && !first)
    at = skip_blanks (at) + 1;
  const char *end = text + code_length (editor, text, at)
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

/* Read into D the directive that has LINE.  Return false if there is none.  */

static bool
read_lines_at (struct directive_text *d, int line)
{
  struct gx_editor *editor = d->editor;
  for (int i = 0; i < LONGEST_DIRECTIVE && continuation_p (d, line); i++)
    line = neighbouring_line (editor, d->file, line, -1);
  if (!after_sentinel (editor, line_of (editor, d->file, line), d->model))
    return false;
  d->first_line = line;
  for (bool more = true; more;)
    {
      int next = neighbouring_line (editor, d->file, line, 1);
      more = continuation_p (d, next);
      add_line (d, line, more);
      line = next;
    }
  while (d->text.count && d->text.at[d->text.count - 1] == ' ')
    d->text.count--;
  GX_PUSH (editor->sources.arena, d->text, '\0');
  return --d->text.count && !d->in_comment;
}

/* Return the position in D of the parenthesis or bracket that closes the one
   at OPEN, or the end of the text.  */

static gx_id
closing_position (const struct directive_text *d, gx_id open)
{
  gx_id at = open;
  for (int depth = 0; d->text.at[at]; at++)
    if (strchr ("([", d->text.at[at]))
      depth++;
    else if (strchr (")]", d->text.at[at]) && !--depth)
      break;
  return at;
}

/* A word outside all parentheses, with any arguments after it.  */
struct clause_text
{
  gx_id start, name_end;
  gx_id open; /* GX_NONE if it has no arguments.  */
  gx_id end;
};

/* Advance CLAUSE, which starts zeroed, to the next of D.  Return false at the
   end.  */

static bool
next_clause (const struct directive_text *d, struct clause_text *clause)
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
    clause->end = closing_position (d, at) + 1;
  return clause->name_end > clause->start && clause->end <= d->text.count;
}

static bool
same_text_p (const struct directive_text *d, const char *a, const char *b,
             size_t length)
{
  return (d->editor->form == GX_FORM_C ? strncmp : strncasecmp) (a, b, length)
         == 0;
}

static bool
named_p (const struct directive_text *d, struct clause_text clause,
         const char *name)
{
  return (size_t) (clause.name_end - clause.start) == strlen (name)
         && same_text_p (d, d->text.at + clause.start, name, strlen (name));
}

/* Set *CLAUSE to the first of D that has NAME, and return whether one has.  */

static bool
find_clause (const struct directive_text *d, const char *name,
             struct clause_text *clause)
{
  for (*clause = (struct clause_text){ 0 }; next_clause (d, clause);)
    if (named_p (d, *clause, name))
      return true;
  return false;
}

/* Read DIRECTIVE into D, and return whether that worked.  GCC may locate a
   later part of a combined construct at its loop, so the constructs around it
   are tried too.  */

static bool
read_directive (struct gx_editor *editor, struct gx_directive_ref directive,
                struct directive_text *d)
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
      struct clause_text found;
      *d = (struct directive_text){ .editor = editor,
                                    .file = items[id].place.file,
                                    .model = *name == 'a' ? "acc" : "omp" };
      if (!items[id].combined && d->file
          && read_lines_at (d, items[id].place.line))
        return find_clause (d, word, &found);
    }
  return false;
}

/* Return the edit that turns the characters of D from START to END into TEXT.
   If those are none, TEXT goes right after the character before them.  */

static struct gx_edits
replace_text (const struct directive_text *d, gx_id start, gx_id end,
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
      const char *line = line_of (editor, d->file, last.line);
      int limit = editor->line_limit, grown = (int) strlen (text);
      int length = (int) code_length (editor, line,
                                      after_sentinel (editor, line, d->model));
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
  struct directive_text d;
  if (!read_directive (editor, directive, &d))
    return no_edits;
  return replace_text (&d, d.text.count, d.text.count,
                       gx_format (editor->sources.arena, " %s", clause));
}

struct gx_edits
gx_replace_clause (struct gx_editor *editor, struct gx_directive_ref directive,
                   const char *name, const char *text)
{
  struct directive_text d;
  struct clause_text clause;
  if (!read_directive (editor, directive, &d)
      || !find_clause (&d, name, &clause))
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
  struct clause_text clause;
  gx_id list;       /* Where the first item of the clause starts.  */
  gx_id start, end; /* Without blanks.  */
  gx_id before;     /* The comma before it, or GX_NONE.  */
  gx_id after;      /* The comma or parenthesis after it.  */
};

/* Return the first position in D from AT on, outside all parentheses, that has
   one of the characters STOPS or closes the list.  */

static gx_id
find_separator (const struct directive_text *d, gx_id at, const char *stops)
{
  for (; d->text.at[at] != ')' && !strchr (stops, d->text.at[at]); at++)
    if (strchr ("([", d->text.at[at]))
      at = closing_position (d, at);
  return at;
}

/* Whether ITEM of D is VARIABLE, or a section of it.  */

static bool
names_variable_p (const struct directive_text *d, const struct list_item *item,
                  const char *variable)
{
  gx_id at = item->start;
  if (strncmp (d->text.at + at, "this->", 6) == 0)
    at += 6;
  if (!same_text_p (d, d->text.at + at, variable, strlen (variable)))
    return false;
  for (at += (gx_id) strlen (variable); at < item->end; at++)
    if (strchr ("([", d->text.at[at]))
      at = closing_position (d, at);
    else if (d->text.at[at] != ' ')
      return false;
  return true;
}

/* Set *FOUND to the item that names VARIABLE in the data clauses of D, and
   return whether exactly one does.  */

static bool
find_list_item (const struct directive_text *d, const char *variable,
                struct list_item *found)
{
  static const char *const others[]
      = { "reduction", "shared", "depend", "aligned", "if", "device" };
  int count = 0;
  for (struct list_item item = { 0 }; next_clause (d, &item.clause);)
    {
      bool data_p = item.clause.open != GX_NONE;
      for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        data_p &= !named_p (d, item.clause, others[i]);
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
  struct directive_text d;
  struct list_item item;
  if (!read_directive (editor, directive, &d)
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
  struct directive_text d;
  struct list_item item;
  if (!read_directive (editor, directive, &d)
      || !find_list_item (&d, variable, &item))
    return no_edits;
  return replace_text (&d, item.start, item.end, text);
}

/* Return the position in D after the blanks that follow AT on its line.  */

static gx_id
past_blanks (const struct directive_text *d, gx_id at)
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
  struct directive_text d;
  struct list_item item;
  if (!read_directive (editor, directive, &d)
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
      const char *text = line_of (editor, file, line);
      struct directive_text d
          = { .editor = editor, .file = file, .model = model };
      struct clause_text word;
      if (!in_comment && read_lines_at (&d, line))
        return find_clause (&d, "enter", &word)
               || find_clause (&d, "exit", &word)
               || (find_clause (&d, "update", &word)
                   && !find_clause (&d, "atomic", &word));
      if (*skip_blanks (text) == '#' && !strstr (text, "pragma"))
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
  const char *text = line_of (editor, file, line);
  if (isdigit ((unsigned char) *skip_blanks (text)))
    return false;
  if (editor->form == GX_FORM_FIXED)
    return strspn (text, " ") > SENTINEL_LENGTH;
  const char *before
      = line_of (editor, file, neighbouring_line (editor, file, line, -1));
  size_t length = code_length (editor, before, before);
  return !length || before[length - 1] != '&';
}

/* Return the edit that puts the directive WORDS on a line before LINE of FILE,
   indented as that is.  */

static struct gx_edits
insert_line (struct gx_editor *editor, const char *file, int line,
             const char *words)
{
  const char *next = line_of (editor, file, line);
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
  struct directive_text d;
  if (!read_directive (editor, directive, &d))
    return no_edits;
  return insert_line (editor, d.file, d.first_line, words);
}

struct gx_edits
gx_insert_before_statement (struct gx_editor *editor, struct gx_place place,
                            const char *words)
{
  static const char *const inner[] = { "}", "else", "case", "default", "end" };
  const char *text = skip_blanks (line_of (editor, place.file, place.line));
  for (size_t i = 0; i < sizeof inner / sizeof *inner; i++)
    if (strncasecmp (text, inner[i], strlen (inner[i])) == 0)
      return no_edits;
  if (!place.file
      || (editor->form != GX_FORM_C
          && !statement_start_p (editor, place.file, place.line)))
    return no_edits;
  return insert_line (editor, place.file, place.line, words);
}
