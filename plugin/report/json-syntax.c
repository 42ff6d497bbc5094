/* The pieces that JSON is written from.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"

#include "results/unicode.h"

#include <inttypes.h>
#include <string.h>

/* File names are bytes, and JSON is Unicode: a stray byte becomes U+FFFD.
   GCC's json::string would copy it, and most control characters too.  */

void
gx_json_text (FILE *out, const char *text, size_t size)
{
  putc ('"', out);
  for (const char *at = text; at < text + size;)
    {
      int length = gx_utf8_length (at);
      if (length == 0 || (unsigned char) *at < ' ')
        fprintf (out, "\\u%04x", length ? (unsigned) *at : 0xfffdU);
      else if (*at == '"' || *at == '\\')
        fprintf (out, "\\%c", *at);
      else
        fwrite (at, 1, (size_t) length, out);
      at += length ? length : 1;
    }
  putc ('"', out);
}

void
gx_json_string (FILE *out, const char *text)
{
  if (text)
    gx_json_text (out, text, strlen (text));
  else
    fputs ("null", out);
}

void
gx_json_member (FILE *out, const char *key, const char *text)
{
  fprintf (out, ", \"%s\": ", key);
  gx_json_string (out, text);
}

void
gx_json_place (FILE *out, const struct gx_place *place)
{
  fputs ("\"file\": ", out);
  gx_json_string (out, place->file ? place->file : "");
  fprintf (out, ", \"line\": %d, \"column\": %d", place->line, place->column);
}

void
gx_json_begin_records (FILE *out, const char *key)
{
  fprintf (out, ",\n     \"%s\": [", key);
}

void
gx_json_begin_record (FILE *out, gx_id index, const struct gx_place *place)
{
  fputs (index ? ",\n      {" : "\n      {", out);
  gx_json_place (out, place);
}

void
gx_json_integer (FILE *out, const char *key, int64_t value)
{
  fprintf (out, ", \"%s\": %" PRId64, key, value);
}

void
gx_json_truth (FILE *out, const char *key, bool value)
{
  fprintf (out, ", \"%s\": %s", key, value ? "true" : "false");
}
