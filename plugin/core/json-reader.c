/* Read JSON, as RFC 8259 defines it, into a tree.

   GCC 12 can only write JSON.  The parser keeps a stack of the open arrays and
   objects, so no depth of nesting overflows the compiler's own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/json-reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* An array or an object that has not been closed.  */
struct open_list
{
  struct gx_json *list, *last;
};

struct parser
{
  struct gx_arena *arena;
  const char *at;
  GX_VEC (struct open_list) open; /* The first holds the whole text.  */
};

static char
peek (struct parser *p)
{
  p->at += strspn (p->at, " \t\r\n");
  return *p->at;
}

static bool
accept (struct parser *p, char c)
{
  bool found = peek (p) == c;
  p->at += found;
  return found;
}

/* Pass as much of WORD as the text has.  Return true if that is all of it.  */

static bool
accept_word (struct parser *p, const char *word)
{
  for (; *word && *p->at == *word; word++)
    p->at++;
  return !*word;
}

/* Read the four digits after "\u" into *CODE.  */

static bool
read_code_unit (struct parser *p, unsigned *code)
{
  char digits[5] = { 0 };
  for (int i = 0; i < 4; i++)
    if (*p->at && strchr (DIGITS "abcdefABCDEF", *p->at))
      digits[i] = *p->at++;
    else
      return false;
  *code = (unsigned) strtoul (digits, NULL, 16);
  return true;
}

/* Read the escape after a backslash, and write it at *OUT as UTF-8.  */

static bool
read_escape (struct parser *p, char **out)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = *p->at ? strchr (letters, *p->at) : NULL;
  unsigned code, low;
  if (letter)
    {
      p->at++;
      *(*out)++ = meanings[letter - letters];
      return true;
    }
  if (!accept_word (p, "u") || !read_code_unit (p, &code))
    return false;
  if (code >> 10 == 0xd800 >> 10)
    {
      if (!accept_word (p, "\\u") || !read_code_unit (p, &low))
        return false;
      code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *(*out)++ = (char) (more ? 0xff80 >> more | code >> 6 * more : code);
  while (more-- > 0)
    *(*out)++ = (char) (0x80 | (code >> 6 * more & 0x3f));
  return true;
}

/* Read a string.  Return null if there is none.  */

static const char *
read_string (struct parser *p)
{
  if (!accept (p, '"'))
    return NULL;
  const char *end = p->at;
  while (*end && *end != '"')
    end += *end == '\\' && end[1] ? 2 : 1;
  char *text = gx_alloc (p->arena, (size_t) (end - p->at) + 1, 1), *out = text;
  while (p->at < end)
    if (*p->at != '\\' && (unsigned char) *p->at >= ' ')
      *out++ = *p->at++;
    else if (!accept_word (p, "\\") || !read_escape (p, &out))
      return NULL;
  return accept_word (p, "\"") ? text : NULL;
}

static bool
accept_digits (struct parser *p)
{
  size_t count = strspn (p->at, DIGITS);
  p->at += count;
  return count > 0;
}

static bool
read_number (struct parser *p, struct gx_json *value)
{
  value->kind = GX_JSON_NUMBER;
  value->number = strtoll (p->at, NULL, 10);
  accept_word (p, "-");
  if (!accept_digits (p) || (accept_word (p, ".") && !accept_digits (p)))
    return false;
  if (!accept_word (p, "e") && !accept_word (p, "E"))
    return true;
  p->at += *p->at == '+' || *p->at == '-';
  return accept_digits (p);
}

/* Read a scalar into VALUE, or open it as an array or an object.  */

static bool
read_value (struct parser *p, struct gx_json *value)
{
  switch (peek (p))
    {
    case '[':
    case '{':
      value->kind = *p->at++ == '[' ? GX_JSON_ARRAY : GX_JSON_OBJECT;
      GX_PUSH (p->arena, p->open, ((struct open_list){ value, NULL }));
      return true;
    case '"':
      value->kind = GX_JSON_STRING;
      value->text = read_string (p);
      return value->text;
    case 't':
      value->number = 1;
      return accept_word (p, "true");
    case 'f':
      return accept_word (p, "false");
    case 'n':
      return accept_word (p, "null");
    default:
      return read_number (p, value);
    }
}

/* Close the innermost open list, or begin its next element.  */

static bool
advance (struct parser *p)
{
  struct open_list *top = &p->open.at[p->open.count - 1];
  bool object = top->list->kind == GX_JSON_OBJECT, nested = p->open.count > 1;
  if (nested && accept (p, object ? '}' : ']'))
    {
      p->open.count--;
      return true;
    }
  if (nested && top->last && !accept (p, ','))
    return false;
  struct gx_json *value = GX_NEW (p->arena, struct gx_json, 1);
  *(top->last ? &top->last->next : &top->list->first) = value;
  top->last = value;
  if (object)
    {
      value->key = read_string (p);
      if (!value->key || !accept (p, ':'))
        return false;
    }
  return read_value (p, value);
}

const struct gx_json *
gx_parse_json (struct gx_arena *arena, const char *text, const char **error)
{
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  struct gx_json *all = GX_NEW (arena, struct gx_json, 1);
  struct parser p = { .arena = arena, .at = text };
  all->kind = GX_JSON_ARRAY;
  GX_PUSH (arena, p.open, ((struct open_list){ all, NULL }));
  if (!accept_word (&p, byte_order_mark))
    p.at = text;
  bool valid = true;
  while (valid && (p.open.count > 1 || peek (&p)))
    valid = advance (&p);
  if (valid && all->first)
    return all;

  int line = 1;
  for (const char *at = text; at < p.at; at++)
    line += *at == '\n';
  *error = valid       ? "it is empty"
           : peek (&p) ? gx_format (arena, "it is not JSON, at line %d", line)
                       : "it is truncated";
  return NULL;
}

const struct gx_json *
gx_read_json (struct gx_arena *arena, const char *path, const char **error)
{
  FILE *file = fopen (path, "r");
  char *text = NULL;
  size_t capacity = 0;
  ssize_t length = file ? getdelim (&text, &capacity, '\0', file) : -1;
  const struct gx_json *all = NULL;
  if (!file || ferror (file))
    *error = gx_format (arena, "%s", strerror (errno));
  else if (length > 0 && !text[length - 1])
    *error = "it is not JSON, but binary";
  else
    all = gx_parse_json (arena, length > 0 ? text : "", error);
  free (text);
  if (file)
    fclose (file);
  return all;
}

const struct gx_json *
gx_json_get (const struct gx_json *object, const char *key,
             enum gx_json_kind kind)
{
  GX_FOR_JSON (member, object)
    if (member->key && strcmp (member->key, key) == 0)
      return member->kind == kind ? member : NULL;
  return NULL;
}

const char *
gx_json_get_string (const struct gx_json *object, const char *key)
{
  const struct gx_json *member = gx_json_get (object, key, GX_JSON_STRING);
  return member ? member->text : NULL;
}

int64_t
gx_json_get_number (const struct gx_json *object, const char *key)
{
  const struct gx_json *member = gx_json_get (object, key, GX_JSON_NUMBER);
  return member ? member->number : 0;
}
