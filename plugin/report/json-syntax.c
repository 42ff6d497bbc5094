/* The pieces that JSON is written from.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "report/json-syntax.h"

#include "results/unicode.h"

#include <inttypes.h>

/* File names are bytes, and JSON is Unicode: a stray byte becomes U+FFFD.  */

void
gx_json_string (FILE *out, const char *text)
{
  if (!text)
    {
      fputs ("null", out);
      return;
    }
  putc ('"', out);
  for (const unsigned char *at = (const unsigned char *) text; *at;)
    {
      int length = gx_utf8_length ((const char *) at);
      if (length == 0 || *at < ' ')
        fprintf (out, "\\u%04x", length ? *at : 0xfffdU);
      else if (*at == '"' || *at == '\\')
        fprintf (out, "\\%c", *at);
      else
        fwrite (at, 1, (size_t) length, out);
      at += length ? length : 1;
    }
  putc ('"', out);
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
