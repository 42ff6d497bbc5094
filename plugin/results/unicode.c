/* Validate and escape UTF-8.  Names and source text are arbitrary bytes, and
   every output must be well-formed text.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/unicode.h"

#include <stdio.h>
#include <string.h>

int
gx_utf8_length (const char *text)
{
  static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
  const unsigned char *bytes = (const unsigned char *) text;
  int length = *bytes < 0x80   ? 1
               : *bytes < 0xc0 ? 0
               : *bytes < 0xe0 ? 2
               : *bytes < 0xf0 ? 3
               : *bytes < 0xf8 ? 4
                               : 0;
  uint32_t code = *bytes & (0x7fU >> length);
  for (int i = 1; i < length; i++)
    {
      if ((bytes[i] & 0xc0) != 0x80)
        return 0;
      code = code << 6 | (bytes[i] & 0x3fU);
    }
  bool surrogate = code >= 0xd800 && code < 0xe000;
  return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

static bool
control_p (const char *text)
{
  const unsigned char *bytes = (const unsigned char *) text;
  return (*bytes < ' ' && *bytes != '\t') || *bytes == 0x7f
         || (*bytes == 0xc2 && bytes[1] < 0xa0);
}

const char *
gx_printable (struct gx_arena *arena, const char *text)
{
  const size_t widest = sizeof "\\xff";
  char *result = gx_alloc (arena, strlen (text) + 1, widest), *out = result;
  while (*text)
    {
      int length = control_p (text) ? 0 : gx_utf8_length (text);
      if (!length)
        out += snprintf (out, widest, "\\x%02x", (unsigned char) *text++);
      while (length-- > 0)
        *out++ = *text++;
    }
  return result;
}

int
gx_character_column (const char *line, int column)
{
  int result = column;
  for (int at = 0; at < column - 1 && line[at];)
    {
      int length = gx_utf8_length (line + at);
      at += length ? length : 1;
      result -= length ? length - 1 : 0;
    }
  return result > 0 ? result : 1;
}
